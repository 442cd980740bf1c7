// For a threadgroup of 256: the sum of the values of the threads before this one, and that of all.
static inline __attribute__((always_inline))
uint2 smelt_scan(threadgroup uint* sums, uint lane, uint value)
{
    sums[lane] = value;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    // First within rows of 16, and then over the totals that the last thread of each row leaves.
    uint2 result = uint2(0u);
    for (uint i = lane & ~15u; i < lane; i++)
        result.x += sums[i];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    sums[lane] = result.x + value;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    for (uint i = 15u; i < 256u; i += 16u)
        result += uint2(i < lane ? sums[i] : 0u, sums[i]);
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return result;
}
