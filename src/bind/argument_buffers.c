/* Argument buffers: each descriptor set is a struct, with a member for each slot, by rising id.
 *
 * Of variables that overlap, the longest is declared and the others are casts of it. */
#include "bind/argument_set.h"

/* ---- Declaring the struct */

static const IrType *array_of(Shader *shader, const IrType *cell, uint32_t count) {
    return ir_array(shader, cell, count, ir_is_handle(cell) ? IR_ARRAY_HANDLES : IR_ARRAY_PLAIN);
}

static const IrType *untyped(Shader *shader, IrSpace space) {
    return ir_pointer(shader, ir_basic(shader, IR_VOID, 1), space, 0);
}

/* Returns the member's offset. */
static uint32_t add_member(Set *set, IrMember member, uint32_t size, uint32_t alignment) {
    uint32_t offset = (set->size + alignment - 1) / alignment * alignment;
    if (offset > INT32_MAX || size > INT32_MAX - offset)
        ir_over_limit(set->shader, "the argument buffer of set %u is larger than 2 GiB", set->number);
    ir_add_member(set->shader, set->type, member);
    set->size = offset + size;
    set->alignment = alignment > set->alignment ? alignment : set->alignment;
    return offset;
}

/* What the set layout has at an id that the shader does not use, and for how many ids. */
static const IrType *padding_cell(const Set *set, uint32_t id, uint32_t *count) {
    Shader *shader = set->shader;
    const IrType *cell = untyped(shader, IR_CONSTANT_SPACE);
    list_for_each (const BindingRequest *, request, &shader->options->binding.all) {
        const SmeltBinding *mapping = binding_mapping(*request, shader->info.stage);
        if (!mapping || mapping->set != set->number)
            continue;
        bool is_combined = mapping->content == SMELT_CONTENT_COMBINED;
        uint32_t length = mapping->count ? mapping->count : 1;
        uint32_t starts[] = {is_combined || mapping->content == SMELT_CONTENT_TEXTURE ? mapping->texture : SMELT_NONE,
                             is_combined || mapping->content == SMELT_CONTENT_SAMPLER ? mapping->sampler : SMELT_NONE};
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            uint32_t end = starts[i] > id ? starts[i] - id : length - (id - starts[i]);
            if (starts[i] == SMELT_NONE || (starts[i] <= id && id - starts[i] >= length))
                continue;
            *count = end < *count ? end : *count;
            if (starts[i] <= id)
                cell = i ? ir_sampler(shader) : ir_named(shader, "texture2d<float>", NULL);
        }
    }
    return cell;
}

static void pad_to(Set *set, uint32_t id) {
    Shader *shader = set->shader;
    while (shader->options->pad_argument_buffer_resources && set->next_id < id) {
        uint32_t count = id - set->next_id;
        const IrType *cell = padding_cell(set, set->next_id, &count);
        IrMember member = {count == 1 ? cell : array_of(shader, cell, count),
                           arena_format(&shader->arena, "pad%u", set->next_id),
                           .attribute = bind_attribute(shader, IR_ATTRIBUTE_ID, set->next_id, false)};
        add_member(set, member, count * BIND_CELL_SIZE, BIND_CELL_SIZE);
        set->next_id += count;
    }
}

static void declare_entry(Set *set, Entry *entry) {
    Shader *shader = set->shader;
    const BindView *view = entry->group ? entry->group->longest : NULL;
    uint32_t stride = BIND_CELL_SIZE, count = 1, alignment = BIND_CELL_SIZE;
    IrMember member = {
        .attribute = bind_attribute(shader, IR_ATTRIBUTE_ID, entry->id, view && bind_is_interlocked(entry->group))};
    if (!view) {
        member.name = entry->words == RESOURCE_SIZE ? "spvBufferSizeConstants" : "spvSwizzleConstants";
        member.type = ir_pointer(shader, ir_basic(shader, IR_UINT, 1), IR_CONSTANT_SPACE, 0);
    } else if (is_inline(entry->group)) {
        member.type = ir_stored_type(view->type);
        stride = view->type->layout->size;
        alignment = view->type->layout->alignment;
    } else if (is_unsized(entry)) {
        bind_require_tier_2(shader, view->resource);
        member.type = ir_array(shader, bind_group_record(shader, entry->group, &stride), 0, IR_ARRAY_PLAIN);
        set->aux->info.device = true;
    } else {
        member.type = bind_hides_type(shader, view) ? untyped(shader, (IrSpace)view->type->space) : view->type;
        count = entry->id_count;
        if (view->resource->info.is_array)
            member.type = array_of(shader, member.type, count);
    }
    if (view)
        member.name = bind_view_name(shader, view);

    pad_to(set, entry->id);
    entry->slot.record = set->type;
    entry->slot.member = set->type->record->members.count;
    entry->slot.info.container = &set->aux->info;
    entry->slot.info.index = entry->id;
    entry->slot.info.offset = add_member(set, member, count * stride, alignment);
    entry->slot.info.stride = stride;
    set->next_id = entry->id + entry->id_count;
}

