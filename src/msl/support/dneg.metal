static inline smelt_double smelt_dneg(smelt_double a)
{
    return a ^ smelt_dsign_bit;
}
