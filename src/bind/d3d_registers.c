#include "bind/d3d_registers.h"

static SmeltRegisterClass class_of(const Resource *resource) {
    switch (resource->info.kind) {
    case SMELT_RESOURCE_SAMPLER: return SMELT_REGISTER_S;
    case SMELT_RESOURCE_UNIFORM_BUFFER:
    case SMELT_RESOURCE_PUSH_CONSTANTS: return SMELT_REGISTER_B;
    case SMELT_RESOURCE_STORAGE_BUFFER: return resource->read_only ? SMELT_REGISTER_T : SMELT_REGISTER_U;
    case SMELT_RESOURCE_STORAGE_IMAGE:
    case SMELT_RESOURCE_STORAGE_TEXEL_BUFFER: return SMELT_REGISTER_U;
    default: return SMELT_REGISTER_T;
    }
}

static const SmeltRegister *find_override(const Shader *shader, const SmeltResource *info, SmeltRegisterClass own) {
    const SmeltRegister *found = NULL;
    list_for_each (const SmeltRegister, candidate, &shader->options->binding.registers) {
        bool matches = candidate->spirv_id ? candidate->spirv_id == info->spirv_id
                       : candidate->name   ? strcmp(candidate->name, info->name) == 0
                                           : candidate->register_class == own && candidate->set == info->set &&
                                               candidate->binding == info->binding;
        if (matches && (candidate->register_class == SMELT_REGISTER_S) == (own == SMELT_REGISTER_S))
            found = candidate;
    }
    return found;
}

static uint32_t shift_of(const Shader *shader, SmeltRegisterClass register_class, uint32_t space) {
    uint32_t everywhere = 0, here = SMELT_NONE;
    list_for_each (const RegisterShift, shift, &shader->options->binding.shifts) {
        if (shift->register_class == register_class && shift->space == SMELT_NONE)
            everywhere = shift->shift;
        else if (shift->register_class == register_class && shift->space == space)
            here = shift->shift;
    }
    return here == SMELT_NONE ? everywhere : here;
}

static bool is_heap_view(const Shader *shader, const Resource *resource) {
    static const char *const names[] = {"ResourceDescriptorHeap", "SamplerDescriptorHeap"};
    const BindingRequest *whole_set = binding_request(&shader->options->binding, resource->info.set, SMELT_NONE);
    bool is_heap = (resource->request && resource->request->heap) || (whole_set && whole_set->heap);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        is_heap |= strcmp(resource->info.name, names[i]) == 0;
    return resource->is_heap || (is_heap && resource_is_unsized(resource));
}

static void set_register(SmeltResource *info, SmeltRegisterClass register_class, uint32_t number, uint32_t space) {
    info->d3d_class = register_class;
    info->d3d_register = number;
    info->d3d_space = space;
}

static void assign_register(Shader *shader, Resource *resource) {
    SmeltResource *info = &resource->info;
    SmeltRegisterClass own = class_of(resource);
    const SmeltRegister *override = find_override(shader, info, own);
    resource->is_heap = is_heap_view(shader, resource);
    if (resource->is_heap || (!override && info->kind == SMELT_RESOURCE_PUSH_CONSTANTS)) {
        set_register(info, own, SMELT_NONE, 0);
    } else if (override) {
        set_register(info, override->register_class, override->number, override->space);
    } else {
        uint32_t shift = shift_of(shader, own, info->set);
        if (info->binding == SMELT_NONE || info->binding < shift)
            ir_unsupported(
                shader,
                "the binding of %s does not tell its %c register; check --d3d-shift, or state it with --d3d-register",
                resource_describe(shader, resource), d3d_class_letter(own));
        set_register(info, own, info->binding - shift, info->set);
    }
}

/* As HLSL gives one to a constant buffer that states none. */
static uint32_t first_free_constant_register(Shader *shader) {
    for (uint32_t number = 0;; number++) {
        bool is_taken = false;
        ir_spend(shader, shader->resources->list.count);
        resource_for_each(resource, shader) {
            const SmeltResource *info = &resource->info;
            is_taken |= info->d3d_class == SMELT_REGISTER_B && info->d3d_space == 0 && info->d3d_register <= number &&
                        number - info->d3d_register < (info->count ? info->count : 1);
        }
        if (!is_taken)
            return number;
    }
}

void bind_assign_registers(Shader *shader) {
    resource_for_each(resource, shader) if (!resource->is_counter) assign_register(shader, resource);
    resource_for_each(resource, shader) {
        SmeltResource *info = &resource->info;
        if (resource->is_counter) {
            const Resource *owner = (const Resource *)info->counter_of;
            if (owner->is_counter)
                ir_invalid(shader, "%s is the counter of another counter", resource_describe(shader, resource));
            set_register(info, SMELT_REGISTER_U, owner->info.d3d_register, owner->info.d3d_space);
            resource->is_heap = owner->is_heap;
        } else if (info->kind == SMELT_RESOURCE_PUSH_CONSTANTS && info->d3d_register == SMELT_NONE) {
            info->d3d_register = first_free_constant_register(shader);
        }
    }
}

D3dRegister bind_register_of(const Shader *shader, const BindView *view) {
    const SmeltResource *info = &view->resource->info;
    if (view->part == RESOURCE_MAIN)
        return (D3dRegister){(SmeltRegisterClass)info->d3d_class, info->d3d_register, info->d3d_space};
    const SmeltRegister *override = find_override(shader, info, SMELT_REGISTER_S);
    return (D3dRegister){SMELT_REGISTER_S, override ? override->number : info->d3d_register,
                         override ? override->space : info->d3d_space};
}

const char *bind_describe_register(Shader *shader, const BindView *view) {
    D3dRegister place = bind_register_of(shader, view);
    IrInst named = {
        .op = IR_VARIABLE, .name = view->resource->info.name, .variable = view->resource->variable->variable};
    return arena_format(&shader->arena, "%s (%c%u, space %u)", ir_describe(shader, &named),
                        d3d_class_letter(place.register_class), place.number, place.space);
}
