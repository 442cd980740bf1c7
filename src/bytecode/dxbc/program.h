/* A DXBC program, decoded from its tokens into instructions and operands. */
#ifndef BYTECODE_DXBC_PROGRAM_H
#define BYTECODE_DXBC_PROGRAM_H

#include "bytecode/container.h"
#include "bytecode/writer.h"

enum { DXBC_MOST_WORDS = 1 << 22, DXBC_MOST_TEMPS = 4096, DXBC_MOST_NESTING = 64 };

typedef enum DxbcOpcode {
#define OPCODE(number, NAME, ...) DXBC_##NAME = (number),
#include "bytecode/dxbc/opcodes.h"
    DXBC_OPCODE_COUNT
} DxbcOpcode;

typedef enum DxbcKind {
    /* Up to DXBC_KIND_MOVE, each component of a result comes from the same component of the sources. */
    DXBC_KIND_PLAIN, /* one instruction of SPIR-V */
    DXBC_KIND_GLSL,  /* one of GLSL.std.450 */
    DXBC_KIND_ARITHMETIC,
    DXBC_KIND_PAIR, /* arithmetic with two results */
    DXBC_KIND_BITWISE,
    DXBC_KIND_MOVE,
    DXBC_KIND_DOT,
    DXBC_KIND_DOUBLE,
    DXBC_KIND_SAMPLE,
    DXBC_KIND_QUERY,
    DXBC_KIND_LOAD,
    DXBC_KIND_STORE,
    DXBC_KIND_ATOMIC,
    DXBC_KIND_COUNTER,
    DXBC_KIND_STAGE, /* what only one stage can do */
    DXBC_KIND_FLOW,
    DXBC_KIND_PHASE,
    DXBC_KIND_DECLARATION,
    DXBC_KIND_IGNORED,
    DXBC_KIND_REFUSED,
} DxbcKind;

enum { DXBC_GATHERS = 1, DXBC_AT_LEVEL_ZERO }; /* the details of samples */

/* A row of opcodes.h. */
typedef struct DxbcOpInfo {
    const char *name;
    char letters[10];
    uint8_t kind;
    uint16_t detail;
} DxbcOpInfo;

/* The kinds of register. */
typedef enum DxbcFile {
    DXBC_TEMP,
    DXBC_INPUT,
    DXBC_OUTPUT,
    DXBC_INDEXABLE_TEMP,
    DXBC_IMMEDIATE,
    DXBC_IMMEDIATE_64,
    DXBC_SAMPLER,
    DXBC_RESOURCE,
    DXBC_CONSTANT_BUFFER,
    DXBC_IMMEDIATE_BUFFER,
    DXBC_LABEL_NUMBER,
    DXBC_PRIMITIVE_ID,
    DXBC_DEPTH,
    DXBC_NULL,
    DXBC_RASTERIZER,
    DXBC_OUTPUT_COVERAGE,
    DXBC_STREAM,
    DXBC_CONTROL_POINT_ID = 22,
    DXBC_FORK_INSTANCE_ID,
    DXBC_JOIN_INSTANCE_ID,
    DXBC_INPUT_CONTROL_POINT,
    DXBC_OUTPUT_CONTROL_POINT,
    DXBC_PATCH_CONSTANT,
    DXBC_DOMAIN_POINT,
    DXBC_UAV = 30,
    DXBC_GROUPSHARED,
    DXBC_THREAD_ID,
    DXBC_GROUP_ID,
    DXBC_THREAD_ID_IN_GROUP,
    DXBC_INPUT_COVERAGE,
    DXBC_THREAD_INDEX_IN_GROUP,
    DXBC_GS_INSTANCE_ID,
    DXBC_DEPTH_GREATER_EQUAL,
    DXBC_DEPTH_LESS_EQUAL,
    DXBC_CYCLE_COUNTER,
    DXBC_STENCIL_REF,
    DXBC_INNER_COVERAGE,
    DXBC_FILE_COUNT,
} DxbcFile;

enum { DXBC_NEGATE = 1, DXBC_ABSOLUTE = 2 };

/* As in `[r0.x + 3]`. */
typedef struct DxbcIndex {
    uint32_t literal;
    struct DxbcOperand *relative; /* or null */
} DxbcIndex;

typedef struct DxbcOperand {
    uint8_t file;
    uint8_t mask;       /* the components that a result writes; 0 for the null register */
    uint8_t swizzle[4]; /* the component that a source reads for each position */
    uint8_t modifiers, index_count;
    DxbcIndex indices[3];
    union {
        uint32_t immediate[4];
        struct DxbcWeb *webs[4];     /* of a temporary, by component; null where nothing is read or written */
        struct DxResource *resource; /* of a resource, a sampler or a constant buffer */
        struct DxbcArray *array;     /* of an indexable temporary, groupshared memory, or the immediate buffer */
    };
} DxbcOperand;

typedef struct DxbcInst {
    const DxbcOpInfo *info;
    DxbcOpcode opcode;
    uint32_t token; /* whose bits 11 to 23 mean something else to each opcode */
    uint8_t operand_count, result_count;
    uint32_t offset[3]; /* in texels, and signed */
    bool is_dead;       /* no path leads to it */
    DxbcOperand *operands;
    uint32_t rest, end;         /* the byte offsets of the words after the operands, and of the next instruction */
    struct DxbcInst *next_case; /* of a switch and of its cases; for an `if`, its `else` */
} DxbcInst;

typedef struct DxbcProgram {
    DxBytes tokens;
    uint32_t version; /* 0x50 for shader model 5.0 */
    DxbcInst *insts, *end;
} DxbcProgram;

DxbcProgram dxbc_decode(DxWriter *w, const DxBytes *part);
/* A word after the operands. It fails if there is none. */
uint32_t dxbc_word(const DxbcProgram *program, const DxbcInst *inst, uint32_t index);
/* The first operand with that letter, or null. */
DxbcOperand *dxbc_operand(const DxbcInst *inst, char letter);

static inline uint32_t dxbc_controls(const DxbcInst *inst, uint32_t first_bit, uint32_t width) {
    return inst->token >> first_bit & ((1U << width) - 1);
}

static inline bool dxbc_saturates(const DxbcInst *inst) {
    return dxbc_controls(inst, 13, 1);
}

/* The number of components in a mask. */
static inline uint32_t dxbc_count(uint32_t mask) {
    return (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) + (mask >> 3 & 1);
}

#define for_each_component(component, mask)                        \
    for (uint32_t component = 0; (mask) >> component; component++) \
        if ((mask) >> component & 1)

/* The components that a source's swizzle selects at the positions in `mask`. */
static inline uint32_t dxbc_components_read(const DxbcOperand *source, uint32_t mask) {
    uint32_t components = 0;
    for_each_component (position, mask)
        components |= 1U << source->swizzle[position];
    return components;
}

#endif
