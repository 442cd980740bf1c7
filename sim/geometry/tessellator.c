// Vulkan and Metal leave open where fractional spacing puts its short segments, and how the points are joined.
// Direct3D 11 specifies both, GPUs and lavapipe follow it, and so does this.
//
// The domain is a nest of rings. The outermost has the points of the outer factors, and the others those of the inner
// ones. Each side of a ring is a row of points, and a band of triangles joins it to the same side of the next ring.
#include "geometry/tessellator.h"

#include "base/keep.h"

#include <math.h>

enum { MAX_FACTOR = 64, HALF_OF_A_SIDE = MAX_FACTOR / 2 };

// Coordinates are multiples of this, which makes those of neighbouring rows meet exactly.
static const double step = 1.0 / 65536;

// How one factor cuts the way from 0 to 1. The two halves mirror each other.
typedef struct {
    bool odd;            // the number of segments
    uint32_t half_count; // of the points before the middle
    double growth;       // of the newest segment in each half, from 0 to 1 as the factor rises
} Cuts;

typedef struct {
    uint32_t first, count;
} Row;

typedef struct {
    Tessellator settings;
    unsigned sides;
    Cuts outer[4], inner[2];
    Tessellation made;
} Domain;

static Cuts cuts_of(SmeltSpacing spacing, float factor, bool is_inner) {
    double least = spacing == SMELT_SPACING_FRACTIONAL_EVEN ? 2 : 1;
    double segments = fmin(fmax(factor, least), MAX_FACTOR - (spacing == SMELT_SPACING_FRACTIONAL_ODD));
    bool odd = spacing == SMELT_SPACING_FRACTIONAL_ODD;
    // There must be an inner ring, so an inner factor of 1 counts as a little more.
    segments = is_inner ? fmax(segments, 1 + 2 * step) : segments;
    if (!odd && spacing != SMELT_SPACING_FRACTIONAL_EVEN) {
        segments = ceil(segments);
        odd = fmod(segments, 2) == 1;
    }
    double half = (segments + odd) / 2;
    return (Cuts){odd, (uint32_t)ceil(half), 1 - (ceil(half) - half)};
}

static uint32_t point_count(Cuts cuts) {
    return 2 * cuts.half_count + !cuts.odd;
}

// New segments appear in the order of a ruler's marks, so that they spread evenly. This is the last point before the
// newest one.
static uint32_t newest_segment(Cuts cuts) {
    uint32_t older = cuts.half_count - 1 - cuts.odd;
    return older ? 2 * (older - (1u << (31 - __builtin_clz(older)))) + 1 : 0;
}

// A point moves from its place among the fewer segments to that among the more, as the newest segment grows.
static double place(Cuts cuts, uint32_t point) {
    if (2 * point + 1 == point_count(cuts))
        return 0.5;
    bool is_mirrored = point >= cuts.half_count;
    point = is_mirrored ? point_count(cuts) - 1 - point : point;
    double segments = 2.0 * cuts.half_count - cuts.odd, at = point / segments;
    if (cuts.growth < 1)
        at = cuts.growth * at + (1 - cuts.growth) * (point - (point > newest_segment(cuts))) / (segments - 2);
    return is_mirrored ? 1 - at : at;
}

// `along` runs with the side, and `depth` from it into the domain. Side 0 is that where u is 0, and starts at v = 1.
static void add_point(Domain *domain, unsigned side, double along, double depth) {
    double u = 0, v = 0;
    if (domain->settings.quads) {
        const double places[] = {depth, along, 1 - depth, 1 - along};
        u = places[side];
        v = places[(side + 3) % 4];
    } else {
        const double weights[] = {depth * 2 / 3, along - depth / 3, 1 - along - depth / 3};
        u = weights[side];
        v = weights[(side + 2) % 3];
    }
    *KEEP_PUSH(domain->made.points, domain->made.point_count) =
        (DomainPoint){(float)(round(u / step) * step), (float)(round(v / step) * step)};
}

// The cuts along a side, within the domain. A quad's first inner factor goes with u.
static Cuts inner_cuts(const Domain *domain, unsigned side) {
    return domain->inner[domain->settings.quads && side % 2 == 0];
}

static Row add_row(Domain *domain, unsigned side, uint32_t ring) {
    Cuts cuts = ring ? inner_cuts(domain, side) : domain->outer[side];
    Row row = {(uint32_t)domain->made.point_count, point_count(cuts) - 2 * ring};
    for (uint32_t i = 0; i < row.count; i++)
        add_point(domain, side, place(cuts, ring + i), place(inner_cuts(domain, side + 1), ring));
    return row;
}

// The corners are given clockwise, and the first provokes.
static void add_triangle(Domain *domain, uint32_t a, uint32_t b, uint32_t c) {
    bool keeps = domain->settings.clockwise;
    *KEEP_PUSH(domain->made.triangles, domain->made.triangle_count) =
        (DomainTriangle){{a, keeps ? b : c, keeps ? c : b}};
}

// A band is made by walking along both of its rows. Each step on one of them leaves a triangle behind.
typedef struct {
    Domain *domain;
    uint32_t outer, inner;
} Walk;

static void step_outer(Walk *walk, bool wanted) {
    if (wanted)
        add_triangle(walk->domain, walk->outer, walk->outer + 1, walk->inner);
    walk->outer += wanted;
}

