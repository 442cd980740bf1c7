enum class smelt_float_update { add, minimum, maximum };

// A float atomic that Metal lacks, as an exchange of the float's bits.
template <typename Pointer>
static inline __attribute__((always_inline))
float smelt_atomic_float(Pointer bits, float operand, smelt_float_update update)
{
    uint seen = atomic_load_explicit(bits, memory_order_relaxed);
    while (true) {
        float old = as_type<float>(seen);
        float updated = old + operand;
        if (update != smelt_float_update::add) {
            updated = update == smelt_float_update::minimum ? precise::min(old, operand) : precise::max(old, operand);
        }
        if (atomic_compare_exchange_weak_explicit(bits, &seen, as_type<uint>(updated), memory_order_relaxed, memory_order_relaxed)) {
            return old;
        }
    }
}
