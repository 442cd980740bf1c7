static inline __attribute__((always_inline))
uint smelt_count_lanes(uint4 ballot)
{
    return popcount(ballot.x) + popcount(ballot.y);
}
