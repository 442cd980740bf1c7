/* The plan of a stage's inputs and outputs.
 *
 * On the module's side, each variable is a tree of nodes. Its leaves are the scalars and vectors that take one location
 * each: a mat2 has two. On Metal's side there are a few records, which are structs such as `main0_in`, and whose
 * members are called slots. The first passes give each leaf its slot, and `stage_io` then rewrites each access to a
 * variable into accesses to slots. */
#ifndef STAGE_PLAN_H
#define STAGE_PLAN_H

#include "ir/build.h"

enum { STAGE_FIRST_D3D_ATTRIBUTE = 11 };

typedef enum StageTrait {
    STAGE_FLAT = 1 << 0,
    STAGE_NO_PERSPECTIVE = 1 << 1,
    STAGE_CENTROID = 1 << 2,
    STAGE_SAMPLE = 1 << 3,
    STAGE_PATCH = 1 << 4,
    STAGE_PER_PRIMITIVE = 1 << 5,
    STAGE_INVARIANT = 1 << 6,
    STAGE_UNINTERPOLATED = 1 << 7,                           /* a fragment input with a value for each vertex */
    STAGE_INTERPOLANT = 1 << 8,                              /* a slot that the shader interpolates itself */
    STAGE_CAPTURED = 1 << 9,                                 /* transform feedback writes it */
    STAGE_OPAQUE = STAGE_UNINTERPOLATED | STAGE_INTERPOLANT, /* read only through a method */
} StageTrait;

typedef struct StageSlot StageSlot;
typedef struct StageRecord StageRecord;

/* ---- The module's side */

/* A variable or a part of one. */
typedef struct StageNode {
    const IrType *type;
    struct StageNode *parts; /* null in a leaf */
    const char *name, *semantic;
    uint32_t builtin, location; /* or SMELT_NONE */
    uint32_t component;         /* where it starts in its location, or in the array of its built-in */
    uint32_t traits;
    bool used, wholly_used;
    bool needs_memory; /* its address is taken, or an index into it is not constant */
    bool is_private;   /* an output that does not leave the shader */
    StageSlot *slot;   /* a composite has one only in a record that holds it whole */
    IrInst *holder;    /* the variable that stands in for it while the shader runs, or null */
} StageNode;

typedef struct StageVariable {
    IrInst *inst;
    const IrType *array; /* the outer array over vertices or primitives, which `root` leaves out; or null */
    StageNode root;
    bool is_output, is_interpolated;
} StageVariable;

/* What is linked to the other stage as a unit: a member of a block, or any other variable. */
typedef struct StageField {
    StageVariable *variable;
    StageNode *node;
    LIST(StageNode *) leaves;
    bool has_wide_leaves; /* of 64 bits */
} StageField;

/* An operand that points into a variable. */
typedef struct StageAccess {
    IrInst *user;
    uint32_t operand;
    StageVariable *variable;
    IrInst **steps; /* from the variable on */
    uint32_t step_count;
} StageAccess;

/* ---- Metal's side */

struct StageSlot {
    StageRecord *record;
    const IrType *type; /* of its value */
    const char *name, *semantic;
    IrAttribute attribute;
    uint32_t builtin, location, component, blend_index;
    uint32_t number; /* of its attribute or color */
    uint32_t traits;
    uint32_t spirv_id;
    uint32_t node_count;     /* that lie in it; 0 for one that smelt or the caller added */
    const StageField *whole; /* the composite that it holds, or null */
    uint32_t member, offset;
    bool used;
};

/* How the other side finds a slot. */
typedef enum StageLinking { STAGE_BY_ATTRIBUTE, STAGE_BY_VARYING, STAGE_BY_COLOR, STAGE_BY_OFFSET } StageLinking;

typedef enum StageHousing {
    STAGE_IN_THREAD,
    STAGE_IN_BUFFER,         /* one after another, for each control point or patch */
    STAGE_IN_THREADGROUP,    /* each thread copies its stage input there */
    STAGE_IN_CONTROL_POINTS, /* in a patch_control_point, which ends the patch's record */
    STAGE_IN_PRIMITIVE,      /* in an array, where `corners` has the index of each vertex */
} StageHousing;

struct StageRecord {
    LIST(StageSlot *) slots;
    StageLinking linking;
    StageHousing housing;
    SmeltRate rate;
    bool is_output;
    const IrType *type; /* null if it is empty */
    uint32_t size;
    IrInst *root;     /* the variable that holds it, once it is declared */
    IrInst *in_patch; /* in a buffer: the first record of the patch, once one is used */
    IrInst *corners;
};

/* The size and the origin of a kernel's grid, for which SPIR-V has no built-ins. */
enum { STAGE_GRID_SIZE = INT32_MAX - 1, STAGE_GRID_ORIGIN };

/* A parameter of the entry point that Metal fills in. */
typedef struct StageParameter {
    IrInst *variable;
    uint32_t builtin;  /* that it gives, or one of the two above */
    bool has_own_name; /* it is named for a variable of the shader, no longer for its attribute */
} StageParameter;

typedef LIST(SmeltStageVariable) StageRows;

