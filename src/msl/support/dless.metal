static inline bool smelt_dless(smelt_double a, smelt_double b)
{
    long x = long(smelt_dabs(a)), y = long(smelt_dabs(b));
    return !smelt_disnan(a) && !smelt_disnan(b) && (long(a) < 0l ? -x : x) < (long(b) < 0l ? -y : y);
}