static void step_inner(Walk *walk, bool wanted) {
    if (wanted)
        add_triangle(walk->domain, walk->inner, walk->outer, walk->inner + 1);
    walk->inner += wanted;
}

// Whether half a side has the segment at that position among all that it can have.
static bool has_segment(Cuts cuts, uint32_t position) {
    uint32_t rank =
        position < 2 ? position * HALF_OF_A_SIDE : (HALF_OF_A_SIDE + position - 1) >> (__builtin_ctz(position - 1) + 1);
    return rank < cuts.half_count - cuts.odd;
}

// The rows have different factors. Segments are taken in the order of their positions, so a new one changes little.
static void join_outermost(Walk walk, Cuts outer, Cuts inner) {
    step_outer(&walk, has_segment(outer, 0));
    for (uint32_t position = 1; position <= HALF_OF_A_SIDE; position++) {
        step_inner(&walk, has_segment(inner, position));
        step_outer(&walk, has_segment(outer, position));
    }
    step_inner(&walk, inner.odd);
    if (outer.odd)
        add_triangle(walk.domain, walk.inner, walk.outer, walk.outer + 1);
    walk.outer += outer.odd;
    for (uint32_t position = HALF_OF_A_SIDE; position >= 1; position--) {
        step_outer(&walk, has_segment(outer, position));
        step_inner(&walk, has_segment(inner, position));
    }
    step_outer(&walk, has_segment(outer, 0));
}

// The inner row lacks the two ends of the outer one. Diagonals lean towards the middle.
static void join_inner(Walk walk, uint32_t inner_count) {
    step_outer(&walk, true);
    for (uint32_t cell = 0; cell + 1 < inner_count; cell++, walk.outer++, walk.inner++) {
        if (cell < inner_count / 2) {
            add_triangle(walk.domain, walk.outer, walk.inner + 1, walk.inner);
            add_triangle(walk.domain, walk.outer, walk.outer + 1, walk.inner + 1);
        } else {
            add_triangle(walk.domain, walk.inner, walk.outer, walk.outer + 1);
            add_triangle(walk.domain, walk.inner, walk.outer + 1, walk.inner + 1);
        }
    }
    step_outer(&walk, true);
}

// An odd number of segments leaves a hole in the last ring: a triangle, or a strip of cells between opposite sides.
static void fill_middle(Domain *domain, const Row *rows) {
    if (!domain->settings.quads) {
        if (rows[0].count == 2)
            add_triangle(domain, rows[0].first, rows[1].first, rows[2].first);
        return;
    }
    unsigned side = rows[1].count > rows[0].count;
    if (rows[side + 1].count != 2)
        return;
    for (uint32_t cell = 0; cell + 1 < rows[side].count; cell++) {
        uint32_t near = rows[side].first + cell, far = rows[side + 2].first + rows[side].count - 1 - cell;
        bool has_middle = side == 0 && rows[side].count % 2 == 0;
        if (rows[0].first == 0) { // the whole patch
            add_triangle(domain, near + 1, far - 1, near);
            add_triangle(domain, far - 1, far, near);
        } else if (has_middle && 2 * cell + 2 == rows[side].count) {
            add_triangle(domain, near, far - 1, far);
            add_triangle(domain, near, near + 1, far - 1);
        } else {
            add_triangle(domain, has_middle ? near : far, has_middle ? near + 1 : near, has_middle ? far : near + 1);
            add_triangle(domain, far, near + 1, far - 1);
        }
    }
}

// Factors of 1 all round leave the patch in one piece.
static bool stays_whole(const Domain *domain, const float outer[4], const float inner[2]) {
    bool whole = domain->settings.spacing != SMELT_SPACING_FRACTIONAL_EVEN;
    for (unsigned side = 0; side < domain->sides; side++)
        whole &= outer[side] <= 1 && !(inner[domain->settings.quads && side % 2] > 1);
    return whole;
}

Tessellation tessellate(Tessellator tessellator, const float outer[4], const float inner[2]) {
    Domain domain = {.settings = tessellator, .sides = tessellator.quads ? 4 : 3};
    for (unsigned side = 0; side < domain.sides; side++) {
        if (!(outer[side] > 0))
            return domain.made;
        domain.outer[side] = cuts_of(tessellator.spacing, outer[side], false);
    }
    for (unsigned axis = 0; axis < 2; axis++)
        domain.inner[axis] = cuts_of(tessellator.spacing, inner[tessellator.quads ? axis : 0], true);

    Row rows[4];
    for (unsigned side = 0; side < domain.sides; side++)
        rows[side] = add_row(&domain, side, 0);
    if (stays_whole(&domain, outer, inner)) {
        fill_middle(&domain, rows);
        return domain.made;
    }
    for (uint32_t ring = 1; 2 * ring < point_count(domain.inner[0]) && 2 * ring < point_count(domain.inner[1]);
         ring++) {
        for (unsigned side = 0; side < domain.sides; side++) {
            Row row = add_row(&domain, side, ring);
            Walk walk = {&domain, rows[side].first, row.first};
            if (ring == 1)
                join_outermost(walk, domain.outer[side], inner_cuts(&domain, side));
            else
                join_inner(walk, row.count);
            rows[side] = row;
        }
    }
    fill_middle(&domain, rows);
    return domain.made;
}
