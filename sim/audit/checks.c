// The checks that look at one instruction. They have no branches, so the module's control flow stays as it is.
#include "audit/auditor.h"
#include "diff/invent.h"

#include <math.h>

void auditor_count_if(Auditor *auditor, Opcode comparison, uint32_t width, uint32_t a, uint32_t b) {
    Editor *editor = &auditor->editor;
    uint32_t type = width > 1 ? TYPE(editor, OP_TYPE_VECTOR, auditor->bool_type, width) : auditor->bool_type;
    uint32_t holds = editor_compute(editor, comparison, type, (uint32_t[]){a, b}, b ? 2 : 1);
    if (width > 1)
        holds = COMPUTE(editor, OP_ANY, auditor->bool_type, holds);
    auditor_count(auditor, COMPUTE(editor, OP_SELECT, auditor->uint_type, holds, editor_constant(editor, 1),
                                   editor_constant(editor, 0)));
}

static void count_unless_finite(Auditor *auditor, uint32_t type, uint32_t value) {
    uint32_t width = width_of_type(&auditor->definitions, type);
    auditor_count_if(auditor, OP_IS_NAN, width, value, 0);
    auditor_count_if(auditor, OP_IS_INF, width, value, 0);
}

// ---- Indices

static void check_conversion(Auditor *auditor, const uint32_t *words);

static void check_index(Auditor *auditor, uint32_t index, uint32_t length) {
    // A float that the integer cannot hold becomes any number, and on the driver that may be one inside the array.
    check_conversion(auditor, definition(&auditor->definitions, index));
    auditor_count_if(auditor, OP_U_GREATER_THAN_EQUAL, 1, auditor_as_uint(auditor, index), length);
}

// The length of the runtime array that the index at word `at` of an access chain goes into. `block` is the type that
// the index before went into.
static uint32_t runtime_length(Auditor *auditor, const uint32_t *chain, uint32_t at, uint32_t block) {
    const Definitions *definitions = &auditor->definitions;
    Editor *editor = &auditor->editor;
    if (at == 4) {
        auditor->unsure |= opcode_of(definition(definitions, chain[3])) != OP_VARIABLE;
        return editor_constant(editor, UNSIZED_DESCRIPTOR_COUNT);
    }
    uint32_t storage = operand(definition(definitions, chain[1]), 2);
    uint32_t pointer = TYPE(editor, OP_TYPE_POINTER, storage, block);
    uint32_t base = at == 5 ? chain[3] : editor_compute(editor, OP_ACCESS_CHAIN, pointer, chain + 3, at - 4);
    return COMPUTE(editor, OP_ARRAY_LENGTH, auditor->uint_type, base,
                   operand(definition(definitions, chain[at - 1]), 3));
}

static void check_chain(Auditor *auditor, const uint32_t *chain) {
    const Definitions *definitions = &auditor->definitions;
    const uint32_t *pointer = definition(definitions, type_of(definitions, operand(chain, 3)));
    uint32_t outer = 0;
    uint32_t current = operand(pointer, 3);
    for (uint32_t at = 4; at < length_of(chain) && !auditor->unsure; at++) {
        const uint32_t *type = definition(definitions, current);
        uint32_t member = 0;
        if (opcode_of(type) == OP_TYPE_STRUCT)
            member = operand(definition(definitions, chain[at]), 3);
        else if (opcode_of(type) == OP_TYPE_ARRAY)
            check_index(auditor, chain[at], auditor_as_uint(auditor, operand(type, 3)));
        else if (opcode_of(type) == OP_TYPE_RUNTIME_ARRAY)
            check_index(auditor, chain[at], runtime_length(auditor, chain, at, outer));
        else
            check_index(auditor, chain[at], editor_constant(&auditor->editor, operand(type, 3)));
        outer = current;
        current = operand(type, 2 + member);
    }
}

