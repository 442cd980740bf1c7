// Replaces what was read at this version of the lock, unless another thread has come between. It never waits: that
// thread may be a lane of the same SIMD-group, which cannot go on while this one spins.
template <typename Lock, typename Pointer>
static inline bool smelt_try_update(Lock lock, uint version, Pointer words, ulong old, ulong updated)
{
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup, memory_order_seq_cst);
    if (version % 2u != 0u) {
        return false;
    }
    if (updated == old) {
        return atomic_load_explicit(lock, memory_order_relaxed) == version;
    }
    if (!atomic_compare_exchange_weak_explicit(lock, &version, version + 1u, memory_order_relaxed, memory_order_relaxed)) {
        return false;
    }
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup, memory_order_seq_cst);
    atomic_store_explicit(words, uint(updated), memory_order_relaxed);
    atomic_store_explicit(words + 1, uint(updated >> 32), memory_order_relaxed);
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup, memory_order_seq_cst);
    atomic_store_explicit(lock, version + 2u, memory_order_relaxed);
    return true;
}
