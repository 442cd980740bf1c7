/* Discrete binding: each resource is an argument of the entry point.
 *
 * Metal has no array of buffer arguments, so those are gathered in a local array. Buffers that share a binding are
 * one untyped argument and a cast for each. An unsized array is a buffer of descriptors. */
#include "bind/plan.h"

static SmeltSlotKind argument_kind(const BindView *view) {
    return resource_is_unsized(view->resource) ? SMELT_SLOT_BUFFER : bind_slot_kind(view);
}

/* Views of one binding with equal keys share a slot. Where smelt chooses the slots, only buffers do: the host can as
 * well bind a texture twice, and Metal cannot cast one. */
static uint64_t sharing_key(const BindView *view, uint32_t index) {
    enum { BUFFERS = 1, UNSIZED, UNSIZED_SAMPLERS, FIRST_MAPPED };
    SmeltSlotKind kind = bind_slot_kind(view);
    if (resource_is_unsized(view->resource))
        return kind == SMELT_SLOT_SAMPLER ? UNSIZED_SAMPLERS : UNSIZED;
    if (index != SMELT_NONE)
        return (uint64_t)index << 32 | (FIRST_MAPPED + kind);
    return view->resource->info.layout ? BUFFERS : 0;
}

static void group_views(Shader *shader, BindGroups *groups, Resource *resource) {
    for (size_t i = 0; i < (resource_is_unsized(resource) ? 1 : COUNT_OF(bind_bound_parts)); i++) {
        BindView *view = resource->views[bind_bound_parts[i]];
        if (view && !view->base) {
            uint32_t index = bind_requested_index(shader, view);
            bind_join(shader, groups, view, index, sharing_key(view, index));
        }
    }
}

static void claim(Shader *shader, BindGroup *group) {
    const Resource *resource = group->longest->resource;
    group->index = bind_claim(shader, argument_kind(group->longest), group->index,
                              resource_is_unsized(resource) ? 1 : resource->info.count, resource->variable);
}

static void publish(const BindGroup *group, BindView *view, const IrInst *parameter) {
    SmeltSlot info = {.kind = bind_slot_kind(view), .index = group->index, .automatic = group->automatic};
    bind_publish(view, (BindSlot){info, .parameter = parameter});
}

static void declare_unsized(Shader *shader, const BindGroup *group) {
    const Resource *resource = group->longest->resource;
    bind_require_tier_2(shader, resource);
    BindAux *aux = bind_add_aux(shader, SMELT_AUX_DESCRIPTOR_ARRAY, resource->info.set, true);
    const IrType *record = bind_group_record(shader, group, &aux->info.size);
    IrInst *parameter =
        bind_parameter(shader, ir_pointer(shader, record, IR_DEVICE, IR_CONST), bind_view_name(shader, group->longest));
    bind_place_aux(shader, aux, parameter, group->index, group->automatic);
    IrBuilder b = bind_builder(shader);
    BindSlot slot = {{.container = &aux->info, .index = SMELT_NONE, .stride = aux->info.size}, .parameter = parameter};
    bind_place_unsized(shader, group, ir_load(&b, parameter), BIND_STEP_OFFSET, slot);
}

/* Whether the module's own variable can be the parameter. */
static bool is_declarable(const BindView *view) {
    const IrType *declared = view->resource->variable->type->element;
    if (view->part != RESOURCE_MAIN)
        return false;
    return !view->resource->info.is_array || (declared->count && declared->element == view->type);
}

