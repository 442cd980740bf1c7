static inline smelt_double smelt_dsub(smelt_double a, smelt_double b)
{
    return smelt_dadd(a, smelt_dneg(b));
}
