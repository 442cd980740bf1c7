#include "runtime/sampling.h"

#include "runtime/hooks.h"

#include <math.h>

// Where a sample lies: normalized coordinates in one layer, and their derivatives.
typedef struct {
    const Texture *texture;
    const TextureAccess *access;
    int axes;
    uint32_t layer;
    float position[3], dx[3], dy[3];
} Spot;

static uint32_t field(const Spot *spot, int lowest, int width) {
    return (uint32_t)(spot->access->sampler >> lowest) & ((1u << width) - 1);
}

static float lod_field(const Spot *spot, int lowest) {
    return (float)field(spot, lowest, SIM_LOD_BITS) / (float)SIM_LOD_ONE - (float)SIM_LOD_LIMIT;
}

// For each face of a cube: the axes of a direction, and their signs, that give s, t and the distance to the face.
static const struct {
    int axis[3];
    float sign[3];
} faces[6] = {
    {{2, 1, 0}, {-1, -1, 1}}, {{2, 1, 0}, {1, -1, -1}}, {{0, 2, 1}, {1, 1, 1}},
    {{0, 2, 1}, {1, -1, -1}}, {{0, 1, 2}, {1, -1, 1}},  {{0, 1, 2}, {-1, -1, -1}},
};

static float on_face(uint32_t face, const float direction[3], int which) {
    return faces[face].sign[which] * direction[faces[face].axis[which]];
}

static uint32_t project_on_cube(const float direction[3], float position[2]) {
    float x = fabsf(direction[0]), y = fabsf(direction[1]), z = fabsf(direction[2]);
    uint32_t major = z >= x && z >= y ? 2 : y >= x ? 1 : 0, face = 2 * major + (direction[major] < 0);
    for (int axis = 0; axis < 2; axis++)
        position[axis] = 0.5f * on_face(face, direction, axis) / on_face(face, direction, 2) + 0.5f;
    return face;
}

static float derivative_on_face(uint32_t face, const float direction[3], const float change[3], int axis) {
    float distance = on_face(face, direction, 2);
    return 0.5f * (on_face(face, change, axis) * distance - on_face(face, direction, axis) * on_face(face, change, 2)) /
           (distance * distance);
}

static Spot locate(const Texture *texture, const TextureAccess *access) {
    bool cube = access->shape == SIM_CUBE;
    uint32_t per_slice = cube ? 6 : 1, slices = texture->extent.layers / per_slice;
    Spot spot = {.texture = texture, .access = access, .axes = cube ? 2 : (int)access->shape};
    spot.layer = per_slice * (access->slice < slices ? access->slice : slices - 1);
    uint32_t face = cube ? project_on_cube(access->coordinate, spot.position) : 0;
    spot.layer += face;
    for (int axis = 0; axis < spot.axes; axis++) {
        spot.dx[axis] = cube ? derivative_on_face(face, access->coordinate, access->dx, axis) : access->dx[axis];
        spot.dy[axis] = cube ? derivative_on_face(face, access->coordinate, access->dy, axis) : access->dy[axis];
        if (!cube)
            spot.position[axis] = access->coordinate[axis];
    }
    return spot;
}

// Straight between the powers of two.
static float rough_log2(float x) {
    int exponent = 0;
    float mantissa = frexpf(x, &exponent);
    return isnormal(x) ? (float)exponent + 2 * mantissa - 2 : log2f(x);
}

static float unclamped_lod(const Spot *spot) {
    float lod = spot->access->lod + lod_field(spot, SIM_SAMPLER_LOD_BIAS), along_x = 0, along_y = 0;
    if (spot->access->lod_source != SIM_LOD_GRADIENT)
        return lod;
    for (int axis = 0; axis < spot->axes; axis++) {
        float size = (float)spot->texture->extent.size[axis];
        along_x = hypotf(along_x, spot->dx[axis] * size);
        along_y = hypotf(along_y, spot->dy[axis] * size);
    }
    float footprint = fmaxf(along_x, along_y);
    bool rough = running_machine->rough_lod && spot->access->operation != SIM_QUERY_LOD;
    return lod + (rough ? rough_log2(footprint * footprint) / 2 : log2f(footprint));
}

