// A change of direction that moves the position on a cube's face by `extent`.
static inline __attribute__((always_inline))
float3 smelt_cube_step(float3 direction, float extent)
{
    uint axis = smelt_cube_face(direction) / 2u;
    float3 change = float3(0.0);
    change[(axis + 1u) % 3u] = 2.0 * extent * abs(direction[axis]);
    return change;
}
