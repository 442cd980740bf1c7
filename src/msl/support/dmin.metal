static inline smelt_double smelt_dmin(smelt_double a, smelt_double b)
{
    return smelt_disnan(a) || smelt_dless(b, a) ? b : a;
}
