// Vectors and packed vectors. They are structs: clang's own vectors have other constructors, comparisons and casts.
#pragma once

#include "language.h"

namespace metal {
template <class T, int Columns, int Rows = Columns> struct matrix;
}

namespace __smelt {

// A call with a vector argument looks for functions in the vector's namespace, so that holds nothing but operators.
namespace vectors {
template <class T, int N, bool Packed = false> struct vector;
}
using namespace vectors;
using metal::matrix;

template <class T> struct shape {
    typedef T lane;
    static constexpr constant int count = 1;
};
template <class T, int N, bool Packed> struct shape<vector<T, N, Packed>> {
    typedef T lane;
    static constexpr constant int count = N;
};
template <class T> using lane_type = typename shape<unqualified<T>>::lane;
template <class T> constexpr int lane_count = shape<unqualified<T>>::count;

// The body of a function that returns the vector whose lane `i` is the given expression.
#define __SMELT_EACH_LANE(T, N, ...) \
    { \
        ::__smelt::vector<T, N> result{}; \
        for (int i = 0; i < N; i++) \
            result.__lanes[i] = T(__VA_ARGS__); \
        return result; \
    }

constexpr bool are_distinct(int a, int b = -1, int c = -2, int d = -3) {
    return a != b && a != c && a != d && b != c && b != d && c != d;
}

template <class Result, int... Lanes, class Source> constexpr Result pick(Source source) {
    return Result(source->__lanes[Lanes]...);
}

// Stores the named lanes and no others.
template <int... Lanes, class Target, class Value> constexpr Value place(Target target, Value value) {
    if constexpr (sizeof...(Lanes) == 1) {
        ((target->__lanes[Lanes] = value), ...);
    } else {
        int next = 0;
        ((target->__lanes[Lanes] = value.__lanes[next++]), ...);
    }
    return value;
}

// Lanes narrower than int wrap, and must not overflow on the way.
template <class T> constexpr auto widened(T lane) {
    if constexpr (is_integer<T> && sizeof(T) < sizeof(int))
        return uint(lane);
    else
        return lane;
}

constexpr int power_of_two_from(int n) {
    return n > 1 ? 2 * power_of_two_from((n + 1) / 2) : 1;
}

namespace vectors {

// `vec<T, N>` may have any width, but only those of 2 to 4 lanes have swizzles here.
template <class T, int N> struct components {
    T __lanes[N];
};
template <class T> struct components<T, 2> {
#define __SMELT_WIDTH 2
#include "swizzles.inc"
};
template <class T> struct components<T, 3> {
#define __SMELT_WIDTH 3
#include "swizzles.inc"
};
template <class T> struct components<T, 4> {
#define __SMELT_WIDTH 4
#include "swizzles.inc"
};

// The fourth lane of a three-lane vector, which every store of the whole vector writes.
template <class T, bool Present> struct spare_lane {};
template <class T> struct spare_lane<T, true> {
    T __spare;
};

// The operators are friends of a base that packed and plain vectors share, so either converts, and so does a scalar.
template <class T, int N> struct operators {
    typedef vector<T, N> __plain;
    typedef vector<bool, N> __mask;

#define __SMELT_BINARY(op, condition) \
    friend constexpr __plain operator op(__plain a, __plain b) __SMELT_WHEN(condition) \
        __SMELT_EACH_LANE(T, N, a.__lanes[i] op b.__lanes[i])
    __SMELT_BINARY(+, true)
    __SMELT_BINARY(-, true)
    __SMELT_BINARY(/, true)
    __SMELT_BINARY(%, !is_floating<T>)
    __SMELT_BINARY(&, !is_floating<T>)
    __SMELT_BINARY(|, !is_floating<T>)
    __SMELT_BINARY(^, !is_floating<T>)
#undef __SMELT_BINARY
    friend constexpr __plain operator*(__plain a, __plain b)
        __SMELT_EACH_LANE(T, N, widened(a.__lanes[i]) * widened(b.__lanes[i]))

#define __SMELT_SHIFT(op) \
    friend constexpr __plain operator op(__plain a, __plain b) __SMELT_WHEN(is_integer<T>) \
        __SMELT_EACH_LANE(T, N, a.__lanes[i] op(b.__lanes[i] & (8 * sizeof(T) - 1))) \
    template <class U, __SMELT_IF(is_integer<T> && is_integer<U> && !is_same<T, U>)> \
    friend constexpr __plain operator op(__plain a, vector<U, N> b) { \
        return a op __plain(b); \
    }
    __SMELT_SHIFT(<<)
    __SMELT_SHIFT(>>)
#undef __SMELT_SHIFT

#define __SMELT_TEST(op) \
    friend constexpr __mask operator op(__plain a, __plain b) __SMELT_EACH_LANE(bool, N, a.__lanes[i] op b.__lanes[i])
    __SMELT_TEST(==)
    __SMELT_TEST(!=)
    __SMELT_TEST(<)
    __SMELT_TEST(<=)
    __SMELT_TEST(>)
    __SMELT_TEST(>=)
    __SMELT_TEST(&&)
    __SMELT_TEST(||)
#undef __SMELT_TEST

    friend constexpr __plain operator+(__plain a) __SMELT_EACH_LANE(T, N, a.__lanes[i])
    friend constexpr __plain operator-(__plain a) __SMELT_EACH_LANE(T, N, -a.__lanes[i])
    friend constexpr __plain operator~(__plain a) __SMELT_WHEN(is_integer<T>) __SMELT_EACH_LANE(T, N, ~a.__lanes[i])
    friend constexpr __mask operator!(__plain a) __SMELT_EACH_LANE(bool, N, !a.__lanes[i])
};

// A floating-point scalar does not convert to the lanes of an integer vector.
#define __SMELT_NO_TRUNCATION(op) \
    template <class T, int N, class S, __SMELT_IF(is_floating<S> && !is_floating<T>)> \
    void operator op(vector<T, N>, S) = delete; \
    template <class T, int N, class S, __SMELT_IF(is_floating<S> && !is_floating<T>)> \
    void operator op(S, vector<T, N>) = delete;
__SMELT_NO_TRUNCATION(+)
__SMELT_NO_TRUNCATION(-)
__SMELT_NO_TRUNCATION(*)
__SMELT_NO_TRUNCATION(/)
#undef __SMELT_NO_TRUNCATION

// A vector among a constructor's arguments. Unlike a vector parameter, it takes no scalar.
template <class T, int N> struct part {
    T at[4];
    template <bool Packed> constexpr part(vector<T, N, Packed> v) : at{} {
        for (int i = 0; i < N; i++)
            at[i] = v.__lanes[i];
    }
};

template <class T, int N, bool Packed>
struct alignas(Packed ? sizeof(T) : sizeof(T) * power_of_two_from(N)) vector
    : components<T, N>, spare_lane<T, N == 3 && !Packed>, operators<T, N> {
    typedef components<T, N> __components;
    typedef spare_lane<T, N == 3 && !Packed> __padding;
    typedef vector<T, N> __plain;
    typedef part<T, 2> __two;
    typedef part<T, 3> __three;

    template <class Source> static constexpr __components __convert(Source source) {
        __components result{};
        for (int i = 0; i < N; i++)
            result.__lanes[i] = converted<T>(source->__lanes[i]);
        return result;
    }
    static constexpr __components __splat(T value) {
        __components result{};
        for (int i = 0; i < N; i++)
            result.__lanes[i] = value;
        return result;
    }

    // Objects in `constant` need constructors of their own. Apple takes some lists that look too short or too long: a
    // scalar beside a pair fills two lanes, four lanes shorten to three, and braces leave the last lanes zero.
#define __SMELT_FROM(Space, width, parameters, ...) \
    constexpr vector parameters Space __SMELT_WHEN(N == width) : __components{{__VA_ARGS__}}, __padding{} {}
#define __SMELT_CONSTRUCTORS(Space) \
    constexpr vector(T value) Space : __components(__splat(value)), __padding{} {} \
    constexpr vector(vector<T, N, !Packed> other) Space : __components(__convert(&other)), __padding{} {} \
    template <class U, bool OtherPacked, __SMELT_IF(!is_same<T, U>)> \
    constexpr explicit vector(vector<U, N, OtherPacked> other) Space : __components(__convert(&other)), __padding{} {} \
    __SMELT_FROM(Space, 2, (T x, T y), x, y) \
    __SMELT_FROM(Space, 3, (T x, T y, T z), x, y, z) \
    __SMELT_FROM(Space, 3, (__two xy, T z), xy.at[0], xy.at[1], z) \
    __SMELT_FROM(Space, 3, (T x, __two yz), x, yz.at[0], yz.at[1]) \
    __SMELT_FROM(Space, 4, (T x, T y, T z, T w), x, y, z, w) \
    __SMELT_FROM(Space, 4, (__two xy, T z, T w), xy.at[0], xy.at[1], z, w) \
    __SMELT_FROM(Space, 4, (T x, __two yz, T w), x, yz.at[0], yz.at[1], w) \
    __SMELT_FROM(Space, 4, (T x, T y, __two zw), x, y, zw.at[0], zw.at[1]) \
    __SMELT_FROM(Space, 4, (__two xy, __two zw), xy.at[0], xy.at[1], zw.at[0], zw.at[1]) \
    __SMELT_FROM(Space, 4, (__three xyz, T w), xyz.at[0], xyz.at[1], xyz.at[2], w) \
    __SMELT_FROM(Space, 4, (T x, __three yzw), x, yzw.at[0], yzw.at[1], yzw.at[2]) \
    __SMELT_FROM(Space, 4, (__two xy, T zw), xy.at[0], xy.at[1], zw, zw) \
    __SMELT_FROM(Space, 4, (T xy, __two zw), xy, xy, zw.at[0], zw.at[1]) \
    template <int M, __SMELT_IF(N == 3 && M == 4)> \
    constexpr explicit vector(vector<T, M> longer) Space : __components(__convert(&longer)), __padding{} {} \
    template <int M = N, __SMELT_IF(M > 2)> \
    __SMELT_BRACES_ONLY constexpr vector(T x, T y) Space : __components{{x, y}}, __padding{} {} \
    template <int M = N, __SMELT_IF(M > 3)> \
    __SMELT_BRACES_ONLY constexpr vector(T x, T y, T z) Space : __components{{x, y, z}}, __padding{} {}
    __SMELT_CONSTRUCTORS()
    __SMELT_CONSTRUCTORS(constant)
#undef __SMELT_CONSTRUCTORS
#undef __SMELT_FROM

    vector() = default;
    vector(const vector &) = default;
    vector &operator=(const vector &) = default;
    constexpr vector() constant : __components{}, __padding{} {}

    // As templates these are no copy members, which keeps the type trivially copyable.
    template <int = 0> constexpr vector(const constant vector &other) : __components(__convert(&other)), __padding{} {}
    template <int = 0>
    constexpr vector(const constant vector &other) constant : __components(__convert(&other)), __padding{} {}
    template <int = 0> vector(const volatile vector &other) : vector(const_cast<const vector &>(other)) {}
    template <bool OtherPacked> constexpr vector &operator=(const constant vector<T, N, OtherPacked> &other) {
        return *this = vector(other);
    }
    constexpr vector &operator=(T value) {
        return *this = vector(value);
    }
    template <int = 0> vector &operator=(const volatile vector &other) {
        return *this = vector(other);
    }
    template <int = 0> void operator=(vector other) volatile {
        *const_cast<vector *>(this) = other;
    }

    // A generic reference can be assigned, but binds to no reference that names an address space.
    constexpr T &operator[](int i) {
        return this->__lanes[within(i, N)];
    }
    volatile T &operator[](int i) volatile {
        return this->__lanes[i];
    }
    constexpr T operator[](int i) const volatile __SMELT_PREFERRED {
        return const_cast<const vector *>(this)->__lanes[i];
    }
    constexpr T operator[](int i) const volatile constant {
        return const_cast<const constant vector *>(this)->__lanes[i];
    }

#define __SMELT_ASSIGNMENT(op, condition) \
    constexpr vector &operator op##=(__plain other) __SMELT_WHEN(condition) { \
        return *this = vector(__plain(*this) op other); \
    } \
    void operator op##=(__plain other) volatile __SMELT_WHEN(condition) { \
        *const_cast<vector *>(this) op## = other; \
    }
    __SMELT_ASSIGNMENT(+, true)
    __SMELT_ASSIGNMENT(-, true)
    __SMELT_ASSIGNMENT(*, true)
    __SMELT_ASSIGNMENT(/, true)
    __SMELT_ASSIGNMENT(%, !is_floating<T>)
    __SMELT_ASSIGNMENT(&, !is_floating<T>)
    __SMELT_ASSIGNMENT(|, !is_floating<T>)
    __SMELT_ASSIGNMENT(^, !is_floating<T>)
    __SMELT_ASSIGNMENT(<<, is_integer<T>)
    __SMELT_ASSIGNMENT(>>, is_integer<T>)
#undef __SMELT_ASSIGNMENT

