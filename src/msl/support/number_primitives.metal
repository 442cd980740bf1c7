// Gives each run the number of its first primitive in a stream, and returns how many there are in all.
template <typename Run>
static inline __attribute__((always_inline))
uint smelt_number_primitives(device Run* runs, uint count, uint stream, threadgroup uint* sums, uint lane)
{
    uint share = count / 256u + 1u, start = min(lane * share, count), end = min(start + share, count), own = 0u;
    for (uint i = start; i < end; i++)
        own += runs[i].counts[stream];
    uint2 numbers = smelt_scan(sums, lane, own);
    for (uint i = start; i < end; i++) {
        runs[i].firsts[stream] = numbers.x;
        numbers.x += runs[i].counts[stream];
    }
    return numbers.y;
}
