#include "diff/invent.h"

#include "base/keep.h"
#include "diff/inventor.h"
#include "host/bytecode.h"
#include "rays/invent.h"

#include <math.h>

static uint64_t wide_integer(Random *random, uint32_t size) {
    uint64_t bits = random_next(random), sign = UINT64_C(1) << (8 * size - 1), small = bits % 16;
    switch (random_next(random) % 8) {
    case 0: return small;
    case 1: return -small;
    case 2: return sign + small - 8;
    default: return bits;
    }
}

uint64_t invent_scalar(Random *random, Scalar scalar, Integers integers, bool positive) {
    uint64_t bits = random_next(random);
    if (scalar.kind == SCALAR_FLOAT)
        return scalar_from_double(scalar, positive ? (double)(bits % 64 | 1) / 64 : (double)(bits % 256 | 1) / 64 - 2);
    switch (scalar.kind == SCALAR_BOOL ? INTEGERS_BITS : integers) {
    case INTEGERS_WIDE: return wide_integer(random, scalar.size);
    case INTEGERS_SMALL: return bits % 16;
    case INTEGERS_FEW: return 1 + bits % 3;
    case INTEGERS_BITS: return bits % 2;
    default: return 0;
    }
}

// The exact value of a constant decides `==`, and its neighbours tell `<` from `<=`.
static uint64_t suggested_value(Random *random, Scalar scalar, const Survey *survey) {
    uint64_t choice = random_next(random);
    int step = (int)(random_next(random) % 6) - 1;
    step = step > 1 ? 0 : step;
    if (scalar.kind == SCALAR_FLOAT)
        return scalar_from_double(scalar, survey->floats[choice % survey->float_count] * (1 + step / 16.0));
    int64_t value = survey->integers[choice % survey->integer_count];
    return (uint64_t)value + (uint64_t)(value ? step : 0);
}

uint64_t invent_member(Inventor *inventor, Scalar scalar, bool is_constant) {
    const Temper *temper = inventor->temper;
    Random *random = inventor->random;
    // A driver may report boxes that a ray misses, and lavapipe does when the ray runs along an axis.
    bool is_safe = temper->survey && !(temper->survey->casts_rays && scalar.kind == SCALAR_FLOAT);
    if (temper->suggested && is_safe && random_next(random) % 2)
        return suggested_value(random, scalar, temper->survey);
    if (temper->fitting && is_constant && temper->threads && scalar.kind != SCALAR_FLOAT && random_next(random) % 4)
        return temper->threads;
    uint64_t bits = invent_scalar(random, scalar, is_constant ? temper->constants : temper->data, temper->positive);
    if (!temper->spread || scalar.kind != SCALAR_FLOAT || scalar.size < 4)
        return bits;
    return scalar_from_double(scalar, ldexp(scalar_to_double(scalar, bits), (int)(random_next(random) % 9) - 4));
}

uint32_t invent_descriptor_count(const SpirvDescriptor *descriptor) {
    enum { MAX_DESCRIPTOR_COUNT = 256 };
    if (descriptor->count == 0)
        return UNSIZED_DESCRIPTOR_COUNT;
    return descriptor->count < MAX_DESCRIPTOR_COUNT ? descriptor->count : MAX_DESCRIPTOR_COUNT;
}

static bool samples_integers(const Inventor *inventor) {
    for (size_t i = 0; i < inventor->variable_count; i++) {
        SpirvDescriptor descriptor;
        if (spirv_descriptor(inventor->variables[i], &descriptor) && descriptor.kind == RESOURCE_TEXTURE &&
            !descriptor.type->storage && descriptor.type->shape != SHAPE_BUFFER &&
            descriptor.type->scalar.kind != SCALAR_FLOAT)
            return true;
    }
    return false;
}

// Linear filtering is continuous, so a coordinate that is a little off cannot select another texel.
static const Sampler *invent_sampler(const Inventor *inventor, const SpirvVariable *variable,
                                     const SpirvDescriptor *descriptor) {
    bool nearest = descriptor->combined ? descriptor->type->scalar.kind != SCALAR_FLOAT : samples_integers(inventor);
    Filter filter = nearest ? FILTER_NEAREST : FILTER_LINEAR;
    Sampler *sampler = KEEP(Sampler, 1);
    *sampler = (Sampler){
        .name = variable->decorations.name,
        .min_filter = filter,
        .mag_filter = filter,
        .mip_filter = filter,
        .address = variable->decorations.binding % 2 ? ADDRESS_MIRROR : ADDRESS_REPEAT,
        .max_lod = 16,
        .compares = variable->compared,
        .comparison = variable->compared ? COMPARE_LESS_EQUAL : COMPARE_NEVER,
    };
    return sampler;
}

static Resource *resource_beside(const Pipeline *pipeline, const SpirvVariable *variable, ResourceKind kind) {
    for (size_t i = 0; i < pipeline->resource_count; i++) {
        Resource *resource = &pipeline->resources[i];
        bool both_blocks = kind <= RESOURCE_STORAGE && resource->kind <= RESOURCE_STORAGE;
        if (resource->set == variable->decorations.set && resource->binding == variable->decorations.binding &&
            (resource->kind == kind || both_blocks))
            return resource;
    }
    return NULL;
}

