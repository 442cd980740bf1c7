// Matrices of half and float, stored as columns. They have no unary minus, and no `*=` by another matrix.
#pragma once

#include "vector.h"

namespace metal {

template <class T, int Columns, int Rows> struct matrix {
    static_assert(__smelt::is_floating<T>, "a matrix holds floating-point values");
    typedef vec<T, Rows> __column;
    typedef vec<T, Columns> __row;

    __column columns[Columns];

#define __SMELT_EACH_COLUMN(Result, count, ...) \
    { \
        Result result{}; \
        for (int c = 0; c < count; c++) \
            result.columns[c] = __VA_ARGS__; \
        return result; \
    }

    static constexpr __column __diagonal(T value, int c) __SMELT_EACH_LANE(T, Rows, i == c ? value : T(0))
    template <class... Scalars> static constexpr __column __slice(int c, Scalars... scalars) {
        T all[] = {T(scalars)...};
        __SMELT_EACH_LANE(T, Rows, all[c * Rows + i])
    }

    // A constructor in `constant` cannot assign, so these gather the columns beforehand.
    struct __gathered {
        __column at[4];
    };
    template <class Source> static constexpr __gathered __convert(Source source) {
        __gathered result{};
        for (int c = 0; c < Columns; c++)
            result.at[c] = __column(source->columns[c]);
        return result;
    }
    static constexpr __gathered __scale(T value) {
        return {{__diagonal(value, 0), __diagonal(value, 1), __diagonal(value, 2), __diagonal(value, 3)}};
    }
    template <class... Scalars> static constexpr __gathered __split(Scalars... scalars) {
        __gathered result{};
        for (int c = 0; c < Columns; c++)
            result.at[c] = __slice(c, scalars...);
        return result;
    }

#define __SMELT_CONSTRUCTORS(Space) \
    constexpr matrix(__column a, __column b) Space __SMELT_WHEN(Columns == 2) : columns{a, b} {} \
    constexpr matrix(__column a, __column b, __column c) Space __SMELT_WHEN(Columns == 3) : columns{a, b, c} {} \
    constexpr matrix(__column a, __column b, __column c, __column d) Space __SMELT_WHEN(Columns == 4) \
        : columns{a, b, c, d} {} \
    template <class... Scalars, __SMELT_IF(sizeof...(Scalars) == Columns * Rows && (__smelt::is_scalar<Scalars> && ...))> \
    __SMELT_SINCE(20000, 20000) constexpr matrix(Scalars... scalars) Space \
        : matrix(__assemble(__split(scalars...))) {} \
    constexpr explicit matrix(T diagonal) Space : matrix(__assemble(__scale(diagonal))) {} \
    template <class U, __SMELT_IF(!__smelt::is_same<T, U>)> \
    constexpr explicit matrix(matrix<U, Columns, Rows> other) Space : matrix(__assemble(__convert(&other))) {} \
    template <int = 0> constexpr matrix(const constant matrix &other) Space : matrix(__assemble(__convert(&other))) {}
    static constexpr matrix __assemble(__gathered gathered) __SMELT_EACH_COLUMN(matrix, Columns, gathered.at[c])
    __SMELT_CONSTRUCTORS()
    __SMELT_CONSTRUCTORS(constant)
#undef __SMELT_CONSTRUCTORS

    matrix() = default;
    matrix(const matrix &) = default;
    matrix &operator=(const matrix &) = default;
    constexpr matrix() constant : columns{} {}
    template <int = 0> constexpr matrix &operator=(const constant matrix &other) {
        return *this = matrix(other);
    }

    __SMELT_SUBSCRIPTS(__column, columns)

    friend constexpr matrix operator+(matrix a, matrix b)
        __SMELT_EACH_COLUMN(matrix, Columns, a.columns[c] + b.columns[c])
    friend constexpr matrix operator-(matrix a, matrix b)
        __SMELT_EACH_COLUMN(matrix, Columns, a.columns[c] - b.columns[c])
    friend constexpr matrix operator*(matrix m, T factor) __SMELT_EACH_COLUMN(matrix, Columns, m.columns[c] * factor)
    friend constexpr matrix operator*(T factor, matrix m) __SMELT_EACH_COLUMN(matrix, Columns, m.columns[c] * factor)
    __SMELT_SINCE(20300, 20300)
    friend constexpr matrix operator/(matrix m, T divisor) __SMELT_EACH_COLUMN(matrix, Columns, m.columns[c] / divisor)

    // The other operand converts to nothing: `m * 2` is an error, and so is a product with a packed vector.
    template <class S, __SMELT_IF(__smelt::is_scalar<S> && !__is_same(S, T))> friend void operator*(matrix, S) = delete;
    template <class S, __SMELT_IF(__smelt::is_scalar<S> && !__is_same(S, T))> friend void operator*(S, matrix) = delete;
    template <class S, __SMELT_IF(__smelt::is_scalar<S> && !__is_same(S, T))> friend void operator/(matrix, S) = delete;
    friend void operator*(matrix, packed_vec<T, Columns>) = delete;
    friend void operator*(packed_vec<T, Rows>, matrix) = delete;

    friend constexpr __column operator*(matrix m, __row v) {
        __column sum = m.columns[0] * v.__lanes[0];
        for (int c = 1; c < Columns; c++)
            sum += m.columns[c] * v.__lanes[c];
        return sum;
    }
    friend constexpr __row operator*(__column v, matrix m) {
        __row result{};
        for (int c = 0; c < Columns; c++) {
            result.__lanes[c] = v.__lanes[0] * m.columns[c].__lanes[0];
            for (int r = 1; r < Rows; r++)
                result.__lanes[c] += v.__lanes[r] * m.columns[c].__lanes[r];
        }
        return result;
    }

    template <int K> friend constexpr matrix<T, K, Rows> operator*(matrix a, matrix<T, K, Columns> b) {
        typedef matrix<T, K, Rows> Product;
        __SMELT_EACH_COLUMN(Product, K, a * b.columns[c])
    }
#undef __SMELT_EACH_COLUMN

    constexpr matrix &operator+=(matrix other) {
        return *this = *this + other;
    }
    constexpr matrix &operator-=(matrix other) {
        return *this = *this - other;
    }
    constexpr matrix &operator*=(T factor) {
        return *this = *this * factor;
    }
    __SMELT_SINCE(20300, 20300) constexpr matrix &operator/=(T divisor) {
        return *this = *this / divisor;
    }
};

#define __SMELT_MATRIX_TYPES(T, Columns) \
    typedef matrix<T, Columns, 2> T##Columns##x2; \
    typedef matrix<T, Columns, 3> T##Columns##x3; \
    typedef matrix<T, Columns, 4> T##Columns##x4; \
    static_assert(sizeof(T##Columns##x2) + sizeof(T##Columns##x3) + sizeof(T##Columns##x4) == 10 * Columns * sizeof(T));
__SMELT_FOR_FLOATS(__SMELT_FOR_WIDTHS, __SMELT_MATRIX_TYPES)

template <class T, int Columns, int Rows = Columns, class U>
__SMELT_SINCE(20300, 20300) matrix<T, Columns, Rows> make_filled_matrix(U value) {
    matrix<T, Columns, Rows> result{};
    for (int c = 0; c < Columns; c++)
        result.columns[c] = T(value);
    return result;
}

template <class T, int Columns, int Rows> matrix<T, Rows, Columns> transpose(matrix<T, Columns, Rows> m) {
    matrix<T, Rows, Columns> result{};
    for (int c = 0; c < Columns; c++)
        for (int r = 0; r < Rows; r++)
            result.columns[r].__lanes[c] = m.columns[c].__lanes[r];
    return result;
}

// By expansion along the first column.
template <class T, int N> T determinant(matrix<T, N, N> m) {
    if constexpr (N == 2) {
        return m.columns[0].__lanes[0] * m.columns[1].__lanes[1] - m.columns[1].__lanes[0] * m.columns[0].__lanes[1];
    } else {
        T sum = 0;
        for (int skipped = 0; skipped < N; skipped++) {
            matrix<T, N - 1, N - 1> minor{};
            for (int c = 0; c < N - 1; c++)
                for (int r = 0; r < N - 1; r++)
                    minor.columns[c].__lanes[r] = m.columns[c + 1].__lanes[r + (r >= skipped)];
            T term = m.columns[0].__lanes[skipped] * determinant(minor);
            sum += skipped % 2 ? -term : term;
        }
        return sum;
    }
}

} // namespace metal
