/* What the models share about views: their types, names and requested slots, and the groups that overlap. */
#include "bind/plan.h"

const ResourcePart bind_bound_parts[6] = {RESOURCE_MAIN,    RESOURCE_PLANE_1,       RESOURCE_PLANE_2,
                                          RESOURCE_SAMPLER, RESOURCE_ATOMIC_BUFFER, RESOURCE_HIT_GROUP_OFFSETS};

static const IrType *main_type(Shader *shader, const Resource *resource) {
    const IrType *pointer = resource_element_pointer(shader, resource->variable);
    if (pointer->space == IR_THREAD)
        return pointer->element;
    return ir_pointer_like(shader, pointer, (IrSpace)pointer->space, pointer->qualifiers & ~(uint32_t)IR_RESTRICT);
}

BindView *bind_view(Shader *shader, Resource *resource, ResourcePart part, const IrType *type) {
    if (!resource->views[part]) {
        resource->views[part] = arena_new(&shader->arena, BindView);
        *resource->views[part] = (BindView){.resource = resource, .part = part, .type = type};
    }
    return resource->views[part];
}

void bind_open_views(Shader *shader, Resource *resource) {
    const IrType *type = bind_view(shader, resource, RESOURCE_MAIN, main_type(shader, resource))->type;
    if (resource->info.kind != SMELT_RESOURCE_COMBINED_SAMPLER)
        return;
    /* These keep their slots whether the code needs them or not. */
    bind_view(shader, resource, RESOURCE_SAMPLER, ir_sampler(shader));
    uint32_t planes = resource->sampler && resource->sampler->ycbcr ? resource->sampler->planes : 1;
    for (uint32_t plane = 1; plane < planes; plane++)
        bind_view(shader, resource, (ResourcePart)(RESOURCE_PLANE_1 + plane - 1), type);
}

SmeltSlotKind bind_slot_kind(const BindView *view) {
    switch (view->type->kind) {
    case IR_TYPE_POINTER: return SMELT_SLOT_BUFFER;
    case IR_TYPE_IMAGE: return SMELT_SLOT_TEXTURE;
    case IR_TYPE_SAMPLER: return SMELT_SLOT_SAMPLER;
    case IR_TYPE_NAMED: return SMELT_SLOT_ACCELERATION_STRUCTURE;
    default: return SMELT_SLOT_WORD;
    }
}

const char *bind_part_name(Shader *shader, const char *name, ResourcePart part) {
    const char *suffixes[RESOURCE_PART_COUNT] = {"",        shader->options->combined_sampler_suffix,
                                                 "_atomic", "Plane1",
                                                 "Plane2",  "Size",
                                                 "Swizzle", "Offset",
                                                 "Texel",   "HitGroupOffsets",
                                                 "Bias",    "MinLod",
                                                 "Depth",   "Bound",
                                                 "Position"};
    return part == RESOURCE_MAIN ? name : arena_join(&shader->arena, name, "", suffixes[part]);
}

const char *bind_view_name(Shader *shader, const BindView *view) {
    return bind_part_name(shader, view->resource->variable->name, view->part);
}

/* Vulkan gives push constants no binding, but SPIRV-Cross's callers decorate them to choose their slot. They also set
 * the top bit of a binding to leave the choice open. */
static uint32_t decorated_index(const Shader *shader, const Resource *resource) {
    bool is_push = resource->info.kind == SMELT_RESOURCE_PUSH_CONSTANTS;
    if (!shader->options->place_like_spirv_cross)
        return is_push ? SMELT_NONE : resource->info.binding;
    uint32_t binding = is_push ? spirv_decoration(resource->variable->variable->notes, SpvDecorationBinding, SMELT_NONE)
                               : resource->info.binding;
    return binding <= INT32_MAX ? binding : SMELT_NONE;
}

