// Metal's exchange may fail for no reason; SPIR-V's fails only on a different value.
template <typename Pointer, typename T>
static inline __attribute__((always_inline))
T smelt_compare_exchange(Pointer object, T comparator, T desired)
{
    T seen = comparator;
    while (!atomic_compare_exchange_weak_explicit(object, &seen, desired, memory_order_relaxed, memory_order_relaxed)) {
        if (seen != comparator) {
            break;
        }
    }
    return seen;
}
