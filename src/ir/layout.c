#include "ir/shader.h"
#include <stdlib.h>

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* To a power of two. */
static uint64_t round_up(uint64_t size, uint32_t alignment) {
    return (size + alignment - 1) & ~(uint64_t)(alignment - 1);
}

/* What is known of an address `offset` bytes behind one of this alignment. */
static uint32_t alignment_at(uint32_t alignment, uint32_t offset) {
    return offset ? smaller(alignment, offset & (0 - offset)) : alignment;
}

static uint32_t checked_size(Shader *shader, uint64_t size) {
    if (size >= IR_ANY_ROOM)
        ir_over_limit(shader, "a buffer type is larger than 2 GiB; make its last array a runtime array");
    return (uint32_t)size;
}

static IrLayout *new_layout(Shader *shader, IrLayout layout) {
    ir_spend(shader, 1);
    IrLayout *copy = arena_alloc_unzeroed(&shader->arena, sizeof layout);
    *copy = layout;
    return copy;
}

/* Columns, rows or elements. */
static uint32_t element_count(const IrLayout *layout) {
    return layout->row_major ? layout->value->element->count : layout->value->count;
}

/* ---- Declaring */

const IrLayout *ir_declare_leaf(Shader *shader, const IrType *type) {
    if (type->leaf)
        return type->leaf;
    if (!ir_is_scalar_or_vector(type) && type->kind != IR_TYPE_POINTER)
        ir_invalid(shader, "a buffer holds a type that has no size");
    /* SPIR-V gives bool no size, but front ends that put one in a buffer mean 32 bits. */
    uint32_t size = type->kind == IR_TYPE_POINTER ? 8 : type->scalar->kind == IR_TYPE_BOOL ? 4 : type->bits / 8u;
    IrLayout *layout = new_layout(shader, (IrLayout){.value = type, .extent = size, .least_alignment = size});
    if (type->kind == IR_TYPE_VECTOR) {
        layout->element = ir_declare_leaf(shader, type->scalar);
        layout->stride = size;
        layout->extent = size * type->count;
    }
    return ((IrType *)type)->leaf = layout;
}

static IrLayout *declare_sequence(Shader *shader, IrLayout layout) {
    uint32_t count = element_count(&layout);
    layout.extent = count ? checked_size(shader, (uint64_t)(count - 1) * layout.stride + layout.element->extent) : 0;
    layout.least_alignment = layout.element->least_alignment;
    return new_layout(shader, layout);
}

const IrLayout *ir_declare_matrix(Shader *shader, const IrType *matrix, uint32_t stride, bool row_major) {
    MapKey key = map_key(matrix, (uint64_t)stride << 2 | (row_major ? 2 : 0));
    IrLayout *layout = map_get(&shader->layouts, key);
    if (layout)
        return layout;
    const IrType *column = matrix->element;
    const IrLayout *line =
        ir_declare_leaf(shader, row_major ? ir_vector(shader, matrix->scalar, matrix->count) : column);
    layout = declare_sequence(shader,
                              (IrLayout){.value = matrix, .element = line, .stride = stride, .row_major = row_major});
    if (row_major)
        layout->column = new_layout(shader, (IrLayout){.value = column, .storage = column, .form = IR_LAYOUT_COLUMN});
    map_set(&shader->arena, &shader->layouts, key, layout);
    return layout;
}

const IrLayout *ir_declare_array(Shader *shader, const IrType *array, const IrLayout *element, uint32_t stride) {
    return declare_sequence(shader, (IrLayout){.value = array, .element = element, .stride = stride});
}

const IrLayout *ir_declare_struct(Shader *shader, const IrType *type, IrLayoutMember *members) {
    IrLayout layout = {.value = type, .members = members, .least_alignment = 1};
    for (uint32_t i = 0; i < ir_part_count(type); i++) {
        layout.extent =
            larger(layout.extent, checked_size(shader, (uint64_t)members[i].offset + members[i].layout->extent));
        layout.least_alignment = larger(layout.least_alignment, members[i].layout->least_alignment);
    }
    return new_layout(shader, layout);
}

