/* Textures and typed buffers at integer coordinates, and their sizes. Metal leaves an access out of bounds undefined,
 * so a helper function checks it:
 *
 *     ld r0, r1.xyww, t0   ->   r0 = load_texel(t0, r1.xy, r1.w); */
#include "bytecode/resources.h"

/* One access. The helpers' parameters are the image, the coordinates, the level or sample if any, then the values. */
typedef struct Access {
    const DxResource *resource;
    const DxShapeInfo *info;
    SpvOp atomic;
    DxValue *is_mapped;
} Access;

static Access find_access(DxWriter *w, DxHandle handle, const char *operation) {
    Access access = {handle.resource, .info = dx_shape_info(handle.resource->shape)};
    dx_require_shape(w, handle, access.info != NULL, operation);
    return access;
}

static bool has_levels(const Access *access) {
    return access->resource->register_class == SMELT_REGISTER_T && !access->info->is_multisampled &&
           access->info->dim != SpvDimBuffer;
}

/* ---- Sizes */

static DxValue query(DxWriter *w, SpvOp op, uint32_t components, uint32_t count, const DxValue *operands) {
    dx_capability(w, SpvCapabilityImageQuery, NULL);
    return dx_op(w, op, dx_type(DX_UINT, components), count, operands);
}

static DxValue size_of(DxWriter *w, const Access *access, DxValue image, DxValue level) {
    if (!has_levels(access))
        return query(w, SpvOpImageQuerySize, access->info->sizes, 1, &image);
    return query(w, SpvOpImageQuerySizeLod, access->info->sizes, DX_VALUES(image, level.id ? level : dx_uint(w, 0)));
}

/* Whether the image has that level or sample. If not, it becomes 0, which can be asked for without harm. */
static DxValue check_level_or_sample(DxWriter *w, const Access *access, DxValue image, DxValue *number) {
    SpvOp op = access->info->is_multisampled ? SpvOpImageQuerySamples : SpvOpImageQueryLevels;
    DxValue exists = dx_compare(w, SpvOpULessThan, *number, query(w, op, 1, 1, &image));
    *number = dx_select(w, exists, *number, dx_uint(w, 0));
    return exists;
}

static bool is_zero(DxValue value) {
    return !value.id || (value.is_constant && !value.bits);
}

DxValue dx_texture_size(DxWriter *w, DxHandle handle, DxValue level) {
    Access access = find_access(w, handle, "a query of its size");
    DxValue image = {.id = dx_load_handle(w, handle)};
    if (is_zero(level) || !has_levels(&access))
        return size_of(w, &access, image, level);
    DxValue exists = check_level_or_sample(w, &access, image, &level), size = size_of(w, &access, image, level);
    return dx_select(w, exists, size, dx_constant(w, size.type, 0));
}

DxValue dx_texture_levels(DxWriter *w, DxHandle handle) {
    Access access = find_access(w, handle, "a query of its levels");
    if (!has_levels(&access))
        return dx_uint(w, 1);
    return query(w, SpvOpImageQueryLevels, 1, 1, &(DxValue){.id = dx_load_handle(w, handle)});
}

DxValue dx_texture_samples(DxWriter *w, DxHandle handle) {
    if (!find_access(w, handle, "a query of its samples").info->is_multisampled)
        return dx_uint(w, 1);
    return query(w, SpvOpImageQuerySamples, 1, 1, &(DxValue){.id = dx_load_handle(w, handle)});
}

/* ---- The bodies of the helpers */

typedef struct Target {
    DxValue image, coordinates, level_or_sample;
    DxValue is_inside; /* absent without checks */
    const DxValue *values;
} Target;

