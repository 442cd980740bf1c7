static inline smelt_double smelt_dadd(smelt_double a, smelt_double b)
{
    bool is_ordered = smelt_dabs(a) >= smelt_dabs(b);
    smelt_double larger = is_ordered ? a : b, smaller = is_ordered ? b : a;
    if (!smelt_disfinite(larger)) {
        return smelt_disnan(larger) || smaller == smelt_dneg(larger) ? smelt_dinvalid(a, b) : larger;
    }
    smelt_dparts x = smelt_dsplit(larger), y = smelt_dsplit(smaller);
    ulong first = x.significand >> 1, second = smelt_dshift(y.significand, x.exponent - y.exponent + 1);
    ulong sum = long(a ^ b) < 0l ? first - second : first + second;
    return smelt_dnearest((sum == 0ul ? a & b : larger) & smelt_dsign_bit, sum, x.exponent + 1);
}
