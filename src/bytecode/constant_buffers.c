/* Bytecode reads a constant buffer as rows of 16 bytes. Where the container names its members, so does the MSL:
 *
 *     cb0[1].xyz        ->   camera.position
 *     cb0[r0.x + 2].x   ->   *(constant float*)((constant char*)&camera + (r0.x + 2) * 16)
 *
 * A computed row may lie in any member, so it goes by its address. Past the declared size it reads as zero. */
#include "base/text.h"
#include "bytecode/resources.h"

static uint32_t bytes_of(DxType type) {
    return type.count * dx_bit_width(type.scalar) / 8;
}

static uint64_t end_of(const DxMember *member) {
    uint64_t last_element = member->length ? member->length - 1 : 0;
    return member->offset + last_element * DX_ROW_BYTES + bytes_of(member->type);
}

static uint32_t row_count(const DxResource *resource) {
    return (resource->size + DX_ROW_BYTES - 1) / DX_ROW_BYTES;
}

/* Whether a struct can declare the member after `start`, by Vulkan's rules as well as Direct3D's. */
static bool can_declare(const DxResource *resource, const DxMember *member, uint64_t start) {
    if (member->type.scalar <= DX_BOOL || member->type.count - 1U >= 4)
        return false;
    uint32_t alignment = member->length ? DX_ROW_BYTES : dx_bit_width(member->type.scalar) / 8;
    return member->offset >= start && member->offset % alignment == 0 &&
           member->offset % DX_ROW_BYTES + bytes_of(member->type) <= DX_ROW_BYTES &&
           end_of(member) <= (uint64_t)row_count(resource) * DX_ROW_BYTES;
}

static void choose_members(DxWriter *w, DxResource *resource) {
    enum { MOST_MEMBERS = 16383 }; /* of a struct in SPIR-V */
    uint32_t kept = 0;
    uint64_t start = 0;
    list_for_each (DxMember, member, &resource->members) {
        if (member->type.scalar == DX_DOUBLE && member->type.count > 2) { /* it spans two rows */
            member->type.count = 2;
            member->length = 2 * (member->length ? member->length : 1);
        }
        if (kept == MOST_MEMBERS || !can_declare(resource, member, start))
            continue;
        start = end_of(member);
        resource->members.items[kept++] = *member;
    }
    resource->members.count = kept;
    resource->lacks_members = !kept;
    if (!kept)
        list_push(w->arena, &resource->members, (DxMember){"rows", 0, dx_type(DX_FLOAT, 4), row_count(resource)});
}

static uint32_t member_type(DxWriter *w, const DxMember *member) {
    uint32_t element = dx_type_id(w, member->type);
    if (dx_bit_width(member->type.scalar) == 16)
        dx_capability(w, SpvCapabilityUniformAndStorageBuffer16BitAccess, NULL);
    if (!member->length)
        return element;
    uint32_t array = dx_declare_anew(w, SpvOpTypeArray, 0, DX_WORDS(element, dx_uint(w, member->length).id));
    dx_decorate(w, array, SMELT_NONE, DX_WORDS(SpvDecorationArrayStride, DX_ROW_BYTES));
    return array;
}

uint32_t dx_constant_buffer_type(DxWriter *w, DxResource *resource) {
    if (resource->size > DX_MOST_ROWS * DX_ROW_BYTES)
        dx_over_limit(w, "the constant buffer %s is larger than Direct3D's 64 KiB; use a structured buffer",
                      resource->name);
    resource->size = resource->size ? resource->size : DX_MOST_ROWS * DX_ROW_BYTES;
    choose_members(w, resource);

    const DxMember *members = resource->members.items;
    uint32_t count = resource->members.count, *types = arena_array(w->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = member_type(w, &members[i]);
    uint32_t block = dx_declare_anew(w, SpvOpTypeStruct, 0, count, types);
    dx_name(w, block, SMELT_NONE, arena_format(w->arena, "type.%s", resource->name));
    dx_decorate(w, block, SMELT_NONE, DX_WORDS(SpvDecorationBlock));
    for (uint32_t i = 0; i < count; i++) {
        dx_name(w, block, i, members[i].name);
        dx_decorate(w, block, i, DX_WORDS(SpvDecorationOffset, members[i].offset));
    }
    return block;
}

const DxMember *dx_member_at(const DxResource *resource, uint32_t offset) {
    const DxMember *members = resource->members.items;
    uint32_t low = 0, high = resource->members.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (end_of(&members[middle]) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == resource->members.count || offset < members[low].offset)
        return NULL;
    return (offset - members[low].offset) % DX_ROW_BYTES < bytes_of(members[low].type) ? &members[low] : NULL;
}

/* Whether `type`, from `offset` bytes into a row on, is made of whole components of the member. */
static bool is_part_of(const DxMember *member, uint32_t offset, DxType type) {
    uint32_t width = dx_bit_width(type.scalar), start = offset - member->offset % DX_ROW_BYTES;
    return width == dx_bit_width(member->type.scalar) && start + bytes_of(type) <= bytes_of(member->type);
}

static DxValue load_member(DxWriter *w, DxHandle handle, const DxMember *member, DxValue element, uint32_t offset,
                           DxType type) {
    uint32_t index = (uint32_t)(member - handle.resource->members.items);
    uint32_t path[] = {dx_handle_pointer(w, handle), 0, element.id};
    path[1] = dx_uint(w, index).id;
    uint32_t pointer = dx_access(w, SpvStorageClassUniform, member->type, member->length ? 3 : 2, path);
    uint32_t first = (offset - member->offset % DX_ROW_BYTES) * 8 / dx_bit_width(type.scalar);
    return dx_bitcast(w, type.scalar, dx_slice(w, dx_load(w, member->type, pointer), first, type.count));
}

static DxValue load_row(DxWriter *w, DxHandle handle, DxValue row, uint32_t offset, DxType type) {
    const DxResource *resource = handle.resource;
    const DxMember *first = resource->members.items;
    if (first->offset == 0 && first->length == row_count(resource) && is_part_of(first, offset, type))
        return load_member(w, handle, first, row, offset, type);
    uint32_t pointer = dx_raw_pointer(w, handle, DX_ROW_BYTES, (DxAddress){row, dx_uint(w, offset)}, type, 0);
    return dx_load_aligned(w, type, pointer);
}

DxValue dx_load_constants(DxWriter *w, DxHandle handle, DxValue row, uint32_t offset, DxType type) {
    const DxResource *resource = handle.resource;
    dx_require_shape(w, handle, resource->shape == DX_CONSTANT_BUFFER && offset + bytes_of(type) <= DX_ROW_BYTES,
                     "a load of constants");
    if (row.is_constant) {
        if (row.bits >= row_count(resource))
            return dx_constant(w, type, 0);
        uint32_t at = (uint32_t)row.bits * DX_ROW_BYTES + offset;
        const DxMember *member = dx_member_at(resource, at);
        if (member && is_part_of(member, offset, type))
            return load_member(w, handle, member, dx_uint(w, (at - member->offset) / DX_ROW_BYTES), offset, type);
    }
    if (row.is_constant || !w->checks_bounds)
        return load_row(w, handle, row, offset, type);
    DxValue is_inside = dx_compare(w, SpvOpULessThan, row, dx_uint(w, row_count(resource)));
    DxValue clamped = dx_glsl(w, GlslUMin, DX_VALUES(row, dx_uint(w, row_count(resource) - 1)));
    DxValue value = load_row(w, handle, clamped, offset, type);
    return dx_select(w, is_inside, value, dx_constant(w, type, 0));
}
