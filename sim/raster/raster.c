#include "raster/raster.h"

#include <math.h>

static const double subpixels = 256;
static const double edge_margin = 1.0 / 16;

// A place on the screen, up to a positive factor.
typedef struct {
    double x, y, w;
} Point;

double plane_at(Plane plane, double x, double y) {
    return plane.a * x + plane.b * y + plane.c;
}

static Plane scaled(Plane plane, double factor) {
    return (Plane){plane.a * factor, plane.b * factor, plane.c * factor};
}

static Plane added(Plane p, Plane q) {
    return (Plane){p.a + q.a, p.b + q.b, p.c + q.c};
}

Plane plane_sum(const Plane weights[3]) {
    return added(added(weights[0], weights[1]), weights[2]);
}

Plane primitive_plane(const Primitive *primitive, const Plane weights[3], unsigned word) {
    Plane sum = {0};
    for (int i = 0; i < 3; i++)
        sum = added(sum, scaled(weights[i], primitive->vertices[i]->words[word].f));
    return sum;
}

static double clip_w(const Record *vertex) {
    return vertex->words[WORD_POSITION + 3].f;
}

// Its w is 1, -1 or 0.
static Point project(const Record *vertex, const uint32_t size[2]) {
    const Word *position = &vertex->words[WORD_POSITION];
    double w = clip_w(vertex);
    double scale = w != 0 ? fabs(w) : 1;
    return (Point){(position[0].f + w) / scale * size[0] / 2, (w - position[1].f) / scale * size[1] / 2, w / scale};
}

static Point snapped(Point point) {
    return (Point){round(point.x * subpixels) / subpixels, round(point.y * subpixels) / subpixels, point.w};
}

// Finds the line opposite each point, and returns the determinant, which is twice the area with a sign.
static double opposite_edges(const Point points[3], Plane edges[3]) {
    for (int i = 0; i < 3; i++) {
        Point p = points[(i + 1) % 3];
        Point q = points[(i + 2) % 3];
        edges[i] = (Plane){p.y * q.w - p.w * q.y, p.w * q.x - p.x * q.w, p.x * q.y - p.y * q.x};
    }
    return edges[0].a * points[0].x + edges[0].b * points[0].y + edges[0].c * points[0].w;
}

static void bound(Primitive *primitive, Point low, Point high, const uint32_t size[2]) {
    for (int axis = 0; axis < 2; axis++) {
        primitive->first[axis] = (uint32_t)fmin(fmax((axis ? low.y : low.x) - 1, 0), size[axis]);
        primitive->end[axis] = (uint32_t)fmin(fmax((axis ? high.y : high.x) + 2, 0), size[axis]);
    }
}

// A triangle that reaches behind the eye has no bounds.
static void bound_triangle(Primitive *primitive, const Point points[3], const uint32_t size[2]) {
    Point low = points[0];
    Point high = points[0];
    for (int i = 1; i < 3; i++) {
        low = (Point){fmin(low.x, points[i].x), fmin(low.y, points[i].y), fmin(low.w, points[i].w)};
        high = (Point){fmax(high.x, points[i].x), fmax(high.y, points[i].y), 1};
    }
    bound(primitive, low.w > 0 ? low : (Point){0}, low.w > 0 ? high : (Point){size[0], size[1], 1}, size);
}

// As on a GPU, coverage comes from positions on a grid, and values from the exact ones.
bool primitive_from_triangle(Primitive *primitive, const Record *const vertices[3], const uint32_t size[2]) {
    *primitive = (Primitive){.vertices = {vertices[0], vertices[1], vertices[2]}, .edge_count = 3};
    Point exact[3];
    Point on_grid[3];
    for (int i = 0; i < 3; i++) {
        exact[i] = project(vertices[i], size);
        on_grid[i] = snapped(exact[i]);
    }
    Plane weights[3];
    double area = opposite_edges(exact, weights);
    double grid_area = opposite_edges(on_grid, primitive->edges);
    if (!isnormal(area) || !isnormal(grid_area))
        return false;
    bound_triangle(primitive, exact, size);
    primitive->front_facing = grid_area < 0;
    for (int i = 0; i < 3; i++) {
        double w = clip_w(vertices[i]);
        primitive->edges[i] = scaled(primitive->edges[i], grid_area < 0 ? -1 : 1);
        primitive->linear[i] = scaled(weights[i], exact[i].w / area);
        primitive->over_w[i] = scaled(weights[i], 1 / (area * (w != 0 ? fabs(w) : 1)));
    }
    return true;
}

// A line ends a little before the eye. Returns where that is, from 0 at `vertex` to 1 at `other`.
static double visible_end(const Record *vertex, const Record *other, const uint32_t size[2], Point *end, double *w) {
    double least = fmax(clip_w(vertex), clip_w(other)) / 65536;
    double share = clip_w(vertex) < least ? (least - clip_w(vertex)) / (clip_w(other) - clip_w(vertex)) : 0;
    Record cut = {0};
    for (unsigned word = WORD_POSITION; word < WORD_POSITION + 4; word++)
        cut.words[word].f = (float)((1 - share) * vertex->words[word].f + share * other->words[word].f);
    *end = project(&cut, size);
    *w = clip_w(&cut);
    return share;
}

