// The nearest whole number, or on a tie the even one.
static inline smelt_double smelt_drint(smelt_double a)
{
    if (smelt_dabs(a) < smelt_dunit) {
        return (a & smelt_dsign_bit) | (smelt_dabs(a) > 0x3fe0000000000000ul /* 0.5 */ ? smelt_dunit : 0ul);
    }
    ulong fraction = smelt_dfraction_bits(a);
    bool is_odd = (a & (fraction + 1ul)) != 0ul;
    return (a + ((fraction + ulong(is_odd)) >> 1)) & ~fraction;
}