const IrLayout *ir_buffers_layout(Shader *shader, const IrType *array, const IrLayout *buffer) {
    const IrType *storage = ir_array_like(shader, array, buffer->storage, IR_ARRAY_PLAIN);
    return new_layout(shader,
                      (IrLayout){.value = array, .element = buffer, .form = IR_LAYOUT_BUFFERS, .storage = storage});
}

/* ---- Placing */

static void store_as(IrLayout *layout, IrLayoutForm form, const IrType *storage, uint32_t size, uint32_t alignment) {
    layout->form = form;
    layout->storage = storage;
    layout->size = size;
    layout->alignment = alignment;
}

static const IrType *bytes_type(Shader *shader, uint32_t count) {
    return ir_array(shader, ir_basic(shader, IR_CHAR, 1), count, IR_ARRAY_PLAIN);
}

static void store_as_bytes(Shader *shader, IrLayout *layout) {
    uint32_t size = larger(layout->extent, 1);
    const IrType *storage = bytes_type(shader, size);
    if (layout->value->kind == IR_TYPE_STRUCT) {
        const IrType *bytes = storage;
        storage = ir_struct(shader, layout->value->record->name);
        ir_add_member(shader, storage, (IrMember){.type = bytes, .name = "bytes"});
    }
    store_as(layout, IR_LAYOUT_BYTES, storage, size, 1);
    layout->has_gaps = true;
}

static const IrType *padded_type(Shader *shader, const IrLayout *element, uint32_t stride) {
    MapKey key = map_key(element, stride);
    const IrType *padded = map_get(&shader->layouts, key);
    if (!padded) {
        const IrType *inner = ir_innermost(element->value);
        const char *name = inner->record ? inner->record->name : inner->name;
        padded = ir_struct(shader, arena_format(&shader->arena, "padded_%s", name ? name : "element"));
        ir_add_member(shader, padded, (IrMember){.type = element->storage, .name = "value"});
        ir_add_member(shader, padded,
                      (IrMember){.type = bytes_type(shader, stride - element->size), .name = "padding"});
        map_set(&shader->arena, &shader->layouts, key, (void *)padded);
    }
    return padded;
}

static void place_elements(Shader *shader, IrLayout *layout, uint32_t alignment, uint32_t room) {
    uint32_t count = element_count(layout), stride = layout->stride, declared_count = larger(count, 1);
    uint64_t before_last = (uint64_t)(declared_count - 1) * stride;
    uint32_t last_room = count && before_last < room ? smaller(stride, room - (uint32_t)before_last) : stride;
    const IrLayout *element = ir_place_layout(shader, layout->element, alignment_at(alignment, stride), last_room);
    layout->element = element;
    bool is_cut_short = last_room < stride;
    if (element->size > last_room || (is_cut_short && count > 1)) {
        store_as_bytes(shader, layout);
        return;
    }
    bool is_padded = element->size < stride && !is_cut_short;
    const IrType *slot = is_padded ? padded_type(shader, element, stride) : element->storage;
    /* Offsets are literals, so only an array with nothing behind it can follow its constant. */
    layout->open_ended = layout->value->length && room == IR_ANY_ROOM;
    const IrType *storage = layout->open_ended ? ir_array_like(shader, layout->value, slot, IR_ARRAY_PLAIN)
                                               : ir_array(shader, slot, count, IR_ARRAY_PLAIN);
    uint32_t size = is_cut_short ? element->size : checked_size(shader, before_last + stride);
    store_as(layout, is_padded ? IR_LAYOUT_PADDED : IR_LAYOUT_ELEMENTS, storage, size, element->alignment);
    layout->has_gaps = is_padded || element->has_gaps;
}

