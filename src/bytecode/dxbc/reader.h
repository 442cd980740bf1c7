/* The state of the DXBC reader, and its steps:
 *
 *     decode.c         tokens become instructions
 *     declarations.c   declarations become resources, arrays and modes, with the names of names.c
 *     webs.c           each read of a temporary is joined with the writes that may reach it
 *     types.c          those webs get types from their uses
 *     read.c           each instruction becomes SPIR-V, through the file for its kind */
#ifndef BYTECODE_DXBC_READER_H
#define BYTECODE_DXBC_READER_H

#include "bytecode/dxbc/program.h"
#include "bytecode/resources.h"
#include "bytecode/stage.h"

/* One component of a register: a component of a value, or if that has no id, the untyped word `vector.bits`.
 * Moves and swizzles only shuffle lanes, so they cost no instruction. */
typedef struct DxbcLane {
    DxValue vector;
    uint32_t component;
} DxbcLane;

typedef struct DxbcLanes {
    DxbcLane at[4];
    uint32_t count;
} DxbcLanes;

/* What the uses of some words say about their type. */
typedef struct DxbcVotes {
    uint32_t floats, integers;
    bool needs_exact_bits; /* they hold a constant that a float might not keep, such as a small integer */
} DxbcVotes;

/* The writes and reads of one component of a temporary that belong together. Registers are reused for unrelated
 * values, and this separates them. Only the root of a web's tree counts. */
typedef struct DxbcWeb {
    struct DxbcWeb *parent;
    uint8_t writes;        /* counted up to two */
    bool may_be_unwritten; /* some path reaches a read without a write */
    bool holds_number;     /* not only all ones or zero */
    DxbcVotes votes;
    struct DxbcWeb *same_type; /* the parent among the webs that moves connect */
    struct DxbcCopy *copies;   /* the webs that are made of this one */
    DxbcLane lane;             /* the value, unless it needs a variable */
} DxbcWeb;

/* The components of a temporary that are written together in one type share a variable. */
typedef struct DxbcVariable {
    uint32_t mask;
    uint32_t id, scope;
} DxbcVariable;

typedef struct DxbcTemp {
    DxbcVariable variables[3][4]; /* by type, then by component. The first of a mask has the id. */
} DxbcTemp;

/* An indexable temporary, groupshared memory, or the immediate constant buffer. */
typedef struct DxbcArray {
    const char *name;
    SpvStorageClass storage;
    uint32_t length, width;   /* the elements, and the components of each */
    uint32_t stride;          /* of structured groupshared memory, in bytes */
    const DxbcInst *contents; /* of the immediate constant buffer */
    DxbcVotes votes;
    uint32_t variable, scope;
} DxbcArray;

/* A signature's elements, by register and component. */
typedef struct DxbcPorts {
    DxElement *at[DX_MOST_REGISTERS][4];
} DxbcPorts;

/* A hull shader has several phases, and any other shader one. Subroutines belong to the phase before them. */
typedef struct DxbcPhase {
    DxbcInst *first, *end;
    bool writes_patch; /* a fork or join phase */
    uint32_t instance_count;
    uint32_t indexed_rows[DXBC_FILE_COUNT]; /* a bit for each register in a dcl_index_range */
} DxbcPhase;

/* An `if`, a `loop` or a `switch` that is being written. */
typedef struct DxbcConstruct {
    const DxbcInst *inst;
    uint32_t merge;
    uint32_t other;  /* the `else`, the target of `continue`, or the next case */
    uint32_t header; /* of a loop */
} DxbcConstruct;

typedef struct DxbcReader {
    DxWriter *writer;
    DxbcProgram program;
    DxStage stage;
    DxbcPorts inputs, patch, *outputs; /* each stream has its own outputs */
    uint32_t stream_count;
    LIST(DxbcPhase) phases;
    bool has_subroutines;
    bool is_all_precise;
    uint32_t temp_count;
    DxbcTemp *temps;

    /* While instructions are translated */
    const DxbcPhase *phase;
    uint32_t instance;
    Map labels; /* the ids of the phase's subroutines */
    DxbcConstruct constructs[DXBC_MOST_NESTING];
    uint32_t depth;
} DxbcReader;

/* ---- Analysis */

/* The names in the part RDEF. */
typedef struct DxbcNames {
    DxWriter *writer;
    DxBytes part;
    uint32_t version;
    Map bindings, buffers;
    uint32_t budget;  /* of members, as types can refer to each other many times over */
    bool has_doubles; /* the program computes with them */
} DxbcNames;

DxbcNames dxbc_index_names(DxWriter *w, const DxBytes *container);
void dxbc_name_resource(DxbcNames *names, DxResource *resource);

void dxbc_declare(DxbcReader *r, const DxBytes *container);

/* Also checks the nesting, links the cases of switches, and marks dead instructions. */
void dxbc_find_webs(DxbcReader *r);
/* The positions of its swizzle that an instruction may read from a source. */
uint32_t dxbc_read_mask(const DxbcInst *inst);

static inline DxbcWeb *dxbc_root(DxbcWeb *web) {
    for (; web->parent; web = web->parent)
        if (web->parent->parent)
            web->parent = web->parent->parent;
    return web;
}

/* A value that is written once, before all its reads, needs none. */
static inline bool dxbc_needs_variable(const DxbcWeb *root) {
    return root->writes > 1 || (root->writes && root->may_be_unwritten);
}

