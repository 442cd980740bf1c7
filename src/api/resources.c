// Resource reflection: the accessors of smelt_binding.h, and the same facts as JSON.
#include "api/result.h"
#include "bind/plan.h"

const char *smelt_slot_name(const SmeltSlot *slot) {
    const BindSlot *whole = (const BindSlot *)slot;
    if (whole->record)
        return whole->record->record->members.items[whole->member].name;
    return whole->parameter ? whole->parameter->name : NULL;
}

size_t smelt_result_aux_buffer_count(const SmeltResult *result) {
    return result->shader.bindings ? result->shader.bindings->aux_buffers.count : 0;
}

const SmeltAuxBuffer *smelt_result_aux_buffer_at(const SmeltResult *result, size_t index) {
    if (index >= smelt_result_aux_buffer_count(result))
        return NULL;
    return &result->shader.bindings->aux_buffers.items[index]->info;
}

const SmeltAuxBuffer *smelt_result_find_aux_buffer(const SmeltResult *result, SmeltAuxKind kind) {
    const SmeltAuxBuffer *buffer;
    size_t index = 0;
    while ((buffer = smelt_result_aux_buffer_at(result, index)) != NULL && buffer->kind != kind)
        index++;
    return buffer;
}

const SmeltMember *smelt_layout_member_at(const SmeltLayout *layout, size_t index) {
    if (layout->kind != SMELT_LAYOUT_STRUCT || index >= layout->count)
        return NULL;
    return &((const ResourceLayout *)layout)->members[index];
}

size_t smelt_result_resource_count(const SmeltResult *result) {
    return result->shader.resources ? result->shader.resources->list.count : 0;
}

const SmeltResource *smelt_result_resource_at(const SmeltResult *result, size_t index) {
    return index < smelt_result_resource_count(result) ? &result->shader.resources->list.items[index]->info : NULL;
}

// ---- JSON

static void reflect_slot(Json *json, const char *key, const SmeltSlot *slot) {
    static const char *const kinds[] = {"buffer", "texture", "sampler",   "acceleration_structure",
                                        "word",   "inline",  "descriptor"};
    if (!slot)
        return;
    json_open_object(json, key);
    json_string(json, "kind", kinds[slot->kind]);
    json_string(json, "name", smelt_slot_name(slot));
    json_index(json, "index", slot->index);
    if (slot->container) {
        json_unsigned(json, "container", slot->container->number);
        json_unsigned(json, "offset", slot->offset);
        json_unsigned(json, "stride", slot->stride);
    }
    json_close_object(json);
}

static void reflect_aux_buffer(Json *json, const SmeltAuxBuffer *buffer) {
    static const char *const kinds[] = {
        "swizzles",      "indirect_params", "output",          "patch_output",    "tess_factors",
        "buffer_sizes",  "view_mask",       "dynamic_offsets", "input",           "indices",
        "patch_input",   "draw_id",         "reversed_depth",  "argument_buffer", "descriptor_array",
        "resource_heap", "sampler_heap",    "top_level",       "table",           "ray_dispatch",
        "ray_record",    "locks",
    };
    json_open_object(json, NULL);
    json_string(json, "kind", kinds[buffer->kind]);
    json_index(json, "set", buffer->set);
    json_unsigned(json, "size", buffer->size);
    json_string(json, "space", buffer->device ? "device" : "constant");
    reflect_slot(json, "slot", buffer->slot);
    json_close_object(json);
}

static void reflect_image(Json *json, const SmeltImage *image) {
    static const char *const types[] = {
        "1d",    "1d_array", "2d", "2d_array", "2d_multisample", "cube", "cube_array", "3d", "2d_multisample_array",
        "buffer"};
    json_open_object(json, "image");
    json_string(json, "declared_type", types[image->declared_type]);
    json_string(json, "type", types[image->type]);
    json_bool(json, "depth", image->depth);
    json_string(json, "scalar", smelt_scalar_name(image->scalar));
    json_string(json, "format", image->format ? spirv_image_format_name(image->format) : NULL);
    json_close_object(json);
}

// Adds a layout's keys to an object. Structs are listed apart, as nesting them could make the text exponential.
static void reflect_layout(Json *json, const SmeltLayout *layout, const ResourceLayout **structs) {
    static const char *const kinds[] = {"numbers", "array", "struct", "pointer"};
    json_string(json, "type",
                layout->kind == SMELT_LAYOUT_NUMBERS ? smelt_scalar_name(layout->scalar) : kinds[layout->kind]);
    json_unsigned(json, "size", layout->size);
    if (layout->kind == SMELT_LAYOUT_NUMBERS) {
        json_unsigned(json, "rows", layout->rows);
        json_unsigned(json, "columns", layout->columns);
        if (layout->columns > 1) {
            json_unsigned(json, "stride", layout->stride);
            json_bool(json, "row_major", layout->row_major);
        }
    } else if (layout->kind == SMELT_LAYOUT_ARRAY) {
        json_unsigned(json, "count", layout->count);
        json_unsigned(json, "stride", layout->stride);
        json_open_object(json, "element");
        reflect_layout(json, layout->element, structs);
        json_close_object(json);
    } else if (layout->kind == SMELT_LAYOUT_STRUCT) {
        const ResourceLayout *whole = (const ResourceLayout *)layout;
        structs[whole->number] = whole;
        json_unsigned(json, "struct", whole->number);
    }
}

