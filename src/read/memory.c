/* Variables, access chains, loads and stores. A chain's type follows from its base, which knows the layout. */
#include "read/reader.h"

static IrInst *read_pointer_value(Reader *reader, uint32_t id) {
    IrInst *pointer = read_value(reader, id);
    if (pointer->type->kind != IR_TYPE_POINTER)
        ir_invalid(reader->shader, "%%%u is not a pointer", id);
    return pointer;
}

/* Only an untyped pointer can be asked for another type than its own. */
static IrInst *view_as(Reader *reader, IrBuilder *b, IrInst *pointer, uint32_t type_id) {
    const IrType *old = pointer->type;
    if (old->element == read_type(reader, type_id))
        return pointer;
    return ir_pointer_cast(b, read_pointer_to(reader, type_id, (IrSpace)old->space, old->qualifiers), pointer);
}

static IrInst *view_as_value(Reader *reader, IrBuilder *b, IrInst *pointer, const IrType *type) {
    const IrType *old = pointer->type;
    if (!reader->has_untyped_pointers || old->element == type ||
        (type->kind == IR_TYPE_POINTER && !ir_is_physical(type)))
        return pointer;
    if (type->kind == IR_TYPE_STRUCT)
        return view_as(reader, b, pointer, type->record->id);
    if (type->kind == IR_TYPE_ARRAY && old->space != IR_THREAD)
        ir_unsupported(reader->shader, "a whole array is stored through an untyped pointer; store its elements");
    const IrType *view = ir_pointer(b->shader, type, (IrSpace)old->space, old->qualifiers);
    if (type->kind == IR_TYPE_VECTOR && old->space != IR_THREAD) {
        const IrLayout *leaf = ir_declare_leaf(b->shader, type);
        view = ir_pointer_to_layout(b->shader, ir_place_layout(b->shader, leaf, leaf->least_alignment, leaf->extent),
                                    (IrSpace)old->space, old->qualifiers);
    }
    return ir_pointer_cast(b, view, pointer);
}

/* Most constants that choose a member have no other use, so none is made for a plain one. */
static uint32_t read_member_index(Reader *reader, uint32_t id) {
    const uint32_t *word = spirv_words_of(reader->module, id);
    if (*word == spirv_first_word(SpvOpConstant, 4)) {
        const IrType *type = read_type(reader, word[1]);
        if (type->kind == IR_TYPE_INT && type->bits == 32)
            return word[3];
    }
    return (uint32_t)ir_freeze(reader->shader, read_value(reader, id));
}

IrInst *read_steps(Reader *reader, IrBuilder *b, IrInst *pointer, const uint32_t *indices, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (pointer->type->element->kind == IR_TYPE_STRUCT)
            pointer = ir_member(b, pointer, read_member_index(reader, indices[i]));
        else
            pointer = ir_element(b, pointer, read_value(reader, indices[i]));
    }
    return pointer;
}

/* The bytes from one target of a pointer to the next; 0 where that is the size of the target's type. */
static uint32_t read_stride(Reader *reader, const IrInst *pointer, uint32_t pointer_id) {
    const SpirvNotes *type = id_table_get(&reader->strides, pointer_id);
    if (!type)
        type = spirv_notes(reader->module, spirv_definition(reader->module, pointer_id).type);
    return read_is_laid_out(reader, pointer->type->space) ? spirv_decoration(type, SpvDecorationArrayStride, 0) : 0;
}

static IrInst *read_offset(Reader *reader, IrBuilder *b, IrInst *pointer, uint32_t base_id, uint32_t count_id) {
    IrInst *count = read_value(reader, count_id);
    if (count->type->kind != IR_TYPE_INT)
        ir_invalid(reader->shader, "a pointer is offset by something other than an integer");
    count = ir_convert(b, ir_with_sign(b->shader, count->type, true), count);
    return ir_offset(b, pointer, count, read_stride(reader, pointer, base_id));
}

static IrInst *read_chain(Reader *reader, IrBuilder *b, const SpirvInst *inst, bool is_untyped, bool has_offset) {
    uint32_t base = is_untyped;
    IrInst *pointer = read_pointer_value(reader, inst->operands[base]);
    if (is_untyped)
        pointer = view_as(reader, b, pointer, inst->operands[0]);
    if (has_offset)
        pointer = read_offset(reader, b, pointer, inst->operands[base], inst->operands[base + 1]);
    uint32_t first = base + 1 + has_offset;
    return read_steps(reader, b, pointer, inst->operands + first, inst->operand_count - first);
}

