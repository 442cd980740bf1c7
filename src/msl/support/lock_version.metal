// A lock counts up by one when it is taken, and by one when it is given back. So it is odd while someone writes.
template <typename Lock>
static inline uint smelt_lock_version(Lock lock)
{
    uint version = atomic_load_explicit(lock, memory_order_relaxed);
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup, memory_order_seq_cst);
    return version;
}
