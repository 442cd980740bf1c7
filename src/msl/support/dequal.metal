static inline bool smelt_dequal(smelt_double a, smelt_double b)
{
    return (a == b && !smelt_disnan(a)) || smelt_dabs(a | b) == 0ul;
}
