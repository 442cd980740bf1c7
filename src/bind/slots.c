/* Has the binding model place every resource, and keeps the entry point's arguments within Metal's slots.
 *
 *     layout(binding = 3) uniform sampler2D albedo;   ->   albedo [[texture(0)]], albedoSmplr [[sampler(0)]] */
#include "bind/d3d_registers.h"
#include "bind/passes.h"
#include "bind/plan.h"

void bind_make_parameter(IrInst *variable) {
    variable->variable->home = IR_HOME_PARAMETER;
    variable->flags |= IR_EXACT_NAME | IR_KEEP;
}

IrInst *bind_parameter(Shader *shader, const IrType *value, const char *name) {
    IrInst *variable = ir_add_global(shader, ir_pointer(shader, value, IR_THREAD, IR_CONST), name);
    bind_make_parameter(variable);
    return variable;
}

static const char *describe_owner(Shader *shader, const IrInst *owner) {
    const Resource *resource = resource_of(owner);
    return resource ? resource_describe(shader, resource) : ir_describe(shader, owner);
}

uint32_t bind_claim(Shader *shader, SmeltSlotKind kind, uint32_t index, uint32_t count, const IrInst *owner) {
    static const uint32_t limits[] = {BIND_BUFFER_SLOTS, BIND_TEXTURE_SLOTS, BIND_SAMPLER_SLOTS};
    static const char *const names[] = {"buffer", "texture", "sampler"};
    kind = kind <= SMELT_SLOT_SAMPLER ? kind : SMELT_SLOT_BUFFER;
    BindArguments *arguments = &shader->bindings->arguments[kind];
    uint32_t limit = limits[kind];
    if (!arguments->owners)
        arguments->owners = arena_array(&shader->arena, const IrInst *, limit);

    if (index == SMELT_NONE) {
        index = arguments->next;
        for (uint32_t slot = index; slot < limit && slot - index < count; slot++)
            if (arguments->owners[slot])
                index = slot + 1;
        arguments->next = index + count;
    }
    if (index >= limit || count > limit - index)
        ir_over_limit(shader,
                      "%s needs %u slot%s from %s(%u) on, and Metal has %u %s slots; map it lower, or use "
                      "--msl-argument-buffers",
                      describe_owner(shader, owner), count, count == 1 ? "" : "s", names[kind], index, limit,
                      names[kind]);
    for (uint32_t slot = index; slot < index + count; slot++) {
        if (arguments->owners[slot])
            ir_unsupported(shader, "%s and %s both land on %s(%u); give one of them another slot with --map-binding",
                           describe_owner(shader, arguments->owners[slot]), describe_owner(shader, owner), names[kind],
                           slot);
        arguments->owners[slot] = owner;
    }
    return index;
}

BindAux *bind_add_aux(Shader *shader, SmeltAuxKind kind, uint32_t set, bool device) {
    BindAux *aux = arena_new(&shader->arena, BindAux);
    aux->info = (SmeltAuxBuffer){kind, shader->bindings->aux_buffers.count, set, &aux->slot.info, 0, device};
    list_push(&shader->arena, &shader->bindings->aux_buffers, aux);
    return aux;
}

void bind_place_aux(Shader *shader, BindAux *aux, IrInst *variable, uint32_t index, bool automatic) {
    bind_make_parameter(variable);
    variable->variable->attribute = bind_attribute(shader, IR_ATTRIBUTE_BUFFER, index, false);
    aux->variable = variable;
    aux->slot = (BindSlot){{.kind = SMELT_SLOT_BUFFER, .index = index, .automatic = automatic}, .parameter = variable};
}

/* Gives a requested auxiliary buffer the slot that the options name for its kind. */
static BindAux *place_request(Shader *shader, ResourceAuxRequest request) {
    const SmeltOptions *options = shader->options;
    const uint32_t slots[] = {
        [SMELT_AUX_SWIZZLES] = options->swizzle_buffer_index,
        [SMELT_AUX_INDIRECT_PARAMS] = options->indirect_params_buffer_index,
        [SMELT_AUX_OUTPUT] = options->shader_output_buffer_index,
        [SMELT_AUX_PATCH_OUTPUT] = options->shader_patch_output_buffer_index,
        [SMELT_AUX_TESS_FACTORS] = options->shader_tess_factor_output_buffer_index,
        [SMELT_AUX_BUFFER_SIZES] = options->buffer_size_buffer_index,
        [SMELT_AUX_VIEW_MASK] = options->view_mask_buffer_index,
        [SMELT_AUX_DYNAMIC_OFFSETS] = options->dynamic_offsets_buffer_index,
        [SMELT_AUX_INPUT] = options->shader_input_buffer_index,
        [SMELT_AUX_INDICES] = options->shader_index_buffer_index,
        [SMELT_AUX_PATCH_INPUT] = options->shader_patch_input_buffer_index,
        [SMELT_AUX_DRAW_ID] = options->draw_id_buffer_index,
        [SMELT_AUX_REVERSED_DEPTH] = options->reversed_depth_viewport_buffer_index,
        [SMELT_AUX_LOCKS] = options->lock_buffer_index,
    };
    const IrType *pointer = request.variable->type;
    const IrType *buffer = pointer->space == IR_THREAD ? pointer->element : pointer;
    BindAux *aux = bind_add_aux(shader, request.kind, SMELT_NONE, buffer->space == IR_DEVICE);
    uint32_t index = bind_claim(shader, SMELT_SLOT_BUFFER, slots[request.kind], 1, request.variable);
    bind_place_aux(shader, aux, request.variable, index, false);
    if (request.kind == SMELT_AUX_LOCKS)
        aux->info.size = SMELT_LOCK_TABLE_SIZE;
    return aux;
}