typedef struct StagePlan {
    LIST(StageVariable *) variables;
    LIST(StageField *) fields;
    LIST(StageAccess) accesses;
    LIST(IrInst *) steps; /* of all paths into the variables */
    bool writes_buffers, has_holders;

    StageRecord in, patch_in, out;
    StageRecord shared_out; /* for each patch or primitive */
    StageRecord factors;
    IrInst *own_control_point; /* the stage input of a control kernel, or null */
    LIST(StageParameter) parameters;
    /* In a control kernel for several patches, threads past the last patch must reach the barriers too. They read the
     * last patch again, and write records of their own. */
    bool runs_surplus_threads;
    IrInst *initializers_barrier; /* where threads wait until the outputs that they share are initialized; or null */
    bool is_captured;             /* `out` is a record for the next stage or the host, in a buffer or payload */

    SmeltStageInfo info;
    SmeltGeometryInfo *geometry_info; /* null, as is the next, without a geometry shader or feedback */
    struct StageGeometry *geometry;
    StageRows input_rows, output_rows;
} StagePlan;

static inline bool stage_is(const Shader *shader, SmeltStage stage) {
    return shader->info.stage == stage;
}

/* Whether the stage's position goes to the rasterizer. */
static inline bool stage_feeds_rasterizer(const Shader *shader) {
    return (stage_is(shader, SMELT_STAGE_VERTEX) || stage_is(shader, SMELT_STAGE_TESS_EVALUATION) ||
            stage_is(shader, SMELT_STAGE_MESH) || stage_is(shader, SMELT_STAGE_GEOMETRY)) &&
           !shader->stage->info.rasterization_disabled;
}

/* Whether a vertex shader is the object function before a geometry shader. */
static inline bool stage_is_vertex_object(const Shader *shader) {
    return stage_is(shader, SMELT_STAGE_VERTEX) && shader->stage->geometry && !shader->stage->info.is_kernel;
}

static inline bool stage_is_evaluation_kernel(const Shader *shader) {
    return stage_is(shader, SMELT_STAGE_TESS_EVALUATION) && shader->stage->info.is_kernel;
}

/* Whether an evaluation shader reads the control stage's buffers rather than stage inputs. */
static inline bool stage_reads_patch_buffers(const Shader *shader) {
    return shader->options->raw_buffer_tese_input || shader->stage->info.is_kernel;
}

/* 0 if the entry point lacks the mode. */
static inline uint32_t stage_mode_operand(const Shader *shader, SpvExecutionMode mode) {
    const SpirvNote *note = ir_mode(shader, mode);
    return note && note->operand_count ? note->operands[0] : 0;
}

/* Whether views are instances that go to layers. */
static inline bool stage_has_layered_views(const Shader *shader) {
    const SmeltOptions *options = shader->options;
    return options->multiview && options->multiview_layered_rendering && !options->view_index_from_device_index;
}

static inline bool stage_is_interpolation(const IrInst *inst) {
    return inst->op >= IR_GLSL + GlslInterpolateAtCentroid && inst->op <= IR_GLSL + GlslInterpolateAtOffset;
}

/* Metal passes nothing of 64 bits between stages. So a vector of such is no leaf, and each scalar lies in two uints. */
static inline const IrType *stage_carrier(Shader *shader, const IrType *leaf) {
    return leaf->bits == 64 ? ir_basic(shader, IR_UINT, 2) : leaf;
}

/* The part of a node that a path step selects, or null if that is known only at run time. */
static inline StageNode *stage_step(const StageNode *node, const IrInst *step) {
    if (step->op == IR_MEMBER)
        return &node->parts[step->index];
    const IrInst *index = ir_operand(step, 1);
    return index->op == IR_CONSTANT && index->bits < node->type->count ? &node->parts[index->bits] : NULL;
}

/* ---- builtins.c */

/* Whether an input built-in comes from the stage before, as a varying does, rather than from Metal. */
bool stage_is_varying_builtin(const Shader *shader, uint32_t builtin);
/* The slot of a built-in, which is added if need be. `length` is that of a clip or cull distance. */
StageSlot *stage_builtin_slot(Shader *shader, StageRecord *record, uint32_t builtin, uint32_t length);
bool stage_can_hold_builtin(const Shader *shader, const StageRecord *record, uint32_t builtin);
/* Adds the varying that carries one clip or cull distance. */
StageSlot *stage_distance_slot(Shader *shader, StageRecord *record, uint32_t builtin, uint32_t index);
/* Gives each leaf of a built-in its place, after checking that the types agree. */
void stage_place_builtin(Shader *shader, StageRecord *record, const StageField *field);
/* Gives the record of tessellation factors the slots of Metal's struct for the domain. */
void stage_add_factors(Shader *shader);
_Noreturn void stage_refuse_builtin(Shader *shader, uint32_t builtin, bool is_output);
/* ---- slots.c */

StageSlot *stage_add_slot(Shader *shader, StageRecord *record, const IrType *type, const char *name);
StageSlot *stage_find_builtin(const StageRecord *record, uint32_t builtin);
void stage_occupy(StageSlot *slot, const StageField *field, StageNode *node);
/* Places a field that is no built-in. */
void stage_place_field(Shader *shader, StageRecord *record, const StageField *field);
void stage_widen(Shader *shader, StageSlot *slot, uint32_t components);
/* Changes slots as the requests say, and with `adds` adds those of the record's rate that are missing. */
void stage_apply_requests(Shader *shader, StageRecord *record, const StageRequestList *requests, bool adds);

/* ---- records.c */

/* Orders the slots, gives them attributes or offsets, and makes the struct, named for the entry point and `suffix`. */
void stage_seal(Shader *shader, StageRecord *record, const char *suffix);

typedef struct StageExtent {
    uint32_t size, alignment;
} StageExtent;

/* How Metal lays out a type. */
StageExtent stage_extent(Shader *shader, const IrType *type);

static inline uint32_t stage_align(uint32_t offset, uint32_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

#endif
