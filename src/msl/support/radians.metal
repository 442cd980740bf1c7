// Degrees to radians.
template <typename T>
static inline __attribute__((always_inline))
T smelt_radians(T angle)
{
    return angle * T(0.017453292);
}