static float clamped_lod(const Spot *spot) {
    float least = fmaxf(lod_field(spot, SIM_SAMPLER_MIN_LOD), spot->access->min_lod);
    return fminf(fmaxf(unclamped_lod(spot), least), lod_field(spot, SIM_SAMPLER_MAX_LOD));
}

// The level to read; a fraction blends it with the next.
static float level_for(const Spot *spot, float lod) {
    float level = fminf(fmaxf(lod, 0), (float)spot->texture->extent.levels - 1);
    switch (field(spot, SIM_SAMPLER_MIP_FILTER, 2)) {
    case SIM_MIP_NONE: return 0;
    case SIM_MIP_NEAREST: return ceilf(level + 0.5f) - 1;
    default: return level;
    }
}

// The result is outside the texture if the mode has a border.
static int64_t wrap(uint32_t mode, int64_t index, int64_t size) {
    if (mode == SIM_CLAMP_TO_ZERO || mode == SIM_CLAMP_TO_BORDER)
        return index;
    if (mode == SIM_REPEAT)
        return (index % size + size) % size;
    if (mode != SIM_CLAMP_TO_EDGE && index < 0)
        index = -1 - index;
    if (mode == SIM_MIRRORED_REPEAT)
        return index / size % 2 ? size - 1 - index % size : index % size;
    return index < 0 ? 0 : index < size ? index : size - 1;
}

static Texel border(const Spot *spot) {
    const TexelFormat *format = spot->texture->format;
    uint32_t color = field(spot, SIM_SAMPLER_BORDER, 2);
    Texel texel;
    for (uint32_t c = 0; c < 4; c++) {
        bool set =
            c >= texel_channels(format) ? c == 3 : color == SIM_OPAQUE_WHITE || (c == 3 && color == SIM_OPAQUE_BLACK);
        if (texel_is_integer(format))
            texel.u[c] = set;
        else
            texel.f[c] = set;
    }
    return texel;
}

// The texel's value, or under a depth comparison its outcome.
static Texel read_texel(const Spot *spot, uint32_t level, uint32_t layer, const int64_t index[3]) {
    uint32_t position[3] = {(uint32_t)index[0], (uint32_t)index[1], (uint32_t)index[2]};
    const uint8_t *bytes = texture_texel(spot->texture, level, layer, position);
    Texel texel = bytes ? texel_load(spot->texture->format, bytes) : border(spot);
    if (spot->access->compares) {
        float reference = spot->access->reference;
        int outcome = reference < texel.f[0] ? 0 : reference == texel.f[0] ? 1 : 2;
        texel.f[0] = (float)field(spot, SIM_SAMPLER_COMPARE + outcome, 1);
    }
    return texel;
}

// A texel of a face, or one step beyond one of its edges and so on the next face.
static Texel read_across_edge(const Spot *spot, uint32_t level, int64_t x, int64_t y) {
    int64_t size = extent_level_size(&spot->texture->extent, level, 0);
    uint32_t face = spot->layer % 6;
    float local[3] = {(float)(2 * x + 1 - size), (float)(2 * y + 1 - size), (float)size}, direction[3] = {0},
          position[2];
    for (int i = 0; i < 3; i++)
        direction[faces[face].axis[i]] = faces[face].sign[i] * local[i];
    uint32_t layer = spot->layer - face + project_on_cube(direction, position);
    int64_t index[3] = {(int64_t)(position[0] * (float)size), (int64_t)(position[1] * (float)size), 0};
    return read_texel(spot, level, layer, index);
}

static Texel read_cube(const Spot *spot, uint32_t level, int64_t x, int64_t y) {
    int64_t size = extent_level_size(&spot->texture->extent, level, 0);
    int64_t inner_x = wrap(SIM_CLAMP_TO_EDGE, x, size), inner_y = wrap(SIM_CLAMP_TO_EDGE, y, size);
    if (x == inner_x || y == inner_y)
        return read_across_edge(spot, level, x, y);
    // Only three texels meet at a corner: the fourth is their average.
    Texel a = read_across_edge(spot, level, inner_x, inner_y);
    Texel b = read_across_edge(spot, level, x, inner_y), c = read_across_edge(spot, level, inner_x, y);
    for (int i = 0; i < 4 && !texel_is_integer(spot->texture->format); i++)
        a.f[i] = (a.f[i] + b.f[i] + c.f[i]) / 3;
    return a;
}

