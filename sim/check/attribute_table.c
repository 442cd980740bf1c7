// The attributes of the Metal Shading Language Specification, chapter 5.
#include "base/text.h"
#include "check/attributes.h"

#include <limits.h>

enum {
    GRID_INPUT = KERNEL_INPUT | MESH_INPUT | OBJECT_INPUT,
    ANY_INPUT = GRID_INPUT | VERTEX_INPUT | PATCH_INPUT | FRAGMENT_INPUT | INTERSECTION_INPUT,
    PIXEL_INPUT = FRAGMENT_INPUT | FRAGMENT_VARYING,
    PER_VERTEX = VERTEX_OUTPUT | MESH_VERTEX,
    PER_PRIMITIVE = VERTEX_OUTPUT | MESH_PRIMITIVE,
    // One struct often serves as the output of one stage and the input of the next.
    VARYING = PER_VERTEX | MESH_PRIMITIVE | FRAGMENT_VARYING,
    GRID_FUNCTION = KERNEL_FUNCTION | MESH_FUNCTION | OBJECT_FUNCTION,
    ANY_FUNCTION = GRID_FUNCTION | VERTEX_FUNCTION | FRAGMENT_FUNCTION | INTERSECTION_FUNCTION | OTHER_FUNCTION,
    ANY_MEMBER = VARYING | VERTEX_ATTRIBUTE | FRAGMENT_OUTPUT | INTERSECTION_OUTPUT | BUFFER_MEMBER,
    UNLIMITED = INT_MAX,
};

#define INDEX "uint ushort"
#define POSITION "uint uint2 uint3 ushort ushort2 ushort3"
#define LAYER "uint ushort uchar"
#define COLOUR                                                                                     \
    "float float2 float3 float4 half half2 half3 half4 int int2 int3 int4 uint uint2 uint3 uint4 " \
    "short short2 short3 short4 ushort ushort2 ushort3 ushort4"

#define BUILT_IN(name, places, types, macos, ios) {name, ROLE, places, types, macos, ios, 0, NULL}
#define FLAG(name, places, macos, ios) {name, QUALIFIER, places, NULL, macos, ios, 0, NULL}
#define SAMPLING(name) {name, INTERPOLATION, VARYING | FRAGMENT_INPUT, NULL, 0, 0, 0, NULL}

