// The names of vectors in headers that are shared with host code, and the names that Metal reserves.
#pragma once

#include "vector.h"

// Each is a struct that is never defined, so the name can be neither used nor declared again.
#define __SMELT_RESERVED(name) \
    typedef struct __reserved_##name name; \
    namespace metal { \
    using ::name; \
    }
#define __SMELT_RESERVED_VECTOR(T, N) __SMELT_RESERVED(T##N) __SMELT_RESERVED(packed_##T##N)
#define __SMELT_FOR_WIDE_WIDTHS(T, Macro) Macro(T, 8) Macro(T, 16)
#define __SMELT_FOR_ALL_WIDTHS(T, Macro) __SMELT_FOR_WIDTHS(T, Macro) __SMELT_FOR_WIDE_WIDTHS(T, Macro)

__SMELT_RESERVED(complex)
__SMELT_RESERVED(imaginary)
__SMELT_RESERVED(llong)
__SMELT_RESERVED(quad)
__SMELT_RESERVED(ullong)
__SMELT_FOR_SCALARS(__SMELT_FOR_WIDE_WIDTHS, __SMELT_RESERVED_VECTOR)
__SMELT_FOR_ALL_WIDTHS(double, __SMELT_RESERVED_VECTOR)
__SMELT_FOR_ALL_WIDTHS(llong, __SMELT_RESERVED_VECTOR)
__SMELT_FOR_ALL_WIDTHS(quad, __SMELT_RESERVED_VECTOR)
__SMELT_FOR_ALL_WIDTHS(ullong, __SMELT_RESERVED_VECTOR)

#define __SMELT_SIMD_NAMES(T, N) \
    __SMELT_SINCE(20100, 20100) typedef T##N simd_##T##N; \
    __SMELT_SINCE(20100, 20100) typedef packed_##T##N simd_packed_##T##N;
#define __SMELT_SHARED_NAMES(T, N) typedef T##N vector_##T##N; __SMELT_SIMD_NAMES(T, N)

__SMELT_FOR_INTEGERS(__SMELT_FOR_ALL_WIDTHS, __SMELT_SHARED_NAMES)
__SMELT_FOR_FLOATS(__SMELT_FOR_ALL_WIDTHS, __SMELT_SHARED_NAMES)
__SMELT_FOR_ALL_WIDTHS(bool, __SMELT_SHARED_NAMES)
__SMELT_FOR_ALL_WIDTHS(double, __SMELT_SHARED_NAMES)
__SMELT_FOR_ALL_WIDTHS(quad, __SMELT_SHARED_NAMES)
__SMELT_FOR_ALL_WIDTHS(bfloat, __SMELT_SIMD_NAMES)