static Target find_target(DxWriter *w, const Access *access, const DxValue *parameters, bool has_level_or_sample) {
    Target target = {.coordinates = parameters[1], .values = parameters + 2 + has_level_or_sample};
    target.image.id = dx_emit(w, SpvOpLoad, access->resource->type, 1, &parameters[0].id);
    if (has_level_or_sample)
        target.level_or_sample = parameters[2];
    if (!w->checks_bounds)
        return target;
    DxValue exists = {0};
    if (has_level_or_sample)
        exists = check_level_or_sample(w, access, target.image, &target.level_or_sample);
    DxValue size = size_of(w, access, target.image, target.level_or_sample);
    DxValue below = dx_compare(w, SpvOpULessThan, target.coordinates, size);
    below = below.type.count > 1 ? dx_op(w, SpvOpAll, dx_type(DX_BOOL, 1), 1, &below) : below;
    target.is_inside = exists.id ? dx_binary(w, SpvOpLogicalAnd, exists, below) : below;
    return target;
}

static DxValue load(DxWriter *w, const Access *access, Target target) {
    DxType type = dx_type(access->resource->texel, 4);
    if (target.is_inside.id)
        target.coordinates =
            dx_select(w, target.is_inside, target.coordinates, dx_constant(w, target.coordinates.type, 0));
    if (has_levels(access) && !target.level_or_sample.id)
        target.level_or_sample = dx_uint(w, 0);
    uint32_t mask = access->info->is_multisampled ? SpvImageOperandsSampleMask : SpvImageOperandsLodMask;
    uint32_t operands[] = {target.image.id, target.coordinates.id, mask, target.level_or_sample.id};
    SpvOp op = access->resource->register_class == SMELT_REGISTER_U ? SpvOpImageRead : SpvOpImageFetch;
    if (op == SpvOpImageRead)
        dx_capability(w, SpvCapabilityStorageImageReadWithoutFormat, NULL);
    DxValue texel = dx_image_op(w, op, type, target.level_or_sample.id ? 4 : 2, operands, access->is_mapped);
    return target.is_inside.id ? dx_select(w, target.is_inside, texel, dx_constant(w, type, 0)) : texel;
}

static DxValue load_first_level(DxWriter *w, const DxValue *parameters, const void *access) {
    return load(w, access, find_target(w, access, parameters, false));
}

static DxValue load_level_or_sample(DxWriter *w, const DxValue *parameters, const void *access) {
    return load(w, access, find_target(w, access, parameters, true));
}

static DxValue store(DxWriter *w, const DxValue *parameters, const void *context) {
    const Access *access = context;
    Target target = find_target(w, access, parameters, access->info->is_multisampled);
    uint32_t end = target.is_inside.id ? dx_begin_if(w, target.is_inside) : 0;
    uint32_t operands[] = {target.image.id, target.coordinates.id, target.values->id, SpvImageOperandsSampleMask,
                           target.level_or_sample.id};
    dx_capability(w, SpvCapabilityStorageImageWriteWithoutFormat, NULL);
    dx_emit(w, SpvOpImageWrite, 0, target.level_or_sample.id ? 5 : 3, operands);
    if (end)
        dx_begin_block(w, end);
    return (DxValue){0};
}

static DxValue update(DxWriter *w, const DxValue *parameters, const void *context) {
    const Access *access = context;
    Target target = find_target(w, access, parameters, access->info->is_multisampled);
    DxAtomic atomic = {access->atomic, .value = target.values[0]};
    if (atomic.op == SpvOpAtomicCompareExchange)
        atomic.expected = target.values[1];
    if (target.is_inside.id) {
        uint32_t rest = dx_begin_if(w, dx_unary(w, SpvOpLogicalNot, target.is_inside));
        dx_end_block(w, SpvOpReturnValue, DX_WORDS(dx_constant(w, atomic.value.type, 0).id));
        dx_begin_block(w, rest);
    }
    uint32_t type = dx_pointer_type(w, SpvStorageClassImage, dx_type_id(w, atomic.value.type));
    DxValue sample = target.level_or_sample.id ? target.level_or_sample : dx_uint(w, 0);
    uint32_t pointer =
        dx_emit(w, SpvOpImageTexelPointer, type, DX_WORDS(parameters[0].id, target.coordinates.id, sample.id));
    return dx_atomic(w, pointer, SpvScopeDevice, &atomic);
}

