// The position of the highest set bit, or all ones for 0.
template <typename T>
static inline __attribute__((always_inline))
T smelt_highest_bit(T x)
{
    return T(popcount(T(~T(0))) - T(1) - clz(x));
}
