// The ballot of the lanes from `first` up to, but not including, `end`.
static inline __attribute__((always_inline))
uint4 smelt_lanes(uint first, uint end)
{
    uint2 word = uint2(0u, 32u);
    uint2 low = clamp(uint2(first), word, word + 32u) - word;
    uint2 count = clamp(uint2(end), word, word + 32u) - word - low;
    return uint4(insert_bits(0u, ~0u, low.x, count.x), insert_bits(0u, ~0u, low.y, count.y), 0u, 0u);
}
