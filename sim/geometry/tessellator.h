// The fixed-function stage that cuts a triangle or a quad into triangles.
#ifndef SIM_GEOMETRY_TESSELLATOR_H
#define SIM_GEOMETRY_TESSELLATOR_H

#include <smelt.h>

typedef struct {
    bool quads;
    SmeltSpacing spacing; // equal, if it is unknown
    bool clockwise;       // with u to the right and v downwards
} Tessellator;

typedef struct {
    float u, v;
} DomainPoint;

typedef struct {
    uint32_t corners[3];
} DomainTriangle;

// Some points come twice, as they may on a GPU.
typedef struct {
    DomainPoint *points;
    size_t point_count;
    DomainTriangle *triangles;
    size_t triangle_count;
} Tessellation;

// A patch with an outer factor that is not above zero is empty.
Tessellation tessellate(Tessellator tessellator, const float outer[4], const float inner[2]);

#endif
