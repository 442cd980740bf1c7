// Buffers, textures and samplers among an entry point's parameters, and what a buffer may hold.
#include "base/text.h"
#include "check/interface.h"

#include <inttypes.h>

typedef struct BufferCheck {
    MslSource *source;
    unsigned offset;
    const MslType **seen; // structs can point to each other
    size_t seen_count;
} BufferCheck;

const char *resource_kind(const MslType *type) {
    if (type->kind == MSL_POINTER || type->kind == MSL_REFERENCE)
        return type->space == MSL_THREADGROUP ? "threadgroup" : type->space == MSL_THREAD ? NULL : "buffer";
    if (type->kind == MSL_ARRAY && type->element->kind == MSL_LIBRARY)
        type = type->element;
    if (type->kind != MSL_LIBRARY)
        return NULL;
    if (string_starts_with(type->name, "texture") || string_starts_with(type->name, "depth"))
        return "texture";
    if (string_equals(type->name, "sampler"))
        return "sampler";
    return string_is_one_of(type->name, "acceleration_structure intersection_function_table visible_function_table")
               ? "buffer"
               : NULL;
}

static bool is_writable_texture(const MslType *type) {
    enum { ACCESS_WRITE = 2 }; // and read_write follows
    if (type->kind == MSL_ARRAY)
        return is_writable_texture(type->element);
    return type->kind == MSL_LIBRARY && string_starts_with(type->name, "texture") &&
           type->value_arguments[0] >= ACCESS_WRITE;
}

// The number of ids that a member of an argument buffer takes.
static int64_t id_count(const MslType *type) {
    if (type->kind == MSL_ARRAY)
        return (int64_t)type->length * id_count(type->element);
    int64_t next = 0;
    for (size_t i = 0; i < type->member_count; i++) {
        const MslAttribute *id = msl_attribute(&type->members[i], "id");
        next = (id ? id->value : next) + id_count(type->members[i].type);
    }
    return type->kind == MSL_STRUCT ? next : 1;
}

static void check_content(BufferCheck *check, const MslType *type);

static void check_buffer_struct(BufferCheck *check, const MslType *record) {
    for (size_t i = 0; i < check->seen_count; i++)
        if (check->seen[i] == record)
            return;
    *ARENA_PUSH(check->source->arena, check->seen, check->seen_count) = record;
    int64_t next = 0;
    for (const MslVariable *member = record->members; member != END_OF(record->members, record->member_count);
         member++) {
        const MslAttribute *id = msl_attribute(member, "id");
        if (id) {
            check_attributes(check->source, member->attributes, member->attribute_count, member->type, BUFFER_MEMBER);
            if (id->value < next && !id->is_dependent)
                report_error(check->source, id->offset,
                             "attribute 'id' set location to %" PRId64 ", but minimum is %" PRId64, id->value, next);
        }
        if (!msl_attribute(member, "function_constant"))
            next = (id ? id->value : next) + id_count(member->type);
        check->offset = member->offset ? member->offset : check->offset;
        check_content(check, member->type);
    }
}

static void check_content(BufferCheck *check, const MslType *type) {
    bool is_pointer = type->kind == MSL_POINTER || type->kind == MSL_REFERENCE;
    if (is_pointer && type->space != MSL_DEVICE && type->space != MSL_CONSTANT)
        report_error(check->source, check->offset, "a buffer can only point to device or constant memory");
    else if (is_writable_texture(type))
        report_unless_available(check->source, check->offset, "a writable texture in an argument buffer", 20000, 20200);
    else if (resource_kind(type))
        report_unless_available(check->source, check->offset, "an argument buffer", 20000, 20000);
    else if (type->rows && (type->scalar == MSL_LONG || type->scalar == MSL_ULONG))
        report_unless_available(check->source, check->offset, "a 64-bit integer in a buffer", 20300, 20300);

    if (type->kind == MSL_STRUCT)
        check_buffer_struct(check, type);
    else if (is_pointer || type->kind == MSL_ARRAY)
        check_content(check, type->element);
}

void check_resource(MslSource *source, const MslVariable *parameter, const MslAttribute *role, Place place,
                    Claims *claims) {
    const MslType *type = parameter->type;
    const char *kind = resource_kind(type);
    if (role && (!kind || !string_equals(kind, role->name))) {
        report_error(source, role->offset, "type '%s' is not valid for attribute '%s'", type->name, role->name);
        return;
    }
    if (type->kind == MSL_ARRAY) {
        bool is_texture = string_equals(kind, "texture");
        report_unless_available(source, parameter->offset, is_texture ? "an array of textures" : "an array of samplers",
                                20000, is_texture ? 10200 : 20000);
    } else if (type->space == MSL_DEVICE || type->space == MSL_CONSTANT) {
        check_content(&(BufferCheck){.source = source, .offset = parameter->offset}, type->element);
    }
    if (is_writable_texture(type) && (place & (VERTEX_INPUT | PATCH_INPUT | FRAGMENT_INPUT)))
        report_unless_available(source, parameter->offset, "a writable texture outside a kernel", 10200, 20000);
    if (!role || role->is_dependent)
        return;
    int64_t count = type->kind == MSL_ARRAY ? (int64_t)type->length : 1;
    int slots = attribute_rule(kind, KERNEL_INPUT)->slots;
    if (role->value + count > slots)
        report_error(source, role->offset, "the array reaches past the last '%s' index, %d", kind, slots - 1);
    claim(source, claims, parameter, (Claim){kind, role->value, count});
}
