// The tessellation coordinate of one corner of one of a patch's primitives.
template <typename Factors>
static inline __attribute__((always_inline))
float3 smelt_tessellate(const device Factors& factors, uint4 modes, uint primitive, uint corner)
{
    smelt_patch patch;
    patch.set(factors, modes);
    uint2 uv;
    if (patch.sides == 2u) {
        uint each = patch.outer[1].segments + uint(patch.points);
        uv = uint2(patch.outer[1].place(primitive % each + corner), patch.outer[0].place(primitive / each));
    } else {
        uint row = 0u;
        for (; row + 1u < patch.rings * patch.sides; row++) {
            uint count = patch.count(row / patch.sides, row % patch.sides);
            if (primitive < count)
                break;
            primitive -= count;
        }
        uint ring = row / patch.sides, side = row % patch.sides;
        uv = patch.points ? patch.point(ring, side, primitive)
                          : smelt_patch_corner(patch, ring, side, primitive, patch.clockwise ? corner : (3u - corner) % 3u);
    }
    return float3(uint3(uv, patch.sides == 3u ? 65536u - uv.x - uv.y : 0u)) * (1.0f / 65536.0f);
}
