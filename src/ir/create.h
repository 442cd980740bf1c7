/* The one place where instructions are made. It is inline for the commonest builders and the reader, where the op and
 * the number of operands are constants. All others go through build.h. */
#ifndef IR_CREATE_H
#define IR_CREATE_H

#include "ir/build.h"

/* In no region, and with its operands still to fill in. */
static inline IrInst *ir_new(Shader *shader, uint32_t op, const IrType *type, uint32_t operand_count) {
    ir_spend(shader, 1 + operand_count / 8);
    if (op < IR_GLSL)
        shader->classes_used |= 1u << spirv_op_shape(op)->op_class;
    shader->ops_used[op / 64] |= UINT64_C(1) << op % 64;
    IrInst *inst = arena_alloc(&shader->arena, sizeof *inst + operand_count * sizeof(IrInst *));
    inst->op = (uint16_t)op;
    inst->type = type;
    inst->operand_count = operand_count;
    inst->operands = (IrInst **)(inst + 1);
    inst->number = shader->inst_count++;
    inst->word_offset = shader->arena.failure->word_offset;
    return inst;
}

static inline IrInst *ir_new_with(Shader *shader, uint32_t op, const IrType *type, IrInst *operand) {
    IrInst *inst = ir_new(shader, op, type, 1);
    inst->operands[0] = operand;
    return inst;
}

static inline IrInst *ir_new_with_two(Shader *shader, uint32_t op, const IrType *type, IrInst *first, IrInst *second) {
    IrInst *inst = ir_new(shader, op, type, 2);
    inst->operands[0] = first;
    inst->operands[1] = second;
    return inst;
}

static inline IrInst *ir_put(const IrBuilder *b, IrInst *inst) {
    ir_insert(inst, b->region, b->before);
    return inst;
}

static inline IrInst *ir_put_store(const IrBuilder *b, IrInst *pointer, IrInst *value) {
    b->shader->has_stores_of_parts |= (pointer->op == IR_ELEMENT) & (value->op == IR_EXTRACT);
    return ir_put(b, ir_new_with_two(b->shader, IR_STORE, b->shader->nothing, pointer, value));
}

#endif
