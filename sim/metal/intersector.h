// Intersectors and their tables of intersection functions. They can be checked but not run.
#pragma once

#include "function_table.h"
#include "raytracing.h"

namespace __smelt {

template <class Tag, class... Tags> constexpr bool has_tag = (is_same<Tag, Tags> || ...);

template <bool Wanted, class Members> struct only_if {};
template <class Members> struct only_if<true, Members> : Members {};

} // namespace __smelt

namespace metal::raytracing {

// The members of a result that a tag asks for. With `max_levels` there is an instance for each level.
template <uint Levels> struct __instance_members {
    uint instance_count, instance_id[Levels - 1], user_instance_id[Levels - 1];
};
template <> struct __instance_members<0> {
    uint instance_id;
    __SMELT_SINCE(20400, 20400) uint user_instance_id;
};
struct __triangle_members {
    float2 triangle_barycentric_coord;
    bool triangle_front_facing;
};
struct __curve_members {
    float curve_parameter;
};
struct __world_space_members {
    __SMELT_SINCE(20400, 20400) float4x3 world_to_object_transform, object_to_world_transform;
};

#define __SMELT_TAGGED(Tag) __smelt::has_tag<Tag, Tags...>

template <class... Tags>
struct __SMELT_SINCE(20300, 20300) intersection_result
    : __smelt::only_if<__SMELT_TAGGED(instancing), __instance_members<(__levels_of<Tags> | ... | 0)>>,
      __smelt::only_if<__SMELT_TAGGED(triangle_data), __triangle_members>,
      __smelt::only_if<__SMELT_TAGGED(curve_data), __curve_members>,
      __smelt::only_if<__SMELT_TAGGED(world_space_data), __world_space_members> {
    intersection_type type;
    float distance;
    uint primitive_id, geometry_id;
    __SMELT_SINCE(30000, 30000) const device void *primitive_data;
};

template <class... Tags> struct __SMELT_SINCE(20300, 20300) intersection_function_table {
    device void *__table;

    __SMELT_COPYABLE(intersection_function_table)
    __SMELT_READER(uint size())
    __SMELT_READER(bool empty())
    __SMELT_READER(template <class Buffer> __SMELT_SINCE(30000, 30000) Buffer get_buffer(uint index))
    __SMELT_READER(template <class Function> __SMELT_SINCE(30000, 30000)
                   visible_function_table<Function> get_visible_function_table(uint index))
    __SMELT_SINCE(30100, 30100) void set_buffer(const device void *buffer, uint index);
    __SMELT_SINCE(30100, 30100) void set_buffer(const constant void *buffer, uint index);
    template <class Function>
    __SMELT_SINCE(30100, 30100) void set_visible_function_table(visible_function_table<Function>, uint index);
};

template <class... Tags> bool is_null_intersection_function_table(intersection_function_table<Tags...>);

template <class... Tags> struct __SMELT_SINCE(20300, 20300) intersector {
    typedef intersection_result<Tags...> result_type;
    typedef intersection_function_table<Tags...> __table;
    enum {
        __instanced = __SMELT_TAGGED(instancing),
        __moving = __SMELT_TAGGED(primitive_motion) || __SMELT_TAGGED(instance_motion),
    };
    static_assert(__instanced || !(__SMELT_TAGGED(world_space_data) || __SMELT_TAGGED(instance_motion)),
                  "world_space_data and instance_motion need the tag instancing");

    void set_triangle_front_facing_winding(winding);
    void set_geometry_cull_mode(geometry_cull_mode);
    void set_triangle_cull_mode(triangle_cull_mode);
    void set_opacity_cull_mode(opacity_cull_mode);
    void force_opacity(forced_opacity);
    void assume_geometry_type(geometry_type);
    void assume_identity_transforms(bool);
    void accept_any_intersection(bool);
    void assume_curve_basis(curve_basis);
    void assume_curve_type(curve_type);
    __SMELT_SINCE(30100, 30100) void assume_curve_control_point_count(uint);

    // The structure must be as instanced as the intersector. A function table and a payload may follow the rest.
#define __SMELT_INTERSECT_WITH(condition, ...) \
    template <class... Kind, __SMELT_IF(condition && __smelt::has_tag<instancing, Kind...> == __instanced)> \
    result_type intersect(ray, acceleration_structure<Kind...>, ##__VA_ARGS__) const;
#define __SMELT_INTERSECT(condition, ...) \
    __SMELT_INTERSECT_WITH(condition, ##__VA_ARGS__) \
    __SMELT_INTERSECT_WITH(condition, ##__VA_ARGS__, __table) \
    template <class... Kind, class Payload, __SMELT_IF(condition && __smelt::has_tag<instancing, Kind...> == __instanced)> \
    result_type intersect(ray, acceleration_structure<Kind...>, ##__VA_ARGS__, __table, Payload &) const;
    __SMELT_INTERSECT(!__moving)
    __SMELT_INTERSECT(__moving, float time)
    __SMELT_INTERSECT(__instanced && !__moving, uint mask)
    __SMELT_INTERSECT(__instanced && __moving, uint mask, float time)
#undef __SMELT_INTERSECT
#undef __SMELT_INTERSECT_WITH
};

#undef __SMELT_TAGGED

} // namespace metal::raytracing
