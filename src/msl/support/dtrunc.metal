static inline smelt_double smelt_dtrunc(smelt_double a)
{
    return smelt_dabs(a) < smelt_dunit ? a & smelt_dsign_bit : a & ~smelt_dfraction_bits(a);
}
