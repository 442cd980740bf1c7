/* Writes a SPIR-V 1.6 module. Declarations may be made at any time, also inside a function. */
#ifndef BYTECODE_WRITER_H
#define BYTECODE_WRITER_H

#include "base/map.h"
#include "spirv/module.h"

/* Each unsigned type follows its signed one. */
typedef enum DxScalar {
    DX_VOID,
    DX_BOOL,
    DX_INT16,
    DX_UINT16,
    DX_HALF,
    DX_INT,
    DX_UINT,
    DX_FLOAT,
    DX_INT64,
    DX_UINT64,
    DX_DOUBLE,
    DX_SCALAR_COUNT,
} DxScalar;

/* A scalar, or a vector of up to four. */
typedef struct DxType {
    uint8_t scalar, count;
} DxType;

/* Zeroed, it stands for an operand that is absent. */
typedef struct DxValue {
    uint32_t id;
    DxType type;
    bool is_constant;       /* and every component is `bits` */
    bool is_mixed_constant; /* a constant vector whose components differ */
    uint64_t bits;
} DxValue;

typedef struct DxFunction {
    uint32_t id;
    uint32_t block;        /* the label of the block being written; 0 after its last instruction */
    SpirvWords head, body; /* the head ends with the local variables */
    struct DxFunction *outer;
} DxFunction;

typedef struct DxEntryPoint {
    SpvExecutionModel model;
    uint32_t function;
    const char *name;
    SpirvWords interface;
} DxEntryPoint;

typedef struct DxWriter {
    Arena *arena;
    bool checks_bounds;
    bool is_precise; /* while set, float arithmetic is marked NoContraction */
    SpvExecutionModel model;
    uint32_t entry_point; /* the id of its function, which the reader defines */
    const char *entry_name;
    LIST(DxEntryPoint) library; /* if there are any, they stand in place of that one */
    DxFunction *function;       /* the one being written */

    uint32_t bound, word_count, glsl;
    SpirvWords capabilities, extensions, interface, modes, names, decorations, globals, functions;
    uint32_t type_ids[DX_SCALAR_COUNT][5];
    uint32_t small_uints[64]; /* the ids of the commonest constants */
    Map declared;             /* ids of what exists only once: types, constants, helper functions */
} DxWriter;

/* A list of words as two arguments: its length, and its address. */
#define DX_WORDS(...) (uint32_t)COUNT_OF(((const uint32_t[]){__VA_ARGS__})), ((const uint32_t[]){__VA_ARGS__})
#define DX_VALUES(...) (uint32_t)COUNT_OF(((const DxValue[]){__VA_ARGS__})), ((const DxValue[]){__VA_ARGS__})
#define DX_NONE 0, NULL

/* ---- The module (writer.c) */

void dx_start_module(DxWriter *w, Arena *arena);
SpirvWords dx_finish_module(DxWriter *w);
/* interfaces.c: completes the entry points of a library, once all functions are written. */
void dx_list_interfaces(DxWriter *w);

