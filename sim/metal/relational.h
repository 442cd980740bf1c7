// Tests of floating-point values, and the functions that take their results.
#pragma once

#include "overloads.h"

namespace metal {

#define __SMELT_FLOAT_TESTS(T, smallest_normal) \
    __SMELT_FUNCTION1(T, bool, isfinite, __builtin_isfinite(float(a))) \
    __SMELT_FUNCTION1(T, bool, isinf, __builtin_isinf(float(a))) \
    __SMELT_FUNCTION1(T, bool, isnan, a != a) \
    __SMELT_FUNCTION1(T, bool, isnormal, isfinite(a) && __builtin_fabsf(a) >= smallest_normal) \
    __SMELT_FUNCTION1(T, bool, signbit, as_type<int>(float(a)) < 0) \
    __SMELT_FUNCTION2(T, bool, isordered, a == a && b == b) \
    __SMELT_FUNCTION2(T, bool, isunordered, a != a || b != b)
__SMELT_FLOAT_TESTS(half, 0x1p-14f)
__SMELT_FLOAT_TESTS(bfloat, 0x1p-126f)
__SMELT_FLOAT_TESTS(float, 0x1p-126f)

#define __SMELT_SELECT_LANES(T, N, mark) \
    mark inline vec<T, N> select(vec<T, N> a, vec<T, N> b, vec<bool, N> take_b) \
        __SMELT_EACH_LANE(T, N, take_b.__lanes[i] ? b.__lanes[i] : a.__lanes[i])
#define __SMELT_SELECT(T, ...) \
    __VA_ARGS__ inline T select(T a, T b, bool take_b) { \
        return take_b ? b : a; \
    } \
    __SMELT_FOR_WIDTHS(T, __SMELT_SELECT_LANES, __VA_ARGS__)
__SMELT_SELECT(bool)
__SMELT_SELECT(bfloat)
__SMELT_FOR_FLOATS(__SMELT_SELECT)
__SMELT_FOR_INTEGERS_TO_32_BITS(__SMELT_SELECT)
__SMELT_SELECT(long, __SMELT_SINCE(20300, 20300))
__SMELT_SELECT(ulong, __SMELT_SINCE(20300, 20300))

#define __SMELT_ALL_AND_ANY(T, N) \
    inline bool any(vec<T, N> v) { \
        for (int i = 0; i < N; i++) \
            if (v.__lanes[i]) \
                return true; \
        return false; \
    } \
    inline bool all(vec<T, N> v) { \
        return !any(!v); \
    }
__SMELT_FOR_WIDTHS(bool, __SMELT_ALL_AND_ANY)
inline bool any(bool value) {
    return value;
}
inline bool all(bool value) {
    return value;
}

} // namespace metal
