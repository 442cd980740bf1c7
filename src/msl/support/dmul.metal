static inline smelt_double smelt_dmul(smelt_double a, smelt_double b)
{
    ulong sign = (a ^ b) & smelt_dsign_bit;
    if (!smelt_disfinite(a) || !smelt_disfinite(b)) {
        bool is_invalid = smelt_disnan(a) || smelt_disnan(b) || smelt_dabs(a) == 0ul || smelt_dabs(b) == 0ul;
        return is_invalid ? smelt_dinvalid(a, b) : sign | smelt_dinfinity;
    }
    smelt_dparts x = smelt_dsplit(a), y = smelt_dsplit(b);
    ulong high = mulhi(x.significand, y.significand), low = x.significand * y.significand;
    return smelt_dnearest(sign, high | ulong(low != 0ul), x.exponent + y.exponent + 64);
}
