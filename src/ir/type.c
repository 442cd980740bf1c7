#include "ir/shader.h"

#define SPELLINGS(name) {name, name "2", name "3", name "4"}, sizeof name - 1

static const struct ScalarInfo {
    char names[4][IR_NUMERIC_NAME_SIZE];
    uint8_t name_length;
    IrTypeKind kind;
    uint8_t bits;
    bool is_signed;
    SmeltScalar public_scalar;
} scalars[IR_SCALAR_COUNT] = {
    [IR_VOID] = {SPELLINGS("void"), IR_TYPE_VOID, 0, false, SMELT_SCALAR_NONE},
    [IR_BOOL] = {SPELLINGS("bool"), IR_TYPE_BOOL, 8, false, SMELT_SCALAR_BOOL},
    [IR_CHAR] = {SPELLINGS("char"), IR_TYPE_INT, 8, true, SMELT_SCALAR_INT8},
    [IR_UCHAR] = {SPELLINGS("uchar"), IR_TYPE_INT, 8, false, SMELT_SCALAR_UINT8},
    [IR_SHORT] = {SPELLINGS("short"), IR_TYPE_INT, 16, true, SMELT_SCALAR_INT16},
    [IR_USHORT] = {SPELLINGS("ushort"), IR_TYPE_INT, 16, false, SMELT_SCALAR_UINT16},
    [IR_INT] = {SPELLINGS("int"), IR_TYPE_INT, 32, true, SMELT_SCALAR_INT32},
    [IR_UINT] = {SPELLINGS("uint"), IR_TYPE_INT, 32, false, SMELT_SCALAR_UINT32},
    [IR_LONG] = {SPELLINGS("long"), IR_TYPE_INT, 64, true, SMELT_SCALAR_INT64},
    [IR_ULONG] = {SPELLINGS("ulong"), IR_TYPE_INT, 64, false, SMELT_SCALAR_UINT64},
    [IR_HALF] = {SPELLINGS("half"), IR_TYPE_FLOAT, 16, false, SMELT_SCALAR_HALF},
    [IR_BFLOAT] = {SPELLINGS("bfloat"), IR_TYPE_FLOAT, 16, false, SMELT_SCALAR_BFLOAT},
    [IR_FLOAT] = {SPELLINGS("float"), IR_TYPE_FLOAT, 32, false, SMELT_SCALAR_FLOAT},
    [IR_DOUBLE] = {SPELLINGS("smelt_double"), IR_TYPE_FLOAT, 64, false, SMELT_SCALAR_DOUBLE},
};

#define ROWS(columns) {columns "x2", columns "x3", columns "x4"}
#define MATRICES(name) {ROWS(name "2"), ROWS(name "3"), ROWS(name "4")}

static const char matrix_names[4][3][3][IR_NUMERIC_NAME_SIZE] = {MATRICES("half"), MATRICES("bfloat"),
                                                                 MATRICES("float"), MATRICES("smelt_double")};

static IrType *new_type(Shader *shader, IrTypeKind kind) {
    IrType *type = arena_new(&shader->arena, IrType);
    type->kind = kind;
    type->element = type->scalar = type;
    return type;
}

NOT_INLINED static const IrType *new_basic_type(Shader *shader, IrScalar scalar, uint32_t count) {
    if (count < 1 || count > 4)
        ir_unsupported(shader, "Metal has no vector of %u components", count);
    const struct ScalarInfo *info = &scalars[scalar];
    IrType *type = new_type(shader, count > 1 ? IR_TYPE_VECTOR : info->kind);
    type->count = count;
    type->name = info->names[count - 1];
    type->name_length = (uint8_t)(info->name_length + (count > 1));
    type->bits = info->bits;
    type->is_signed = info->is_signed;
    type->basic = (uint8_t)scalar;
    shader->basic_types[scalar][count] = type;
    if (count > 1)
        type->element = type->scalar = ir_basic(shader, scalar, 1);
    return type;
}

