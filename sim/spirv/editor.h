// Adds instructions to a SPIR-V module.
#ifndef SIM_SPIRV_EDITOR_H
#define SIM_SPIRV_EDITOR_H

#include "spirv/module.h"

typedef enum {
    OP_UNDEF = 1,
    OP_LINE = 8,
    OP_EXT_INST = 12,
    OP_MEMORY_MODEL = 14,
    OP_ENTRY_POINT = 15,
    OP_EXECUTION_MODE = 16,
    OP_CAPABILITY = 17,
    OP_TYPE_VOID = 19,
    OP_TYPE_BOOL = 20,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_MATRIX = 24,
    OP_TYPE_ARRAY = 28,
    OP_TYPE_RUNTIME_ARRAY = 29,
    OP_TYPE_STRUCT = 30,
    OP_TYPE_POINTER = 32,
    OP_TYPE_FUNCTION = 33,
    OP_TYPE_FORWARD_POINTER = 39,
    OP_CONSTANT_TRUE = 41,
    OP_CONSTANT = 43,
    OP_CONSTANT_COMPOSITE = 44,
    OP_CONSTANT_NULL = 46,
    OP_SPEC_CONSTANT_TRUE = 48,
    OP_SPEC_CONSTANT = 50,
    OP_SPEC_CONSTANT_OP = 52,
    OP_FUNCTION = 54,
    OP_FUNCTION_END = 56,
    OP_FUNCTION_CALL = 57,
    OP_VARIABLE = 59,
    OP_IMAGE_TEXEL_POINTER = 60,
    OP_LOAD = 61,
    OP_STORE = 62,
    OP_COPY_MEMORY = 63,
    OP_ACCESS_CHAIN = 65,
    OP_IN_BOUNDS_ACCESS_CHAIN = 66,
    OP_PTR_ACCESS_CHAIN = 67,
    OP_ARRAY_LENGTH = 68,
    OP_DECORATE = 71,
    OP_MEMBER_DECORATE = 72,
    OP_VECTOR_EXTRACT_DYNAMIC = 77,
    OP_VECTOR_INSERT_DYNAMIC = 78,
    OP_COMPOSITE_CONSTRUCT = 80,
    OP_VECTOR_SHUFFLE = 79,
    OP_COMPOSITE_EXTRACT = 81,
    OP_COMPOSITE_INSERT = 82,
    OP_COPY_OBJECT = 83,
    OP_FIRST_SAMPLE = 87,
    OP_LAST_GATHER = 97,
    OP_CONVERT_F_TO_U = 109,
    OP_CONVERT_F_TO_S = 110,
    OP_U_CONVERT = 113,
    OP_S_CONVERT = 114,
    OP_F_CONVERT = 115,
    OP_CONVERT_PTR_TO_U = 117,
    OP_CONVERT_U_TO_PTR = 120,
    OP_BITCAST = 124,
    OP_I_ADD = 128,
    OP_I_SUB = 130,
    OP_I_MUL = 132,
    OP_F_MUL = 133,
    OP_U_DIV = 134,
    OP_F_DIV = 136,
    OP_U_MOD = 137,
    OP_S_MOD = 139,
    OP_F_REM = 140,
    OP_F_MOD = 141,
    OP_DOT = 148,
    OP_ANY = 154,
    OP_IS_NAN = 156,
    OP_IS_INF = 157,
    OP_LOGICAL_NOT = 168,
    OP_SELECT = 169,
    OP_I_EQUAL = 170,
    OP_I_NOT_EQUAL = 171,
    OP_U_GREATER_THAN_EQUAL = 174,
    OP_U_LESS_THAN = 176,
    OP_F_UNORD_EQUAL = 181,
    OP_F_UNORD_LESS_THAN = 185,
    OP_F_UNORD_LESS_THAN_EQUAL = 189,
    OP_F_UNORD_GREATER_THAN_EQUAL = 191,
    OP_BITWISE_OR = 197,
    OP_BITWISE_AND = 199,
    OP_NOT = 200,
    OP_BIT_COUNT = 205,
    OP_EMIT_VERTEX = 218,
    OP_EMIT_STREAM_VERTEX = 220,
    OP_CONTROL_BARRIER = 224,
    OP_ATOMIC_LOAD = 227,
    OP_ATOMIC_STORE = 228,
    OP_ATOMIC_I_ADD = 234,
    OP_ATOMIC_U_MAX = 239,
    OP_ATOMIC_XOR = 242,
    OP_PHI = 245,
    OP_LOOP_MERGE = 246,
    OP_SELECTION_MERGE = 247,
    OP_LABEL = 248,
    OP_BRANCH = 249,
    OP_BRANCH_CONDITIONAL = 250,
    OP_SWITCH = 251,
    OP_KILL = 252,
    OP_RETURN = 253,
    OP_RETURN_VALUE = 254,
    OP_UNREACHABLE = 255,
    OP_FIRST_SPARSE_SAMPLE = 305,
    OP_LAST_SPARSE_GATHER = 315,
    OP_NO_LINE = 317,
    OP_EXECUTION_MODE_ID = 331,
    OP_TERMINATE_INVOCATION = 4416,
    OP_TRACE_RAY = 4445,
    OP_EXECUTE_CALLABLE = 4446,
    OP_IGNORE_INTERSECTION = 4448,
    OP_TERMINATE_RAY = 4449,
    OP_EMIT_MESH_TASKS = 5294,
    OP_SET_MESH_OUTPUTS = 5295,
    OP_REPORT_INTERSECTION = 5334,
    OP_IGNORE_INTERSECTION_NV = 5335,
    OP_TERMINATE_RAY_NV = 5336,
    OP_TRACE_NV = 5337,
    OP_TYPE_ACCELERATION_STRUCTURE = 5341,
    OP_EXECUTE_CALLABLE_NV = 5344,
    OP_DEMOTE_TO_HELPER = 5380,
    OP_RAW_ACCESS_CHAIN = 5398,
} Opcode;

