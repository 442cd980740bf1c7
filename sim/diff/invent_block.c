// Fills buffers with values of the types, and at the offsets, that their blocks declare.
#include "base/keep.h"
#include "base/text.h"
#include "diff/inventor.h"

enum { MAX_SIZE = 1 << 24, MAX_DEPTH = 32, POINTEE_COUNT = 32, PLAIN_MEMORY_SIZE = 1 << 14 };
// Memory that pointers lead to comes in layers. Each has several buffers for a type, and points into the next.
enum { LAYER_COUNT = 4, BUFFERS_PER_LAYER = 2 };

static uint32_t given_or(uint32_t decoration, uint32_t fallback) {
    return decoration == ABSENT ? fallback : decoration;
}

// Where a value lies, and the member whose decorations say how its matrices do.
typedef struct {
    const SpirvType *type;
    const SpirvDecorations *member;
    size_t offset;
    unsigned depth;
    uint16_t field; // the offset if all indices were 0
} Place;

static uint32_t part_count(const Inventor *inventor, const SpirvType *type) {
    if (type->kind != SPIRV_ARRAY || type->count)
        return type->count;
    uint32_t most = MAX_SIZE / 2 / (given_or(type->decorations.array_stride, 1) | 1);
    return inventor->temper->length < most ? inventor->temper->length : most + 1;
}

// A member, element, column or component.
static Place part(Place whole, uint32_t index) {
    const SpirvType *type = whole.type;
    Place place = {type->element, whole.member, whole.offset, whole.depth + 1, whole.field};
    bool row_major = whole.member && whole.member->row_major;
    size_t between_lines = whole.member ? given_or(whole.member->matrix_stride, 0) : 0;
    if (type->kind == SPIRV_STRUCT) {
        place.type = type->members[index].type;
        place.member = &type->members[index].decorations;
        place.offset += given_or(place.member->offset, 0);
        place.field = (uint16_t)(whole.field + place.offset - whole.offset);
    } else if (type->kind == SPIRV_ARRAY) {
        place.offset += (size_t)index * given_or(type->decorations.array_stride, 0);
    } else {
        bool across_lines = between_lines && row_major == (type->kind == SPIRV_VECTOR);
        place.offset += index * (across_lines ? between_lines : type->scalar.size);
    }
    return place;
}

// The end of a value. An array ends with its last stride, since that is what a runtime array's length counts.
static size_t end_of(const Inventor *inventor, Place place) {
    uint32_t count = part_count(inventor, place.type);
    if (place.type->kind == SPIRV_SCALAR || place.type->kind == SPIRV_POINTER)
        return place.offset + (place.type->kind == SPIRV_SCALAR ? place.type->scalar.size : sizeof(uint64_t));
    if (place.depth > MAX_DEPTH)
        return MAX_SIZE + 1;
    size_t end = place.type->kind == SPIRV_ARRAY ? part(place, count).offset : place.offset;
    for (uint32_t i = place.type->kind == SPIRV_STRUCT || !count ? 0 : count - 1; i < count && end <= MAX_SIZE; i++) {
        size_t part_end = end_of(inventor, part(place, i));
        end = part_end > end ? part_end : end;
    }
    return end;
}

static bool is_unsized(const SpirvType *block) {
    const SpirvType *last = block->kind == SPIRV_STRUCT && block->count ? block->members[block->count - 1].type : block;
    return last->kind == SPIRV_ARRAY && last->count == 0;
}

// A block of fixed size gets the tail padding that its Metal struct may have.
static size_t block_size(const Inventor *inventor, const SpirvType *block) {
    size_t end = end_of(inventor, (Place){.type = block});
    return is_unsized(block) ? end : (end + 31) / 32 * 32;
}

static Buffer *add_buffer(Inventor *inventor, const char *name, size_t size, uint32_t count) {
    if (size * count > (size_t)4 * MAX_SIZE || size > MAX_SIZE) {
        inventor->failure = keep_format("the inputs would be too large: '%s'", name);
        size = 0;
    }
    Buffer *buffer = pipeline_add_buffer(inventor->pipeline, name, (Scalar){SCALAR_HEX, 1}, size, count);
    buffer->scalars = KEEP(PackedScalar, size);
    return buffer;
}

static void fill(Inventor *inventor, Buffer *buffer, Place place, bool is_constant);

