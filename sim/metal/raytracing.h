// Acceleration structures and intersection queries. sim/rays does the searching.
#pragma once

#include "constants.h"
#include "host_structs.h"
#include "matrix.h"

namespace __smelt {

#include "ray_abi.h"

extern "C" {
bool smelt_sim_ray_next(SimRayQuery *query);
void smelt_sim_ray_commit(SimRayQuery *query, uint type, float distance);
// Notes that a value of the hit is read, which only hits of those types have.
void smelt_sim_ray_read(const SimRayHit *hit, uint types);
}

inline const SimRayHit &hit_of_type(const SimRayHit &hit, uint types = SIM_HIT_TRIANGLE | SIM_HIT_BOX) {
    smelt_sim_ray_read(&hit, types);
    return hit;
}

inline metal::float3 ray_vector(const float *at) {
    return metal::float3(at[0], at[1], at[2]);
}

inline metal::float4x3 ray_matrix(const float (*columns)[3]) {
    return metal::float4x3(ray_vector(columns[0]), ray_vector(columns[1]), ray_vector(columns[2]), ray_vector(columns[3]));
}

} // namespace __smelt

namespace metal {

enum class winding { clockwise, counterclockwise };

namespace raytracing {

// The tags that say what an intersection needs.
struct instancing {};
struct triangle_data {};
struct world_space_data {};
struct __SMELT_SINCE(20400, 20400) primitive_motion {};
struct __SMELT_SINCE(20400, 20400) instance_motion {};
struct __SMELT_SINCE(20400, 20400) extended_limits {};
struct __SMELT_SINCE(30100, 30100) curve_data {};
template <uint Count> struct __SMELT_SINCE(30100, 30100) max_levels {
    static_assert(Count >= 2 && Count <= 32, "instances nest 2 to 32 levels deep");
};

template <class Tag> constexpr uint __levels_of = 0;
template <uint Count> constexpr uint __levels_of<max_levels<Count>> = Count;

enum class intersection_type { none, triangle, bounding_box, curve __SMELT_SINCE(30100, 30100) };
enum class triangle_cull_mode { none, front, back };
enum class opacity_cull_mode { none, opaque, non_opaque };
enum class forced_opacity { none, opaque, non_opaque };
enum class __SMELT_SINCE(30100, 30100) curve_basis { bspline, catmull_rom, linear, bezier, all };
enum class __SMELT_SINCE(30100, 30100) curve_type { round, flat, all };

#define __SMELT_MASK_OPERATOR(Mask, op) \
    constexpr Mask operator op(Mask a, Mask b) { \
        return Mask(int(a) op int(b)); \
    } \
    constexpr Mask &operator op##=(Mask &a, Mask b) { \
        return a = a op b; \
    }
#define __SMELT_GEOMETRY_MASK(Mask, ...) \
    enum class Mask { none = 0, triangle = 1, bounding_box = 2, curve __SMELT_SINCE(30100, 30100) = 4, __VA_ARGS__ }; \
    __SMELT_MASK_OPERATOR(Mask, |) \
    __SMELT_MASK_OPERATOR(Mask, &) \
    __SMELT_MASK_OPERATOR(Mask, ^) \
    constexpr Mask operator~(Mask a) { \
        return Mask(~int(a) & 7); \
    }
__SMELT_GEOMETRY_MASK(geometry_cull_mode)
__SMELT_GEOMETRY_MASK(geometry_type, all = 7)

struct __SMELT_SINCE(20300, 20300) ray {
    float3 origin, direction;
    float min_distance, max_distance;