const IrType *ir_basic(Shader *shader, IrScalar scalar, uint32_t count) {
    const IrType *type = count <= 4 ? shader->basic_types[scalar][count] : NULL;
    return type ? type : new_basic_type(shader, scalar, count);
}

const IrType *ir_vector(Shader *shader, const IrType *scalar, uint32_t count) {
    if (!ir_is_scalar(scalar))
        ir_invalid(shader, "a scalar type is expected here");
    return ir_basic(shader, (IrScalar)scalar->basic, count);
}

SmeltScalar ir_public_scalar(const IrType *type) {
    return ir_is_scalar(type->scalar) ? scalars[type->scalar->basic].public_scalar : SMELT_SCALAR_NONE;
}

const IrType *ir_integer(Shader *shader, uint32_t bits, bool is_signed, uint32_t count) {
    switch (bits) {
    case 8: return ir_basic(shader, is_signed ? IR_CHAR : IR_UCHAR, count);
    case 16: return ir_basic(shader, is_signed ? IR_SHORT : IR_USHORT, count);
    case 32: return ir_basic(shader, is_signed ? IR_INT : IR_UINT, count);
    case 64: return ir_basic(shader, is_signed ? IR_LONG : IR_ULONG, count);
    default: ir_invalid(shader, "an integer of 8, 16, 32 or 64 bits is expected here");
    }
}

const IrType *ir_with_sign(Shader *shader, const IrType *type, bool is_signed) {
    return ir_integer(shader, type->bits, is_signed, type->count);
}

static MapKey key_of_image(const IrType *texel_scalar, IrImage image) {
    uint64_t words[3] = {0};
    _Static_assert(sizeof image <= sizeof words, "the words must hold every field");
    memcpy(words, &image, sizeof image);
    MapKey key = map_key_of_bytes(words, sizeof words);
    key.first ^= (uintptr_t)texel_scalar;
    return key;
}

static MapKey key_of(const IrType *type) {
    uint64_t small = (uint64_t)type->count << 32 | (uint64_t)type->array_form << 8 | type->kind;
    if (type->kind <= IR_TYPE_ARRAY && !type->length)
        return map_key(type->element, small);
    if (type->kind == IR_TYPE_IMAGE) {
        return key_of_image(type->element, type->image);
    }
    MapKey name = map_key_of_bytes(type->name, type->name ? strlen(type->name) : 0);
    uint64_t fields[] = {small, (uintptr_t)type->element, (uintptr_t)type->length, type->id, name.first, name.second};
    return map_key_of_bytes(fields, sizeof fields);
}

static const char *texture_name(Shader *shader, const IrType *texel, IrImage image) {
    static const char *const dims[] = {
        [SpvDim1D] = "1d", [SpvDim2D] = "2d", [SpvDim3D] = "3d", [SpvDimCube] = "cube", [SpvDimBuffer] = "_buffer"};
    static const char *const accesses[] = {"", ", access::read", ", access::write", ", access::read_write"};
    IrTexture texture = image.metal;
    return arena_format(&shader->arena, "%s%s%s%s<%s%s%s>", texture.is_depth ? "depth" : "texture", dims[texture.dim],
                        image.multisampled ? "_ms" : "", texture.arrayed ? "_array" : "", texel->name,
                        accesses[texture.access], texture.has_device_coherence ? ", memory_coherence_device" : "");
}

static const char *packed_name(Shader *shader, const char *vector) {
    static const char prefix[] = "packed_";
    char *name = arena_alloc(&shader->arena, sizeof prefix + IR_NUMERIC_NAME_SIZE);
    memcpy(name, prefix, sizeof prefix);
    memcpy(name + strlen(prefix), vector, IR_NUMERIC_NAME_SIZE);
    return name;
}

