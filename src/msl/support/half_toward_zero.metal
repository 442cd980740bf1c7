// A conversion that went away from zero went one step too far.
static inline __attribute__((always_inline))
half smelt_half_toward_zero(float x)
{
    half nearest = half(x);
    return abs(float(nearest)) > abs(x) ? as_type<half>(ushort(as_type<ushort>(nearest) - 1)) : nearest;
}
