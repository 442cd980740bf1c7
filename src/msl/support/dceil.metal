static inline smelt_double smelt_dceil(smelt_double a)
{
    return smelt_dneg(smelt_dfloor(smelt_dneg(a)));
}
