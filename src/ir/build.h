/* Makes instructions at a cursor. Until the `arithmetic` pass, SPIR-V's own ops are the way to compute. */
#ifndef IR_BUILD_H
#define IR_BUILD_H

#include "ir/shader.h"

typedef struct IrBuilder {
    Shader *shader;
    IrRegion *region;
    IrInst *before; /* null: at the region's end */
} IrBuilder;

/* This and the next also make `inst` the subject of messages. */
static inline IrBuilder ir_before(Shader *shader, IrInst *inst) {
    shader->arena.failure->word_offset = inst->word_offset;
    return (IrBuilder){shader, inst->region, inst};
}

static inline IrBuilder ir_after(Shader *shader, IrInst *inst) {
    shader->arena.failure->word_offset = inst->word_offset;
    return (IrBuilder){shader, inst->region, inst->next};
}

static inline IrBuilder ir_at_start(Shader *shader, IrRegion *region) {
    return (IrBuilder){shader, region, region->first};
}

static inline IrBuilder ir_at_end(Shader *shader, IrRegion *region) {
    return (IrBuilder){shader, region, NULL};
}

/* Before the entry point's only return. If it has several, its body first moves to a function of its own. */
IrBuilder ir_at_exit(Shader *shader);

/* Expands to a count and an array: ir_build(b, SpvOpIAdd, type, IR_ARGS(x, y)). */
#define IR_ARGS(...) (uint32_t)(sizeof((IrInst *[]){__VA_ARGS__}) / sizeof(IrInst *)), ((IrInst *[]){__VA_ARGS__})
#define IR_NO_ARGS 0, NULL

/* A null type is void. The operands are copied; if they are null, the caller fills them in. */
IrInst *ir_build(IrBuilder *b, uint32_t op, const IrType *type, uint32_t count, IrInst *const *operands);
/* The same, in no region. */
IrInst *ir_create(Shader *shader, uint32_t op, const IrType *type, uint32_t count, IrInst *const *operands);
/* A twin in no region. It shares the regions and the `variable` of the original. */
IrInst *ir_copy(Shader *shader, const IrInst *inst);
void ir_add_operand(Shader *shader, IrInst *inst, IrInst *operand);

/* Calls `lower` on every instruction, and replaces those for which it returns a value. */
void ir_rewrite(Shader *shader, IrInst *(*lower)(Shader *shader, IrInst *inst));

/* ---- Constants */

/* For a vector type, each component gets the value. */
IrInst *ir_constant(Shader *shader, const IrType *type, uint64_t bits);
IrInst *ir_float(Shader *shader, const IrType *type, float value);
/* A scalar or vector of doubles. */
IrInst *ir_double(Shader *shader, const IrType *type, double value);
IrInst *ir_uint(Shader *shader, uint32_t value);
IrInst *ir_bool(Shader *shader, bool value);
IrInst *ir_zero(Shader *shader, const IrType *type);
/* The value of an operand that must be a scalar constant; a specialization constant gives its default and is frozen. */
uint32_t ir_literal(Shader *shader, const IrInst *inst, uint32_t index);
/* The same for any scalar that is computed from constants. */
uint64_t ir_freeze(Shader *shader, IrInst *value);
/* What a value is when no specialization constant is overridden; null if it is not made of constants. */
IrInst *ir_default_value(Shader *shader, IrInst *value);
/* Works that out for a new instruction on specialization constants. */
void ir_fold_default(Shader *shader, IrInst *inst);
int64_t ir_signed_value(const IrInst *constant);
float ir_float_value(const IrInst *constant); /* a double is rounded */
double ir_double_value(const IrInst *constant);

/* ---- Memory. Result types, with their layouts, follow from the pointer. */