static Buffer *find_pointee(const Inventor *inventor, const SpirvType *pointer, unsigned first, unsigned end) {
    for (size_t i = 0; i < inventor->pointee_count; i++) {
        const Pointee *pointee = &inventor->pointees[i];
        if (pointee->pointer == pointer && pointee->number >= first && pointee->number < end)
            return pointee->buffer;
    }
    return NULL;
}

// Past the last layer a type that points to itself, as a list does, ends in null or starts again.
static Buffer *pointee_of(Inventor *inventor, const SpirvType *pointer) {
    unsigned number =
        inventor->links_followed * BUFFERS_PER_LAYER + (unsigned)(random_next(inventor->random) % BUFFERS_PER_LAYER);
    Buffer *earlier = find_pointee(inventor, pointer, 0, UINT32_MAX);
    if (inventor->links_followed >= LAYER_COUNT && earlier)
        return inventor->temper->circular ? earlier : NULL;
    Buffer *buffer = find_pointee(inventor, pointer, number, number + 1);
    if (buffer)
        return buffer;

    // A shader may step a pointer on, so there are more values behind it.
    const SpirvType *type = pointer->element;
    size_t size = block_size(inventor, type);
    size_t count = is_unsized(type) ? 1 : POINTEE_COUNT;
    size_t stride = given_or(pointer->decorations.array_stride, (uint32_t)size);
    const char *name = keep_format("pointee %zu (%s)", inventor->pointee_count, type->decorations.name);
    buffer = add_buffer(inventor, name, (count - 1) * stride + size, 1);
    *KEEP_PUSH(inventor->pointees, inventor->pointee_count) = (Pointee){pointer, number, buffer};
    inventor->links_followed++;
    for (size_t i = 0; i < count; i++)
        fill(inventor, buffer, (Place){.type = type, .offset = i * stride}, false);
    inventor->links_followed--;
    return buffer;
}

// Which integers are addresses is not declared. Under one temper all that could be are, and under another half.
static bool may_be_address(const Inventor *inventor, const SpirvType *type) {
    const Survey *survey = inventor->temper->survey;
    if (!survey || type->scalar.kind == SCALAR_FLOAT)
        return false;
    bool fits = type->kind == SPIRV_SCALAR ? survey->converts_integers && type->scalar.size == 8
                                           : survey->converts_pairs && type->kind == SPIRV_VECTOR && type->count == 2 &&
                                                 type->scalar.size == 4;
    return fits && (!inventor->temper->circular || random_next(inventor->random) % 2);
}

// Nothing says which address leads to indices and which to vertices. Each set of inputs guesses anew, member by member.
static Buffer *plain_memory(Inventor *inventor, Place place) {
    const Survey *survey = inventor->temper->survey;
    if (survey->mixes_pointees && !inventor->plain_choices)
        inventor->plain_choices = random_next(inventor->random);
    size_t choice = place.member ? inventor->plain_choices >> place.member->offset / sizeof(uint64_t) % 64 & 1 : 0;
    if (inventor->plain_memory[choice])
        return inventor->plain_memory[choice];
    Buffer *buffer = inventor->plain_memory[choice] = add_buffer(inventor, "addressed memory", PLAIN_MEMORY_SIZE, 1);
    Scalar other = {survey->pointee.kind == SCALAR_FLOAT ? SCALAR_UINT : SCALAR_FLOAT, 4};
    SpirvType type = {.kind = SPIRV_SCALAR, .scalar = choice ? other : survey->pointee};
    for (size_t at = 0; at < buffer->size; at += type.scalar.size)
        fill(inventor, buffer, (Place){.type = &type, .offset = at}, false);
    return buffer;
}

// Where views of one buffer overlap, the first to claim a byte says what it holds.
static bool claim(const Buffer *buffer, Place place, Scalar scalar) {
    size_t offset = place.offset;
    for (size_t i = 0; i < scalar.size; i++)
        if (offset + i >= buffer->size || buffer->scalars[offset + i].claimed)
            return false;
    for (size_t i = 0; i < scalar.size; i++)
        buffer->scalars[offset + i] = (PackedScalar){.claimed = true, .field = place.field};
    buffer->scalars[offset].kind = (uint8_t)scalar.kind;
    buffer->scalars[offset].size = (uint8_t)scalar.size;
    return true;
}

