// Radians to degrees.
template <typename T>
static inline __attribute__((always_inline))
T smelt_degrees(T angle)
{
    return angle * T(57.29578);
}
