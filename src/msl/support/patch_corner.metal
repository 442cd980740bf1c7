// A corner of a patch's triangle, which is given by its place in the band inside a side. The corners run clockwise.
static inline __attribute__((always_inline))
uint2 smelt_patch_corner(const thread smelt_patch& patch, uint ring, uint side, uint index, uint corner)
{
    if (ring + 1u < patch.rings) {
        uint2 walk = smelt_band_step(patch, ring, side, index);
        bool is_outer = walk.y != 0u ? corner < 2u : corner == 1u;
        uint next = uint(corner == (walk.y != 0u ? 1u : 2u));
        return is_outer ? patch.point(ring, side, walk.x + next) : patch.point(ring + 1u, side, index - walk.x + next);
    }
    if (patch.sides == 3u)
        return patch.point(ring, corner, 0u);
    uint cells = patch.segments(ring, side), cell = index / 2u;
    bool is_middle = side == 0u && 2u * cell + 1u == cells;
    // The cell's corners, clockwise from the start of its own side.
    uint3 corners = index % 2u == 0u ? uint3(0u, 1u, is_middle ? 2u : 3u) : uint3(is_middle ? 0u : 1u, 2u, 3u);
    corner = corners[corner];
    return corner < 2u ? patch.point(ring, side, cell + corner) : patch.point(ring, side + 2u, cells - cell + corner - 3u);
}
