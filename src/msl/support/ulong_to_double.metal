static inline smelt_double smelt_ulong_to_double(ulong number)
{
    return smelt_dnearest(0ul, number, 0);
}
