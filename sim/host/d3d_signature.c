// Tells smelt where a pipeline puts its resources in D3D12's terms. The signature has the pipeline's RootParameters,
// then root constants for push constants, then a table for each further descriptor set, with a range per resource.
#include "base/keep.h"
#include "base/text.h"
#include "host/bind.h"
#include "host/bytecode.h"

// For what has no register of its own: push constants and the pipeline's root parameters.
enum { PRIVATE_SPACE = 1 << 30 };

typedef struct {
    SmeltOptions *options;
    const SpirvModule *spirv;
    const Pipeline *pipeline;
    SmeltRootParameter *parameters;
    uint32_t parameter_count;
} Deriver;

static void place(const Deriver *deriver, const SpirvVariable *variable, SmeltRegisterClass class, uint32_t number,
                  uint32_t space) {
    SmeltRegister placement = {.struct_size = sizeof placement,
                               .spirv_id = variable->id,
                               .register_class = class,
                               .number = number,
                               .space = space};
    SmeltError error;
    if (!smelt_options_set_d3d_register(deriver->options, &placement, &error))
        stop(EXIT_USAGE, "%s", error.message);
}

// Counters have no register, and neither has what lies in a heap.
static const Resource *resource_of(const Deriver *deriver, const SpirvVariable *variable, SpirvDescriptor *descriptor) {
    if (!spirv_descriptor(variable, descriptor))
        return NULL;
    const SpirvDecorations *at = &variable->decorations;
    const Resource *resource = pipeline_find_resource(deriver->pipeline, at->set, at->binding, descriptor->kind,
                                                      at->name, descriptor->writable);
    return resource && resource->d3d_register != ABSENT ? resource : NULL;
}

static void place_variables(const Deriver *deriver) {
    for (size_t i = 0; i < deriver->spirv->variable_count; i++) {
        const SpirvVariable *variable = deriver->spirv->variables[i];
        SpirvDescriptor descriptor;
        const Resource *resource = resource_of(deriver, variable, &descriptor);
        if (!resource)
            continue;
        place(deriver, variable, d3d_class(resource, descriptor.kind == RESOURCE_SAMPLER), resource->d3d_register,
              resource->d3d_space);
        if (descriptor.combined)
            place(deriver, variable, SMELT_REGISTER_S, resource->d3d_register, resource->d3d_space);
    }
}

// The longest array that the shader declares for a resource. SMELT_NONE, for an unsized one, is the longest of all.
static uint32_t declared_length(const Deriver *deriver, const Resource *resource) {
    uint32_t length = resource->buffer ? resource->buffer->array_size : 1;
    for (size_t i = 0; i < deriver->spirv->variable_count; i++) {
        SpirvDescriptor descriptor;
        if (resource_of(deriver, deriver->spirv->variables[i], &descriptor) == resource &&
            descriptor.count - 1 >= length)
            length = descriptor.count ? descriptor.count : SMELT_NONE;
    }
    return length;
}

// Each range has an explicit offset, as nothing can be appended to an unbounded one.
static void add_table(Deriver *deriver, uint32_t set, bool samplers) {
    SmeltRootRange *ranges = NULL;
    uint32_t count = 0, offset = 0;
    for (size_t i = 0; i < deriver->pipeline->resource_count; i++) {
        const Resource *resource = &deriver->pipeline->resources[i];
        if (resource->table != set || resource->d3d_register == ABSENT ||
            !(samplers ? (const void *)resource->sampler : resource->buffer))
            continue;
        uint32_t length = declared_length(deriver, resource);
        *KEEP_PUSH(ranges, count) = (SmeltRootRange){d3d_class(resource, samplers), length, resource->d3d_register,
                                                     resource->d3d_space,           0,      offset};
        offset += length == SMELT_NONE ? descriptor_array_length(resource) : length;
    }
    if (count)
        *KEEP_PUSH(deriver->parameters, deriver->parameter_count) =
            (SmeltRootParameter){.kind = SMELT_ROOT_TABLE, .count = count, .ranges = ranges};
}

