// Turns the arguments of a texture's method into one request to the simulator.
#pragma once

#include "imageblock.h"
#include "sampler.h"

namespace metal {

enum class component { x, y, z, w };

// Every texel is resident.
template <class T> struct __SMELT_SINCE(20300, 20200) sparse_color {
    T __color;
    constexpr sparse_color(T color, bool = true) : __color(color) {}
    constexpr T value() const {
        return __color;
    }
    constexpr bool resident() const {
        return true;
    }
};

} // namespace metal

namespace __smelt {

template <class T>
constexpr bool is_texel_type = is_same<T, half> || is_same<T, float> || is_same<T, short> || is_same<T, ushort> ||
                               is_same<T, int> || is_same<T, uint> || is_same<T, ulong>;

// Arguments whose type alone does not tell what they are.
struct slice {
    uint index;
};
struct face {
    uint index;
};
struct mip {
    uint level;
};
struct sample_index {
    uint index;
};
struct reference {
    float depth;
};
struct comparand {
    uint bits;
};
template <class T> struct operand {
    vector<T, 4> color;
};

// The 32-bit type in which texels of T travel. A ulong has one channel, which takes two lanes.
template <class T> auto carrier() {
    if constexpr (is_floating<T>)
        return float();
    else if constexpr (T(-1) < T(0))
        return int();
    else
        return uint();
}

typedef thread SimTextureAccess &request;

template <class T> void add(request r, T place) {
    typedef lane_type<T> Lane;
    const vector<Lane, lane_count<T>> lanes = place;
    for (int i = 0; i < lane_count<T>; i++) {
        if constexpr (is_floating<Lane>)
            r.coordinate[i] = lanes.__lanes[i];
        else if constexpr (is_same<Lane, int>)
            r.offset[i] = lanes.__lanes[i];
        else
            r.texel[i] = lanes.__lanes[i];
    }
}

template <class T> void add(request r, operand<T> argument) {
    for (int i = 0; i < 4; i++)
        r.value[i] = as_type<uint>(decltype(carrier<T>())(argument.color.__lanes[i]));
    if constexpr (is_same<T, ulong>)
        r.value[1] = uint(argument.color.__lanes[0] >> 32);
}

#define __SMELT_ARGUMENT(Type, ...) \
    inline void add(request r, Type a) { \
        __VA_ARGS__; \
    }
#define __SMELT_GRADIENT(Type) \
    __SMELT_ARGUMENT(Type, r.lod_source = SIM_LOD_GRADIENT; \
                     for (int i = 0; i < 3; i++) r.dx[i] = a.__dx.__lanes[i], r.dy[i] = a.__dy.__lanes[i])
__SMELT_ARGUMENT(slice, r.slice = a.index)
__SMELT_ARGUMENT(face, r.face = a.index)
__SMELT_ARGUMENT(mip, r.level = a.level)
__SMELT_ARGUMENT(sample_index, r.sample = a.index)
__SMELT_ARGUMENT(reference, r.compares = 1, r.reference = a.depth)
__SMELT_ARGUMENT(comparand, r.comparand = a.bits)
__SMELT_ARGUMENT(metal::sampler, r.sampler = a.__state)
__SMELT_ARGUMENT(metal::component, r.component = uint(a))
__SMELT_ARGUMENT(metal::bias, r.lod = a.__value)
__SMELT_ARGUMENT(metal::level, r.lod_source = SIM_LOD_LEVEL, r.lod = a.__value)
__SMELT_ARGUMENT(metal::min_lod_clamp, r.min_lod = a.__value)
__SMELT_GRADIENT(metal::gradient2d)
__SMELT_GRADIENT(metal::gradient3d)
__SMELT_GRADIENT(metal::gradientcube)
#undef __SMELT_GRADIENT
#undef __SMELT_ARGUMENT

// `Result` is a scalar or a vector of four.
template <class Result, class... Arguments>
Result ask_texture(ulong texture, uint shape, uint operation, Arguments... arguments) {
    typedef lane_type<Result> T;
    typedef decltype(carrier<T>()) Carrier;
    SimTextureAccess r{texture, 0, operation, shape, is_same<Carrier, int>};
    (add(r, arguments), ...);
    smelt_sim_texture(&r);
    if constexpr (lane_count<Result> == 1)
        return T(as_type<Carrier>(r.value[0]));
    else if constexpr (is_same<T, ulong>)
        return Result(ulong(r.value[1]) << 32 | r.value[0], 0ul, 0ul, 1ul);
    else
        __SMELT_EACH_LANE(T, 4, as_type<Carrier>(r.value[i]))
}

} // namespace __smelt
