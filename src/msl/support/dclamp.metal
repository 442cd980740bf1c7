static inline smelt_double smelt_dclamp(smelt_double a, smelt_double low, smelt_double high)
{
    return smelt_dmin(smelt_dmax(a, low), high);
}
