/* --relaxed-as-half. What is marked RelaxedPrecision is stored and computed in half.
 *
 *     mediump vec4 t = texture(image, uv);   ->   half4 t = image.sample(imageSmplr, in.uv);
 *     color = t * t;                              out.color = float4(t * t);
 *
 * relaxed_storage.c chooses the variables. Then one walk gives each value its type, and converts an operand only where
 * it has another precision than its user wants. Callers go first, since a pointer parameter follows its arguments. */
#include "tidy/relaxed.h"

typedef struct Note {
    const IrType *original; /* null if it has kept its type */
    IrInst *narrow_twin;    /* its conversion to half, which all users share */
} Note;

typedef LIST(IrInst *) Calls;

typedef struct Narrower {
    Shader *shader;
    IrFunction *function;
    Note *notes;  /* by instruction number, for all that the walk visits */
    Calls *calls; /* by callee */
    Map constants;
} Narrower;

static void retype(Narrower *n, IrInst *inst, const IrType *type) {
    if (type != inst->type)
        n->notes[inst->number].original = inst->type;
    inst->type = type;
}

static void narrow(Narrower *n, IrInst *inst) {
    const IrType *type = inst->type;
    if (type->kind != IR_TYPE_POINTER)
        retype(n, inst, relaxed_narrow_type(n->shader, type));
    else if (!type->layout && !ir_is_physical(type))
        retype(n, inst,
               ir_pointer(n->shader, relaxed_narrow_type(n->shader, type->element), (IrSpace)type->space,
                          type->qualifiers));
}

/* The type that the module gave it. */
static const IrType *original_type(const Narrower *n, const IrInst *value) {
    return ir_is_constant(value) || !n->notes[value->number].original ? value->type : n->notes[value->number].original;
}

static bool is_narrowed(const Narrower *n, const IrInst *value) {
    return original_type(n, value) != value->type;
}

/* ---- Operands */

static IrInst *narrow_twin(Narrower *n, IrInst *value, const IrType *type) {
    IrInst **twin = &n->notes[value->number].narrow_twin;
    IrBuilder b = value->region ? ir_after(n->shader, value) : ir_at_start(n->shader, &n->function->body);
    return *twin ? *twin : (*twin = ir_convert(&b, type, value));
}

static void give_type(Narrower *n, IrInst *user, uint32_t index, const IrType *type) {
    IrInst *value = ir_operand(user, index);
    if (type->kind == IR_TYPE_POINTER || ir_is_handle(ir_innermost(type)))
        return;
    IrBuilder b = ir_before(n->shader, user);
    bool is_local = !ir_is_constant(value) && value->region != &n->shader->globals->body;
    user->operands[index] = is_local && value->type != type && relaxed_is_single(value->type)
                                ? narrow_twin(n, value, type)
                                : relaxed_convert(&b, &n->constants, type, value);
}

static void narrow_operands(Narrower *n, IrInst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        give_type(n, inst, i, relaxed_narrow_type(n->shader, ir_operand(inst, i)->type));
}

static void restore_operands(Narrower *n, IrInst *inst, uint32_t first) {
    for (uint32_t i = first; i < inst->operand_count; i++)
        give_type(n, inst, i, original_type(n, ir_operand(inst, i)));
}

/* What the float operands of an instruction are. */
typedef struct Survey {
    bool has_half;
    bool has_relaxed; /* a float that is marked, such as an input */
    bool has_full;
    RelaxedFit fit; /* of the worst constant */
} Survey;

static Survey survey_operands(const Narrower *n, const IrInst *inst) {
    Survey survey = {.fit = RELAXED_EXACT};
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrInst *operand = ir_operand(inst, i);
        if (!relaxed_is_single(ir_innermost(original_type(n, operand))))
            continue;
        if (ir_is_constant(operand)) {
            RelaxedFit fit = relaxed_fit(n->shader, operand);
            survey.fit = fit < survey.fit ? fit : survey.fit;
        } else if (is_narrowed(n, operand)) {
            survey.has_half = true;
        } else if (operand->flags & IR_RELAXED) {
            survey.has_relaxed = true;
        } else {
            survey.has_full = true;
        }
    }
    return survey;
}

/* ---- Operations */

