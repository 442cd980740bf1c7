// The bits that count for less than 1, in a magnitude of 1 or more.
static inline ulong smelt_dfraction_bits(smelt_double a)
{
    int field = int(a >> 52) & 0x7ff;
    return (1ul << max(1075 - field, 0)) - 1ul;
}
