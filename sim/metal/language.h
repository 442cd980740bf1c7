// What turns C++ for OpenCL into Metal: keywords, scalar types, and the marks that the checker reads.
#pragma once

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable

// `constant` is a keyword of both languages.
#define device __global
#define threadgroup __local
#define thread __private

// Clang has no further address spaces that can qualify a method, so these are all `device` to it. The checker
// tells them apart by how each declaration is written.
#define object_data __global
#define ray_data __global
#define threadgroup_imageblock __global

// Stands for `thread` in `const thread T&`: clang gives temporaries no address space, so only a generic reference
// binds to them.
#define __SMELT_THREAD

// Words that OpenCL reserves and Metal does not.
#define global __smelt_word_global
#define local __smelt_word_local
#define generic __smelt_word_generic
#define pipe __smelt_word_pipe
#define read_only __smelt_word_read_only
#define write_only __smelt_word_write_only
#define read_write __smelt_word_read_write
#define vec_step __smelt_word_vec_step
#define addrspace_cast __smelt_word_addrspace_cast
#define sampler_t __smelt_word_sampler_t
#define event_t __smelt_word_event_t
#define queue_t __smelt_word_queue_t
#define clk_event_t __smelt_word_clk_event_t
#define reserve_id_t __smelt_word_reserve_id_t
#define image1d_t __smelt_word_image1d_t
#define image2d_t __smelt_word_image2d_t
#define image3d_t __smelt_word_image3d_t
#define atomic_int __smelt_word_atomic_int
#define atomic_uint __smelt_word_atomic_uint
#define atomic_long __smelt_word_atomic_long
#define atomic_half __smelt_word_atomic_half
#define atomic_flag __smelt_word_atomic_flag
#define atomic_ulong __smelt_word_atomic_ulong
#define atomic_float __smelt_word_atomic_float

// The first version that has a declaration, on macOS and on iOS.
#define __SMELT_SINCE(macos, ios) __attribute__((annotate("since " #macos " " #ios)))
// The kinds of entry point from which a function may be reached.
#define __SMELT_ONLY(stages) __attribute__((annotate("only " stages)))
// On a parameter: its argument must be the constant 0 before these versions.
#define __SMELT_ZERO_BEFORE(macos, ios) __attribute__((annotate("zero " #macos " " #ios)))
// On a parameter: its argument must be known at compile time.
#define __SMELT_CONSTANT __attribute__((annotate("constant")))
// On a constructor: only a list in braces may call it.
#define __SMELT_BRACES_ONLY __attribute__((annotate("braces")))

// A condition on a template, as its last parameter.
#define __SMELT_IF(...) typename ::__smelt::require<(__VA_ARGS__)>::type = 0
// A condition on a member of a class template, after its declarator.
#define __SMELT_WHEN(...) __attribute__((enable_if(__VA_ARGS__, "")))
// A temporary fits the overloads of a method for every address space equally well. This breaks the tie.
#define __SMELT_PREFERRED __SMELT_WHEN(true)

// Macros of Apple's headers that generated code uses.
#define METAL_FUNC inline
#define METAL_CONST_ARG(argument)
#define METAL_ALIGN(bytes) __attribute__((aligned(bytes)))

#define is_function_constant_defined(name) __smelt_defined_##name

// The generic address space of `this` leaves out `constant`, so a struct needs these to be copied from there.
// It stays a trivially copyable aggregate.
#define __SMELT_COPY_MEMBERS(S)               \
    S(const S &) = default;                   \
    S(S &&) = default;                        \
    S(const constant S &) = default;          \
    S(const constant S &) constant = default; \
    S &operator=(const S &) = default;        \
    S &operator=(S &&) = default;             \
    S &operator=(const constant S &) = default;
#define __SMELT_COPYABLE(S) \
    S() = default;          \
    __SMELT_COPY_MEMBERS(S)

// For a struct that has assignments of its own, which may be qualified and would then be a better match.
#define __SMELT_ASSIGNMENTS_IN(Space, S, ...)                  \
    Space S &operator=(const S &) Space __VA_ARGS__ = default; \
    Space S &operator=(S &&) Space __VA_ARGS__ = default;
