// What is left beside the whole part, with the sign of the number.
static inline smelt_double smelt_dmodf(smelt_double a)
{
    return (smelt_disinf(a) ? 0ul : smelt_dsub(a, smelt_dtrunc(a))) | (a & smelt_dsign_bit);
}
