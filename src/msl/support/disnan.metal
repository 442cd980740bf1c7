static inline bool smelt_disnan(smelt_double a)
{
    return smelt_dabs(a) > smelt_dinfinity;
}
