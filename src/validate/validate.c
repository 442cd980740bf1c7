// Walks the module and hands each instruction to its rules. Those for functions are here.
#include "validate/validate.h"

#include "validate/validator.h"

#include <string.h>

enum { HEADER_WORDS = 5 };

// The compiler goes by a function's own parameters, so those count here too, rather than the ones in its type.
static void check_call(Validator *v) {
    SpirvInst function = spirv_definition(v->module, v->inst.operands[0]);
    if (function.opcode != SpvOpFunction)
        return;
    validate_require_type(v, VALIDATE_RESULT, validate_type(v, function.type));
    SpirvInst parameter = spirv_inst_at(v->module, function.next_offset);
    for (uint32_t i = 1; i < v->inst.operand_count && parameter.opcode == SpvOpFunctionParameter; i++) {
        v->met_unknown = false;
        const ValueType *wanted = validate_type(v, parameter.type);
        validate_require_type(v, i, wanted);
        parameter = spirv_inst_at(v->module, parameter.next_offset);
    }
}

static void check_phi(Validator *v) {
    for (uint32_t i = 0; i < v->inst.operand_count; i += 2) { // each value is followed by the block that it comes from
        v->met_unknown = false;
        validate_require_type(v, i, v->result);
        validate_require_same_storage(v, 0, i);
    }
}

static void drop_operands(SpirvInst *inst, uint32_t count) {
    inst->operands += count;
    inst->operand_count -= count;
}

static void check_extended(Validator *v) {
    SpirvInst import = spirv_definition(v->module, v->inst.operands[0]);
    const char *set = import.opcode == SpvOpExtInstImport ? spirv_string(import.operands, import.operand_count) : NULL;
    uint32_t instruction = v->inst.operands[1];
    drop_operands(&v->inst, 2);
    if (set && strcmp(set, "GLSL.std.450") == 0) {
        validate_glsl_signature(v, instruction);
        v->met_unknown = false;
        validate_glsl_arithmetic(v, instruction);
    } else if (set && strcmp(set, "SPV_AMD_shader_trinary_minmax") == 0) {
        validate_require_components(v, VALIDATE_RESULT, VALUE_NUMBER, 1, 4);
        for (uint32_t i = 0; i < v->inst.operand_count; i++)
            validate_require_type(v, i, v->result);
    }
}

// OpSpecConstantOp holds another instruction. Returns false if that one lacks operands, which the compiler reports.
static bool unwrap_constant_operation(SpirvInst *inst) {
    const SpirvOpInfo *info = spirv_op_info(inst->operands[0]);
    inst->opcode = inst->operands[0];
    inst->info = info;
    drop_operands(inst, 1);
    return info && info->has_type && info->has_result && inst->operand_count + 3 >= info->least_words;
}

static void check_instruction(Validator *v, SpirvInst inst) {
    if (!inst.info || (inst.opcode == SpvOpSpecConstantOp && !unwrap_constant_operation(&inst)))
        return;
    v->arena->failure->word_offset = inst.offset;
    v->inst = inst;
    const ValueType *result = id_table_get(&v->types, inst.type);
    v->result = result ? result : &validate_unknown_type;
    v->met_unknown = false;
    validate_signature(v);

    v->met_unknown = false;
    switch (inst.opcode) {
    case SpvOpFunction: v->return_type_id = inst.type; break;
    case SpvOpReturnValue: validate_require_type(v, 0, validate_type(v, v->return_type_id)); break;
    case SpvOpFunctionCall: check_call(v); break;
    case SpvOpPhi: check_phi(v); break;
    case SpvOpExtInst: check_extended(v); break;
    default:
        validate_arithmetic(v);
        validate_composite(v);
        validate_memory(v);
        if (inst.info->op_class == SPIRV_CLASS_IMAGE || inst.opcode == SpvOpImageTexelPointer)
            validate_image(v);
    }
}

// A phi may name a value that is defined further on, so all the types are known before any is checked.
static void record_types(Validator *v) {
    const SpirvModule *module = v->module;
    for (uint32_t at = HEADER_WORDS; at < module->word_count; at += module->words[at] >> 16) {
        SpirvInst inst = spirv_inst_at(module, at);
        v->arena->failure->word_offset = inst.offset;
        if (inst.info && inst.info->op_class == SPIRV_CLASS_TYPE_DECLARATION)
            validate_declare_type(v, inst);
        else if (inst.type && inst.opcode != SpvOpFunction)
            id_table_set(v->arena, &v->value_types, inst.result, id_table_get(&v->types, inst.type));
    }
}

void validate_module(const SpirvModule *module, Arena *arena) {
    // These allow types that the rules here would call wrong. Compiling refuses them by name.
    if (spirv_has_capability(module, SpvCapabilityLongVectorEXT) ||
        spirv_has_capability(module, SpvCapabilityAtomicFloat16VectorNV))
        return;
    Validator v = {.module = module,
                   .arena = arena,
                   .types = id_table_create(arena, module->ids.bound),
                   .value_types = id_table_create(arena, module->ids.bound)};
    validate_index_signatures(&v);
    record_types(&v);
    validate_link_pointers(&v);
    for (uint32_t at = HEADER_WORDS; at < module->word_count; at += module->words[at] >> 16)
        check_instruction(&v, spirv_inst_at(module, at));
}
