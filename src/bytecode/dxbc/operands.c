/* Reads sources and writes results, whatever kind of register they are in. */
#include "bytecode/dxbc/reader.h"

DxValue dxbc_index(DxbcReader *r, const DxbcIndex *index) {
    DxValue literal = dx_uint(r->writer, index->literal);
    return index->relative ? dx_add(r->writer, dxbc_source(r, index->relative, 1, DX_UINT), literal) : literal;
}

DxHandle dxbc_handle(DxbcReader *r, const DxbcOperand *operand) {
    DxbcFile file = operand->file;
    if (file != DXBC_RESOURCE && file != DXBC_UAV && file != DXBC_SAMPLER && file != DXBC_CONSTANT_BUFFER)
        dx_invalid(r->writer, "an operand that must be a resource is none");
    DxHandle handle = {.resource = operand->resource};
    if (handle.resource->count != 1) {
        DxbcIndex index = operand->indices[1];
        index.literal -= handle.resource->first_register;
        handle.index = dxbc_index(r, &index);
    }
    return handle;
}

/* ---- Sources */

static void load_constants(DxbcReader *r, const DxbcOperand *source, uint32_t needed, DxScalar wanted,
                           DxbcLane components[4]) {
    DxHandle buffer = dxbc_handle(r, source);
    DxValue row = dxbc_index(r, &source->indices[r->program.version >= 0x51 ? 2 : 1]);
    bool is_known = row.is_constant && row.bits < DX_MOST_ROWS;
    for (uint32_t first = 0; first < 4; first++) {
        if (!(needed >> first & 1))
            continue;
        const DxMember *member =
            is_known ? dx_member_at(buffer.resource, (uint32_t)row.bits * DX_ROW_BYTES + 4 * first) : NULL;
        DxType type = dx_type(wanted == DX_FLOAT ? DX_FLOAT : DX_UINT, 1);
        while (!is_known && needed >> (first + type.count))
            type.count++;
        if (member && member->type.scalar == DX_DOUBLE) {
            DxValue number = dx_load_constants(r->writer, buffer, row, 4 * (first & 2), dx_type(DX_DOUBLE, 1));
            dxbc_spread(components, first & 2, dxbc_words_of_doubles(r->writer, 1, &number));
            first |= 1;
            continue;
        }
        if (member) {
            first = member->offset % DX_ROW_BYTES / 4;
            type = member->type;
        }
        dxbc_spread(components, first, dx_load_constants(r->writer, buffer, row, 4 * first, type));
        first += type.count - 1U;
    }
}

static void load_array(DxbcReader *r, const DxbcOperand *source, DxbcLane components[4]) {
    DxValue index = dxbc_index(r, &source->indices[source->file == DXBC_INDEXABLE_TEMP]);
    uint32_t pointer = dxbc_array_element(r, source->array, index);
    dxbc_spread(components, 0, dx_load(r->writer, dxbc_element_type(source->array), pointer));
}

DxbcLanes dxbc_fetch(DxbcReader *r, const DxbcOperand *source, uint32_t mask, DxScalar wanted) {
    DxbcLane components[4] = {0};
    uint32_t needed = dxbc_components_read(source, mask);
    switch (source->file) {
    case DXBC_TEMP: dxbc_load_temp(r, source, needed, components); break;
    case DXBC_IMMEDIATE:
        for_each_component (component, needed)
            components[component].vector.bits = source->immediate[component];
        break;
    case DXBC_CONSTANT_BUFFER: load_constants(r, source, needed, wanted, components); break;
    case DXBC_INDEXABLE_TEMP:
    case DXBC_IMMEDIATE_BUFFER: load_array(r, source, components); break;
    default: dxbc_load_port(r, source, needed, components); break;
    }
    return dxbc_pick(components, source->swizzle, mask);
}

DxValue dxbc_modify(DxWriter *w, DxValue value, uint32_t modifiers) {
    DxScalar scalar = value.type.scalar;
    if (scalar == DX_BOOL)
        return value;
    if (modifiers & DXBC_ABSOLUTE)
        value = dx_glsl(w, dx_is_float(scalar) ? GlslFAbs : GlslSAbs, 1, &value);
    if (!(modifiers & DXBC_NEGATE))
        return value;
    if (value.is_constant && scalar != DX_DOUBLE)
        return dx_constant(w, value.type, scalar == DX_FLOAT ? value.bits ^ 1U << 31 : 0 - value.bits);
    return dx_unary(w, dx_is_float(scalar) ? SpvOpFNegate : SpvOpSNegate, value);
}

DxValue dxbc_source(DxbcReader *r, const DxbcOperand *source, uint32_t mask, DxScalar scalar) {
    DxbcLanes lanes = dxbc_fetch(r, source, mask, scalar);
    return dxbc_modify(r->writer, dxbc_join(r->writer, &lanes, scalar), source->modifiers);
}

/* ---- Results */

static void store_array(DxbcReader *r, const DxbcOperand *result, const DxbcLanes *lanes) {
    DxType type = dxbc_element_type(result->array);
    uint32_t mask = result->mask & ((1U << type.count) - 1);
    if (!mask)
        return;
    DxbcLanes inside = dxbc_part(lanes, result->mask, mask);
    DxValue value = dxbc_join(r->writer, &inside, type.scalar);
    uint32_t pointer = dxbc_array_element(r, result->array, dxbc_index(r, &result->indices[1]));
    dx_store_masked(r->writer, result->array->storage, pointer, type, mask, value);
}

void dxbc_put(DxbcReader *r, const DxbcOperand *result, const DxbcLanes *lanes) {
    if (!result->mask)
        return;
    if (result->file == DXBC_TEMP)
        dxbc_store_temp(r, result, lanes);
    else if (result->file == DXBC_INDEXABLE_TEMP)
        store_array(r, result, lanes);
    else
        dxbc_store_port(r, result, lanes);
}

static DxValue saturated(DxWriter *w, const DxbcInst *inst, DxValue value) {
    return dxbc_saturates(inst) && value.type.scalar == DX_FLOAT ? dx_saturate(w, value) : value;
}

void dxbc_result(DxbcReader *r, const DxbcInst *inst, uint32_t operand, DxValue value) {
    DxbcLanes lanes = dxbc_split(saturated(r->writer, inst, value));
    while (lanes.count < dxbc_count(inst->operands[operand].mask))
        lanes.at[lanes.count++] = lanes.at[0];
    dxbc_put(r, &inst->operands[operand], &lanes);
}

void dxbc_swizzled_result(DxbcReader *r, const DxbcInst *inst, uint32_t first, DxValue value) {
    DxbcLane components[4] = {0};
    dxbc_spread(components, first, saturated(r->writer, inst, value));
    DxbcLanes lanes = dxbc_pick(components, dxbc_operand(inst, 't')->swizzle, inst->operands->mask);
    dxbc_put(r, inst->operands, &lanes);
}