    template <class U, __SMELT_IF(is_integer<U> && !is_same<T, U>)> vector &operator<<=(vector<U, N> count) {
        return *this <<= __plain(count);
    }
    template <class U, __SMELT_IF(is_integer<U> && !is_same<T, U>)> vector &operator>>=(vector<U, N> count) {
        return *this >>= __plain(count);
    }
    template <int Columns> vector &operator*=(matrix<T, Columns, N> m) {
        return *this = __plain(*this) * m;
    }
    constexpr vector &operator++() {
        return *this += T(1);
    }
    constexpr vector &operator--() {
        return *this -= T(1);
    }
    constexpr vector operator++(int) {
        vector before = *this;
        ++*this;
        return before;
    }
    constexpr vector operator--(int) {
        vector before = *this;
        --*this;
        return before;
    }
};

} // namespace vectors
} // namespace __smelt

namespace metal {
template <class T, int N> using vec = __smelt::vector<T, N>;
template <class T, int N> using packed_vec = __smelt::vector<T, N, true>;
} // namespace metal

// The size checks also put every vector type into the precompiled header.
#define __SMELT_VECTOR_TYPE(T, N, ...) \
    __VA_ARGS__ typedef __smelt::vector<T, N> T##N; \
    __VA_ARGS__ typedef __smelt::vector<T, N, true> packed_##T##N; \
    namespace metal { \
    using ::T##N, ::packed_##T##N; \
    } \
    static_assert(sizeof(T##N) == sizeof(T) * (N == 3 ? 4 : N) && sizeof(packed_##T##N) == sizeof(T) * N);

// These expand `Macro(T, ...)` for each scalar type of a family, and `Macro(T, N, ...)` for each width.
#define __SMELT_FOR_WIDTHS(T, Macro, ...) \
    Macro(T, 2, ##__VA_ARGS__) Macro(T, 3, ##__VA_ARGS__) Macro(T, 4, ##__VA_ARGS__)
#define __SMELT_FOR_FLOATS(Macro, ...) Macro(half, ##__VA_ARGS__) Macro(float, ##__VA_ARGS__)
#define __SMELT_FOR_INTEGERS_TO_32_BITS(Macro, ...) \
    Macro(char, ##__VA_ARGS__) Macro(uchar, ##__VA_ARGS__) Macro(short, ##__VA_ARGS__) Macro(ushort, ##__VA_ARGS__) \
    Macro(int, ##__VA_ARGS__) Macro(uint, ##__VA_ARGS__)
#define __SMELT_FOR_INTEGERS(Macro, ...) \
    __SMELT_FOR_INTEGERS_TO_32_BITS(Macro, ##__VA_ARGS__) Macro(long, ##__VA_ARGS__) Macro(ulong, ##__VA_ARGS__)
#define __SMELT_FOR_SCALARS(Macro, ...) \
    Macro(bool, ##__VA_ARGS__) Macro(bfloat, ##__VA_ARGS__) \
    __SMELT_FOR_INTEGERS(Macro, ##__VA_ARGS__) __SMELT_FOR_FLOATS(Macro, ##__VA_ARGS__)

__SMELT_FOR_WIDTHS(bool, __SMELT_VECTOR_TYPE)
__SMELT_FOR_INTEGERS(__SMELT_FOR_WIDTHS, __SMELT_VECTOR_TYPE)
__SMELT_FOR_FLOATS(__SMELT_FOR_WIDTHS, __SMELT_VECTOR_TYPE)
__SMELT_FOR_WIDTHS(bfloat, __SMELT_VECTOR_TYPE, __SMELT_SINCE(30100, 30100))

namespace __smelt {
template <class T> constexpr bool is_reinterpretable = is_scalar<lane_type<T>> && !is_same<lane_type<T>, bool>;
}

template <class To, class From,
          __SMELT_IF(sizeof(To) == sizeof(From) && __smelt::is_reinterpretable<To> &&
                     __smelt::is_reinterpretable<From>)>
constexpr To as_type(From value) {
    return __builtin_bit_cast(To, value);
}

namespace metal {
using ::as_type;
}

namespace __smelt {
// A function constant's value, from the bits of its components.
template <class T> constexpr T from_bits(ulong x, ulong y, ulong z, ulong w) {
    typedef lane_type<T> Lane;
    if constexpr (lane_count<T> > 1)
        __SMELT_EACH_LANE(Lane, lane_count<T>, from_bits<Lane>(i == 0 ? x : i == 1 ? y : i == 2 ? z : w, 0, 0, 0))
    else if constexpr (!is_floating<T>)
        return T(x);
    else if constexpr (sizeof(T) == sizeof(uint))
        return __builtin_bit_cast(T, uint(x));
    else
        return __builtin_bit_cast(T, ushort(x));
}
} // namespace __smelt