const IrType *ir_intern_type(Shader *shader, const IrType *prototype) {
    MapKey key = key_of(prototype);
    IrType *type = map_get(&shader->types, key);
    if (!type) {
        type = arena_alloc_unzeroed(&shader->arena, sizeof *type);
        *type = *prototype;
        type->element = type->element ? type->element : type;
        type->scalar = type->scalar ? type->scalar : type;
        if (type->kind == IR_TYPE_ARRAY)
            type->depth = (uint16_t)(ir_type_depth(type->element) + 1);
        else if (type->kind == IR_TYPE_MATRIX)
            type->name = matrix_names[type->scalar->basic - IR_HALF][type->count - 2][type->element->count - 2];
        else if (type->packed)
            type->name = packed_name(shader, type->name);
        else if (type->image.metal.is_chosen)
            type->name = texture_name(shader, type->element, type->image);
        if (type->kind <= IR_TYPE_MATRIX)
            type->name_length = (uint8_t)strlen(type->name);
        map_set(&shader->arena, &shader->types, key, type);
    }
    return type;
}

const IrType *ir_packed_vector(Shader *shader, const IrType *vector) {
    IrType packed = *vector;
    packed.packed = true;
    packed.pointers = NULL;
    packed.leaf = NULL;
    return vector->packed ? vector : ir_intern_type(shader, &packed);
}

const IrType *ir_matrix(Shader *shader, const IrType *column, uint32_t columns) {
    if (column->kind != IR_TYPE_VECTOR || column->scalar->kind != IR_TYPE_FLOAT || columns < 2 || columns > 4)
        ir_invalid(shader, "a matrix has 2 to 4 columns, which are vectors of floats");
    shader->has_double_matrices |= ir_is_double(column);
    return ir_intern_type(shader, &(IrType){.kind = IR_TYPE_MATRIX,
                                            .count = columns,
                                            .element = column,
                                            .scalar = column->scalar,
                                            .bits = column->bits});
}

const IrType *ir_array(Shader *shader, const IrType *element, uint32_t count, IrArrayForm form) {
    return ir_array_like(shader, &(IrType){.count = count}, element, form);
}

const IrType *ir_array_like(Shader *shader, const IrType *other, const IrType *element, IrArrayForm form) {
    return ir_intern_type(shader, &(IrType){.kind = IR_TYPE_ARRAY,
                                            .count = other->count,
                                            .length = other->length,
                                            .element = element,
                                            .array_form = (uint8_t)form});
}

NOT_INLINED static const IrType *new_pointer(Shader *shader, const IrType *pointee, const IrLayout *layout,
                                             IrSpace space, uint32_t qualifiers) {
    const IrType **list = layout ? &((IrLayout *)layout)->pointers : &((IrType *)pointee)->pointers;
    IrType *pointer = new_type(shader, IR_TYPE_POINTER);
    pointer->element = pointee;
    pointer->layout = layout;
    pointer->space = (uint8_t)space;
    pointer->qualifiers = (uint8_t)qualifiers;
    pointer->depth = (uint16_t)(ir_type_depth(pointee) + 1);
    pointer->next_pointer = *list;
    shader->has_reshaped_memory |= (layout && layout->form != IR_LAYOUT_NATURAL) ||
                                   (space != IR_THREAD && space != IR_CONSTANT_SPACE) ||
                                   qualifiers & (IR_VOLATILE | IR_COHERENT);
    return *list = pointer;
}

/* The list is short: it has one entry at most for each space and set of qualifiers. */
static inline const IrType *pointer_to(Shader *shader, const IrType *pointee, const IrLayout *layout, IrSpace space,
                                       uint32_t qualifiers) {
    for (const IrType *known = layout ? layout->pointers : pointee->pointers; known; known = known->next_pointer)
        if (known->space == space && known->qualifiers == qualifiers)
            return known;
    return new_pointer(shader, pointee, layout, space, qualifiers);
}

const IrType *ir_pointer(Shader *shader, const IrType *pointee, IrSpace space, uint32_t qualifiers) {
    return pointer_to(shader, pointee, NULL, space, qualifiers);
}

