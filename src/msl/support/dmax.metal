static inline smelt_double smelt_dmax(smelt_double a, smelt_double b)
{
    return smelt_disnan(a) || smelt_dless(a, b) ? b : a;
}
