// The nearest float, or on a tie the even one.
static inline float smelt_double_to_float(smelt_double a)
{
    uint sign = uint(a >> 63) << 31;
    int field = (int(a >> 52) & 0x7ff) - 1023 + 127;
    if (field > 254) {
        return as_type<float>(sign | (smelt_disnan(a) ? (uint(a >> 29) & 0x3fffffu) | 0x7fc00000u : 0x7f800000u));
    }
    uint significand = uint(smelt_dshift(a << 11 | 1ul << 63, 32 + max(1 - field, 0)));
    uint below = (uint(max(field - 1, 0)) << 23) + (significand >> 8);
    return as_type<float>(sign | (below + uint((significand & 0xffu) + (below & 1u) > 0x80u)));
}
