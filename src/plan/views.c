/* What the models share about views: their types, names and requested slots, and the groups that overlap. */
#include "plan/plan.h"

const PlanPart plan_bound_parts[5] = {PLAN_MAIN, PLAN_PLANE_1, PLAN_PLANE_2, PLAN_SAMPLER, PLAN_ATOMIC_BUFFER};

/* The image passes decide a texture's type by spelling it. */
static void describe_texture(SmeltImage *image, const char *spelling) {
    static const char *const shapes[] = {"1d<",   "1d_array<",   "2d<", "2d_array<",    "2d_ms<",
                                         "cube<", "cube_array<", "3d<", "2d_ms_array<", "_buffer<"};
    image->depth = strncmp(spelling, "depth", strlen("depth")) == 0;
    const char *shape = spelling + strlen(image->depth ? "depth" : "texture");
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (strncmp(shape, shapes[i], strlen(shapes[i])) == 0)
            image->type = (SmeltTextureType)i;
}

static const IrType *main_type(Shader *shader, const PlanResource *resource) {
    const IrType *pointer = plan_element_pointer(shader, resource->variable);
    if (pointer->space == IR_THREAD)
        return pointer->element;
    return ir_pointer_like(shader, pointer, (IrSpace)pointer->space, pointer->qualifiers & ~(uint32_t)IR_RESTRICT);
}

void plan_open_views(Shader *shader, PlanResource *resource) {
    const IrType *type = resource->parts[PLAN_MAIN] = main_type(shader, resource);
    if (type->kind == IR_TYPE_IMAGE && type->name)
        describe_texture(&resource->image, type->name);

    /* These keep their slots whether the code needs them or not. */
    if (resource->info.kind == SMELT_RESOURCE_COMBINED_SAMPLER) {
        resource->parts[PLAN_SAMPLER] = ir_sampler(shader);
        for (uint32_t plane = 1; resource->sampler && resource->sampler->ycbcr && plane < resource->sampler->planes;
             plane++)
            if (!resource->parts[PLAN_PLANE_1 + plane - 1])
                resource->parts[PLAN_PLANE_1 + plane - 1] = type;
    }

    for (PlanPart part = PLAN_MAIN; part < PLAN_PART_COUNT; part++) {
        if (!resource->parts[part])
            continue;
        resource->views[part] = arena_new(&shader->arena, PlanView);
        *resource->views[part] = (PlanView){.resource = resource, .part = part, .type = resource->parts[part]};
    }
}

SmeltSlotKind plan_slot_kind(const PlanView *view) {
    switch (view->type->kind) {
    case IR_TYPE_POINTER: return SMELT_SLOT_BUFFER;
    case IR_TYPE_IMAGE: return SMELT_SLOT_TEXTURE;
    case IR_TYPE_SAMPLER: return SMELT_SLOT_SAMPLER;
    case IR_TYPE_NAMED: return SMELT_SLOT_ACCELERATION_STRUCTURE;
    default: return SMELT_SLOT_WORD;
    }
}

const char *plan_part_name(Shader *shader, const char *name, PlanPart part) {
    const char *suffixes[PLAN_PART_COUNT] = {
        "", shader->options->combined_sampler_suffix, "_atomic", "Plane1", "Plane2", "Size", "Swizzle", "Offset"};
    return part == PLAN_MAIN ? name : arena_format(&shader->arena, "%s%s", name, suffixes[part]);
}

const char *plan_view_name(Shader *shader, const PlanView *view) {
    return plan_part_name(shader, view->resource->variable->name, view->part);
}

