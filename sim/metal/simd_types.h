// The names of vectors in headers that are shared with host code, and the names that Metal reserves.
#pragma once

#include "vector.h"

#define __SMELT_SHARED_VECTOR(T, N) \
    typedef T##N vector_##T##N; \
    __SMELT_SINCE(20100, 20100) typedef T##N simd_##T##N; \
    __SMELT_SINCE(20100, 20100) typedef packed_##T##N simd_packed_##T##N;
__SMELT_FOR_SCALARS(__SMELT_FOR_WIDTHS, __SMELT_SHARED_VECTOR)

// Each is a struct that is never defined, so the name can be neither used nor declared again.
#define __SMELT_RESERVED(name) \
    typedef struct __reserved_##name name; \
    namespace metal { \
    using ::name; \
    }
#define __SMELT_RESERVED_VECTOR(T, N) \
    __SMELT_RESERVED(T##N) __SMELT_RESERVED(packed_##T##N) typedef T##N vector_##T##N, simd_##T##N;
#define __SMELT_RESERVED_WIDE_VECTORS(T) __SMELT_RESERVED_VECTOR(T, 8) __SMELT_RESERVED_VECTOR(T, 16)
#define __SMELT_RESERVED_VECTORS(T) __SMELT_FOR_WIDTHS(T, __SMELT_RESERVED_VECTOR) __SMELT_RESERVED_WIDE_VECTORS(T)

__SMELT_RESERVED(complex)
__SMELT_RESERVED(imaginary)
__SMELT_RESERVED(llong)
__SMELT_RESERVED(quad)
__SMELT_RESERVED(ullong)
__SMELT_FOR_SCALARS(__SMELT_RESERVED_WIDE_VECTORS)
__SMELT_RESERVED_VECTORS(double)
__SMELT_RESERVED_VECTORS(llong)
__SMELT_RESERVED_VECTORS(quad)
__SMELT_RESERVED_VECTORS(ullong)