enum {
    DECORATION_BLOCK = 2,
    DECORATION_ARRAY_STRIDE = 6,
    DECORATION_BUILT_IN = 11,
    DECORATION_PATCH = 15,
    DECORATION_STREAM = 29,
    DECORATION_LOCATION = 30,
    DECORATION_COMPONENT = 31,
    DECORATION_BINDING = 33,
    DECORATION_SET = 34,
    DECORATION_OFFSET = 35,
    DECORATION_FEEDBACK_BUFFER = 36,
    DECORATION_FEEDBACK_STRIDE = 37,
};

typedef struct {
    uint32_t *words;
    size_t count;
} Words;

// The module, cut where instructions can be added.
typedef struct {
    const SpirvModule *module;
    uint32_t version, next_id;
    Words capabilities, preamble, annotations, declarations, functions;
    uint32_t entry_function; // a new value takes the old one's place in the entry point
    Words interface;         // further variables of the entry point
} Editor;

// Every variable without an initializer gets zero for one, and so does every undefined value.
// Outputs that several threads share are left as they are.
Editor editor_open(const SpirvModule *module);
const SpirvModule *editor_close(const Editor *editor, const PipelineShader *shader);

void editor_emit(Words *section, Opcode opcode, const uint32_t *operands, size_t count);
#define EMIT(section, opcode, ...)                                \
    editor_emit(section, opcode, (const uint32_t[]){__VA_ARGS__}, \
                sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

// Gives the entry point an execution mode that has no operands.
void editor_add_mode(Editor *editor, SpirvMode mode);
// Takes one kind of the module's own decorations off all that have it.
void editor_drop_decoration(Editor *editor, uint32_t decoration);

// Decorates the struct of a global variable as a block, unless it is one.
void editor_make_block(Editor *editor, uint32_t variable);

// Puts all variables of one storage class in another, where they are no longer inputs or outputs.
// Only private variables keep their initializers.
void editor_move_variables(Editor *editor, SpirvStorage from, SpirvStorage to);

// Drops each instruction of a kind from the functions. `replace` gets its words, and emits what takes its place.
void editor_replace(Editor *editor, Opcode opcode, void (*replace)(void *context, const uint32_t *words),
                    void *context);

// For a rewrite that goes through the functions, and copies each instruction back or emits others.
typedef struct {
    Words all;
    const uint32_t *start; // the first instruction that the entry point executes, after its variables
} OldFunctions;

OldFunctions editor_take_functions(Editor *editor);

// Each of these returns an id. Types are declared once.
uint32_t editor_type(Editor *editor, Opcode opcode, const uint32_t *operands, size_t count);
#define TYPE(editor, opcode, ...)                                \
    editor_type(editor, opcode, (const uint32_t[]){__VA_ARGS__}, \
                sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))
uint32_t editor_scalar_type(Editor *editor, Scalar scalar);
uint32_t editor_constant(Editor *editor, uint32_t value);
uint32_t editor_variable(Editor *editor, SpirvStorage storage, uint32_t type);
// Appends an instruction with a type and a result to the functions.
uint32_t editor_compute(Editor *editor, Opcode opcode, uint32_t type, const uint32_t *operands, size_t count);
#define COMPUTE(editor, opcode, type, ...)                                \
    editor_compute(editor, opcode, type, (const uint32_t[]){__VA_ARGS__}, \
                   sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

#endif