// The texels around a sample: bit `axis` of a corner's number steps along that axis.
typedef struct {
    uint32_t level;
    int64_t first[3];
    float fraction[3];
} Footprint;

static Footprint footprint(const Spot *spot, uint32_t level, bool linear) {
    Footprint print = {.level = level};
    for (int axis = 0; axis < spot->axes; axis++) {
        uint32_t size = extent_level_size(&spot->texture->extent, level, axis);
        float scale = field(spot, SIM_SAMPLER_PIXEL_COORDINATES, 1) ? 1 : (float)size;
        float at = fminf(fmaxf(spot->position[axis] * scale - (linear ? 0.5f : 0), -1e9f), 1e9f);
        // This far out a float cannot tell texels apart, so which one a GPU reads is open.
        if (fabsf(spot->position[axis] * scale) > 0x1p22f && running_machine->other_garbage)
            at = (float)size / 3;
        print.first[axis] = (int64_t)floorf(at) + spot->access->offset[axis];
        print.fraction[axis] = linear ? at - floorf(at) : 0;
        if (spot->access->shape == SIM_CUBE && !linear)
            print.first[axis] = wrap(SIM_CLAMP_TO_EDGE, print.first[axis], size);
    }
    return print;
}

static Texel read_corner(const Spot *spot, const Footprint *print, int corner) {
    int64_t index[3] = {0};
    for (int axis = 0; axis < spot->axes; axis++)
        index[axis] = print->first[axis] + (corner >> axis & 1);
    if (spot->access->shape == SIM_CUBE)
        return read_cube(spot, print->level, index[0], index[1]);
    for (int axis = 0; axis < spot->axes; axis++)
        index[axis] = wrap(field(spot, SIM_SAMPLER_ADDRESS + 3 * axis, 3), index[axis],
                           extent_level_size(&spot->texture->extent, print->level, axis));
    return read_texel(spot, print->level, spot->layer, index);
}

static Texel blend(const Spot *spot, Texel a, Texel b, float weight) {
    uint32_t reduction = field(spot, SIM_SAMPLER_REDUCTION, 2);
    for (int c = 0; c < 4; c++)
        a.f[c] = reduction == SIM_MINIMUM   ? fminf(a.f[c], b.f[c])
                 : reduction == SIM_MAXIMUM ? fmaxf(a.f[c], b.f[c])
                                            : a.f[c] + weight * (b.f[c] - a.f[c]);
    return a;
}

// Blends along the first `axes` axes, starting from `corner`.
static Texel filter(const Spot *spot, const Footprint *print, int axes, int corner) {
    if (axes == 0)
        return read_corner(spot, print, corner);
    int axis = axes - 1;
    Texel near = filter(spot, print, axis, corner);
    if (print->fraction[axis] == 0)
        return near;
    return blend(spot, near, filter(spot, print, axis, corner | 1 << axis), print->fraction[axis]);
}

Texel sampling_sample(const Texture *texture, const TextureAccess *access) {
    Spot spot = locate(texture, access);
    float lod = clamped_lod(&spot), level = level_for(&spot, lod);
    bool blends = !texel_is_integer(texture->format);
    bool linear = blends && field(&spot, lod > 0 ? SIM_SAMPLER_MIN_LINEAR : SIM_SAMPLER_MAG_LINEAR, 1);
    Footprint finer = footprint(&spot, (uint32_t)level, linear);
    Texel texel = filter(&spot, &finer, spot.axes, 0);
    if (!blends || level == floorf(level))
        return texel;
    Footprint coarser = footprint(&spot, finer.level + 1, linear);
    return blend(&spot, texel, filter(&spot, &coarser, spot.axes, 0), level - floorf(level));
}

Texel sampling_gather(const Texture *texture, const TextureAccess *access) {
    static const int corners[4] = {2, 3, 1, 0};
    Spot spot = locate(texture, access);
    Footprint print = footprint(&spot, 0, true);
    Texel gathered;
    for (int i = 0; i < 4; i++)
        gathered.u[i] = read_corner(&spot, &print, corners[i]).u[access->component % 4];
    return gathered;
}

Texel sampling_query_lod(const Texture *texture, const TextureAccess *access) {
    Spot spot = locate(texture, access);
    return (Texel){.f = {level_for(&spot, clamped_lod(&spot)), unclamped_lod(&spot)}};
}