IrInst *ir_variable(IrBuilder *b, const IrType *pointer, const char *name, SpvStorageClass storage);
IrInst *ir_local(IrBuilder *b, const IrType *type, const char *name, IrInst *initializer);
IrInst *ir_member(IrBuilder *b, IrInst *pointer, uint32_t member);
IrInst *ir_element(IrBuilder *b, IrInst *pointer, IrInst *index);
/* Either of the two, by the pointee. */
IrInst *ir_part(IrBuilder *b, IrInst *pointer, uint32_t index);
IrInst *ir_offset(IrBuilder *b, IrInst *pointer, IrInst *count, uint32_t stride);
IrInst *ir_pointer_cast(IrBuilder *b, const IrType *pointer_type, IrInst *pointer_or_address);
IrInst *ir_load(IrBuilder *b, IrInst *pointer);
IrInst *ir_store(IrBuilder *b, IrInst *pointer, IrInst *value);

/* For what paths start from, such as a variable. They keep their old types until `specialize` derives them again. */
static inline void ir_retype_root(Shader *shader, IrInst *root, const IrType *type) {
    shader->has_stale_pointers |= type != root->type;
    root->type = type;
}

static inline void ir_replace_root(Shader *shader, IrInst *root, IrInst *value) {
    shader->has_stale_pointers |= value->type != root->type;
    ir_replace(root, value);
}

/* Makes a pointer a local variable of each function that uses it, instead of a part of every access. */
static inline void ir_give_name(IrInst *pointer, const char *name) {
    pointer->name = name;
    pointer->flags |= IR_PINNED;
}

/* ---- Values. These look through constants and constructors, so they may build nothing. */

IrInst *ir_construct(IrBuilder *b, const IrType *type, uint32_t count, IrInst *const *parts);
IrInst *ir_extract(IrBuilder *b, IrInst *composite, uint32_t index);
/* Components by letter, as in "xy". A scalar counts as a vector of one. */
IrInst *ir_swizzle(IrBuilder *b, IrInst *vector, const char *letters);
/* C's conversion by value; between integers of one width it keeps the bits. A scalar may become a vector. */
IrInst *ir_convert(IrBuilder *b, const IrType *type, IrInst *value);
IrInst *ir_bitcast(IrBuilder *b, const IrType *type, IrInst *value);

IrInst *ir_unary(IrBuilder *b, IrOperator symbol, IrInst *operand);
IrInst *ir_binary(IrBuilder *b, const IrType *type, IrInst *left, IrOperator symbol, IrInst *right);
IrInst *ir_ternary(IrBuilder *b, IrInst *condition, IrInst *if_true, IrInst *if_false);

/* An integer as a uint. One that is negative or too large stays too large for any array. */
IrInst *ir_saturate_to_uint(IrBuilder *b, IrInst *index);
/* Sums and multiples of indices, as uints. They fold constants, and `left` may be null for 0. */
IrInst *ir_add_indices(IrBuilder *b, IrInst *left, IrInst *right);
IrInst *ir_scale_index(IrBuilder *b, IrInst *index, uint32_t stride);

/* An expression, or with a null type a statement. */
IrInst *ir_metal(IrBuilder *b, const IrType *type, MetalOp op, uint32_t count, IrInst *const *operands);
/* Turns an instruction into a template on its operands, and returns it. */
IrInst *ir_set_metal(Shader *shader, IrInst *inst, MetalOp op);
IrInst *ir_call(IrBuilder *b, IrFunction *callee, uint32_t count, IrInst *const *arguments);

/* ---- Control flow. Fill the regions through ir_at_end(shader, &inst->regions[n]). */

IrInst *ir_if(IrBuilder *b, IrInst *condition);
IrInst *ir_loop(IrBuilder *b);
IrInst *ir_block(IrBuilder *b);
IrInst *ir_switch(IrBuilder *b, IrInst *selector, uint32_t case_count);
IrInst *ir_jump(IrBuilder *b, IrOp op, IrInst *target);
IrInst *ir_return(IrBuilder *b, IrInst *value); /* null for none */
/* `for (uint i = 0; i < count; i++)`. Returns a builder inside it, and sets *counter to the value of i. */
IrBuilder ir_counted_loop(IrBuilder *b, IrInst *count, IrInst **counter);

#endif
