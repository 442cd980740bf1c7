// For a threadgroup of 256: the sum of the values of the threads before this one, and that of all.
static inline __attribute__((always_inline))
uint2 smelt_scan(threadgroup uint* sums, uint lane, uint value)
{
    sums[lane] = value;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    uint2 result = uint2(0u);
    for (uint i = 0u; i < 256u; i++)
        result += uint2(i < lane ? sums[i] : 0u, sums[i]);
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return result;
}
