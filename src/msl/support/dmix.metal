static inline smelt_double smelt_dmix(smelt_double a, smelt_double b, smelt_double weight)
{
    return smelt_dadd(smelt_dmul(a, smelt_dsub(smelt_dunit, weight)), smelt_dmul(b, weight));
}
