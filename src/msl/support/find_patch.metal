// The last patch whose first primitive does not come after this one.
static inline __attribute__((always_inline))
uint smelt_find_patch(const device uint* firsts, uint count, uint primitive)
{
    uint low = 0u;
    while (count > 1u) {
        uint step = count / 2u;
        low += firsts[low + step] <= primitive ? step : 0u;
        count -= step;
    }
    return low;
}
