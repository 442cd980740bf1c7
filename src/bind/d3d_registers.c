/* A register comes from the first of these that tells it: the caller, the bytecode, the HLSL source, the binding less
 * its shift. A resource that states none gets one as from DXC, once all that do are known. */
#include "bind/d3d_registers.h"

#include "d3d/declarations.h"

#include <stdlib.h>

/* A resource whose register is still to be chosen. */
typedef struct Implicit {
    Resource *resource;
    uint64_t order;
} Implicit;

typedef struct Assigner {
    Shader *shader;
    const BindingRequests *requests;
    LIST(Implicit) implicit;
} Assigner;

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

/* DXC drops a buffer whose data is unused, and keeps its counter. The counter then stands for the buffer. */
static const char *name_in_source(Shader *shader, const Resource *resource) {
    const char *counted = resource->is_counter ? d3d_counted_name(&shader->arena, resource->info.name) : NULL;
    return counted ? counted : resource->info.name;
}

bool bind_is_global_constants(const Resource *resource) {
    return strcmp(resource->info.name, "$Globals") == 0 || strcmp(resource->info.name, "$Global") == 0;
}

static const SmeltRegister *find_override(const Shader *shader, const SmeltResource *info, const char *name,
                                          SmeltRegisterClass own) {
    const SmeltRegister *found = NULL;
    list_for_each (const SmeltRegister, candidate, &shader->options->binding.registers) {
        bool matches = candidate->spirv_id ? candidate->spirv_id == info->spirv_id
                       : candidate->name   ? !strcmp(candidate->name, name) || !strcmp(candidate->name, info->name)
                                           : candidate->register_class == own && candidate->set == info->set &&
                                               candidate->binding == info->binding;
        if (matches && (candidate->register_class == SMELT_REGISTER_S) == (own == SMELT_REGISTER_S))
            found = candidate;
    }
    return found;
}

static uint32_t shift_of(const BindingRequests *requests, SmeltRegisterClass register_class, uint32_t space) {
    uint32_t everywhere = 0, here = SMELT_NONE;
    list_for_each (const RegisterShift, shift, &requests->shifts) {
        if (shift->register_class == register_class && shift->space == SMELT_NONE)
            everywhere = shift->shift;
        else if (shift->register_class == register_class && shift->space == space)
            here = shift->shift;
    }
    return here == SMELT_NONE ? everywhere : here;
}

static bool is_heap_view(const BindingRequests *requests, const Resource *resource, const char *name) {
    const BindingRequest *whole_set = binding_request(requests, resource->info.set, SMELT_NONE);
    bool is_heap = (resource->request && resource->request->heap) || (whole_set && whole_set->heap) ||
                   strcmp(name, "ResourceDescriptorHeap") == 0 || strcmp(name, "SamplerDescriptorHeap") == 0;
    return resource->is_heap || (is_heap && resource_is_unsized(resource));
}

static void set_register(SmeltResource *info, SmeltRegisterClass register_class, uint32_t number, uint32_t space) {
    info->d3d_class = register_class;
    info->d3d_register = number;
    info->d3d_space = space;
}

/* ---- Registers that the source leaves open */

static void defer(Assigner *assigner, Resource *resource, uint32_t space, uint32_t order) {
    space = space == SMELT_NONE ? assigner->shader->options->d3d_auto_binding_space : space;
    set_register(&resource->info, class_of(resource), SMELT_NONE, space);
    Implicit implicit = {resource, (uint64_t)order << 32 | assigner->implicit.count};
    list_push(&assigner->shader->arena, &assigner->implicit, implicit);
}

static int compare_implicit(const void *left, const void *right) {
    return ((const Implicit *)left)->order < ((const Implicit *)right)->order ? -1 : 1;
}

/* One past the last register of a resource that starts at `first`. An unbounded array takes all the rest. */
static uint64_t end_of(const Resource *resource, uint64_t first) {
    return resource_is_unsized(resource) ? UINT64_MAX : first + resource->info.count;
}

uint32_t bind_first_free_register(Shader *shader, const Resource *resource) {
    const SmeltResource *info = &resource->info;
    uint64_t first = 0;
    for (bool has_moved = true; has_moved && first < SMELT_NONE;) {
        has_moved = false;
        ir_spend(shader, shader->resources->list.count);
        resource_for_each (other, shader) {
            uint32_t taken = other->info.d3d_register;
            if (other == resource || taken == SMELT_NONE || other->info.d3d_class != info->d3d_class ||
                other->info.d3d_space != info->d3d_space)
                continue;
            if (first < end_of(other, taken) && taken < end_of(resource, first)) {
                first = end_of(other, taken);
                has_moved = true;
            }
        }
    }
    return first < SMELT_NONE ? (uint32_t)first : SMELT_NONE;
}