#define __SMELT_QUALIFIED_ASSIGNMENTS(S)                 \
    __SMELT_ASSIGNMENTS_IN(thread, S, __SMELT_PREFERRED) \
    __SMELT_ASSIGNMENTS_IN(device, S)                    \
    __SMELT_ASSIGNMENTS_IN(threadgroup, S)

// A method that reads an object in any address space: `uint size()` or the like, without a body.
#define __SMELT_READER(...) \
    __VA_ARGS__ const __SMELT_PREFERRED; \
    __VA_ARGS__ const constant;

// Subscripts that keep the address space of the object. Metal has none for a volatile matrix or array.
#define __SMELT_SUBSCRIPT(Element, elements, ...) \
    constexpr __VA_ARGS__ Element &operator[](size_t i) __VA_ARGS__ & { \
        return elements[::__smelt::within(i, sizeof(elements) / sizeof(Element))]; \
    }
#define __SMELT_SUBSCRIPTS(Element, elements) \
    __SMELT_SUBSCRIPT(Element, elements, ) \
    __SMELT_SUBSCRIPT(Element, elements, const) \
    __SMELT_SUBSCRIPT(Element, elements, thread) \
    __SMELT_SUBSCRIPT(Element, elements, device) \
    __SMELT_SUBSCRIPT(Element, elements, const device) \
    __SMELT_SUBSCRIPT(Element, elements, threadgroup) \
    __SMELT_SUBSCRIPT(Element, elements, const threadgroup) \
    __SMELT_SUBSCRIPT(Element, elements, const constant) \
    constexpr Element operator[](size_t i) && { \
        return elements[i]; \
    }

typedef unsigned char uchar, uint8_t;
typedef unsigned short ushort, uint16_t;
typedef unsigned int uint, uint32_t;
typedef unsigned long ulong, uint64_t, size_t, uintptr_t;
typedef char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t, ptrdiff_t, intptr_t;
__SMELT_SINCE(30100, 30100) typedef __bf16 bfloat;

namespace metal {
using ::bfloat, ::intptr_t, ::ptrdiff_t, ::size_t, ::uchar, ::uint, ::uintptr_t, ::ulong, ::ushort;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t;

enum class access { sample, read, write, read_write __SMELT_SINCE(10200, 20000) };
} // namespace metal
namespace simd = metal;

namespace __smelt {

template <bool Condition> struct require {};
template <> struct require<true> {
    typedef int type;
};

// Keeps an argument out of template deduction.
template <class T> struct identity {
    typedef T type;
};
template <class T> using exactly = typename identity<T>::type;

// Without const, volatile or an address space.
template <class T> using unqualified = __typeof_unqual__(T);

template <class A, class B> constexpr bool is_same = __is_same(A, B);
template <class T> constexpr bool is_floating = __is_floating_point(T);
template <class T> constexpr bool is_integer = __is_integral(T) && !__is_same(T, bool);
template <class T> constexpr bool is_scalar = __is_arithmetic(T) || __is_enum(T);

// Clang has no direct conversion between half and bfloat.
template <class To, class From> __attribute__((always_inline)) constexpr To converted(From value) {
    if constexpr (is_floating<To> && is_floating<From>)
        return To(float(value));
    else
        return To(value);
}

// The arms of `?:` pass through this, as clang finds no common type for objects in different address spaces.
template <class T> __attribute__((always_inline)) constexpr T value(T arm) {
    return arm;
}

#define __SMELT_LENGTH_OF(...) \
    (__is_array(__remove_reference_t(decltype((__VA_ARGS__)))) ? sizeof(__VA_ARGS__) / sizeof((__VA_ARGS__)[0]) : 0)

// Faults if the index is outside an array. A length below two stands for a pointer, or for an array of any length.
template <class Index> constexpr Index within(Index index, size_t length) {
    const char probe[2] = {};
    int outside = length > 1 && size_t(index) >= length;
    return probe[2 * outside] ? Index() : index;
}

// The storage of a `threadgroup` variable, which the runtime owns.
extern "C" void *smelt_sim_threadgroup(uint id, size_t size);
template <class Reference, size_t Size, uint Id> Reference threadgroup_variable() {
    return *reinterpret_cast<__remove_reference_t(Reference) *>(
        reinterpret_cast<ulong>(smelt_sim_threadgroup(Id, Size)));
}

// While checking, function constants have values that are no constant expressions.
template <class T> T unknown_value();

} // namespace __smelt
