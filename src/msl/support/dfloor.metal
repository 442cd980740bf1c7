static inline smelt_double smelt_dfloor(smelt_double a)
{
    if (smelt_dabs(a) < smelt_dunit) {
        return a > smelt_dsign_bit ? smelt_dneg(smelt_dunit) : a & smelt_dsign_bit;
    }
    ulong fraction = smelt_dfraction_bits(a);
    return (long(a) < 0l ? a + fraction : a) & ~fraction;
}