static void invent_descriptor(Inventor *inventor, const SpirvVariable *variable, const SpirvDescriptor *descriptor) {
    Pipeline *pipeline = inventor->pipeline;
    const SpirvDecorations *at = &variable->decorations;
    Resource *resource = resource_beside(pipeline, variable, descriptor->kind);
    if (resource) {
        resource->writable |= descriptor->writable;
        if (descriptor->combined && !resource->sampler)
            resource->sampler = invent_sampler(inventor, variable, descriptor);
        return;
    }
    // vkd3d makes a typed buffer of words where the other form has a block.
    const Resource *block = inventor->temper->other ? resource_beside(pipeline, variable, RESOURCE_STORAGE) : NULL;
    if (block && descriptor->kind == RESOURCE_TEXTURE && descriptor->type->shape == SHAPE_BUFFER) {
        Resource view = *block;
        view.kind = RESOURCE_TEXTURE;
        view.shape = SHAPE_BUFFER;
        view.buffer->texel = texel_format_named("r32ui");
        *pipeline_add_resource(pipeline, view.name, view.kind) = view;
        return;
    }
    const char *name = at->name[0] ? at->name : descriptor->type->decorations.name;
    resource = pipeline_add_resource(pipeline, name[0] ? name : keep_format("set %u, binding %u", at->set, at->binding),
                                     descriptor->kind);
    resource->writable = descriptor->writable;
    resource->set = resource->table = at->set;
    resource->binding = at->binding;
    resource->d3d_register = 0;
    resource->d3d_space = (uint32_t)pipeline->resource_count; // of its own, so that no arrays overlap
    pipeline->set_count = at->set < pipeline->set_count ? pipeline->set_count : at->set + 1;

    if (descriptor->kind == RESOURCE_SAMPLER || descriptor->combined)
        resource->sampler = invent_sampler(inventor, variable, descriptor);
    if (descriptor->kind == RESOURCE_TEXTURE) {
        resource->shape = descriptor->type->shape;
        resource->arrayed = descriptor->type->arrayed;
        resource->buffer = invent_texture(pipeline, resource->name, descriptor->type, variable->compared,
                                          invent_descriptor_count(descriptor), inventor->temper, inventor->random);
    } else if (descriptor->kind == RESOURCE_STRUCTURE) {
        resource->buffer =
            invent_structures(pipeline, resource->name, invent_descriptor_count(descriptor), inventor->random);
    } else if (descriptor->kind != RESOURCE_SAMPLER) {
        resource->buffer = invent_block(inventor, variable, resource->name, descriptor->kind == RESOURCE_CONSTANTS);
    }
}

static void add_variables(Inventor *inventor, const SpirvModule *module) {
    for (size_t i = 0; i < module->variable_count; i++)
        if (module->variables[i]->used)
            *KEEP_PUSH(inventor->variables, inventor->variable_count) = module->variables[i];
}

// A container's own root signature names its true registers. A counter has none, and is found through its owner.
static void give_true_registers(const Pipeline *pipeline) {
    for (Resource *resource = pipeline->resources; resource != END_OF(pipeline->resources, pipeline->resource_count);
         resource++) {
        bool is_counter = resource->binding % BINDINGS_PER_REGISTER == COUNTER_DIGIT;
        resource->d3d_register = is_counter ? ABSENT : resource->binding / BINDINGS_PER_REGISTER;
        resource->d3d_space = resource->set;
        for (size_t i = 0; is_counter && i < pipeline->resource_count; i++)
            if (pipeline->resources[i].set == resource->set &&
                pipeline->resources[i].binding == resource->binding - COUNTER_DIGIT + SMELT_REGISTER_U)
                pipeline->resources[i].counter = resource->buffer;
    }
}

const char *invent_resources(Pipeline *pipeline, const SpirvModule *const *modules, size_t count, const Temper *temper,
                             Random *random) {
    enum { MAX_SET = 255 };
    Inventor inventor = {.pipeline = pipeline, .temper = temper, .random = random};
    for (size_t m = 0; m < count; m++) {
        add_variables(&inventor, modules[m]);
        inventor.from_bytecode |= spirv_is_from_bytecode(modules[m]);
    }
    if (temper->other)
        add_variables(&inventor, temper->other);

    for (size_t i = 0; i < inventor.variable_count; i++) {
        const SpirvVariable *variable = inventor.variables[i];
        SpirvDescriptor descriptor;
        if (variable->storage == STORAGE_PUSH_CONSTANT && !pipeline->push_constants)
            pipeline->push_constants = invent_block(&inventor, variable, "PushConstants", true);
        if (!spirv_descriptor(variable, &descriptor)) {
            if (variable->storage == STORAGE_UNIFORM_CONSTANT)
                return keep_format("the simulator lacks inputs of this kind: '%s'", variable->decorations.name);
        } else if (variable->decorations.set > MAX_SET || variable->decorations.binding == ABSENT) {
            return keep_format("the module is not valid for Vulkan: '%s' has no set and binding",
                               variable->decorations.name);
        } else {
            invent_descriptor(&inventor, variable, &descriptor);
        }
    }
    if (inventor.from_bytecode)
        give_true_registers(pipeline);
    return inventor.failure;
}

const char *invent_record(Pipeline *pipeline, const SpirvModule *const *modules, size_t count, const Temper *temper,
                          Random *random, const Buffer **data) {
    Inventor inventor = {.pipeline = pipeline, .temper = temper, .random = random};
    for (size_t m = 0; m < count; m++)
        add_variables(&inventor, modules[m]);
    for (size_t i = 0; i < inventor.variable_count && !*data; i++)
        if (inventor.variables[i]->storage == STORAGE_SHADER_RECORD)
            *data = invent_block(&inventor, inventor.variables[i], "shader record", true);
    return inventor.failure;
}
