// Types that connect the stages: interpolants, patches and meshes.
#pragma once

#include "vector.h"

namespace __smelt {

#include "mesh_abi.h"

extern "C" {
void smelt_sim_mesh_store(device void *mesh, uint array, uint index, const void *value);
void smelt_sim_mesh_count(device void *mesh, uint count);
void smelt_sim_mesh_grid(device void *grid, uint x, uint y, uint z);
}

} // namespace __smelt

namespace metal {

// The host API's layouts of tessellation factors.
struct MTLQuadTessellationFactorsHalf {
    half edgeTessellationFactor[4];
    half insideTessellationFactor[2];
    __SMELT_COPYABLE(MTLQuadTessellationFactorsHalf)
};
struct MTLTriangleTessellationFactorsHalf {
    half edgeTessellationFactor[3];
    half insideTessellationFactor;
    __SMELT_COPYABLE(MTLTriangleTessellationFactorsHalf)
};

namespace interpolation {
struct perspective {};
struct no_perspective {};
} // namespace interpolation

// There is one sample, at the centre of the pixel. The rasteriser fills in the planes of the value over w and of one
// over w, each as the value at the centre and the steps in x and y.
template <class T, class Interpolation> struct __SMELT_SINCE(20300, 20300) interpolant {
    static_assert(__smelt::is_floating<__smelt::lane_type<T>>, "an interpolant holds floating-point values");
    float __numerator[4][3];
    float __denominator[3];

    __SMELT_COPYABLE(interpolant)

    // The offset counts from the pixel's upper left corner.
    T interpolate_at_offset(float2 offset) {
        auto at = [x = offset.x - 0.5f, y = offset.y - 0.5f](const float *plane) {
            return plane[0] + plane[1] * x + plane[2] * y;
        };
        if constexpr (__smelt::lane_count<T> == 1)
            return T(at(__numerator[0]) / at(__denominator));
        else
            __SMELT_EACH_LANE(__smelt::lane_type<T>, __smelt::lane_count<T>, at(__numerator[i]) / at(__denominator))
    }
    T interpolate_at_center() {
        return interpolate_at_offset(0.5f);
    }
    T interpolate_at_centroid() {
        return interpolate_at_center();
    }
    T interpolate_at_sample(uint) {
        return interpolate_at_center();
    }
};

enum class __SMELT_SINCE(40000, 40000) vertex_index { first, second, third };

// An input as each vertex of the primitive wrote it.
template <class T> struct __SMELT_SINCE(40000, 40000) vertex_value {
    static_assert(__smelt::is_scalar<__smelt::lane_type<T>>, "a vertex_value holds a scalar or a vector");
    T __at[3];

    __SMELT_COPYABLE(vertex_value)
    T get(vertex_index index) const {
        return __at[int(index)];
    }
};

__SMELT_ONLY("fragment") inline uint get_num_samples() {
    return 1;
}
__SMELT_ONLY("fragment") inline float2 get_sample_position(uint) {
    return 0.5f;
}

template <class T> struct __SMELT_SINCE(10200, 10200) patch_control_point {
    const device T *__points;
    size_t __count;

    __SMELT_COPYABLE(patch_control_point)
    size_t size() const {
 return __count;
}
    const T operator[](size_t index) const {
 return __points[index];
}
};

enum class __SMELT_SINCE(30000, 30000) topology { point, line, triangle };

template <class Vertex, class Primitive, size_t MaxVertices, size_t MaxPrimitives, topology Topology>
struct __SMELT_SINCE(30000, 30000) mesh {
    typedef Vertex vertex_type;
    typedef Primitive primitive_type;
    static constexpr constant uint max_vertices = MaxVertices, max_primitives = MaxPrimitives;
    static constexpr constant uint indices_per_primitive = uint(Topology) + 1;
    static constexpr constant uint max_indices = max_primitives * indices_per_primitive;
    device void *__mesh;

    __SMELT_COPY_MEMBERS(mesh)
    void set_vertex(uint index, Vertex value) {
        __smelt::smelt_sim_mesh_store(__mesh, __smelt::SIM_MESH_VERTICES, index, &value);
    }
    template <class P = Primitive> void set_primitive(uint index, __smelt::exactly<P> value) {
        __smelt::smelt_sim_mesh_store(__mesh, __smelt::SIM_MESH_PRIMITIVES, index, &value);
    }
    void set_index(uint index, uchar value) {
        __smelt::smelt_sim_mesh_store(__mesh, __smelt::SIM_MESH_INDICES, index, &value);
    }
    void set_indices(uint index, uchar2 values) {
        set_index(index, values.x);
        set_index(index + 1, values.y);
    }
    void set_indices(uint index, uchar4 values) {
        set_indices(index, values.xy);
        set_indices(index + 2, values.zw);
    }
    void set_primitive_count(uint count) {
        __smelt::smelt_sim_mesh_count(__mesh, count);
    }
};

struct __SMELT_SINCE(30000, 30000) mesh_grid_properties {
    device void *__grid;

    __SMELT_COPY_MEMBERS(mesh_grid_properties)
    void set_threadgroups_per_grid(uint3 count) {
__smelt::smelt_sim_mesh_grid(__grid, count.x, count.y, count.z);
}
};

} // namespace metal
