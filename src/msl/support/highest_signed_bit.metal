// The position of the highest bit that differs from the sign, or -1.
template <typename T>
static inline __attribute__((always_inline))
T smelt_highest_signed_bit(T x)
{
    return smelt_highest_bit(max(x, T(~x)));
}
