// Shifts right, and sets the lowest bit if any that was set is lost. Rounding needs to know no more of them.
static inline ulong smelt_dshift(ulong bits, int count)
{
    return count > 63 ? ulong(bits != 0ul) : bits >> count | ulong(bits >> count << count != bits);
}
