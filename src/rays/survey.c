/* Finds out what each function and its callees do that concerns the pipeline, and which types the carriers must hold.
 */
#include "rays/linker.h"

enum { MOST_NESTED_CALLS = 200, MOST_INPUTS = 255 };

RayCarrier *rays_carrier_of(RayLinker *l, uint32_t storage) {
    switch (storage) {
    case SpvStorageClassIncomingRayPayloadKHR: return &l->carriers[RAY_PAYLOAD];
    case SpvStorageClassIncomingCallableDataKHR: return &l->carriers[RAY_CALLABLE_DATA];
    case SpvStorageClassHitAttributeKHR: return &l->carriers[RAY_ATTRIBUTES];
    default: return NULL;
    }
}

static bool is_trace(const SpirvInst *inst) {
    return inst->opcode == SpvOpTraceRayKHR || inst->opcode == SpvOpTraceNV;
}

/* SPV_NV_ray_tracing names the variable by its location. */
static uint32_t find_by_location(RayLinker *l, const RaySource *source, const SpirvInst *inst, uint32_t constant) {
    const SpirvModule *module = source->module;
    uint32_t own = is_trace(inst) ? SpvStorageClassRayPayloadKHR : SpvStorageClassCallableDataKHR;
    uint32_t incoming = is_trace(inst) ? SpvStorageClassIncomingRayPayloadKHR : SpvStorageClassIncomingCallableDataKHR;
    uint64_t location = SMELT_NONE;
    spirv_constant_value(module, constant, &location);
    rays_spend(l, module->variables.count);
    list_for_each (const uint32_t, id, &module->variables) {
        uint32_t storage = spirv_definition(module, *id).operands[0];
        if ((storage == own || storage == incoming) &&
            spirv_decoration(spirv_notes(module, *id), SpvDecorationLocation, 0) == location)
            return *id;
    }
    rays_fail(l, SMELT_ERROR_INVALID, "no variable has the location that %s names", spirv_op_name(inst->opcode));
}

uint32_t rays_outgoing(RayLinker *l, const RaySource *source, const SpirvInst *inst, uint32_t *type) {
    enum { TRACE_OPERAND = 10, CALL_OPERAND = 1 };
    uint32_t pointer = inst->operands[is_trace(inst) ? TRACE_OPERAND : CALL_OPERAND];
    if (inst->opcode == SpvOpTraceNV || inst->opcode == SpvOpExecuteCallableNV)
        pointer = find_by_location(l, source, inst, pointer);
    if (rays_is_global(source, pointer)) {
        *type = rays_variable_type(l, source, pointer);
        return pointer;
    }
    SpirvInst declared = spirv_definition(source->module, rays_recall(&source->value_types, (MapKey){pointer, 0}));
    if (declared.opcode != SpvOpTypePointer)
        rays_fail(l, SMELT_ERROR_INVALID, "the last operand of %s is no pointer", spirv_op_name(inst->opcode));
    *type = declared.operands[1];
    return pointer;
}

bool rays_skips_closest_hit(const RaySource *source, const SpirvInst *trace) {
    SpirvInst flags = spirv_definition(source->module, trace->operands[1]);
    return flags.opcode == SpvOpConstant && flags.operands[0] & RAY_FLAG_SKIP_CLOSEST_HIT;
}

static void add_input(RayLinker *l, RaySurvey *survey, uint32_t variable) {
    rays_spend(l, survey->inputs.count / 8);
    list_for_each (const uint32_t, known, &survey->inputs)
        if (*known == variable)
            return;
    if (survey->inputs.count == MOST_INPUTS)
        rays_fail(l, SMELT_ERROR_LIMIT, "it has more than %d built-ins and incoming variables", MOST_INPUTS);
    list_push(l->arena, &survey->inputs, variable);
}

static void note_use(RayLinker *l, RaySource *source, RaySurvey *survey, uint32_t id) {
    SpirvInst inst = spirv_definition(source->module, id);
    if (inst.opcode != SpvOpVariable && inst.opcode != SpvOpUntypedVariableKHR)
        return;
    uint32_t storage = inst.operands[0];
    RayCarrier *carrier = rays_carrier_of(l, storage);
    if (carrier)
        rays_widen_carrier(l, carrier, source, rays_variable_type(l, source, id));
    if (carrier || storage == SpvStorageClassInput || storage == SpvStorageClassShaderRecordBufferKHR)
        add_input(l, survey, id);
}

