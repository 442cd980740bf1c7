// Metal's settings, as SPIR-V's ray flags.
static inline __attribute__((always_inline))
uint smelt_ray_flags(raytracing::intersection_params params)
{
    using namespace raytracing;
    return (params.get_forced_opacity() == forced_opacity::opaque ? 0x1u : 0u) |
           (params.get_forced_opacity() == forced_opacity::non_opaque ? 0x2u : 0u) |
           (params.should_accept_any_intersection() ? 0x4u : 0u) |
           (params.get_triangle_cull_mode() == triangle_cull_mode::back ? 0x10u : 0u) |
           (params.get_triangle_cull_mode() == triangle_cull_mode::front ? 0x20u : 0u) |
           (params.get_opacity_cull_mode() == opacity_cull_mode::opaque ? 0x40u : 0u) |
           (params.get_opacity_cull_mode() == opacity_cull_mode::non_opaque ? 0x80u : 0u) |
           (params.get_geometry_cull_mode() == geometry_cull_mode::triangle ? 0x100u : 0u) |
           (params.get_geometry_cull_mode() == geometry_cull_mode::bounding_box ? 0x200u : 0u);
}
