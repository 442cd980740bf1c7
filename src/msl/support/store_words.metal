template <typename Pointer>
static inline void smelt_store_words(Pointer words, ulong bits)
{
    atomic_store_explicit(words, uint(bits), memory_order_relaxed);
    atomic_store_explicit(words + 1, uint(bits >> 32), memory_order_relaxed);
}
