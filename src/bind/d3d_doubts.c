/* Warns where a binding was taken for a register, and may not be it.
 *
 * A front end numbers the resources that state no register in one row for Vulkan, and in one row a class for D3D12:
 *
 *     Texture2D map; SamplerState how;   ->   bindings 0 and 1, but registers t0 and s0
 *
 * The module looks the same as one that says t0 and s1, so only the source can settle it. */
#include "bind/d3d_registers.h"

static bool is_in_default_space(const Resource *resource) {
    return resource->info.set == 0 && !resource->is_heap;
}

/* Whether a resource has its binding to itself, and another class has one between it and the register `free`. */
static bool looks_numbered_in_one_row(Shader *shader, const Resource *resource, uint32_t free) {
    bool follows_other_class = false;
    resource_for_each (other, shader) {
        uint32_t binding = other->info.binding;
        if (other == resource || !is_in_default_space(other))
            continue;
        if (binding == resource->info.binding)
            return false;
        follows_other_class |= (other->info.d3d_class != resource->info.d3d_class || other->is_counter) &&
                               binding >= free && binding < resource->info.binding;
    }
    return follows_other_class;
}

/* A signature that has no place for the other reading rules it out. */
static bool could_be_at(const Shader *shader, const SmeltRootSignature *signature, const Resource *resource,
                        uint32_t number) {
    D3dRegister place = {(SmeltRegisterClass)resource->info.d3d_class, number, 0};
    return !signature || d3d_find_register(signature, shader->info.stage, place, 1).parameter != SMELT_NONE;
}

static void doubt_bindings(Shader *shader, const SmeltRootSignature *signature) {
    /* Checking a resource takes time in proportion to their number, and the doubt shows among the first few. */
    enum { MOST_CHECKED = 64 };
    const BindingRequests *requests = &shader->options->binding;
    SpvSourceLanguage language = shader->module->source_language;
    bool is_vouched_for = requests->shifts.count || requests->registers.count ||
                          (language != SpvSourceLanguageHLSL && language != SpvSourceLanguageSlang);
    uint32_t checked = 0;
    resource_for_each (resource, shader) {
        bool is_globals = bind_is_global_constants(resource);
        if (!resource->has_register_from_binding ||
            (!is_globals && (is_vouched_for || !is_in_default_space(resource) || checked++ >= MOST_CHECKED)))
            continue;
        uint32_t free = bind_first_free_register(shader, resource);
        if (free >= resource->info.d3d_register || !(is_globals || (looks_numbered_in_one_row(shader, resource, free) &&
                                                                    could_be_at(shader, signature, resource, free))))
            continue;
        ir_warn(shader,
                "%s has that register from its binding, but D3D12 would give it a lower one%s; pass the HLSL with "
                "--d3d-source, or state registers with --d3d-register",
                bind_describe_register(shader, resource->views[RESOURCE_MAIN]),
                is_globals ? "" : " if its source states none");
        is_vouched_for = true; /* one warning says it all */
    }
}

void bind_doubt_registers(Shader *shader, const SmeltRootSignature *signature) {
    if (!shader->options->binding.source) {
        doubt_bindings(shader, signature);
        return;
    }
    resource_for_each (resource, shader)
        if (resource->has_register_from_binding)
            ir_warn(shader,
                    "%s has that register from its binding, as the source has no one plain declaration of its name; "
                    "state it with --d3d-register",
                    bind_describe_register(shader, resource->views[RESOURCE_MAIN]));
}
