// What a channel of the swizzle stands for: 1 for zero, 2 for one, and 3 to 6 for red to alpha.
static inline __attribute__((always_inline))
uint smelt_swizzle_source(uint swizzle, uint channel)
{
    uint source = extract_bits(swizzle, channel * 8u, 8u);
    return source == 0u ? channel + 3u : source;
}
