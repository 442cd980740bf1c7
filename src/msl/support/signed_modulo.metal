// Has the sign of y.
template <typename T>
static inline __attribute__((always_inline))
T smelt_signed_modulo(T x, T y)
{
    T rest = smelt_remainder(x, y);
    return T(rest + y * T(rest != T(0) && T(rest ^ y) < T(0)));
}
