template <typename Pointer>
static inline void smelt_unlock(Pointer lock)
{
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup, memory_order_seq_cst);
    atomic_store_explicit(lock, 0u, memory_order_relaxed);
}
