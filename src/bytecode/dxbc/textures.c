/* Samples, gathers, and questions about a resource. */
#include "bytecode/dxbc/reader.h"

DxValue dxbc_texel_offset(DxWriter *w, const DxbcInst *inst, DxScalar scalar, uint32_t count) {
    if (!inst->offset[0] && !inst->offset[1] && !inst->offset[2])
        return (DxValue){0};
    DxbcLanes lanes = {.count = count};
    for (uint32_t i = 0; i < count; i++)
        lanes.at[i].vector.bits = inst->offset[i];
    return dxbc_join(w, &lanes, scalar);
}

const DxbcOperand *dxbc_status(const DxbcInst *inst) {
    return inst->result_count == 2 && inst->operands[1].mask ? &inst->operands[1] : NULL;
}

static const DxShapeInfo *image_shape(DxWriter *w, const DxbcInst *inst, DxHandle handle) {
    const DxShapeInfo *shape = dx_shape_info(handle.resource->shape);
    dx_require_shape(w, handle, shape != NULL, inst->info->name);
    return shape;
}

/* The first `count` components of the operand with that letter; absent if there is none. */
static DxValue argument(DxbcReader *r, const DxbcInst *inst, char letter, uint32_t count) {
    const DxbcOperand *operand = dxbc_operand(inst, letter);
    return operand ? dxbc_source(r, operand, (1U << count) - 1, dxbc_scalar_of_letter(letter)) : (DxValue){0};
}

static DxSample describe_sample(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    DxSample sample = {dxbc_handle(r, dxbc_operand(inst, 't')), .gathers = inst->info->detail == DXBC_GATHERS};
    const DxShapeInfo *shape = image_shape(w, inst, sample.texture);
    sample.sampler = dxbc_handle(r, dxbc_operand(inst, 's'));
    sample.channel = dxbc_operand(inst, 's')->swizzle[0];
    sample.coordinates = argument(r, inst, 'c', inst->opcode == DXBC_LOD ? shape->axes : shape->coordinates);
    sample.offset = argument(r, inst, 'o', shape->axes);
    if (!sample.offset.id)
        sample.offset = dxbc_texel_offset(w, inst, DX_INT, shape->axes);
    sample.reference = argument(r, inst, 'r', 1);
    sample.bias = argument(r, inst, 'p', 1);
    sample.level =
        inst->info->detail == DXBC_AT_LEVEL_ZERO ? dx_constant(w, dx_type(DX_FLOAT, 1), 0) : argument(r, inst, 'l', 1);
    sample.gradient_x = argument(r, inst, 'g', shape->axes);
    sample.gradient_y = argument(r, inst, 'h', shape->axes);
    sample.lowest_level = argument(r, inst, 'm', 1);
    return sample;
}

void dxbc_sample(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    DxSample sample = describe_sample(r, inst);
    if (inst->opcode == DXBC_LOD) {
        DxValue clamped = dx_level_of_detail(w, &sample, true), unclamped = dx_level_of_detail(w, &sample, false);
        dxbc_swizzled_result(r, inst, 0, dx_construct(w, DX_VALUES(clamped, unclamped)));
        return;
    }
    DxValue is_mapped, value = dx_sample(w, &sample, dxbc_status(inst) ? &is_mapped : NULL);
    if (value.type.count == 1)
        dxbc_result(r, inst, 0, value);
    else
        dxbc_swizzled_result(r, inst, 0, value);
    if (dxbc_status(inst))
        dxbc_result(r, inst, 1, is_mapped);
}

/* ---- Queries */

static DxValue to_float(DxWriter *w, DxValue x) {
    return dx_op(w, SpvOpConvertUToF, dx_type(DX_FLOAT, x.type.count), 1, &x);
}

/* The size, then zeros, and the number of levels last. */
static void resource_info(DxbcReader *r, const DxbcInst *inst, DxHandle texture) {
    enum { AS_FLOATS, AS_RECIPROCALS, AS_UINTS };
    DxWriter *w = r->writer;
    const DxShapeInfo *shape = image_shape(w, inst, texture);
    uint32_t form = dxbc_controls(inst, 11, 2);
    DxValue size = dx_texture_size(w, texture, argument(r, inst, 'u', 1)), levels = dx_texture_levels(w, texture);
    if (form != AS_UINTS) {
        size = to_float(w, size);
        levels = to_float(w, levels);
    }
    DxbcLane components[4] = {0};
    dxbc_spread(components, 0, size);
    dxbc_spread(components, 3, levels);
    if (form == AS_RECIPROCALS) {
        size = dx_slice(w, size, 0, (uint32_t)(shape->sizes - shape->is_array));
        dxbc_spread(components, 0, dx_binary(w, SpvOpFDiv, dx_float(w, size.type, 1), size));
    }
    DxbcLanes lanes = dxbc_pick(components, dxbc_operand(inst, 't')->swizzle, inst->operands->mask);
    if (dxbc_saturates(inst))
        dxbc_result(r, inst, 0, dxbc_join(w, &lanes, size.type.scalar));
    else
        dxbc_put(r, inst->operands, &lanes);
}

static DxValue sample_count(DxbcReader *r, const DxbcOperand *texture) {
    return texture->file == DXBC_RASTERIZER ? dx_load_system_value(r->writer, DX_SV_TARGET_SAMPLES)
                                            : dx_texture_samples(r->writer, dxbc_handle(r, texture));
}

void dxbc_query(DxbcReader *r, const DxbcInst *inst) {
    DxWriter *w = r->writer;
    const DxbcOperand *resource = dxbc_operand(inst, 't');
    if (inst->opcode == DXBC_RESINFO) {
        resource_info(r, inst, dxbc_handle(r, resource));
    } else if (inst->opcode == DXBC_BUFINFO) {
        dxbc_result(r, inst, 0, dx_buffer_size(w, dxbc_handle(r, resource)));
    } else if (inst->opcode == DXBC_SAMPLE_INFO) {
        DxValue count = sample_count(r, resource);
        dxbc_swizzled_result(r, inst, 0, dxbc_controls(inst, 11, 1) ? count : to_float(w, count));
    } else {
        DxValue count = sample_count(r, resource);
        dxbc_swizzled_result(r, inst, 0, dx_sample_position(w, count, argument(r, inst, 'u', 1)));
    }
}
