// SPIRV-Cross's answers about a compilation, from libsmelt's result. Its C API and its C++ API share them, so this file
// is valid in both languages. A result may be NULL, for no compilation or one that failed.
#ifndef SMELT_COMPAT_ANSWERS_H
#define SMELT_COMPAT_ANSWERS_H

#include "smelt.h"

// smelt_result_input_at or smelt_result_output_at.
typedef const SmeltStageVariable *StageVariableAt(const SmeltResult *, size_t);

static inline bool answer_location_is_used(const SmeltResult *result, StageVariableAt *variable_at, uint32_t location) {
    const SmeltStageVariable *variable;
    for (size_t i = 0; result && (variable = variable_at(result, i)) != NULL; i++)
        if (variable->location == location && variable->spirv_id)
            return true;
    return false;
}

static inline bool answer_rasterization_is_disabled(const SmeltResult *result) {
    const SmeltStageInfo *info = result ? smelt_result_stage_info(result) : NULL;
    return info && (info->rasterization_disabled ||
                    (info->is_kernel && smelt_result_info(result)->stage != SMELT_STAGE_COMPUTE));
}

static inline bool answer_needs_buffer(const SmeltResult *result, SmeltAuxKind kind) {
    return result && smelt_result_find_aux_buffer(result, kind);
}

static inline bool answer_needs_threadgroup_inputs(const SmeltResult *result) {
    return result && smelt_result_stage_info(result)->threadgroup_input_stride != 0;
}

static inline const SmeltResource *answer_resource(const SmeltResult *result, uint32_t spirv_id) {
    const SmeltResource *resource;
    for (size_t i = 0; result && (resource = smelt_result_resource_at(result, i)) != NULL; i++)
        if (resource->spirv_id == spirv_id)
            return resource;
    return NULL;
}

// A resource without a Binding decoration is mapped as binding 0.
static inline uint32_t answer_binding_of(const SmeltResource *resource) {
    return resource->binding == SMELT_NONE ? 0 : resource->binding;
}

static inline const SmeltSlot *answer_secondary_slot(const SmeltResource *resource) {
    return resource->sampler ? resource->sampler : resource->atomic_buffer;
}

// A slot is reported if the compiler chose it or the client mapped it, but not if a Binding decoration gave it.
static inline uint32_t answer_slot_index(const SmeltSlot *slot, bool is_mapped) {
    return slot && (slot->automatic || is_mapped) ? slot->index : SMELT_NONE;
}

// The question is whether a mapping was used, so a constexpr sampler, which takes no slot, does not count.
static inline bool answer_mapping_is_used(const SmeltResult *result, uint32_t model, uint32_t set, uint32_t binding) {
    if (!result || smelt_result_info(result)->stage != smelt_stage_of_model(model))
        return false;
    const SmeltResource *resource;
    for (size_t i = 0; (resource = smelt_result_resource_at(result, i)) != NULL; i++)
        if (resource->set == set && answer_binding_of(resource) == binding && resource->slot)
            return true;
    SmeltAuxKind kind = binding == SMELT_SWIZZLE_BUFFER_BINDING ? SMELT_AUX_SWIZZLES
                        : binding == SMELT_SIZE_BUFFER_BINDING  ? SMELT_AUX_BUFFER_SIZES
                                                                : SMELT_AUX_ARGUMENT_BUFFER;
    const SmeltAuxBuffer *buffer;
    for (size_t i = 0; (buffer = smelt_result_aux_buffer_at(result, i)) != NULL; i++)
        if (binding >= SMELT_ARGUMENT_BUFFER_BINDING && buffer->kind == kind && buffer->set == set)
            return true;
    return false;
}

#endif
