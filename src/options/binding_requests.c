// The setters of smelt_binding.h.
#include "options/binding_requests.h"

#include "base/guard.h"
#include "options/options.h"
#include "spirv/grammar.h"

#include <math.h>

BindingRequest *binding_edit_request(SmeltOptions *options, uint32_t set, uint32_t binding) {
    MapKey key = {set, binding};
    BindingRequest *request = map_get(&options->binding.by_binding, key);
    if (!request) {
        request = arena_new(&options->arena, BindingRequest);
        list_push(&options->arena, &options->binding.all, request);
        map_set(&options->arena, &options->binding.by_binding, key, request);
    }
    return request;
}

bool smelt_options_map_binding(SmeltOptions *options, const SmeltBinding *binding, SmeltError *error) {
    if (binding->struct_size < sizeof *binding)
        return guard_usage_error(error, "a SmeltBinding must start with its size");
    if ((unsigned)binding->stage > OPTIONS_LAST_STAGE || (unsigned)binding->content > SMELT_CONTENT_COMBINED)
        return guard_usage_error(error, "the mapping of set %u, binding %u has an unknown stage or content",
                                 binding->set, binding->binding);
    GUARD(&options->arena, error);
    const SmeltBinding *copy = arena_copy(&options->arena, binding, sizeof *binding);
    BindingRequest *request = binding_edit_request(options, binding->set, binding->binding);
    for (unsigned stage = 0; stage <= OPTIONS_LAST_STAGE; stage++)
        if (binding->stage == SMELT_STAGE_ANY || (unsigned)binding->stage == stage)
            request->mappings[stage] = copy;
    return true;
}

// Higher sets are always discrete, so there is nothing to record about them.
static uint32_t set_bit(uint32_t set) {
    return set < MAX_ARGUMENT_BUFFERS ? 1U << set : 0;
}

bool smelt_options_add_discrete_set(SmeltOptions *options, uint32_t set, SmeltError *error) {
    (void)error;
    options->binding.discrete_sets |= set_bit(set);
    return true;
}

bool smelt_options_set_device_set(SmeltOptions *options, uint32_t set, bool device, SmeltError *error) {
    (void)error;
    options->binding.device_sets = (options->binding.device_sets & ~set_bit(set)) | (device ? set_bit(set) : 0);
    return true;
}

bool smelt_options_add_dynamic_buffer(SmeltOptions *options, uint32_t set, uint32_t binding, uint32_t index,
                                      SmeltError *error) {
    GUARD(&options->arena, error);
    BindingRequest *request = binding_edit_request(options, set, binding);
    request->dynamic = true;
    request->dynamic_index = index;
    return true;
}

bool smelt_options_add_inline_block(SmeltOptions *options, uint32_t set, uint32_t binding, SmeltError *error) {
    GUARD(&options->arena, error);
    binding_edit_request(options, set, binding)->is_inline = true;
    return true;
}

bool smelt_options_add_raw_typed_buffer(SmeltOptions *options, uint32_t set, uint32_t binding, uint32_t format,
                                        SmeltError *error) {
    if (format > SpvImageFormatR64i)
        return guard_usage_error(error, "%u is not a SPIR-V image format", format);
    GUARD(&options->arena, error);
    BindingRequest *request = binding_edit_request(options, set, binding);
    request->raw = true;
    request->format = format;
    return true;
}

static bool all_at_most(const uint32_t *values, size_t count, uint32_t most) {
    for (size_t i = 0; i < count; i++)
        if (values[i] > most)
            return false;
    return true;
}

static bool is_valid_conversion(const SmeltSampler *s) {
    return s->planes >= 1 && s->planes <= 3 && s->chroma_resolution <= SMELT_CHROMA_420 &&
           s->chroma_filter <= SMELT_FILTER_LINEAR && all_at_most(s->chroma_location, 2, SMELT_CHROMA_MIDPOINT) &&
           all_at_most(s->swizzle, 4, SMELT_SWIZZLE_A) && s->ycbcr_model <= SMELT_YCBCR_BT2020 &&
           s->ycbcr_range <= SMELT_YCBCR_NARROW_RANGE && s->bits_per_component >= 8 && s->bits_per_component <= 16;
}

static bool is_valid_sampler(const SmeltSampler *s) {
    return s->struct_size >= sizeof *s && s->min_filter <= SMELT_FILTER_LINEAR &&
           s->mag_filter <= SMELT_FILTER_LINEAR && s->mip_filter <= SMELT_MIP_FILTER_LINEAR &&
           all_at_most(s->address, 3, SMELT_ADDRESS_MIRRORED_REPEAT) && s->border_color <= SMELT_BORDER_OPAQUE_WHITE &&
           s->compare_function <= SMELT_COMPARE_ALWAYS && s->max_anisotropy <= 16 &&
           (!s->clamp_lod || (isfinite(s->min_lod) && isfinite(s->max_lod))) && (!s->ycbcr || is_valid_conversion(s));
}

static bool reject_sampler(SmeltError *error) {
    return guard_usage_error(error, "a constexpr sampler lacks its struct_size, or has a value out of range");
}

bool smelt_options_set_constexpr_sampler(SmeltOptions *options, uint32_t set, uint32_t binding,
                                         const SmeltSampler *sampler, SmeltError *error) {
    if (!is_valid_sampler(sampler))
        return reject_sampler(error);
    GUARD(&options->arena, error);
    BindingRequest *request = binding_edit_request(options, set, binding);
    request->sampler = arena_copy(&options->arena, sampler, sizeof *sampler);
    return true;
}

bool smelt_options_set_constexpr_sampler_by_id(SmeltOptions *options, uint32_t spirv_id, const SmeltSampler *sampler,
                                               SmeltError *error) {
    if (!is_valid_sampler(sampler))
        return reject_sampler(error);
    GUARD(&options->arena, error);
    void *copy = arena_copy(&options->arena, sampler, sizeof *sampler);
    map_set(&options->arena, &options->binding.samplers_by_id, (MapKey){spirv_id, 0}, copy);
    return true;
}