_Noreturn void dx_invalid(const DxWriter *w, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void dx_unsupported(const DxWriter *w, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void dx_over_limit(const DxWriter *w, const char *format, ...) PRINTF_LIKE(2, 3);

uint32_t dx_new_id(DxWriter *w);
/* Appends an instruction to a section. A type or a result of 0 is left out. */
void dx_append(DxWriter *w, SpirvWords *section, SpvOp op, uint32_t type, uint32_t result, uint32_t count,
               const uint32_t *operands);

void dx_copy_words(DxWriter *w, SpirvWords *section, uint32_t count, const uint32_t *words);
/* The place of an id that exists only once. It holds 0 until the caller has defined that id. */
uint32_t *dx_remembered_id(DxWriter *w, MapKey key);

/* These may be repeated. `extension` is null for a capability of the core. */
void dx_capability(DxWriter *w, SpvCapability capability, const char *extension);
void dx_mode(DxWriter *w, SpvExecutionMode mode, uint32_t count, const uint32_t *operands);

/* `member` is SMELT_NONE for the id itself. A null or empty name is ignored. */
void dx_name(DxWriter *w, uint32_t id, uint32_t member, const char *name);
/* The words are the decoration and its operands. */
void dx_decorate(DxWriter *w, uint32_t id, uint32_t member, uint32_t count, const uint32_t *words);
void dx_decorate_string(DxWriter *w, uint32_t id, SpvDecoration decoration, const char *string);

/* A type or a constant; `type` is 0 for a type. Equal arguments give the same id. */
uint32_t dx_declare(DxWriter *w, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands);
/* The same with an id of its own, for a type that will be decorated. */
uint32_t dx_declare_anew(DxWriter *w, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands);

uint32_t dx_type_id(DxWriter *w, DxType type);
uint32_t dx_pointer_type(DxWriter *w, SpvStorageClass storage, uint32_t target);
uint32_t dx_array_type(DxWriter *w, uint32_t element, uint32_t length); /* unsized for a length of 0 */

/* In the current function if `storage` is Function. `initializer` is a constant, or 0. */
uint32_t dx_variable(DxWriter *w, SpvStorageClass storage, uint32_t type, const char *name, uint32_t initializer);

/* ---- Functions and blocks (functions.c) */

/* Starts a function and its first block. The function being written, if any, goes on after dx_end_function.
 * `parameters` holds their types, and gets their ids. */
void dx_begin_function(DxWriter *w, uint32_t id, const char *name, uint32_t result_type, uint32_t count,
                       uint32_t *parameters);
/* An open block returns `result`, which is 0 for none. */
void dx_end_function(DxWriter *w, uint32_t result);

/* An open block branches to the new one. */
void dx_begin_block(DxWriter *w, uint32_t label);
/* Writes a branch, a return or the like. */
void dx_end_block(DxWriter *w, SpvOp op, uint32_t count, const uint32_t *operands);
/* Starts an `if` without an `else`. Passing the result to dx_begin_block ends it. */
uint32_t dx_begin_if(DxWriter *w, DxValue condition);

/* Any instruction. It has a result unless `type` is 0. With no block open, it starts one that nothing reaches. */
uint32_t dx_emit(DxWriter *w, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands);

/* ---- Values (values.c) */

static inline DxType dx_type(DxScalar scalar, uint32_t count) {
    return (DxType){(uint8_t)scalar, (uint8_t)count};
}

static inline DxValue dx_value(uint32_t id, DxType type) {
    return (DxValue){.id = id, .type = type};
}

static inline uint32_t dx_bit_width(DxScalar scalar) {
    return scalar >= DX_INT64 ? 64 : scalar >= DX_INT ? 32 : scalar >= DX_INT16 ? 16 : 1;
}

static inline bool dx_is_float(DxScalar scalar) {
    return scalar == DX_HALF || scalar == DX_FLOAT || scalar == DX_DOUBLE;
}

static inline bool dx_is_signed(DxScalar scalar) {
    return scalar == DX_INT16 || scalar == DX_INT || scalar == DX_INT64;
}

const char *dx_type_name(DxWriter *w, DxType type); /* as in "float3" */

/* Every component gets the value. */
DxValue dx_constant(DxWriter *w, DxType type, uint64_t bits);
DxValue dx_uint(DxWriter *w, uint32_t number);
DxValue dx_float(DxWriter *w, DxType type, float number); /* for half, a number that it holds exactly */

DxValue dx_op(DxWriter *w, SpvOp op, DxType type, uint32_t count, const DxValue *operands);
DxValue dx_unary(DxWriter *w, SpvOp op, DxValue x);             /* of the type of x */
DxValue dx_binary(DxWriter *w, SpvOp op, DxValue x, DxValue y); /* of the type of x */
DxValue dx_compare(DxWriter *w, SpvOp op, DxValue x, DxValue y);
DxValue dx_select(DxWriter *w, DxValue condition, DxValue yes, DxValue no);
DxValue dx_select_or_zero(DxWriter *w, DxValue condition, DxValue yes);
/* An instruction of GLSL.std.450, with the type of its first operand. */
DxValue dx_glsl(DxWriter *w, uint32_t instruction, uint32_t count, const DxValue *operands);
/* The same bits as another scalar. Nothing is written if the value has it already, or is a constant. */
DxValue dx_bitcast(DxWriter *w, DxScalar scalar, DxValue x);
/* x + y for integers, with nothing written where a constant makes that needless. */
DxValue dx_add(DxWriter *w, DxValue x, DxValue y);

DxValue dx_extract(DxWriter *w, DxValue x, uint32_t component); /* a scalar is its own component */
DxValue dx_swizzle(DxWriter *w, DxValue x, uint32_t count, const uint32_t *components);
DxValue dx_slice(DxWriter *w, DxValue x, uint32_t first, uint32_t count);
/* Joins scalars and vectors of one scalar type, with up to four components in all. */
DxValue dx_construct(DxWriter *w, uint32_t count, const DxValue *parts);

/* A pointer to a part of a variable. The words are the variable, then the id of each index. */
uint32_t dx_access(DxWriter *w, SpvStorageClass storage, DxType part, uint32_t count, const uint32_t *words);
DxValue dx_load(DxWriter *w, DxType type, uint32_t pointer);
void dx_store(DxWriter *w, uint32_t pointer, DxValue value);
/* Stores the components of `value` to those in `mask`, in order, of the `whole` behind the pointer. */
void dx_store_masked(DxWriter *w, SpvStorageClass storage, uint32_t pointer, DxType whole, uint32_t mask,
                     DxValue value);

/* ---- Helpers (functions.c): small functions that keep the MSL readable, as in `to_uint(x)` */

/* Writes a helper's body, and returns its result, if it has one. */
typedef DxValue DxHelperBody(DxWriter *w, const DxValue *parameters, const void *context);

typedef struct DxHelper {
    const char *name;
    const char *parameter_names[6];
    DxHelperBody *body;
    const void *context;
    uint32_t variant;    /* tells apart helpers of one name and signature that differ by their context */
    uint32_t first_type; /* if not 0, the type of the first argument, which a DxType cannot express */
} DxHelper;

/* Defines the helper at its first call. */
DxValue dx_call_helper(DxWriter *w, const DxHelper *helper, DxType result, uint32_t count, const DxValue *arguments);

#endif
