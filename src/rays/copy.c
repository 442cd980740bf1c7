/* Copies a shader's functions, and turns the instructions of a ray-tracing stage into calls and returns.
 *
 *     traceRayEXT(scene, ..., 0);   ->   color = trace2(scene, ..., color);
 *     ignoreIntersectionEXT;        ->   rayState.verdict = IGNORE; return;
 *     test_alpha();                 ->   test_alpha(); if (rayState.verdict != ACCEPT) return;
 *
 * Shaders share a copy unless it depends on their depth, or on their attributes. */
#include "rays/linker.h"

typedef struct Copy {
    RayLinker *l;
    const RayFunction *function;
    RaySource *source;
    uint32_t result_type; /* 0 for void */
    Map ids;              /* of the values and blocks */
    Map last_parts;       /* for a block that is cut by early returns, the label of its last part */
    uint32_t block, returns_left;
    uint32_t moved_merge; /* the offset of a merge instruction that has been written already */
} Copy;

static const RaySurvey *survey_of(const Copy *c, uint32_t function) {
    return rays_survey(c->l, c->source, function);
}

static uint32_t local_id(Copy *c, uint32_t id) {
    uint32_t copy = rays_recall(&c->ids, (MapKey){id, 0});
    if (!copy)
        rays_remember(c->l, &c->ids, (MapKey){id, 0}, copy = rays_new_id(c->l));
    return copy;
}

/* The shader record becomes a pointer to what follows the handle. */
static uint32_t value_of(Copy *c, uint32_t id) {
    RayLinker *l = c->l;
    if (!rays_is_global(c->source, id))
        return local_id(c, id);
    SpirvInst inst = spirv_definition(c->source->module, id);
    if ((inst.opcode != SpvOpVariable && inst.opcode != SpvOpUntypedVariableKHR) ||
        inst.operands[0] != SpvStorageClassShaderRecordBufferKHR)
        return rays_import(l, c->source, id);
    uint32_t record = rays_load(l, l->address_type, rays_variable(l, RAY_VARIABLE_RECORD));
    uint32_t handle_size = rays_declare(l, SpvOpConstant, l->address_type, RAY_WORDS(sizeof(SmeltRayHandle), 0));
    uint32_t address = rays_op(l, SpvOpIAdd, l->address_type, RAY_WORDS(record, handle_size));
    return rays_op(l, SpvOpConvertUToPtr, rays_import(l, c->source, inst.type), 1, &address);
}

static SpirvWords operands_of(Copy *c, const SpirvInst *inst) {
    SpirvWords *operands = &c->l->scratch;
    operands->count = 0;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        rays_push(c->l, operands, RAY_WORDS(rays_is_id(inst, i) ? value_of(c, inst->operands[i]) : inst->operands[i]));
    return *operands;
}

/* The instruction with these operands. */
static void write_like(Copy *c, const SpirvInst *inst, SpvOp op, uint32_t count, const uint32_t *operands) {
    uint32_t type = inst->info->has_type ? rays_import(c->l, c->source, inst->type) : 0;
    uint32_t result = inst->info->has_result ? local_id(c, inst->result) : 0;
    rays_append(c->l, &c->l->code, op, type, result, count, operands);
    if (result)
        rays_import_notes(c->l, c->source, inst->result, result);
}

static void copy_plainly(Copy *c, const SpirvInst *inst) {
    SpirvWords operands = operands_of(c, inst);
    write_like(c, inst, (SpvOp)inst->opcode, operands.count, operands.items);
}

/* ---- Early returns */

/* Whether the whole shader may have to end behind this instruction. */
static bool may_end_shader(const Copy *c, const SpirvInst *inst) {
    if (inst->opcode == SpvOpFunctionCall)
        return survey_of(c, inst->operands[0])->effects & (RAY_JUDGES | RAY_REPORTS);
    return inst->opcode == SpvOpReportIntersectionKHR || inst->opcode == SpvOpIgnoreIntersectionNV ||
           inst->opcode == SpvOpTerminateRayNV;
}

static uint32_t count_early_returns(const Copy *c, SpirvInst inst) {
    uint32_t count = 0;
    do {
        inst = spirv_inst_at(c->source->module, inst.next_offset);
        count += may_end_shader(c, &inst);
    } while (inst.opcode != SpvOpLabel && inst.opcode != SpvOpFunctionEnd);
    return count;
}

/* A phi may name a block that comes later, so the cuts are found first. */
static void find_cut_blocks(Copy *c, SpirvInst inst) {
    for (; inst.opcode != SpvOpFunctionEnd; inst = spirv_inst_at(c->source->module, inst.next_offset))
        if (inst.opcode == SpvOpLabel && count_early_returns(c, inst))
            rays_remember(c->l, &c->last_parts, (MapKey){inst.result, 0}, rays_new_id(c->l));
}

