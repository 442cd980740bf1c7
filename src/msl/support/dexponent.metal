// That of frexp, which leaves a significand from 0.5 up to 1.
static inline int smelt_dexponent(smelt_double a)
{
    return smelt_dabs(a) != 0ul && smelt_disfinite(a) ? smelt_dsplit(a).exponent + 64 : 0;
}
