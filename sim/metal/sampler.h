// Samplers, their options, and the level-of-detail arguments of sampling.
#pragma once

#include "runtime.h"

namespace metal {

enum class coord { normalized, pixel };
enum class filter { nearest, linear, bicubic __SMELT_SINCE(20300, 10200) };
enum class min_filter { nearest, linear, bicubic __SMELT_SINCE(20300, 10200) };
enum class mag_filter { nearest, linear, bicubic __SMELT_SINCE(20300, 10200) };
enum class mip_filter { none, nearest, linear };
enum class compare_func { never, less, equal, less_equal, greater, not_equal, greater_equal, always };
enum class __SMELT_SINCE(10200, 20300) border_color { transparent_black, opaque_black, opaque_white };
enum class __SMELT_SINCE(20300, 30000) reduction { weighted_average, minimum, maximum };

#define __SMELT_ADDRESS_MODES(name) \
    enum class name { clamp_to_edge, repeat, mirrored_repeat, clamp_to_zero, clamp_to_border __SMELT_SINCE(10200, 20300) };
__SMELT_ADDRESS_MODES(address)
__SMELT_ADDRESS_MODES(s_address)
__SMELT_ADDRESS_MODES(t_address)
__SMELT_ADDRESS_MODES(r_address)
#undef __SMELT_ADDRESS_MODES

struct __SMELT_SINCE(20000, 10200) lod_clamp {
    float __min, __max;
    constexpr explicit lod_clamp(float min, float max) : __min(min), __max(max) {}
};

struct __SMELT_SINCE(20000, 10200) max_anisotropy {
    constexpr explicit max_anisotropy(int) {}
};

struct bias {
    float __value;
    constexpr explicit bias(float value) : __value(value) {}
};

struct level {
    float __value;
    constexpr explicit level(float value) : __value(value) {}
};

struct __SMELT_SINCE(20200, 20200) min_lod_clamp {
    float __value;
    constexpr explicit min_lod_clamp(float value) : __value(value) {}
};

struct gradient2d {
    float3 __dx, __dy;
    gradient2d(float2 dx, float2 dy) : __dx(dx, 0), __dy(dy, 0) {}
};

struct gradient3d {
    float3 __dx, __dy;
    gradient3d(float3 dx, float3 dy) : __dx(dx), __dy(dy) {}
};

struct gradientcube {
    float3 __dx, __dy;
    gradientcube(float3 dx, float3 dy) : __dx(dx), __dy(dy) {}
};

} // namespace metal

namespace __smelt {

constexpr ulong with_field(ulong state, int lowest, int width, int value) {
    return (state & ~(((1ul << width) - 1) << lowest)) | ulong(value) << lowest;
}

constexpr ulong with_lod(ulong state, int lowest, float lod) {
    float limit = SIM_LOD_LIMIT, clamped = lod < -limit ? -limit : lod > limit ? limit : lod;
    return with_field(state, lowest, SIM_LOD_BITS, int((clamped + limit) * SIM_LOD_ONE));
}

#define __SMELT_OPTION(Type, lowest, width, repeat) \
    constexpr ulong with_option(ulong state, metal::Type value) { \
        return with_field(state, lowest, width, int(value) * repeat); \
    }
__SMELT_OPTION(coord, SIM_SAMPLER_PIXEL_COORDINATES, 1, 1)
__SMELT_OPTION(mip_filter, SIM_SAMPLER_MIP_FILTER, 2, 1)
__SMELT_OPTION(address, SIM_SAMPLER_ADDRESS, 9, 0111)
__SMELT_OPTION(s_address, SIM_SAMPLER_ADDRESS, 3, 1)
__SMELT_OPTION(t_address, SIM_SAMPLER_ADDRESS + 3, 3, 1)
__SMELT_OPTION(r_address, SIM_SAMPLER_ADDRESS + 6, 3, 1)
__SMELT_OPTION(compare_func, SIM_SAMPLER_COMPARE, 3, 1)
__SMELT_OPTION(border_color, SIM_SAMPLER_BORDER, 2, 1)
__SMELT_OPTION(reduction, SIM_SAMPLER_REDUCTION, 2, 1)
#undef __SMELT_OPTION

// The simulator has no bicubic filter, so such a sampler is an invalid one when it runs.
#define __SMELT_FILTER(Type, lowest, width, repeat) \
    constexpr ulong with_option(ulong state, metal::Type value) { \
        return value == metal::Type::bicubic ? with_field(state, SIM_SAMPLER_VALID, 1, 0) \
                                             : with_field(state, lowest, width, int(value) * repeat); \
    }
__SMELT_FILTER(filter, SIM_SAMPLER_MAG_LINEAR, 2, 0b11)
__SMELT_FILTER(mag_filter, SIM_SAMPLER_MAG_LINEAR, 1, 1)
__SMELT_FILTER(min_filter, SIM_SAMPLER_MIN_LINEAR, 1, 1)
#undef __SMELT_FILTER

constexpr ulong with_option(ulong state, metal::lod_clamp range) {
    return with_lod(with_lod(state, SIM_SAMPLER_MIN_LOD, range.__min), SIM_SAMPLER_MAX_LOD, range.__max);
}

constexpr ulong with_option(ulong state, metal::bias bias) {
    return with_lod(state, SIM_SAMPLER_LOD_BIAS, bias.__value);
}

// Filtering is always isotropic.
constexpr ulong with_option(ulong state, metal::max_anisotropy) {
    return state;
}

template <class... Options> constexpr ulong sampler_state(Options... options) {
    ulong state = with_option(1ul << SIM_SAMPLER_VALID, metal::lod_clamp(0, SIM_LOD_LIMIT));
    state = with_option(state, metal::bias(0));
    ((state = with_option(state, options)), ...);
    return state;
}

template <class Option, class = ulong> constexpr bool is_sampler_option = false;
template <class Option>
constexpr bool is_sampler_option<Option, decltype(with_option(0, unknown_value<Option>()))> = !__is_arithmetic(Option);

} // namespace __smelt

namespace metal {

struct sampler {
    ulong __state;

    template <class... Options, __SMELT_IF((__smelt::is_sampler_option<Options> && ...))>
    constexpr sampler(__SMELT_CONSTANT Options... options) : __state(__smelt::sampler_state(options...)) {}
    template <class... Options, __SMELT_IF((__smelt::is_sampler_option<Options> && ...))>
    constexpr sampler(__SMELT_CONSTANT Options... options) constant : __state(__smelt::sampler_state(options...)) {}
    __SMELT_COPY_MEMBERS(sampler)
};

} // namespace metal