typedef struct Access {
    uint32_t mask;
    uint32_t alignment; /* 0 if not stated */
    uint32_t end;       /* the operand behind it */
} Access;

static Access read_access(const SpirvInst *inst, uint32_t at) {
    Access access = {.mask = at < inst->operand_count ? inst->operands[at] : 0, .end = at + 1};
    if (access.mask & SpvMemoryAccessAlignedMask && access.end < inst->operand_count)
        access.alignment = inst->operands[access.end++];
    access.end += access.mask & SpvMemoryAccessMakePointerAvailableMask ? 1 : 0;
    access.end += access.mask & SpvMemoryAccessMakePointerVisibleMask ? 1 : 0;
    return access;
}

/* Memory operands speak of one access, and Metal of a pointer: so the access gets a pointer of its own. */
static IrInst *apply_access(IrBuilder *b, IrInst *pointer, Access access) {
    const IrType *type = pointer->type;
    if (!access.mask || type->space != IR_DEVICE || (type->layout && type->layout->form == IR_LAYOUT_COLUMN))
        return pointer;
    uint32_t qualifiers = type->qualifiers;
    if (access.mask & SpvMemoryAccessVolatileMask)
        qualifiers |= IR_VOLATILE;
    if (access.mask & SpvMemoryAccessNonPrivatePointerMask)
        qualifiers |= IR_COHERENT;
    const IrLayout *layout = type->layout;
    uint32_t alignment = access.alignment & (0 - access.alignment);
    if (layout && layout->declared && alignment >= layout->least_alignment && alignment < layout->assumed_alignment)
        layout = ir_place_layout(b->shader, layout, alignment, layout->size);
    if (layout == type->layout && qualifiers == type->qualifiers)
        return pointer;
    type = layout ? ir_pointer_to_layout(b->shader, layout, IR_DEVICE, qualifiers)
                  : ir_pointer(b->shader, type->element, IR_DEVICE, qualifiers);
    IrInst *cast = ir_pointer_cast(b, type, pointer);
    cast->flags |= IR_SAME_TARGET;
    return cast;
}

static IrInst *load(IrBuilder *b, IrInst *pointer, Access access) {
    if (pointer->type->element->kind == IR_TYPE_VOID)
        ir_invalid(b->shader, "a load has no type");
    IrInst *value = ir_load(b, apply_access(b, pointer, access));
    if (access.mask & SpvMemoryAccessVolatileMask)
        value->flags |= IR_PINNED;
    return value;
}

static IrInst *store(Reader *reader, IrBuilder *b, IrInst *pointer, IrInst *value, Access access) {
    pointer = view_as_value(reader, b, pointer, value->type);
    value = read_coerce(b, pointer->type->element, value);
    return ir_store(b, apply_access(b, pointer, access), value);
}

static IrInst *read_copy(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    IrInst *target = read_pointer_value(reader, inst->operands[0]),
           *source = read_pointer_value(reader, inst->operands[1]);
    Access writing = read_access(inst, 2),
           reading = writing.end < inst->operand_count ? read_access(inst, writing.end) : writing;
    if (target->type->element->kind != IR_TYPE_VOID && source->type->element->kind == IR_TYPE_VOID)
        source = view_as_value(reader, b, source, target->type->element);
    return store(reader, b, target, load(b, source, reading), writing);
}

static IrInst *read_local(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    bool is_typed = inst->opcode == SpvOpVariable;
    const IrType *type = is_typed                  ? read_type(reader, inst->type)
                         : inst->operand_count > 1 ? read_pointer_to(reader, inst->operands[1], IR_THREAD, 0)
                                                   : NULL;
    if (!type || type->kind != IR_TYPE_POINTER)
        ir_invalid(shader, "a variable's type must be a pointer");
    if (type->element->kind == IR_TYPE_VOID)
        return NULL; /* some front ends declare a result for a function that has none */
    IrInst *local = ir_local(&reader->locals, type->element, NULL, NULL);
    uint32_t at = is_typed ? 1 : 2;
    if (inst->operand_count > at)
        ir_store(b, local, read_coerce(b, type->element, read_value(reader, inst->operands[at])));
    return local;
}