static void declare_handles(Shader *shader, const BindGroup *group) {
    static const IrAttributeKind attributes[] = {IR_ATTRIBUTE_BUFFER, IR_ATTRIBUTE_TEXTURE, IR_ATTRIBUTE_SAMPLER,
                                                 IR_ATTRIBUTE_BUFFER};
    const BindView *longest = group->longest;
    const Resource *owner = longest->resource;
    bool is_array = false;
    for (const BindView *view = group->first; view; view = view->next_alias) {
        is_array |= view->resource->info.is_array;
        if (!ir_is_same_handle(view->type, longest->type))
            ir_unsupported(shader,
                           "%s and %s share texture(%u) but are a %s and a %s, and Metal cannot cast an argument; "
                           "use --msl-argument-buffers, or leave the slots to smelt",
                           resource_describe(shader, owner), resource_describe(shader, view->resource), group->index,
                           longest->type->name, view->type->name);
    }
    if (is_array)
        ir_require(shader, 20, longest->type->kind == IR_TYPE_IMAGE ? 12 : 20, "an array of textures or samplers");

    IrInst *parameter = owner->variable;
    if (is_declarable(longest) && is_array == owner->info.is_array) {
        bind_make_parameter(parameter);
    } else {
        const IrType *type =
            is_array ? ir_array(shader, longest->type, owner->info.count, IR_ARRAY_HANDLES) : longest->type;
        parameter = bind_parameter(shader, type, bind_view_name(shader, longest));
    }
    parameter->variable->attribute =
        bind_attribute(shader, attributes[bind_slot_kind(longest)], group->index, bind_is_interlocked(group));
    for (BindView *view = group->first; view; view = view->next_alias) {
        view->base = parameter;
        view->step = is_array ? BIND_STEP_ELEMENT : BIND_STEP_NONE;
        publish(group, view, parameter);
    }
}

/* The one pointer type that can be cast to every view's. Uniform buffers beside storage buffers move to device space.
 */
static const IrType *common_pointer(Shader *shader, const BindGroup *group) {
    IrSpace space = IR_CONSTANT_SPACE;
    uint32_t qualifiers = IR_CONST;
    for (const BindView *view = group->first; view; view = view->next_alias)
        if (view->type->space == IR_DEVICE) {
            space = IR_DEVICE;
            qualifiers &= view->type->qualifiers;
        }
    for (BindView *view = group->first; view; view = view->next_alias)
        if (view->type->space != space)
            view->type = ir_pointer_like(shader, view->type, IR_DEVICE, view->type->qualifiers | IR_CONST);
    return ir_pointer(shader, ir_basic(shader, IR_VOID, 1), space, space == IR_DEVICE ? qualifiers : 0);
}

/* Gives a view its own cells, filled from the arguments. */
static void gather_pointers(Shader *shader, BindView *view, IrInst *const *parameters) {
    const SmeltResource *info = &view->resource->info;
    IrBuilder b = bind_builder(shader);
    IrInst *pointers[BIND_BUFFER_SLOTS] = {0};
    for (uint32_t i = 0; i < info->count; i++)
        pointers[i] = ir_pointer_cast(&b, view->type, ir_load(&b, parameters[i]));
    if (!info->is_array && view->resource->variable->type->space != IR_THREAD) {
        view->base = pointers[0];
        view->is_buffer = true;
        return;
    }
    IrInst *value = pointers[0];
    if (info->is_array)
        value = ir_build(&b, IR_CONSTRUCT, ir_array(shader, view->type, info->count, IR_ARRAY_PLAIN), info->count,
                         pointers);
    view->base = ir_add_global(shader, ir_pointer(shader, value->type, IR_THREAD, 0), bind_view_name(shader, view));
    ir_add_operand(shader, view->base, value);
    view->step = info->is_array ? BIND_STEP_ELEMENT : BIND_STEP_NONE;
}

static void declare_one_buffer(Shader *shader, const BindGroup *group) {
    BindView *view = group->first;
    IrInst *variable = view->resource->variable;
    view->is_buffer = variable->type->space != IR_THREAD;
    view->base = view->is_buffer ? variable : bind_parameter(shader, view->type, bind_view_name(shader, view));
    bind_make_parameter(view->base);
    view->base->variable->attribute =
        bind_attribute(shader, IR_ATTRIBUTE_BUFFER, group->index, bind_is_interlocked(group));
    publish(group, view, view->base);
}