typedef enum Role {
    NEEDS_FLOAT,
    COMPUTES,       /* in half if it is marked */
    PICKS,          /* its result is made of its operands, so it does no good to convert them all */
    DIFFERENTIATES, /* likewise, and rounding its operand first would leave little of the result */
    TESTS,          /* its result is no float */
    SAMPLES,        /* its operands stay float */
} Role;

static Role role_of_glsl(uint32_t glsl) {
    if (glsl == GlslTanh || glsl == GlslAtan2) /* only their float forms are known to be right everywhere */
        return NEEDS_FLOAT;
    bool has_half_form = glsl <= GlslMatrixInverse || (glsl >= GlslFMin && glsl <= GlslFma) || glsl == GlslLdexp ||
                         (glsl >= GlslLength && glsl <= GlslRefract) || (glsl >= GlslNMin && glsl <= GlslNClamp);
    return has_half_form ? COMPUTES : NEEDS_FLOAT;
}

static Role role_of(uint32_t op) {
    switch (op) {
    case IR_CONSTRUCT:
    case SpvOpSelect:
    case SpvOpFNegate:
    case SpvOpTranspose: return PICKS;
    case IR_TRINARY_MINMAX:
    case SpvOpConvertSToF:
    case SpvOpConvertUToF: return COMPUTES;
    case SpvOpConvertFToS:
    case SpvOpConvertFToU: return TESTS;
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod:
    case SpvOpImageFetch:
    case SpvOpImageGather:
    case SpvOpImageRead: return SAMPLES;
    default: break;
    }
    if (op >= IR_GLSL)
        return role_of_glsl(op - IR_GLSL);
    switch (spirv_op_info(op)->op_class) {
    case SPIRV_CLASS_ARITHMETIC: return COMPUTES;
    case SPIRV_CLASS_DERIVATIVE: return DIFFERENTIATES;
    case SPIRV_CLASS_RELATIONAL_AND_LOGICAL: return TESTS;
    default: return NEEDS_FLOAT;
    }
}

/* A constant that half cannot hold keeps its operation in float. */
static bool works_in_half(const Narrower *n, const IrInst *inst, Role role) {
    if (role == NEEDS_FLOAT || role == SAMPLES || (role != TESTS && !relaxed_is_single(ir_innermost(inst->type))))
        return false;
    Survey survey = survey_operands(n, inst);
    if (survey.fit == RELAXED_LOST)
        return false;
    if (role == TESTS)
        return survey.has_half && !survey.has_full;
    if (inst->flags & IR_RELAXED)
        return role == COMPUTES || survey.has_half;
    return role == PICKS && survey.has_half && !survey.has_relaxed && !survey.has_full && survey.fit == RELAXED_EXACT;
}

static void visit_operation(Narrower *n, IrInst *inst) {
    Role role = role_of(inst->op);
    bool is_half = works_in_half(n, inst, role);
    if (is_half)
        narrow_operands(n, inst);
    else
        restore_operands(n, inst, 0);
    if (is_half || (role == SAMPLES && inst->flags & IR_RELAXED))
        narrow(n, inst);
}

/* ---- Functions */

static bool is_by_reference(const IrInst *parameter) {
    return parameter->type->kind == IR_TYPE_POINTER && !(parameter->flags & IR_BY_VALUE);
}

static void visit_call(Narrower *n, IrInst *call) {
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const IrInst *parameter = call->callee->parameters.items[i];
        if (!is_by_reference(parameter))
            give_type(n, call, i, parameter->flags & IR_BY_VALUE ? parameter->type->element : parameter->type);
    }
    retype(n, call, call->callee->return_type);
    list_push(&n->shader->arena, &n->calls[call->callee->number], call);
}

/* Going to float and back loses nothing. */
static void pass_through_float(Narrower *n, IrInst *call, uint32_t index, const IrType *type) {
    IrInst *argument = ir_operand(call, index);
    IrBuilder before = ir_before(n->shader, call), after = ir_after(n->shader, call);
    IrInst *copy = call->operands[index] = ir_local(&before, type, "widened", NULL);
    ir_store(&before, copy, relaxed_convert(&before, &n->constants, type, ir_load(&before, argument)));
    if (!(argument->type->qualifiers & IR_CONST))
        ir_store(&after, argument,
                 relaxed_convert(&after, &n->constants, argument->type->element, ir_load(&after, copy)));
}