void check_bounds(Auditor *auditor, const uint32_t *words) {
    const Definitions *definitions = &auditor->definitions;
    const uint32_t *result = definition(definitions, operand(words, 1));
    uint32_t opcode = opcode_of(words);
    // Nobody knows how much memory lies behind these.
    auditor->unsure |= (opcode_of(result) == OP_TYPE_POINTER && operand(result, 2) == STORAGE_PHYSICAL) ||
                       opcode == OP_PTR_ACCESS_CHAIN || opcode == OP_RAW_ACCESS_CHAIN ||
                       opcode == OP_IMAGE_TEXEL_POINTER;
    if (opcode == OP_ACCESS_CHAIN || opcode == OP_IN_BOUNDS_ACCESS_CHAIN) {
        check_chain(auditor, words);
    } else if (opcode == OP_VECTOR_EXTRACT_DYNAMIC || opcode == OP_VECTOR_INSERT_DYNAMIC) {
        uint32_t width = width_of_type(definitions, type_of(definitions, operand(words, 3)));
        check_index(auditor, words[length_of(words) - 1], editor_constant(&auditor->editor, width));
    }
}

// ---- Textures

void check_coordinate(Auditor *auditor, const uint32_t *words) {
    enum { QUERY_LOD = 105 };
    uint32_t opcode = opcode_of(words), type = type_of(&auditor->definitions, operand(words, 4));
    bool has_coordinate = (opcode >= OP_FIRST_SAMPLE && opcode <= OP_LAST_GATHER) || opcode == QUERY_LOD ||
                          (opcode >= OP_FIRST_SPARSE_SAMPLE && opcode <= OP_LAST_SPARSE_GATHER);
    if (has_coordinate && scalar_of_type(&auditor->definitions, type).kind == SCALAR_FLOAT)
        auditor_count_if(auditor, OP_IS_NAN, width_of_type(&auditor->definitions, type), words[4], 0);
}

// ---- Operands that leave a result undefined, and raise no exception in the simulator

static bool is_bit_field(const uint32_t *words) {
    enum { INSERT = 201, UNSIGNED_EXTRACT = 203 };
    return opcode_of(words) >= INSERT && opcode_of(words) <= UNSIGNED_EXTRACT && length_of(words) > 5;
}

static bool is_frexp(const Definitions *definitions, const uint32_t *words) {
    enum { FREXP = 51, FREXP_STRUCT = 52 };
    return opcode_of(words) == OP_EXT_INST && (operand(words, 4) == FREXP || operand(words, 4) == FREXP_STRUCT) &&
           scalar_of_type(definitions, type_of(definitions, operand(words, 5))).kind == SCALAR_FLOAT;
}

bool module_restricts_operands(const SpirvModule *module) {
    Definitions definitions = definitions_of(module);
    for_each_instruction_of (words, module)
        if (is_bit_field(words) || is_frexp(&definitions, words))
            return true;
    return false;
}

void check_operands(Auditor *auditor, const uint32_t *words) {
    const Definitions *definitions = &auditor->definitions;
    Editor *editor = &auditor->editor;
    if (is_frexp(definitions, words)) {
        count_unless_finite(auditor, type_of(definitions, words[5]), words[5]);
    } else if (is_bit_field(words)) {
        uint32_t too_many = editor_constant(editor, 8 * scalar_of_type(definitions, words[1]).size + 1);
        uint32_t offset = auditor_as_uint(auditor, words[length_of(words) - 2]);
        uint32_t count = auditor_as_uint(auditor, words[length_of(words) - 1]);
        uint32_t end = COMPUTE(editor, OP_I_ADD, auditor->uint_type, offset, count);
        // The sum may wrap.
        auditor_count_if(auditor, OP_U_GREATER_THAN_EQUAL, 1, offset, too_many);
        auditor_count_if(auditor, OP_U_GREATER_THAN_EQUAL, 1, count, too_many);
        auditor_count_if(auditor, OP_U_GREATER_THAN_EQUAL, 1, end, too_many);
    }
}

