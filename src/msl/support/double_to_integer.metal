// Rounds toward zero. The low bits are right for any type that can hold the result.
static inline ulong smelt_double_to_integer(smelt_double a)
{
    smelt_dparts x = smelt_dsplit(a);
    ulong magnitude = x.exponent < -63 ? 0ul : x.significand >> max(-x.exponent, 0);
    return long(a) < 0l ? 0ul - magnitude : magnitude;
}