static void note_outgoing(RayLinker *l, RaySource *source, RaySurvey *survey, const SpirvInst *inst) {
    uint32_t type;
    note_use(l, source, survey, rays_outgoing(l, source, inst, &type));
    rays_widen_carrier(l, &l->carriers[is_trace(inst) ? RAY_PAYLOAD : RAY_CALLABLE_DATA], source, type);
    survey->effects |= is_trace(inst) ? RAY_TRACES : RAY_CALLS;
    if (is_trace(inst) && !rays_skips_closest_hit(source, inst))
        survey->effects |= RAY_TRACES_TO_HITS;
}

static void note_call(RayLinker *l, RaySource *source, RaySurvey *survey, uint32_t function) {
    const RaySurvey *callee = rays_survey(l, source, function);
    survey->effects |= callee->effects;
    list_for_each (const uint32_t, input, &callee->inputs)
        add_input(l, survey, *input);
}

/* The copy needs the types of two kinds of values: pointers that are passed on, and selectors of 64 bits. */
static void note_type(RayLinker *l, RaySource *source, const SpirvInst *inst) {
    SpirvInst type = spirv_definition(source->module, inst->type);
    if (type.opcode == SpvOpTypePointer || (type.opcode == SpvOpTypeInt && type.operands[0] == 64))
        rays_remember(l, &source->value_types, (MapKey){inst->result, 0}, inst->type);
}

static void note_instruction(RayLinker *l, RaySource *source, RaySurvey *survey, const SpirvInst *inst) {
    if (!inst->info)
        rays_fail(l, SMELT_ERROR_UNSUPPORTED,
                  "the opcode %u is unknown to smelt; build the shader without its extension", inst->opcode);
    rays_spend(l, 1);
    note_type(l, source, inst);
    for (uint32_t i = 0; i < inst->operand_count && !rays_is_debug_info(source, inst); i++)
        if (rays_is_id(inst, i))
            note_use(l, source, survey, inst->operands[i]);
    switch (inst->opcode) {
    case SpvOpFunctionCall: note_call(l, source, survey, inst->operands[0]); break;
    case SpvOpTraceRayKHR:
    case SpvOpTraceNV:
    case SpvOpExecuteCallableKHR:
    case SpvOpExecuteCallableNV: note_outgoing(l, source, survey, inst); break;
    case SpvOpReportIntersectionKHR: survey->effects |= RAY_REPORTS; break;
    case SpvOpIgnoreIntersectionKHR:
    case SpvOpIgnoreIntersectionNV:
    case SpvOpTerminateRayKHR:
    case SpvOpTerminateRayNV: survey->effects |= RAY_JUDGES; break;
    default: break;
    }
}

const RaySurvey *rays_survey(RayLinker *l, RaySource *source, uint32_t function) {
    RaySurvey *survey = map_get(&source->surveys, (MapKey){function, 0});
    if (survey && !survey->is_complete)
        rays_fail(l, SMELT_ERROR_INVALID, "the function %%%u calls itself, which SPIR-V forbids", function);
    if (survey)
        return survey;
    SpirvInst inst = spirv_definition(source->module, function);
    if (inst.opcode != SpvOpFunction)
        rays_fail(l, SMELT_ERROR_INVALID, "%%%u is not a function", function);
    if (++l->nested_calls > MOST_NESTED_CALLS)
        rays_fail(l, SMELT_ERROR_LIMIT, "calls nest more than %d deep", MOST_NESTED_CALLS);
    survey = arena_new(l->arena, RaySurvey);
    map_set(l->arena, &source->surveys, (MapKey){function, 0}, survey);
    for (; inst.opcode != SpvOpFunctionEnd; inst = spirv_inst_at(source->module, inst.next_offset))
        note_instruction(l, source, survey, &inst);
    l->nested_calls--;
    survey->is_complete = true;
    return survey;
}
