// Calls: to DXIL's operations, to LLVM's intrinsics, and to the functions that dxc did not inline.
#include "bytecode/dxil/translator.h"
#include <string.h>

static bool has_prefix(const char *name, const char *prefix) {
    return name && strncmp(name, prefix, strlen(prefix)) == 0;
}

DxilOp dxil_opcode(const LlvmValue *inst) {
    bool is_operation = inst->op == LLVM_CALL && inst->operand_count && inst->operands[0]->op == LLVM_NUMBER &&
                        inst->operands[0]->bits < DXIL_NO_OP && has_prefix(inst->callee->name, "dx.op.");
    return is_operation ? (DxilOp)inst->operands[0]->bits : DXIL_NO_OP;
}

const LlvmValue *dxil_argument(Translator *t, uint32_t index) {
    if (index + 1 >= t->inst->operand_count)
        dxil_damaged(t->arena, "a call to %s has too few arguments", t->inst->callee->name);
    return t->inst->operands[index + 1];
}

DxValue dxil_operand(Translator *t, uint32_t index) {
    DxValue value = dxil_value(t, dxil_argument(t, index));
    if (value.type.count != 1)
        dx_unsupported(t->w, "smelt has %s only for scalars; compile for shader model 6.8 or lower",
                       t->inst->callee->name);
    return value;
}

DxValue dxil_scalar(Translator *t, uint32_t index, DxScalar scalar) {
    const LlvmValue *argument = dxil_argument(t, index);
    if (argument->op == LLVM_UNDEF)
        return dx_constant(t->w, dx_type(scalar, 1), 0);
    if (argument->op == LLVM_NUMBER && argument->type->bits == 8) // which has no type of its own here
        return dx_constant(t->w, dx_type(scalar, 1), argument->bits);
    return dxil_fit(t, dxil_operand(t, index), scalar);
}

DxValue dxil_optional(Translator *t, uint32_t index, DxScalar scalar) {
    return dxil_argument(t, index)->op == LLVM_UNDEF ? (DxValue){0} : dxil_scalar(t, index, scalar);
}

DxValue dxil_vector(Translator *t, uint32_t first, uint32_t count, DxScalar scalar) {
    dxil_argument(t, first + count - 1);
    return dxil_join(t, count, t->inst->operands + 1 + first, scalar);
}

uint32_t dxil_literal(Translator *t, uint32_t index, uint32_t limit) {
    const LlvmValue *argument = dxil_argument(t, index);
    if (argument->op != LLVM_NUMBER || argument->bits >= limit)
        dxil_damaged(t->arena, "argument %u of %s must be a constant below %u", index + 1, t->inst->callee->name,
                     limit);
    return (uint32_t)argument->bits;
}

uint32_t dxil_function_id(Translator *t, const LlvmValue *function) {
    Meaning *meaning = &t->meanings[function->index];
    if (!meaning->id) {
        meaning->id = dx_new_id(t->w);
        list_push(t->arena, &t->functions, function);
    }
    return meaning->id;
}

static bool is_ray_parameter(const Pointer *pointer) {
    return pointer->storage >= SpvStorageClassIncomingCallableDataKHR;
}

// A parameter points to a local variable, so a payload, or a part of one, is passed as a copy.
static void call_function(Translator *t) {
    const LlvmValue *call = t->inst;
    const Pointer **copied = arena_array(t->arena, const Pointer *, call->operand_count);
    uint32_t *words = arena_array(t->arena, uint32_t, call->operand_count + 1);
    words[0] = dxil_function_id(t, call->callee);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const LlvmValue *argument = call->operands[i];
        t->constant_steps = 0;
        const Pointer *pointer =
            argument->type->kind == LLVM_POINTER ? dxil_meaning_as(t, argument, MEANS_POINTER).pointer : NULL;
        words[i + 1] = pointer ? dxil_address(t, pointer) : dxil_id(t, argument);
        if (pointer && is_ray_parameter(pointer)) {
            uint32_t type = dxil_type_id(t, pointer->target), original = words[i + 1];
            words[i + 1] = dx_variable(t->w, SpvStorageClassFunction, type, "copy", 0);
            dxil_copy(t, type, words[i + 1], original);
            copied[i] = pointer->storage == SpvStorageClassHitAttributeKHR ? NULL : pointer;
        }
    }
    uint32_t id = dx_emit(t->w, SpvOpFunctionCall, dxil_type_id(t, call->type), call->operand_count + 1, words);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (!copied[i])
            continue;
        uint32_t type = dxil_type_id(t, copied[i]->target);
        dxil_copy(t, type, dxil_address(t, copied[i]), words[i + 1]);
    }
    if (call->type->kind != LLVM_VOID)
        dxil_define_id(t, id);
}

static _Noreturn void refuse(Translator *t) {
    const char *name = t->inst->callee->name ? t->inst->callee->name : "a function without a name";
    if (!has_prefix(name, "dx.op."))
        dx_unsupported(t->w, "the shader calls %s, which has no body; link it with `dxc -link` first",
                       dxil_plain_name(t, name));
    dx_unsupported(t->w, "smelt has no translation of the DXIL operation %s to Metal; rewrite the shader without it",
                   name);
}

void dxil_translate_call(Translator *t) {
    static bool (*const families[])(Translator *, DxilOp) = {
        dxil_signature_operation, dxil_math_operation,    dxil_constant_operation,  dxil_buffer_operation,
        dxil_handle_operation,    dxil_texture_operation, dxil_stage_operation,     dxil_bit_operation,
        dxil_wave_operation,      dxil_mesh_operation,    dxil_ray_query_operation, dxil_ray_stage_operation};
    const LlvmValue *callee = t->inst->callee;
    if (callee->function) {
        call_function(t);
        return;
    }
    if (has_prefix(callee->name, "llvm.dbg.") || has_prefix(callee->name, "llvm.lifetime."))
        return;
    DxilOp op = dxil_opcode(t->inst);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (families[i](t, op))
            return;
    refuse(t);
}
