// Where an element of a texel buffer lies in the 2D texture that holds it.
static inline __attribute__((always_inline))
uint2 smelt_texel_position(uint index, uint width)
{
    return uint2(index % width, index / width);
}