/* ---- Calls */

static DxValue offset_coordinates(DxWriter *w, const Access *access, DxTexel texel) {
    if (texel.coordinates.type.count != access->info->coordinates)
        dx_invalid(w, "an access to %s has the wrong number of coordinates", access->resource->name);
    if (is_zero(texel.offset))
        return texel.coordinates;
    if (access->info->is_array)
        texel.offset = dx_construct(w, DX_VALUES(texel.offset, dx_uint(w, 0)));
    return dx_add(w, texel.coordinates, texel.offset);
}

static bool needs_level_or_sample(const Access *access, DxTexel texel) {
    return access->info->is_multisampled || (has_levels(access) && !is_zero(texel.level_or_sample));
}

/* Without checks the body is one instruction, which goes in place. So does one that gives a second result. */
static DxValue perform(DxWriter *w, DxHandle handle, DxTexel texel, DxHelper helper, DxType result, uint32_t count,
                       const DxValue *values) {
    const Access *access = helper.context;
    dx_require_shape(w, handle, access->info->dim != SpvDimCube, "an access by texel");
    DxValue arguments[5] = {{.id = dx_handle_pointer(w, handle)}};
    uint32_t total = 0;
    helper.parameter_names[total++] = "image";
    helper.parameter_names[total] = "at";
    arguments[total++] = offset_coordinates(w, access, texel);
    if (needs_level_or_sample(access, texel)) {
        helper.parameter_names[total] = access->info->is_multisampled ? "sample" : "lod";
        arguments[total++] = texel.level_or_sample.id ? texel.level_or_sample : dx_uint(w, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        helper.parameter_names[total] = i ? "expected" : "value";
        arguments[total++] = values[i];
    }
    helper.first_type = dx_pointer_type(w, SpvStorageClassUniformConstant, handle.resource->type);

    dx_order_access(w, handle, SpvOpBeginInvocationInterlockEXT);
    DxValue value = w->checks_bounds && !access->is_mapped ? dx_call_helper(w, &helper, result, total, arguments)
                                                           : helper.body(w, arguments, access);
    dx_order_access(w, handle, SpvOpEndInvocationInterlockEXT);
    return value;
}

DxValue dx_load_texel(DxWriter *w, DxHandle handle, DxTexel texel, DxValue *is_mapped) {
    Access access = find_access(w, handle, "a typed load");
    access.is_mapped = is_mapped;
    DxHelper helper = {"load_texel",
                       .body = needs_level_or_sample(&access, texel) ? load_level_or_sample : load_first_level,
                       .context = &access};
    return perform(w, handle, texel, helper, dx_type(handle.resource->texel, 4), DX_NONE);
}

void dx_store_texel(DxWriter *w, DxHandle handle, DxTexel texel, DxValue four_values) {
    Access access = find_access(w, handle, "a typed store");
    dx_require_shape(w, handle, handle.resource->register_class == SMELT_REGISTER_U, "a store");
    DxHelper helper = {"store_texel", .body = store, .context = &access};
    perform(w, handle, texel, helper, dx_type(DX_VOID, 1), 1, &four_values);
}

DxValue dx_texel_atomic(DxWriter *w, DxHandle handle, DxTexel texel, const DxAtomic *atomic) {
    Access access = find_access(w, handle, "a typed atomic");
    dx_require_shape(w, handle, handle.resource->register_class == SMELT_REGISTER_U, "an atomic");
    access.atomic = atomic->op;
    DxHelper helper = {"update_texel", .body = update, .context = &access, .variant = atomic->op};
    return perform(w, handle, texel, helper, atomic->value.type, atomic->op == SpvOpAtomicCompareExchange ? 2 : 1,
                   (DxValue[]){atomic->value, atomic->expected});
}