// ---- Arithmetic

static void count_if_constant(Auditor *auditor, uint32_t value, Opcode comparison, double constant) {
    uint32_t type = type_of(&auditor->definitions, value);
    Scalar scalar = scalar_of_type(&auditor->definitions, type);
    uint64_t bits = scalar.kind == SCALAR_FLOAT ? scalar_from_double(scalar, constant) : (uint64_t)(int64_t)constant;
    auditor_count_if(auditor, comparison, width_of_type(&auditor->definitions, type), value,
                     auditor_splat(auditor, type, bits));
}

void check_division(Auditor *auditor, const uint32_t *words) {
    uint32_t opcode = opcode_of(words);
    if (opcode < OP_U_DIV || opcode > OP_S_MOD || opcode == OP_F_DIV)
        return;
    count_if_constant(auditor, operand(words, 4), OP_I_EQUAL, 0);
    if (opcode != OP_U_DIV && opcode != OP_U_MOD)
        count_if_constant(auditor, operand(words, 4), OP_I_EQUAL, -1);
}

static void count_if_outside(Auditor *auditor, uint32_t value, double low, double high) {
    count_if_constant(auditor, value, OP_F_UNORD_LESS_THAN_EQUAL, low);
    count_if_constant(auditor, value, OP_F_UNORD_GREATER_THAN_EQUAL, high);
}

// A driver may give a number where the function of GLSL.std.450 is undefined.
static void check_domain(Auditor *auditor, const uint32_t *words) {
    enum { ASIN = 16, ACOS, ACOSH = 23, ATANH, ATAN2, POW, LOG = 28, LOG2 = 30, SQRT, INVERSE_SQRT };
    enum { MATRIX_INVERSE = 34, SMOOTH_STEP = 49, NORMALIZE = 69 };
    const Definitions *definitions = &auditor->definitions;
    uint32_t first = operand(words, 5);
    uint32_t type = type_of(definitions, first);
    uint32_t width = width_of_type(definitions, type);
    auditor->unsure |= operand(words, 4) == MATRIX_INVERSE;
    if (scalar_of_type(definitions, type).kind != SCALAR_FLOAT)
        return;
    switch (operand(words, 4)) {
    case ASIN:
    case ACOS:
    case ATANH: count_if_outside(auditor, first, -1, 1); break;
    case ACOSH: count_if_constant(auditor, first, OP_F_UNORD_LESS_THAN_EQUAL, 1); break;
    case ATAN2: count_if_constant(auditor, operand(words, 6), OP_F_UNORD_EQUAL, 0); break;
    case POW:
        count_if_constant(auditor, operand(words, 6), OP_F_UNORD_LESS_THAN_EQUAL, 0);
        // fall through
    case SQRT: count_if_constant(auditor, first, OP_F_UNORD_LESS_THAN, 0); break;
    case LOG:
    case LOG2:
    case INVERSE_SQRT: count_if_constant(auditor, first, OP_F_UNORD_LESS_THAN_EQUAL, 0); break;
    case SMOOTH_STEP: auditor_count_if(auditor, OP_F_UNORD_GREATER_THAN_EQUAL, width, first, operand(words, 6)); break;
    case NORMALIZE: {
        uint32_t scalar = width > 1 ? operand(definition(definitions, type), 2) : type;
        uint32_t square = COMPUTE(&auditor->editor, width > 1 ? OP_DOT : OP_F_MUL, scalar, first, first);
        auditor_count_if(auditor, OP_F_UNORD_EQUAL, 1, square, auditor_splat(auditor, scalar, 0));
        auditor_count_if(auditor, OP_IS_INF, 1, square, 0);
        break;
    }
    default: break;
    }
}

