// The vertices of a primitive, without adjacent ones.
static inline __attribute__((always_inline))
uint smelt_drawn_corners(constant smelt_draw& draw)
{
    return smelt_corners(draw) >> uint(draw.topology >= 6u);
}
