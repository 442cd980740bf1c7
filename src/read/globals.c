/* Constants, specialization constants and variables at module scope. */
#include "ir/create.h"
#include "read/reader.h"

static IrInst *read_scalar(Reader *reader, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    const IrType *type = read_type(reader, inst->type);
    if (!ir_is_scalar(type) || inst->operand_count < type->bits / 32u)
        ir_invalid(shader, "a constant does not match its type");
    if (inst->operand_count == 0)
        return ir_constant(shader, type, inst->opcode == SpvOpConstantTrue || inst->opcode == SpvOpSpecConstantTrue);
    return ir_constant(shader, type, inst->operands[0] | (type->bits == 64 ? (uint64_t)inst->operands[1] << 32 : 0));
}

static IrInst *read_spec_scalar(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    IrInst *value = read_scalar(reader, inst);
    const SpirvNotes *notes = spirv_notes(reader->module, inst->result);
    uint32_t constant_id = spirv_decoration(notes, SpvDecorationSpecId, SMELT_NONE);
    if (constant_id == SMELT_NONE)
        return value;
    IrInst *frozen = read_frozen_value(shader, constant_id, value->type);
    value = frozen ? frozen : value;
    IrInst *spec = ir_build(b, IR_SPEC_CONSTANT, value->type, IR_ARGS(value));
    spec->flags = frozen ? IR_FROZEN : 0;
    spec->constant = arena_new(&shader->arena, SmeltConstant);
    *spec->constant = (SmeltConstant){.name = notes->name ? notes->name : "",
                                      .spirv_id = inst->result,
                                      .constant_id = constant_id,
                                      .type = ir_public_scalar(value->type),
                                      .bits = value->bits};
    list_push(&shader->arena, &shader->constants, spec->constant);
    return spec;
}

static IrInst *read_spec_op(Reader *reader, IrBuilder *b, const SpirvInst *outer) {
    SpirvInst inst = *outer;
    inst.opcode = *inst.operands++;
    inst.operand_count--;
    const SpirvOpInfo *info = inst.info = spirv_op_info(inst.opcode);
    SpirvClass op_class = info ? info->op_class : SPIRV_CLASS_RESERVED;
    bool is_pure = op_class == SPIRV_CLASS_ARITHMETIC || op_class == SPIRV_CLASS_BIT ||
                   op_class == SPIRV_CLASS_COMPOSITE || op_class == SPIRV_CLASS_CONVERSION ||
                   op_class == SPIRV_CLASS_RELATIONAL_AND_LOGICAL || inst.opcode == SpvOpCooperativeMatrixLengthKHR;
    if (!is_pure || !info->has_type || 3 + inst.operand_count < info->least_words)
        ir_invalid(reader->shader, "%s cannot make a specialization constant", spirv_op_name(inst.opcode));
    return read_instruction(reader, b, &inst);
}

static const IrType *buffer_type(Reader *reader, uint32_t type_id, const SpirvNotes *notes, SpvStorageClass *storage) {
    Shader *shader = reader->shader;
    const IrType *type = read_type(reader, type_id);
    if (type->kind == IR_TYPE_ARRAY) {
        const IrType *buffer =
            buffer_type(reader, spirv_definition(reader->module, type_id).operands[0], notes, storage);
        if (!buffer->layout)
            ir_invalid(shader, "a buffer must be a struct");
        return ir_pointer_to_layout(shader, ir_buffers_layout(shader, type, buffer->layout), (IrSpace)buffer->space,
                                    buffer->qualifiers);
    }
    if (type->kind != IR_TYPE_STRUCT)
        ir_invalid(shader, "a buffer must be a struct");
    if (spirv_has(spirv_notes(reader->module, type_id), SpvDecorationBufferBlock))
        *storage = SpvStorageClassStorageBuffer;
    if (*storage != SpvStorageClassStorageBuffer)
        return read_pointer_to(reader, type_id, IR_CONSTANT_SPACE, 0);
    return read_pointer_to(reader, type_id, IR_DEVICE, read_qualifiers(reader, notes, type_id));
}

IrInst *read_buffer_pointer(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    IrInst *pointer = read_as_is(reader, b, inst);
    SpirvInst declared = spirv_definition(reader->module, inst->type);
    if (declared.opcode == SpvOpTypePointer) {
        SpvStorageClass storage = (SpvStorageClass)declared.operands[0];
        pointer->type = buffer_type(reader, declared.operands[1], spirv_notes(reader->module, inst->result), &storage);
    }
    return pointer;
}

static const IrType *variable_type(Reader *reader, const SpirvInst *inst, SpvStorageClass *storage) {
    IrSpace space = read_space(reader, *storage);
    uint32_t qualifiers = *storage == SpvStorageClassInput || *storage == SpvStorageClassUniformConstant ? IR_CONST : 0;
    if (inst->opcode == SpvOpUntypedVariableKHR && inst->operand_count < 2)
        return ir_pointer(reader->shader, ir_basic(reader->shader, IR_VOID, 1), space, qualifiers);
    const uint32_t *declared = spirv_words_of(reader->module, inst->type); /* OpTypePointer %result CLASS %pointee */
    if (inst->opcode == SpvOpVariable && (*declared & 0xffff) != SpvOpTypePointer)
        ir_invalid(reader->shader, "a variable's type must be a pointer");
    uint32_t pointee = inst->opcode == SpvOpVariable ? declared[3] : inst->operands[1];
    if (space == IR_DEVICE || space == IR_CONSTANT_SPACE)
        return buffer_type(reader, pointee, spirv_notes(reader->module, inst->result), storage);
    const IrType *pointer = read_pointer_to(reader, pointee, space, qualifiers);
    const IrType *inner = ir_innermost(pointer->element);
    if (inner->kind == IR_TYPE_VOID)
        ir_invalid(reader->shader, "a variable holds void");
    if (*storage == SpvStorageClassUniformConstant && !ir_is_handle(inner))
        ir_unsupported(reader->shader,
                       "the uniform %%%u is outside any block, as only OpenGL allows; compile for Vulkan",
                       inst->result);
    return pointer;
}

