/* Turns each phase and subroutine of a program into a function. A hull shader's entry point calls its phases:
 *
 *     control_points(); barrier(); if (SV_OutputControlPointID == 0) { fork_0(); fork_1(); join_0(); }
 *
 * Each instance of a phase is a function of its own, so that the register it writes is a constant. */
#include "base/text.h"
#include "bytecode/dxbc/reader.h"
#include "bytecode/readers.h"

static void emit_or_cut(DxbcReader *r, const DxbcInst *inst, bool emits, bool cuts) {
    dx_emit_or_cut(r->writer, inst->operand_count ? inst->operands->indices[0].literal : 0, emits, cuts);
}

static uint32_t barrier_flags(const DxbcInst *inst) {
    return (dxbc_controls(inst, 11, 1) ? DX_SYNC_THREADS : 0U) |
           (dxbc_controls(inst, 12, 1) ? DX_FENCE_GROUPSHARED : 0U) |
           (dxbc_controls(inst, 13, 1) ? DX_FENCE_UAV_GROUP : 0U) |
           (dxbc_controls(inst, 14, 1) ? DX_FENCE_UAV_GLOBAL : 0U);
}

static void translate_for_stage(DxbcReader *r, const DxbcInst *inst) {
    switch (inst->opcode) {
    case DXBC_SYNC: dx_barrier(r->writer, barrier_flags(inst)); break;
    case DXBC_EMIT:
    case DXBC_EMIT_STREAM: emit_or_cut(r, inst, true, false); break;
    case DXBC_CUT:
    case DXBC_CUT_STREAM: emit_or_cut(r, inst, false, true); break;
    case DXBC_EMIT_THEN_CUT:
    case DXBC_EMIT_THEN_CUT_STREAM: emit_or_cut(r, inst, true, true); break;
    default: dxbc_interpolate(r, inst); break;
    }
}

/* Whether its only result is the null register. An atomic acts all the same. */
static bool has_no_effect(const DxbcInst *inst) {
    return inst->result_count == 1 && !inst->operands->mask && inst->info->kind != DXBC_KIND_ATOMIC &&
           inst->info->kind != DXBC_KIND_COUNTER;
}

static void translate(DxbcReader *r, const DxbcInst *inst) {
    static void (*const translators[])(DxbcReader *, const DxbcInst *) = {
        [DXBC_KIND_PLAIN] = dxbc_arithmetic,
        [DXBC_KIND_GLSL] = dxbc_arithmetic,
        [DXBC_KIND_ARITHMETIC] = dxbc_arithmetic,
        [DXBC_KIND_PAIR] = dxbc_pair,
        [DXBC_KIND_BITWISE] = dxbc_bitwise,
        [DXBC_KIND_MOVE] = dxbc_move,
        [DXBC_KIND_DOT] = dxbc_dot,
        [DXBC_KIND_DOUBLE] = dxbc_double,
        [DXBC_KIND_SAMPLE] = dxbc_sample,
        [DXBC_KIND_QUERY] = dxbc_query,
        [DXBC_KIND_LOAD] = dxbc_load,
        [DXBC_KIND_STORE] = dxbc_store,
        [DXBC_KIND_ATOMIC] = dxbc_atomic,
        [DXBC_KIND_COUNTER] = dxbc_atomic,
        [DXBC_KIND_STAGE] = translate_for_stage,
        [DXBC_KIND_FLOW] = dxbc_flow,
    };
    DxbcKind kind = inst->info->kind;
    if (kind > DXBC_KIND_FLOW || (kind != DXBC_KIND_FLOW && (inst->is_dead || has_no_effect(inst))))
        return;
    r->writer->is_precise = r->is_all_precise || dxbc_controls(inst, 19, 4);
    translators[kind](r, inst);
}

static void begin_function(DxWriter *w, uint32_t id, const char *name) {
    dx_begin_function(w, id, name, dx_type_id(w, dx_type(DX_VOID, 1)), DX_NONE);
}

