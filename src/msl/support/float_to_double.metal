static inline smelt_double smelt_float_to_double(float number)
{
    uint bits = as_type<uint>(number), magnitude = bits & 0x7fffffffu;
    ulong sign = ulong(bits >> 31) << 63;
    if (magnitude >= 0x7f800000u) {
        return sign | ulong(magnitude) << 29 | (magnitude > 0x7f800000u ? smelt_dnan : smelt_dinfinity);
    }
    // A denormal moves up until its leading bit is the exponent field's lowest.
    int zeros = max(int(clz(magnitude)) - 8, 0);
    return magnitude == 0u ? sign : sign | ((ulong(magnitude << zeros) << 29) + (ulong(1023 - 127 - zeros) << 52));
}