void dxbc_find_types(DxbcReader *r);
DxScalar dxbc_scalar_of_letter(char letter); /* DX_VOID for one that has no type of its own */
DxScalar dxbc_elect(const DxbcVotes *votes); /* float or uint */
DxScalar dxbc_web_scalar(DxbcWeb *web);      /* that, or bool */
/* The type in which the words of a result are best made: float or uint. */
DxScalar dxbc_result_scalar(DxbcReader *r, const DxbcOperand *result);
/* Whether a word is safe to handle as a float: it is no denormal and no NaN. */
bool dxbc_floats_keep(uint32_t word);

/* ---- lanes.c */

DxbcLanes dxbc_split(DxValue value);
/* Lanes as a value. As a bool, a lane is whether it is not zero, and a bool becomes all ones or zero. */
DxValue dxbc_join(DxWriter *w, const DxbcLanes *lanes, DxScalar scalar);
/* The lanes that a swizzle selects at the positions in `mask`, of four that are given by component. */
DxbcLanes dxbc_pick(const DxbcLane components[4], const uint8_t swizzle[4], uint32_t mask);
/* Of the lanes for the components in `mask`, those that are in `part` too. */
DxbcLanes dxbc_part(const DxbcLanes *lanes, uint32_t mask, uint32_t part);
/* Enters a value as the components from `first` on. */
void dxbc_spread(DxbcLane components[4], uint32_t first, DxValue value);

/* ---- operands.c */

/* A source at the positions in `mask`, without its modifiers. `wanted` is a hint for memory that has no type. */
DxbcLanes dxbc_fetch(DxbcReader *r, const DxbcOperand *source, uint32_t mask, DxScalar wanted);
/* The same as a value, with its modifiers. */
DxValue dxbc_source(DxbcReader *r, const DxbcOperand *source, uint32_t mask, DxScalar scalar);
DxValue dxbc_modify(DxWriter *w, DxValue value, uint32_t modifiers);
DxValue dxbc_index(DxbcReader *r, const DxbcIndex *index);
/* Fails unless the operand is a resource or a sampler. */
DxHandle dxbc_handle(DxbcReader *r, const DxbcOperand *operand);

/* Writes a lane to each component in the result's mask. */
void dxbc_put(DxbcReader *r, const DxbcOperand *result, const DxbcLanes *lanes);
/* The same for a value, which is first saturated if the instruction says so. A scalar goes to every component. */
void dxbc_result(DxbcReader *r, const DxbcInst *inst, uint32_t operand, DxValue value);
/* For an instruction whose resource operand swizzles the value. Components that the value lacks are zero. */
void dxbc_swizzled_result(DxbcReader *r, const DxbcInst *inst, uint32_t first, DxValue value);

/* ---- temps.c and ports.c. A load fills in the components that `needed` has. */

void dxbc_plan_variables(DxbcReader *r, const DxbcOperand *result);
void dxbc_load_temp(DxbcReader *r, const DxbcOperand *source, uint32_t needed, DxbcLane components[4]);
void dxbc_store_temp(DxbcReader *r, const DxbcOperand *result, const DxbcLanes *lanes);
DxType dxbc_element_type(const DxbcArray *array);
/* A pointer to an element. The index is kept inside the array. */
uint32_t dxbc_array_element(DxbcReader *r, DxbcArray *array, DxValue index);

void dxbc_index_ports(DxbcReader *r);
/* The element of a component of an input or output; null if it has none, or the operand is something else. */
DxElement *dxbc_element_at(const DxbcReader *r, const DxbcOperand *operand, uint32_t component);
void dxbc_load_port(DxbcReader *r, const DxbcOperand *source, uint32_t needed, DxbcLane components[4]);
void dxbc_store_port(DxbcReader *r, const DxbcOperand *result, const DxbcLanes *lanes);
void dxbc_store_row(DxbcReader *r, DxElement *const elements[4], uint32_t mask, const DxbcLanes *lanes);
void dxbc_interpolate(DxbcReader *r, const DxbcInst *inst);

/* ---- One for each kind of instruction */

void dxbc_arithmetic(DxbcReader *r, const DxbcInst *inst);
void dxbc_pair(DxbcReader *r, const DxbcInst *inst);
void dxbc_dot(DxbcReader *r, const DxbcInst *inst);
void dxbc_double(DxbcReader *r, const DxbcInst *inst);
/* One or two doubles as the uints of a register. */
DxValue dxbc_words_of_doubles(DxWriter *w, uint32_t count, const DxValue *doubles);
void dxbc_move(DxbcReader *r, const DxbcInst *inst);
void dxbc_bitwise(DxbcReader *r, const DxbcInst *inst);
void dxbc_sample(DxbcReader *r, const DxbcInst *inst);
void dxbc_query(DxbcReader *r, const DxbcInst *inst);
void dxbc_load(DxbcReader *r, const DxbcInst *inst);
void dxbc_store(DxbcReader *r, const DxbcInst *inst);
void dxbc_atomic(DxbcReader *r, const DxbcInst *inst);
void dxbc_flow(DxbcReader *r, const DxbcInst *inst);

uint32_t dxbc_subroutine(DxbcReader *r, const DxbcOperand *label);
void dxbc_call(DxWriter *w, uint32_t function);
/* Whether the lanes are floats, and constants that floats keep. */
bool dxbc_holds_floats(const DxbcLanes *lanes);
/* The instruction's offset in texels, with `count` components; absent if it is zero. */
DxValue dxbc_texel_offset(DxWriter *w, const DxbcInst *inst, DxScalar scalar, uint32_t count);
/* The result that takes the status of a tiled resource, unless it is absent or null. */
const DxbcOperand *dxbc_status(const DxbcInst *inst);

#endif