static void translate_phase(DxbcReader *r, const DxbcPhase *phase, uint32_t function, const char *name) {
    DxWriter *w = r->writer;
    r->phase = phase;
    r->labels = (Map){0};
    for (const DxbcInst *inst = phase->first; r->has_subroutines && inst < phase->end; inst++)
        if (inst->opcode == DXBC_LABEL)
            map_set(w->arena, &r->labels, (MapKey){inst->operands->indices[0].literal, 0},
                    arena_copy(w->arena, &(uint32_t){dx_new_id(w)}, sizeof(uint32_t)));
    begin_function(w, function, name);
    for (const DxbcInst *inst = phase->first; inst < phase->end; inst++) {
        if (inst->opcode != DXBC_LABEL) {
            translate(r, inst);
            continue;
        }
        dx_end_function(w, 0);
        begin_function(w, dxbc_subroutine(r, inst->operands),
                       arena_format(w->arena, "label%u", inst->operands->indices[0].literal));
    }
    dx_end_function(w, 0);
}

/* ---- Hull shaders */

/* Without a phase for them, the control points go through as they are. */
static void copy_control_points(DxbcReader *r) {
    DxbcOperand point = {DXBC_CONTROL_POINT_ID, .mask = 1};
    for (uint32_t row = 0; row < DX_MOST_REGISTERS; row++) {
        DxbcOperand input = {DXBC_INPUT, .swizzle = {0, 1, 2, 3}, .index_count = 2,
                             .indices = {{0, &point}, {row, NULL}}};
        DxbcLanes lanes = dxbc_fetch(r, &input, 15, DX_FLOAT);
        dxbc_store_row(r, r->outputs->at[row], 15, &lanes);
    }
}

/* Returns whether there was any. */
static bool call_phases(DxbcReader *r, DxbcOpcode opcode, const char *name) {
    DxWriter *w = r->writer;
    uint32_t count = 0;
    for (const DxbcPhase *phase = r->phases.items + 1; phase < r->phases.items + r->phases.count; phase++)
        for (r->instance = 0; phase->first->opcode == opcode && r->instance < phase->instance_count; r->instance++) {
            uint32_t function = dx_new_id(w);
            translate_phase(r, phase, function,
                            phase->writes_patch ? arena_format(w->arena, "%s_%u", name, count) : name);
            dxbc_call(w, function);
            count++;
        }
    return count > 0;
}

static void translate_hull(DxbcReader *r) {
    DxWriter *w = r->writer;
    begin_function(w, w->entry_point, w->entry_name);
    if (!call_phases(r, DXBC_HS_CONTROL_POINT_PHASE, "control_points"))
        copy_control_points(r);
    uint32_t group = dx_uint(w, SpvScopeWorkgroup).id, invocation = dx_uint(w, SpvScopeInvocation).id;
    dx_emit(w, SpvOpControlBarrier, 0, DX_WORDS(group, invocation, dx_uint(w, 0).id));
    DxValue point = dx_load_system_value(w, DX_SV_OUTPUT_CONTROL_POINT_ID);
    uint32_t end = dx_begin_if(w, dx_compare(w, SpvOpIEqual, point, dx_uint(w, 0)));
    call_phases(r, DXBC_HS_FORK_PHASE, "fork");
    call_phases(r, DXBC_HS_JOIN_PHASE, "join");
    dx_begin_block(w, end);
    dx_end_function(w, 0);
}

void dxbc_read(DxWriter *w, const DxBytes *container, const DxBytes *program) {
    w->model = dx_model_of_version(program->failure, dx_word_at(program, 0));
    if (w->model == SpvExecutionModelMeshEXT || w->model == SpvExecutionModelTaskEXT)
        dx_invalid(w, "DXBC has no mesh or amplification shaders");
    DxbcReader *r = arena_new(w->arena, DxbcReader);
    r->writer = r->stage.writer = w;
    r->program = dxbc_decode(w, program);
    dx_read_signatures(&r->stage, container);
    dxbc_index_ports(r);
    dxbc_declare(r, container);
    r->temps = arena_array(w->arena, DxbcTemp, r->temp_count + 1);
    dxbc_find_webs(r);
    dxbc_find_types(r);
    if (w->model == SpvExecutionModelTessellationControl)
        translate_hull(r);
    else
        translate_phase(r, r->phases.items, w->entry_point, w->entry_name);
}