/* It needs the stride of its operands' type, which the IR's types do not have. */
static IrInst *read_difference(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    IrInst *difference = read_as_is(reader, b, inst);
    difference->index = read_stride(reader, ir_operand(difference, 0), inst->operands[0]);
    return difference;
}

static IrInst *read_texel_pointer(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    IrInst *image = view_as(reader, b, read_pointer_value(reader, inst->operands[1]), inst->operands[0]);
    IrInst *coordinate = read_value(reader, inst->operands[2]), *sample = read_value(reader, inst->operands[3]);
    const IrType *type = ir_pointer(b->shader, image->type->element->element, IR_DEVICE, 0);
    return ir_build(b, SpvOpImageTexelPointer, type, IR_ARGS(image, coordinate, sample));
}

/* Its result has decorations of its own, such as Coherent, and lies in device space even if it is a BufferBlock's. */
static IrInst *read_raw_chain(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    const IrType *base = read_pointer_value(reader, inst->operands[0])->type;
    IrInst *chain = read_as_is(reader, b, inst);
    const IrType *target = chain->type->element;
    bool is_number = ir_is_scalar_or_vector(target) && target->scalar->kind != IR_TYPE_BOOL;
    if (chain->type->kind != IR_TYPE_POINTER || !ir_is_in_buffer(base) || (!is_number && !ir_is_physical(target)))
        ir_invalid(b->shader, "a raw access chain must point to a scalar or a vector in a buffer");
    uint32_t qualifiers = read_qualifiers(reader, spirv_notes(reader->module, inst->result), 0);
    chain->type = ir_pointer(b->shader, target, IR_DEVICE, qualifiers);
    return chain;
}

IrInst *read_atomic(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    IrInst *atomic = read_as_is(reader, b, inst);
    IrBuilder before = ir_before(reader->shader, atomic);
    const IrType *type = inst->type ? atomic->type : ir_operand(atomic, atomic->operand_count - 1)->type;
    atomic->operands[0] = view_as_value(reader, &before, read_pointer_value(reader, inst->operands[0]), type);
    return atomic;
}

IrInst *read_memory(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    const uint32_t *operands = inst->operands;
    switch (inst->opcode) {
    case SpvOpVariable:
    case SpvOpUntypedVariableKHR: return read_local(reader, b, inst);
    case SpvOpLoad: {
        IrInst *pointer = read_pointer_value(reader, operands[0]);
        if (reader->has_untyped_pointers) {
            const IrType *type = read_type(reader, inst->type);
            pointer = ir_is_aggregate(type) ? view_as(reader, b, pointer, inst->type)
                                            : view_as_value(reader, b, pointer, type);
        }
        return load(b, pointer, read_access(inst, 1));
    }
    case SpvOpStore: {
        IrInst *pointer = read_pointer_value(reader, operands[0]);
        return store(reader, b, pointer, read_value(reader, operands[1]), read_access(inst, 2));
    }
    case SpvOpCopyMemory: return read_copy(reader, b, inst);
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: return read_chain(reader, b, inst, false, false);
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain: return read_chain(reader, b, inst, false, true);
    case SpvOpUntypedAccessChainKHR:
    case SpvOpUntypedInBoundsAccessChainKHR: return read_chain(reader, b, inst, true, false);
    case SpvOpUntypedPtrAccessChainKHR:
    case SpvOpUntypedInBoundsPtrAccessChainKHR: return read_chain(reader, b, inst, true, true);
    case SpvOpUntypedArrayLengthKHR: {
        IrInst *block = view_as(reader, b, read_pointer_value(reader, operands[1]), operands[0]);
        return ir_build(b, SpvOpArrayLength, read_type(reader, inst->type),
                        IR_ARGS(block, ir_uint(b->shader, operands[2])));
    }
    case SpvOpUntypedImageTexelPointerEXT: return read_texel_pointer(reader, b, inst);
    case SpvOpRawAccessChainNV: return read_raw_chain(reader, b, inst);
    case SpvOpPtrDiff: return read_difference(reader, b, inst);
    default: return read_as_is(reader, b, inst);
    }
}
