static inline smelt_double smelt_dmod(smelt_double a, smelt_double b)
{
    return smelt_dsub(a, smelt_dmul(b, smelt_dfloor(smelt_ddiv(a, b))));
}
