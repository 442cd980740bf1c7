/* Descriptors that are structs: the elements of unsized arrays, and the 24-byte descriptors of heaps and D3D12.
 *
 * Metal has no unions of handles, so each use of a descriptor gets a struct that pads what it does not need:
 *
 *     struct TextureDescriptor { uint2 pad0; texture2d<float> texture; uint2 pad2; };
 */
#include "bind/plan.h"

static bool is_number(const BindView *view) {
    return bind_slot_kind(view) == SMELT_SLOT_WORD;
}

static void add_cell(BindRecord *record, BindView *view, uint32_t offset) {
    if (!view || view->base)
        return;
    record->cells[record->count] = view;
    record->offsets[record->count++] = offset;
}

BindRecord bind_packed_record(const Shader *shader, BindView *view) {
    const Resource *resource = view->resource;
    BindRecord record = {.cells = {view}, .count = 1};
    for (size_t i = 1; resource_is_unsized(resource) && i < COUNT_OF(bind_bound_parts); i++)
        add_cell(&record, resource->views[bind_bound_parts[i]], record.count * BIND_CELL_SIZE);
    record.size = record.count * BIND_CELL_SIZE;
    bool is_storage =
        resource->info.kind == SMELT_RESOURCE_STORAGE_BUFFER || (resource->raw && view->type->kind == IR_TYPE_POINTER);
    if (shader->options->runtime_array_rich_descriptor && resource_is_unsized(resource) && is_storage) {
        add_cell(&record, resource->views[RESOURCE_SIZE], record.size);
        record.size += BIND_CELL_SIZE;
    }
    return record;
}

BindRecord bind_descriptor_record(BindView *view) {
    BindRecord record = {.cells = {view}, .count = 1, .size = RESOURCE_DESCRIPTOR_SIZE};
    if (view->type->kind == IR_TYPE_IMAGE)
        record.offsets[0] = offsetof(SmeltDescriptor, texture);
    if (view->type->kind == IR_TYPE_SAMPLER) {
        add_cell(&record, view->resource->views[RESOURCE_LOD_BIAS], offsetof(SmeltDescriptor, metadata));
    } else if (view->part == RESOURCE_MAIN) {
        add_cell(&record, view->resource->views[RESOURCE_MIN_LOD], offsetof(SmeltDescriptor, metadata));
        add_cell(&record, view->resource->views[RESOURCE_SIZE], offsetof(SmeltDescriptor, metadata));
        add_cell(&record, view->resource->views[RESOURCE_COUNTER_TEXEL], offsetof(SmeltDescriptor, metadata) + 4);
    }
    return record;
}

void bind_box(Shader *shader, BindView *view) {
    if (view->type->kind != IR_TYPE_NAMED)
        return;
    const BindView *offsets = view->resource->views[RESOURCE_HIT_GROUP_OFFSETS];
    MapKey key = map_key(view->type, offsets != NULL);
    const IrType *header = map_get(&shader->bindings->records, key);
    if (!header) {
        header = ir_struct(shader, "AccelerationStructureHeader");
        ir_add_member(shader, header, (IrMember){.type = view->type, .name = "structure"});
        if (offsets)
            ir_add_member(shader, header, (IrMember){.type = offsets->type, .name = "hitGroupOffsets"});
        map_set(&shader->arena, &shader->bindings->records, key, (void *)header);
    }
    view->type = ir_pointer(shader, header, IR_DEVICE, IR_CONST);
    view->is_boxed = true;
}

void bind_finish_descriptor(Shader *shader, Resource *resource) {
    BindView *own = resource->views[RESOURCE_MAIN], *offsets = resource->views[RESOURCE_HIT_GROUP_OFFSETS];
    if (offsets && own->is_boxed) {
        const IrType *type = offsets->type;
        *offsets = *own;
        offsets->part = RESOURCE_HIT_GROUP_OFFSETS;
        offsets->type = type;
        bind_publish(offsets, own->slot);
    } else if (offsets && !shader->module->rays) { /* a pipeline's host always has this step */
        ir_warn(shader,
                "Metal keeps no hit-group offsets, so the host must bind those of %s as a buffer with a uint for each "
                "instance; reflection has its slot as hit_group_offsets",
                resource_describe(shader, resource));
    }

    if (resource->views[RESOURCE_MIN_LOD])
        bind_publish(resource->views[RESOURCE_MIN_LOD], own->slot);
    BindView *bias = resource->views[RESOURCE_LOD_BIAS], *sampler = resource->views[RESOURCE_SAMPLER];
    if (bias && bias->has_field) {
        bind_publish(bias, (sampler ? sampler : own)->slot);
    } else if (bias && !bias->base) { /* a constexpr sampler has no descriptor */
        bias->base = ir_zero(shader, bias->type);
        bias->is_buffer = true;
    }
}

