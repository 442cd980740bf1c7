/* Loads, stores and atomics on textures, buffers and groupshared memory. Groupshared memory is an array of words. */
#include "bytecode/dxbc/reader.h"

static bool is_typed(const DxbcOperand *memory) {
    return (memory->file == DXBC_RESOURCE || memory->file == DXBC_UAV) && dx_shape_info(memory->resource->shape);
}

static DxTexel find_texel(DxbcReader *r, const DxbcInst *inst, DxHandle image) {
    const DxShapeInfo *shape = dx_shape_info(image.resource->shape);
    const DxbcOperand *address = dxbc_operand(inst, 'a');
    DxTexel texel = {.coordinates = dxbc_source(r, address, (1U << shape->coordinates) - 1, DX_UINT)};
    texel.offset = dxbc_texel_offset(r->writer, inst, DX_UINT, shape->axes);
    if (inst->opcode == DXBC_LD_MS || inst->opcode == DXBC_LD_MS_S)
        texel.level_or_sample = dxbc_source(r, dxbc_operand(inst, 'u'), 1, DX_UINT);
    else if (image.resource->register_class == SMELT_REGISTER_T && shape->dim != SpvDimBuffer)
        texel.level_or_sample = dxbc_source(r, address, 8, DX_UINT);
    return texel;
}

/* An atomic has both parts of a structured address in one operand. */
static DxAddress find_address(DxbcReader *r, const DxbcInst *inst, bool is_structured) {
    const DxbcOperand *element = dxbc_operand(inst, 'e'), *offset = dxbc_operand(inst, 'a');
    DxAddress address = {0};
    if (is_structured)
        address.element = dxbc_source(r, element ? element : offset, 1, DX_UINT);
    address.offset = dxbc_source(r, offset, is_structured && !element ? 2 : 1, DX_UINT);
    return address;
}

/* The first word that an instruction reaches in groupshared memory. */
static DxValue find_word(DxbcReader *r, const DxbcInst *inst, const DxbcArray *array) {
    DxWriter *w = r->writer;
    DxAddress address = find_address(r, inst, array->stride);
    DxValue word = address.offset.is_constant ? dx_uint(w, (uint32_t)address.offset.bits / 4)
                                              : dx_shift(w, SpvOpShiftRightLogical, address.offset, dx_uint(w, 2));
    if (array->stride > 4)
        address.element = dx_binary(w, SpvOpIMul, address.element, dx_uint(w, array->stride / 4));
    return array->stride ? dx_add(w, address.element, word) : word;
}

static uint32_t word_pointer(DxbcReader *r, DxbcArray *array, DxValue first, uint32_t more) {
    return dxbc_array_element(r, array, dx_add(r->writer, first, dx_uint(r->writer, more)));
}

/* The address of the component `first`. */
static DxAddress buffer_address(DxbcReader *r, const DxbcInst *inst, DxHandle buffer, uint32_t first) {
    DxAddress address = find_address(r, inst, buffer.resource->shape == DX_STRUCTURED_BUFFER);
    address.offset = dx_add(r->writer, address.offset, dx_uint(r->writer, 4 * first));
    return address;
}

/* ---- Loads */

static void load_groupshared(DxbcReader *r, const DxbcInst *inst, const DxbcOperand *memory) {
    DxValue first = find_word(r, inst, memory->array);
    DxbcLane components[4] = {0};
    for_each_component (component, dxbc_components_read(memory, inst->operands->mask)) {
        uint32_t pointer = word_pointer(r, memory->array, first, component);
        dxbc_spread(components, component, dx_load(r->writer, dxbc_element_type(memory->array), pointer));
    }
    DxbcLanes lanes = dxbc_pick(components, memory->swizzle, inst->operands->mask);
    dxbc_put(r, inst->operands, &lanes);
}

static void load_buffer(DxbcReader *r, const DxbcInst *inst, const DxbcOperand *memory) {
    uint32_t needed = dxbc_components_read(memory, inst->operands->mask), first = 0;
    if (!needed)
        return;
    while (!(needed >> first & 1))
        first++;
    DxType type = dx_type(dxbc_result_scalar(r, inst->operands), 1);
    while (needed >> (first + type.count))
        type.count++;
    DxHandle buffer = dxbc_handle(r, memory);
    dxbc_swizzled_result(r, inst, first,
                         dx_load_buffer(r->writer, buffer, buffer_address(r, inst, buffer, first), type));
}

