/* Keeps Metal's optimiser from assuming that accesses of different types never overlap.
 *
 * SPIR-V lets a shader reach one object through two types: by physical or selected pointers, by two views of a binding,
 * or by threadgroup blocks. C++ does not, unless the type is marked. In an address space where that can happen and
 * that the shader writes, every access goes through a marked type:
 *
 *     node->key = 9u;   ->   struct __attribute__((__may_alias__)) Node { ... };   node->key = 9u;
 *     *word = 7u;       ->   *(device aliased_uint*)word = 7u;
 *
 * Vectors, and so matrices, need no mark: clang lets them overlap anything. Neither do atomics. */
#include "legalize/passes.h"
#include "spirv/ray_pipeline.h"

static uint32_t space_bit(const IrInst *pointer) {
    return 1U << pointer->type->space;
}

static bool is_pointer(const IrInst *value) {
    return value->type->kind == IR_TYPE_POINTER;
}

/* The pointer that a chain of casts and offsets starts from. */
static const IrInst *uncast(Shader *shader, const IrInst *pointer) {
    while ((pointer->op == IR_POINTER_CAST || pointer->op == IR_OFFSET) && is_pointer(ir_operand(pointer, 0))) {
        ir_spend(shader, 1);
        pointer = ir_operand(pointer, 0);
    }
    return pointer;
}

/* Bytes may overlap anything already, a named type is an atomic, and what is const on both sides is not written. */
static bool changes_type(Shader *shader, const IrInst *cast) {
    const IrType *source = uncast(shader, cast)->type;
    const IrType *from = ir_stored_type(source), *to = ir_stored_type(cast->type);
    if (spirv_is_handle_pointer(shader->module, cast->type->id))
        return false;
    if (to == ir_basic(shader, IR_CHAR, 1) || to->kind == IR_TYPE_NAMED ||
        source->qualifiers & cast->type->qualifiers & IR_CONST)
        return false;
    return from->scalar != to->scalar;
}

/* A bit for each address space whose accesses need the mark. */
static uint32_t find_mixed_spaces(Shader *shader) {
    uint32_t mixed = shader->has_aliased_buffers ? 1U << IR_DEVICE : 0, written = 0;
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (inst->op == IR_POINTER_CAST && changes_type(shader, inst))
                mixed |= space_bit(inst);
            for (uint32_t i = 0; i < inst->operand_count; i++) {
                const IrInst *operand = ir_operand(inst, i);
                if (ir_is_physical(operand->type) && !spirv_is_handle_pointer(shader->module, operand->type->id))
                    mixed |= space_bit(operand);
                bool writes =
                    inst->op == IR_STORE ? i == 0 : inst->op == IR_METAL && inst->metal->effects & IR_WRITES_ANY;
                if (writes && is_pointer(operand))
                    written |= space_bit(operand);
            }
        }
    }
    return mixed & written;
}

static IrInst *marked_pointer(IrBuilder *b, IrInst *pointer) {
    const IrType *type = ir_qualified(b->shader, pointer->type, IR_MAY_ALIAS);
    if (pointer->op == IR_OFFSET)
        return ir_offset(b, ir_pointer_cast(b, type, ir_operand(pointer, 0)), ir_operand(pointer, 1), 0);
    return ir_pointer_cast(b, type, pointer);
}

static void mark_access(Shader *shader, IrInst *access) {
    IrInst *pointer = ir_operand(access, 0), *step = pointer;
    const IrType *target = ir_stored_type(pointer->type);
    if (target->record)
        target->record->may_alias = true;
    /* What is reached through a member takes the mark of its struct. */
    while (step->op == IR_ELEMENT)
        step = ir_operand(step, 0);
    if (step->op == IR_MEMBER) {
        ir_stored_type(ir_operand(step, 0)->type)->record->may_alias = true;
        return;
    }
    bool is_component =
        pointer->op == IR_ELEMENT && ir_stored_type(ir_operand(pointer, 0)->type)->kind == IR_TYPE_VECTOR;
    if (step->op != IR_VARIABLE && !is_component && (ir_is_scalar(target) || target->kind == IR_TYPE_POINTER)) {
        IrBuilder b = ir_before(shader, access);
        access->operands[0] = marked_pointer(&b, pointer);
    }
}

void legalize_aliasing(Shader *shader) {
    uint32_t spaces = find_mixed_spaces(shader);
    for (IrFunction *function = shader->globals->next; spaces && function; function = function->next)
        ir_for_each_deep (inst, function)
            if ((inst->op == IR_LOAD || inst->op == IR_STORE) && spaces & space_bit(ir_operand(inst, 0)))
                mark_access(shader, inst);
}
