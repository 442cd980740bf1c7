// A cube gradient that moves the position on the face by `extent`. Apple GPUs take two of its components, which depend
// on the face, as a movement within that face.
static inline __attribute__((always_inline))
float3 smelt_cube_step_for_apple(float3 direction, float extent)
{
    return float3(M_SQRT2_F * extent * abs(direction[smelt_cube_face(direction) / 2u]));
}