/* ---- Placing the views */

static void place_inline(Shader *shader, const Entry *entry, IrInst *member) {
    IrBuilder b = bind_builder(shader);
    for (BindView *view = entry->group->first; view; view = view->next_alias) {
        if (!view->type->layout || view->resource->info.kind != SMELT_RESOURCE_UNIFORM_BUFFER)
            ir_unsupported(shader, "%s overlaps an inline uniform block", resource_describe(shader, view->resource));
        const IrType *pointer =
            ir_pointer_to_layout(shader, view->type->layout, (IrSpace)member->type->space, member->type->qualifiers);
        view->base = ir_pointer_cast(&b, pointer, member);
        view->is_buffer = true;
        bind_publish(view, entry->slot);
        view->slot.info.kind = SMELT_SLOT_INLINE;
    }
}

static void place_cells(Shader *shader, const Entry *entry, IrInst *member) {
    IrBuilder b = bind_builder(shader);
    for (BindView *view = entry->group->first; view; view = view->next_alias) {
        const SmeltResource *info = &view->resource->info;
        const IrType *type = info->is_array ? array_of(shader, view->type, info->count) : view->type;
        view->base = ir_pointer_cast(
            &b, ir_pointer(shader, type, (IrSpace)member->type->space, member->type->qualifiers), member);
        view->step = info->is_array ? BIND_STEP_ELEMENT : BIND_STEP_NONE;
        bind_publish(view, entry->slot);
        view->slot.info.kind = bind_slot_kind(view);
    }
}

/* Clang warns of a cast between pointers to a constant and to a device pointer. */
static void allow_mixed_spaces(Shader *shader) {
    ir_add_to_preamble(shader, "#pragma clang diagnostic ignored \"-Wincompatible-pointer-types-discards-qualifiers\"");
}

static void check_overlap(Shader *shader, const BindGroup *group) {
    const BindView *longest = group->longest;
    for (const BindView *view = group->first; view; view = view->next_alias) {
        SmeltSlotKind kind = bind_slot_kind(view), declared = bind_slot_kind(longest);
        if (view->type != longest->type && (kind != SMELT_SLOT_BUFFER || declared != SMELT_SLOT_BUFFER))
            ir_require(shader, 30, 30, "letting %s overlap %s", resource_describe(shader, view->resource),
                       resource_describe(shader, longest->resource));
        if (kind == SMELT_SLOT_BUFFER && declared == SMELT_SLOT_BUFFER && view->type->space != longest->type->space)
            allow_mixed_spaces(shader);
        if ((kind == SMELT_SLOT_SAMPLER) != (declared == SMELT_SLOT_SAMPLER) && !view->resource->mapping)
            ir_warn(shader, "--msl-decoration-binding puts %s and %s on one id, which holds either a sampler or not",
                    resource_describe(shader, longest->resource), resource_describe(shader, view->resource));
    }
}

static void place_words(Set *set, const Entry *entry, IrInst *member) {
    SmeltAuxKind kind = entry->words == RESOURCE_SIZE ? SMELT_AUX_BUFFER_SIZES : SMELT_AUX_SWIZZLES;
    BindAux *aux = bind_add_aux(set->shader, kind, set->number, false);
    aux->slot = entry->slot;
    list_for_each (Resource *, resource, &set->resources) {
        BindView *view = (*resource)->views[entry->words];
        if (view && !view->base)
            bind_place_word(set->shader, view, aux, member, (*resource)->info.slot->index);
    }
}

static void place_dynamic_offset(Shader *shader, Resource *resource) {
    SmeltResourceKind kind = resource->info.kind;
    if (!resource->request || !resource->request->dynamic || resource->views[RESOURCE_MAIN]->is_buffer ||
        (kind != SMELT_RESOURCE_UNIFORM_BUFFER && kind != SMELT_RESOURCE_STORAGE_BUFFER))
        return;
    BindView *view = bind_view(shader, resource, RESOURCE_DYNAMIC_OFFSET, ir_basic(shader, IR_UINT, 1));
    BindAux *aux = bind_word_buffer(shader, SMELT_AUX_DYNAMIC_OFFSETS);
    bind_place_word(shader, view, aux, aux->variable, resource->request->dynamic_index);
}

