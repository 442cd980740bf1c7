/* OpRawAccessChainNV, in which translators of D3D bytecode address structured and byte address buffers. It points
 * `stride * index + offset` bytes into a buffer, whatever the buffer's type, and may ask for a range check:
 *
 *     store (raw_access_chain data, 16, i, 4, RobustnessPerElementNV), v
 *         ->   if (madsat(i, 16u, 16u) <= size) *(device packed_float3*)((device char*)&data + (i * 16u + 4u)) = v;
 *
 * RobustnessPerComponentNV checks each scalar instead. Outside the range a store is dropped, and a load gives zero. */
#include "feature/guard.h"
#include "feature/passes.h"

enum { BASE, STRIDE, INDEX, OFFSET, ROBUSTNESS };
enum { PER_COMPONENT = 1, PER_ELEMENT = 2 };

/* Where one access goes. */
typedef struct Target {
    IrInst *buffer;
    IrInst *start; /* in bytes */
    uint32_t qualifiers;
} Target;

/* The access's memory operands may have put a cast between it and the chain. */
static IrInst *chain_behind(IrInst *pointer) {
    if (pointer->op == IR_POINTER_CAST && pointer->flags & IR_SAME_TARGET)
        pointer = ir_operand(pointer, 0);
    return pointer->op == SpvOpRawAccessChainNV ? pointer : NULL;
}

static Target find_target(IrBuilder *b, const IrInst *chain, const IrInst *pointer) {
    Shader *shader = b->shader;
    IrInst *buffer = ir_operand(chain, BASE);
    while (resource_points_to_descriptors(buffer->type))
        buffer = ir_element(b, buffer, ir_uint(shader, 0));
    uint32_t stride = ir_literal(shader, chain, STRIDE);
    IrInst *element = stride ? ir_scale_index(b, ir_operand_as(b, chain, INDEX, IR_UINT, 1), stride) : NULL;
    IrInst *offset = ir_operand_as(b, chain, OFFSET, IR_UINT, 1);
    uint32_t qualifiers = (buffer->type->qualifiers | pointer->type->qualifiers) & ~(uint32_t)IR_RESTRICT;
    return (Target){
        buffer, element && offset->op == IR_CONSTANT && !offset->bits ? element : ir_add_indices(b, element, offset),
        qualifiers};
}

/* Only the alignment of a scalar is promised, so a vector is packed. */
static IrInst *pointer_to(IrBuilder *b, const Target *target, const IrType *type) {
    Shader *shader = b->shader;
    IrSpace space = (IrSpace)target->buffer->type->space;
    const IrType *bytes = ir_pointer(shader, ir_basic(shader, IR_CHAR, 1), space, target->qualifiers);
    IrInst *address = ir_offset(b, ir_pointer_cast(b, bytes, target->buffer), target->start, 0);
    const IrLayout *leaf = ir_declare_leaf(shader, type);
    const IrLayout *layout = ir_place_layout(shader, leaf, leaf->least_alignment, leaf->extent);
    return ir_pointer_cast(b, ir_pointer_to_layout(shader, layout, space, target->qualifiers), address);
}

/* Whether `count * size + more` bytes are bound. */
static IrInst *is_bound(IrBuilder *b, const Target *target, IrInst *count, uint32_t size, uint32_t more) {
    Shader *shader = b->shader;
    IrInst *end = size == 1 ? ir_metal(b, count->type, METAL("addsat($*)"), IR_ARGS(count, ir_uint(shader, more)))
                            : ir_metal(b, count->type, METAL("madsat($*)"),
                                       IR_ARGS(count, ir_uint(shader, size), ir_uint(shader, more)));
    return feature_is_within_bound(b, target->buffer, end);
}

static void access_by_component(IrBuilder *b, IrInst *access, const Target *whole, const IrType *type) {
    Shader *shader = b->shader;
    uint32_t size = type->bits / 8U;
    IrInst *parts[4];
    for (uint32_t i = 0; i < type->count; i++) {
        Target part = *whole;
        part.start = i ? ir_add_indices(b, whole->start, ir_uint(shader, i * size)) : whole->start;
        IrInst *fits = is_bound(b, whole, whole->start, 1, (i + 1) * size),
               *pointer = pointer_to(b, &part, type->scalar);
        parts[i] =
            access->op == IR_LOAD ? ir_load(b, pointer) : ir_store(b, pointer, ir_extract(b, ir_operand(access, 1), i));
        parts[i]->flags = access->flags;
        feature_guard(shader, parts[i], fits);
    }
    if (access->op == IR_LOAD)
        ir_replace(access, ir_construct(b, type, type->count, parts));
    else
        ir_remove(access);
}

static void lower_access(Shader *shader, IrInst *access, const IrInst *chain) {
    IrBuilder b = ir_before(shader, access);
    const IrType *type = chain->type->element;
    Target target = find_target(&b, chain, ir_operand(access, 0));
    bool has_range = resource_range_behind(shader, target.buffer) == RESOURCE_RANGE_BOUND;
    uint32_t robustness = has_range && chain->operand_count > ROBUSTNESS ? ir_literal(shader, chain, ROBUSTNESS) : 0;
    if (robustness & PER_COMPONENT && type->kind == IR_TYPE_VECTOR && access->op >= IR_FIRST_OP) {
        access_by_component(&b, access, &target, type);
        return;
    }
    access->operands[0] = pointer_to(&b, &target, type);
    uint32_t stride = ir_literal(shader, chain, STRIDE);
    if (robustness & PER_ELEMENT && stride)
        feature_guard(shader, access,
                      is_bound(&b, &target, ir_operand_as(&b, chain, INDEX, IR_UINT, 1), stride, stride));
    else if (robustness)
        feature_guard(shader, access, is_bound(&b, &target, target.start, 1, resource_extent(access->operands[0])));
}

static void visit(Shader *shader, IrInst *inst) {
    if (chain_behind(inst)) {
        ir_remove(inst);
        return;
    }
    bool is_access = inst->op == IR_LOAD || inst->op == IR_STORE || ir_class(inst) == SPIRV_CLASS_ATOMIC;
    for (uint32_t i = is_access; i < inst->operand_count; i++)
        if (chain_behind(ir_operand(inst, i))) {
            ir_before(shader, inst);
            ir_invalid(shader, "a raw access chain can only go straight to a load, a store or an atomic");
        }
    if (is_access && chain_behind(ir_operand(inst, 0)))
        lower_access(shader, inst, chain_behind(ir_operand(inst, 0)));
}

void feature_raw_access_chains(Shader *shader) {
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            visit(shader, inst);
}
