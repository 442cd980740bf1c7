// Lengths, directions and products of floating-point vectors.
#pragma once

#include "vector.h"

namespace metal {

#define __SMELT_DIRECTIONS(T, N) \
    inline T dot(vec<T, N> a, vec<T, N> b) { \
        T sum = a.__lanes[0] * b.__lanes[0]; \
        for (int i = 1; i < N; i++) \
            sum += a.__lanes[i] * b.__lanes[i]; \
        return sum; \
    } \
    inline vec<T, N> faceforward(vec<T, N> normal, vec<T, N> incident, vec<T, N> reference) { \
        return dot(reference, incident) < 0 ? +normal : -normal; \
    } \
    inline vec<T, N> reflect(vec<T, N> incident, vec<T, N> normal) { \
        return incident - T(2) * dot(normal, incident) * normal; \
    } \
    inline vec<T, N> refract(vec<T, N> incident, vec<T, N> normal, T eta) { \
        T cosine = dot(normal, incident); \
        T k = 1 - eta * eta * (1 - cosine * cosine); \
        return k < 0 ? vec<T, N>(0) : eta * incident - (eta * cosine + T(__builtin_sqrtf(k))) * normal; \
    } \
    inline T length_squared(vec<T, N> v) { \
        return dot(v, v); \
    } \
    inline T distance_squared(vec<T, N> a, vec<T, N> b) { \
        return length_squared(a - b); \
    }

// The functions that also exist in the namespaces `fast` and `precise`. All three compute the same values here.
#define __SMELT_LENGTHS(T, N) \
    inline T length(vec<T, N> v) { \
        return T(__builtin_sqrtf(dot(vec<float, N>(v), vec<float, N>(v)))); \
    } \
    inline T distance(vec<T, N> a, vec<T, N> b) { \
        return length(a - b); \
    } \
    inline vec<T, N> normalize(vec<T, N> v) { \
        return v / length(v); \
    }

#define __SMELT_CROSS(T) \
    inline vec<T, 3> cross(vec<T, 3> a, vec<T, 3> b) { \
        return a.yzx * b.zxy - a.zxy * b.yzx; \
    }

__SMELT_FOR_FLOATS(__SMELT_FOR_WIDTHS, __SMELT_DIRECTIONS)
__SMELT_FOR_FLOATS(__SMELT_FOR_WIDTHS, __SMELT_LENGTHS)
__SMELT_FOR_FLOATS(__SMELT_CROSS)

namespace fast {
__SMELT_FOR_WIDTHS(float, __SMELT_LENGTHS)
}
namespace precise {
__SMELT_FOR_WIDTHS(float, __SMELT_LENGTHS)
}

} // namespace metal
