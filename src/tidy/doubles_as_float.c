/* --doubles-as-float. Arithmetic on doubles is done in float. Buffers and the interface keep their types, and a chain
 * of operations converts only at its ends. So does a private variable that is only loaded and stored:
 *
 *     double y = data.x * data.x;   ->   float y = float(data.x) * float(data.x);
 *     data.y = y + 1.0lf;                data.y = double(y + 1.0); */
#include "ir/operands.h"
#include "tidy/passes.h"
#include "tidy/variable_uses.h"

/* The type with another scalar. */
static const IrType *made_of(Shader *shader, IrScalar scalar, const IrType *type) {
    if (type->kind == IR_TYPE_MATRIX)
        return ir_matrix(shader, made_of(shader, scalar, type->element), type->count);
    return ir_basic(shader, scalar, type->count);
}

static IrInst *converted(IrBuilder *b, IrScalar scalar, IrInst *value) {
    const IrType *type = made_of(b->shader, scalar, value->type);
    if (value->op == IR_CONSTANT)
        return ir_float(b->shader, type, ir_float_value(value));
    if (scalar == IR_FLOAT && value->op == SpvOpFConvert && ir_operand(value, 0)->type == type)
        return ir_operand(value, 0);
    if (value->op != IR_COMPOSITE && value->op != IR_CONSTRUCT && type->kind != IR_TYPE_MATRIX)
        return ir_build(b, SpvOpFConvert, type, IR_ARGS(value));
    bool is_constructor = value->op == IR_COMPOSITE || value->op == IR_CONSTRUCT;
    uint32_t count = is_constructor ? value->operand_count : type->count;
    IrInst *parts[4];
    for (uint32_t i = 0; i < count; i++)
        parts[i] = converted(b, scalar, is_constructor ? ir_operand(value, i) : ir_extract(b, value, i));
    return ir_construct(b, type, count, parts);
}

static bool is_narrowed_variable(const IrInst *root) {
    const VariableUses *uses = tidy_uses_of(root);
    return uses && !uses->escapes && root->type->space == IR_THREAD && !root->type->id;
}

/* Whether a pointer leads into a variable that has become one of floats. */
static bool holds_floats(IrInst *pointer) {
    return is_narrowed_variable(ir_path_root(pointer)) && pointer->type->element->scalar->basic == IR_FLOAT;
}

static bool was_float(const IrInst *value) {
    return ir_is_double(value->type) && value->op == SpvOpFConvert &&
           ir_operand(value, 0)->type->scalar->basic == IR_FLOAT;
}

/* Whether the instruction only chooses among doubles that are known, or have been computed in float. */
static bool chooses_floats(const IrInst *select) {
    for (uint32_t i = 1; i < 3; i++)
        if (!was_float(ir_operand(select, i)) && !ir_is_constant(ir_operand(select, i)))
            return false;
    return true;
}

static bool runs_in_float(const IrInst *inst) {
    switch (inst->op) {
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
    case SpvOpGroupNonUniformFAdd:
    case SpvOpGroupNonUniformFMul:
    case SpvOpGroupNonUniformFMin:
    case SpvOpGroupNonUniformFMax: return true;
    case SpvOpSelect: return chooses_floats(inst);
    case SpvOpFConvert:
    case IR_EXTRACT:
    case IR_SWIZZLE: return was_float(ir_operand(inst, 0));
    case IR_LOAD:
    case IR_STORE: return holds_floats(ir_operand(inst, 0));
    case IR_GLSL + GlslModfStruct:
    case IR_GLSL + GlslFrexpStruct: return false;
    default: return ir_computes(inst);
    }
}

static void narrow_pointer(Shader *shader, IrInst *pointer) {
    const IrType *target = made_of(shader, IR_FLOAT, pointer->type->element);
    pointer->type = ir_pointer(shader, target, IR_THREAD, pointer->type->qualifiers);
}

static IrInst *lower(Shader *shader, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    if (inst->type->kind == IR_TYPE_POINTER && ir_is_double(inst->type->element)) {
        bool is_narrowed = inst->op == IR_ELEMENT ? holds_floats(ir_operand(inst, 0)) : is_narrowed_variable(inst);
        if (is_narrowed)
            narrow_pointer(shader, inst);
        if (is_narrowed && inst->op == IR_VARIABLE && inst->operand_count)
            inst->operands[0] = converted(&b, IR_FLOAT, ir_operand(inst, 0));
        return NULL;
    }
    if (inst->op == SpvOpFConvert && inst->type->bits == 32 && ir_is_double(ir_operand(inst, 0)->type))
        return converted(&b, IR_FLOAT, ir_operand(inst, 0));
    if (!runs_in_float(inst))
        return NULL;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_is_double(ir_operand(inst, i)->type))
            inst->operands[i] = converted(&b, IR_FLOAT, ir_operand(inst, i));
    if (!ir_is_double(inst->type))
        return NULL;
    IrInst *narrow = ir_copy(shader, inst);
    narrow->type = made_of(shader, IR_FLOAT, inst->type);
    inst->name = NULL;
    ir_insert(narrow, b.region, b.before);
    return converted(&b, IR_DOUBLE, narrow);
}

void tidy_doubles_as_float(Shader *shader) {
    shader->has_stale_pointers = true;
    tidy_variable_uses(shader);
    ir_rewrite(shader, lower);
}
