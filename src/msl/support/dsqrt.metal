static inline smelt_double smelt_dsqrt(smelt_double a)
{
    if (a == 0ul || a >= smelt_dinfinity) {
        return smelt_dabs(a) == 0ul || a == smelt_dinfinity ? a : smelt_dinvalid(a, a);
    }
    smelt_dparts x = smelt_dsplit(a);
    int odd = x.exponent & 1;
    ulong square = x.significand >> odd;
    // Newton's method takes a float's estimate of 2^94 / sqrt(square) to 59 bits.
    ulong inverse = ulong(uint(rsqrt(float(uint(square >> 32))) * float(1ul << 46))) << 32;
    for (int i = 0; i < 2; i++) {
        inverse = mulhi(inverse, ((3ul << 60) - mulhi(square, mulhi(inverse, inverse))) << 2) << 1;
    }
    // So this is a little short of 2^24 * sqrt(square), and the low bits of the remainder tell by how much.
    ulong root = (mulhi(square, inverse) >> 6) - 1ul;
    ulong rest = (square << 48) - root * root;
    for (; rest > 2ul * root; root++) {
        rest -= 2ul * root + 1ul;
    }
    return smelt_dnearest(0ul, root | ulong(rest != 0ul), (x.exponent + odd) / 2 - 24);
}
