// Arrays that are values, and views of them.
#pragma once

#include "language.h"

namespace metal {

template <class T, size_t N> struct __SMELT_SINCE(20000, 10200) array {
    typedef T value_type;
    T __elements[N ? N : 1];

    __SMELT_COPYABLE(array)
    __SMELT_SUBSCRIPTS(T, __elements)

    static constexpr size_t size() {
        return N;
    }
    static constexpr size_t max_size() {
        return N;
    }
    static constexpr bool empty() {
        return N == 0;
    }

#define __SMELT_ACCESSORS(...) \
    constexpr __VA_ARGS__ T *data() __VA_ARGS__ { \
        return __elements; \
    } \
    constexpr __VA_ARGS__ T &front() __VA_ARGS__ { \
        return __elements[0]; \
    } \
    constexpr __VA_ARGS__ T &back() __VA_ARGS__ { \
        return __elements[N - 1]; \
    }
    __SMELT_ACCESSORS()
    __SMELT_ACCESSORS(const)
    __SMELT_ACCESSORS(thread)
    __SMELT_ACCESSORS(device)
    __SMELT_ACCESSORS(const device)
    __SMELT_ACCESSORS(threadgroup)
    __SMELT_ACCESSORS(const constant)
#undef __SMELT_ACCESSORS
};

// A view of an array of textures or samplers.
template <class T> struct __SMELT_SINCE(20000, 10200) array_ref {
    const T *__first;
    size_t __count;

    constexpr array_ref() : __first(nullptr), __count(0) {}
    constexpr array_ref(const T &one) : __first(&one), __count(1) {}
    constexpr array_ref(const T *first, size_t count) : __first(first), __count(count) {}
    template <size_t N> constexpr array_ref(const array<T, N> &all) : __first(all.__elements), __count(N) {}
    template <size_t N> constexpr array_ref(const T (&all)[N]) : __first(all), __count(N) {}

    constexpr const T &operator[](size_t i) const {
        return __first[i];
    }
    constexpr const T &front() const {
        return __first[0];
    }
    constexpr const T &back() const {
        return __first[__count - 1];
    }
    constexpr const T *data() const {
        return __first;
    }
    constexpr size_t size() const {
        return __count;
    }
    constexpr bool empty() const {
        return __count == 0;
    }
};

template <class T> constexpr array_ref<T> make_array_ref(const T *first, size_t count) {
    return {first, count};
}
template <class T, size_t N> constexpr array_ref<T> make_array_ref(const array<T, N> &all) {
    return all;
}
template <class T, size_t N> constexpr array_ref<T> make_array_ref(const T (&all)[N]) {
    return all;
}

} // namespace metal
