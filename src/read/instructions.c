/* Instructions inside blocks. Most stay as they are, for a pass to lower. */
#include "read/reader.h"

static IrInst *build_from(Reader *reader, IrBuilder *b, uint32_t op, const SpirvInst *inst, uint32_t first,
                          uint32_t literals) {
    Shader *shader = reader->shader;
    const IrType *type = inst->type ? read_type(reader, inst->type) : NULL;
    IrInst *result = ir_create(shader, op, type, inst->operand_count - first, NULL);
    for (uint32_t i = 0; i < result->operand_count; i++) {
        uint32_t word = inst->operands[first + i];
        result->operands[i] = literals >> (i < 15 ? i : 15) & 1 ? ir_uint(shader, word) : read_value(reader, word);
    }
    /* Only now: at module scope, reading an operand can add to the same region. */
    ir_insert(result, b->region, b->before);
    return result;
}

/* Passes rely on this: see ir_is_arithmetic. */
static IrInst *check_numbers(Shader *shader, IrInst *inst) {
    for (uint32_t i = 0; ir_is_arithmetic(inst) && i < inst->operand_count; i++)
        if (!read_may_be_number(inst->operands[i]))
            ir_invalid(shader, "%s has an operand that is no number", ir_op_name(inst->op));
    return inst;
}

IrInst *read_as_is(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    return check_numbers(reader->shader, build_from(reader, b, inst->opcode, inst, 0, inst->info->literals));
}

static const char *string_with_id(Reader *reader, uint32_t id, SpvOp opcode) {
    SpirvInst inst = spirv_definition(reader->module, id);
    const char *string = inst.opcode == (uint32_t)opcode ? spirv_string(inst.operands, inst.operand_count) : NULL;
    if (!string)
        ir_invalid(reader->shader, "%%%u is not an %s", id, spirv_op_name(opcode));
    ir_spend(reader->shader, inst.operand_count / 16); /* each user may copy or search all of it */
    return string;
}

static void read_line(Reader *reader, IrBuilder *b, uint32_t file_id, uint32_t line) {
    if (line == 0 || line > INT32_MAX)
        return;
    Text directive = {.arena = &reader->shader->arena};
    text_format(&directive, "#line %u ", line);
    text_quoted(&directive, string_with_id(reader, file_id, SpvOpString));
    ir_build(b, IR_LINE, NULL, IR_NO_ARGS)->text = text_string(&directive);
}

/* Modf and Frexp become their Struct forms and a store, so that no pass need know of another way to write memory. */
static IrInst *store_second_result(IrBuilder *b, IrInst *inst) {
    IrInst *pointer = ir_operand(inst, 1);
    const IrType *pair = ir_struct(b->shader, "Parts");
    ir_add_member(b->shader, pair, (IrMember){.type = inst->type});
    ir_add_member(b->shader, pair, (IrMember){.type = pointer->type->element});
    inst->op = inst->op == IR_GLSL + GlslModf ? IR_GLSL + GlslModfStruct : IR_GLSL + GlslFrexpStruct;
    inst->type = pair;
    inst->operand_count = 1;
    check_numbers(b->shader, inst);
    ir_store(b, pointer, ir_extract(b, inst, 1));
    return ir_extract(b, inst, 0);
}

static IrInst *read_glsl(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    const GlslInfo *info = spirv_glsl_info(inst->operands[1]);
    if (!info || inst->operand_count - 2 != info->operands)
        ir_invalid(reader->shader, "GLSL.std.450 has no instruction %u with %u operands", inst->operands[1],
                   inst->operand_count - 2);
    IrInst *result = build_from(reader, b, IR_GLSL + inst->operands[1], inst, 2, 0);
    return inst->operands[1] == GlslModf || inst->operands[1] == GlslFrexp ? store_second_result(b, result)
                                                                           : check_numbers(b->shader, result);
}

