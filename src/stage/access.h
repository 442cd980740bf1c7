/* What the stage passes share: how to reach a slot, a holder, or a value that Metal passes in. */
#ifndef STAGE_ACCESS_H
#define STAGE_ACCESS_H

#include "resource/requests.h"
#include "stage/plan.h"

/* ---- access.c. `vertex` is the index into a variable's outer array, or null if it has none. */

/* The memory that holds a node in its own type, or null if there is none. */
IrInst *stage_pointer(IrBuilder *b, const StageNode *node, IrInst *vertex);
/* These go to the leaf's slot, whatever holds it. `interpolation` is an InterpolateAt instruction, or null. */
IrInst *stage_read_leaf(IrBuilder *b, const StageNode *leaf, IrInst *vertex, const IrInst *interpolation);
void stage_write_leaf(IrBuilder *b, const StageNode *leaf, IrInst *vertex, IrInst *value);
void stage_write_component(IrBuilder *b, const StageNode *leaf, IrInst *vertex, uint32_t index, IrInst *value);
/* A pointer to the slot. */
IrInst *stage_member_at(IrBuilder *b, const StageSlot *slot, IrInst *vertex);
/* Copies between the holders in a tree and their slots, inward or outward as the variable goes. */
void stage_copy_holders(IrBuilder *b, const StageVariable *variable, const StageNode *node, IrInst *vertex);
/* The same for all inputs or all outputs that have no outer array. */
void stage_copy_variables(IrBuilder *b, bool outward);

/* ---- values.c */

/* A variable in threadgroup memory. */
IrInst *stage_add_shared(Shader *shader, const IrType *type, const char *name);
/* A parameter of the entry point that Metal knows by its type. */
IrInst *stage_add_object(Shader *shader, const IrType *type, const char *name);
/* An auxiliary buffer as an array. */
IrInst *stage_buffer(Shader *shader, SmeltAuxKind kind, const IrType *element, IrSpace space, uint32_t qualifiers);
/* A word of an auxiliary buffer of uints. */
IrInst *stage_buffer_word(IrBuilder *b, SmeltAuxKind kind, uint32_t index);
/* The control points in each patch, for an evaluation shader. */
uint32_t stage_control_points(Shader *shader);
/* The patch of a tessellation shader. A surplus thread reads the last patch, and writes one of its own. */
IrInst *stage_patch_index(IrBuilder *b, bool for_writing);
/* A built-in that is one uint, as the shader sees it. Only passes before system_values can ask. */
IrInst *stage_system_value(IrBuilder *b, SpvBuiltIn builtin);
/* A barrier for threadgroup memory, and in a control shader for the buffers that hold its outputs. */
IrInst *stage_barrier(IrBuilder *b);
/* The vertex at a place of the draw, before the base is added: what the index buffer has there, if there is one. */
IrInst *stage_indexed_vertex(IrBuilder *b, IrInst *place);
/* How many threads a threadgroup has. */
IrInst *stage_thread_count(IrBuilder *b);

/* ---- parameters.c */

/* What Metal passes to this kind of function for a built-in; fails if there is nothing. */
IrInst *stage_parameter(IrBuilder *b, uint32_t builtin);
/* For VertexIndex or InstanceIndex: its base, which is null on devices that draw without; and the index less that. */
IrInst *stage_draw_base(IrBuilder *b, uint32_t index);
IrInst *stage_index_from_zero(IrBuilder *b, uint32_t index);
/* Takes STAGE_GRID_SIZE or STAGE_GRID_ORIGIN. */
IrInst *stage_grid(IrBuilder *b, uint32_t which);
/* Names such a parameter for a variable that it replaces, unless it has replaced another already. */
void stage_name_parameter(Shader *shader, const IrInst *variable, const char *name);

/* ---- rewrite.c */

/* Rewrites one access to a stage variable into accesses to slots and holders. */
void stage_rewrite(Shader *shader, const StageAccess *access);

/* ---- mesh.c */

/* The parameter that takes the records `out` and `shared_out`. */
IrInst *stage_declare_mesh(Shader *shader);

/* ---- exit.c */

/* Completes `out` once the shader's own outputs are in it. */
void stage_finish_outputs(IrBuilder *b);

static inline const IrType *stage_uint(Shader *shader) {
    return ir_basic(shader, IR_UINT, 1);
}

static inline IrInst *stage_member(IrBuilder *b, const StageSlot *slot) {
    return stage_member_at(b, slot, NULL);
}

static inline IrInst *stage_compute(IrBuilder *b, IrInst *left, IrOperator symbol, IrInst *right) {
    return ir_binary(b, left->type, left, symbol, right);
}

/* Builds `if (left symbol right)`, and returns a builder inside it. */
static inline IrBuilder stage_when(IrBuilder *b, IrInst *left, IrOperator symbol, IrInst *right) {
    IrInst *test = ir_binary(b, ir_basic(b->shader, IR_BOOL, 1), left, symbol, right);
    return ir_at_end(b->shader, &ir_if(b, test)->regions[0]);
}

static inline void stage_leave_from(IrBuilder *b, IrInst *index, IrInst *count) {
    IrBuilder surplus = stage_when(b, index, IR_GE, count);
    ir_return(&surplus, NULL);
}

static inline IrBuilder stage_in_first_thread(IrBuilder *b) {
    return stage_when(b, stage_system_value(b, SpvBuiltInLocalInvocationIndex), IR_EQ, ir_uint(b->shader, 0));
}

#endif
