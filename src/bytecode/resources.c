/* Declares each resource as a variable whose set is its space, and whose binding tells its register and its class:
 *
 *     Texture2D maps[4] : register(t3, space1)   ->   layout(set = 1, binding = 30) uniform texture2D maps[4]; */
#include "bytecode/resources.h"

#include "base/text.h"

/* The last digits of bindings, after those of the four classes. */
enum { COUNTER_BINDING = 4, HEAP_BINDING, SAMPLER_HEAP_BINDING, COUNTER_HEAP_BINDING };

const DxShapeInfo *dx_shape_info(DxShape shape) {
    static const DxShapeInfo infos[] = {
        [DX_TEXTURE_1D] = {SpvDim1D, false, false, 1, 1, 1},
        [DX_TEXTURE_2D] = {SpvDim2D, false, false, 2, 2, 2},
        [DX_TEXTURE_2D_MS] = {SpvDim2D, false, true, 2, 2, 2},
        [DX_TEXTURE_3D] = {SpvDim3D, false, false, 3, 3, 3},
        [DX_TEXTURE_CUBE] = {SpvDimCube, false, false, 3, 3, 2},
        [DX_TEXTURE_1D_ARRAY] = {SpvDim1D, true, false, 1, 2, 2},
        [DX_TEXTURE_2D_ARRAY] = {SpvDim2D, true, false, 2, 3, 3},
        [DX_TEXTURE_2D_MS_ARRAY] = {SpvDim2D, true, true, 2, 3, 3},
        [DX_TEXTURE_CUBE_ARRAY] = {SpvDimCube, true, false, 3, 4, 3},
        [DX_TYPED_BUFFER] = {SpvDimBuffer, false, false, 1, 1, 1},
        [DX_TEXTURE_BUFFER] = {SpvDimBuffer, false, false, 1, 1, 1},
    };
    return (size_t)shape < COUNT_OF(infos) && infos[shape].axes ? &infos[shape] : NULL;
}

static bool is_writable(const DxResource *resource) {
    return resource->register_class == SMELT_REGISTER_U;
}

static bool is_array(const DxResource *resource) {
    return resource->is_heap || resource->count != 1;
}

static SpvStorageClass storage_of(const DxResource *resource) {
    if (resource->shape == DX_RAW_BUFFER || resource->shape == DX_STRUCTURED_BUFFER)
        return SpvStorageClassStorageBuffer;
    return resource->shape == DX_CONSTANT_BUFFER ? SpvStorageClassUniform : SpvStorageClassUniformConstant;
}

/* ---- Types */

static SpvImageFormat format_of(DxWriter *w, const DxResource *resource) {
    if (dx_bit_width(resource->texel) == 64) {
        dx_capability(w, SpvCapabilityInt64ImageEXT, "SPV_EXT_shader_image_int64");
        return dx_is_signed(resource->texel) ? SpvImageFormatR64i : SpvImageFormatR64ui;
    }
    if (resource->has_atomics && (resource->texel == DX_INT || resource->texel == DX_UINT))
        return resource->texel == DX_INT ? SpvImageFormatR32i : SpvImageFormatR32ui;
    return SpvImageFormatUnknown;
}

static void add_image_capabilities(DxWriter *w, const DxShapeInfo *info, bool is_storage) {
    if (info->dim == SpvDim1D)
        dx_capability(w, is_storage ? SpvCapabilityImage1D : SpvCapabilitySampled1D, NULL);
    if (info->dim == SpvDimBuffer)
        dx_capability(w, is_storage ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer, NULL);
    if (info->dim == SpvDimCube && info->is_array)
        dx_capability(w, SpvCapabilitySampledCubeArray, NULL);
    if (is_storage && info->is_multisampled) {
        dx_capability(w, SpvCapabilityStorageImageMultisample, NULL);
        dx_capability(w, SpvCapabilityImageMSArray, NULL);
    }
}

static uint32_t image_type(DxWriter *w, DxResource *resource) {
    enum { DEPTH_UNKNOWN = 2, SAMPLED = 1, STORAGE = 2 };
    const DxShapeInfo *info = dx_shape_info(resource->shape);
    if (resource->shape == DX_TEXTURE_BUFFER)
        resource->texel = DX_UINT;
    if (!info || resource->texel <= DX_BOOL || resource->texel == DX_DOUBLE)
        dx_unsupported(w,
                       "Metal has no resource of the kind or texel type of %s; use a texture or a buffer of floats or "
                       "integers",
                       resource->name);
    add_image_capabilities(w, info, is_writable(resource));
    uint32_t texel = dx_type_id(w, dx_type(resource->texel, 1));
    return dx_declare(w, SpvOpTypeImage, 0,
                      DX_WORDS(texel, info->dim, DEPTH_UNKNOWN, info->is_array, info->is_multisampled,
                               is_writable(resource) ? STORAGE : SAMPLED, format_of(w, resource)));
}

