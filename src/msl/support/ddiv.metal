static inline smelt_double smelt_ddiv(smelt_double a, smelt_double b)
{
    ulong sign = (a ^ b) & smelt_dsign_bit;
    if (!smelt_disfinite(a) || !smelt_disfinite(b) || smelt_dabs(b) == 0ul) {
        bool is_invalid = smelt_disnan(a) || smelt_disnan(b) || smelt_dabs(a) == smelt_dabs(b);
        return is_invalid ? smelt_dinvalid(a, b) : smelt_disinf(b) ? sign : sign | smelt_dinfinity;
    }
    smelt_dparts x = smelt_dsplit(a), y = smelt_dsplit(b);
    // Newton's method nears 2^127 / y from below: 14 bits are right at first, then 28, then 57.
    ulong inverse = ulong(0xffffffffu / (uint(y.significand >> 48) + 1u)) << 47;
    for (int i = 0; i < 2; i++) {
        inverse += mulhi(inverse, (1ul << 63) - 1ul - mulhi(y.significand, inverse)) << 1;
    }
    // So this is a little short of 2^56 * x / y, and the low bits of the remainder tell by how much.
    ulong quotient = mulhi(x.significand, inverse) >> 7, divisor = y.significand >> 11;
    ulong rest = (x.significand << 45) - quotient * divisor;
    for (; rest >= divisor; rest -= divisor) {
        quotient++;
    }
    return smelt_dnearest(sign, quotient | ulong(rest != 0ul), x.exponent - y.exponent - 56);
}
