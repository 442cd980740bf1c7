// How far the position on a cube's face moves when the direction changes by `gradient`.
static inline __attribute__((always_inline))
float2 smelt_cube_gradient(float3 direction, float3 gradient)
{
    uint face = smelt_cube_face(direction);
    float3 p = smelt_cube_frame(face, direction);
    float3 d = smelt_cube_frame(face, gradient);
    return (d.xy - p.xy * d.z / p.z) / p.z * 0.5;
}
