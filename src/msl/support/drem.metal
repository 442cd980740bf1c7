static inline smelt_double smelt_drem(smelt_double a, smelt_double b)
{
    return smelt_dsub(a, smelt_dmul(b, smelt_dtrunc(smelt_ddiv(a, b))));
}