static uint32_t rare_builtin(uint32_t builtin) {
    if (builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask)
        return IR_RARE_SUBGROUP_MASK;
    if (builtin == SpvBuiltInResourceHeapEXT || builtin == SpvBuiltInSamplerHeapEXT)
        return IR_RARE_HEAP;
    return builtin == SpvBuiltInHelperInvocation ? IR_RARE_HELPER_INPUT : 0;
}

static void note_if_rare(Shader *shader, const IrInst *inst) {
    const IrVariable *variable = inst->variable;
    if (variable->builtin != SMELT_NONE)
        shader->rare_variables |= rare_builtin(variable->builtin);
    if (variable->storage == SpvStorageClassTaskPayloadWorkgroupEXT)
        shader->rare_variables |= IR_RARE_TASK_PAYLOAD;
    if (inst->operand_count && variable->storage == SpvStorageClassWorkgroup)
        shader->rare_variables |= IR_RARE_SHARED_INITIALIZER;
    if (inst->operand_count && variable->storage == SpvStorageClassOutput)
        shader->rare_variables |= IR_RARE_OUTPUT_INITIALIZER;
}

static IrInst *read_variable(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    SpvStorageClass storage = (SpvStorageClass)inst->operands[0];
    const IrType *type = variable_type(reader, inst, &storage);
    uint32_t at = inst->opcode == SpvOpVariable ? 1 : 2;
    IrInst *initializer =
        inst->operand_count > at ? read_coerce(b, type->element, read_value(reader, inst->operands[at])) : NULL;
    IrInst *result = ir_variable(b, type, NULL, storage);
    if (initializer)
        ir_add_operand(reader->shader, result, initializer);
    IrVariable *variable = result->variable;
    variable->id = inst->result;
    variable->notes = spirv_notes(reader->module, inst->result);
    variable->builtin = spirv_decoration(variable->notes, SpvDecorationBuiltIn, SMELT_NONE);
    if (storage == SpvStorageClassStorageBuffer)
        read_counter(reader, result);
    note_if_rare(reader->shader, result);
    return result;
}

static IrInst *read_new_global(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    switch (inst->opcode) {
    case SpvOpConstant:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse: return read_scalar(reader, inst);
    case SpvOpSpecConstant:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse: return read_spec_scalar(reader, b, inst);
    case SpvOpSpecConstantOp: return read_spec_op(reader, b, inst);
    case SpvOpConstantSizeOfEXT: return ir_constant(shader, read_type(reader, inst->type), sizeof(SmeltDescriptor));
    case SpvOpConstantNull:
    case SpvOpUndef: return ir_zero(shader, read_type(reader, inst->type));
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: return read_construct(reader, b, inst, false);
    case SpvOpConstantCompositeReplicateEXT:
    case SpvOpSpecConstantCompositeReplicateEXT: return read_construct(reader, b, inst, true);
    case SpvOpVariable:
    case SpvOpUntypedVariableKHR: return read_variable(reader, b, inst);
    default: ir_unsupported(shader, "%s makes no value that smelt can translate", spirv_op_name(inst->opcode));
    }
}

NOT_INLINED static IrInst *read_any_global(Reader *reader, uint32_t id) {
    Shader *shader = reader->shader;
    SpirvInst inst = spirv_definition(reader->module, id);
    if (inst.opcode == SpvOpNop)
        ir_invalid(shader, "%%%u is used where it is not defined", id);
    uint32_t user = read_blame(reader, inst.offset), first_number = shader->inst_count;
    IrBuilder b = ir_at_end(shader, &shader->globals->body);
    IrInst *previous = b.region->last;
    if (inst.type && (inst.opcode != SpvOpVariable || reader->strides.bound))
        read_type(reader, inst.type); /* outside the descent, which would leave physical pointers incomplete */
    read_descend(reader);
    IrInst *value = read_new_global(reader, &b, &inst);
    read_ascend(reader);
    for (IrInst *made = previous ? previous->next : b.region->first; made; made = made->next)
        if (made->op != IR_VARIABLE && made->op != IR_SPEC_CONSTANT && !ir_default_value(shader, made))
            ir_fold_default(shader, made);
    if (value->number >= first_number && !value->name)
        value->name = spirv_notes(reader->module, id)->name;
    id_table_set(&shader->arena, &reader->values, id, value);
    read_blame(reader, user);
    return value;
}

/* Most are plain constants: OpConstant %type %result BITS */
IrInst *read_on_first_use(Reader *reader, uint32_t id) {
    const uint32_t *word = spirv_words_of(reader->module, id);
    const IrType *type = *word == spirv_first_word(SpvOpConstant, 4) ? read_type(reader, word[1]) : NULL;
    if (!type || !ir_is_scalar(type) || type->bits != 32)
        return read_any_global(reader, id);
    IrInst *constant = ir_new(reader->shader, IR_CONSTANT, type, 0);
    constant->bits = word[3];
    constant->name = spirv_notes(reader->module, id)->name;
    id_table_set(&reader->shader->arena, &reader->values, id, constant);
    return constant;
}

/* All of them, used or not: hosts set function constants by id, and in module order no chain of them recurses. */
void read_spec_constants(Reader *reader) {
    list_for_each (const uint32_t, id, &reader->module->spec_constants)
        read_value(reader, *id);
    read_warn_of_unknown_constants(reader->shader);
}
