/* The IR: a tree of regions, each a list of instructions. An instruction is its own value.
 *
 * An op is a SPIR-V opcode, a GLSL.std.450 instruction, or one of the IR's own. Passes rewrite the first two kinds
 * into the third, which is all that the printer knows. Every definition precedes its uses in tree order. There are no
 * use lists: a pass sets `replaced_by`, and ir_operand follows it. */
#ifndef IR_IR_H
#define IR_IR_H

#include "ir/layout.h"

/* A SPIR-V instruction keeps its operands in their order, with each literal word as a uint constant. */
enum { IR_GLSL = 0x2000 /* plus a Glsl number */, IR_FIRST_OP = 0x2100 };

typedef enum IrOp {
    /* Constants belong to no region. */
    IR_CONSTANT = IR_FIRST_OP, /* a scalar: `bits` */
    IR_COMPOSITE,              /* parts... */
    IR_ZERO,                   /* OpConstantNull and OpUndef of any type but a scalar */

    IR_SPEC_CONSTANT, /* default value, [value if its macro is defined]; `constant` */
    IR_VARIABLE,      /* [initializer]; `variable`. A pointer to the variable. */
    IR_PARAMETER,     /* position `index`. A pointer is passed as a reference, unless it is IR_NULLABLE. */

    IR_MEMBER,       /* pointer; member `index` */
    IR_ELEMENT,      /* pointer, index: into an array, matrix or vector */
    IR_OFFSET,       /* pointer, count: `p + n`, in steps of `index` bytes; 0 for the stored type's size */
    IR_POINTER_CAST, /* pointer or ulong: reinterprets */
    IR_LOAD,         /* pointer */
    IR_STORE,        /* pointer, value */

    IR_CONSTRUCT, /* parts...: also converts, and splats a scalar */
    IR_EXTRACT,   /* composite; part `index` */
    IR_SUBSCRIPT, /* vector, matrix or array value, index */
    IR_SWIZZLE,   /* vector; `index` has 2 bits for each component, the first lowest */
    IR_UNARY,     /* operand; `symbol` */
    IR_BINARY,    /* left, right; `symbol` */
    IR_TERNARY,   /* scalar condition, if true, if false */
    IR_METAL,     /* operands...; template `metal` */
    IR_CALL,      /* arguments...; `callee` */

    IR_IF,          /* condition; regions: then, else */
    IR_LOOP,        /* [copies to unroll it to, 0 for all]; regions: body, continuing. It ends only by a jump. */
    IR_BLOCK,       /* one region, which runs once */
    IR_SWITCH,      /* selector; a region for each case, falling through to the next */
    IR_BREAK,       /* `target`: a loop, block or switch */
    IR_CONTINUE,    /* `target`: a loop */
    IR_RETURN,      /* [value] */
    IR_UNREACHABLE, /* OpKill and its kin stay SPIR-V ops, and are followed by this */
    IR_LINE,        /* `text` is a whole #line directive */

    /* Instructions of other extended sets: the set's number is `index`. */
    IR_TRINARY_MINMAX, /* SPV_AMD_shader_trinary_minmax */
    IR_DEBUG_PRINTF,   /* arguments...; format `text` */
    IR_COMPANION,      /* resource; kind `index`: what travels with a resource, such as its sampler */
    IR_OP_END
} IrOp;

