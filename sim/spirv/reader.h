// The state of reading a module's declarations.
#ifndef SIM_SPIRV_READER_H
#define SIM_SPIRV_READER_H

#include "spirv/module.h"

enum {
    OP_NAME = 5,
    OP_MEMBER_NAME = 6,
    OP_EXT_INST = 12,
    OP_ENTRY_POINT = 15,
    OP_EXECUTION_MODE = 16,
    OP_CAPABILITY = 17,
    OP_TYPE_BOOL = 20,
    OP_TYPE_INT,
    OP_TYPE_FLOAT,
    OP_TYPE_VECTOR,
    OP_TYPE_MATRIX,
    OP_TYPE_IMAGE,
    OP_TYPE_SAMPLER,
    OP_TYPE_SAMPLED_IMAGE,
    OP_TYPE_ARRAY,
    OP_TYPE_RUNTIME_ARRAY,
    OP_TYPE_STRUCT,
    OP_TYPE_POINTER = 32,
    OP_CONSTANT_TRUE = 41,
    OP_CONSTANT = 43,
    OP_CONSTANT_COMPOSITE = 44,
    OP_SPEC_CONSTANT_TRUE = 48,
    OP_SPEC_CONSTANT_FALSE,
    OP_SPEC_CONSTANT,
    OP_SPEC_CONSTANT_COMPOSITE,
    OP_SPEC_CONSTANT_OP,
    OP_FUNCTION = 54,
    OP_FUNCTION_PARAMETER,
    OP_FUNCTION_CALL = 57,
    OP_VARIABLE = 59,
    OP_IMAGE_TEXEL_POINTER,
    OP_LOAD,
    OP_STORE,
    OP_COPY_MEMORY,
    OP_ACCESS_CHAIN = 65,
    OP_IN_BOUNDS_ACCESS_CHAIN,
    OP_PTR_ACCESS_CHAIN,
    OP_ARRAY_LENGTH,
    OP_DECORATE = 71,
    OP_MEMBER_DECORATE,
    OP_COMPOSITE_EXTRACT = 81,
    OP_COPY_OBJECT = 83,
    OP_SAMPLED_IMAGE = 86,
    OP_SAMPLE_DREF_IMPLICIT = 89,
    OP_SAMPLE_DREF_EXPLICIT,
    OP_SAMPLE_PROJ_DREF_IMPLICIT = 93,
    OP_SAMPLE_PROJ_DREF_EXPLICIT,
    OP_IMAGE_FETCH,
    OP_DREF_GATHER = 97,
    OP_IMAGE = 100,
    OP_IMAGE_QUERY_SIZE_LOD = 103,
    OP_IADD = 128,
    OP_ISUB = 130,
    OP_IMUL = 132,
    OP_UDIV = 134,
    OP_SDIV,
    OP_UMOD = 137,
    OP_SREM,
    OP_SMOD,
    OP_SELECT = 169,
    OP_SHIFT_RIGHT = 194,
    OP_SHIFT_LEFT = 196,
    OP_PHI = 245,
    OP_SPARSE_SAMPLE_DREF_IMPLICIT = 307,
    OP_SPARSE_SAMPLE_DREF_EXPLICIT,
    OP_SPARSE_DREF_GATHER = 315,
    OP_EXECUTION_MODE_ID = 331,
    OP_RAW_ACCESS_CHAIN = 5398,
    OP_GROUP_NON_UNIFORM_ELECT = 333,
    OP_GROUP_NON_UNIFORM_LOGICAL_XOR = 364,
    OP_SUBGROUP_BALLOT = 4421,
    OP_SUBGROUP_READ_INVOCATION = 4432,
    OP_TYPE_ACCELERATION_STRUCTURE = 5341,
};

// Whatever an id stands for.
typedef struct Id {
    SpirvType type; // its decorations are those of the id, whether or not that is a type
    bool defined, in_interface, constant;
    uint32_t member_capacity;
    uint32_t value[3];       // of an integer constant, or a vector of them
    SpirvVariable *variable; // the one that a pointer or handle comes from
    SpirvVariable *sampler;  // of a sampled image
    struct Id **parameters;  // of a function
    size_t parameter_count;
    struct Id **mentions; // of a function: the variables that it uses, and the functions that it calls
    size_t mention_count;
    bool reached; // from the entry point
} Id;

// A variable that is passed to a function.
typedef struct {
    SpirvVariable *variable;
    const Id *function;
    size_t position;
} Argument;

typedef struct {
    const char *path;
    const PipelineShader *shader;
    SpirvModule *module;
    Id **ids;
    uint32_t bound, entry_id;
    const uint32_t *words; // of the current instruction
    uint32_t count;
    Id *size_ids[3], *size_constant;
    Id *function;
    Argument *arguments;
    size_t argument_count;
} Reader;

// An operand of the current instruction, and the id that it names. A missing operand ends the process.
uint32_t reader_word(const Reader *reader, uint32_t at);
Id *reader_id(const Reader *reader, uint32_t at);

// Follows variables through an instruction of a function; and after the last one, through calls.
void reader_follow_use(Reader *reader, uint32_t opcode);
void reader_follow_calls(const Reader *reader);

#endif
