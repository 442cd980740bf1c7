// The texture types. Each lists the groups of methods that it has, for each way in which `this` can be qualified.
//
// A group takes its parameters in parentheses, and beside them the same values as arguments of ask_texture:
// (float2 coord, uint array) and (coord, __smelt::slice{array}).
#pragma once

#include "texture_access.h"

#define __SMELT_LIST(...) __VA_ARGS__
#define __SMELT_ASK(Result, ...) __smelt::ask_texture<Result>(__handle, __shape, __smelt::__VA_ARGS__)
#define __SMELT_METHOD(Q, condition, Result, name, parameters, ...) \
    Result name parameters Q __SMELT_WHEN(condition) { \
        return Result(__SMELT_ASK(__VA_ARGS__)); \
    }

#define __SMELT_CAN_SAMPLE (A == access::sample && !__smelt::is_same<T, ulong>)
#define __SMELT_CAN_READ (A != access::write)
#define __SMELT_CAN_WRITE (A == access::write || A == access::read_write)
#define __SMELT_HAS_ATOMICS (__smelt::is_same<T, int> || __smelt::is_same<T, uint>)
#define __SMELT_CAN_MODIFY (A == access::read_write && __SMELT_HAS_ATOMICS)

// Marks for a level: a 1D texture has only one, and older Macs cannot write or compare at another than the first.
#define __SMELT_ONLY_LEVEL __SMELT_ZERO_BEFORE(99900, 99900)
#define __SMELT_FIRST_LEVEL_ON_OLD_MACS __SMELT_ZERO_BEFORE(20300, 10000)