static void reflect_struct(Json *json, const ResourceLayout *layout, const ResourceLayout **structs) {
    json_open_object(json, NULL);
    json_string(json, "name", layout->info.name);
    json_unsigned(json, "size", layout->info.size);
    json_open_array(json, "members");
    for (uint32_t i = 0; i < layout->info.count; i++) {
        json_open_object(json, NULL);
        json_string(json, "name", layout->members[i].name);
        json_unsigned(json, "offset", layout->members[i].offset);
        reflect_layout(json, layout->members[i].layout, structs);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void reflect_use(Json *json, uint32_t use) {
    static const char *const names[] = {"read", "write", "atomic", "sample", "compare", "query"};
    json_open_array(json, "use");
    for (size_t bit = 0; bit < COUNT_OF(names); bit++)
        if (use >> bit & 1)
            json_string(json, NULL, names[bit]);
    json_close_array(json);
}

static void reflect_resource(Json *json, const SmeltResource *resource, const ResourceLayout **structs) {
    static const char *const kinds[] = {
        "uniform_buffer",   "storage_buffer",   "push_constants",         "sampled_image",
        "storage_image",    "combined_sampler", "uniform_texel_buffer",   "storage_texel_buffer",
        "input_attachment", "sampler",          "acceleration_structure",
    };
    json_open_object(json, NULL);
    json_string(json, "name", resource->name);
    json_unsigned(json, "spirv_id", resource->spirv_id);
    json_string(json, "kind", kinds[resource->kind]);
    json_index(json, "set", resource->set);
    json_index(json, "binding", resource->binding);
    if (resource->d3d_register != SMELT_NONE) {
        Arena *arena = json->text.arena;
        json_string(json, "register",
                    arena_format(arena, "%c%u", "tubs"[resource->d3d_class], resource -> d3d_register));
        json_unsigned(json, "space", resource->d3d_space);
    }
    json_bool(json, "is_array", resource->is_array);
    json_unsigned(json, "count", resource->count);
    json_bool(json, "used", resource->used);
    reflect_use(json, resource->use);
    if (resource->counter_of)
        json_unsigned(json, "counter_of", resource->counter_of->spirv_id);
    if (resource->image)
        reflect_image(json, resource->image);
    if (resource->layout) {
        json_unsigned(json, "min_buffer_size", resource->min_buffer_size);
        json_open_object(json, "layout");
        reflect_layout(json, resource->layout, structs);
        json_close_object(json);
    }
    reflect_slot(json, "slot", resource->slot);
    reflect_slot(json, "sampler", resource->sampler);
    reflect_slot(json, "atomic_buffer", resource->atomic_buffer);
    reflect_slot(json, "plane_1", resource->planes[0]);
    reflect_slot(json, "plane_2", resource->planes[1]);
    reflect_slot(json, "size", resource->size);
    reflect_slot(json, "swizzle", resource->swizzle);
    reflect_slot(json, "dynamic_offset", resource->dynamic_offset);
    reflect_slot(json, "hit_group_offsets", resource->hit_group_offsets);
    reflect_slot(json, "lod_bias", resource->lod_bias);
    reflect_slot(json, "min_lod", resource->min_lod);
    json_close_object(json);
}

void reflect_bindings(Json *json, SmeltResult *result) {
    uint32_t struct_count = result->shader.resources ? result->shader.resources->struct_count : 0;
    const ResourceLayout **structs = arena_array(&result->shader.arena, const ResourceLayout *, struct_count);

    json_open_array(json, "resources");
    for (size_t i = 0; i < smelt_result_resource_count(result); i++)
        reflect_resource(json, smelt_result_resource_at(result, i), structs);
    json_close_array(json);

    // A struct is numbered when it is first reached, so whatever refers to it has been written by its turn.
    json_open_array(json, "structs");
    for (uint32_t i = 0; i < struct_count; i++)
        reflect_struct(json, structs[i], structs);
    json_close_array(json);

    json_open_array(json, "aux_buffers");
    for (size_t i = 0; i < smelt_result_aux_buffer_count(result); i++)
        reflect_aux_buffer(json, smelt_result_aux_buffer_at(result, i));
    json_close_array(json);
}
