static inline __attribute__((always_inline))
uint smelt_first_lane(uint4 ballot)
{
    return ballot.x != 0u ? ctz(ballot.x) : 32u + ctz(ballot.y);
}
