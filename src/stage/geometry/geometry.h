/* What the passes for geometry shaders and transform feedback share. docs/geometry.md has the host's side.
 *
 * These stages write their vertices to a buffer, and functions that smelt adds beside the entry point read them there.
 * In the mesh form, a payload and a mesh take the place of the buffers. */
#ifndef STAGE_GEOMETRY_GEOMETRY_H
#define STAGE_GEOMETRY_GEOMETRY_H

#include "stage/access.h"
#include "stage/passes.h"

enum { STAGE_STREAMS = SMELT_FEEDBACK_BUFFERS, STAGE_SCAN_THREADS = 256 };

/* Some components of an output that transform feedback writes. */
typedef struct StageCapture {
    const StageNode *leaf;
    uint32_t first, count;
    uint32_t buffer, offset;
} StageCapture;

/* A run is what one thread of a geometry kernel owns in the output buffer. These are its members:
 *
 *     main0_out vertices[max_vertices];      of all streams, as they were emitted
 *     ushort corners[streams][max_corners];  the vertices of each stream's primitives, as a list
 *     uint counts[streams];                  of primitives
 *     uint firsts[streams];                  for feedback: the primitives of all threads before this one */
enum { STAGE_RUN_VERTICES, STAGE_RUN_CORNERS, STAGE_RUN_COUNTS, STAGE_RUN_FIRSTS };

enum { STAGE_PAYLOAD_FIRST_PRIMITIVE, STAGE_PAYLOAD_VERTICES };

typedef struct StageGeometry {
    SmeltGeometryInfo info;
    IrFunction *draw_function, *count_function, *capture_function, *tessellate_function; /* or null */

    bool has_feedback;
    LIST(StageCapture) captures;
    uint32_t stream_count;

    const IrType *run;     /* null unless the stage is a geometry kernel */
    IrInst *own_run;       /* a pointer to this thread's */
    IrInst *payload;       /* in the mesh form */
    IrInst *patch;         /* of an evaluation kernel: the index of this thread's patch */
    IrInst *place;         /* of an object function: where this thread's vertex stands in the draw */
    StagePatchModes modes; /* of an evaluation kernel */
} StageGeometry;

/* A geometry shader sees whole primitives, and so can drop those that are culled, unless feedback must have them. */
static inline bool stage_culls_by_distance(const Shader *shader) {
    return stage_is(shader, SMELT_STAGE_GEOMETRY) && !shader->stage->geometry->has_feedback;
}

/* ---- kind.c */

/* Plans a geometry shader, or a stage that feeds one or transform feedback, and returns its qualifier. Returns null,
 * and plans nothing, for any other. */
const char *stage_plan_geometry(Shader *shader);
/* Whether a tessellation shader belongs to a pipeline that tessellates without Metal's tessellator. */
bool stage_tessellates_in_kernel(const Shader *shader);

/* ---- functions.c */

/* Adds a function for the host to call, which is named for the entry point and `suffix`. */
IrBuilder stage_add_function(Shader *shader, IrFunction **function, const char *qualifier, const IrType *result,
                             const char *suffix);
/* Parameters of such a function. The buffer is a pointer to `type`; the other is a uint, and is returned as a value. */
IrInst *stage_added_buffer(Shader *shader, const IrType *type, IrSpace space, uint32_t qualifiers, const char *name,
                           uint32_t slot);
IrInst *stage_added_input(IrBuilder *b, const char *attribute);
/* The stage's output buffer, as an array of runs or of vertices, for such a function. */
IrInst *stage_added_output(Shader *shader, uint32_t qualifiers);
/* The threadgroup memory that smelt_scan works in. */
IrInst *stage_scan_memory(IrBuilder *b);
/* The SmeltDraw, and one of its words. */
IrInst *stage_draw(Shader *shader);
IrInst *stage_draw_word(IrBuilder *b, const char *name);
/* How many threads the draw has for a geometry kernel or for the capture function. */
IrInst *stage_draw_threads(IrBuilder *b);

/* ---- primitives.c, object.c and evaluation.c. The values are null for a built-in that needs nothing special. */

IrInst *stage_geometry_value(IrBuilder *b, uint32_t builtin);
/* Declares where a geometry shader finds its input vertices. */
void stage_declare_primitive(Shader *shader);

/* The index or the base of an object function's vertex, or with `axis` 1 of its instance. */
IrInst *stage_object_index(IrBuilder *b, uint32_t axis);
IrInst *stage_object_base(IrBuilder *b, uint32_t axis);
/* Declares the payload that carries such records from the object function to the mesh function. */
void stage_declare_payload(Shader *shader, const StageRecord *record);

IrInst *stage_evaluation_patch(Shader *shader);
IrInst *stage_evaluation_coordinate(IrBuilder *b);

/* ---- Short forms */

static inline IrInst *stage_thread(IrBuilder *b) {
    return ir_extract(b, stage_parameter(b, SpvBuiltInGlobalInvocationId), 0);
}

/* The bytes of one component. */
static inline uint32_t stage_capture_size(const StageNode *leaf) {
    return leaf->type->scalar->kind == IR_TYPE_BOOL ? sizeof(uint32_t) : leaf->type->bits / 8u;
}

/* A pointer to a vertex in the list of a stream's primitives. */
static inline IrInst *stage_run_vertex(IrBuilder *b, IrInst *run, uint32_t stream, IrInst *corner) {
    IrInst *index = ir_load(b, ir_element(b, ir_part(b, ir_member(b, run, STAGE_RUN_CORNERS), stream), corner));
    return ir_element(b, ir_member(b, run, STAGE_RUN_VERTICES), index);
}

static inline IrInst *stage_named(IrInst *value, const char *name) {
    value->name = value->name || ir_is_constant(value) ? value->name : name;
    return value;
}

/* A product, quotient or remainder with a number, which often is 1. */
static inline IrInst *stage_scale(IrBuilder *b, IrInst *value, IrOperator symbol, uint32_t number) {
    if (number == 1)
        return symbol == IR_MOD ? ir_uint(b->shader, 0) : value;
    return stage_compute(b, value, symbol, ir_uint(b->shader, number));
}

#endif
