/* Reads the functions that the entry point can reach, each before its callers. */
#include "read/reader.h"

typedef struct Visit {
    uint32_t id;
    uint32_t offset;      /* how far its body has been searched for calls */
    IrFunction *function; /* null until it is read */
} Visit;

static void limit_fast_math(Shader *shader, IrInst *value, const SpirvNote *mode) {
    uint32_t allowed = ir_allowed_fast_math(mode->operand_count ? mode->operands[0] : 0);
    shader->info.fast_math_mask &= allowed;
    if (!(allowed & SMELT_FAST_MATH_CONTRACT))
        value->flags |= IR_NO_CONTRACTION;
    if ((allowed | SMELT_FAST_MATH_CONTRACT) != SMELT_FAST_MATH_ALL)
        value->flags |= IR_NOT_FAST;
}

void read_define_with_notes(Reader *reader, uint32_t offset, uint32_t id, IrInst *value) {
    Arena *arena = &reader->shader->arena;
    const SpirvId *entry = id_table_get(&reader->module->ids, id);
    void **cell = id_table_cell(arena, &reader->values, id);
    if (*cell || (entry && entry->offset))
        ir_invalid(reader->shader, "%%%u is defined twice", id);
    *cell = value;
    if (reader->strides.bound && value->type->kind == IR_TYPE_POINTER)
        id_table_set(arena, &reader->strides, id,
                     (void *)spirv_notes(reader->module, spirv_inst_at(reader->module, offset).type));
    if (!entry || ir_is_constant(value) || value->word_offset != offset)
        return;
    value->name = entry->notes.name;
    for (const SpirvNote *note = entry->notes.decorations; note; note = note->next) {
        switch (note->kind) {
        case SpvDecorationNoContraction: value->flags |= IR_NO_CONTRACTION; break;
        case SpvDecorationRelaxedPrecision: value->flags |= IR_RELAXED; break;
        case SpvDecorationNoSignedWrap: value->flags |= IR_NO_WRAP; break;
        case SpvDecorationRestrictPointer: value->flags |= IR_HOLDS_RESTRICT; break;
        case SpvDecorationFPFastMathMode: limit_fast_math(reader->shader, value, note); break;
        case SpvDecorationFPRoundingMode:
            if (note->operand_count && note->operands[0] == SpvFPRoundingModeRTZ)
                value->flags |= IR_ROUND_TO_ZERO;
            else if (note->operand_count && note->operands[0] != SpvFPRoundingModeRTE)
                ir_unsupported(reader->shader, "Metal cannot round up or down here; use FPRoundingMode RTE or RTZ");
            break;
        default: break;
        }
    }
}

static void read_parameter(Reader *reader, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    const IrType *type = read_type(reader, inst->type);
    if (type->kind == IR_TYPE_VOID)
        ir_invalid(shader, "a parameter has the type void");
    IrInst *parameter = ir_add_parameter(shader, reader->function, type, NULL);
    if (ir_is_physical(type)) {
        parameter->flags |= IR_NULLABLE;
        /* Unlike a stored one, a variable pointer that is passed can keep its argument's type. */
        if (spirv_definition(reader->module, inst->type).operands[0] != SpvStorageClassPhysicalStorageBuffer)
            parameter->type = ir_qualified(shader, type, 0);
    }
    if (spirv_has(spirv_notes(reader->module, inst->result), SpvDecorationRestrict))
        parameter->flags |= IR_HOLDS_RESTRICT;
    read_define(reader, inst->offset, inst->result, parameter);
}

static IrFunction *read_function(Reader *reader, uint32_t id) {
    Shader *shader = reader->shader;
    SpirvInst inst = spirv_definition(reader->module, id);
    read_blame(reader, inst.offset);
    const SpirvId *entry = id_table_get(&reader->module->ids, id);
    const IrType *return_type = read_type(reader, inst.type);
    IrFunction *function = shader->entry;
    if (id != shader->entry_point->function)
        function = ir_add_function(shader, shader->entry, entry->notes.name, return_type);
    function->id = id;
    function->is_never_inlined = inst.operands[0] & SpvFunctionControlDontInlineMask;
    reader->function = function;
    reader->start_offset = inst.offset;
    reader->end_offset = entry->landmark;
    while (inst.opcode != SpvOpLabel) {
        inst = spirv_inst_at(reader->module, inst.next_offset);
        read_blame(reader, inst.offset);
        if (inst.opcode == SpvOpFunctionParameter)
            read_parameter(reader, &inst);
        else if (inst.opcode == SpvOpFunctionEnd)
            ir_unsupported(shader, "the function %%%u has no body; link the module with spirv-link first", id);
    }
    if (function == shader->entry && (function->parameters.count || return_type->kind != IR_TYPE_VOID))
        ir_invalid(shader, "an entry point takes and returns nothing");

    /* Variables gather apart, since a phi can add one at any time. */
    IrRegion locals = {0};
    reader->locals = ir_at_end(shader, &locals);
    read_body(reader, inst.result);
    ir_splice(&locals, &function->body, function->body.first);
    for (; reader->local_ids.count; reader->local_ids.count--)
        id_table_set(&shader->arena, &reader->values, reader->local_ids.items[reader->local_ids.count - 1], NULL);
    return function;
}

static Visit *start_visit(Reader *reader, uint32_t id) {
    SpirvInst inst = spirv_definition(reader->module, id);
    if (inst.opcode != SpvOpFunction)
        ir_invalid(reader->shader, "%%%u is not a function", id);
    Visit *visit = arena_new(&reader->shader->arena, Visit);
    *visit = (Visit){.id = id, .offset = inst.next_offset};
    id_table_set(&reader->shader->arena, &reader->functions, id, visit);
    return visit;
}

/* The next callee that has not been read, or 0 at the function's end. The index has checked that there is one. */
static uint32_t next_callee(Reader *reader, Visit *visit) {
    const uint32_t *words = reader->module->words;
    for (; (words[visit->offset] & 0xffff) != SpvOpFunctionEnd; visit->offset += words[visit->offset] >> 16) {
        if ((words[visit->offset] & 0xffff) != SpvOpFunctionCall)
            continue;
        uint32_t callee = words[visit->offset + 3];
        const Visit *earlier = id_table_get(&reader->functions, callee);
        read_blame(reader, visit->offset);
        if (callee == 0 || (earlier && !earlier->function))
            ir_invalid(reader->shader, "the function %%%u calls itself, which SPIR-V forbids", callee);
        if (!earlier)
            return callee;
    }
    return 0;
}

IrFunction *read_callee(Reader *reader, uint32_t id) {
    const Visit *visit = id_table_get(&reader->functions, id);
    if (!visit || !visit->function)
        ir_invalid(reader->shader, "%%%u is not a function", id);
    return visit->function;
}

void read_functions(Reader *reader) {
    Arena *arena = &reader->shader->arena;
    LIST(Visit *) stack = {0};
    list_push(arena, &stack, start_visit(reader, reader->shader->entry_point->function));
    while (stack.count) {
        Visit *visit = stack.items[stack.count - 1];
        uint32_t callee = reader->module->has_calls ? next_callee(reader, visit) : 0;
        if (callee) {
            list_push(arena, &stack, start_visit(reader, callee));
        } else {
            visit->function = read_function(reader, visit->id);
            stack.count--;
        }
    }
}
