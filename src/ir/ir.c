/* Walking and relinking the tree. */
#include "ir/ir.h"

static IrInst *first_from(const IrInst *owner, const IrRegion *region) {
    for (; region < owner->regions + owner->region_count; region++)
        if (region->first)
            return region->first;
    return NULL;
}

IrInst *ir_next_after(const IrInst *inst) {
    while (!inst->next) {
        const IrInst *owner = inst->region->owner;
        if (!owner)
            return NULL;
        IrInst *sibling = first_from(owner, inst->region + 1);
        if (sibling)
            return sibling;
        inst = owner;
    }
    return inst->next;
}

IrInst *ir_next_across_regions(const IrInst *inst) {
    IrInst *child = inst->region_count ? first_from(inst, inst->regions) : NULL;
    return child ? child : ir_next_after(inst);
}

IrInst *ir_update_operand(const IrInst *inst, uint32_t index) {
    return inst->operands[index] = ir_resolve(inst->operands[index]);
}

/* The instruction keeps `next` and `region`, so that a walk which stands on it can go on. */
void ir_remove(IrInst *inst) {
    IrRegion *region = inst->region;
    if (!region || (inst->previous ? inst->previous->next : region->first) != inst)
        return;
    *(inst->previous ? &inst->previous->next : &region->first) = inst->next;
    *(inst->next ? &inst->next->previous : &region->last) = inst->previous;
    inst->previous = NULL;
}

void ir_replace(IrInst *inst, IrInst *value) {
    value = ir_resolve(value);
    if (value == inst)
        return;
    bool is_newer = value->number > inst->number;
    if (!value->name && value->region && is_newer)
        value->name = inst->name;
    if (value->region)
        value->flags |= inst->flags & IR_COMPILE_TIME;
    ir_remove(inst);
    inst->replaced_by = value;
}

void ir_splice(IrRegion *from, IrRegion *region, IrInst *before) {
    for (IrInst *inst = from->first, *next; inst; inst = next) {
        next = inst->next;
        ir_insert(inst, region, before);
    }
    from->first = from->last = NULL;
}

uint32_t ir_allowed_fast_math(uint32_t mode) {
    return mode & SpvFPFastMathModeFastMask ? SMELT_FAST_MATH_ALL : mode & SMELT_FAST_MATH_ALL;
}

const char *ir_op_name(uint32_t op) {
    static const char *const names[IR_OP_END - IR_FIRST_OP] = {
        "constant",    "composite", "zero",           "spec_constant", "variable", "parameter", "member",
        "element",     "offset",    "pointer_cast",   "load",          "store",    "construct", "extract",
        "subscript",   "swizzle",   "unary",          "binary",        "ternary",  "metal",     "call",
        "if",          "loop",      "block",          "switch",        "break",    "continue",  "return",
        "unreachable", "line",      "trinary_minmax", "debug_printf",  "companion"};
    if (op >= IR_FIRST_OP)
        return names[op - IR_FIRST_OP];
    return op >= IR_GLSL ? spirv_glsl_name(op - IR_GLSL) : spirv_op_name(op);
}