    __SMELT_COPY_MEMBERS(ray)
    ray(float3 origin = 0.0f, float3 direction = 0.0f, float min_distance = 0.0f, float max_distance = INFINITY)
        : origin(origin), direction(direction), min_distance(min_distance), max_distance(max_distance) {
    }
};

template <class... Tags> struct __SMELT_SINCE(20400, 20400) acceleration_structure {
    ulong __handle;
    __SMELT_COPYABLE(acceleration_structure)

    // A method without a body, here and below, can be checked but not run.
    __SMELT_READER(__SMELT_SINCE(30100, 30100) uint get_instance_count())
    __SMELT_READER(template <class... InnerTags> __SMELT_SINCE(30100, 30100)
                   acceleration_structure<InnerTags...> get_acceleration_structure(uint instance))
    __SMELT_READER(operator MTLResourceID())
};
__SMELT_SINCE(20300, 20300) typedef acceleration_structure<> primitive_acceleration_structure;
__SMELT_SINCE(20300, 20300) typedef acceleration_structure<instancing> instance_acceleration_structure;

template <class... Tags> bool is_null_acceleration_structure(acceleration_structure<Tags...> structure) {
    return structure.__handle == 0;
}
inline bool is_null_primitive_acceleration_structure(primitive_acceleration_structure structure) {
    return structure.__handle == 0;
}
inline bool is_null_instance_acceleration_structure(instance_acceleration_structure structure) {
    return structure.__handle == 0;
}

struct __SMELT_SINCE(20400, 20400) intersection_params {
    __smelt::SimRaySettings __settings = {.assumed_types = uint(geometry_type::triangle | geometry_type::bounding_box)};

    __SMELT_COPYABLE(intersection_params)

#define __SMELT_SETTING(Type, setter, getter, member) \
    void setter(Type value) { \
        __settings.member = uint(value); \
    } \
    Type getter() const { \
        return Type(__settings.member); \
    }
    __SMELT_SETTING(winding, set_triangle_front_facing_winding, get_triangle_front_facing_winding, counterclockwise)
    __SMELT_SETTING(geometry_cull_mode, set_geometry_cull_mode, get_geometry_cull_mode, culled_types)
    __SMELT_SETTING(triangle_cull_mode, set_triangle_cull_mode, get_triangle_cull_mode, culled_face)
    __SMELT_SETTING(opacity_cull_mode, set_opacity_cull_mode, get_opacity_cull_mode, culled_opacity)
    __SMELT_SETTING(forced_opacity, force_opacity, get_forced_opacity, forced_opacity)
    __SMELT_SETTING(geometry_type, assume_geometry_type, get_geometry_type, assumed_types)
    __SMELT_SETTING(bool, assume_identity_transforms, should_assume_identity_transforms, assumes_identity)
    __SMELT_SETTING(bool, accept_any_intersection, should_accept_any_intersection, accepts_any)
#undef __SMELT_SETTING

