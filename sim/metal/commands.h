// Indirect command buffers, into which a shader encodes draws and dispatches. They can be checked but not run.
#pragma once

#include "vector.h"

namespace metal {

struct __SMELT_SINCE(20100, 20100) command_buffer {
    device void *__commands;
    __SMELT_COPYABLE(command_buffer)
    __SMELT_READER(__SMELT_SINCE(20200, 20200) size_t size())
};

struct __SMELT_SINCE(20100, 20200) render_pipeline_state {
    device void *__state;
    __SMELT_COPYABLE(render_pipeline_state)
};

struct __SMELT_SINCE(20300, 20200) compute_pipeline_state {
    device void *__state;
    __SMELT_COPYABLE(compute_pipeline_state)
};

enum class __SMELT_SINCE(20100, 20100) primitive_type { point, line, line_strip, triangle, triangle_strip };

// Declares a method for a buffer in each of the two address spaces that a buffer can have.
#define __SMELT_BUFFER_SETTER(since, name, ...) \
    template <class T> since void name(device T *buffer, __VA_ARGS__); \
    template <class T> since void name(constant T *buffer, __VA_ARGS__);

struct __SMELT_SINCE(20100, 20100) render_command {
    explicit render_command(command_buffer commands, uint index);
    void reset();
    void copy_command(render_command source);
    void set_render_pipeline_state(render_pipeline_state);

    __SMELT_BUFFER_SETTER(, set_vertex_buffer, uint index)
    __SMELT_BUFFER_SETTER(, set_fragment_buffer, uint index)
    __SMELT_BUFFER_SETTER(__SMELT_SINCE(30100, 30100), set_vertex_buffer, size_t stride, uint index)
    __SMELT_BUFFER_SETTER(__SMELT_SINCE(30100, 30100), set_object_buffer, uint index)
    __SMELT_BUFFER_SETTER(__SMELT_SINCE(30100, 30100), set_mesh_buffer, uint index)

    void draw_primitives(primitive_type, uint first_vertex, uint vertices, uint instances, uint base_instance = 0);
    template <class Index, __SMELT_IF(__smelt::is_same<__smelt::unqualified<Index>, ushort> ||
                                      __smelt::is_same<__smelt::unqualified<Index>, uint>)>
    void draw_indexed_primitives(primitive_type, uint count, Index *indices, uint instances, uint base_vertex = 0,
                                 uint base_instance = 0);
    template <class PatchIndices, class Factors>
    void draw_patches(uint control_points, uint first_patch, uint patches, PatchIndices, uint instances,
                      uint base_instance, Factors *, uint instance_stride = 0, float scale = 1);
    template <class PatchIndices, class PointIndices, class Factors>
    void draw_indexed_patches(uint control_points, uint first_patch, uint patches, PatchIndices, PointIndices,
                              uint instances, uint base_instance, Factors *, uint instance_stride = 0, float scale = 1);

    __SMELT_SINCE(30100, 30100) void draw_mesh_threadgroups(uint3 groups, uint3 object_threads, uint3 mesh_threads);
    __SMELT_SINCE(30100, 30100) void draw_mesh_threads(uint3 threads, uint3 object_threads, uint3 mesh_threads);
    __SMELT_SINCE(30100, 30100) void set_object_threadgroup_memory_length(uint length, uint index);
    __SMELT_SINCE(30100, 30100) void set_barrier();
    __SMELT_SINCE(30100, 30100) void clear_barrier();
};

struct __SMELT_SINCE(20300, 20200) compute_command {
    explicit compute_command(command_buffer commands, uint index);
    void reset();
    void copy_command(compute_command source);
    void set_compute_pipeline_state(compute_pipeline_state);

    __SMELT_BUFFER_SETTER(, set_kernel_buffer, uint index)
    __SMELT_BUFFER_SETTER(__SMELT_SINCE(30100, 30100), set_kernel_buffer, size_t stride, uint index)
    void set_threadgroup_memory_length(uint length, uint index);
    void set_stage_in_region(uint3 origin, uint3 size);
    __SMELT_SINCE(20300, 20300) void set_imageblock_size(ushort2 size);
    void set_barrier();
    void clear_barrier();

    void concurrent_dispatch_threadgroups(uint3 groups, uint3 threads_per_group);
    void concurrent_dispatch_threads(uint3 threads, uint3 threads_per_group);
};

#undef __SMELT_BUFFER_SETTER

} // namespace metal
