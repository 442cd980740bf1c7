// The slice of a 2D array that holds a face of a cube array.
static inline __attribute__((always_inline))
uint smelt_cube_slice(float3 direction, uint layer, uint slice_count)
{
    return min(layer, slice_count / 6u - 1u) * 6u + smelt_cube_face(direction);
}
