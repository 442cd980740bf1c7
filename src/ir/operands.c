#include "ir/operands.h"

void ir_refuse_op(Shader *shader, const IrInst *inst) {
    ir_unsupported(shader, "smelt has no translation of %s to Metal; rewrite the shader without it",
                   ir_op_name(inst->op));
}

void ir_expect(Shader *shader, const IrInst *inst, bool rule, const char *fault) {
    if (!rule)
        ir_invalid(shader, "%s has %s", ir_op_name(inst->op), fault);
}

IrInst *ir_checked_operand(Shader *shader, const IrInst *inst, uint32_t index) {
    ir_expect(shader, inst, index < inst->operand_count, "too few operands");
    return ir_operand(inst, index);
}

IrInst *ir_number_operand(Shader *shader, const IrInst *inst, uint32_t index) {
    IrInst *value = ir_checked_operand(shader, inst, index);
    ir_expect(shader, inst, ir_is_scalar_or_vector(value->type), "an operand that is no scalar or vector");
    return value;
}

IrInst *ir_operand_as(IrBuilder *b, const IrInst *inst, uint32_t index, IrScalar scalar, uint32_t count) {
    return ir_convert_components(b, scalar, ir_components(b, ir_number_operand(b->shader, inst, index), 0, count));
}

IrInst *ir_components(IrBuilder *b, IrInst *value, uint32_t first, uint32_t count) {
    if (first + count > value->type->count)
        ir_invalid(b->shader, "an operand has %u components where %u are needed", value->type->count, first + count);
    if (count == value->type->count)
        return value;
    if (count == 1)
        return ir_extract(b, value, first);
    char letters[5] = {0};
    memcpy(letters, &"xyzw"[first], count);
    return ir_swizzle(b, value, letters);
}

IrInst *ir_convert_components(IrBuilder *b, IrScalar scalar, IrInst *value) {
    return ir_convert(b, ir_basic(b->shader, scalar, value->type->count), value);
}

void ir_replace_converted(IrBuilder *b, IrInst *inst, IrInst *value) {
    if (value->type != inst->type) {
        bool fits = ir_is_scalar_or_vector(inst->type) && ir_is_scalar_or_vector(value->type) &&
                    inst->type->count == value->type->count;
        ir_expect(b->shader, inst, fits, "the wrong result type");
        value = ir_convert(b, inst->type, value);
    }
    ir_replace(inst, value);
}

IrInst *ir_load_builtin(IrBuilder *b, SpvBuiltIn builtin, IrScalar scalar, uint32_t count) {
    return ir_load(b, ir_builtin_input(b->shader, builtin, ir_basic(b->shader, scalar, count)));
}

void ir_forget_variable(Shader *shader, IrInst *variable) {
    uint32_t kept = 0;
    list_for_each (IrInst *, other, &shader->variables) {
        if (*other != variable)
            shader->variables.items[kept++] = *other;
    }
    shader->variables.count = kept;
}

IrInst *ir_make_private(Shader *shader, IrInst *variable) {
    IrInst *copy = ir_add_global(shader, ir_pointer(shader, variable->type->element, IR_THREAD, 0), variable->name);
    ir_forget_variable(shader, variable);
    ir_replace_root(shader, variable, copy);
    return copy;
}