static inline bool says_nothing(const IrLayout *layout) {
    return layout->form == IR_LAYOUT_NATURAL && !ir_part_count(layout->value) && layout->value->kind != IR_TYPE_STRUCT;
}

const IrType *ir_pointer_to_layout(Shader *shader, const IrLayout *layout, IrSpace space, uint32_t qualifiers) {
    return pointer_to(shader, layout->value, says_nothing(layout) ? NULL : layout, space, qualifiers);
}

const IrType *ir_step_type(Shader *shader, const IrType *pointer, uint32_t member) {
    if (pointer->kind != IR_TYPE_POINTER)
        ir_invalid(shader, "a pointer is expected here");
    const IrType *whole = pointer->element;
    bool is_cooperative_matrix = whole->kind == IR_TYPE_NAMED && ir_is_scalar(whole->element);
    const IrType *part = is_cooperative_matrix ? whole->element : ir_part_type(shader, whole, member);
    const IrLayout *layout = pointer->layout;
    if (layout)
        layout = layout->members ? layout->members[member].layout : layout->column ? layout->column : layout->element;
    if (layout && layout->storage)
        part = layout->value;
    layout = layout && layout->storage && !says_nothing(layout) ? layout : NULL;
    return pointer_to(shader, part, layout, (IrSpace)pointer->space, pointer->qualifiers & ~(uint32_t)IR_RESTRICT);
}

const IrType *ir_pointer_like(Shader *shader, const IrType *pointer, IrSpace space, uint32_t qualifiers) {
    return pointer_to(shader, pointer->element, pointer->layout, space, qualifiers);
}

const IrType *ir_qualified(Shader *shader, const IrType *pointer, uint32_t qualifiers) {
    return ir_pointer_like(shader, pointer, (IrSpace)pointer->space, pointer->qualifiers | qualifiers);
}

const IrType *ir_image(Shader *shader, const IrType *texel_scalar, IrImage image) {
    return ir_intern_type(shader, &(IrType){.kind = IR_TYPE_IMAGE, .element = texel_scalar, .image = image});
}

bool ir_is_same_handle(const IrType *left, const IrType *right) {
    if (left->kind != IR_TYPE_IMAGE || right->kind != IR_TYPE_IMAGE)
        return left == right;
    IrTexture a = left->image.metal, b = right->image.metal;
    return left->element == right->element && left->image.multisampled == right->image.multisampled && a.dim == b.dim &&
           a.arrayed == b.arrayed && a.is_depth == b.is_depth && a.access == b.access &&
           a.has_device_coherence == b.has_device_coherence;
}

const IrType *ir_sampler(Shader *shader) {
    if (!shader->sampler) {
        shader->sampler = new_type(shader, IR_TYPE_SAMPLER);
        shader->sampler->name = "sampler";
    }
    return shader->sampler;
}

const IrType *ir_named(Shader *shader, const char *spelling, const IrType *argument) {
    return ir_intern_type(shader, &(IrType){.kind = IR_TYPE_NAMED, .name = spelling, .element = argument});
}

const IrType *ir_struct(Shader *shader, const char *name) {
    IrType *type = new_type(shader, IR_TYPE_STRUCT);
    type->record = arena_new(&shader->arena, IrStruct);
    type->record->name = name;
    return type;
}

uint32_t ir_add_member(Shader *shader, const IrType *type, IrMember member) {
    IrStruct *record = type->record;
    uint32_t depth = ir_type_depth(member.type) + 1;
    ir_spend(shader, 1);
    record->kinds |= (uint16_t)ir_kinds_in(member.type);
    record->depth = (uint16_t)(depth > record->depth ? depth : record->depth);
    list_push(&shader->arena, &record->members, member);
    return record->members.count - 1;
}

void ir_refuse_part(Shader *shader, const IrType *type, uint32_t index) {
    if (type->kind != IR_TYPE_STRUCT)
        ir_invalid(shader, "a value that has no parts is indexed");
    ir_invalid(shader, "a struct of %u members has no member %u", type->record->members.count, index);
}
