// A finite magnitude, as significand * 2^exponent. The significand's highest bit is set, unless it is zero.
struct smelt_dparts {
    ulong significand;
    int exponent;
};

static inline smelt_dparts smelt_dsplit(smelt_double a)
{
    int field = int(a >> 52) & 0x7ff;
    ulong significand = a << 11 | (field != 0 ? 1ul << 63 : 0ul);
    int zeros = int(clz(significand | 1ul));
    return smelt_dparts{significand << zeros, max(field, 1) - 1086 - zeros};
}