static void place_scalar_or_vector(Shader *shader, IrLayout *layout, uint32_t alignment, uint32_t room) {
    const IrType *value = layout->value;
    const IrType *stored = value->scalar->kind == IR_TYPE_BOOL ? ir_basic(shader, IR_UINT, value->count) : value;
    uint32_t scalar_size = layout->least_alignment;
    uint32_t size = value->count == 3 ? 4 * scalar_size : layout->extent;
    if (value->kind == IR_TYPE_POINTER)
        ir_require(shader, 20, 20, "a pointer in a buffer");
    else if (scalar_size == 8)
        ir_require(shader, 23, 23, "a 64-bit integer in a buffer");
    if (value->kind != IR_TYPE_VECTOR || (size <= alignment && size <= room)) {
        store_as(layout, stored == value ? IR_LAYOUT_NATURAL : IR_LAYOUT_CAST, stored, size, size);
        layout->has_gaps = size > layout->extent;
    } else if (scalar_size < 8) {
        store_as(layout, IR_LAYOUT_CAST, ir_packed_vector(shader, stored), layout->extent, scalar_size);
    } else {
        place_elements(shader, layout, alignment, room);
    }
}

static void place_matrix(Shader *shader, IrLayout *layout, uint32_t alignment, uint32_t room) {
    place_elements(shader, layout, alignment, room);
    if (layout->form != IR_LAYOUT_ELEMENTS || layout->element->form != IR_LAYOUT_NATURAL)
        return;
    layout->form = layout->row_major ? IR_LAYOUT_TRANSPOSED : IR_LAYOUT_NATURAL;
    layout->storage = ir_matrix(shader, layout->element->value, element_count(layout));
}

static int compare_numbers(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* Each entry has the offset in its upper half and the member's index in its lower. */
static const uint64_t *members_by_offset(Shader *shader, const IrLayout *layout) {
    uint32_t count = ir_part_count(layout->value);
    uint64_t *order = arena_array(&shader->arena, uint64_t, count);
    bool is_sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (uint64_t)layout->members[i].offset << 32 | i;
        is_sorted &= i == 0 || order[i - 1] < order[i];
    }
    if (!is_sorted)
        qsort(order, count, sizeof *order, compare_numbers);
    return order;
}

/* Places each member in the room before the next, and sets the struct's size. False if two of them overlap. */
static bool place_members(Shader *shader, IrLayout *layout, const uint64_t *order, uint32_t alignment, uint32_t room) {
    uint32_t count = ir_part_count(layout->value);
    uint64_t end = 0;
    bool apart = true;
    layout->alignment = 1;
    for (uint32_t i = 0; i < count; i++) {
        IrLayoutMember *member = &layout->members[(uint32_t)order[i]];
        uint32_t limit = i + 1 < count ? (uint32_t)(order[i + 1] >> 32) : larger(room, member->offset);
        member->layout = ir_place_layout(shader, member->layout, alignment_at(alignment, member->offset),
                                         limit == IR_ANY_ROOM ? limit : limit - member->offset);
        apart &= end <= member->offset;
        end = (uint64_t)member->offset + member->layout->size;
        layout->alignment = larger(layout->alignment, member->layout->alignment);
        layout->open_ended = member->layout->open_ended;
    }
    layout->size = checked_size(shader, round_up(end ? end : 1, layout->alignment));
    return apart;
}

static bool is_natural_struct(const IrLayout *layout) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < ir_part_count(layout->value); i++) {
        const IrLayoutMember *member = &layout->members[i];
        if (member->layout->form != IR_LAYOUT_NATURAL || member->offset != round_up(end, member->layout->alignment))
            return false;
        end = (uint64_t)member->offset + member->layout->size;
    }
    return true;
}

