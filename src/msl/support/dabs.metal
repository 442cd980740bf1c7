static inline smelt_double smelt_dabs(smelt_double a)
{
    return a & ~smelt_dsign_bit;
}