BindAux *bind_word_buffer(Shader *shader, SmeltAuxKind kind) {
    const IrType *words = ir_pointer(shader, ir_basic(shader, IR_UINT, 1), IR_CONSTANT_SPACE, 0);
    IrInst *variable = resource_aux_buffer(shader, kind, ir_pointer(shader, words, IR_THREAD, IR_CONST));
    list_for_each (BindAux *, aux, &shader->bindings->aux_buffers)
        if ((*aux)->variable == variable)
            return *aux;
    return place_request(shader, (ResourceAuxRequest){kind, variable});
}

void bind_place_word(Shader *shader, BindView *view, BindAux *aux, IrInst *words, uint32_t index) {
    uint32_t count = resource_is_unsized(view->resource) ? 1 : view->resource->info.count;
    if (index > RESOURCE_MOST_DESCRIPTORS)
        ir_over_limit(shader, "%s has the index %u, which is too large", resource_describe(shader, view->resource),
                      index);
    IrBuilder b = bind_builder(shader);
    view->base = ir_load(&b, words);
    view->step = BIND_STEP_OFFSET;
    view->first = index;
    bind_publish(view, (BindSlot){.info = {SMELT_SLOT_WORD, &aux->info, index, 4 * index, 4, false}});
    if (aux->info.size < 4 * (index + count))
        aux->info.size = 4 * (index + count);
}

static void check_placed(Shader *shader, const Resource *resource) {
    static const char *const needs[RESOURCE_PART_COUNT] = {
        [RESOURCE_SAMPLER] = "a sampler of its own; use a separate texture and sampler",
        [RESOURCE_ATOMIC_BUFFER] = "a buffer for its atomics; pass --msl-version 30100 or higher",
        [RESOURCE_PLANE_1] = "planes, which only Vulkan-style bindings have",
        [RESOURCE_PLANE_2] = "planes, which only Vulkan-style bindings have",
        [RESOURCE_SIZE] = "its length; give the array a count, or pass --msl-runtime-array-rich-descriptor",
        [RESOURCE_SWIZZLE] = "a swizzle; leave out --msl-swizzle-texture-samples and swizzle the texture view",
    };
    for (ResourcePart part = RESOURCE_SAMPLER; part < RESOURCE_DYNAMIC_OFFSET; part++) {
        const BindView *view = resource->views[part];
        if (!view || view->base)
            continue;
        if (part != RESOURCE_SIZE || view->is_required)
            ir_unsupported(shader, "the descriptor of %s has no room for %s", resource_describe(shader, resource),
                           needs[part]);
        /* D3D12 does not check root descriptors either. */
        if (!shader->options->d3d_layout)
            ir_warn(shader, "%s cannot check %s, whose descriptor has no room for %s",
                    shader->options->robust_buffer_access ? "--robust-buffer-access" : "a robust raw access chain",
                    resource_describe(shader, resource), needs[part]);
    }
}

static void drop_fetched_attachments(Resources *resources) {
    uint32_t kept = 0;
    list_for_each (Resource *, resource, &resources->list)
        if (!(*resource)->is_fetched)
            resources->list.items[kept++] = *resource;
    resources->list.count = kept;
}

void bind_slots(Shader *shader) {
    shader->bindings = arena_new(&shader->arena, BindPlan);
    drop_fetched_attachments(shader->resources);
    list_for_each (ResourceAuxRequest, request, &shader->resources->aux_requests)
        place_request(shader, *request);
    if (shader->module->rays)
        bind_open_ray_dispatch(shader);
    resource_for_each (resource, shader)
        bind_open_views(shader, resource);
    bind_constexpr_samplers(shader);
    if (shader->options->d3d_layout) {
        bind_d3d(shader);
    } else {
        if (spirv_is_from_bytecode(shader->module))
            bind_assign_registers(shader); /* for reflection */
        bind_argument_buffers(shader);
        bind_discrete(shader);
    }
    bind_heaps(shader);
    if (shader->module->rays)
        bind_close_ray_dispatch(shader);
    resource_for_each (resource, shader) {
        bind_finish_descriptor(shader, resource);
        check_placed(shader, resource);
    }
}