static void check_conversion(Auditor *auditor, const uint32_t *words) {
    uint32_t opcode = opcode_of(words);
    if (opcode != OP_CONVERT_F_TO_U && opcode != OP_CONVERT_F_TO_S)
        return;
    Scalar result = scalar_of_type(&auditor->definitions, operand(words, 1));
    double end = ldexp(1, 8 * (int)result.size - (opcode == OP_CONVERT_F_TO_S));
    count_if_outside(auditor, operand(words, 3), opcode == OP_CONVERT_F_TO_S ? -end : -1, end);
}

// It goes by the bits, as a driver that flushes denormals compares them as zeros.
static void count_if_denormal(Auditor *auditor, uint32_t number) {
    enum { EXPONENT = 0x7ff00000, HIGH_FRACTION = 0xfffff };
    Editor *editor = &auditor->editor;
    uint32_t uint_type = auditor->uint_type, zero = editor_constant(editor, 0);
    uint32_t words = COMPUTE(editor, OP_BITCAST, TYPE(editor, OP_TYPE_VECTOR, uint_type, 2), number);
    uint32_t low = COMPUTE(editor, OP_COMPOSITE_EXTRACT, uint_type, words, 0);
    uint32_t high = COMPUTE(editor, OP_COMPOSITE_EXTRACT, uint_type, words, 1);
    uint32_t fraction = COMPUTE(editor, OP_BITWISE_AND, uint_type, high, editor_constant(editor, HIGH_FRACTION));
    fraction = COMPUTE(editor, OP_BITWISE_OR, uint_type, fraction, low);
    uint32_t field = COMPUTE(editor, OP_BITWISE_AND, uint_type, high, editor_constant(editor, EXPONENT));
    uint32_t is_normal = COMPUTE(editor, OP_I_NOT_EQUAL, auditor->bool_type, field, zero);
    auditor_count_if(auditor, OP_I_NOT_EQUAL, 1, COMPUTE(editor, OP_SELECT, uint_type, is_normal, zero, fraction),
                     zero);
}

static bool is_double(const Definitions *definitions, uint32_t type) {
    return opcode_of(definition(definitions, type)) == OP_TYPE_FLOAT &&
           scalar_of_type(definitions, type).size == sizeof(double);
}

void check_doubles(Auditor *auditor, const uint32_t *words) {
    const Definitions *definitions = &auditor->definitions;
    if (scalar_of_type(definitions, type_of(definitions, operand(words, 3))).size == sizeof(double))
        check_conversion(auditor, words);
    // Made-up doubles are normal, but those that a shader makes of made-up integers, or reads from them, seldom are.
    uint32_t opcode = opcode_of(words);
    bool reinterprets = opcode == OP_BITCAST || opcode == OP_EXT_INST;
    if (!reinterprets && opcode != OP_LOAD && opcode != OP_COMPOSITE_EXTRACT)
        return;
    uint32_t source = operand(words, opcode == OP_EXT_INST ? 5 : 3);
    if (is_double(definitions, operand(words, 1)))
        count_if_denormal(auditor, operand(words, 2));
    else if (reinterprets && is_double(definitions, type_of(definitions, source)))
        auditor_count_if(auditor, OP_IS_NAN, 1, source, 0); // whose bits are open
}

void check_arithmetic(Auditor *auditor, const uint32_t *words) {
    uint32_t opcode = opcode_of(words);
    Scalar result = scalar_of_type(&auditor->definitions, operand(words, 1));
    if (opcode == OP_EXT_INST)
        check_domain(auditor, words);
    if (opcode == OP_F_DIV || opcode == OP_F_REM || opcode == OP_F_MOD)
        count_if_constant(auditor, operand(words, 4), OP_F_UNORD_EQUAL, 0);
    check_conversion(auditor, words);
    bool computes = opcode == OP_EXT_INST || (opcode >= OP_CONVERT_F_TO_U && opcode <= OP_DOT);
    if (computes && result.kind == SCALAR_FLOAT)
        count_unless_finite(auditor, operand(words, 1), operand(words, 2));
}
