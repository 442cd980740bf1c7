// The lane that lies `delta` ahead in a ring of `size` lanes, a power of two.
static inline __attribute__((always_inline))
uint smelt_rotated_lane(uint lane, uint delta, uint size)
{
    return (lane & ~(size - 1u)) | ((lane + delta) & (size - 1u));
}
