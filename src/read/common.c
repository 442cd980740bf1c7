/* Reads the code between control flow. The commonest instructions, in their plainest forms, come straight from their
 * words. Anything unusual or invalid about one leaves it to read_instruction, which gives the same IR more slowly. */
#include "ir/create.h"
#include "read/reader.h"

/* OpLoad %type %result %pointer */
static IrInst *read_load(Reader *reader, IrBuilder *b, const uint32_t *word) {
    IrInst *pointer = read_value(reader, word[3]);
    const IrType *type = pointer->type;
    if (type->kind != IR_TYPE_POINTER || type->element->kind == IR_TYPE_VOID)
        return NULL;
    return ir_put(b, ir_new_with(reader->shader, IR_LOAD, type->element, pointer));
}

/* OpStore %pointer %value */
static bool read_store(Reader *reader, IrBuilder *b, const uint32_t *word) {
    Shader *shader = reader->shader;
    IrInst *pointer = read_value(reader, word[1]), *value = read_value(reader, word[2]);
    if (pointer->type->kind != IR_TYPE_POINTER || pointer->type->element != value->type ||
        value->type == shader->nothing)
        return false;
    ir_put_store(b, pointer, value);
    return true;
}

/* OpFAdd %type %result %left %right, and its like */
static IrInst *read_binary(Reader *reader, IrBuilder *b, const uint32_t *word) {
    const IrType *type = read_type(reader, word[1]);
    IrInst *left = read_value(reader, word[3]), *right = read_value(reader, word[4]);
    if (!read_may_be_number(left) || !read_may_be_number(right))
        return NULL;
    reader->shader->has_signed_arithmetic |= type->is_signed;
    return ir_put(b, ir_new_with_two(reader->shader, *word & 0xffff, type, left, right));
}

/* OpCompositeExtract %type %result %composite INDEX */
static IrInst *read_extract(Reader *reader, IrBuilder *b, const uint32_t *word) {
    IrInst *composite = read_value(reader, word[3]);
    return composite->type->kind == IR_TYPE_NAMED ? NULL : ir_extract(b, composite, word[4]);
}

/* OpAccessChain %type %result %base %indices... */
static IrInst *read_chain(Reader *reader, IrBuilder *b, const uint32_t *word) {
    IrInst *base = read_value(reader, word[3]);
    return base->type->kind == IR_TYPE_POINTER ? read_steps(reader, b, base, word + 4, (*word >> 16) - 4) : NULL;
}

/* OpVariable %type %result Function */
static IrInst *read_variable(Reader *reader, const uint32_t *word) {
    const IrType *type = read_type(reader, word[1]);
    if (type->kind != IR_TYPE_POINTER || type->element->kind == IR_TYPE_VOID)
        return NULL;
    return ir_local(&reader->locals, type->element, NULL, NULL);
}

/* An instruction that has a type and a result. */
static inline SpirvInst decode_value(const uint32_t *word, uint32_t offset) {
    uint32_t length = *word >> 16;
    return (SpirvInst){.operands = word + 3,
                       .operand_count = length - 3,
                       .opcode = *word & 0xffff,
                       .type = word[1],
                       .result = word[2],
                       .offset = offset,
                       .next_offset = offset + length};
}

static bool is_about_control_flow(uint32_t opcode) {
    return (opcode >= SpvOpPhi && opcode <= SpvOpUnreachable) || opcode == SpvOpFunctionEnd ||
           opcode == SpvOpTerminateInvocation || opcode == SpvOpEmitMeshTasksEXT;
}

NOT_INLINED static void read_uncommon(Reader *reader, IrBuilder *b, uint32_t offset) {
    SpirvInst inst = spirv_decode(reader->module, offset, spirv_op_info(reader->module->words[offset] & 0xffff));
    IrInst *value = read_instruction(reader, b, &inst);
    if (value && inst.result)
        read_define(reader, offset, inst.result, value);
}

uint32_t read_straight_code(Reader *reader, IrBuilder *b, uint32_t offset) {
    const uint32_t *words = reader->module->words;
    Failure *failure = reader->shader->arena.failure;
    bool is_typed = !reader->has_untyped_pointers;
    for (uint32_t length;; offset += length) {
        const uint32_t *word = words + offset;
        IrInst *value = NULL;
        SpirvInst inst;
        length = *word >> 16;
        failure->word_offset = offset;
        switch (*word & 0xffff) {
        case SpvOpStore:
            if (length == 3 && is_typed && read_store(reader, b, word))
                continue;
            break;
        case SpvOpLoad: value = length == 4 && is_typed ? read_load(reader, b, word) : NULL; break;
        case SpvOpVariable: value = length == 4 ? read_variable(reader, word) : NULL; break;
        case SpvOpAccessChain: value = read_chain(reader, b, word); break;
        case SpvOpCompositeExtract: value = length == 5 ? read_extract(reader, b, word) : NULL; break;
        case SpvOpCompositeConstruct:
            inst = decode_value(word, offset);
            value = read_construct(reader, b, &inst, false);
            break;
        case SpvOpVectorShuffle:
            inst = decode_value(word, offset);
            value = read_shuffle(reader, b, &inst);
            break;
        case SpvOpExtInst:
            inst = decode_value(word, offset);
            value = read_extended(reader, b, &inst);
            if (!value)
                continue;
            break;
        case SpvOpIAdd:
        case SpvOpFAdd:
        case SpvOpISub:
        case SpvOpFSub:
        case SpvOpIMul:
        case SpvOpFMul:
        case SpvOpFDiv:
        case SpvOpVectorTimesScalar:
        case SpvOpVectorTimesMatrix:
        case SpvOpMatrixTimesVector:
        case SpvOpMatrixTimesMatrix:
        case SpvOpDot: value = length == 5 && word[1] ? read_binary(reader, b, word) : NULL; break;
        default:
            if (is_about_control_flow(*word & 0xffff))
                return offset;
        }
        if (value)
            read_define(reader, offset, word[2], value);
        else
            read_uncommon(reader, b, offset);
    }
}
