// Conversions between vectors and normalised integers packed into a word. The first lane is in the lowest bits.
#pragma once

#include "common.h"
#include "integer.h"

namespace __smelt {

enum encoding { unorm, snorm, srgb };

// The width of each lane's field.
struct fields {
    uint bits[4];
};

inline float srgb_from_linear(float c) {
    return c < 0.0031308f ? 12.92f * c : 1.055f * __builtin_powf(c, 1 / 2.4f) - 0.055f;
}
inline float linear_from_srgb(float c) {
    return c <= 0.04045f ? c / 12.92f : __builtin_powf((c + 0.055f) / 1.055f, 2.4f);
}

template <int N> uint pack(vector<float, N> v, encoding kind, fields layout) {
    uint word = 0, offset = 0;
    for (int i = 0; i < N; offset += layout.bits[i++]) {
        float lane = v.__lanes[i] == v.__lanes[i] ? v.__lanes[i] : 0;
        lane = metal::clamp(lane, kind == snorm ? -1.0f : 0.0f, 1.0f);
        if (kind == srgb && i < 3)
            lane = srgb_from_linear(lane);
        int steps = (1 << (layout.bits[i] - (kind == snorm))) - 1;
        word = inserted(word, uint(int(__builtin_roundevenf(lane * steps))), offset, layout.bits[i]);
    }
    return word;
}

template <int N> vector<float, N> unpack(uint word, encoding kind, fields layout) {
    vector<float, N> v{};
    uint offset = 0;
    for (int i = 0; i < N; offset += layout.bits[i++]) {
        uint bits = layout.bits[i];
        int field = kind == snorm ? extracted(int(word), offset, bits) : int(extracted(word, offset, bits));
        float lane = metal::max(float(field) / ((1 << (bits - (kind == snorm))) - 1), -1.0f);
        v.__lanes[i] = kind == srgb && i < 3 ? linear_from_srgb(lane) : lane;
    }
    return v;
}

} // namespace __smelt

namespace metal {

#define __SMELT_PACKING(T, format, Word, N, kind, ...) \
    inline Word pack_##T##_to_##format(vec<T, N> v) { \
        return Word(__smelt::pack(vec<float, N>(v), __smelt::kind, {{__VA_ARGS__}})); \
    } \
    inline vec<T, N> unpack_##format##_to_##T(Word word) { \
        return vec<T, N>(__smelt::unpack<N>(word, __smelt::kind, {{__VA_ARGS__}})); \
    }
__SMELT_FOR_FLOATS(__SMELT_PACKING, unorm4x8, uint, 4, unorm, 8, 8, 8, 8)
__SMELT_FOR_FLOATS(__SMELT_PACKING, snorm4x8, uint, 4, snorm, 8, 8, 8, 8)
__SMELT_FOR_FLOATS(__SMELT_PACKING, unorm2x16, uint, 2, unorm, 16, 16)
__SMELT_FOR_FLOATS(__SMELT_PACKING, snorm2x16, uint, 2, snorm, 16, 16)
__SMELT_FOR_FLOATS(__SMELT_PACKING, unorm10a2, uint, 4, unorm, 10, 10, 10, 2)
__SMELT_FOR_FLOATS(__SMELT_PACKING, unorm565, ushort, 3, unorm, 5, 6, 5)

#define __SMELT_SRGB_PACKING(T) \
    inline uint pack_##T##_to_srgb_unorm4x8(vec<T, 4> v) { \
        return __smelt::pack(float4(v), __smelt::srgb, {{8, 8, 8, 8}}); \
    } \
    inline vec<T, 4> unpack_unorm4x8_srgb_to_##T(uint word) { \
        return vec<T, 4>(__smelt::unpack<4>(word, __smelt::srgb, {{8, 8, 8, 8}})); \
    }
__SMELT_FOR_FLOATS(__SMELT_SRGB_PACKING)

} // namespace metal