static void settle_reference(Narrower *n, IrInst *parameter, uint32_t index) {
    const Calls *calls = &n->calls[n->function->number];
    bool is_narrow = parameter->flags & IR_RELAXED;
    list_for_each (IrInst *const, call, calls)
        is_narrow &= is_narrowed(n, ir_operand(*call, index));
    if (is_narrow) {
        narrow(n, parameter);
        return;
    }
    list_for_each (IrInst *const, call, calls)
        if (is_narrowed(n, ir_operand(*call, index)))
            pass_through_float(n, *call, index, parameter->type->element);
}

static void narrow_signature(Narrower *n, IrFunction *function) {
    if (function->id && spirv_has(spirv_notes(n->shader->module, function->id), SpvDecorationRelaxedPrecision))
        function->return_type = relaxed_narrow_type(n->shader, function->return_type);
    list_for_each (IrInst *, parameter, &function->parameters)
        if ((*parameter)->flags & IR_RELAXED && !is_by_reference(*parameter))
            narrow(n, *parameter);
}

/* ---- The walk */

static void visit_variable(Narrower *n, IrInst *variable) {
    if (variable->flags & IR_RELAXED)
        narrow(n, variable);
    if (variable->operand_count)
        give_type(n, variable, 0, variable->type->element);
}

/* Whether its type follows from that of its first operand. */
static bool follows_operand(Narrower *n, IrInst *inst) {
    Shader *shader = n->shader;
    const IrType *from = inst->operand_count ? ir_operand(inst, 0)->type : NULL;
    switch (inst->op) {
    case IR_MEMBER:
    case IR_ELEMENT:
        if (from->space == IR_THREAD)
            retype(n, inst, ir_step_type(shader, from, inst->op == IR_MEMBER ? inst->index : 0));
        return true;
    case IR_GLSL + GlslInterpolateAtCentroid:
    case IR_GLSL + GlslInterpolateAtSample:
    case IR_GLSL + GlslInterpolateAtOffset: restore_operands(n, inst, 1); /* fall through */
    case IR_LOAD: retype(n, inst, from->element); return true;
    case IR_EXTRACT:
    case IR_SUBSCRIPT: retype(n, inst, ir_part_type(shader, from, inst->index)); return true;
    case IR_SWIZZLE: retype(n, inst, ir_vector(shader, from->scalar, inst->type->count)); return true;
    default: return false;
    }
}

static void visit(Narrower *n, IrInst *inst) {
    if (inst->op == IR_VARIABLE) {
        visit_variable(n, inst);
    } else if (inst->op == IR_STORE) {
        give_type(n, inst, 1, ir_operand(inst, 0)->type->element);
    } else if (inst->op == IR_CALL) {
        visit_call(n, inst);
    } else if (inst->op == IR_RETURN && inst->operand_count) {
        give_type(n, inst, 0, n->function->return_type);
    } else if (inst->op == IR_CONSTRUCT && inst->type->kind == IR_TYPE_STRUCT) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            give_type(n, inst, i, ir_part_type(n->shader, inst->type, i));
    } else if (!follows_operand(n, inst)) {
        visit_operation(n, inst);
    }
}

void tidy_relaxed_precision(Shader *shader) {
    shader->has_stale_pointers = true;
    relaxed_choose_storage(shader);
    Narrower n = {.shader = shader,
                  .function = shader->globals,
                  .notes = arena_array(&shader->arena, Note, shader->inst_count),
                  .calls = arena_array(&shader->arena, Calls, shader->function_count)};
    ir_for_each (inst, &shader->globals->body)
        if (inst->op == IR_VARIABLE)
            visit_variable(&n, inst);
    ir_for_each_function (function, shader)
        narrow_signature(&n, function);
    for (n.function = shader->entry; n.function != shader->globals; n.function = n.function->previous) {
        for (uint32_t i = 0; i < n.function->parameters.count; i++)
            if (is_by_reference(n.function->parameters.items[i]))
                settle_reference(&n, n.function->parameters.items[i], i);
        ir_for_each_deep (inst, n.function)
            visit(&n, inst);
    }
}
