// Deals the threads of two rows out in squares of 2 by 2, so that each four consecutive threads form one.
static inline __attribute__((always_inline))
uint3 smelt_position_in_squares(uint3 position, uint width)
{
    uint n = (position.y & 1u) * width + position.x;
    return uint3(n / 4u * 2u + (n & 1u), (position.y & ~1u) + (n / 2u & 1u), position.z);
}