/* A block with one member. There are only a few of these, so the name tells them apart. */
static uint32_t block_type(DxWriter *w, const char *name, DxScalar word, bool is_counter, bool is_read_only) {
    uint32_t *block = dx_remembered_id(w, map_key_of_bytes(name, strlen(name)));
    if (*block)
        return *block;
    uint32_t member = dx_type_id(w, dx_type(word, 1));
    if (word == DX_UINT16)
        dx_capability(w, SpvCapabilityStorageBuffer16BitAccess, NULL);
    if (!is_counter) {
        member = dx_declare_anew(w, SpvOpTypeRuntimeArray, 0, DX_WORDS(member));
        dx_decorate(w, member, SMELT_NONE, DX_WORDS(SpvDecorationArrayStride, dx_bit_width(word) / 8));
    }
    *block = dx_declare_anew(w, SpvOpTypeStruct, 0, DX_WORDS(member));
    dx_name(w, *block, SMELT_NONE, name);
    dx_name(w, *block, 0, is_counter ? "count" : "words");
    dx_decorate(w, *block, SMELT_NONE, DX_WORDS(SpvDecorationBlock));
    dx_decorate(w, *block, 0, DX_WORDS(SpvDecorationOffset, 0));
    if (is_read_only)
        dx_decorate(w, *block, 0, DX_WORDS(SpvDecorationNonWritable));
    return *block;
}

static uint32_t buffer_type(DxWriter *w, const DxResource *resource) {
    DxScalar word = dx_buffer_word(resource);
    const char *name =
        arena_format(w->arena, "%sByteAddressBuffer%s", is_writable(resource) ? "RW" : "", word == DX_UINT ? "" : "16");
    return block_type(w, name, word, false, !is_writable(resource));
}

static uint32_t descriptor_type(DxWriter *w, DxResource *resource) {
    switch (resource->shape) {
    case DX_CONSTANT_BUFFER: return dx_constant_buffer_type(w, resource);
    case DX_SAMPLER: return dx_declare(w, SpvOpTypeSampler, 0, DX_NONE);
    case DX_RAW_BUFFER:
    case DX_STRUCTURED_BUFFER: return buffer_type(w, resource);
    case DX_ACCELERATION_STRUCTURE:
        dx_capability(w, SpvCapabilityRayQueryKHR, "SPV_KHR_ray_query");
        return dx_declare(w, SpvOpTypeAccelerationStructureKHR, 0, DX_NONE);
    default: return image_type(w, resource);
    }
}

/* ---- Variables */

static uint32_t declare_variable(DxWriter *w, const DxResource *resource, uint32_t type, const char *name,
                                 uint32_t last_digit) {
    bool is_unbounded = resource->is_heap || resource->count == SMELT_NONE;
    if (is_unbounded)
        dx_capability(w, SpvCapabilityRuntimeDescriptorArray, NULL);
    if (is_array(resource))
        type = dx_array_type(w, type, is_unbounded ? 0 : resource->count);
    bool is_counter = last_digit == COUNTER_BINDING || last_digit == COUNTER_HEAP_BINDING;
    uint32_t variable = dx_variable(w, is_counter ? SpvStorageClassStorageBuffer : storage_of(resource), type, name, 0);
    uint32_t binding = resource->first_register * SPIRV_BINDINGS_PER_REGISTER + last_digit;
    dx_decorate(w, variable, SMELT_NONE, DX_WORDS(SpvDecorationDescriptorSet, resource->space));
    dx_decorate(w, variable, SMELT_NONE, DX_WORDS(SpvDecorationBinding, binding));
    return variable;
}

static void declare_counter(DxWriter *w, DxResource *resource) {
    const char *name = arena_format(w->arena, "counter.var.%s", resource->name);
    resource->counter = declare_variable(w, resource, block_type(w, "Counter", DX_UINT, true, false), name,
                                         resource->is_heap ? COUNTER_HEAP_BINDING : COUNTER_BINDING);
}

static void link_counter(DxWriter *w, const DxResource *resource) {
    dx_append(w, &w->decorations, SpvOpDecorateId, 0, 0,
              DX_WORDS(resource->variable, SpvDecorationCounterBuffer, resource->counter));
}

