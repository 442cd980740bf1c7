// The face of a cube that a direction points at: +X, -X, +Y, -Y, +Z or -Z.
static inline __attribute__((always_inline))
uint smelt_cube_face(float3 direction)
{
    float3 extent = abs(direction);
    uint axis = extent.z >= max(extent.x, extent.y) ? 2u : extent.y >= extent.x ? 1u : 0u;
    return axis * 2u + uint(direction[axis] < 0.0);
}
