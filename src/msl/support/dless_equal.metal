static inline bool smelt_dless_equal(smelt_double a, smelt_double b)
{
    return smelt_dless(a, b) || smelt_dequal(a, b);
}
