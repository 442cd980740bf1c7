static inline smelt_double smelt_drsqrt(smelt_double a)
{
    return smelt_ddiv(smelt_dunit, smelt_dsqrt(a));
}
