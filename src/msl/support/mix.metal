// Metal's mix is undefined for a weight outside 0 to 1.
template <typename T>
static inline __attribute__((always_inline))
T smelt_mix(T x, T y, T weight)
{
    return x + (y - x) * weight;
}