typedef enum IrFlag {
    IR_NO_CONTRACTION = 1 << 0,
    IR_RELAXED = 1 << 1,       /* RelaxedPrecision */
    IR_NO_WRAP = 1 << 2,       /* signed arithmetic that C defines for all its operands: it cannot overflow */
    IR_PINNED = 1 << 3,        /* evaluated exactly where it stands, as a volatile load is */
    IR_EXACT_NAME = 1 << 4,    /* hosts know the name: it wins any clash */
    IR_NULLABLE = 1 << 5,      /* a parameter that is passed as a pointer */
    IR_KEEP = 1 << 6,          /* a variable that is declared although nothing uses it */
    IR_BY_VALUE = 1 << 7,      /* a pointer parameter that is passed as a copy of its target */
    IR_PHI = 1 << 8,           /* a variable that stands for an OpPhi */
    IR_NOT_FAST = 1 << 9,      /* FPFastMathMode forbids some of what fast math does */
    IR_FROZEN = 1 << 10,       /* a specialization constant, or a value made of them, whose default is built in */
    IR_COMPILE_TIME = 1 << 11, /* the same, where Metal must know the value to compile */
    IR_ROUND_TO_ZERO = 1 << 12,
    IR_HOLDS_RESTRICT = 1 << 13, /* a variable or parameter whose pointer has no alias */
    IR_SAME_TARGET = 1 << 14,    /* a pointer cast that only adds qualifiers or lowers the alignment */
} IrFlag;

/* The SMELT_FAST_MATH_ bits that an FPFastMathMode allows. */
uint32_t ir_allowed_fast_math(uint32_t mode);

/* Metal stops at 256 nested brackets, and expressions need some of those. */
enum { IR_MAX_NESTING = 200 };

/* Where a global is declared. Functions receive the globals that they use as parameters. */
typedef enum IrHome {
    IR_HOME_LOCAL,     /* at the top of the entry point */
    IR_HOME_PARAMETER, /* of the entry point: `T name [[attribute]]` in thread space, else `space T& name [[...]]` */
    IR_HOME_PROGRAM,   /* at program scope: `constant T name = ...`, or `constexpr sampler name(...)` */
} IrHome;

typedef struct IrVariable {
    uint32_t id;             /* in the module, or 0 */
    SpvStorageClass storage; /* a BufferBlock counts as StorageBuffer */
    const SpirvNotes *notes; /* never null */
    uint32_t builtin;        /* SpvBuiltIn, or SMELT_NONE */
    IrHome home;
    IrAttribute attribute;
    const char *sampler_arguments; /* of a constexpr sampler */
    bool used;                     /* by the module's reachable code */
    uint32_t counter_of;           /* the id of the structured buffer whose hidden counter it is, or 0 */
    bool is_counter;               /* also where the module lacks that buffer */

    /* What a phase knows about it, or null. */
    struct VariableUses *uses;
    struct Resource *resource;
    struct StageVariable *stage_variable;
} IrVariable;

/* Whether no one outside the shader can see such a variable. */
static inline bool ir_is_private_storage(SpvStorageClass storage) {
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           storage == SpvStorageClassWorkgroup;
}

/* Whether the host binds such a variable. */
static inline bool ir_is_resource_storage(uint32_t storage) {
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
           storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPushConstant;
}

typedef struct IrCase {
    LIST(uint64_t) values;
    bool is_default;
} IrCase;

typedef struct IrFunction IrFunction;

typedef struct IrRegion {
    IrInst *first, *last;
    IrInst *owner; /* null for a function's body */
    IrCase *label; /* in a switch */
} IrRegion;

struct IrInst {
    uint16_t op;    /* IrOp, SpvOp or IR_GLSL + Glsl */
    uint16_t flags; /* IrFlag */
    uint32_t operand_count;
    const IrType *type;
    IrInst **operands; /* read them through ir_operand */
    IrInst *next, *previous;
    IrRegion *region;
    IrInst *replaced_by;
    const char *name; /* the author's, or null; final after `print` */
    union {
        uint64_t bits;
        uint32_t index;
        IrOperator symbol;
        const MetalOp *metal;
        const char *text;
        IrVariable *variable;
        SmeltConstant *constant;
        IrFunction *callee;
        IrInst *target;
        IrRegion *regions;
    };
    uint32_t number;      /* how many instructions were made before it: indexes side tables */
    uint32_t position;    /* rises in tree order, while IR_FACT_ORDERED holds */
    uint32_t word_offset; /* in the module, for messages */
    uint16_t region_count;
};

