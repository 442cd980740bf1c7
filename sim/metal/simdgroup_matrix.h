// Matrices whose elements are spread over the lanes of a SIMD-group.
#pragma once

#include "simdgroup.h"

namespace __smelt {

enum { matrix_side = 8, matrix_elements = matrix_side * matrix_side };

inline uint elements_per_lane() {
    return matrix_elements / smelt_sim_simd_width();
}

// The row-major position of a lane's element. At a width of 32 this is the arrangement of Apple's GPUs.
inline uint element_position(uint lane, uint element) {
    if (elements_per_lane() != 2)
        return lane * elements_per_lane() + element;
    uint row = lane / 16 * 4 + lane / 2 % 4;
    return row * matrix_side + lane / 8 % 2 * 4 + lane % 2 * 2 + element;
}

inline ulong element_address(uint element, ulong stride, ulong2 origin, bool transposed) {
    uint position = element_position(smelt_sim_lane(), element);
    uint row = position / matrix_side, column = position % matrix_side;
    return (origin.y + (transposed ? column : row)) * stride + origin.x + (transposed ? row : column);
}

// A lane's elements come first.
template <class T> struct lane_elements {
    T __at[matrix_elements];

    __SMELT_COPYABLE(lane_elements)
    T &operator[](int i) {
        return __at[i];
    }
    T operator[](int i) const {
        return __at[i];
    }
};

// The whole matrix, row by row.
template <class T> lane_elements<T> gathered(lane_elements<T> own) {
    peers<lane_elements<T>> group(whole_simdgroup, own);
    lane_elements<T> whole{};
    for (uint lane = 0; lane < group.width; lane++)
        for (uint i = 0; i < elements_per_lane(); i++)
            whole[element_position(lane, i)] = group.values[lane][i];
    return whole;
}

} // namespace __smelt

namespace metal {

template <class T, int Columns, int Rows = Columns> struct __SMELT_SINCE(20300, 20300) simdgroup_matrix {
    static_assert(__smelt::is_floating<T> && Columns == 8 && Rows == 8, "a SIMD-group matrix is 8x8 of a float type");
    typedef __smelt::lane_elements<T> storage_type;
    storage_type __own;

    __SMELT_COPYABLE(simdgroup_matrix)
    explicit simdgroup_matrix(T diagonal) : __own{} {
        for (uint i = 0; i < __smelt::elements_per_lane(); i++)
            if (__smelt::element_position(__smelt::smelt_sim_lane(), i) % (Columns + 1) == 0)
                __own[i] = diagonal;
    }

    template <class U> simdgroup_matrix &operator*=(simdgroup_matrix<U, Columns, Rows> other) {
        return *this = *this * other;
    }

    thread storage_type &thread_elements() thread __SMELT_PREFERRED {
        return __own;
    }
    storage_type &thread_elements() {
        return __own;
    }
    storage_type thread_elements() const {
        return __own;
    }
};

__SMELT_SINCE(20300, 20300) typedef simdgroup_matrix<half, 8> simdgroup_half8x8;
__SMELT_SINCE(20300, 20300) typedef simdgroup_matrix<float, 8> simdgroup_float8x8;
__SMELT_SINCE(30100, 30100) typedef simdgroup_matrix<bfloat, 8> simdgroup_bfloat8x8;

template <class T, int Columns, int Rows = Columns, class U>
simdgroup_matrix<T, Columns, Rows> make_filled_simdgroup_matrix(U value) {
    simdgroup_matrix<T, Columns, Rows> m{};
    for (uint i = 0; i < __smelt::elements_per_lane(); i++)
        m.__own[i] = __smelt::converted<T>(value);
    return m;
}

#define __SMELT_MATRIX_TRANSFERS(Space)                                                                              \
    template <class T>                                                                                               \
    void simdgroup_load(simdgroup_matrix<T, 8> &m, const Space __smelt::exactly<T> *source, ulong stride = 8,        \
                        ulong2 origin = 0, bool transposed = false) {                                                \
        for (uint i = 0; i < __smelt::elements_per_lane(); i++)                                                      \
            m.__own[i] = source[__smelt::element_address(i, stride, origin, transposed)];                            \
        __smelt::peers<bool>(__smelt::whole_simdgroup, true);                                                        \
    }                                                                                                                \
    template <class T>                                                                                               \
    void simdgroup_store(simdgroup_matrix<T, 8> m, Space __smelt::exactly<T> *target, ulong stride = 8,              \
                         ulong2 origin = 0, bool transposed = false) {                                               \
        for (uint i = 0; i < __smelt::elements_per_lane(); i++)                                                      \
            target[__smelt::element_address(i, stride, origin, transposed)] = m.__own[i];                            \
        __smelt::peers<bool>(__smelt::whole_simdgroup, true);                                                        \
    }
// The exchange at the end of each keeps the lanes in step, as they are on a GPU.
__SMELT_MATRIX_TRANSFERS(device)
__SMELT_MATRIX_TRANSFERS(threadgroup)

template <class D, class A, class B, class C>
void simdgroup_multiply_accumulate(simdgroup_matrix<D, 8> &result, simdgroup_matrix<A, 8> a,
                                   simdgroup_matrix<B, 8> b, simdgroup_matrix<C, 8> c) {
    auto left = __smelt::gathered(a.__own);
    auto right = __smelt::gathered(b.__own);
    for (uint i = 0; i < __smelt::elements_per_lane(); i++) {
        uint position = __smelt::element_position(__smelt::smelt_sim_lane(), i);
        float sum = c.__own[i];
        for (uint k = 0; k < 8; k++)
            sum += float(left[position / 8 * 8 + k]) * float(right[k * 8 + position % 8]);
        result.__own[i] = D(sum);
    }
}

template <class D, class A, class B>
void simdgroup_multiply(simdgroup_matrix<D, 8> &result, simdgroup_matrix<A, 8> a, simdgroup_matrix<B, 8> b) {
    simdgroup_multiply_accumulate(result, a, b, simdgroup_matrix<D, 8>(D(0)));
}

template <class T, class U> simdgroup_matrix<T, 8> operator*(simdgroup_matrix<T, 8> a, simdgroup_matrix<U, 8> b) {
    simdgroup_matrix<T, 8> product{};
    simdgroup_multiply(product, a, b);
    return product;
}

} // namespace metal
