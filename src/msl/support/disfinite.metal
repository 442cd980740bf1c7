static inline bool smelt_disfinite(smelt_double a)
{
    return smelt_dabs(a) < smelt_dinfinity;
}
