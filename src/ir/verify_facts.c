/* Tells, for one instruction, which facts it proves false. */
#include "ir/operands.h"
#include "ir/verify.h"

static IrFacts refuted_by_variable(const IrInst *inst) {
    const IrVariable *variable = inst->variable;
    const IrType *held = ir_innermost(inst->type->element);
    bool is_builtin = variable->builtin != SMELT_NONE;
    switch (variable->storage) {
    case SpvStorageClassWorkgroup:
        return (inst->operand_count ? FACT(NO_SHARED_INITIALIZERS) : 0) |
               (inst->type->layout && inst->type->layout->declared ? FACT(NO_WORKGROUP_BLOCKS) : 0);
    case SpvStorageClassOutput: return FACT(NO_VARYINGS) | (inst->operand_count ? FACT(NO_OUTPUT_INITIALIZERS) : 0);
    case SpvStorageClassInput:
        return (!is_builtin || variable->stage_variable ? FACT(NO_VARYINGS) : 0) |
               (variable->used ? FACT(NO_BUILTIN_INPUTS) : 0) |
               (variable->builtin == SpvBuiltInHelperInvocation ? FACT(NO_HELPER_INPUT) : 0);
    case SpvStorageClassUniformConstant:
        return (is_builtin && !variable->resource ? FACT(NO_HEAPS) : 0) |
               (!is_builtin && !variable->resource ? FACT(RESOURCES) : 0) |
               (held->kind == IR_TYPE_IMAGE && !held->image.metal.is_chosen ? FACT(IMAGE_TYPES) : 0);
    default: return 0;
    }
}

/* C's `break` leaves the innermost loop, block or switch. Its `continue` passes through switches. */
static bool is_c_jump(const IrInst *jump) {
    const IrInst *owner = jump->region->owner;
    while (owner->op == IR_IF || (owner->op == IR_SWITCH && jump->op == IR_CONTINUE))
        owner = owner->region->owner;
    return owner == jump->target;
}

static IrFacts refuted_by_op(const IrInst *inst) {
    switch (inst->op) {
    case IR_VARIABLE: return refuted_by_variable(inst);
    case IR_BREAK:
    case IR_CONTINUE: return is_c_jump(inst) ? 0 : FACT(C_JUMPS);
    case IR_COMPANION: return FACT(NO_COMPANIONS);
    case IR_DEBUG_PRINTF: return FACT(NO_DEBUG_PRINTF);
    case SpvOpImageTexelPointer: return FACT(NO_TEXEL_POINTERS);
    case SpvOpArrayLength:
    case SpvOpSampledImage:
    case SpvOpImage: return FACT(COMPANIONS_TRACED);
    case SpvOpRayQueryInitializeKHR:
    case SpvOpRayQueryProceedKHR: return FACT(NO_RAY_OPS);
    case SpvOpEmitVertex:
    case SpvOpEmitStreamVertex:
    case SpvOpEndPrimitive:
    case SpvOpEndStreamPrimitive: return FACT(NO_EMITS);
    case SpvOpSetMeshOutputsEXT: return FACT(NO_MESH_OPS);
    case SpvOpEmitMeshTasksEXT: return FACT(NO_TASK_OPS);
    case SpvOpCooperativeMatrixLoadKHR:
    case SpvOpCooperativeMatrixStoreKHR:
    case SpvOpCooperativeMatrixMulAddKHR: return FACT(NO_COOPERATIVE_MATRIX_OPS);
    case SpvOpControlBarrier:
    case SpvOpMemoryBarrier: return FACT(NO_BARRIERS);
    case SpvOpKill:
    case SpvOpTerminateInvocation:
    case SpvOpDemoteToHelperInvocation:
    case SpvOpIsHelperInvocationEXT: return FACT(NO_DISCARDS);
    case SpvOpConvertUToPtr:
    case SpvOpConvertPtrToU:
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff: return FACT(NO_POINTER_OPS);
    default: return 0;
    }
}

static IrFacts refuted_by_class(const Shader *shader, const IrInst *inst) {
    switch (ir_class(inst)) {
    case SPIRV_CLASS_IMAGE: return inst->op == SpvOpSampledImage || inst->op == SpvOpImage ? 0 : FACT(NO_IMAGE_OPS);
    case SPIRV_CLASS_GROUP:
    case SPIRV_CLASS_NON_UNIFORM: return FACT(NO_SUBGROUP_OPS);
    case SPIRV_CLASS_ATOMIC: return FACT(NO_ATOMICS);
    case SPIRV_CLASS_DERIVATIVE:
        return ir_in_stage(shader, SpvExecutionModelFragment) ? 0 : FACT(NO_COMPUTE_DERIVATIVES);
    default: return 0;
    }
}

static bool uses_global_variable(const Shader *shader, const IrInst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrInst *operand = ir_operand(inst, i);
        if (operand->op == IR_VARIABLE && operand->region == &shader->globals->body &&
            operand->variable->home != IR_HOME_PROGRAM)
            return true;
    }
    return false;
}

IrFacts ir_facts_refuted_by(const Shader *shader, const IrInst *inst) {
    IrFacts refuted = refuted_by_op(inst) | refuted_by_class(shader, inst);
    if (inst->op < IR_FIRST_OP || inst->op > IR_LINE)
        refuted |= FACT(PRINTABLE);
    return refuted | (uses_global_variable(shader, inst) ? FACT(NO_GLOBALS) : 0);
}
