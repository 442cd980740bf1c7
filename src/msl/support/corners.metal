// The vertices of a primitive, adjacent ones included.
static inline __attribute__((always_inline))
uint smelt_corners(constant smelt_draw& draw)
{
    return draw.topology >= 8u ? 6u : draw.topology >= 6u ? 4u : draw.topology >= 3u ? 3u : min(draw.topology + 1u, 2u);
}
