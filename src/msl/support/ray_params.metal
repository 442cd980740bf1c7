// SPIR-V's ray flags, as Metal's settings.
static inline __attribute__((always_inline))
raytracing::intersection_params smelt_ray_params(uint flags)
{
    using namespace raytracing;
    intersection_params params;
    params.accept_any_intersection((flags & 0x4u) != 0u);
    // Each pair of flags below excludes each other.
    if ((flags & 0x3u) != 0u)
        params.force_opacity((flags & 0x1u) != 0u ? forced_opacity::opaque : forced_opacity::non_opaque);
    if ((flags & 0x30u) != 0u)
        params.set_triangle_cull_mode((flags & 0x10u) != 0u ? triangle_cull_mode::back : triangle_cull_mode::front);
    if ((flags & 0xc0u) != 0u)
        params.set_opacity_cull_mode((flags & 0x40u) != 0u ? opacity_cull_mode::opaque : opacity_cull_mode::non_opaque);
    if ((flags & 0x300u) != 0u)
        params.set_geometry_cull_mode((flags & 0x100u) != 0u ? geometry_cull_mode::triangle : geometry_cull_mode::bounding_box);
    return params;
}