// A method that gives a color, and its sparse twin.
#define __SMELT_LOOKUP(Q, since, condition, Color, name, parameters, ...) \
    since __SMELT_METHOD(Q, condition, Color, name, parameters, Color, __VA_ARGS__) \
    __SMELT_SINCE(20300, 20200) \
    __SMELT_METHOD(Q, condition, sparse_color<Color>, sparse_##name, parameters, Color, __VA_ARGS__)

// `options` and `offset` each start with a comma, unless they are empty.
#define __SMELT_SAMPLE_WITH(Q, since, name, place, at, offset, by, options, with) \
    __SMELT_LOOKUP(Q, since, __SMELT_CAN_SAMPLE, __color, name, \
                   (sampler s, __SMELT_LIST place __SMELT_LIST options __SMELT_LIST offset), SIM_SAMPLE, s, \
                   __SMELT_LIST at __SMELT_LIST with __SMELT_LIST by)

// `since` marks the overloads with a bias or a gradient, and `level_mark` the level.
#define __SMELT_SAMPLES(Q, since, level_mark, name, Gradient, ...) \
    __SMELT_SAMPLE_WITH(Q, , name, __VA_ARGS__, (), ()) \
    __SMELT_SAMPLE_WITH(Q, , name, __VA_ARGS__, (, level_mark level l), (, l)) \
    __SMELT_SAMPLE_WITH(Q, since, name, __VA_ARGS__, (, bias b), (, b)) \
    __SMELT_SAMPLE_WITH(Q, since, name, __VA_ARGS__, (, Gradient g), (, g)) \
    __SMELT_SAMPLE_WITH(Q, , name, __VA_ARGS__, (, min_lod_clamp m), (, m)) \
    __SMELT_SAMPLE_WITH(Q, since, name, __VA_ARGS__, (, bias b, min_lod_clamp m), (, b, m)) \
    __SMELT_SAMPLE_WITH(Q, since, name, __VA_ARGS__, (, Gradient g, min_lod_clamp m), (, g, m))

#define __SMELT_GATHER(Q, name, place, at, options, with) \
    __SMELT_LOOKUP(Q, , __SMELT_CAN_SAMPLE, __texels, name, (sampler s, __SMELT_LIST place __SMELT_LIST options), \
                   SIM_GATHER, s, __SMELT_LIST at __SMELT_LIST with)

#define __SMELT_COLOR_SAMPLING(Q, Gradient, place, at, offset, by) \
    __SMELT_SAMPLES(Q, , , sample, Gradient, place, at, offset, by) \
    __SMELT_GATHER(Q, gather, place, at, (__SMELT_LIST offset, __SMELT_CONSTANT component c = component::x), \
                   (__SMELT_LIST by, c))

#define __SMELT_DEPTH_SAMPLING(Q, Gradient, place, at, offset, by) \
    __SMELT_SAMPLES(Q, , , sample, Gradient, place, at, offset, by) \
    __SMELT_GATHER(Q, gather, place, at, offset, by) \
    __SMELT_SAMPLES(Q, __SMELT_SINCE(20300, 10000), __SMELT_FIRST_LEVEL_ON_OLD_MACS, sample_compare, Gradient, \
                    (__SMELT_LIST place, float depth), (__SMELT_LIST at, __smelt::reference{depth}), offset, by) \
    __SMELT_GATHER(Q, gather_compare, (__SMELT_LIST place, float depth), (__SMELT_LIST at, __smelt::reference{depth}), \
                   offset, by)

#define __SMELT_LOD_QUERY(Q, name, Coordinate, lane) \
    __SMELT_SINCE(20200, 20300) __SMELT_ONLY("fragment") \
    float name(sampler s, Coordinate coord) Q __SMELT_WHEN(__SMELT_CAN_SAMPLE) { \
        return __SMELT_ASK(float4, SIM_QUERY_LOD, s, coord).__lanes[lane]; \
    }
#define __SMELT_LOD_QUERIES(Q, Coordinate) \
    __SMELT_LOD_QUERY(Q, calculate_clamped_lod, Coordinate, 0) \
    __SMELT_LOD_QUERY(Q, calculate_unclamped_lod, Coordinate, 1)

#define __SMELT_QUERY(Q, name, parameters, operation, lane, ...) \
    uint get_##name parameters Q { \
        return __SMELT_ASK(uint4, operation, ##__VA_ARGS__).__lanes[lane]; \
    }
#define __SMELT_SIZE(Q, name, lane) __SMELT_QUERY(Q, name, (), SIM_QUERY_SIZE, lane)
#define __SMELT_LEVEL_SIZE(Q, name, lane, ...) \
    __SMELT_QUERY(Q, name, (__VA_ARGS__ uint lod = 0), SIM_QUERY_SIZE, lane, __smelt::mip{lod})
#define __SMELT_MIPPED_1D(Q, ...) \
    __SMELT_LEVEL_SIZE(Q, width, 0, __VA_ARGS__) __SMELT_QUERY(Q, num_mip_levels, (), SIM_QUERY_COUNTS, 0)
#define __SMELT_MIPPED_2D(Q) __SMELT_MIPPED_1D(Q) __SMELT_LEVEL_SIZE(Q, height, 1)
#define __SMELT_ARRAY_SIZE(Q) __SMELT_SIZE(Q, array_size, 3)

#define __SMELT_ATOMIC(Q, since, name, operation, place, at) \
    since __SMELT_METHOD(Q, __SMELT_CAN_MODIFY, __texels, atomic_##name, (__SMELT_LIST place, __texels color), __texels, \
                         operation, __SMELT_LIST at, __smelt::operand<T>{color})

#define __SMELT_WIDE_ATOMIC(Q, since, name, operation, place, at) \
    since void atomic_##name(__SMELT_LIST place, __texels color) Q \
        __SMELT_WHEN(A == access::read_write && __smelt::is_same<T, ulong>) { \
        __SMELT_ASK(__texels, operation, __SMELT_LIST at, __smelt::operand<T>{color}); \
    }

#define __SMELT_ATOMICS(Q, since, place, at) \
    __SMELT_ATOMIC(Q, since, exchange, SIM_ATOMIC_EXCHANGE, place, at) \
    __SMELT_ATOMIC(Q, since, fetch_add, SIM_ATOMIC_ADD, place, at) \
    __SMELT_ATOMIC(Q, since, fetch_sub, SIM_ATOMIC_SUB, place, at) \
    __SMELT_ATOMIC(Q, since, fetch_and, SIM_ATOMIC_AND, place, at) \
    __SMELT_ATOMIC(Q, since, fetch_or, SIM_ATOMIC_OR, place, at) \
    __SMELT_ATOMIC(Q, since, fetch_xor, SIM_ATOMIC_XOR, place, at) \
    __SMELT_ATOMIC(Q, since, fetch_min, SIM_ATOMIC_MIN, place, at) \
    __SMELT_ATOMIC(Q, since, fetch_max, SIM_ATOMIC_MAX, place, at) \
    __SMELT_WIDE_ATOMIC(Q, since, min, SIM_ATOMIC_WIDE_MIN, place, at) \
    __SMELT_WIDE_ATOMIC(Q, since, max, SIM_ATOMIC_WIDE_MAX, place, at) \
    since __SMELT_METHOD(Q, __SMELT_CAN_READ && __SMELT_HAS_ATOMICS, __texels, atomic_load, place, __texels, SIM_READ, \
                         __SMELT_LIST at) \
    since __SMELT_METHOD(Q, __SMELT_CAN_WRITE && __SMELT_HAS_ATOMICS, void, atomic_store, \
                         (__SMELT_LIST place, __texels color), __texels, SIM_ATOMIC_EXCHANGE, __SMELT_LIST at, \
                         __smelt::operand<T>{color}) \
    since bool atomic_compare_exchange_weak(__SMELT_LIST place, thread __texels *expected, __texels color) Q \
        __SMELT_WHEN(__SMELT_CAN_MODIFY) { \
        T wanted = expected->__lanes[0]; \
        *expected = __SMELT_ASK(__texels, SIM_ATOMIC_COMPARE_EXCHANGE, __SMELT_LIST at, __smelt::operand<T>{color}, \
                                __smelt::comparand{uint(wanted)}); \
        return expected->__lanes[0] == wanted; \
    }

// Reads, writes and atomics at integer coordinates. `in` is the level as an argument, if the type has levels.
#define __SMELT_TEXELS_AT(Q, since, atomics_since, place, at, read_level, write_level, in) \
    __SMELT_LOOKUP(Q, since, __SMELT_CAN_READ, __color, read, (__SMELT_LIST place __SMELT_LIST read_level), SIM_READ, \
                   __SMELT_LIST at __SMELT_LIST in) \
    since __SMELT_METHOD(Q, __SMELT_CAN_WRITE, void, write, (__color color, __SMELT_LIST place __SMELT_LIST write_level), \
                         __color, SIM_WRITE, __SMELT_LIST at __SMELT_LIST in, __smelt::operand<T>{color}) \
    template <class E, class Layout> \
    void write(imageblock_slice<E, Layout>, __SMELT_LIST place __SMELT_LIST write_level) Q __SMELT_WHEN(__SMELT_CAN_WRITE); \
    __SMELT_ATOMICS(Q, atomics_since, place, at)

// `Place(U)` gives the parameters and arguments for coordinates of type U.
#define __SMELT_TEXELS_OF(Q, since, atomics_since, level_mark, U, ...) \
    __SMELT_TEXELS_AT(Q, since, atomics_since, __VA_ARGS__, (, level_mark U lod = 0), \
                      (, level_mark __SMELT_FIRST_LEVEL_ON_OLD_MACS U lod = 0), (, __smelt::mip{lod}))
#define __SMELT_TEXELS(Q, since, atomics_since, level_mark, Place) \
    __SMELT_TEXELS_OF(Q, since, atomics_since, level_mark, uint, Place(uint)) \
    __SMELT_TEXELS_OF(Q, since __SMELT_SINCE(10200, 10200), atomics_since, level_mark, ushort, Place(ushort))

#define __SMELT_AT_1D(U) (U coord), (coord)
#define __SMELT_AT_1D_ARRAY(U) (U coord, U array), (coord, __smelt::slice{array})
#define __SMELT_AT_2D(U) (U##2 coord), (coord)
#define __SMELT_AT_2D_ARRAY(U) (U##2 coord, U array), (coord, __smelt::slice{array})
#define __SMELT_AT_3D(U) (U##3 coord), (coord)
#define __SMELT_AT_CUBE(U) (U##2 coord, U face), (coord, __smelt::face{face})
#define __SMELT_AT_CUBE_ARRAY(U) (U##2 coord, U face, U array), (coord, __smelt::face{face}, __smelt::slice{array})

#define __SMELT_3_1 __SMELT_SINCE(30100, 30100)
#define __SMELT_4_0 __SMELT_SINCE(40000, 40000)

#define __SMELT_BUFFER(Q, _) \
    static_assert(A != access::sample, "a texture buffer cannot be sampled"); \
    __SMELT_TEXELS_AT(Q, , __SMELT_3_1, (uint coord), (coord), (), (), ()) \
    __SMELT_TEXELS_AT(Q, , __SMELT_3_1, (ushort coord), (coord), (), (), ()) \
    __SMELT_SIZE(Q, width, 0)

#define __SMELT_1D(Q, _) \
    __SMELT_SAMPLE_WITH(Q, , sample, (float coord), (coord), (), (), (), ()) \
    __SMELT_TEXELS(Q, , __SMELT_3_1, __SMELT_ONLY_LEVEL, __SMELT_AT_1D) \
    __SMELT_MIPPED_1D(Q, __SMELT_ONLY_LEVEL)

#define __SMELT_1D_ARRAY(Q, _) \
    __SMELT_SAMPLE_WITH(Q, , sample, (float coord, uint array), (coord, __smelt::slice{array}), (), (), (), ()) \
    __SMELT_TEXELS(Q, , __SMELT_3_1, __SMELT_ONLY_LEVEL, __SMELT_AT_1D_ARRAY) \
    __SMELT_MIPPED_1D(Q, __SMELT_ONLY_LEVEL) \
    __SMELT_ARRAY_SIZE(Q)

#define __SMELT_2D(Q, Sampling) \
    Sampling(Q, gradient2d, (float2 coord), (coord), (, int2 offset = int2(0)), (, offset)) \
    __SMELT_TEXELS(Q, , __SMELT_3_1, , __SMELT_AT_2D) \
    __SMELT_LOD_QUERIES(Q, float2) \
    __SMELT_MIPPED_2D(Q)

#define __SMELT_2D_ARRAY(Q, Sampling) \
    Sampling(Q, gradient2d, (float2 coord, uint array), (coord, __smelt::slice{array}), (, int2 offset = int2(0)), (, offset)) \
    __SMELT_TEXELS(Q, , __SMELT_3_1, , __SMELT_AT_2D_ARRAY) \
    __SMELT_LOD_QUERIES(Q, float2) \
    __SMELT_MIPPED_2D(Q) \
    __SMELT_ARRAY_SIZE(Q)

#define __SMELT_3D(Q, _) \
    __SMELT_SAMPLES(Q, , , sample, gradient3d, (float3 coord), (coord), (, int3 offset = int3(0)), (, offset)) \
    __SMELT_TEXELS(Q, , __SMELT_3_1, , __SMELT_AT_3D) \
    __SMELT_LOD_QUERIES(Q, float3) \
    __SMELT_MIPPED_2D(Q) \
    __SMELT_LEVEL_SIZE(Q, depth, 2)

#define __SMELT_CUBE(Q, Sampling) \
    Sampling(Q, gradientcube, (float3 coord), (coord), (), ()) \
    __SMELT_TEXELS(Q, __SMELT_SINCE(10100, 20000), __SMELT_4_0, , __SMELT_AT_CUBE) \
    __SMELT_LOD_QUERIES(Q, float3) \
    __SMELT_MIPPED_2D(Q)

#define __SMELT_CUBE_ARRAY(Q, Sampling) \
    Sampling(Q, gradientcube, (float3 coord, uint array), (coord, __smelt::slice{array}), (), ()) \
    __SMELT_TEXELS(Q, __SMELT_SINCE(10100, 20000), __SMELT_4_0, , __SMELT_AT_CUBE_ARRAY) \
    __SMELT_LOD_QUERIES(Q, float3) \
    __SMELT_MIPPED_2D(Q) \
    __SMELT_ARRAY_SIZE(Q)

// The samples of a texel share one value, so the sample's number goes unused.
#define __SMELT_SAMPLE_READ(Q, U, place, at) \
    __SMELT_LOOKUP(Q, , true, __color, read, (__SMELT_LIST place, U sample), SIM_READ, __SMELT_LIST at, \
                   __smelt::sample_index{sample})
#define __SMELT_SAMPLE_READ_OF(...) __SMELT_SAMPLE_READ(__VA_ARGS__)
#define __SMELT_MULTISAMPLED(Q, Place) \
    static_assert(A == access::read || __is_depth, "a multisampled texture can only be read"); \
    __SMELT_SAMPLE_READ_OF(Q, uint, Place(uint)) \
    __SMELT_SAMPLE_READ_OF(Q, ushort, Place(ushort)) \
    __SMELT_SIZE(Q, width, 0) \
    __SMELT_SIZE(Q, height, 1) \
    __SMELT_QUERY(Q, num_samples, (), SIM_QUERY_COUNTS, 1)
#define __SMELT_MULTISAMPLED_ARRAY(Q, Place) __SMELT_MULTISAMPLED(Q, Place) __SMELT_ARRAY_SIZE(Q)

#define __SMELT_TEXTURE(name, since, Color, default_access, shape, Methods, argument) \
    template <class T, access A = access::default_access, memory_coherence = memory_coherence_threadgroup> \
    struct since name { \
        typedef __smelt::vector<T, 4> __texels; \
        typedef Color __color; \
        static_assert(__smelt::is_texel_type<T>, "a texture holds half, float, short, ushort, int, uint or ulong"); \
        enum { __shape = __smelt::shape, __is_depth = __smelt::lane_count<Color> == 1 }; \
        static_assert(!__is_depth || __smelt::is_same<T, float>, "a depth texture holds float"); \
        static_assert(!__is_depth || !__SMELT_CAN_WRITE, "a depth texture can only be sampled or read"); \
        ulong __handle; \
        __SMELT_COPYABLE(name) \
        __SMELT_SINCE(10200, 20000) void fence() thread __SMELT_WHEN(!__is_depth) {} \
        Methods(const volatile &, argument) \
        Methods(const constant &, argument) \
        Methods(const &&, argument) \
    }; \
    template <class T, access A, memory_coherence C> \
    __SMELT_SINCE(20000, 10200) bool is_null_texture(name<T, A, C> texture) { \
        return texture.__handle == 0; \
    }
#define __SMELT_COLOR_TEXTURE(name, since, ...) __SMELT_TEXTURE(name, since, __texels, __VA_ARGS__)
#define __SMELT_DEPTH_TEXTURE(name, since, ...) __SMELT_TEXTURE(name, since, T, __VA_ARGS__)

namespace metal {

__SMELT_COLOR_TEXTURE(texture_buffer, __SMELT_SINCE(20100, 20100), read, SIM_1D, __SMELT_BUFFER, )
__SMELT_COLOR_TEXTURE(texture1d, , sample, SIM_1D, __SMELT_1D, )
__SMELT_COLOR_TEXTURE(texture1d_array, , sample, SIM_1D, __SMELT_1D_ARRAY, )
__SMELT_COLOR_TEXTURE(texture2d, , sample, SIM_2D, __SMELT_2D, __SMELT_COLOR_SAMPLING)
__SMELT_COLOR_TEXTURE(texture2d_array, , sample, SIM_2D, __SMELT_2D_ARRAY, __SMELT_COLOR_SAMPLING)
__SMELT_COLOR_TEXTURE(texture3d, , sample, SIM_3D, __SMELT_3D, )
__SMELT_COLOR_TEXTURE(texturecube, , sample, SIM_CUBE, __SMELT_CUBE, __SMELT_COLOR_SAMPLING)
__SMELT_COLOR_TEXTURE(texturecube_array, __SMELT_SINCE(10100, 20000), sample, SIM_CUBE, __SMELT_CUBE_ARRAY, __SMELT_COLOR_SAMPLING)
__SMELT_COLOR_TEXTURE(texture2d_ms, , read, SIM_2D, __SMELT_MULTISAMPLED, __SMELT_AT_2D)
__SMELT_COLOR_TEXTURE(texture2d_ms_array, __SMELT_SINCE(20100, 20300), read, SIM_2D, __SMELT_MULTISAMPLED_ARRAY, __SMELT_AT_2D_ARRAY)
__SMELT_DEPTH_TEXTURE(depth2d, , sample, SIM_2D, __SMELT_2D, __SMELT_DEPTH_SAMPLING)
__SMELT_DEPTH_TEXTURE(depth2d_array, , sample, SIM_2D, __SMELT_2D_ARRAY, __SMELT_DEPTH_SAMPLING)
__SMELT_DEPTH_TEXTURE(depthcube, , sample, SIM_CUBE, __SMELT_CUBE, __SMELT_DEPTH_SAMPLING)
__SMELT_DEPTH_TEXTURE(depthcube_array, __SMELT_SINCE(10100, 20000), sample, SIM_CUBE, __SMELT_CUBE_ARRAY, __SMELT_DEPTH_SAMPLING)
__SMELT_DEPTH_TEXTURE(depth2d_ms, , read, SIM_2D, __SMELT_MULTISAMPLED, __SMELT_AT_2D)
__SMELT_DEPTH_TEXTURE(depth2d_ms_array, __SMELT_SINCE(20100, 20300), read, SIM_2D, __SMELT_MULTISAMPLED_ARRAY, __SMELT_AT_2D_ARRAY)

} // namespace metal