/* In the order of declaration, each takes the lowest registers that no resource in use has. */
static void choose_implicit(Assigner *assigner) {
    Shader *shader = assigner->shader;
    if (assigner->implicit.count)
        qsort(assigner->implicit.items, assigner->implicit.count, sizeof(Implicit), compare_implicit);
    uint32_t push_register = SMELT_NONE; /* the shaders of a ray-tracing pipeline may each declare the push constants */
    list_for_each (Implicit, implicit, &assigner->implicit) {
        SmeltResource *info = &implicit->resource->info;
        bool is_push = info->kind == SMELT_RESOURCE_PUSH_CONSTANTS;
        info->d3d_register = is_push && push_register != SMELT_NONE
                                 ? push_register
                                 : bind_first_free_register(shader, implicit->resource);
        push_register = is_push ? info->d3d_register : push_register;
        if (info->d3d_register == SMELT_NONE)
            ir_unsupported(shader, "%s states no register, and an unbounded array leaves it none; give it one",
                           resource_describe(shader, implicit->resource));
    }
}

/* ---- The three ways to know a register */

static bool assign_from_source(Assigner *assigner, Resource *resource, const char *name) {
    if (bind_is_global_constants(resource)) {
        defer(assigner, resource, SMELT_NONE, 0);
        return true;
    }
    const D3dDeclaration *declaration = d3d_find_declaration(assigner->requests->source, name);
    if (!declaration)
        return false;
    SmeltRegisterClass own = class_of(resource);
    if (declaration->numbers[own] == SMELT_NONE)
        defer(assigner, resource, declaration->space, declaration->order);
    else
        set_register(&resource->info, own, declaration->numbers[own],
                     declaration->space == SMELT_NONE ? 0 : declaration->space);
    return true;
}

static void assign_from_binding(Assigner *assigner, Resource *resource, const char *name) {
    Shader *shader = assigner->shader;
    SmeltResource *info = &resource->info;
    SmeltRegisterClass own = class_of(resource);
    if (resource->is_counter) /* its binding is only a number that was free */
        ir_unsupported(shader,
                       "%s is the counter of a buffer that the module lacks or does not name; pass --d3d-source, or "
                       "--d3d-register %s uN SPACE, or compile with -fspv-reflect -fspv-preserve-bindings",
                       resource_describe(shader, resource), *name ? name : "NAME");
    uint32_t shift = shift_of(assigner->requests, own, info->set);
    if (info->binding == SMELT_NONE || info->binding < shift)
        ir_unsupported(shader,
                       "the binding of %s does not tell its %c register; check --d3d-shift, or state it with "
                       "--d3d-register or --d3d-source",
                       resource_describe(shader, resource), d3d_class_letter(own));
    set_register(info, own, info->binding - shift, info->set);
    resource->has_register_from_binding = true;
}

static void assign_register(Assigner *assigner, Resource *resource) {
    const char *name = name_in_source(assigner->shader, resource);
    const SmeltRegister *override = find_override(assigner->shader, &resource->info, name, class_of(resource));
    resource->is_heap = is_heap_view(assigner->requests, resource, name);
    if (resource->is_heap)
        set_register(&resource->info, class_of(resource), SMELT_NONE, 0);
    else if (override)
        set_register(&resource->info, override->register_class, override->number, override->space);
    else if (spirv_is_from_bytecode(assigner->shader->module))
        set_register(&resource->info, class_of(resource), resource->info.binding / SPIRV_BINDINGS_PER_REGISTER,
                     resource->info.set);
    else if (assigner->requests->source && assign_from_source(assigner, resource, name))
        return;
    else if (resource->info.kind == SMELT_RESOURCE_PUSH_CONSTANTS)
        defer(assigner, resource, SMELT_NONE, UINT32_MAX);
    else
        assign_from_binding(assigner, resource, name);
}

void bind_assign_registers(Shader *shader) {
    Assigner assigner = {.shader = shader, .requests = &shader->options->binding};
    resource_for_each (resource, shader)
        if (!resource->info.counter_of)
            assign_register(&assigner, resource);
    choose_implicit(&assigner);
    resource_for_each (resource, shader) {
        const Resource *owner = (const Resource *)resource->info.counter_of;
        if (!owner)
            continue;
        if (owner->is_counter)
            ir_invalid(shader, "%s is the counter of another counter", resource_describe(shader, resource));
        set_register(&resource->info, SMELT_REGISTER_U, owner->info.d3d_register, owner->info.d3d_space);
        resource->is_heap = owner->is_heap;
    }
}

D3dRegister bind_register_of(const Shader *shader, const BindView *view) {
    const SmeltResource *info = &view->resource->info;
    if (view->part == RESOURCE_MAIN)
        return (D3dRegister){(SmeltRegisterClass)info->d3d_class, info->d3d_register, info->d3d_space};
    const SmeltRegister *override = find_override(shader, info, info->name, SMELT_REGISTER_S);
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
