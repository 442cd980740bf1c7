static inline smelt_double smelt_dsign(smelt_double a)
{
    return smelt_dabs(a) == 0ul || smelt_disnan(a) ? a : (a & smelt_dsign_bit) | smelt_dunit;
}
