/* Translates what treats pointers as numbers: conversions, comparisons and differences.
 *
 *     OpConvertUToPtr %address   ->   (device Node*)address */
#include "legalize/passes.h"

static IrInst *pointer_operand(Shader *shader, IrInst *inst, uint32_t index) {
    IrInst *pointer = ir_operand(inst, index);
    if (pointer->type->kind != IR_TYPE_POINTER)
        ir_invalid(shader, "%s takes a pointer", ir_op_name(inst->op));
    return pointer;
}

/* Apple's compiler takes ulong for an address even before MSL 2.2, but no variable is known to hold one. */
static const IrType *address_type(Shader *shader) {
    if (shader->options->force_temporary)
        ir_require(shader, 22, 22, "an address in a variable, as --force-temporary makes,");
    return ir_basic(shader, IR_ULONG, 1);
}

/* A vector holds the address's bits; a scalar holds its value. */
static IrInst *convert_address(IrBuilder *b, const IrType *type, IrInst *value) {
    if (type->kind == IR_TYPE_VECTOR || value->type->kind == IR_TYPE_VECTOR)
        return ir_bitcast(b, type, value);
    return ir_convert(b, type, ir_convert(b, ir_with_sign(b->shader, value->type, false), value));
}

static IrInst *lower_conversion(IrBuilder *b, IrInst *inst) {
    IrInst *value = ir_operand(inst, 0);
    bool from_pointer = value->type->kind == IR_TYPE_POINTER, to_pointer = inst->type->kind == IR_TYPE_POINTER;
    if (from_pointer && to_pointer)
        return inst->type->element->kind == IR_TYPE_VOID && !ir_is_physical(inst->type)
                   ? value
                   : ir_pointer_cast(b, inst->type, value);
    if (to_pointer)
        return ir_pointer_cast(b, inst->type, convert_address(b, address_type(b->shader), value));
    if (!from_pointer)
        return NULL;
    IrInst *address = ir_metal(b, address_type(b->shader), METAL("reinterpret_cast<ulong>($&0)"), IR_ARGS(value));
    return convert_address(b, inst->type, address);
}

static IrInst *as_bytes(IrBuilder *b, IrInst *pointer) {
    const IrType *bytes =
        ir_pointer(b->shader, ir_basic(b->shader, IR_CHAR, 1), (IrSpace)pointer->type->space, IR_CONST);
    return ir_pointer_cast(b, bytes, pointer);
}

/* A column of a row-major matrix has no address, but its first component has. */
static IrInst *comparable(IrBuilder *b, IrInst *pointer) {
    const IrLayout *layout = pointer->type->layout;
    return layout && layout->form == IR_LAYOUT_COLUMN ? ir_part(b, pointer, 0) : pointer;
}

static IrInst *lower_comparison(IrBuilder *b, IrInst *inst) {
    IrInst *left = comparable(b, pointer_operand(b->shader, inst, 0));
    IrInst *right = comparable(b, pointer_operand(b->shader, inst, 1));
    if (left->op != IR_ZERO && right->op != IR_ZERO && ir_stored_type(left->type) != ir_stored_type(right->type)) {
        left = as_bytes(b, left);
        right = as_bytes(b, right);
    }
    return ir_binary(b, inst->type, left, inst->op == SpvOpPtrEqual ? IR_EQ : IR_NE, right);
}

static IrInst *lower_difference(IrBuilder *b, IrInst *inst) {
    IrInst *left = pointer_operand(b->shader, inst, 0), *right = pointer_operand(b->shader, inst, 1);
    if (!inst->index)
        return ir_metal(b, inst->type, METAL("$T($&0 - $&1)"), IR_ARGS(left, ir_pointer_cast(b, left->type, right)));
    IrInst *stride = ir_constant(b->shader, ir_basic(b->shader, IR_INT, 1), inst->index);
    return ir_metal(b, inst->type, METAL("$T(($&0 - $&1) / $2)"),
                    IR_ARGS(as_bytes(b, left), as_bytes(b, right), stride));
}

static IrInst *lower(Shader *shader, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    switch (inst->op) {
    case SpvOpConvertUToPtr:
    case SpvOpConvertPtrToU:
    case SpvOpBitcast: return lower_conversion(&b, inst);
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual: return lower_comparison(&b, inst);
    case SpvOpPtrDiff: return lower_difference(&b, inst);
    default: return NULL;
    }
}

void legalize_pointers(Shader *shader) {
    ir_rewrite(shader, lower);
}