static const char *field_name(const BindView *view) {
    static const char *const parts[RESOURCE_PART_COUNT] = {NULL,
                                                           "samplerState",
                                                           "atomics",
                                                           "plane1",
                                                           "plane2",
                                                           "size",
                                                           [RESOURCE_COUNTER_TEXEL] = "texel",
                                                           "hitGroupOffsets",
                                                           "lodBias",
                                                           "minLod"};
    static const char *const kinds[] = {"buffer", "texture", "samplerState", "structure"};

    return view->part == RESOURCE_MAIN ? kinds[bind_slot_kind(view)] : parts[view->part];
}

static const char *record_name(Shader *shader, const BindView *view) {
    static const char *const kinds[] = {"Buffer", "Texture", "Sampler", "Structure"};
    const IrStruct *block = view->type->kind == IR_TYPE_POINTER ? view->type->element->record : NULL;
    const char *stem = view->resource->is_counter ? "Counter" : kinds[bind_slot_kind(view)];
    return arena_format(&shader->arena, "%sDescriptor", block && block->name && *block->name ? block->name : stem);
}

const IrType *bind_record_type(Shader *shader, const BindRecord *record) {
    enum { MOST_FIELDS = 2 * RESOURCE_PART_COUNT };
    IrMember fields[MOST_FIELDS] = {{0}};
    uint32_t count = 0;
    for (uint32_t offset = 0, cell = 0; offset < record->size; count++) {
        uint32_t next = cell < record->count ? record->offsets[cell] : record->size;
        if (offset < next) {
            bool is_word = offset % 8 || next - offset < 8;
            fields[count].type = ir_basic(shader, IR_UINT, is_word ? 1 : 2);
            offset += is_word ? 4 : 8;
            continue;
        }
        BindView *view = record->cells[cell++];
        bool is_ordered = view->resource->interlocked && !is_number(view);
        fields[count] =
            (IrMember){view->type, field_name(view),
                       .attribute.modifier = is_ordered ? IR_MODIFIER_RASTER_ORDER_GROUP : IR_MODIFIER_NONE};
        view->has_field = true;
        view->field = count;
        offset += is_number(view) ? 4 : BIND_CELL_SIZE;
    }

    MapKey key = map_key_of_bytes(fields, count * sizeof *fields);
    const IrType *type = map_get(&shader->bindings->records, key);
    if (type)
        return type;
    type = ir_struct(shader, record_name(shader, record->cells[0]));
    for (uint32_t i = 0; i < count; i++) {
        if (!fields[i].name)
            fields[i].name = arena_format(&shader->arena, "pad%u", i);
        ir_add_member(shader, type, fields[i]);
    }
    map_set(&shader->arena, &shader->bindings->records, key, (void *)type);
    return type;
}

void bind_place_records(Shader *shader, const BindRecord *record, IrInst *table, BindStep step, uint32_t first) {
    const IrType *type = bind_record_type(shader, record), *declared = table->type->element;
    if (type != (step == BIND_STEP_ELEMENT ? declared->element : declared)) {
        IrBuilder b = bind_builder(shader);
        table =
            ir_pointer_cast(&b, ir_pointer(shader, type, (IrSpace)table->type->space, table->type->qualifiers), table);
        table = ir_offset(&b, table, ir_uint(shader, first), 0);
        ir_give_name(table, bind_view_name(shader, record->cells[0]));
        step = BIND_STEP_OFFSET;
        first = 0;
    }
    for (uint32_t i = 0; i < record->count; i++) {
        record->cells[i]->base = table;
        record->cells[i]->step = step;
        record->cells[i]->first = first;
    }
}

const IrType *bind_group_record(Shader *shader, const BindGroup *group, uint32_t *size) {
    BindRecord record = bind_packed_record(shader, group->longest);
    for (BindView *view = group->first; view; view = view->next_alias) {
        uint32_t own_size = bind_packed_record(shader, view).size;
        record.size = own_size > record.size ? own_size : record.size;
    }
    *size = record.size;
    return bind_record_type(shader, &record);
}

void bind_place_unsized(Shader *shader, const BindGroup *group, IrInst *table, BindStep step, BindSlot slot) {
    for (BindView *view = group->first; view; view = view->next_alias) {
        BindRecord record = bind_packed_record(shader, view);
        record.size = slot.info.stride;
        bind_place_records(shader, &record, table, step, 0);
        for (uint32_t i = 0; i < record.count; i++) {
            BindSlot own = slot;
            own.info.kind = bind_slot_kind(record.cells[i]);
            own.info.offset += record.offsets[i];
            own.info.index = i == 0 ? slot.info.index : SMELT_NONE;
            bind_publish(record.cells[i], own);
        }
    }
}

void bind_require_tier_2(Shader *shader, const Resource *resource) {
    if (!ir_has_tier_2(shader))
        ir_unsupported(shader, "%s is %s, which needs tier 2 argument buffers; pass --msl-argument-buffer-tier 1%s",
                       resource_describe(shader, resource),
                       resource->is_heap ? "a descriptor heap" : "an unsized array",
                       resource->is_heap ? "" : ", or give it a count with --map-binding");
    ir_require(shader, 20, 20, "an unsized array of descriptors");
}
