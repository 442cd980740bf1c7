static inline bool smelt_disinf(smelt_double a)
{
    return smelt_dabs(a) == smelt_dinfinity;
}