/* A set takes the slot of its own number, and the discrete buffers follow the last set that did. In SPIRV-Cross they
 * follow mapped sets too, and so does a set whose own slot is taken. */
static uint32_t claim_set_slot(const Set *set, uint32_t mapped, const IrInst *variable) {
    Shader *shader = set->shader;
    BindArguments *buffers = &shader->bindings->arguments[SMELT_SLOT_BUFFER];
    bool like_spirv_cross = shader->options->place_like_spirv_cross;
    bool gives_way = like_spirv_cross && buffers->owners && buffers->owners[set->number];
    uint32_t wanted = mapped != SMELT_NONE || gives_way ? mapped : set->number;
    uint32_t index = bind_claim(shader, SMELT_SLOT_BUFFER, wanted, 1, variable);
    if ((mapped == SMELT_NONE || like_spirv_cross) && buffers->next <= index)
        buffers->next = index + 1;
    return index;
}

static IrInst *declare_parameter(Set *set) {
    Shader *shader = set->shader;
    bool is_device = set->aux->info.device;
    const IrType *pointer =
        ir_pointer(shader, set->type, is_device ? IR_DEVICE : IR_CONSTANT_SPACE, is_device ? IR_CONST : 0);
    IrInst *variable = ir_add_global(shader, pointer, arena_format(&shader->arena, "spvDescriptorSet%u", set->number));
    uint32_t mapped = mapped_buffer(set, SMELT_ARGUMENT_BUFFER_BINDING);
    bind_place_aux(shader, set->aux, variable, claim_set_slot(set, mapped, variable), mapped == SMELT_NONE);
    return variable;
}

static void bind_set(Set *set) {
    Shader *shader = set->shader;
    ir_require(shader, 20, 20, "an argument buffer");
    bind_fit_unsized_arrays(set);
    bind_choose_ids(set);
    bool is_device = shader->options->binding.device_sets >> set->number & 1;
    set->aux = bind_add_aux(shader, SMELT_AUX_ARGUMENT_BUFFER, set->number, is_device);
    set->type = ir_struct(shader, arena_format(&shader->arena, "spvDescriptorSetBuffer%u", set->number));
    list_for_each (Entry, entry, &set->entries)
        declare_entry(set, entry);
    set->aux->info.size = (set->size + set->alignment - 1) / set->alignment * set->alignment;

    IrInst *variable = declare_parameter(set);
    IrBuilder b = bind_builder(shader);
    list_for_each (Entry, entry, &set->entries) {
        if (!entry->group)
            continue;
        IrInst *member = ir_member(&b, variable, entry->slot.member);
        if (is_inline(entry->group)) {
            place_inline(shader, entry, member);
        } else if (is_unsized(entry)) {
            bind_place_unsized(shader, entry->group, member, BIND_STEP_ELEMENT, entry->slot);
        } else {
            check_overlap(shader, entry->group);
            place_cells(shader, entry, member);
        }
    }
    list_for_each (Entry, entry, &set->entries)
        if (!entry->group)
            place_words(set, entry, ir_member(&b, variable, entry->slot.member));
    list_for_each (Resource *, resource, &set->resources)
        place_dynamic_offset(shader, *resource);
}

/* On iOS, tier 1 argument buffers cannot hold writable textures, so storage images stay discrete. */
static bool fits_argument_buffer(const Shader *shader, const Resource *resource) {
    const BindView *view = resource->views[RESOURCE_MAIN];
    bool is_storage_image = view->type->kind == IR_TYPE_IMAGE && view->type->image.sampled == 2 &&
                            resource->info.kind != SMELT_RESOURCE_INPUT_ATTACHMENT;
    return !view->base && !resource->is_heap && !(is_storage_image && shader->options->ios && !ir_has_tier_2(shader));
}

void bind_argument_buffers(Shader *shader) {
    for (uint32_t number = 0; number < MAX_ARGUMENT_BUFFERS; number++) {
        if (!options_has_argument_buffer(shader->options, number))
            continue;
        Set set = {.shader = shader, .number = number};
        resource_for_each (resource, shader)
            if (resource->info.set == number && fits_argument_buffer(shader, resource))
                list_push(&shader->arena, &set.resources, resource);
        if (set.resources.count)
            bind_set(&set);
    }
}
