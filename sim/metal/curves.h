// Points on curves through control points, and their derivatives. They can be checked but not run.
#pragma once

#include "vector.h"

namespace metal {

#define __SMELT_CURVE_FUNCTION(name, ...) \
    template <class P, __SMELT_IF(__smelt::is_floating<__smelt::lane_type<P>>)> \
    __SMELT_SINCE(30100, 30100) P name(__smelt::lane_type<P> t, __VA_ARGS__);
#define __SMELT_CURVE(name, ...) \
    __SMELT_CURVE_FUNCTION(name, __VA_ARGS__) \
    __SMELT_CURVE_FUNCTION(name##_derivative, __VA_ARGS__) \
    __SMELT_CURVE_FUNCTION(name##_second_derivative, __VA_ARGS__)
__SMELT_CURVE(bezier, P, P, P)
__SMELT_CURVE(bezier, P, P, P, P)
__SMELT_CURVE(bspline, P, P, P)
__SMELT_CURVE(bspline, P, P, P, P)
__SMELT_CURVE(catmull_rom, P, P, P, P)
__SMELT_CURVE(hermite, P, P, P, P)
#undef __SMELT_CURVE
#undef __SMELT_CURVE_FUNCTION

} // namespace metal