IrInst *read_extended(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    if (inst->operands[0] == reader->glsl_set && reader->glsl_set)
        return read_glsl(reader, b, inst);
    const char *set = string_with_id(reader, inst->operands[0], SpvOpExtInstImport);
    if (strcmp(set, "GLSL.std.450") == 0) {
        reader->glsl_set = inst->operands[0];
        return read_glsl(reader, b, inst);
    }
    if (strcmp(set, "SPV_AMD_shader_trinary_minmax") == 0 && inst->operand_count == 5) {
        IrInst *result = build_from(reader, b, IR_TRINARY_MINMAX, inst, 2, 0);
        result->index = inst->operands[1];
        return result;
    }
    if (strcmp(set, "NonSemantic.DebugPrintf") == 0 && inst->operand_count >= 3) {
        build_from(reader, b, IR_DEBUG_PRINTF, inst, 3, 0)->text =
            string_with_id(reader, inst->operands[2], SpvOpString);
        return NULL;
    }
    if (strncmp(set, "NonSemantic.", strlen("NonSemantic.")) != 0 && !strstr(set, "DebugInfo")) {
        Text name = {.arena = &reader->shader->arena};
        text_quoted(&name, set);
        ir_unsupported(reader->shader,
                       "the instruction set %s has no translation to Metal; build the shader without it",
                       text_string(&name));
    }
    uint32_t file_id = 0, line = 0;
    if (reader->shader->options->emit_line_directives && spirv_debug_line(reader->module, *inst, &file_id, &line))
        read_line(reader, b, file_id, line);
    return NULL;
}

static IrInst *read_call(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    IrFunction *callee = read_callee(reader, inst->operands[0]);
    uint32_t count = inst->operand_count - 1;
    if (count != callee->parameters.count)
        ir_invalid(reader->shader, "a function of %u parameters is called with %u arguments", callee->parameters.count,
                   count);
    IrInst **arguments = arena_array(&reader->shader->arena, IrInst *, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = read_coerce(b, callee->parameters.items[i]->type, read_value(reader, inst->operands[i + 1]));
    return ir_call(b, callee, count, arguments);
}

static IrInst *read_select(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    const IrType *type = read_type(reader, inst->type);
    IrInst *condition = read_value(reader, inst->operands[0]);
    if (condition->type->scalar->kind != IR_TYPE_BOOL)
        ir_invalid(reader->shader, "a condition must be a bool");
    IrInst *if_true = read_coerce(b, type, read_value(reader, inst->operands[1]));
    IrInst *if_false = read_coerce(b, type, read_value(reader, inst->operands[2]));
    return ir_build(b, SpvOpSelect, type, IR_ARGS(condition, if_true, if_false));
}

IrInst *read_instruction(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    switch (inst->opcode) {
    case SpvOpNop:
    case SpvOpNoLine:
    case SpvOpAssumeTrueKHR: return NULL;
    case SpvOpLine:
        if (shader->options->emit_line_directives)
            read_line(reader, b, inst->operands[0], inst->operands[1]);
        return NULL;
    case SpvOpUndef: return ir_zero(shader, read_type(reader, inst->type));
    case SpvOpExpectKHR: return read_value(reader, inst->operands[0]);
    case SpvOpExtInst:
    case SpvOpExtInstWithForwardRefsKHR: return read_extended(reader, b, inst);
    case SpvOpFunctionCall: return read_call(reader, b, inst);
    case SpvOpBufferPointerEXT: return read_buffer_pointer(reader, b, inst);
    case SpvOpSelect: return read_select(reader, b, inst);
    case SpvOpCooperativeMatrixLengthKHR:
        return ir_build(b, inst->opcode, read_type(reader, inst->type),
                        IR_ARGS(ir_zero(shader, read_type(reader, inst->operands[0]))));
    default: break;
    }
    if (!inst->info)
        ir_unsupported(shader, "the opcode %u is unknown to smelt; build the shader without its extension",
                       inst->opcode);
    switch (inst->info->op_class) {
    case SPIRV_CLASS_MEMORY: return read_memory(reader, b, inst);
    case SPIRV_CLASS_COMPOSITE: return read_composite(reader, b, inst);
    case SPIRV_CLASS_ATOMIC: return read_atomic(reader, b, inst);
    case SPIRV_CLASS_ARITHMETIC:
        shader->has_signed_arithmetic |= inst->type && read_type(reader, inst->type)->is_signed;
        return read_as_is(reader, b, inst);
    default: return read_as_is(reader, b, inst);
    }
}
