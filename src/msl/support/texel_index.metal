// Where a 32-bit texel lies in the buffer behind a texture whose rows are aligned to `alignment` bytes.
static inline __attribute__((always_inline))
uint smelt_texel_index(uint2 position, uint width, uint alignment)
{
    uint unit = max(alignment / 4u, 1u);
    return position.y * ((width + unit - 1u) / unit * unit) + position.x;
}
