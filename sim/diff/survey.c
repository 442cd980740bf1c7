#include "diff/survey.h"

#include "audit/definitions.h"
#include "base/keep.h"

#include <math.h>

enum { DECORATION_SPEC_ID = 1, CAPABILITY_RAY_QUERY = 4472, MAX_NESTING = 32 };

static void add_float(Survey *survey, double value) {
    for (size_t i = 0; i < survey->float_count; i++)
        if (survey->floats[i] == value)
            return;
    if (isfinite(value))
        *KEEP_PUSH(survey->floats, survey->float_count) = value;
}

static void add_integer(Survey *survey, int64_t value) {
    for (size_t i = 0; i < survey->integer_count; i++)
        if (survey->integers[i] == value)
            return;
    *KEEP_PUSH(survey->integers, survey->integer_count) = value;
}

static uint64_t literal_bits(const uint32_t *words) {
    return operand(words, 3) | (uint64_t)operand(words, 4) << 32;
}

static void add_constant(Survey *survey, const Definitions *definitions, uint32_t id) {
    const uint32_t *words = definition(definitions, id);
    Scalar scalar = scalar_of_type(definitions, operand(words, 1));
    if (opcode_of(words) == OP_CONSTANT && scalar.kind == SCALAR_FLOAT)
        add_float(survey, scalar_to_double(scalar, literal_bits(words)));
    else if (opcode_of(words) == OP_CONSTANT)
        add_integer(survey, (int64_t)literal_bits(words));
    for (uint32_t at = 3; opcode_of(words) == OP_CONSTANT_COMPOSITE && at < length_of(words); at++)
        if (opcode_of(definition(definitions, words[at])) == OP_CONSTANT)
            add_constant(survey, definitions, words[at]);
}

static bool is_read_as_float(const SpirvModule *module, const Definitions *definitions, uint32_t id) {
    for_each_instruction_of (words, module)
        if (opcode_of(words) == OP_BITCAST && operand(words, 3) == id &&
            scalar_of_type(definitions, words[1]).kind == SCALAR_FLOAT)
            return true;
    return false;
}

static void add_specialization(Survey *survey, const SpirvModule *module, const Definitions *definitions, uint32_t id,
                               uint32_t constant_id) {
    const uint32_t *words = definition(definitions, id);
    uint64_t bits =
        opcode_of(words) == OP_SPEC_CONSTANT ? literal_bits(words) : opcode_of(words) == OP_SPEC_CONSTANT_TRUE;
    for (size_t i = 0; i < survey->constant_count; i++)
        if (survey->constants[i].id == constant_id)
            return;
    Scalar scalar = scalar_of_type(definitions, operand(words, 1));
    *KEEP_PUSH(survey->constants, survey->constant_count) = (SpecializationConstant){constant_id, scalar, bits};
    if (is_read_as_float(module, definitions, id))
        *KEEP_PUSH(survey->disguised, survey->disguised_count) = constant_id;
}

// Such a number is no input, so it gives no reason to fill the inputs with addresses, which differ from run to run.
static bool is_made_of_pointer(const Definitions *definitions, uint32_t number) {
    const uint32_t *words = definition(definitions, number);
    return (opcode_of(words) == OP_CONVERT_PTR_TO_U || opcode_of(words) == OP_BITCAST) &&
           opcode_of(definition(definitions, type_of(definitions, operand(words, 3)))) == OP_TYPE_POINTER;
}

static void note_conversion(Survey *survey, const Definitions *definitions, const uint32_t *words) {
    const uint32_t *pointer = definition(definitions, operand(words, 1));
    uint32_t from = opcode_of(definition(definitions, type_of(definitions, operand(words, 3))));
    if (opcode_of(pointer) != OP_TYPE_POINTER || from == OP_TYPE_POINTER ||
        is_made_of_pointer(definitions, operand(words, 3)))
        return;
    survey->converts_integers |= from == OP_TYPE_INT;
    survey->converts_pairs |= from == OP_TYPE_VECTOR;
    uint32_t type = operand(pointer, 3);
    for (int depth = 0; depth < MAX_NESTING && scalar_of_type(definitions, type).size == 0; depth++)
        type = operand(definition(definitions, type), 2);
    Scalar scalar = scalar_of_type(definitions, type);
    survey->mixes_pointees |=
        survey->pointee.size && (survey->pointee.kind == SCALAR_FLOAT) != (scalar.kind == SCALAR_FLOAT);
    survey->pointee = scalar.size ? scalar : (Scalar){SCALAR_UINT, 4};
}

void survey_add(Survey *survey, const SpirvModule *module) {
    for (int value = 0; value <= 1; value++) {
        add_float(survey, value);
        add_integer(survey, value);
    }
    survey->casts_rays |= spirv_has_capability(module, CAPABILITY_RAY_QUERY, CAPABILITY_RAY_QUERY) ||
                          spirv_ray_stage(module->model) != RAY_STAGE_COUNT;
    Definitions definitions = definitions_of(module);
    for_each_instruction_of (words, module) {
        uint32_t opcode = opcode_of(words);
        if (opcode >= OP_I_EQUAL && opcode <= OP_F_UNORD_GREATER_THAN_EQUAL) {
            add_constant(survey, &definitions, operand(words, 3));
            add_constant(survey, &definitions, operand(words, 4));
        } else if (opcode == OP_SWITCH) {
            bool wide = scalar_of_type(&definitions, type_of(&definitions, operand(words, 1))).size == 8;
            for (uint32_t at = 3; at < length_of(words); at += 2 + wide)
                add_integer(survey, words[at]);
        } else if (opcode == OP_DECORATE && operand(words, 2) == DECORATION_SPEC_ID) {
            add_specialization(survey, module, &definitions, operand(words, 1), operand(words, 3));
        } else if (opcode == OP_SPEC_CONSTANT_OP) {
            survey->divides_constants |= operand(words, 3) >= OP_U_DIV && operand(words, 3) <= OP_S_MOD;
        } else if (opcode == OP_CONVERT_U_TO_PTR || opcode == OP_BITCAST) {
            note_conversion(survey, &definitions, words);
        }
    }
}
