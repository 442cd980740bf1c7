// Where a direction meets its face of a cube, from 0 to 1.
static inline __attribute__((always_inline))
float2 smelt_cube_position(float3 direction)
{
    float3 p = smelt_cube_frame(smelt_cube_face(direction), direction);
    return p.xy / p.z * 0.5 + 0.5;
}
