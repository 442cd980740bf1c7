// How one tessellation level cuts the way from 0 to 1, which is 65536 here so that neighbours meet exactly.
// The spacing is a SmeltSpacing. Short segments lie where Direct3D 11 puts them.
struct smelt_cuts {
    uint segments;
    float growth; // of the newest segment in each half, up to 1

    void set(float level, uint spacing) thread
    {
        level = clamp(level, spacing == 2u ? 2.0f : 1.0f, spacing == 3u ? 63.0f : 64.0f);
        float odd = spacing == 3u ? 1.0f : 0.0f, pairs = (level + odd) * 0.5f;
        segments = uint(spacing == 1u ? ceil(level) : 2.0f * ceil(pairs) - odd);
        growth = spacing == 1u ? 1.0f : 1.0f - (ceil(pairs) - pairs);
    }

    uint place(uint point) const thread
    {
        uint near = min(point, segments - point);
        float at = float(near) / float(segments);
        if (growth < 1.0f) {
            // New segments appear in the order of a ruler's marks.
            uint older = segments / 2u - 1u, newest = older == 0u ? 0u : 2u * (older - (0x80000000u >> clz(older))) + 1u;
            at = mix(float(near - uint(near > newest)) / float(segments - 2u), at, growth);
        }
        uint fixed = 2u * near == segments ? 32768u : uint(at * 65536.0f + 0.5f);
        return near == point ? fixed : 65536u - fixed;
    }

    // Whether each half has the segment at this position, of the 33 that it can have.
    bool has_segment(uint position) const thread
    {
        uint bit = (position - 1u) & (1u - position);
        return (position < 2u ? position * 32u : (position + 31u) / (2u * bit)) < segments / 2u;
    }
};
