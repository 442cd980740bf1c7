// What the files that turn a DXIL module into SPIR-V share.
#ifndef DXIL_TRANSLATOR_H
#define DXIL_TRANSLATOR_H

#include "bytecode/dxil/llvm/module.h"
#include "bytecode/dxil/opcodes.h"
#include "bytecode/resources.h"
#include "bytecode/stage.h"

// LLVM's pointers can be offset and cast, and SPIR-V's cannot. So one stays a variable and indices until it is used.
typedef struct Pointer {
    uint32_t variable;
    SpvStorageClass storage;
    const LlvmType *target; // as it was declared, whatever the pointer has been cast to
    const DxValue *indices;
    uint32_t index_count;
    bool is_in_array; // so the last index can take an offset
    bool is_all_zeros;
} Pointer;

enum { DXIL_STATUS_PART = 4, DXIL_MOST_PARTS };

typedef enum MeaningKind {
    MEANS_NOTHING_YET,
    MEANS_VALUE,     // `value`
    MEANS_AGGREGATE, // an array or a struct: `id`
    MEANS_PARTS,     // the struct that an operation gives: `parts`, and from the part `id` on the vector `value`
    MEANS_POINTER,   // `pointer`
    MEANS_HANDLE,    // `resource`, which is null for a heap's descriptor that has no type yet; and the index `value`
    MEANS_ROW,       // of the constant buffer `resource`, at the index `value`: the row `parts[0]`
    MEANS_RAY_QUERY, // the variable `id`, with the flags of its type in `value`
    MEANS_NUMBERS,   // a vector of more than four: `parts`
} MeaningKind;

// DXIL takes vectors apart. Knowing where a number came from lets `float2(uv.x, uv.y)` be `uv` again.
typedef struct Origin {
    DxValue vector;
    uint32_t component;
} Origin;

// What stands for an LLVM value in the SPIR-V.
typedef struct Meaning {
    MeaningKind kind;
    uint32_t phi_variable; // holds a phi's `value`, or its pointer's index
    DxValue value;
    union {
        uint32_t id;
        const Origin *origin; // of a value, or null
        const Pointer *pointer;
        DxResource *resource;
    };
    const DxValue *parts;
} Meaning;

// A signature element of DXIL, which is a run of the shared layer's elements, one for each row.
typedef struct Rows {
    uint32_t first, count;
} Rows;

typedef struct Signature {
    DxSignature *shared;
    LIST(Rows) rows; // by the element's id
} Signature;

typedef struct Translator {
    DxWriter *w;
    Arena *arena;
    LlvmModule module;
    uint32_t minor_model;  // 6 for shader model 6.6
    bool has_16_bit_types; // else `half` and `i16` are minimum precisions, and take 32 bits outside the shader
    bool is_library;
    uint32_t group_size[3];

    DxStage stage;
    Signature inputs, outputs, patch;
    const LlvmValue *pending[4]; // components of an output that wait for the stores of their neighbors
    uint32_t vertices_per_primitive, mesh_payload;

    Map resources; // by class and id, by first register, and for a heap by the descriptor's type
    Map type_ids;
    Map payload_names;     // the annotations of a library's structs
    Map loaded;            // the vectors of signatures and constant buffers
    uint32_t epoch;        // rises where those can no longer be reused
    uint32_t members_seen; // of all constant buffers

    Meaning *meanings;                 // by LlvmValue.index
    uint8_t *used_parts;               // likewise: a bit for each member of a struct that is extracted
    LIST(const LlvmValue *) functions; // those that are called, in the order of their first calls
    const LlvmValue *inst;             // the one being translated
    uint32_t constant_steps;           // spent on the constant expressions of that instruction
} Translator;

// ---- values.c

DxType dxil_type(Translator *t, const LlvmType *type); // of a scalar or vector; integers are unsigned
uint32_t dxil_type_id(Translator *t, const LlvmType *type);
// From DXIL's number for a component type, as it is stored in a buffer or a signature.
DxScalar dxil_component_type(const Translator *t, uint32_t number);
// "\01?tile@@3PAIA" becomes "tile".
const char *dxil_plain_name(Translator *t, const char *name);

Meaning dxil_meaning(Translator *t, const LlvmValue *value);
Meaning dxil_meaning_as(Translator *t, const LlvmValue *value, MeaningKind kind);
// The id of a value of any type that a variable can have.
uint32_t dxil_id(Translator *t, const LlvmValue *value);
// An integer has the sign of the operation that made it.
DxValue dxil_value(Translator *t, const LlvmValue *value);
// Keeps the bits if the width is the same, and else the number.
DxValue dxil_fit(Translator *t, DxValue value, DxScalar scalar);
DxValue dxil_with_sign(Translator *t, DxValue value, bool is_signed);

// A vector of those numbers, in which `undef` is 0.
DxValue dxil_join(Translator *t, uint32_t count, const LlvmValue *const *values, DxScalar scalar);
// Where to keep a vector that is read from `source` at that place. It is absent until the caller has loaded it.
DxValue *dxil_loaded(Translator *t, const void *source, uint32_t outer, uint32_t inner);

// These give the current instruction its meaning.
void dxil_define(Translator *t, Meaning meaning);
void dxil_define_value(Translator *t, DxValue value);
void dxil_define_component(Translator *t, DxValue vector, uint32_t component);
void dxil_define_id(Translator *t, uint32_t id);
void dxil_define_parts(Translator *t, const DxValue parts[DXIL_MOST_PARTS]);
// The components of `vector` are the parts from `first` on. An absent status says that the memory was mapped.
void dxil_define_components(Translator *t, DxValue vector, uint32_t first, DxValue is_mapped);

