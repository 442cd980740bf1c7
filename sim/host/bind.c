#include "host/bind.h"

#include "base/keep.h"
#include "runtime/memory.h"

// The simulator's textures have no swizzle of their own.
static void require_swizzling(const Pipeline *pipeline, const Shader *shader) {
    for (size_t i = 0; i < pipeline->resource_count; i++)
        if (pipeline->resources[i].swizzle &&
            !(shader->reflection && smelt_options_get(shader->options, SMELT_OPTION_SWIZZLE_TEXTURE_SAMPLES)))
            stop(EXIT_USAGE, "the Swizzle of '%s' needs SPIR-V and --msl-swizzle-texture-samples",
                 pipeline->resources[i].name);
}

// No root signature tells of them.
static void bind_locks(const Shader *shader, Slots *slots) {
    uint32_t index = smelt_options_get(shader->options, SMELT_OPTION_LOCK_BUFFER_INDEX);
    if (index < BUFFER_SLOTS && !slots->buffers[index])
        slots->buffers[index] = memory_allocate("the table of locks", SMELT_LOCK_TABLE_SIZE);
}

void **bind_shader(Device *device, const Shader *shader) {
    require_swizzling(device->pipeline, shader);
    Slots slots = {0};
    device->shader_biases_lod = smelt_options_get(shader->options, SMELT_OPTION_D3D_SAMPLER_LOD_BIAS);
    uint32_t d3d_layout = smelt_options_get(shader->options, SMELT_OPTION_D3D_LAYOUT);
    if (d3d_layout == SMELT_D3D_LAYOUT_ROOT)
        bind_by_root_signature(device, shader, &slots);
    else if (shader->reflection)
        bind_by_reflection(device, shader, &slots);
    else
        bind_by_number(device, shader, &slots);
    if (d3d_layout != SMELT_D3D_LAYOUT_NONE)
        d3d_bind_heaps(device, &slots);
    if (d3d_layout == SMELT_D3D_LAYOUT_ROOT && smelt_options_get(shader->options, SMELT_OPTION_EMULATE_64_BIT_ATOMICS))
        bind_locks(shader, &slots);
    if (device->pipeline->tracing.shader_count)
        bind_rays(device, shader, &slots);
    return slots_arguments(&slots, shader->entry);
}
