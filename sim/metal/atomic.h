// Atomic objects. Threads take turns on one processor, so plain loads and stores do.
#pragma once

#include "vector.h"

extern "C" void smelt_sim_begin_atomic();
extern "C" void smelt_sim_end_atomic();

namespace __smelt {
// While one of these lives, the thread's accesses are atomic. The calls also keep the optimiser from moving them.
struct atomically {
    atomically() {
        smelt_sim_begin_atomic();
    }
    ~atomically() {
        smelt_sim_end_atomic();
    }
};

template <class T> bool same_bits(T a, T b) {
    if constexpr (is_floating<T>)
        return as_type<uint>(a) == as_type<uint>(b);
    else
        return a == b;
}
} // namespace __smelt

namespace metal {

enum memory_order {
    memory_order_relaxed,
    memory_order_acquire __SMELT_SINCE(40100, 40100),
    memory_order_release __SMELT_SINCE(40100, 40100),
    memory_order_acq_rel __SMELT_SINCE(40100, 40100),
    memory_order_seq_cst __SMELT_SINCE(30200, 30200),
};

enum __SMELT_SINCE(30200, 30200) thread_scope { thread_scope_thread, thread_scope_simdgroup, thread_scope_threadgroup, thread_scope_device };

enum memory_coherence {
    memory_coherence_threadgroup __SMELT_SINCE(30200, 30200),
    memory_coherence_device __SMELT_SINCE(30200, 30200),
};

template <class T> struct __SMELT_SINCE(20400, 20400) atomic {
    static_assert(__smelt::is_same<T, int> || __smelt::is_same<T, uint> || __smelt::is_same<T, bool> ||
                      __smelt::is_same<T, ulong> || __smelt::is_same<T, float>,
                  "an atomic holds int, uint, bool, ulong or float");
    T __value;

    atomic() = default;
    atomic(const atomic &) = delete;
    atomic &operator=(const atomic &) = delete;
};

typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;
__SMELT_SINCE(20400, 20400) typedef atomic<bool> atomic_bool;
__SMELT_SINCE(20400, 20400) typedef atomic<ulong> atomic_ulong;
__SMELT_SINCE(30000, 30000) typedef atomic<float> atomic_float;

// Only the relaxed order exists before MSL 4.1; the checker finds `memory_order_seq_cst` among these arguments.
#define __SMELT_ATOMIC_UPDATE(Space, T, name, expression, ...) \
    __VA_ARGS__ inline T atomic_##name##_explicit(volatile Space atomic<T> *object, T b, memory_order) { \
        __smelt::atomically section; \
        T a = object->__value; \
        object->__value = T(expression); \
        return a; \
    }

#define __SMELT_ATOMIC_ACCESS(Space, T, mark) \
    mark inline T atomic_load_explicit(const volatile Space atomic<T> *object, memory_order) { \
        __smelt::atomically section; \
        return object->__value; \
    } \
    mark inline void atomic_store_explicit(volatile Space atomic<T> *object, T value, memory_order) { \
        __smelt::atomically section; \
        object->__value = value; \
    } \
    mark inline bool atomic_compare_exchange_weak_explicit(volatile Space atomic<T> *object, thread T *expected, \
                                                           T desired, memory_order, memory_order) { \
        T wanted = *expected; \
        __smelt::atomically section; \
        T found = object->__value; \
        bool same = __smelt::same_bits(found, wanted); \
        if (same) \
            object->__value = desired; \
        *expected = found; \
        return same; \
    } \
    __SMELT_ATOMIC_UPDATE(Space, T, exchange, b, mark)

#define __SMELT_ATOMIC_INTEGER(Space, T) \
    __SMELT_ATOMIC_ACCESS(Space, T, ) \
    __SMELT_ATOMIC_UPDATE(Space, T, fetch_add, uint(a) + uint(b)) \
    __SMELT_ATOMIC_UPDATE(Space, T, fetch_sub, uint(a) - uint(b)) \
    __SMELT_ATOMIC_UPDATE(Space, T, fetch_and, a & b) \
    __SMELT_ATOMIC_UPDATE(Space, T, fetch_or, a | b) \
    __SMELT_ATOMIC_UPDATE(Space, T, fetch_xor, a ^ b) \
    __SMELT_ATOMIC_UPDATE(Space, T, fetch_min, a < b ? a : b) \
    __SMELT_ATOMIC_UPDATE(Space, T, fetch_max, a < b ? b : a)

#define __SMELT_ATOMIC_FLOAT(Space, mark) \
    __SMELT_ATOMIC_ACCESS(Space, float, mark) \
    __SMELT_ATOMIC_UPDATE(Space, float, fetch_add, a + b, mark) \
    __SMELT_ATOMIC_UPDATE(Space, float, fetch_sub, a - b, mark)

__SMELT_ATOMIC_INTEGER(device, int)
__SMELT_ATOMIC_INTEGER(device, uint)
__SMELT_ATOMIC_INTEGER(threadgroup, int)
__SMELT_ATOMIC_INTEGER(threadgroup, uint)
__SMELT_ATOMIC_ACCESS(device, bool, )
__SMELT_ATOMIC_ACCESS(threadgroup, bool, )
__SMELT_ATOMIC_FLOAT(device, __SMELT_SINCE(30000, 30000))
__SMELT_ATOMIC_FLOAT(threadgroup, __SMELT_SINCE(40100, 40100))

#define __SMELT_ATOMIC_BOUND(name, beats) \
    __SMELT_SINCE(20400, 20400) \
    inline void atomic_##name##_explicit(volatile device atomic<ulong> *object, ulong value, memory_order) { \
        __smelt::atomically section; \
        if (value beats object->__value) \
            object->__value = value; \
    }
__SMELT_ATOMIC_BOUND(min, <)
__SMELT_ATOMIC_BOUND(max, >)

enum class mem_flags;
__SMELT_SINCE(30200, 30200)
inline void atomic_thread_fence(mem_flags, memory_order, thread_scope = thread_scope_device) {}

} // namespace metal
