template <typename T>
static inline __attribute__((always_inline))
vec<T, 4> smelt_swizzle(vec<T, 4> color, uint swizzle)
{
    vec<T, 4> result = color;
    for (uint channel = 0u; channel < 4u; channel++) {
        uint source = smelt_swizzle_source(swizzle, channel);
        result[channel] = source >= 3u ? color[(source - 3u) & 3u] : T(source - 1u);
    }
    return result;
}
