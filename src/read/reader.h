/* What the reader's files share. Types, constants and variables are read on first use. */
#ifndef READ_READER_H
#define READ_READER_H

#include "ir/build.h"
#include "read/passes.h"

typedef struct PendingPointer {
    IrType *type;
    uint32_t pointee;
    bool is_physical;
} PendingPointer;

typedef struct Reader {
    Shader *shader;
    const SpirvModule *module;
    IdTable types, values, functions, blocks;
    IdTable strides; /* for each pointer value, the notes of its type; kept only if pointers can be offset */
    Map layouts, block_qualifiers;
    Map phi_edges, cases;                  /* by target block and the label that branches there */
    LIST(PendingPointer) pending_pointers; /* physical pointers get their pointee late, as they can form cycles */
    uint32_t depth;                        /* of the types and constants being read */
    uint32_t plain_id_bound;               /* 0, unless `values` is dense and no strides are kept */
    uint32_t glsl_set;                     /* the id of GLSL.std.450, once it is seen */
    bool has_variable_pointers, has_untyped_pointers, has_heaps;
    bool has_workgroup_blocks;             /* so all threadgroup memory has explicit layouts */
    Map counter_owners, variables_by_name; /* each gives a pointer to an id, and is filled when it is first needed */
    bool has_indexed_counters;

    /* The function being read. */
    IrFunction *function;
    IrBuilder locals;
    SpirvWords local_ids;
    uint32_t start_offset, end_offset;
    uint32_t nesting, deepest_nesting; /* of the regions that are open */
    uint32_t recursion;                /* how many of those are loops and switches */
    uint32_t joins;                    /* each may nest this function one deeper */
    IrInst *last_insert;               /* the result of the latest OpCompositeInsert that went through a variable */
} Reader;

/* Makes an instruction the subject of messages, and returns the previous one's offset. */
static inline uint32_t read_blame(Reader *reader, uint32_t offset) {
    Failure *failure = reader->shader->arena.failure;
    uint32_t previous = failure->word_offset;
    failure->word_offset = offset;
    return previous;
}

void read_check_capabilities(Shader *shader);

/* types.c */
const IrType *read_type_on_first_use(Reader *reader, uint32_t id);
void read_complete_pointers(Reader *reader);
IrSpace read_space(Reader *reader, uint32_t storage_class);

static inline void read_descend(Reader *reader) {
    if (++reader->depth > SPIRV_MAX_TYPE_DEPTH + 4)
        ir_over_limit(reader->shader, "types or constants nest more than %d deep, or contain themselves",
                      SPIRV_MAX_TYPE_DEPTH);
}

static inline void read_ascend(Reader *reader) {
    if (reader->pending_pointers.count && reader->depth == 1)
        read_complete_pointers(reader);
    reader->depth--;
}

/* Whether offsets and strides count in an address space. Elsewhere Metal chooses the layout. */
static inline bool read_is_laid_out(const Reader *reader, uint32_t space) {
    return space == IR_DEVICE || space == IR_CONSTANT_SPACE ||
           (space == IR_THREADGROUP && reader->has_workgroup_blocks);
}

/* A pointer to a type, laid out as that address space has it. */
const IrType *read_pointer_to(Reader *reader, uint32_t type_id, IrSpace space, uint32_t qualifiers);
/* The layout of a type with Offset and ArrayStride decorations, at an address of any alignment that it may need. */
const IrLayout *read_layout(Reader *reader, uint32_t type_id);
uint32_t read_qualifiers(Reader *reader, const SpirvNotes *notes, uint32_t block_id);

static inline const IrType *read_type(Reader *reader, uint32_t id) {
    const IrType *type = id_table_get(&reader->types, id);
    return type ? type : read_type_on_first_use(reader, id);
}

/* globals.c */
IrInst *read_on_first_use(Reader *reader, uint32_t id);
IrInst *read_buffer_pointer(Reader *reader, IrBuilder *b, const SpirvInst *inst);
void read_spec_constants(Reader *reader);

static inline IrInst *read_value(Reader *reader, uint32_t id) {
    IrInst *value = id_table_get(&reader->values, id);
    return value ? value : read_on_first_use(reader, id);
}

/* frozen_constants.c. The value is null unless the caller has fixed that id. */
IrInst *read_frozen_value(Shader *shader, uint32_t constant_id, const IrType *type);
void read_warn_of_unknown_constants(Shader *shader);

/* interface.c */
void read_interface(Reader *reader);

/* counters.c: notes whether a storage buffer is a hidden counter, and of which buffer. */
void read_counter(Reader *reader, IrInst *inst);

/* functions.c and blocks.c */
void read_functions(Reader *reader);
IrFunction *read_callee(Reader *reader, uint32_t id);
void read_define_with_notes(Reader *reader, uint32_t offset, uint32_t id, IrInst *value);
void read_body(Reader *reader, uint32_t first_label);
_Noreturn void read_refuse_nesting(Shader *shader);

/* Makes a value the result of the instruction at `offset`. */
static inline void read_define(Reader *reader, uint32_t offset, uint32_t id, IrInst *value) {
    bool is_plain = id && id < reader->plain_id_bound && !reader->module->ids.cells[id] && !reader->values.cells[id];
    if (is_plain)
        reader->values.cells[id] = value;
    else
        read_define_with_notes(reader, offset, id, value);
    if (reader->function != reader->shader->entry) /* which is read last */
        list_push(&reader->shader->arena, &reader->local_ids, id);
}

/* flatten.c: cuts longer runs of nested `if`s, and refuses what still nests too deep. */
enum { READ_LONGEST_RUN_OF_IFS = 100 };
void read_flatten(Shader *shader, IrFunction *function);

/* A cooperative matrix is a named type. */
static inline bool read_may_be_number(const IrInst *value) {
    return value->type->kind < IR_TYPE_ARRAY || value->type->kind == IR_TYPE_NAMED;
}

/* common.c: reads on from an offset, and returns that of the first instruction about control flow. */
uint32_t read_straight_code(Reader *reader, IrBuilder *b, uint32_t offset);

/* instructions.c: anything but control flow. Returns the result, or null. */
IrInst *read_instruction(Reader *reader, IrBuilder *b, const SpirvInst *inst);
IrInst *read_extended(Reader *reader, IrBuilder *b, const SpirvInst *inst);

/* memory.c and composites.c: the same for those classes of instruction. */
IrInst *read_memory(Reader *reader, IrBuilder *b, const SpirvInst *inst);
IrInst *read_steps(Reader *reader, IrBuilder *b, IrInst *pointer, const uint32_t *indices, uint32_t count);
IrInst *read_atomic(Reader *reader, IrBuilder *b, const SpirvInst *inst);
IrInst *read_composite(Reader *reader, IrBuilder *b, const SpirvInst *inst);
IrInst *read_construct(Reader *reader, IrBuilder *b, const SpirvInst *inst, bool replicates);
IrInst *read_as_is(Reader *reader, IrBuilder *b, const SpirvInst *inst);
IrInst *read_shuffle(Reader *reader, IrBuilder *b, const SpirvInst *inst);
COLD IrInst *read_convert_logically(IrBuilder *b, const IrType *type, IrInst *value);

/* The value as a type that it logically matches. */
static inline IrInst *read_coerce(IrBuilder *b, const IrType *type, IrInst *value) {
    return value->type == type && type->kind != IR_TYPE_VOID ? value : read_convert_logically(b, type, value);
}

#endif
