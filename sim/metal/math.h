// Math functions. Those for half compute in float and round once.
#pragma once

#include "overloads.h"

#define __SMELT_LIBM1(T, name) __SMELT_FUNCTION1(T, T, name, __builtin_##name##f(a))
#define __SMELT_LIBM2(T, name) __SMELT_FUNCTION2(T, T, name, __builtin_##name##f(a, b))

namespace __smelt {

constexpr constant float pi = 3.14159265358979323846f;

// The largest value below one.
template <class T> constexpr T below_one() {
    return sizeof(T) == sizeof(float) ? T(0x1.fffffep-1f) : T(0x1.ffcp-1f);
}

template <class T> T fraction(T x) {
    T rest = T(float(x) - __builtin_floorf(x));
    return rest > below_one<T>() ? below_one<T>() : rest;
}

// The argument is reduced first, so that multiples of one half give exact results.
inline float sine_of_turns(float x) {
    float nearest = __builtin_roundevenf(x);
    float sine = __builtin_sinf((x - nearest) * pi);
    return __builtin_fmodf(nearest, 2) == 0 ? sine : -sine;
}
inline float cosine_of_turns(float x) {
    return sine_of_turns(0.5f - __builtin_fabsf(__builtin_fmodf(x, 2)));
}

inline int binary_exponent(float x) {
    return x == 0 || !__builtin_isfinite(x) ? 0 : __builtin_ilogbf(x) + 1;
}

template <class T> T next_after(T from, T to) {
    if constexpr (sizeof(T) == sizeof(float)) {
        return __builtin_nextafterf(from, to);
    } else {
        if (from != from || to != to || from == to)
            return from != from ? from : to;
        if (from == 0)
            return T(__builtin_copysignf(0x1p-24f, to));
        return as_type<T>(ushort(as_type<ushort>(from) + ((from < to) == (from > 0) ? 1 : -1)));
    }
}

} // namespace __smelt

namespace metal {

// A function with a second result, of the type Second. The checker sees to it that this goes to a `thread` object.
#define __SMELT_TWO_RESULT_LANES(T, N, Second, name) \
    inline vec<T, N> name(vec<T, N> a, vec<Second, N> &second) \
        __SMELT_EACH_LANE(T, N, name(a.__lanes[i], second.__lanes[i]))
#define __SMELT_TWO_RESULTS(T, Second, name, second_value, first_value) \
    inline T name(T a, Second &second) { \
        second = Second(second_value); \
        return T(first_value); \
    } \
    __SMELT_FOR_WIDTHS(T, __SMELT_TWO_RESULT_LANES, Second, name)

#define __SMELT_LDEXP_LANES(T, N) \
    inline vec<T, N> ldexp(vec<T, N> a, vec<int, N> exponent) \
        __SMELT_EACH_LANE(T, N, ldexp(a.__lanes[i], exponent.__lanes[i]))

// The functions that also exist in the namespaces `fast` and `precise`. All three compute the same values here.
#define __SMELT_MATH(T) \
    __SMELT_LIBM1(T, acos) __SMELT_LIBM1(T, acosh) __SMELT_LIBM1(T, asin) __SMELT_LIBM1(T, asinh) \
    __SMELT_LIBM1(T, atan) __SMELT_LIBM1(T, atanh) __SMELT_LIBM1(T, ceil) __SMELT_LIBM1(T, cos) \
    __SMELT_LIBM1(T, cosh) __SMELT_LIBM1(T, exp) __SMELT_LIBM1(T, exp2) __SMELT_LIBM1(T, fabs) \
    __SMELT_LIBM1(T, floor) __SMELT_LIBM1(T, log) __SMELT_LIBM1(T, log2) __SMELT_LIBM1(T, log10) \
    __SMELT_LIBM1(T, round) __SMELT_LIBM1(T, sin) __SMELT_LIBM1(T, sinh) \
    __SMELT_LIBM1(T, sqrt) __SMELT_LIBM1(T, tan) __SMELT_LIBM1(T, tanh) __SMELT_LIBM1(T, trunc) \
    __SMELT_LIBM2(T, atan2) __SMELT_LIBM2(T, copysign) __SMELT_LIBM2(T, fdim) __SMELT_LIBM2(T, fmax) \
    __SMELT_LIBM2(T, fmin) __SMELT_LIBM2(T, fmod) __SMELT_LIBM2(T, pow) \
    __SMELT_FUNCTION1(T, T, abs, __builtin_fabsf(a)) \
    __SMELT_FUNCTION1(T, T, rint, __builtin_roundevenf(a)) \
    __SMELT_FUNCTION1(T, T, exp10, __builtin_powf(10, a)) \
    __SMELT_FUNCTION1(T, T, fract, __smelt::fraction(a)) \
    __SMELT_FUNCTION1(T, T, rsqrt, 1 / __builtin_sqrtf(a)) \
    __SMELT_FUNCTION1(T, T, sinpi, __smelt::sine_of_turns(a), __SMELT_SINCE(10100, 10100)) \
    __SMELT_FUNCTION1(T, T, cospi, __smelt::cosine_of_turns(a), __SMELT_SINCE(10100, 10100)) \
    __SMELT_FUNCTION1(T, T, tanpi, __smelt::sine_of_turns(a) / __smelt::cosine_of_turns(a), __SMELT_SINCE(10100, 10100)) \
    __SMELT_FUNCTION1(T, int, ilogb, __builtin_ilogbf(a)) \
    __SMELT_FUNCTION2(T, T, divide, a / b, __SMELT_SINCE(20100, 20100)) \
    __SMELT_FUNCTION2(T, T, powr, a < 0 ? __builtin_sqrtf(a) : __builtin_powf(__builtin_fabsf(a), b)) \
    __SMELT_FUNCTION2(T, T, max, __builtin_fmaxf(a, b)) \
    __SMELT_FUNCTION2(T, T, min, __builtin_fminf(a, b)) \
    __SMELT_FUNCTION3(T, T, fma, __builtin_fmaf(a, b, c), __SMELT_SINCE(10100, 10100)) \
    __SMELT_FUNCTION2(T, T, nextafter, __smelt::next_after(a, b), __SMELT_SINCE(30100, 30100)) \
    __SMELT_ORDER3(T, , __SMELT_SINCE(20100, 20100)) \
    __SMELT_ORDER3(T, f, __SMELT_SINCE(20100, 20100)) \
    __SMELT_TWO_RESULTS(T, T, modf, __builtin_truncf(a), __builtin_copysignf(a == second ? T(0) : a - second, a)) \
    __SMELT_TWO_RESULTS(T, T, sincos, __builtin_cosf(a), __builtin_sinf(a)) \
    __SMELT_TWO_RESULTS(T, int, frexp, __smelt::binary_exponent(a), __builtin_ldexpf(a, -second)) \
    inline T ldexp(T a, int exponent) { \
        return T(__builtin_ldexpf(a, exponent)); \
    } \
    __SMELT_FOR_WIDTHS(T, __SMELT_LDEXP_LANES)

#define __SMELT_ORDER3(T, prefix, mark) \
    __SMELT_FUNCTION3(T, T, prefix##max3, max(max(a, b), c), mark) \
    __SMELT_FUNCTION3(T, T, prefix##min3, min(min(a, b), c), mark) \
    __SMELT_FUNCTION3(T, T, prefix##median3, max(min(a, b), min(max(a, b), c)), mark)

__SMELT_FOR_FLOATS(__SMELT_MATH)

namespace fast {
__SMELT_MATH(float)
}
namespace precise {
__SMELT_MATH(float)
}

} // namespace metal
