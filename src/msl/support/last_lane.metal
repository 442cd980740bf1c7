// Gives ~0u for an empty ballot.
static inline __attribute__((always_inline))
uint smelt_last_lane(uint4 ballot)
{
    return ballot.y != 0u ? 63u - clz(ballot.y) : 31u - clz(ballot.x);
}