// A line is a parallelogram, one pixel thick across its longer axis. A pixel has the values of the nearest point on it.
bool primitive_from_line(Primitive *primitive, const Record *const vertices[2], const uint32_t size[2]) {
    *primitive =
        (Primitive){.vertices = {vertices[0], vertices[1], vertices[1]}, .edge_count = 4, .front_facing = true};
    Point ends[2];
    double w[2], shares[2];
    for (int i = 0; i < 2; i++)
        shares[i] = visible_end(vertices[i], vertices[1 - i], size, &ends[i], &w[i]);
    double dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y;
    if (!(w[0] > 0 && w[1] > 0) || !isnormal(dx * dx + dy * dy))
        return false;

    Plane along = scaled((Plane){dx, dy, -dx * ends[0].x - dy * ends[0].y}, 1 / (dx * dx + dy * dy));
    const Plane weights[2] = {added(scaled(along, -1), (Plane){0, 0, 1}), along};
    for (int i = 0; i < 2; i++) {
        primitive->linear[i] = weights[i];
        primitive->over_w[i] =
            added(scaled(weights[i], (1 - shares[i]) / w[i]), scaled(weights[1 - i], shares[1 - i] / w[1 - i]));
    }

    Point low = {fmin(ends[0].x, ends[1].x), fmin(ends[0].y, ends[1].y), 1};
    Point high = {fmax(ends[0].x, ends[1].x), fmax(ends[0].y, ends[1].y), 1};
    bool is_flat = fabs(dx) >= fabs(dy);
    Plane across = scaled((Plane){-dy, dx, dy * ends[0].x - dx * ends[0].y}, 1 / fmax(fabs(dx), fabs(dy)));
    primitive->edges[0] = added(across, (Plane){0, 0, 0.5});
    primitive->edges[1] = added(scaled(across, -1), (Plane){0, 0, 0.5});
    primitive->edges[2] = is_flat ? (Plane){1, 0, -low.x} : (Plane){0, 1, -low.y};
    primitive->edges[3] = is_flat ? (Plane){-1, 0, high.x} : (Plane){0, -1, high.y};
    // Some rasterisers draw a rectangle, which is a little thicker, and they disagree about the pixel at each end.
    primitive->leeway[0] = primitive->leeway[1] =
        (hypot(dx, dy) - fmax(fabs(dx), fabs(dy))) / (2 * (fabs(dx) + fabs(dy)));
    primitive->leeway[2] = primitive->leeway[3] = 1;
    bound(primitive, (Point){low.x - 1, low.y - 1, 1}, (Point){high.x + 1, high.y + 1, 1}, size);
    return true;
}

bool primitive_from_point(Primitive *primitive, const Record *vertex, const uint32_t size[2]) {
    Point centre = project(vertex, size);
    double side = fmax(vertex->words[WORD_POINT_SIZE].f, 1);
    double radius = side / 2;
    *primitive = (Primitive){
        .vertices = {vertex, vertex, vertex},
        .edges = {{1, 0, radius - centre.x},
                  {0, 1, radius - centre.y},
                  {-1, 0, radius + centre.x},
                  {0, -1, radius + centre.y}},
        .edge_count = 4,
        .linear = {{0, 0, 1}},
        .over_w = {{0, 0, 1 / clip_w(vertex)}},
        .front_facing = true,
        .point_size = side,
    };
    bound(primitive, (Point){centre.x - radius, centre.y - radius, 1}, (Point){centre.x + radius, centre.y + radius, 1},
          size);
    return centre.w > 0 && centre.x >= 0 && centre.x <= size[0] && centre.y >= 0 && centre.y <= size[1];
}

static void move_planes(Plane *planes, unsigned count, const uint32_t origin[2]) {
    for (Plane *plane = planes; plane < planes + count; plane++)
        plane->c -= plane->a * origin[0] + plane->b * origin[1];
}

void primitive_move(Primitive *primitive, const uint32_t origin[2]) {
    move_planes(primitive->edges, primitive->edge_count, origin);
    move_planes(primitive->linear, 3, origin);
    move_planes(primitive->over_w, 3, origin);
    for (int axis = 0; axis < 2; axis++) {
        primitive->first[axis] += origin[axis];
        primitive->end[axis] += origin[axis];
    }
}

typedef struct {
    double x, y;
    bool inside, within_margin, clear_of_edges;
} Sample;

static void test_plane(Sample *sample, Plane plane, bool owns_boundary, double pixels) {
    double value = plane_at(plane, sample->x, sample->y);
    double margin = pixels * (fabs(plane.a) + fabs(plane.b));
    sample->inside &= value > 0 || (value == 0 && owns_boundary);
    sample->within_margin &= value >= -margin;
    sample->clear_of_edges &= value >= margin;
}

Coverage primitive_coverage(const Primitive *primitive, unsigned clip_count, uint32_t x, uint32_t y) {
    if (x < primitive->first[0] || x >= primitive->end[0] || y < primitive->first[1] || y >= primitive->end[1])
        return (Coverage){false, false};
    Sample sample = {x + 0.5, y + 0.5, true, true, true};
    // A pixel on an edge belongs to the triangle to its right, or below.
    for (const Plane *edge = primitive->edges; edge < primitive->edges + primitive->edge_count; edge++)
        test_plane(&sample, *edge, edge->a > 0 || (edge->a == 0 && edge->b > 0),
                   edge_margin + primitive->leeway[edge - primitive->edges]);
    if (!sample.within_margin)
        return (Coverage){false, false};

    Plane near = {0};
    Plane far = {0};
    for (int i = 0; i < 3; i++) {
        double z = primitive->vertices[i]->words[WORD_POSITION + 2].f;
        near = added(near, scaled(primitive->over_w[i], z));
        far = added(far, scaled(primitive->over_w[i], clip_w(primitive->vertices[i]) - z));
    }
    test_plane(&sample, near, true, edge_margin);
    test_plane(&sample, far, true, edge_margin);
    for (unsigned i = 0; i < clip_count; i++)
        test_plane(&sample, primitive_plane(primitive, primitive->over_w, WORD_CLIP + i), true, edge_margin);
    return (Coverage){sample.inside, sample.within_margin && !sample.clear_of_edges};
}
