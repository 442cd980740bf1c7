static inline smelt_double smelt_dstep(smelt_double edge, smelt_double a)
{
    return smelt_dless(a, edge) ? 0ul : smelt_dunit;
}
