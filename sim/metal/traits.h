// Type traits, initializer lists and other tools for templates.
#pragma once

#include "vector.h"

namespace std {
// Clang looks for this class here, and requires these two members.
template <class T> class initializer_list {
    const thread T *__first;
    size_t __count;

  public:
    constexpr size_t size() const {
        return __count;
    }
    constexpr const thread T *begin() const {
        return __first;
    }
    constexpr const thread T *end() const {
        return __first + __count;
    }
};
} // namespace std

namespace metal {

using std::initializer_list;
__SMELT_SINCE(30100, 30100) typedef decltype(nullptr) nullptr_t;

template <class T, T Value> struct integral_constant {
    typedef T value_type;
    typedef integral_constant type;
    static constexpr constant T value = Value;
    constexpr operator T() const {
        return Value;
    }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
typedef bool_constant<true> true_type;
typedef bool_constant<false> false_type;

template <bool Condition, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> : __smelt::identity<T> {};
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;

template <bool Condition, class Then, class Else> struct conditional : __smelt::identity<Then> {};
template <class Then, class Else> struct conditional<false, Then, Else> : __smelt::identity<Else> {};
template <bool Condition, class Then, class Else>
using conditional_t = typename conditional<Condition, Then, Else>::type;

template <class T> T declval();

template <class... Tests> constexpr bool conjunction_v = (bool(Tests::value) && ...);
template <class... Tests> constexpr bool disjunction_v = (bool(Tests::value) || ...);
template <class... Tests> struct conjunction : bool_constant<conjunction_v<Tests...>> {};
template <class... Tests> struct disjunction : bool_constant<disjunction_v<Tests...>> {};

// To clang the type of a local variable is `thread int`, which is `int` to Metal.
template <class A, class B> constexpr bool is_same_v = __is_same(A, B);
template <class A, class B> constexpr bool is_same_v<thread A, B> = __is_same(A, B);
template <class A, class B> constexpr bool is_same_v<A, thread B> = __is_same(A, B);
template <class A, class B> constexpr bool is_same_v<thread A, thread B> = __is_same(A, B);
template <class A, class B> struct is_same : bool_constant<is_same_v<A, B>> {};
template <class From, class To> struct is_convertible : bool_constant<__is_convertible(From, To)> {};
template <class From, class To> constexpr bool is_convertible_v = __is_convertible(From, To);

#define __SMELT_PREDICATE(name, ...) \
    template <class T> struct name : bool_constant<(__VA_ARGS__)> {}; \
    template <class T> constexpr bool name##_v = (__VA_ARGS__);
__SMELT_PREDICATE(is_integral, __is_integral(__smelt::lane_type<T>))
__SMELT_PREDICATE(is_floating_point, __is_floating_point(__smelt::lane_type<T>))
__SMELT_PREDICATE(is_arithmetic, __is_arithmetic(__smelt::lane_type<T>))
__SMELT_PREDICATE(is_signed, __is_signed(__smelt::lane_type<T>))
__SMELT_PREDICATE(is_unsigned, __is_unsigned(__smelt::lane_type<T>))
__SMELT_PREDICATE(is_scalar, __is_scalar(T))
__SMELT_PREDICATE(is_vector, __smelt::lane_count<T> > 1)
__SMELT_PREDICATE(is_enum, __is_enum(T))
__SMELT_PREDICATE(is_pointer, __is_pointer(T))
__SMELT_PREDICATE(is_lvalue_reference, __is_lvalue_reference(T))
__SMELT_PREDICATE(is_class, __is_class(T) && __smelt::lane_count<T> == 1)
__SMELT_PREDICATE(is_function, __is_function(T))
__SMELT_PREDICATE(is_const, __is_const(T))

#define __SMELT_TRANSFORMATION(name, ...) \
    template <class T> struct name : __smelt::identity<__VA_ARGS__> {}; \
    template <class T> using name##_t = typename name<T>::type;
__SMELT_TRANSFORMATION(remove_const, __remove_const(T))
__SMELT_TRANSFORMATION(remove_volatile, __remove_volatile(T))
__SMELT_TRANSFORMATION(remove_cv, __remove_cv(T))
__SMELT_TRANSFORMATION(remove_reference, __remove_reference_t(T))
__SMELT_TRANSFORMATION(remove_addrspace, T)
__SMELT_TRANSFORMATION(underlying_type, __underlying_type(T))
__SMELT_TRANSFORMATION(make_signed, __make_signed(T))
__SMELT_TRANSFORMATION(make_unsigned, __make_unsigned(T))
__SMELT_TRANSFORMATION(make_scalar, __smelt::lane_type<T>)
template <class T> struct remove_addrspace<thread T> : __smelt::identity<T> {};
template <class T> struct remove_addrspace<device T> : __smelt::identity<T> {};
template <class T> struct remove_addrspace<constant T> : __smelt::identity<T> {};
template <class T> struct remove_addrspace<threadgroup T> : __smelt::identity<T> {};
template <class T, int N> struct make_signed<vec<T, N>> : __smelt::identity<vec<make_signed_t<T>, N>> {};
template <class T, int N> struct make_unsigned<vec<T, N>> : __smelt::identity<vec<make_unsigned_t<T>, N>> {};

template <class T> struct vec_elements : integral_constant<int, __smelt::lane_count<T>> {};

template <class T, T... Values> struct integer_sequence {
    typedef T value_type;
    static constexpr size_t size() {
        return sizeof...(Values);
    }
};
template <class T, T N> using make_integer_sequence = __make_integer_seq<integer_sequence, T, N>;

template <class T> constexpr __smelt::unqualified<__remove_reference_t(T)> move(T &&value) {
    return value;
}

#define __SMELT_OPERATION(name, op) \
    template <class T> struct name { \
        T operator()(T a, T b) const { \
            return a op b; \
        } \
    };
__SMELT_OPERATION(plus, +)
__SMELT_OPERATION(minus, -)
__SMELT_OPERATION(multiplies, *)
__SMELT_OPERATION(divides, /)

// Says that a value is the same in all threads, which changes nothing here.
template <class T> using uniform = T;
template <class T> __SMELT_SINCE(20000, 20000) constexpr T make_uniform(T value) {
    return value;
}

} // namespace metal
