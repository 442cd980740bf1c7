// Macros that define a function of the library for a scalar type and its vectors.
//
// Every function is overloaded for each type and is no template, so a call with mixed arguments is ambiguous, as in
// Metal, and a scalar argument converts to a vector. None is constexpr in Metal.
#pragma once

#include "vector.h"

// Overloads for vectors that apply the scalar function to each lane.
#define __SMELT_LANES1(T, N, Result, name, mark) \
    mark inline vec<Result, N> name(vec<T, N> a) __SMELT_EACH_LANE(Result, N, name(a.__lanes[i]))
#define __SMELT_LANES2(T, N, Result, name, mark) \
    mark inline vec<Result, N> name(vec<T, N> a, vec<T, N> b) \
        __SMELT_EACH_LANE(Result, N, name(a.__lanes[i], b.__lanes[i]))
#define __SMELT_LANES3(T, N, Result, name, mark) \
    mark inline vec<Result, N> name(vec<T, N> a, vec<T, N> b, vec<T, N> c) \
        __SMELT_EACH_LANE(Result, N, name(a.__lanes[i], b.__lanes[i], c.__lanes[i]))

// A scalar function of `a`, `b` and `c`, with its vector overloads. A version mark may follow the expression.
#define __SMELT_FUNCTION1(T, Result, name, expression, ...) \
    __VA_ARGS__ inline Result name(T a) { \
        return Result(expression); \
    } \
    __SMELT_FOR_WIDTHS(T, __SMELT_LANES1, Result, name, __VA_ARGS__)
#define __SMELT_FUNCTION2(T, Result, name, expression, ...) \
    __VA_ARGS__ inline Result name(T a, T b) { \
        return Result(expression); \
    } \
    __SMELT_FOR_WIDTHS(T, __SMELT_LANES2, Result, name, __VA_ARGS__)
#define __SMELT_FUNCTION3(T, Result, name, expression, ...) \
    __VA_ARGS__ inline Result name(T a, T b, T c) { \
        return Result(expression); \
    } \
    __SMELT_FOR_WIDTHS(T, __SMELT_LANES3, Result, name, __VA_ARGS__)