static inline bool dxil_uses_part(const Translator *t, uint32_t part) {
    return t->used_parts[t->inst->index] >> part & 1;
}

// ---- calls.c. Arguments are those of the current operation, and count from 0 after its opcode.

DxilOp dxil_opcode(const LlvmValue *inst); // DXIL_NO_OP for any other instruction
const LlvmValue *dxil_argument(Translator *t, uint32_t index);
DxValue dxil_operand(Translator *t, uint32_t index);
DxValue dxil_scalar(Translator *t, uint32_t index, DxScalar scalar);
DxValue dxil_optional(Translator *t, uint32_t index, DxScalar scalar); // absent for `undef`
DxValue dxil_vector(Translator *t, uint32_t first, uint32_t count, DxScalar scalar);
uint32_t dxil_literal(Translator *t, uint32_t index, uint32_t limit); // a constant below the limit
// Also queues the function for translation.
uint32_t dxil_function_id(Translator *t, const LlvmValue *function);
void dxil_translate_call(Translator *t);

static inline DxValue dxil_uint(Translator *t, uint32_t index) {
    return dxil_scalar(t, index, DX_UINT);
}

// Each of these translates one family of operations, and gives false for any other.
bool dxil_math_operation(Translator *t, DxilOp op);
bool dxil_bit_operation(Translator *t, DxilOp op);
bool dxil_signature_operation(Translator *t, DxilOp op);
bool dxil_stage_operation(Translator *t, DxilOp op);
bool dxil_handle_operation(Translator *t, DxilOp op);
bool dxil_constant_operation(Translator *t, DxilOp op);
bool dxil_buffer_operation(Translator *t, DxilOp op);
bool dxil_texture_operation(Translator *t, DxilOp op);
bool dxil_wave_operation(Translator *t, DxilOp op);
bool dxil_mesh_operation(Translator *t, DxilOp op);
bool dxil_ray_query_operation(Translator *t, DxilOp op);
bool dxil_ray_stage_operation(Translator *t, DxilOp op);

// ---- LLVM's own instructions

void dxil_translate_instruction(Translator *t, const LlvmValue *inst);  // instructions.c
void dxil_translate_function(Translator *t, const LlvmValue *function); // flow.c

// dxc can compute `float x = c ? 0.0 : 1.0` in double, which Metal lacks. So such a choice waits for its use.
static inline bool dxil_chooses_double_literals(const LlvmValue *value) {
    return value->op == LLVM_SELECT && value->type->kind == LLVM_FLOAT && value->type->bits == 64 &&
           value->operands[0]->op == LLVM_NUMBER && value->operands[1]->op == LLVM_NUMBER;
}

// phis.c
typedef struct PhiEdges {
    Map stores; // by the block that an edge leads to, and the number of the one that it leaves
} PhiEdges;
PhiEdges dxil_find_phi_edges(Translator *t, const LlvmFunction *function);
void dxil_store_phis(Translator *t, const PhiEdges *edges, uint32_t from, const LlvmBlock *to);
Meaning dxil_load_phi(Translator *t, Meaning phi);
void dxil_select_reference(Translator *t, DxValue condition, Meaning yes, Meaning no);

// memory.c
Meaning dxil_declare_variable(Translator *t, const LlvmValue *variable, SpvStorageClass storage);
Meaning dxil_pointer_to(Translator *t, uint32_t variable, SpvStorageClass storage, const LlvmType *target);
SpvStorageClass dxil_storage_of(Translator *t, const LlvmType *pointer, SpvStorageClass of_thread);
void dxil_step_into(Translator *t, Pointer *pointer, DxValue index);
Pointer dxil_pointer_of(Translator *t, const LlvmValue *operand);
uint32_t dxil_address(Translator *t, const Pointer *pointer);
void dxil_copy(Translator *t, uint32_t type, uint32_t to, uint32_t from);
void dxil_translate_memory(Translator *t);

// matrices.c: translates an instruction if it applies to all numbers of a matrix.
bool dxil_follow_matrix(Translator *t);

// operations/constants.c: an `extractvalue` from a row of a constant buffer.
void dxil_load_from_row(Translator *t, const Meaning *row, uint32_t part);

// ---- Declarations

// signatures.c
void dxil_read_signatures(Translator *t, const LlvmMetadata *signatures);
void dxil_note_per_vertex_input(Translator *t);

// resources.c and members.c. `reflection` is the module that has the names.
void dxil_declare_resources(Translator *t, const LlvmModule *reflection);
DxHandle dxil_handle(Translator *t, uint32_t index);
// Translates a load, a cast or an element pointer if it applies to the global variable of a library's resource.
bool dxil_follow_resource(Translator *t);
Map dxil_index_annotations(Translator *t, const LlvmModule *reflection);
void dxil_name_payload(Translator *t, const LlvmType *type, uint32_t id);
void dxil_name_members(Translator *t, DxResource *resource, const Map *annotations, const LlvmType *type);

// library.c
void dxil_declare_library(Translator *t);
const char *dxil_ray_variable_name(SpvStorageClass storage);

// operations/stage.c: groups a compute shader's threads into quads, as derivatives need.
void dxil_require_quads(Translator *t);
// operations/textures.c
DxTexel dxil_texel(Translator *t, DxHandle handle, uint32_t first);
void dxil_load_texel(Translator *t, DxHandle handle, DxTexel texel);
void dxil_store_texel(Translator *t, DxHandle handle, DxTexel texel, uint32_t first_value);
// operations/mesh.c
void dxil_start_mesh(Translator *t, const LlvmMetadata *state);
void dxil_note_mesh_payload(Translator *t);

#endif