uint32_t bind_requested_index(const Shader *shader, const BindView *view) {
    SmeltSlotKind kind = bind_slot_kind(view);
    const Resource *resource = view->resource;
    const SmeltBinding *mapping = resource->mapping;
    uint32_t index = SMELT_NONE;
    if (view->part == RESOURCE_HIT_GROUP_OFFSETS) /* a mapping's one buffer is the structure */
        return SMELT_NONE;
    if (mapping)
        index = kind == SMELT_SLOT_TEXTURE   ? mapping->texture
                : kind == SMELT_SLOT_SAMPLER ? mapping->sampler
                                             : mapping->buffer;
    /* An unsized array is a buffer, which SPIRV-Cross's callers number as they would its elements. */
    if (index == SMELT_NONE && mapping && resource_is_unsized(resource) && view->part == RESOURCE_MAIN)
        index = mapping->buffer;
    if (index == SMELT_NONE && shader->options->enable_decoration_binding)
        index = decorated_index(shader, resource);
    if (index == SMELT_NONE || (view->part != RESOURCE_PLANE_1 && view->part != RESOURCE_PLANE_2))
        return index;
    uint64_t plane_index = index + (uint64_t)resource->info.count * (view->part - RESOURCE_PLANE_1 + 1);
    return plane_index < SMELT_NONE ? (uint32_t)plane_index : SMELT_NONE - 1;
}

IrAttribute bind_attribute(Shader *shader, IrAttributeKind kind, uint32_t index, bool interlocked) {
    IrAttribute attribute = ir_numbered_attribute(kind, index);
    if (interlocked) {
        ir_require(shader, 20, 20, "a raster order group");
        attribute.modifier = IR_MODIFIER_RASTER_ORDER_GROUP;
    }
    return attribute;
}

void bind_publish(BindView *view, BindSlot slot) {
    SmeltResource *info = &view->resource->info;
    const SmeltSlot **fields[RESOURCE_PART_COUNT] = {
        &info->slot,      &info->sampler,        &info->atomic_buffer,
        &info->planes[0], &info->planes[1],      &info->size,
        &info->swizzle,   &info->dynamic_offset, [RESOURCE_HIT_GROUP_OFFSETS] = &info->hit_group_offsets,
        &info->lod_bias,  &info->min_lod};
    view->slot = slot;
    *fields[view->part] = &view->slot.info;
}

static bool holds_pointer(Shader *shader, const SmeltLayout *layout) {
    ir_spend(shader, 1);
    while (layout->kind == SMELT_LAYOUT_ARRAY)
        layout = layout->element;
    for (uint32_t i = 0; layout->kind == SMELT_LAYOUT_STRUCT && i < layout->count; i++)
        if (holds_pointer(shader, ((const ResourceLayout *)layout)->members[i].layout))
            return true;
    return layout->kind == SMELT_LAYOUT_POINTER;
}

bool bind_hides_type(Shader *shader, const BindView *view) {
    const SmeltLayout *layout = view->resource->info.layout;
    return shader->options->replace_recursive_inputs && layout && holds_pointer(shader, layout);
}

/* Of views of one length, a buffer is the one to declare, as SPIRV-Cross has it. */
static uint32_t rank(const BindView *view) {
    uint32_t length = resource_is_unsized(view->resource) ? RESOURCE_MOST_DESCRIPTORS + 1 : view->resource->info.count;
    return 2 * length + (bind_slot_kind(view) == SMELT_SLOT_BUFFER);
}

/* Unless their front end shifts them, HLSL's b0, t0 and u0 all get binding 0. */
static void warn_of_merged_registers(Shader *shader, const Resource *first, const Resource *second) {
    if (shader->module->source_language == SpvSourceLanguageHLSL && !resource_is_unsized(first) &&
        (first->info.kind != second->info.kind || first->read_only != second->read_only))
        ir_warn(shader,
                "%s and %s are views of one slot; if they are different registers, shift their bindings when compiling "
                "the HLSL, or use --d3d-layout",
                resource_describe(shader, first), resource_describe(shader, second));
}

void bind_join(Shader *shader, BindGroups *groups, BindView *view, uint32_t index, uint64_t key) {
    const SmeltResource *info = &view->resource->info;
    MapKey binding = {(uint64_t)info->set << 32 | info->binding, key};
    bool can_share = key && info->binding != SMELT_NONE;
    BindGroup *group = can_share ? map_get(&groups->by_binding, binding) : NULL;
    if (!group) {
        group = arena_new(&shader->arena, BindGroup);
        *group = (BindGroup){view, view, view, index, index == SMELT_NONE};
        list_push(&shader->arena, &groups->list, group);
        if (can_share)
            map_set(&shader->arena, &groups->by_binding, binding, group);
        return;
    }
    warn_of_merged_registers(shader, group->first->resource, view->resource);
    group->last = group->last->next_alias = view;
    if (rank(view) > rank(group->longest))
        group->longest = view;
}

bool bind_is_interlocked(const BindGroup *group) {
    for (const BindView *view = group->first; view; view = view->next_alias)
        if (view->resource->interlocked)
            return true;
    return false;
}
