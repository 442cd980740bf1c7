// A vector in the axes of a cube's face: right, down and outward.
static inline __attribute__((always_inline))
float3 smelt_cube_frame(uint face, float3 v)
{
    float side = (face & 1u) != 0u ? -1.0 : 1.0;
    if (face < 2u)
        return float3(-side * v.z, -v.y, side * v.x);
    if (face < 4u)
        return float3(v.x, side * v.z, side * v.y);
    return float3(side * v.x, -v.y, side * v.z);
}
