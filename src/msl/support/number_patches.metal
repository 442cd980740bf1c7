// Gives each patch the number of its first primitive, and the draw its vertices.
template <typename Factors>
static inline __attribute__((always_inline))
void smelt_number_patches(const device Factors* factors, device uint* firsts, device smelt_draw& draw,
                          uint4 modes, uint corners, threadgroup uint* sums, uint lane)
{
    uint count = draw.patch_count;
    uint share = count / 256u + 1u, start = min(lane * share, count), end = min(start + share, count), own = 0u;
    for (uint i = start; i < end; i++) {
        smelt_patch patch;
        patch.set(factors[i], modes);
        firsts[i] = own;
        own += patch.count();
    }
    uint2 numbers = smelt_scan(sums, lane, own);
    for (uint i = start; i < end; i++)
        firsts[i] += numbers.x;
    if (lane == 0u) {
        firsts[count] = numbers.y;
        draw.vertex_count = min(numbers.y, draw.primitive_count) * corners;
    }
}
