/* Lanes become values only where an instruction needs them, and each run from one vector is one swizzle:
 *
 *     {a.z, a.x, 0x3f800000}   ->   float3(a.zx, 1.0) */
#include "bytecode/dxbc/reader.h"

void dxbc_spread(DxbcLane components[4], uint32_t first, DxValue value) {
    DxValue word = {.bits = value.type.scalar == DX_BOOL && value.bits ? UINT32_MAX : value.bits};
    for (uint32_t i = 0; i < value.type.count; i++)
        components[first + i] = (DxbcLane){value.is_constant ? word : value, i};
}

DxbcLanes dxbc_split(DxValue value) {
    DxbcLanes lanes = {.count = value.type.count};
    dxbc_spread(lanes.at, 0, value);
    return lanes;
}

DxbcLanes dxbc_pick(const DxbcLane components[4], const uint8_t swizzle[4], uint32_t mask) {
    DxbcLanes lanes = {0};
    for_each_component (position, mask)
        lanes.at[lanes.count++] = components[swizzle[position]];
    return lanes;
}

DxbcLanes dxbc_part(const DxbcLanes *lanes, uint32_t mask, uint32_t part) {
    DxbcLanes kept = {0};
    uint32_t next = 0;
    for_each_component (component, mask) {
        if (part >> component & 1)
            kept.at[kept.count++] = lanes->at[next];
        next++;
    }
    return kept;
}

static DxValue retype(DxWriter *w, DxValue value, DxScalar scalar) {
    DxType words = dx_type(DX_UINT, value.type.count);
    if (value.type.scalar == scalar)
        return value;
    if (scalar == DX_BOOL) {
        DxValue bits = dx_bitcast(w, DX_UINT, value);
        return dx_compare(w, SpvOpINotEqual, bits, dx_constant(w, words, 0));
    }
    if (value.type.scalar == DX_BOOL)
        value = dx_select_or_zero(w, value, dx_constant(w, words, UINT32_MAX));
    return dx_bitcast(w, scalar, value);
}

static DxValue constant(DxWriter *w, DxType type, uint64_t word) {
    return dx_constant(w, type, type.scalar == DX_BOOL ? word != 0 : word);
}

static bool is_one_word(const DxbcLanes *lanes) {
    for (uint32_t i = 0; i < lanes->count; i++)
        if (lanes->at[i].vector.id || lanes->at[i].vector.bits != lanes->at->vector.bits)
            return false;
    return true;
}

DxValue dxbc_join(DxWriter *w, const DxbcLanes *lanes, DxScalar scalar) {
    DxValue parts[4] = {0};
    uint32_t part_count = 0;
    for (uint32_t i = 0; i < lanes->count;) {
        DxValue vector = lanes->at[i].vector;
        if (!vector.id && is_one_word(lanes))
            return constant(w, dx_type(scalar, lanes->count), vector.bits);
        if (!vector.id) {
            parts[part_count++] = constant(w, dx_type(scalar, 1), vector.bits);
            i++;
            continue;
        }
        uint32_t components[4], count = 0;
        for (; i < lanes->count && lanes->at[i].vector.id == vector.id; i++)
            components[count++] = lanes->at[i].component;
        parts[part_count++] = retype(w, dx_swizzle(w, vector, count, components), scalar);
    }
    return dx_construct(w, part_count, parts);
}
