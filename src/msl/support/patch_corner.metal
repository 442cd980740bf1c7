// A corner of a patch's triangle, which is given by its place in the band inside a side. The corners run clockwise.
static inline __attribute__((always_inline))
uint2 smelt_patch_corner(const thread smelt_patch& patch, uint ring, uint side, uint index, uint corner)
{
    if (ring + 1u < patch.rings) {
        uint3 walk = smelt_band_step(patch, ring, side, index);
        corner = (corner + walk.z) % 3u;
        bool is_outer = walk.y != 0u ? corner < 2u : corner == 1u;
        uint next = uint(corner == (walk.y != 0u ? 1u : 2u));
        return is_outer ? patch.point(ring, side, walk.x + next) : patch.point(ring + 1u, side, index - walk.x + next);
    }
    if (patch.sides == 3u)
        return patch.point(ring, corner, 0u);
    uint cells = patch.segments(ring, side), cell = index / 2u;
    bool is_second = index % 2u == 1u, has_middle = side == 0u && cells % 2u == 1u;
    // The cell's corners, clockwise from the start of its own side.
    uint3 corners = is_second ? uint3(3u, 1u, 2u) : has_middle ? uint3(0u, 1u, 3u) : uint3(3u, 0u, 1u);
    if (ring == 0u)
        corners = is_second ? uint3(2u, 3u, 0u) : uint3(1u, 2u, 0u);
    else if (has_middle && cell == cells / 2u)
        corners = is_second ? uint3(0u, 1u, 2u) : uint3(0u, 2u, 3u);
    corner = corners[corner];
    return corner < 2u ? patch.point(ring, side, cell + corner) : patch.point(ring, side + 2u, cells - cell + corner - 3u);
}
