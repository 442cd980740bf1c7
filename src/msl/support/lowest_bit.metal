// The position of the lowest set bit, or all ones for 0.
template <typename T>
static inline __attribute__((always_inline))
T smelt_lowest_bit(T x)
{
    return T(ctz(x) | T(T(0) - T(x == T(0))));
}