static const AttributeRule rules[] = {
    {"buffer", ROLE, ANY_INPUT, NULL, 0, 0, 31, NULL},
    {"texture", ROLE, ANY_INPUT, NULL, 0, 0, 128, NULL},
    {"sampler", ROLE, ANY_INPUT, NULL, 0, 0, 16, NULL},
    {"threadgroup", ROLE, GRID_INPUT, NULL, 0, 0, 31, NULL},
    {"threadgroup", ROLE, FRAGMENT_INPUT, NULL, 20300, 20000, 31, NULL},
    {"buffer", ROLE, PROGRAM_VARIABLE, NULL, 30200, 30200, 31, NULL},
    {"texture", ROLE, PROGRAM_VARIABLE, NULL, 30200, 30200, 128, NULL},
    {"sampler", ROLE, PROGRAM_VARIABLE, NULL, 30200, 30200, 16, NULL},
    {"id", ROLE, BUFFER_MEMBER, NULL, 20000, 20000, UNLIMITED, NULL},
    {"raster_order_group", QUALIFIER, ANY_INPUT | PIXEL_INPUT | FRAGMENT_OUTPUT | BUFFER_MEMBER, NULL, 20000, 20000,
     256, NULL},
    {"function_constant", ROLE, PROGRAM_VARIABLE, NULL, 10200, 10200, 65536, NULL},
    {"function_constant", QUALIFIER, ANY_INPUT | ANY_MEMBER, NULL, 10200, 10200, 0, ""},
    BUILT_IN("stage_in", KERNEL_INPUT | OBJECT_INPUT, NULL, 10200, 10200),
    BUILT_IN("stage_in", VERTEX_INPUT | PATCH_INPUT | FRAGMENT_INPUT, NULL, 0, 0),
    BUILT_IN("payload", MESH_INPUT | OBJECT_INPUT | INTERSECTION_INPUT, NULL, 20300, 20300),
    {"attribute", ROLE, VERTEX_ATTRIBUTE, NULL, 0, 0, 31, NULL},
    {"user", ROLE, VARYING, NULL, 0, 0, 0, ""},
    // Metal ignores these two where they mean nothing.
    {"user", QUALIFIER, VERTEX_ATTRIBUTE | ANY_INPUT, NULL, 0, 0, 0, ""},
    {"attribute", QUALIFIER, VARYING, NULL, 0, 0, 31, NULL},

    BUILT_IN("vertex_id", VERTEX_INPUT, INDEX, 0, 0),
    BUILT_IN("base_vertex", VERTEX_INPUT, INDEX, 10100, 10100),
    BUILT_IN("instance_id", VERTEX_INPUT | PATCH_INPUT, INDEX, 0, 0),
    BUILT_IN("base_instance", VERTEX_INPUT | PATCH_INPUT, INDEX, 10100, 10100),
    BUILT_IN("amplification_id", VERTEX_INPUT | PATCH_INPUT | PIXEL_INPUT | MESH_INPUT | OBJECT_INPUT, INDEX, 20200,
             20200),
    BUILT_IN("amplification_count", VERTEX_INPUT | PATCH_INPUT | PIXEL_INPUT | MESH_INPUT | OBJECT_INPUT, INDEX, 20200,
             20200),
    BUILT_IN("patch_id", PATCH_INPUT, INDEX, 10200, 10200),
    BUILT_IN("position_in_patch", PATCH_INPUT, "float2 float3", 10200, 10200),

    BUILT_IN("position", PER_VERTEX | PIXEL_INPUT, "float4", 0, 0),
    BUILT_IN("point_size", PER_VERTEX | FRAGMENT_VARYING, "float", 0, 0),
    BUILT_IN("clip_distance", PER_VERTEX, "float float[]", 0, 0),
    BUILT_IN("clip_distance", FRAGMENT_VARYING, "float", 0, 0),
    BUILT_IN("render_target_array_index", PER_PRIMITIVE | PIXEL_INPUT, LAYER, 10100, 20100),
    BUILT_IN("viewport_array_index", PER_PRIMITIVE | PIXEL_INPUT, LAYER, 20000, 20100),
    BUILT_IN("primitive_id", MESH_PRIMITIVE | PIXEL_INPUT | INTERSECTION_INPUT, INDEX, 20200, 20300),
    BUILT_IN("primitive_culled", MESH_PRIMITIVE | FRAGMENT_VARYING, "bool", 30000, 30000),
    FLAG("invariant", PER_VERTEX | FRAGMENT_VARYING, 20100, 20100),
    FLAG("shared", VARYING, 20200, 20200),

    SAMPLING("flat"),
    SAMPLING("center_perspective"),
    SAMPLING("center_no_perspective"),
    SAMPLING("centroid_perspective"),
    SAMPLING("centroid_no_perspective"),
    SAMPLING("sample_perspective"),
    SAMPLING("sample_no_perspective"),

    BUILT_IN("front_facing", PIXEL_INPUT | INTERSECTION_INPUT, "bool", 0, 0),
    BUILT_IN("point_coord", PIXEL_INPUT, "float2", 0, 0),
    BUILT_IN("sample_id", PIXEL_INPUT, "uint", 0, 0),
    BUILT_IN("sample_mask", PIXEL_INPUT | FRAGMENT_OUTPUT, "uint", 0, 0),
    BUILT_IN("barycentric_coord", PIXEL_INPUT | INTERSECTION_INPUT, "float float2 float3 interpolant", 20200, 20300),
    FLAG("post_depth_coverage", PIXEL_INPUT, 20300, 20000),
    {"color", ROLE, PIXEL_INPUT, COLOUR, 20300, 0, 8, NULL},
    {"color", ROLE, FRAGMENT_OUTPUT, COLOUR, 0, 0, 8, NULL},
    {"index", QUALIFIER, FRAGMENT_OUTPUT, NULL, 10200, 20000, 2, NULL},
    {"depth", ROLE, FRAGMENT_OUTPUT, "float", 0, 0, 0, "any greater less"},
    BUILT_IN("stencil", FRAGMENT_OUTPUT, "uint", 20100, 20100),

    BUILT_IN("thread_position_in_grid", GRID_INPUT | INTERSECTION_INPUT, POSITION, 0, 0),
    BUILT_IN("thread_position_in_threadgroup", GRID_INPUT, POSITION, 0, 0),
    BUILT_IN("threadgroup_position_in_grid", GRID_INPUT, POSITION, 0, 0),
    BUILT_IN("threads_per_grid", GRID_INPUT, POSITION, 0, 0),
    BUILT_IN("threads_per_threadgroup", GRID_INPUT, POSITION, 0, 0),
    BUILT_IN("threadgroups_per_grid", GRID_INPUT, POSITION, 0, 0),
    BUILT_IN("dispatch_threads_per_threadgroup", GRID_INPUT, POSITION, 0, 0),
    BUILT_IN("grid_origin", KERNEL_INPUT | OBJECT_INPUT, POSITION, 10200, 10200),
    BUILT_IN("grid_size", KERNEL_INPUT | OBJECT_INPUT, POSITION, 10200, 10200),
    BUILT_IN("thread_index_in_threadgroup", GRID_INPUT, INDEX, 0, 0),
    BUILT_IN("thread_execution_width", GRID_INPUT, INDEX, 0, 0),
    BUILT_IN("thread_index_in_simdgroup", GRID_INPUT, INDEX, 20000, 20200),
    BUILT_IN("threads_per_simdgroup", GRID_INPUT, INDEX, 20000, 20200),
    BUILT_IN("simdgroup_index_in_threadgroup", GRID_INPUT, INDEX, 20000, 20200),
    BUILT_IN("simdgroups_per_threadgroup", GRID_INPUT, INDEX, 20000, 20200),
    BUILT_IN("dispatch_simdgroups_per_threadgroup", GRID_INPUT, INDEX, 20000, 20200),
    BUILT_IN("thread_index_in_quadgroup", GRID_INPUT, INDEX, 20100, 20000),
    BUILT_IN("quadgroup_index_in_threadgroup", GRID_INPUT, INDEX, 20100, 20000),
    BUILT_IN("quadgroups_per_threadgroup", GRID_INPUT, INDEX, 20100, 20000),
    BUILT_IN("dispatch_quadgroups_per_threadgroup", GRID_INPUT, INDEX, 20100, 20000),
    BUILT_IN("thread_index_in_simdgroup", PIXEL_INPUT, INDEX, 20200, 20200),
    BUILT_IN("threads_per_simdgroup", PIXEL_INPUT, INDEX, 20200, 20200),
    BUILT_IN("thread_index_in_quadgroup", PIXEL_INPUT, INDEX, 20200, 20200),

    BUILT_IN("pixel_position_in_tile", FRAGMENT_INPUT, "ushort2 uint2", 20300, 20000),
    BUILT_IN("pixels_per_tile", FRAGMENT_INPUT, "ushort2 uint2", 20300, 20000),
    BUILT_IN("tile_index", FRAGMENT_INPUT, INDEX, 20300, 20000),
    BUILT_IN("render_target_array_index", KERNEL_INPUT, LAYER, 20300, 20100),
    {"imageblock_data", ROLE, FRAGMENT_INPUT | FRAGMENT_OUTPUT, NULL, 20300, 20000, 0, OPTIONAL_WORD},
    FLAG("alias_implicit_imageblock", KERNEL_INPUT | FRAGMENT_INPUT | FRAGMENT_OUTPUT, 20300, 20000),
    {"alias_implicit_imageblock_color", QUALIFIER, KERNEL_INPUT | FRAGMENT_INPUT | FRAGMENT_OUTPUT, NULL, 20300, 20000,
     8, NULL},

    BUILT_IN("origin", INTERSECTION_INPUT, "float3", 20300, 20300),
    BUILT_IN("direction", INTERSECTION_INPUT, "float3", 20300, 20300),
    BUILT_IN("world_space_origin", INTERSECTION_INPUT, "float3", 20300, 20300),
    BUILT_IN("world_space_direction", INTERSECTION_INPUT, "float3", 20300, 20300),
    BUILT_IN("min_distance", INTERSECTION_INPUT, "float", 20300, 20300),
    BUILT_IN("max_distance", INTERSECTION_INPUT, "float", 20300, 20300),
    BUILT_IN("distance", INTERSECTION_INPUT | INTERSECTION_OUTPUT, "float", 20300, 20300),
    BUILT_IN("geometry_id", INTERSECTION_INPUT, INDEX, 20300, 20300),
    BUILT_IN("instance_id", INTERSECTION_INPUT, INDEX " array_ref", 20300, 20300),
    BUILT_IN("user_instance_id", INTERSECTION_INPUT, INDEX " array_ref", 20400, 20400),
    BUILT_IN("primitive_data", INTERSECTION_INPUT, NULL, 30000, 30000),
    BUILT_IN("geometry_intersection_function_table_offset", INTERSECTION_INPUT, INDEX, 20300, 20300),
    BUILT_IN("instance_intersection_function_table_offset", INTERSECTION_INPUT, INDEX, 20300, 20300),
    BUILT_IN("object_to_world_transform", INTERSECTION_INPUT, "float4x3", 20400, 20400),
    BUILT_IN("world_to_object_transform", INTERSECTION_INPUT, "float4x3", 20400, 20400),
    BUILT_IN("time", INTERSECTION_INPUT, "float", 20400, 20400),
    BUILT_IN("motion_start_time", INTERSECTION_INPUT, "float", 20400, 20400),
    BUILT_IN("motion_end_time", INTERSECTION_INPUT, "float", 20400, 20400),
    BUILT_IN("key_frame_count", INTERSECTION_INPUT, INDEX, 20400, 20400),
    BUILT_IN("curve_parameter", INTERSECTION_INPUT, "float", 30100, 30100),
    BUILT_IN("opaque", INTERSECTION_INPUT, "bool", 20300, 20300),
    BUILT_IN("accept_intersection", INTERSECTION_OUTPUT, "bool", 20300, 20300),
    BUILT_IN("continue_search", INTERSECTION_OUTPUT, "bool", 20300, 20300),

    BUILT_IN("kernel", KERNEL_FUNCTION, NULL, 0, 0),
    BUILT_IN("vertex", VERTEX_FUNCTION, NULL, 0, 0),
    BUILT_IN("fragment", FRAGMENT_FUNCTION, NULL, 0, 0),
    BUILT_IN("mesh", MESH_FUNCTION, NULL, 30000, 30000),
    BUILT_IN("object", OBJECT_FUNCTION, NULL, 30000, 30000),
    {"intersection", ROLE, INTERSECTION_FUNCTION, NULL, 20300, 20300, 0, "triangle bounding_box curve"},
    {"patch", QUALIFIER, VERTEX_FUNCTION, NULL, 10200, 10200, 0, "triangle quad"},
    FLAG("early_fragment_tests", FRAGMENT_FUNCTION, 10200, 10200),
    FLAG("visible", OTHER_FUNCTION, 20300, 20300),
    FLAG("stitchable", OTHER_FUNCTION, 20400, 20400),
    {"user_annotation", QUALIFIER, ANY_FUNCTION, NULL, 40000, 40000, 0, ""},
    {"host_name", QUALIFIER, ANY_FUNCTION, NULL, 20200, 20200, 0, ""},
    {"max_total_threads_per_threadgroup", QUALIFIER, GRID_FUNCTION, NULL, 20100, 20100, UNLIMITED, NULL},
    {"max_total_threadgroups_per_mesh_grid", QUALIFIER, OBJECT_FUNCTION, NULL, 30000, 30000, UNLIMITED, NULL},
    {"required_threads_per_threadgroup", QUALIFIER, GRID_FUNCTION, NULL, 40000, 40000, 0, ""},
};

const AttributeRule *attribute_rule(const char *name, unsigned places) {
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if ((rules[i].places & places) && string_equals(rules[i].name, name))
            return &rules[i];
    return NULL;
}