static bool stands_for(const Deriver *deriver, const SpirvVariable *variable, const Buffer *buffer) {
    SpirvDescriptor descriptor;
    // Bytecode has no push constants: there they are the constant buffer for which the pipeline has nothing else.
    if (buffer == deriver->pipeline->push_constants && spirv_is_from_bytecode(deriver->spirv))
        return spirv_descriptor(variable, &descriptor) && descriptor.kind == RESOURCE_CONSTANTS &&
               !resource_of(deriver, variable, &descriptor);
    if (buffer == deriver->pipeline->push_constants)
        return variable->storage == STORAGE_PUSH_CONSTANT;
    return string_equals(variable->decorations.name, buffer->name) ||
           string_equals(variable->type->decorations.name, buffer->name);
}

// Root constants, or a root descriptor of the class that the variable of the buffer's name has.
static void add_root_buffer(Deriver *deriver, const Buffer *buffer, bool constants) {
    SmeltRootParameter parameter = {.kind = constants ? SMELT_ROOT_CONSTANTS : SMELT_ROOT_CBV,
                                    .shader_register = deriver->parameter_count,
                                    .space = PRIVATE_SPACE,
                                    .count = constants ? (uint32_t)((buffer->size + 3) / 4) : 0};
    for (size_t i = 0; i < deriver->spirv->variable_count; i++) {
        const SpirvVariable *variable = deriver->spirv->variables[i];
        SpirvDescriptor descriptor;
        SmeltRegisterClass class = SMELT_REGISTER_B;
        if (!stands_for(deriver, variable, buffer))
            continue;
        if (!constants && spirv_descriptor(variable, &descriptor) && descriptor.kind == RESOURCE_STORAGE) {
            class = descriptor.writable ? SMELT_REGISTER_U : SMELT_REGISTER_T;
            parameter.kind = descriptor.writable ? SMELT_ROOT_UAV : SMELT_ROOT_SRV;
        }
        place(deriver, variable, class, parameter.shader_register, parameter.space);
    }
    *KEEP_PUSH(deriver->parameters, deriver->parameter_count) = parameter;
}

static void derive_signature(Deriver *deriver) {
    const Pipeline *pipeline = deriver->pipeline;
    uint32_t set = 0;
    for (size_t i = 0; i < pipeline->root_parameter_count; i++) {
        const RootParameter *parameter = &pipeline->root_parameters[i];
        if (parameter->kind == ROOT_TABLE)
            add_table(deriver, set++, false);
        else
            add_root_buffer(deriver, parameter->buffer, parameter->kind == ROOT_CONSTANTS);
    }
    if (pipeline->push_constants)
        add_root_buffer(deriver, pipeline->push_constants, true);
    for (; set < pipeline->set_count; set++)
        add_table(deriver, set, false);
    for (set = 0; set < pipeline->set_count; set++)
        add_table(deriver, set, true); // D3D12 keeps samplers in tables of their own

    SmeltRootSignature signature = {.struct_size = sizeof signature,
                                    .parameter_count = deriver->parameter_count,
                                    .parameters = deriver->parameters};
    SmeltError error;
    if (!smelt_options_set_root_signature(deriver->options, &signature, &error))
        stop(EXIT_USAGE, "the pipeline gives no valid root signature: %s", error.message);
}

void d3d_complete_options(const Request *request, const SpirvModule *spirv, const Pipeline *pipeline) {
    Deriver deriver = {.options = request->options, .spirv = spirv, .pipeline = pipeline};
    uint32_t layout = smelt_options_get(request->options, SMELT_OPTION_D3D_LAYOUT);
    if (layout != SMELT_D3D_LAYOUT_NONE && !request->registers_given)
        place_variables(&deriver);
    if (layout == SMELT_D3D_LAYOUT_ROOT && !request->signature_given)
        derive_signature(&deriver);
}