// Bytecode does not say what its raw buffers and nameless constants hold. Some tempers take them for floats, some for
// integers, and some mix the two.
static Scalar guess_scalar(const Inventor *inventor, Place place) {
    const Temper *temper = inventor->temper;
    if (!inventor->from_bytecode || !place.member || !string_is_one_of(place.member->name, "words rows"))
        return place.type->scalar;
    bool is_integer = temper->suggested ? random_next(inventor->random) % 4 == 0
                                        : temper->data == INTEGERS_FEW || temper->data == INTEGERS_BITS;
    return (Scalar){is_integer ? SCALAR_UINT : SCALAR_FLOAT, 4};
}

static void fill_near_identity(Inventor *inventor, Buffer *buffer, Place matrix) {
    Scalar scalar = matrix.type->scalar;
    for (uint32_t column = 0; column < matrix.type->count; column++) {
        for (uint32_t row = 0; row < matrix.type->element->count; row++) {
            Place place = part(part(matrix, column), row);
            double value = (row == column) + ((double)(random_next(inventor->random) % 16 | 1) - 8) / 64;
            for (uint32_t i = claim(buffer, place, scalar) ? buffer->array_size : 0; i--;)
                scalar_store(scalar, buffer_element(buffer, i) + place.offset, scalar_from_double(scalar, value));
        }
    }
}

static void fill(Inventor *inventor, Buffer *buffer, Place place, bool is_constant) {
    Scalar scalar = place.type->scalar;
    if (inventor->failure)
        return;
    if (place.type->kind == SPIRV_POINTER || may_be_address(inventor, place.type)) {
        Buffer *target =
            place.type->kind == SPIRV_POINTER ? pointee_of(inventor, place.type) : plain_memory(inventor, place);
        if (claim(buffer, place, (Scalar){SCALAR_HEX, sizeof(uint64_t)}) && target)
            *KEEP_PUSH(buffer->links, buffer->link_count) = (Link){place.offset, target};
    } else if (place.type->kind == SPIRV_SCALAR) {
        scalar = guess_scalar(inventor, place);
        for (uint32_t i = claim(buffer, place, scalar) ? buffer->array_size : 0; i--;)
            scalar_store(scalar, buffer_element(buffer, i) + place.offset,
                         invent_member(inventor, scalar, is_constant));
    } else if (place.type->kind == SPIRV_MATRIX && inventor->temper->near_identity) {
        fill_near_identity(inventor, buffer, place);
    } else {
        bool has_stride = place.type->kind != SPIRV_ARRAY || part(place, 1).offset != place.offset;
        for (uint32_t i = 0, count = has_stride ? part_count(inventor, place.type) : 1; i < count; i++)
            fill(inventor, buffer, part(place, i), is_constant);
    }
}

// The block that a variable sees at the same place as `first`, or null.
static const SpirvType *view_beside(const SpirvVariable *first, const SpirvVariable *variable,
                                    SpirvDescriptor *descriptor) {
    *descriptor = (SpirvDescriptor){.count = 1};
    if (first->storage == STORAGE_PUSH_CONSTANT || first->storage == STORAGE_SHADER_RECORD)
        return variable->storage == first->storage ? variable->type : NULL;
    bool beside = variable->decorations.set == first->decorations.set &&
                  variable->decorations.binding == first->decorations.binding;
    return beside && spirv_descriptor(variable, descriptor) && descriptor->type->kind == SPIRV_STRUCT ? descriptor->type
                                                                                                      : NULL;
}

Buffer *invent_block(Inventor *inventor, const SpirvVariable *first, const char *name, bool is_constant) {
    SpirvDescriptor descriptor;
    size_t size = 0;
    uint32_t count = 1;
    for (size_t i = 0; i < inventor->variable_count; i++) {
        const SpirvType *block = view_beside(first, inventor->variables[i], &descriptor);
        if (block && block_size(inventor, block) > size)
            size = block_size(inventor, block);
        if (block && invent_descriptor_count(&descriptor) > count)
            count = invent_descriptor_count(&descriptor);
    }
    Buffer *buffer = add_buffer(inventor, name, size, count);
    for (size_t i = 0; i < inventor->variable_count; i++) {
        const SpirvType *block = view_beside(first, inventor->variables[i], &descriptor);
        if (block)
            fill(inventor, buffer, (Place){.type = block}, is_constant);
    }
    return buffer;
}