static void make_storage_struct(Shader *shader, IrLayout *layout, const uint64_t *order) {
    const IrStruct *record = layout->value->record;
    bool is_natural = is_natural_struct(layout);
    layout->form = is_natural ? IR_LAYOUT_NATURAL : IR_LAYOUT_MEMBERS;
    layout->storage = is_natural ? layout->value : ir_struct(shader, record->name);
    layout->storage->record->id = record->id;
    uint32_t end = 0;
    for (uint32_t i = 0; i < record->members.count; i++) {
        IrLayoutMember *member = &layout->members[(uint32_t)order[i]];
        if (round_up(end, member->layout->alignment) < member->offset)
            ir_add_member(shader, layout->storage,
                          (IrMember){.type = bytes_type(shader, member->offset - end), .name = "padding"});
        IrMember field = record->members.items[(uint32_t)order[i]];
        field.type = member->layout->storage;
        member->field = is_natural ? i : ir_add_member(shader, layout->storage, field);
        layout->has_gaps |= end < member->offset || member->layout->has_gaps;
        end = member->offset + member->layout->size;
    }
    layout->has_gaps |= end < layout->size;
}

static void place_struct(Shader *shader, IrLayout *layout, uint32_t alignment, uint32_t room) {
    uint32_t count = ir_part_count(layout->value);
    ir_spend(shader, count);
    layout->members = arena_copy(&shader->arena, layout->members, count * sizeof *layout->members);
    const uint64_t *order = members_by_offset(shader, layout);
    bool apart = place_members(shader, layout, order, alignment, room);
    /* Metal rounds a struct up to its alignment, which packing the members lowers. */
    while (apart && layout->size > room && layout->alignment > layout->least_alignment)
        apart = place_members(shader, layout, order, layout->alignment / 2, room);
    if (apart && layout->size <= room)
        make_storage_struct(shader, layout, order);
    else
        store_as_bytes(shader, layout);
}

static const IrLayout *place(Shader *shader, const IrLayout *declared, uint32_t alignment, uint32_t room) {
    IrLayout *layout = new_layout(shader, *declared);
    layout->declared = declared;
    layout->pointers = NULL;
    switch (declared->value->kind) {
    case IR_TYPE_STRUCT: place_struct(shader, layout, alignment, room); break;
    case IR_TYPE_ARRAY: place_elements(shader, layout, alignment, room); break;
    case IR_TYPE_MATRIX: place_matrix(shader, layout, alignment, room); break;
    default: place_scalar_or_vector(shader, layout, alignment, room); break;
    }
    layout->assumed_alignment = larger(layout->alignment, layout->element ? layout->element->assumed_alignment : 0);
    for (uint32_t i = 0; layout->members && i < ir_part_count(layout->value); i++)
        layout->assumed_alignment = larger(layout->assumed_alignment, layout->members[i].layout->assumed_alignment);
    return layout;
}

static inline bool fits(const IrLayout *placed, uint32_t alignment, uint32_t room) {
    return placed->assumed_alignment <= alignment && placed->size <= room &&
           (!placed->open_ended || room == IR_ANY_ROOM);
}

NOT_INLINED static const IrLayout *find_placement(Shader *shader, const IrLayout *declared, uint32_t alignment,
                                                  uint32_t room) {
    if (!declared->roomiest)
        ((IrLayout *)declared)->roomiest = place(shader, declared, IR_ANY_ALIGNMENT, IR_ANY_ROOM);
    if (fits(declared->roomiest, alignment, room))
        return declared->roomiest;
    alignment = smaller(alignment, IR_ANY_ALIGNMENT);
    MapKey key = map_key(declared, (uint64_t)alignment << 32 | room);
    const IrLayout *placed = map_get(&shader->layouts, key);
    if (!placed) {
        placed = place(shader, declared, alignment, room);
        map_set(&shader->arena, &shader->layouts, key, (void *)placed);
    }
    return placed;
}

const IrLayout *ir_place_layout(Shader *shader, const IrLayout *layout, uint32_t alignment, uint32_t room) {
    const IrLayout *declared = layout->declared ? layout->declared : layout, *roomiest = declared->roomiest;
    if (alignment < declared->least_alignment)
        ir_unsupported(shader, "a buffer has a scalar of %u bytes at an offset that is no multiple of that",
                       declared->least_alignment);
    /* Sharing the roomiest form wherever it fits keeps the number of structs down. */
    return roomiest && fits(roomiest, alignment, room) ? roomiest : find_placement(shader, declared, alignment, room);
}
