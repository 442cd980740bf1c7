// How Metal hands bound resources to an entry point, and numbers the members of an argument buffer.
#include "base/keep.h"
#include "base/text.h"
#include "host/device.h"
#include "runtime/memory.h"
#include "runtime/texture.h"

#include <string.h>

enum { THREADGROUP_MEMORY_SIZE = 32 * 1024 };

static const char *const attribute_names[] = {
    [SLOT_BUFFER] = "buffer", [SLOT_TEXTURE] = "texture", [SLOT_SAMPLER] = "sampler"};

static const MslType *innermost(const MslType *type, uint32_t *count) {
    for (*count = 1; type->kind == MSL_ARRAY; type = type->element)
        *count *= (uint32_t)type->length;
    return type;
}

SlotKind slot_kind(const MslType *type) {
    uint32_t count;
    type = innermost(type, &count);
    if (type->kind == MSL_POINTER || type->kind == MSL_REFERENCE)
        return type->space == MSL_THREADGROUP ? SLOT_NONE : SLOT_BUFFER;
    if (type->kind != MSL_LIBRARY)
        return SLOT_NONE;
    if (string_starts_with(type->name, "texture") || string_starts_with(type->name, "depth"))
        return SLOT_TEXTURE;
    if (string_equals(type->name, "acceleration_structure"))
        return SLOT_BUFFER;
    return string_equals(type->name, "sampler") ? SLOT_SAMPLER : SLOT_NONE;
}

static bool overlaps(const MslVariable *parameter, int64_t first, uint32_t slot) {
    uint32_t count;
    innermost(parameter->type, &count);
    return slot >= first && slot < first + count;
}

static bool is_claimed(const MslEntry *entry, SlotKind kind, uint32_t slot) {
    for (size_t i = 0; i < entry->parameter_count; i++) {
        const MslAttribute *attribute = msl_attribute(&entry->parameters[i], attribute_names[kind]);
        if (attribute && overlaps(&entry->parameters[i], attribute->value, slot))
            return true;
    }
    return false;
}

SlotKind parameter_slot(const MslEntry *entry, size_t parameter, uint32_t *slot) {
    SlotKind kind = slot_kind(entry->parameters[parameter].type);
    if (kind == SLOT_NONE)
        return kind;
    const MslAttribute *attribute = msl_attribute(&entry->parameters[parameter], attribute_names[kind]);
    *slot = attribute ? (uint32_t)attribute->value : 0;
    for (size_t i = 0; !attribute && i <= parameter; i++) {
        const MslVariable *earlier = &entry->parameters[i];
        if (slot_kind(earlier->type) != kind || msl_attribute(earlier, attribute_names[kind]))
            continue;
        while (is_claimed(entry, kind, *slot))
            ++*slot;
        uint32_t count;
        innermost(earlier->type, &count);
        *slot += i < parameter ? count : 0;
    }
    return kind;
}

static void *pointer_argument(void *address) {
    void **argument = KEEP(void *, 1);
    *argument = address;
    return (void *)argument;
}

static void *handles_argument(const MslVariable *parameter, const void *handles, uint32_t first, uint32_t limit) {
    uint64_t *argument = KEEP(uint64_t, parameter->type->size / sizeof *argument);
    uint32_t count;
    bool is_depth = string_starts_with(innermost(parameter->type, &count)->name, "depth");
    for (size_t i = 0; i < parameter->type->size / sizeof *argument && first + i < limit; i++) {
        memcpy(&argument[i], (const uint8_t *)handles + (first + i) * sizeof *argument, sizeof *argument);
        if (is_depth)
            texture_declare_as_depth(argument[i]);
    }
    return argument;
}

void **slots_arguments(const Slots *slots, const MslEntry *entry) {
    void **arguments = KEEP(void *, entry->parameter_count);
    for (size_t i = 0; i < entry->parameter_count; i++) {
        const MslVariable *parameter = &entry->parameters[i];
        uint32_t slot;
        switch (parameter_slot(entry, i, &slot)) {
        case SLOT_TEXTURE: arguments[i] = handles_argument(parameter, slots->textures, slot, TEXTURE_SLOTS); break;
        case SLOT_SAMPLER: arguments[i] = handles_argument(parameter, slots->samplers, slot, SAMPLER_SLOTS); break;
        case SLOT_BUFFER:
            if (parameter->type->kind == MSL_ARRAY) {
                arguments[i] = handles_argument(parameter, (const void *)slots->buffers, slot, BUFFER_SLOTS);
                break;
            }
            arguments[i] =
                pointer_argument(slot < BUFFER_SLOTS && slots->buffers[slot]
                                     ? slots->buffers[slot]
                                     : memory_unbound(keep_format("'%s' [[buffer(%u)]]", parameter->name, slot)));
            break;
        case SLOT_NONE:
            if (parameter->type->space == MSL_THREADGROUP) {
                void *bytes = memory_allocate("threadgroup memory", THREADGROUP_MEMORY_SIZE);
                memory_watch(bytes, NULL);
                arguments[i] = pointer_argument(bytes);
            }
        }
    }
    return arguments;
}

typedef struct {
    EncodedMember *members;
    size_t count;
    uint32_t next_id;
} Encoder;

static void list_members(Encoder *encoder, const MslType *structure, size_t offset) {
    uint32_t first_id = encoder->next_id;
    for (size_t i = 0; i < structure->member_count; i++) {
        const MslVariable *member = &structure->members[i];
        const MslAttribute *id = msl_attribute(member, "id");
        encoder->next_id = id ? first_id + (uint32_t)id->value : encoder->next_id;
        EncodedMember encoded = {.id = encoder->next_id, .offset = offset + member->byte_offset};
        encoded.type = innermost(member->type, &encoded.count);
        if (encoded.type->kind == MSL_STRUCT) {
            for (uint32_t element = 0; element < encoded.count; element++)
                list_members(encoder, encoded.type, encoded.offset + element * encoded.type->size);
        } else {
            *KEEP_PUSH(encoder->members, encoder->count) = encoded;
            encoder->next_id += encoded.count;
        }
    }
}

size_t encoded_members(const MslType *structure, EncodedMember **members) {
    Encoder encoder = {0};
    list_members(&encoder, structure, 0);
    *members = encoder.members;
    return encoder.count;
}
