// Where a vertex of a primitive stands in the draw. Every other triangle of a strip goes round the other way.
static inline __attribute__((always_inline))
uint smelt_corner(constant smelt_draw& draw, uint primitive, uint corner)
{
    bool is_odd = (primitive & 1u) != 0u;
    switch (draw.topology) {
    case 2: // line strip
    case 7: // line strip with adjacency
        return primitive + corner;
    case 4: // triangle strip
        return primitive + (is_odd ? (3u - corner) % 3u : corner);
    case 5: // triangle fan
        return corner == 2u ? 0u : primitive + corner + 1u;
    case 9: // triangle strip with adjacency
        corner = is_odd ? (6u - corner) % 6u : corner;
        if (corner == 1u)
            return primitive == 0u ? 1u : 2u * primitive - 2u;
        if (corner == 3u)
            return 2u * primitive + (primitive + 1u == draw.primitive_count ? 5u : 6u);
        return 2u * primitive + (corner == 5u ? 3u : corner);
    default:
        return primitive * smelt_corners(draw) + corner;
    }
}
