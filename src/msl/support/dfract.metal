static inline smelt_double smelt_dfract(smelt_double a)
{
    return smelt_dsub(a, smelt_dfloor(a));
}