static void name_resource(DxWriter *w, DxResource *resource) {
    static const char *const stems[] = {"srv", "uav", "cb", "sampler"};
    if (resource->is_heap) {
        resource->name = resource->shape == DX_SAMPLER ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap";
        resource->first_register = resource->space = 0;
    } else if (!resource->name || !*resource->name) {
        resource->name = arena_format(w->arena, "%s%u", stems[resource->register_class], resource->first_register);
        if (resource->space)
            resource->name = arena_format(w->arena, "%s_space%u", resource->name, resource->space);
    }
}

void dx_declare_resource(DxWriter *w, DxResource *resource) {
    enum { MOST_REGISTERS = UINT32_MAX / SPIRV_BINDINGS_PER_REGISTER };
    name_resource(w, resource);
    if (resource->first_register >= MOST_REGISTERS)
        dx_over_limit(w, "the register of %s must be below %u", resource->name, MOST_REGISTERS);
    if ((resource->shape == DX_CONSTANT_BUFFER) != (resource->register_class == SMELT_REGISTER_B) ||
        (resource->shape == DX_SAMPLER) != (resource->register_class == SMELT_REGISTER_S) ||
        (resource->shape == DX_STRUCTURED_BUFFER && !resource->stride) || (!resource->count && !resource->is_heap))
        dx_invalid(w, "the declaration of %s contradicts itself", resource->name);

    resource->type = descriptor_type(w, resource);
    if (resource->has_counter)
        declare_counter(w, resource);
    uint32_t heap_digit = resource->shape == DX_SAMPLER ? SAMPLER_HEAP_BINDING : HEAP_BINDING;
    resource->variable = declare_variable(w, resource, resource->type, resource->name,
                                          resource->is_heap ? heap_digit : resource->register_class);
    if (resource->has_counter)
        link_counter(w, resource);
    if (resource->is_coherent && is_writable(resource))
        dx_decorate(w, resource->variable, SMELT_NONE, DX_WORDS(SpvDecorationCoherent));
}

/* ---- Uses */

void dx_require_shape(DxWriter *w, DxHandle handle, bool fits, const char *operation) {
    if (!fits)
        dx_invalid(w, "%s is not a resource that %s can take", handle.resource->name, operation);
}

static uint32_t descriptor_of(DxWriter *w, DxHandle handle, SpvStorageClass storage, uint32_t variable, uint32_t type) {
    if (!is_array(handle.resource))
        return variable;
    return dx_emit(w, SpvOpAccessChain, dx_pointer_type(w, storage, type), DX_WORDS(variable, handle.index.id));
}

uint32_t dx_handle_pointer(DxWriter *w, DxHandle handle) {
    const DxResource *resource = handle.resource;
    return descriptor_of(w, handle, storage_of(resource), resource->variable, resource->type);
}

uint32_t dx_load_handle(DxWriter *w, DxHandle handle) {
    uint32_t pointer = dx_handle_pointer(w, handle);
    return dx_emit(w, SpvOpLoad, handle.resource->type, 1, &pointer);
}

DxValue dx_step_counter(DxWriter *w, DxHandle handle, bool increments) {
    DxResource *resource = handle.resource;
    dx_require_shape(w, handle, is_writable(resource) && storage_of(resource) == SpvStorageClassStorageBuffer,
                     "a counter");
    uint32_t type = block_type(w, "Counter", DX_UINT, true, false);
    if (!resource->counter) {
        declare_counter(w, resource);
        link_counter(w, resource);
    }
    DxAtomic step = {increments ? SpvOpAtomicIAdd : SpvOpAtomicISub, .value = dx_uint(w, 1)};
    uint32_t block = descriptor_of(w, handle, SpvStorageClassStorageBuffer, resource->counter, type);
    uint32_t pointer = dx_access(w, SpvStorageClassStorageBuffer, step.value.type, DX_WORDS(block, dx_uint(w, 0).id));
    DxValue before = dx_atomic(w, pointer, SpvScopeDevice, &step);
    return increments ? before : dx_binary(w, SpvOpISub, before, step.value);
}

void dx_order_access(DxWriter *w, DxHandle handle, SpvOp begin_or_end) {
    if (!handle.resource->is_rasterizer_ordered || w->model != SpvExecutionModelFragment)
        return;
    dx_capability(w, SpvCapabilityFragmentShaderPixelInterlockEXT, "SPV_EXT_fragment_shader_interlock");
    dx_mode(w, SpvExecutionModePixelInterlockOrderedEXT, DX_NONE);
    dx_emit(w, begin_or_end, 0, DX_NONE);
}
