// Clamping, mixing and steps of floating-point values.
#pragma once

#include "math.h"

namespace __smelt {
inline float hermite(float t) {
    t = __builtin_fminf(__builtin_fmaxf(t, 0), 1);
    return t * t * (3 - 2 * t);
}
} // namespace __smelt

namespace metal {

#define __SMELT_CLAMPS(T) \
    __SMELT_FUNCTION3(T, T, clamp, min(max(a, b), c)) \
    __SMELT_FUNCTION1(T, T, saturate, clamp(a, T(0), T(1)))

#define __SMELT_COMMON(T) \
    __SMELT_CLAMPS(T) \
    __SMELT_FUNCTION1(T, T, sign, a > 0 ? T(1) : a < 0 ? T(-1) : a == 0 ? a : T(0)) \
    __SMELT_FUNCTION2(T, T, step, b < a ? 0 : 1) \
    __SMELT_FUNCTION3(T, T, mix, a + (b - a) * c) \
    __SMELT_FUNCTION3(T, T, smoothstep, __smelt::hermite((float(c) - a) / (float(b) - a)))
__SMELT_FOR_FLOATS(__SMELT_COMMON)

namespace fast {
__SMELT_CLAMPS(float)
}
namespace precise {
__SMELT_CLAMPS(float)
}

} // namespace metal
