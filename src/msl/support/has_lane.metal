static inline __attribute__((always_inline))
bool smelt_has_lane(uint4 ballot, uint lane)
{
    return (ballot[(lane >> 5u) & 3u] & (1u << (lane & 31u))) != 0u;
}
