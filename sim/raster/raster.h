// The geometry of rasterisation, in Metal's conventions: y points up in clip space and down in pixels, and depth runs
// from 0 to 1.
//
// Nothing is cut off a triangle. Its edge functions are homogeneous, so they hold even where a vertex lies behind the
// eye, and the planes of depth and clip distances are tested pixel by pixel.
#ifndef SIM_RASTER_RASTER_H
#define SIM_RASTER_RASTER_H

#include "draw/record.h"

#include <stdbool.h>

// a * x + b * y + c, with x and y in pixels.
typedef struct {
    double a, b, c;
} Plane;

typedef struct {
    const Record *vertices[3]; // the first provokes; a point or a line repeats its last
    Plane edges[4];            // non-negative inside
    double leeway[4];          // for each edge, the pixels by which rasterisers may differ beyond their precision
    unsigned edge_count;
    Plane linear[3];           // each vertex's weight on the screen
    Plane over_w[3];           // each vertex's weight in clip space, over w
    uint32_t first[2], end[2]; // no pixel outside these is covered, or near an edge
    bool front_facing;
    double point_size;
} Primitive;

// Each returns false if there is nothing to draw.
bool primitive_from_triangle(Primitive *primitive, const Record *const vertices[3], const uint32_t size[2]);
bool primitive_from_line(Primitive *primitive, const Record *const vertices[2], const uint32_t size[2]);
bool primitive_from_point(Primitive *primitive, const Record *vertex, const uint32_t size[2]);

// Moves a primitive from a viewport at the upper left to one at `origin`.
void primitive_move(Primitive *primitive, const uint32_t origin[2]);

double plane_at(Plane plane, double x, double y);
// The sum of `weights`, each times its vertex's value of one word.
Plane primitive_plane(const Primitive *primitive, const Plane weights[3], unsigned word);
Plane plane_sum(const Plane weights[3]);

typedef struct {
    bool covered;
    bool near_edge; // so near that another rasteriser might decide otherwise
} Coverage;

Coverage primitive_coverage(const Primitive *primitive, unsigned clip_count, uint32_t x, uint32_t y);

#endif
