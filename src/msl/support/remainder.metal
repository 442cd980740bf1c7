// Has the sign of x. Metal's % is undefined for a negative operand.
template <typename T>
static inline __attribute__((always_inline))
T smelt_remainder(T x, T y)
{
    return T(x - y * T(x / y));
}