static uint32_t last_part(Copy *c, uint32_t block) {
    uint32_t last = rays_recall(&c->last_parts, (MapKey){block, 0});
    return last ? last : local_id(c, block);
}

/* A loop's header must keep its merge instruction, so the rest of the block becomes the start of the body. In a loop of
 * one block, the last part is the continue target. */
static void end_loop_header(Copy *c) {
    const SpirvModule *module = c->source->module;
    const SpirvId *block = id_table_get(&module->ids, c->block);
    if (!block->landmark || block->landmark == c->moved_merge)
        return;
    SpirvInst merge = spirv_inst_at(module, c->moved_merge = block->landmark);
    SpirvWords operands = operands_of(c, &merge);
    if (merge.operands[1] == c->block)
        operands.items[1] = last_part(c, c->block);
    write_like(c, &merge, SpvOpLoopMerge, operands.count, operands.items);
    rays_continue_in(c->l, rays_new_id(c->l));
}

static uint32_t any_result(const Copy *c) {
    return c->result_type ? rays_declare(c->l, SpvOpUndef, c->result_type, RAY_NO_WORDS) : 0;
}

static void return_if_ended(Copy *c) {
    RayLinker *l = c->l;
    if (!c->returns_left)
        rays_fail(l, SMELT_ERROR_INVALID, "a function has code before its first block");
    end_loop_header(c);
    /* An intersection shader goes on after its report is ignored. */
    uint32_t verdict = rays_get(l, RAY_VERDICT);
    uint32_t has_ended = survey_of(c, c->function->subject)->effects & RAY_REPORTS
                             ? rays_compare(l, verdict, SpvOpIEqual, RAY_VERDICT_TERMINATE)
                             : rays_compare(l, verdict, SpvOpINotEqual, RAY_VERDICT_ACCEPT);
    rays_return_if(l, has_ended, any_result(c));
    if (--c->returns_left == 0)
        rays_continue_in(l, last_part(c, c->block));
}

static void judge(Copy *c, const SpirvInst *inst, uint32_t verdict) {
    rays_set(c->l, RAY_VERDICT, rays_uint(c->l, verdict));
    if (!may_end_shader(c, inst))
        rays_return(c->l, any_result(c));
}

/* ---- Calls */

/* A trace or a call that would nest too deep does nothing. */
static void invoke_shaders(Copy *c, const SpirvInst *inst, bool is_trace) {
    enum { TRACE_ARGUMENTS = 10, CALL_ARGUMENTS = 1 };
    RayLinker *l = c->l;
    const SmeltRayInfo *limits = &l->about->info;
    RayDepth depth = c->function->depth;
    if (is_trace ? depth.traces == limits->max_recursion_depth : depth.calls == limits->max_callable_depth)
        return;
    uint32_t call[1 + TRACE_ARGUMENTS + 1], count = 0, type;
    call[count++] = is_trace ? rays_trace_function(l, (RayDepth){.traces = depth.traces + 1},
                                                   rays_skips_closest_hit(c->source, inst))
                             : rays_call_function(l, (RayDepth){.calls = depth.calls + 1});
    for (uint32_t i = 0; i < (is_trace ? TRACE_ARGUMENTS : CALL_ARGUMENTS); i++)
        call[count++] = value_of(c, inst->operands[i]);

    const RayCarrier *carrier = &l->carriers[is_trace ? RAY_PAYLOAD : RAY_CALLABLE_DATA];
    uint32_t pointer = value_of(c, rays_outgoing(l, c->source, inst, &type));
    call[count++] = rays_pack(l, carrier, c->source, type, rays_load(l, rays_import(l, c->source, type), pointer), 0);
    uint32_t result = rays_op(l, SpvOpFunctionCall, carrier->type, count, call);
    rays_store(l, pointer, rays_unpack(l, carrier, c->source, type, result));
}

static void report(Copy *c, const SpirvInst *inst) {
    uint32_t call[3] = {rays_report_function(c->l, c->function->shader)};
    for (uint32_t i = 0; i < 2; i++)
        call[1 + i] = value_of(c, inst->operands[i]);
    write_like(c, inst, SpvOpFunctionCall, COUNT_OF(call), call);
}

static uint32_t request_copy(RayLinker *l, RayFunction function);

