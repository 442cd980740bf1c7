// The record of a vertex of the plain list that has the draw's primitives.
static inline __attribute__((always_inline))
uint smelt_listed_vertex(constant smelt_draw& draw, uint instance, uint index)
{
    uint corners = smelt_drawn_corners(draw), corner = index % corners;
    if (draw.topology >= 6u)
        corner = corners == 2u ? corner + 1u : corner * 2u;
    return instance * draw.vertex_count + smelt_corner(draw, index / corners, corner);
}