uint32_t plan_requested_index(const Shader *shader, const PlanView *view) {
    SmeltSlotKind kind = plan_slot_kind(view);
    const PlanResource *resource = view->resource;
    const SmeltBinding *mapping = resource->mapping;
    uint32_t index = SMELT_NONE;
    if (mapping)
        index = kind == SMELT_SLOT_TEXTURE   ? mapping->texture
                : kind == SMELT_SLOT_SAMPLER ? mapping->sampler
                                             : mapping->buffer;
    /* An unsized array is a buffer, which SPIRV-Cross's callers number as they would its elements. */
    if (index == SMELT_NONE && mapping && plan_is_unsized(resource) && view->part == PLAN_MAIN)
        index = mapping->buffer;
    if (index == SMELT_NONE && shader->options->enable_decoration_binding &&
        resource->info.kind != SMELT_RESOURCE_PUSH_CONSTANTS)
        index = resource->info.binding;
    if (index == SMELT_NONE || (view->part != PLAN_PLANE_1 && view->part != PLAN_PLANE_2))
        return index;
    uint64_t plane_index = index + (uint64_t)resource->info.count * (view->part - PLAN_PLANE_1 + 1);
    return plane_index < SMELT_NONE ? (uint32_t)plane_index : SMELT_NONE - 1;
}

const char *plan_attribute(Shader *shader, const char *kind, uint32_t index, bool interlocked) {
    if (interlocked)
        ir_require(shader, 20, 20, "a raster order group");
    return arena_format(&shader->arena, "%s(%u)%s", kind, index, interlocked ? ", raster_order_group(0)" : "");
}

void plan_publish(PlanView *view, PlanSlot slot) {
    SmeltResource *info = &view->resource->info;
    const SmeltSlot **fields[PLAN_PART_COUNT] = {&info->slot,      &info->sampler,       &info->atomic_buffer,
                                                 &info->planes[0], &info->planes[1],     &info->size,
                                                 &info->swizzle,   &info->dynamic_offset};
    view->slot = slot;
    *fields[view->part] = &view->slot.info;
}

static bool holds_pointer(Shader *shader, const SmeltLayout *layout) {
    ir_spend(shader, 1);
    while (layout->kind == SMELT_LAYOUT_ARRAY)
        layout = layout->element;
    for (uint32_t i = 0; layout->kind == SMELT_LAYOUT_STRUCT && i < layout->count; i++)
        if (holds_pointer(shader, ((const PlanLayout *)layout)->members[i].layout))
            return true;
    return layout->kind == SMELT_LAYOUT_POINTER;
}

bool plan_hides_type(Shader *shader, const PlanView *view) {
    const SmeltLayout *layout = view->resource->info.layout;
    return shader->options->replace_recursive_inputs && layout && holds_pointer(shader, layout);
}

/* Of views of one length, a buffer is the one to declare, as SPIRV-Cross has it. */
static uint32_t rank(const PlanView *view) {
    uint32_t length = plan_is_unsized(view->resource) ? PLAN_MOST_DESCRIPTORS + 1 : view->resource->info.count;
    return 2 * length + (plan_slot_kind(view) == SMELT_SLOT_BUFFER);
}

/* Unless their front end shifts them, HLSL's b0, t0 and u0 all get binding 0. */
static void warn_of_merged_registers(Shader *shader, const PlanResource *first, const PlanResource *second) {
    if (shader->module->source_language == SpvSourceLanguageHLSL && !plan_is_unsized(first) &&
        (first->info.kind != second->info.kind || first->read_only != second->read_only))
        ir_warn(shader,
                "%s and %s are views of one slot; if they are different registers, shift their bindings when compiling "
                "the HLSL, or use --d3d-layout",
                plan_describe(shader, first), plan_describe(shader, second));
}

void plan_join(Shader *shader, PlanGroups *groups, PlanView *view, uint32_t index, uint64_t key) {
    const SmeltResource *info = &view->resource->info;
    MapKey binding = {(uint64_t)info->set << 32 | info->binding, key};
    bool can_share = key && info->binding != SMELT_NONE;
    PlanGroup *group = can_share ? map_get(&groups->by_binding, binding) : NULL;
    if (!group) {
        group = arena_new(&shader->arena, PlanGroup);
        *group = (PlanGroup){view, view, view, index, index == SMELT_NONE};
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

bool plan_is_interlocked(const PlanGroup *group) {
    for (const PlanView *view = group->first; view; view = view->next_alias)
        if (view->resource->interlocked)
            return true;
    return false;
}
