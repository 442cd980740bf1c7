// The double nearest to significand * 2^exponent, or on a tie the even one. The lowest of 55 or more significant bits
// may stand for others that were lost.
static inline smelt_double smelt_dnearest(ulong sign, ulong significand, int exponent)
{
    if (significand == 0ul) {
        return sign;
    }
    int zeros = int(clz(significand));
    int field = exponent - zeros + 1086;
    if (field > 2046) {
        return sign | smelt_dinfinity;
    }
    significand = smelt_dshift(significand << zeros, max(1 - field, 0));
    // The leading bit adds one to the field, and so does a carry out of the fraction.
    ulong below = (ulong(max(field - 1, 0)) << 52) + (significand >> 11);
    return sign | (below + ulong((significand & 0x7fful) + (below & 1ul) > 0x400ul));
}
