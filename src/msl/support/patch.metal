// A tessellated patch is a nest of rings. The outermost has the points of the outer levels, and the others those of the
// inner ones. A band of triangles joins each side of a ring to the same side of the next.
struct smelt_patch {
    uint sides; // 2 for isolines
    bool clockwise, points;
    uint rings; // 0 if the patch is discarded
    smelt_cuts outer[4], inner[2];

    // The modes are the domain (triangles, quads, isolines), the spacing, whether it is clockwise, and point mode.
    template <typename Factors>
    void set(const device Factors& factors, uint4 modes) thread
    {
        sides = modes.x == 2u ? 2u : modes.x + 3u;
        clockwise = modes.z != 0u;
        points = modes.w != 0u;
        bool is_kept = true, is_whole = modes.y != 2u;
        for (uint side = 0u; side < sides; side++) {
            ushort bits = as_type<ushort>(half(factors.edge[side]));
            is_kept = is_kept && bits != 0u && bits <= 0x7c00u; // positive, and no NaN
            outer[side].set(float(factors.edge[side]), sides == 2u && side == 0u ? 1u : modes.y);
            is_whole = is_whole && outer[side].segments == 1u;
        }
        rings = uint(is_kept);
        if (sides == 2u)
            return;
        float2 levels = float2(float(factors.inside[0]), float(factors.inside[sides - 3u]));
        is_whole = is_whole && !any(levels > 1.0f);
        // Any cut needs an inner ring, so an inner level of 1 then counts as a little more.
        for (uint axis = 0u; axis < 2u; axis++)
            inner[axis].set(is_whole ? 1.0f : max(levels[axis], 1.00003f), modes.y);
        rings *= min(inner[0].segments, inner[1].segments) / 2u + 1u;
    }

    // Side 0 is that where u is 0, and starts at v = 1.
    smelt_cuts cuts(uint ring, uint side) const thread { return ring == 0u ? outer[side] : inner[~side & 1u]; }
    uint segments(uint ring, uint side) const thread { return cuts(ring, side).segments - 2u * ring; }

    uint2 point(uint ring, uint side, uint index) const thread
    {
        if (sides == 3u && segments(ring, side) == 0u)
            return uint2(21845u);
        if (index == segments(ring, side)) {
            side = (side + 1u) % sides;
            index = 0u;
        }
        uint along = cuts(ring, side).place(ring + index), depth = inner[side & 1u].place(ring), third = depth / 3u;
        uint4 weights = sides == 4u ? uint4(depth, along, 65536u - depth, 65536u - along)
                                    : uint4(depth - third, along - third, 65536u - depth - along + 2u * third, 0u);
        return uint2(weights[side], weights[(side + sides - 1u) % sides]);
    }

    // The points of a side, or the triangles between it and the next ring.
    uint count(uint ring, uint side) const thread
    {
        uint own = segments(ring, side), across = segments(ring, (side + 1u) % sides);
        if (points) // a ring without width is one row
            return own == 0u || across == 0u ? (side == uint(segments(ring, 0u) < segments(ring, 1u)) ? own + 1u : 0u) : own;
        if (ring + 1u < rings)
            return own + segments(ring + 1u, side);
        // An odd number of segments leaves a hole: a triangle, or a row of cells between opposite sides.
        if (sides == 3u)
            return uint(side == 0u && own == 1u);
        return side == uint(segments(ring, 1u) > segments(ring, 0u)) && across == 1u ? 2u * own : 0u;
    }

    uint count() const thread
    {
        if (sides == 2u)
            return rings * outer[0].segments * (outer[1].segments + uint(points));
        uint total = 0u;
        for (uint row = 0u; row < rings * sides; row++)
            total += count(row / sides, row % sides);
        return total;
    }
};