static void copy_call(Copy *c, const SpirvInst *inst) {
    RayFunction callee = *c->function;
    callee.subject = inst->operands[0];
    SpirvWords operands = operands_of(c, inst);
    operands.items[0] = request_copy(c->l, callee);
    write_like(c, inst, SpvOpFunctionCall, operands.count, operands.items);
}

/* ---- Instructions that name blocks */

static void copy_phi(Copy *c, const SpirvInst *inst) {
    SpirvWords operands = operands_of(c, inst);
    for (uint32_t i = 1; i < operands.count; i += 2)
        operands.items[i] = last_part(c, inst->operands[i]);
    write_like(c, inst, SpvOpPhi, operands.count, operands.items);
}

static void copy_switch(Copy *c, const SpirvInst *inst) {
    const SpirvModule *module = c->source->module;
    uint32_t selector = inst->operands[0], type_id = spirv_definition(module, selector).type;
    SpirvInst type =
        spirv_definition(module, type_id ? type_id : rays_recall(&c->source->value_types, (MapKey){selector, 0}));
    uint32_t literal_words = type.opcode == SpvOpTypeInt && type.operands[0] == 64 ? 2 : 1;
    SpirvWords operands = operands_of(c, inst);
    for (uint32_t i = 2 + literal_words; i < operands.count; i += literal_words + 1)
        operands.items[i] = local_id(c, inst->operands[i]);
    write_like(c, inst, SpvOpSwitch, operands.count, operands.items);
}

static void copy_instruction(Copy *c, const SpirvInst *inst) {
    switch (inst->opcode) {
    case SpvOpTraceRayKHR:
    case SpvOpTraceNV: invoke_shaders(c, inst, true); break;
    case SpvOpExecuteCallableKHR:
    case SpvOpExecuteCallableNV: invoke_shaders(c, inst, false); break;
    case SpvOpIgnoreIntersectionKHR:
    case SpvOpIgnoreIntersectionNV: judge(c, inst, RAY_VERDICT_IGNORE); break;
    case SpvOpTerminateRayKHR:
    case SpvOpTerminateRayNV: judge(c, inst, RAY_VERDICT_TERMINATE); break;
    case SpvOpReportIntersectionKHR: report(c, inst); break;
    case SpvOpFunctionCall: copy_call(c, inst); break;
    case SpvOpPhi: copy_phi(c, inst); break;
    case SpvOpSwitch: copy_switch(c, inst); break;
    case SpvOpLabel:
        c->block = inst->result;
        c->returns_left = c->last_parts.count ? count_early_returns(c, *inst) : 0;
        copy_plainly(c, inst);
        break;
    default:
        if (inst->offset != c->moved_merge && !rays_is_debug_info(c->source, inst))
            copy_plainly(c, inst);
    }
    if (may_end_shader(c, inst))
        return_if_ended(c);
}

static void write_copy(RayLinker *l, const RayFunction *function) {
    Copy c = {.l = l, .function = function, .source = function->source};
    const SpirvModule *module = c.source->module;
    SpirvInst inst = spirv_definition(module, function->subject);
    if (spirv_definition(module, inst.type).opcode != SpvOpTypeVoid)
        c.result_type = rays_import(l, c.source, inst.type);
    if (survey_of(&c, function->subject)->effects & (RAY_JUDGES | RAY_REPORTS))
        find_cut_blocks(&c, inst);
    rays_remember(l, &c.ids, (MapKey){inst.result, 0}, l->function);
    do {
        copy_instruction(&c, &inst);
        inst = spirv_inst_at(module, inst.next_offset);
    } while (inst.opcode != SpvOpFunctionEnd);
    rays_op(l, SpvOpFunctionEnd, 0, RAY_NO_WORDS);
    rays_name(l, l->function, SMELT_NONE, map_get(&c.source->entry_names, (MapKey){function->subject, 0}));
}

RayDepth rays_depth_that_matters(uint32_t effects, RayDepth depth) {
    return (RayDepth){effects & RAY_TRACES ? depth.traces : 0, effects & RAY_CALLS ? depth.calls : 0};
}

static uint32_t request_copy(RayLinker *l, RayFunction function) {
    uint32_t effects = rays_survey(l, function.source, function.subject)->effects;
    function.depth = rays_depth_that_matters(effects, function.depth);
    if (!(effects & RAY_REPORTS))
        function.shader = NULL;
    return rays_request(l, function);
}

uint32_t rays_copy_entry_point(RayLinker *l, const RayShader *shader, RayDepth depth) {
    map_set(l->arena, &shader->source->entry_names, (MapKey){shader->entry->function, 0}, (void *)shader->name);
    return request_copy(l, (RayFunction){write_copy, shader->source, shader, shader->entry->function, .depth = depth});
}
