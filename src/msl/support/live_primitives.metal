// Tessellation may give a list fewer primitives than there is room for.
static inline __attribute__((always_inline))
uint smelt_live_primitives(constant smelt_draw& draw)
{
    bool is_list = draw.topology <= 1u || draw.topology == 3u;
    return is_list ? min(draw.primitive_count, draw.vertex_count / smelt_corners(draw)) : draw.primitive_count;
}