void dxbc_load(DxbcReader *r, const DxbcInst *inst) {
    const DxbcOperand *memory = dxbc_operand(inst, 't');
    /* Metal does not tell whether a buffer is mapped, and reads zeros where it is not. */
    DxValue is_mapped = {.type = {DX_BOOL, 1}, .is_constant = true, .bits = 1};
    if (memory->file == DXBC_GROUPSHARED) {
        load_groupshared(r, inst, memory);
    } else if (!is_typed(memory)) {
        load_buffer(r, inst, memory);
    } else {
        DxHandle image = dxbc_handle(r, memory);
        bool asks = dxbc_status(inst) && image.resource->shape != DX_TYPED_BUFFER;
        DxValue texel = dx_load_texel(r->writer, image, find_texel(r, inst, image), asks ? &is_mapped : NULL);
        dxbc_swizzled_result(r, inst, 0, texel);
    }
    if (dxbc_status(inst))
        dxbc_result(r, inst, 1, is_mapped);
}

/* ---- Stores */

static void store_groupshared(DxbcReader *r, const DxbcInst *inst, const DxbcOperand *memory) {
    DxValue first = find_word(r, inst, memory->array);
    for_each_component (component, memory->mask) {
        DxValue word =
            dxbc_source(r, dxbc_operand(inst, 'w'), 1U << component, dxbc_element_type(memory->array).scalar);
        dx_store(r->writer, word_pointer(r, memory->array, first, component), word);
    }
}

static void store_buffer(DxbcReader *r, const DxbcInst *inst, const DxbcOperand *memory) {
    if (!memory->mask || memory->mask & (memory->mask + 1))
        dx_invalid(r->writer, "%s must write components from x on, without a gap", inst->info->name);
    const DxbcOperand *source = dxbc_operand(inst, 'w');
    DxbcLanes lanes = dxbc_fetch(r, source, memory->mask, DX_UINT);
    DxScalar scalar = source->modifiers || dxbc_holds_floats(&lanes) ? DX_FLOAT : DX_UINT;
    DxValue value = dxbc_modify(r->writer, dxbc_join(r->writer, &lanes, scalar), source->modifiers);
    DxHandle buffer = dxbc_handle(r, memory);
    dx_store_buffer(r->writer, buffer, buffer_address(r, inst, buffer, 0), value);
}

void dxbc_store(DxbcReader *r, const DxbcInst *inst) {
    const DxbcOperand *memory = inst->operands;
    if (memory->file == DXBC_GROUPSHARED) {
        store_groupshared(r, inst, memory);
    } else if (!is_typed(memory)) {
        store_buffer(r, inst, memory);
    } else {
        DxHandle image = dxbc_handle(r, memory);
        DxValue value = dxbc_source(r, dxbc_operand(inst, 'w'), 15, image.resource->texel);
        dx_store_texel(r->writer, image, find_texel(r, inst, image), value);
    }
}

/* ---- Atomics */

static DxValue update(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    const DxbcOperand *memory = dxbc_operand(inst, 't'), *last = &inst->operands[inst->operand_count - 1];
    DxScalar scalar = is_typed(memory) ? memory->resource->texel : DX_UINT;
    DxAtomic atomic = {(SpvOp)inst->info->detail, .value = dxbc_source(r, last, 1, scalar)};
    if (atomic.op == SpvOpAtomicCompareExchange)
        atomic.expected = dxbc_source(r, last - 1, 1, scalar);
    if (memory->file == DXBC_GROUPSHARED)
        return dx_atomic(w, word_pointer(r, memory->array, find_word(r, inst, memory->array), 0), SpvScopeWorkgroup,
                         &atomic);
    DxHandle handle = dxbc_handle(r, memory);
    if (is_typed(memory))
        return dx_texel_atomic(w, handle, find_texel(r, inst, handle), &atomic);
    return dx_buffer_atomic(w, handle, buffer_address(r, inst, handle, 0), &atomic);
}

void dxbc_atomic(DxbcReader *r, const DxbcInst *inst) {
    DxValue old = inst->info->kind == DXBC_KIND_ATOMIC ? update(r, inst)
                                                       : dx_step_counter(r->writer, dxbc_handle(r, &inst->operands[1]),
                                                                         inst->opcode == DXBC_IMM_ATOMIC_ALLOC);
    if (inst->result_count)
        dxbc_result(r, inst, 0, old);
}
