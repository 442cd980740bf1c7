// The names that <simd/simd.h> gives to matrices.
#pragma once

#include "matrix.h"

#define __SMELT_SHARED_MATRIX(name) \
    typedef metal::name matrix_##name; \
    __SMELT_SINCE(20100, 20100) typedef metal::name simd_##name;
#define __SMELT_SHARED_MATRICES(T, N) \
    __SMELT_SHARED_MATRIX(T##N##x2) __SMELT_SHARED_MATRIX(T##N##x3) __SMELT_SHARED_MATRIX(T##N##x4)
__SMELT_FOR_FLOATS(__SMELT_FOR_WIDTHS, __SMELT_SHARED_MATRICES)
