// The halves belong together if their lock keeps its version meanwhile. They are atomic so that no cache holds them.
template <typename Pointer>
static inline ulong smelt_load_words(Pointer words)
{
    uint low = atomic_load_explicit(words, memory_order_relaxed);
    return ulong(atomic_load_explicit(words + 1, memory_order_relaxed)) << 32 | low;
}
