static inline smelt_double smelt_dldexp(smelt_double a, int exponent)
{
    smelt_dparts x = smelt_dsplit(a);
    return smelt_disfinite(a) ? smelt_dnearest(a & smelt_dsign_bit, x.significand, x.exponent + clamp(exponent, -4096, 4096)) : a;
}