    void assume_curve_basis(curve_basis);
    void assume_curve_type(curve_type);
    __SMELT_SINCE(30100, 30100) void assume_curve_control_point_count(uint);
    __SMELT_SINCE(30100, 30100) curve_basis get_curve_basis() const;
    __SMELT_SINCE(30100, 30100) curve_type get_curve_type() const;
    __SMELT_SINCE(30100, 30100) uint get_curve_control_point_count() const;
};

#define __SMELT_HAS_TAG(Tag) (__smelt::is_same<Tags, Tag> || ...)

template <class... Tags> struct __SMELT_SINCE(20400, 20400) intersection_query {
    static constexpr constant bool __instanced = __SMELT_HAS_TAG(instancing);
    static constexpr constant bool __triangles = __SMELT_HAS_TAG(triangle_data);
    static constexpr constant bool __curves = __SMELT_HAS_TAG(curve_data);
    static constexpr constant bool __has_levels = (__levels_of<Tags> || ...);
    __smelt::SimRayQuery __query = {};

    intersection_query() {
    }
    intersection_query(const intersection_query &) = delete;
    intersection_query &operator=(const intersection_query &) = delete;

    void __start(ray r, ulong structure, uint mask, intersection_params params) {
        __query = {structure, {r.origin.x, r.origin.y, r.origin.z}, {r.direction.x, r.direction.y, r.direction.z},
                   r.min_distance, mask, params.__settings};
        __query.committed.distance = r.max_distance;
    }

#define __SMELT_START(name) \
    name(ray r, primitive_acceleration_structure structure, intersection_params params = {}) __SMELT_WHEN(!__instanced) { \
        __start(r, structure.__handle, ~0u, params); \
    } \
    name(ray r, instance_acceleration_structure structure, uint mask = ~0u, intersection_params params = {}) __SMELT_WHEN(__instanced) { \
        __start(r, structure.__handle, mask, params); \
    } \
    name(ray r, instance_acceleration_structure structure, intersection_params params) __SMELT_WHEN(__instanced) { \
        __start(r, structure.__handle, ~0u, params); \
    }
    __SMELT_START(intersection_query)
    __SMELT_START(void reset)
#undef __SMELT_START

    bool next() {
        return __smelt::smelt_sim_ray_next(&__query);
    }
    void abort() {
        __query.finished = true;
    }
    void commit_triangle_intersection() {
        __smelt::smelt_sim_ray_commit(&__query, __smelt::SIM_HIT_TRIANGLE, __query.candidate.distance);
    }
    void commit_bounding_box_intersection(float distance) {
        __smelt::smelt_sim_ray_commit(&__query, __smelt::SIM_HIT_BOX, distance);
    }
    void commit_curve_intersection() __SMELT_WHEN(__curves);

    float3 get_world_space_ray_origin() const {
        return __smelt::ray_vector(__query.origin);
    }
    float3 get_world_space_ray_direction() const {
        return __smelt::ray_vector(__query.direction);
    }
    float get_ray_min_distance() const {
        return __query.min_distance;
    }
    intersection_params get_intersection_params() const {
        intersection_params params;
        params.__settings = __query.settings;
        return params;
    }

    float get_candidate_triangle_distance() const {
        return __smelt::hit_of_type(__query.candidate, __smelt::SIM_HIT_TRIANGLE).distance;
    }
    float get_candidate_curve_distance() const __SMELT_WHEN(__curves);
    bool is_candidate_non_opaque_bounding_box() const {
        return !__smelt::hit_of_type(__query.candidate, __smelt::SIM_HIT_BOX).opaque;
    }
    float get_committed_distance() const {
        return __query.committed.distance;
    }

#define __SMELT_INTERSECTION(which) \
    intersection_type get_##which##_intersection_type() const { \
        return intersection_type(__query.which.type); \
    } \
    uint get_##which##_geometry_id() const { \
        return __smelt::hit_of_type(__query.which).geometry; \
    } \
    uint get_##which##_primitive_id() const { \
        return __smelt::hit_of_type(__query.which).primitive; \
    } \
    float3 get_##which##_ray_origin() const { \
        return __smelt::ray_vector(__smelt::hit_of_type(__query.which).origin); \
    } \
    float3 get_##which##_ray_direction() const { \
        return __smelt::ray_vector(__smelt::hit_of_type(__query.which).direction); \
    } \
    __SMELT_SINCE(30000, 30000) const device void *get_##which##_primitive_data() const { \
        return (const device void *)__smelt::hit_of_type(__query.which).data; \
    } \
    uint get_##which##_instance_id() const __SMELT_WHEN(__instanced) { \
        return __smelt::hit_of_type(__query.which).instance; \
    } \
    uint get_##which##_user_instance_id() const __SMELT_WHEN(__instanced) { \
        return __smelt::hit_of_type(__query.which).user_instance; \
    } \
    float4x3 get_##which##_object_to_world_transform() const __SMELT_WHEN(__instanced) { \
        return __smelt::ray_matrix(__smelt::hit_of_type(__query.which).to_world); \
    } \
    float4x3 get_##which##_world_to_object_transform() const __SMELT_WHEN(__instanced) { \
        return __smelt::ray_matrix(__smelt::hit_of_type(__query.which).to_object); \
    } \
    uint get_##which##_instance_count() const __SMELT_WHEN(__has_levels); \
    uint get_##which##_instance_id(uint level) const __SMELT_WHEN(__has_levels); \
    uint get_##which##_user_instance_id(uint level) const __SMELT_WHEN(__has_levels); \
    float get_##which##_curve_parameter() const __SMELT_WHEN(__curves); \
    float2 get_##which##_triangle_barycentric_coord() const __SMELT_WHEN(__triangles) { \
        const float *at = __smelt::hit_of_type(__query.which, __smelt::SIM_HIT_TRIANGLE).barycentrics; \
        return float2(at[0], at[1]); \
    } \
    bool is_##which##_triangle_front_facing() const __SMELT_WHEN(__triangles) { \
        return __smelt::hit_of_type(__query.which, __smelt::SIM_HIT_TRIANGLE).front_facing; \
    }
    __SMELT_INTERSECTION(candidate)
    __SMELT_INTERSECTION(committed)
#undef __SMELT_INTERSECTION
};

#undef __SMELT_HAS_TAG

} // namespace raytracing
} // namespace metal