static void declare_buffers(Shader *shader, const BindGroup *group) {
    const SmeltResource *info = &group->longest->resource->info;
    bool is_shared = group->first != group->last, is_hidden = bind_hides_type(shader, group->first);
    if (!is_shared && !is_hidden && !info->is_array) {
        declare_one_buffer(shader, group);
        return;
    }
    const IrType *type = is_shared || is_hidden ? common_pointer(shader, group) : group->first->type;
    const char *name = bind_view_name(shader, group->first);
    if (is_shared)
        name = arena_format(&shader->arena, "spvBufferAliasSet%uBinding%u", info->set, info->binding);
    else if (is_hidden)
        name = arena_format(&shader->arena, "%s_vp", name);

    IrInst *parameters[BIND_BUFFER_SLOTS] = {0};
    for (uint32_t i = 0; i < info->count; i++) {
        parameters[i] =
            bind_parameter(shader, type, info->is_array ? arena_format(&shader->arena, "%s_%u", name, i) : name);
        parameters[i]->variable->attribute =
            bind_attribute(shader, IR_ATTRIBUTE_BUFFER, group->index + i, bind_is_interlocked(group));
    }
    for (BindView *view = group->first; view; view = view->next_alias) {
        gather_pointers(shader, view, parameters);
        publish(group, view, parameters[0]);
    }
}

static bool is_discrete(const Resource *resource) {
    return !resource->is_heap && !resource->views[RESOURCE_MAIN]->slot.info.container;
}

/* Sizes and swizzles are indexed by slot. Their buffers are claimed before any slot is chosen. */
static void place_words(Shader *shader, const Resource *resource) {
    for (ResourcePart part = RESOURCE_SIZE; part <= RESOURCE_SWIZZLE; part++) {
        BindView *view = resource->views[part];
        if (!view || view->base || resource->is_heap || resource_is_unsized(resource))
            continue;
        BindAux *aux = bind_word_buffer(shader, part == RESOURCE_SIZE ? SMELT_AUX_BUFFER_SIZES : SMELT_AUX_SWIZZLES);
        if (resource->info.slot)
            bind_place_word(shader, view, aux, aux->variable, resource->info.slot->index);
    }
}

/* Metal takes it that no two buffer arguments overlap. */
static void warn_of_aliased_arguments(Shader *shader, const BindGroups *groups) {
    const Resource *first = NULL;
    list_for_each (BindGroup *, group, &groups->list) {
        const Resource *resource = (*group)->longest->resource;
        if (!resource->info.layout || !spirv_has(resource->variable->variable->notes, SpvDecorationAliased))
            continue;
        if (first && (first->info.use | resource->info.use) & (SMELT_USE_WRITE | SMELT_USE_ATOMIC))
            ir_warn(shader,
                    "%s and %s are marked Aliased, but Metal assumes that its buffer arguments do not overlap; bind "
                    "separate memory, or use --msl-argument-buffers",
                    resource_describe(shader, first), resource_describe(shader, resource));
        first = first ? first : resource;
    }
}

void bind_discrete(Shader *shader) {
    BindGroups groups = {0};
    resource_for_each (resource, shader)
        if (is_discrete(resource)) {
            group_views(shader, &groups, resource);
            place_words(shader, resource);
        }
    if (shader->has_aliased_buffers)
        warn_of_aliased_arguments(shader, &groups);
    list_for_each (BindGroup *, group, &groups.list)
        if (!(*group)->automatic)
            claim(shader, *group);
    list_for_each (BindGroup *, group, &groups.list) {
        if ((*group)->automatic)
            claim(shader, *group);
        if (resource_is_unsized((*group)->longest->resource))
            declare_unsized(shader, *group);
        else if (bind_slot_kind((*group)->longest) == SMELT_SLOT_BUFFER)
            declare_buffers(shader, *group);
        else
            declare_handles(shader, *group);
    }
    resource_for_each (resource, shader)
        place_words(shader, resource);
}
