/* Lists the members of an argument buffer, and gives each its id. */
#include "bind/argument_set.h"

#include <stdlib.h>

enum { LARGEST_ID = 1 << 26 };

/* A Binding decoration is one number, so it cannot also place what comes with a texture. */
uint32_t bind_requested_id(const Shader *shader, const BindView *view) {
    if (!view || view->base || (view->part != RESOURCE_MAIN && !view->resource->mapping))
        return SMELT_NONE;
    return bind_requested_index(shader, view);
}

static void group_views(Shader *shader, BindGroups *groups, Resource *resource) {
    for (size_t i = 0; i < COUNT_OF(bind_bound_parts); i++) {
        BindView *view = resource->views[bind_bound_parts[i]];
        if (!view || view->base)
            continue;
        SmeltSlotKind kind = bind_slot_kind(view);
        uint32_t id = bind_requested_id(shader, view);
        if (i > 0 && id != SMELT_NONE &&
            (resource_is_unsized(resource) || id == bind_requested_index(shader, resource->views[RESOURCE_MAIN])))
            ir_unsupported(
                shader,
                "the mapping of %s puts two of its parts on one id; give each its own, and an unsized array its count",
                resource_describe(shader, resource));
        if (i > 0 && resource_is_unsized(resource))
            continue;
        uint64_t family = kind == SMELT_SLOT_SAMPLER ? RESOURCE_SAMPLER : view->part;
        bind_join(shader, groups, view, id, id == SMELT_NONE ? 1 + family : ((uint64_t)id + 1) << 32);
    }
}

/* Metal gives an id to each scalar, vector and matrix of an inline block. */
static uint64_t count_leaves(Shader *shader, const IrType *type) {
    ir_spend(shader, 1);
    uint64_t count = type->kind == IR_TYPE_ARRAY ? count_leaves(shader, type->element) * (type->count ? type->count : 1)
                                                 : type->kind != IR_TYPE_STRUCT;
    for (uint32_t i = 0; type->kind == IR_TYPE_STRUCT && i < type->record->members.count; i++)
        count += count_leaves(shader, type->record->members.items[i].type);
    return count < LARGEST_ID ? count : LARGEST_ID;
}

static void add_entry(Set *set, Entry entry) {
    entry.order = set->entries.count;
    entry.slot.info.automatic = entry.id == SMELT_NONE;
    list_push(&set->shader->arena, &set->entries, entry);
}

static void add_word_entry(Set *set, ResourcePart part, uint32_t binding) {
    list_for_each (Resource *, resource, &set->resources) {
        const BindView *view = (*resource)->views[part];
        bool is_in_record = part == RESOURCE_SIZE && resource_is_unsized(*resource) &&
                            set->shader->options->runtime_array_rich_descriptor;
        if (view && !is_in_record) {
            add_entry(set, (Entry){.words = part, .id = mapped_buffer(set, binding), .id_count = 1});
            return;
        }
    }
}

/* In the order of automatic ids. An unsized array has no end, so it comes last. */
static void list_entries(Set *set) {
    BindGroups groups = {0};
    list_for_each (Resource *, resource, &set->resources)
        group_views(set->shader, &groups, *resource);
    list_for_each (BindGroup *, group, &groups.list)
        if ((*group)->longest->resource->info.count && !is_inline(*group))
            add_entry(set, (Entry){*group, .id = (*group)->index, .id_count = (*group)->longest->resource->info.count});
    list_for_each (BindGroup *, group, &groups.list)
        if (is_inline(*group)) {
            const BindView *view = (*group)->longest;
            if (view->resource->info.is_array || !view->type->layout)
                ir_unsupported(set->shader, "%s is not a single block, so it cannot be an inline uniform block",
                               resource_describe(set->shader, view->resource));
            uint64_t leaves = count_leaves(set->shader, ir_stored_type(view->type));
            add_entry(set, (Entry){*group, .id = (*group)->index, .id_count = leaves ? (uint32_t)leaves : 1});
        }
    add_word_entry(set, RESOURCE_SWIZZLE, SMELT_SWIZZLE_BUFFER_BINDING);
    add_word_entry(set, RESOURCE_SIZE, SMELT_SIZE_BUFFER_BINDING);
    list_for_each (BindGroup *, group, &groups.list)
        if (resource_is_unsized((*group)->longest->resource))
            add_entry(set, (Entry){*group, .id = (*group)->index, .id_count = 1});
}

static const char *describe_entry(Shader *shader, const Entry *entry) {
    if (entry->group)
        return resource_describe(shader, entry->group->longest->resource);
    return entry->words == RESOURCE_SIZE ? "the set's size buffer" : "the set's swizzle buffer";
}

static int compare_entries(const void *left_entry, const void *right_entry) {
    const Entry *left = left_entry, *right = right_entry;
    if (left->id != right->id)
        return left->id < right->id ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

static uint32_t id_after(Shader *shader, const Entry *entry) {
    if (entry->id > LARGEST_ID || entry->id_count > LARGEST_ID - entry->id)
        ir_over_limit(shader, "%s ends past id %u of its argument buffer", describe_entry(shader, entry), LARGEST_ID);
    return entry->id + entry->id_count;
}

/* Automatic ids follow all those that the caller chose. */
void bind_choose_ids(Set *set) {
    Shader *shader = set->shader;
    list_entries(set);
    uint32_t next = 0;
    list_for_each (Entry, entry, &set->entries)
        if (entry->id != SMELT_NONE && id_after(shader, entry) > next)
            next = id_after(shader, entry);
    list_for_each (Entry, entry, &set->entries)
        if (entry->id == SMELT_NONE) {
            entry->id = next;
            next = id_after(shader, entry);
        }
    qsort(set->entries.items, set->entries.count, sizeof(Entry), compare_entries);

    for (uint32_t i = 1; i < set->entries.count; i++) {
        const Entry *before = &set->entries.items[i - 1], *entry = before + 1;
        if (is_unsized(before))
            ir_unsupported(shader,
                           "%s is an unsized array, so %s cannot follow it in their argument buffer; give the array "
                           "a count with --map-binding",
                           describe_entry(shader, before), describe_entry(shader, entry));
        if (id_after(shader, before) > entry->id)
            ir_unsupported(shader, "%s and %s both land on id(%u); give one of them another id with --map-binding",
                           describe_entry(shader, before), describe_entry(shader, entry), entry->id);
    }
}
