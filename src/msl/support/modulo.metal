// Has the sign of y, where fmod has that of x.
template <typename T>
static inline __attribute__((always_inline))
T smelt_modulo(T x, T y)
{
    return x - floor(x / y) * y;
}
