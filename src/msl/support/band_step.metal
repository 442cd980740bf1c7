// A band is made by walking along both its rows, and each step leaves a triangle behind. Returns the steps on the outer
// row before this one, whether this one is on it too, and the corner at which Direct3D starts the triangle.
static inline __attribute__((always_inline))
uint3 smelt_band_step(const thread smelt_patch& patch, uint ring, uint side, uint index)
{
    if (ring > 0u) { // the inner row lacks the two ends of the outer one, and diagonals lean towards the middle
        uint cells = patch.segments(ring + 1u, side), cell = (index - 1u) / 2u;
        if (index == 0u || cell == cells)
            return uint3(index == 0u ? 0u : cells + 1u, 1u, 0u);
        bool is_early = cell < (cells + 1u) / 2u, is_second = index % 2u == 0u;
        return uint3(cell + 1u + uint(is_second && !is_early), uint(is_early == is_second), is_second ? 0u : 2u - uint(is_early));
    }
    // The rows have different levels. Their segments are taken by position: out to the middle, and back again.
    uint outer_steps = 0u;
    for (uint turn = 1u; turn < 133u; turn++) {
        bool is_outer = (turn % 2u == 1u) == (turn < 68u);
        uint position = turn < 68u ? turn / 2u : (133u - turn) / 2u;
        smelt_cuts row = patch.cuts(is_outer ? 0u : 1u, side);
        if (position == 33u ? row.segments % 2u == 0u : !row.has_segment(position))
            continue;
        if (index == 0u)
            return uint3(outer_steps, uint(is_outer), is_outer && position == 33u ? 2u : 0u);
        index--;
        outer_steps += uint(is_outer);
    }
    return uint3(0u);
}