struct IrFunction {
    IrRegion body;
    IrFunction *next, *previous;
    const char *name;
    const char *qualifier; /* of a function beside the entry point that the host calls, such as "kernel"; or null */
    const IrType *return_type;
    LIST(IrInst *) parameters;
    uint32_t id;     /* in the module, or 0 */
    uint32_t number; /* dense, below Shader.function_count */
    bool is_never_inlined;
};

static inline IrInst *ir_resolve(IrInst *value) {
    while (UNLIKELY(value->replaced_by))
        value = value->replaced_by;
    return value;
}

IrInst *ir_update_operand(const IrInst *inst, uint32_t index);

static inline IrInst *ir_operand(const IrInst *inst, uint32_t index) {
    IrInst *operand = inst->operands[index];
    return UNLIKELY(operand->replaced_by) ? ir_update_operand(inst, index) : operand;
}

static inline bool ir_is_constant(const IrInst *value) {
    return value->op >= IR_CONSTANT && value->op <= IR_ZERO;
}

static inline bool ir_is_jump(const IrInst *inst) {
    return inst->op >= IR_BREAK && inst->op <= IR_UNREACHABLE;
}

static inline bool ir_is_path_step(const IrInst *inst) {
    return inst->op == IR_MEMBER || inst->op == IR_ELEMENT;
}

/* A common operation on numbers alone, as the reader checks. A pass that looks for pointers or aggregates can skip it.
 */
static inline bool ir_is_arithmetic(const IrInst *inst) {
    return (inst->op >= SpvOpSNegate && inst->op <= SpvOpLogicalNot) || inst->op == IR_SWIZZLE ||
           (inst->op >= IR_GLSL && inst->op < IR_GLSL + GlslInterpolateAtCentroid);
}

/* Arithmetic, a step of a path, or a part of a value: it does nothing to the memory behind an operand. */
static inline bool ir_is_plain_work(const IrInst *inst) {
    return ir_is_arithmetic(inst) || ir_is_path_step(inst) || inst->op == IR_EXTRACT;
}

/* What a chain of IR_MEMBER and IR_ELEMENT starts from. */
static inline IrInst *ir_path_root(IrInst *pointer) {
    while (ir_is_path_step(pointer))
        pointer = ir_operand(pointer, 0);
    return pointer;
}

IrInst *ir_next_across_regions(const IrInst *inst);

/* The next instruction in tree order, or null at the end of the function. */
static inline IrInst *ir_next_deep(const IrInst *inst) {
    return UNLIKELY(!inst->next || inst->region_count) ? ir_next_across_regions(inst) : inst->next;
}

/* The same, without entering the instruction's own regions. */
IrInst *ir_next_after(const IrInst *inst);

/* Both allow inserting before the current instruction, and removing or replacing it. */
#define ir_for_each(inst, region) for (IrInst *inst = (region)->first; inst; inst = inst->next)
#define ir_for_each_deep(inst, function) for (IrInst *inst = (function)->body.first; inst; inst = ir_next_deep(inst))

/* Unlinks the instruction; its regions go with it. */
void ir_remove(IrInst *inst);
/* Removes it, and makes its users use `value`, which inherits its name. */
void ir_replace(IrInst *inst, IrInst *value);

/* Links a new or removed instruction in front of `before`, or at the region's end if that is null. */
static inline void ir_insert(IrInst *inst, IrRegion *region, IrInst *before) {
    IrInst **back = before ? &before->previous : &region->last, *previous = *back;
    inst->region = region;
    inst->next = before;
    inst->previous = previous;
    *(previous ? &previous->next : &region->first) = *back = inst;
}

/* Moves all of `from` there. */
void ir_splice(IrRegion *from, IrRegion *region, IrInst *before);

const char *ir_op_name(uint32_t op);

#endif
