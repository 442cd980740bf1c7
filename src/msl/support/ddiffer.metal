// False for NaN.
static inline bool smelt_ddiffer(smelt_double a, smelt_double b)
{
    return smelt_dless(a, b) || smelt_dless(b, a);
}
