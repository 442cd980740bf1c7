static inline smelt_double smelt_long_to_double(long number)
{
    return smelt_dnearest(ulong(number) & smelt_dsign_bit, number < 0l ? 0ul - ulong(number) : ulong(number), 0);
}
