// Draws a pipeline with MSL stages, as Metal would.
#ifndef SIM_DRAW_RENDER_H
#define SIM_DRAW_RENDER_H

#include "draw/ports.h"
#include "draw/scene.h"
#include "host/device.h"

// The compiled stages of a chain.
typedef struct {
    const Chain *chain;
    const Program *programs[STAGE_COUNT]; // null for a stage that is missing
    Ports outputs, primitive_outputs;     // of the last stage before the rasteriser; only a mesh has the second
    Ports inputs, colors;                 // of the fragment function
    unsigned clip_count;
} Stages;

// Builds the programs, and connects them as Metal does when it creates a pipeline.
Stages stages_create(const Chain *chain);
// The same stages, but for a chain whose vertex shader has been translated anew.
Stages stages_with_vertices_of(const Stages *stages, const Chain *chain);
// The function whose outputs go to the rasteriser; null if a kernel has none.
const MslEntry *drawing_function(const Shader *shader);
// Ends the process, as Metal would fail, if the stages do not fit the pipeline's attributes and targets.
void stages_validate(const Stages *stages, const Drawing *drawing);

// What is known of a pixel, or of a table's record where there is no fragment stage.
typedef enum { OUTPUT_DRAWN = 1, OUTPUT_NEAR_EDGE = 2, OUTPUT_UNDEFINED = 4 } OutputFlag;

// A point, line or triangle on its way to the rasteriser.
typedef struct {
    const Record *vertices[3]; // the first provokes
    unsigned count;
    uint32_t id, layer;
} Assembled;

typedef struct {
    const Stages *stages;
    const Scene *scene;
    Machine machine;
    float jitter; // scales [[position]] by one plus this, to see what depends on its last bits

    uint32_t size[3]; // width, height and layers
    uint8_t *flags;
    bool undefined_vertices; // some stage before the rasteriser has met an infinity or a NaN

    Device device;
    Record *table;                   // the device's copy of the scene's, or null
    uint32_t first_view, view_count; // of the current render pass
    Assembled *primitives;
    size_t primitive_count;
} Render;

// Updates the pipeline's buffers. Returns false after a fault.
bool render(Render *render);

// ---- For the stages

// Waits for the stages before, and binds the resources of this one. Returns the arguments that are resources.
void **render_begin_stage(Render *render, Stage stage);
// Sets one of smelt's auxiliary buffers among those arguments. Returns false if the shader has no such buffer.
bool render_set_buffer(const Shader *shader, void **arguments, SmeltAuxKind kind, void *bytes);

// Memory in which one stage leaves records for the next. It starts as threadgroup memory does: each float is a NaN.
enum { UNSET_BYTE = 0xff };
void *allocate_unset(const char *name, size_t size);

// Runs a threadgroup, a quad or one lane. `doubt` tells whether they met an infinity or a NaN.
bool render_lanes(Render *render, Stage stage, Lane *lanes, size_t count, bool *doubt);
// Likewise for one of the functions that the stage has beside its entry point.
bool render_function(Render *render, Stage stage, const MslEntry *function, Lane *lanes, size_t count, bool *doubt);
// Adds to the message of the fault where it happened, and returns false.
bool render_fail_at(Render *render, const char *format, ...) __attribute__((format(printf, 2, 3)));

// An item's record in the table.
Record *render_record(const Render *render, Part part, uint32_t group, uint32_t item);
// Puts the outputs of the last stage in the table, if that has room for them.
void render_keep(Render *render, Part part, uint32_t group, uint32_t item, const Record *record, bool doubt);
void render_add_primitive(Render *render, Assembled primitive);

// Rasterises and shades the primitives in order.
bool shade_primitives(Render *render);

#endif
