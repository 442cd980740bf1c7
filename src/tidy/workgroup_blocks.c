/* Threadgroup variables with an explicit layout all start at one address, so they become casts of one array.
 *
 *     shared A { uint words[8]; };         threadgroup uint4 shared_memory[2];
 *     shared B { vec4 rows[2]; };    ->    ((threadgroup A*)&shared_memory)->words ... */
#include "tidy/passes.h"

static bool is_block(const IrInst *inst) {
    return inst->op == IR_VARIABLE && inst->variable->storage == SpvStorageClassWorkgroup && inst->type->layout &&
           inst->type->layout->declared;
}

void tidy_workgroup_blocks(Shader *shader) {
    uint32_t size = 0, alignment = 1;
    ir_for_each (inst, &shader->globals->body) {
        if (!is_block(inst))
            continue;
        const IrLayout *layout = inst->type->layout;
        if (layout->open_ended)
            ir_unsupported(shader,
                           "a specialization constant sizes the threadgroup block %s; freeze it, or use a literal",
                           ir_describe(shader, inst));
        size = layout->size > size ? layout->size : size;
        alignment = layout->assumed_alignment > alignment ? layout->assumed_alignment : alignment;
    }
    if (!size)
        return;
    const IrType *unit = ir_basic(shader, alignment > 16 ? IR_ULONG : IR_UINT, 4);
    const IrType *array = ir_array(shader, unit, (size - 1) / (unit->bits / 2u) + 1, IR_ARRAY_PLAIN);
    IrInst *memory = ir_add_global(shader, ir_pointer(shader, array, IR_THREADGROUP, 0), "shared_memory");
    IrBuilder b = ir_at_end(shader, &shader->globals->body);
    ir_for_each (inst, &shader->globals->body)
        if (is_block(inst))
            ir_replace(inst, ir_pointer_cast(&b, inst->type, memory));
}
