// Never waits: the lock's holder may be a lane of the same SIMD-group, which cannot go on while this one spins.
template <typename Pointer>
static inline bool smelt_try_lock(Pointer lock)
{
    if (atomic_exchange_explicit(lock, 1u, memory_order_relaxed) != 0u) {
        return false;
    }
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup, memory_order_seq_cst);
    return true;
}
