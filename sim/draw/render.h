// Draws a pipeline with MSL stages, as Metal would.
#ifndef SIM_DRAW_RENDER_H
#define SIM_DRAW_RENDER_H

#include "draw/ports.h"
#include "draw/raster.h"
#include "draw/scene.h"
#include "host/device.h"

// The stages of a draw. One of them may be missing, and then a table of records stands in its place.
typedef struct {
    const Program *vertex, *fragment;
    Ports attributes, outputs; // of the vertex function
    Ports inputs, colors;      // of the fragment function
    unsigned clip_count;
} Stages;

// Builds the programs, and connects them as Metal does when it creates a pipeline.
Stages stages_create(const Shader *vertex, const Shader *fragment);
// Ends the process, as Metal would fail, if the stages do not fit the pipeline's attributes and targets.
void stages_validate(const Stages *stages, const Drawing *drawing);

// What is known of a pixel, or of a vertex where there is no fragment stage.
typedef enum { OUTPUT_DRAWN = 1, OUTPUT_NEAR_EDGE = 2, OUTPUT_UNDEFINED = 4 } OutputFlag;

typedef struct {
    const Stages *stages;
    const Scene *scene;
    Machine machine;
    float jitter; // scales [[position]] by one plus this, to see what depends on its last bits

    uint32_t size[2];
    uint8_t *flags;
    bool any_undefined, undefined_vertices;
    const Program *at_fault, *in_doubt; // the programs that the machine's fault and doubt belong to
} Render;

// Updates the pipeline's buffers. Returns false after a fault.
bool render(Render *render);

// ---- The steps

// Runs up to a quad of lanes, and notes which program was at fault. `doubt` tells whether they met a value that
// is undefined, infinite or NaN.
bool render_lanes(Render *render, const Program *program, Lane *lanes, size_t count, bool *doubt);
bool shade_vertices(Render *render, Device *device, Record *records);
// The location of the vertex attribute that a port reads.
uint32_t attribute_location(const Shader *shader, const Port *port);

typedef struct {
    Render *render;
    Device *device;
    Lane lanes[4];
    const Primitive *primitive;
    uint32_t primitive_id;
} Quads;

Quads quads_create(Render *render, Device *device);
// Shades the 2x2 pixels from x and y on, if the primitive covers any.
bool shade_quad(Quads *quads, uint32_t x, uint32_t y);

#endif
