/* Types, and the layouts that their decorations declare. */
#include "ir/operands.h"
#include "read/reader.h"

static void complete_pointer(Reader *reader, PendingPointer pending) {
    const IrType *complete = read_pointer_to(reader, pending.pointee, (IrSpace)pending.type->space, 0);
    const IrLayout *layout = complete->layout;
    /* A physical pointer's accesses state their alignment. Of a variable pointer nothing is known. */
    if (!pending.is_physical && layout && layout->declared)
        layout = ir_place_layout(reader->shader, layout, layout->least_alignment, IR_ANY_ROOM);
    pending.type->element = complete->element;
    pending.type->layout = layout;
    pending.type->qualifiers = (uint8_t)(read_qualifiers(reader, NULL, pending.pointee) & (IR_VOLATILE | IR_COHERENT));
}

void read_complete_pointers(Reader *reader) {
    while (reader->pending_pointers.count)
        complete_pointer(reader, reader->pending_pointers.items[--reader->pending_pointers.count]);
}

IrSpace read_space(Reader *reader, uint32_t storage_class) {
    switch (storage_class) {
    case SpvStorageClassUniformConstant:
    case SpvStorageClassInput:
    case SpvStorageClassOutput:
    case SpvStorageClassPrivate:
    case SpvStorageClassFunction: return IR_THREAD;
    case SpvStorageClassWorkgroup: return IR_THREADGROUP;
    case SpvStorageClassUniform:
    case SpvStorageClassPushConstant: return IR_CONSTANT_SPACE;
    case SpvStorageClassImage:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPhysicalStorageBuffer: return IR_DEVICE;
    case SpvStorageClassTaskPayloadWorkgroupEXT: return IR_OBJECT_DATA;
    default:
        ir_unsupported(reader->shader, "the storage class %s has no counterpart in Metal; use a storage buffer",
                       spirv_storage_class_name(storage_class));
    }
}

static uint32_t qualifiers_in(const SpirvNotes *notes) {
    uint32_t qualifiers = 0;
    for (const SpirvNote *note = notes->decorations; note; note = note->next) {
        switch (note->kind) {
        case SpvDecorationNonWritable: qualifiers |= IR_CONST; break;
        case SpvDecorationVolatile: qualifiers |= IR_VOLATILE; break;
        case SpvDecorationCoherent: qualifiers |= IR_COHERENT; break;
        case SpvDecorationRestrict: qualifiers |= IR_RESTRICT; break;
        default: break;
        }
    }
    return qualifiers;
}

/* Many variables may share one wide block, so each block is searched once. */
static uint32_t qualifiers_of_members(Reader *reader, uint32_t block_id) {
    uint32_t *known = map_get(&reader->block_qualifiers, map_key(NULL, block_id));
    if (known)
        return *known;
    SpirvInst block = spirv_definition(reader->module, block_id);
    uint32_t count = block.opcode == SpvOpTypeStruct ? block.operand_count : 0;
    uint32_t of_any = 0, of_all = count ? IR_CONST | IR_RESTRICT : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t qualifiers = qualifiers_in(spirv_member_notes(reader->module, block_id, i));
        of_any |= qualifiers & (IR_VOLATILE | IR_COHERENT);
        of_all &= qualifiers;
    }
    known = arena_new(&reader->shader->arena, uint32_t);
    map_set(&reader->shader->arena, &reader->block_qualifiers, map_key(NULL, block_id), known);
    return *known = of_any | of_all;
}

uint32_t read_qualifiers(Reader *reader, const SpirvNotes *notes, uint32_t block_id) {
    return qualifiers_of_members(reader, block_id) | (notes ? qualifiers_in(notes) : 0);
}

const IrType *read_pointer_to(Reader *reader, uint32_t type_id, IrSpace space, uint32_t qualifiers) {
    Shader *shader = reader->shader;
    const IrType *type = read_type(reader, type_id);
    const IrLayout *layout = NULL;
    if (read_is_laid_out(reader, space) && !ir_is_handle(ir_innermost(type)))
        layout = read_layout(reader, type_id);
    else if (space == IR_THREADGROUP)
        layout = ir_threadgroup_layout(shader, type);
    return layout ? ir_pointer_to_layout(shader, layout, space, qualifiers)
                  : ir_pointer(shader, type, space, qualifiers);
}

static const IrType *read_pointer(Reader *reader, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    IrSpace space = read_space(reader, inst->operands[0]);
    const IrType *nothing = ir_basic(shader, IR_VOID, 1);
    if (inst->opcode == SpvOpTypeUntypedPointerKHR)
        return ir_pointer(shader, nothing, space, 0);
    /* A pointer that can be selected or stored has no single root, so its own type fixes its layout. Any other gets
     * its layout and qualifiers from what it points into: see resource/specialize.c. */
    bool is_physical = inst->operands[0] == SpvStorageClassPhysicalStorageBuffer;
    bool can_vary =
        reader->has_variable_pointers && (inst->operands[0] == SpvStorageClassStorageBuffer || space == IR_THREADGROUP);
    if (!is_physical && !can_vary)
        return ir_pointer(shader, read_type(reader, inst->operands[1]), space, 0);
    IrType *pointer = arena_copy(&shader->arena, ir_pointer(shader, nothing, space, 0), sizeof *pointer);
    shader->has_physical_pointers = true;
    pointer->id = inst->result;
    pointer->scalar = pointer;
    pointer->pointers = NULL;
    pointer->leaf = NULL;
    list_push(&shader->arena, &reader->pending_pointers, (PendingPointer){pointer, inst->operands[1], is_physical});
    return pointer;
}

static const IrType *read_part_type(Reader *reader, uint32_t id) {
    const IrType *type = read_type(reader, id);
    if (type->kind == IR_TYPE_VOID)
        ir_invalid(reader->shader, "a composite holds void");
    return type;
}

/* A type in a descriptor heap may give an offset or a stride by the id of a constant. */
static void read_heap_offset(Reader *reader, const SpirvNotes *notes, SpvDecoration decoration) {
    uint32_t id = spirv_decoration(notes, decoration, 0);
    if (id)
        map_set(&reader->shader->arena, &reader->shader->heap_offsets, (MapKey){id, 0}, read_value(reader, id));
}

/* For a length whose default is 0, which hosts are meant to override. C++ has no empty arrays. */
static IrInst *at_least_one(Shader *shader, IrInst *length) {
    IrBuilder b = ir_at_end(shader, &shader->globals->body);
    IrInst *is_zero =
        ir_build(&b, SpvOpIEqual, ir_basic(shader, IR_BOOL, 1), IR_ARGS(length, ir_zero(shader, length->type)));
    ir_fold_default(shader, is_zero);
    IrInst *result =
        ir_build(&b, SpvOpSelect, length->type, IR_ARGS(is_zero, ir_constant(shader, length->type, 1), length));
    ir_fold_default(shader, result);
    return result;
}

/* A ray query cannot be copied, which both wrappers need. */
static IrArrayForm array_form_for(const Reader *reader, const IrType *element) {
    if (ir_type_is(reader->shader, element, SpvOpTypeRayQueryKHR))
        return IR_ARRAY_PLAIN;
    bool is_matrix = ir_type_is(reader->shader, element, SpvOpTypeCooperativeMatrixKHR);
    return ir_is_handle(element) && !is_matrix ? IR_ARRAY_HANDLES : IR_ARRAY_VALUE;
}

static const IrType *read_array(Reader *reader, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    const IrType *element = read_part_type(reader, inst->operands[0]);
    if (reader->has_heaps)
        read_heap_offset(reader, spirv_notes(reader->module, inst->result), SpvDecorationArrayStrideIdEXT);
    IrType shape = {0};
    if (inst->opcode == SpvOpTypeArray) {
        IrInst *length = read_value(reader, inst->operands[1]), *known = ir_default_value(shader, length);
        if (!known || known->op != IR_CONSTANT || known->type->kind != IR_TYPE_INT || known->bits > INT32_MAX)
            ir_invalid(shader, "an array's length must be an integer constant from 1 to 2^31 - 1");
        shape.count = known->bits ? (uint32_t)known->bits : 1;
        if (length != known) {
            shape.length = known->bits ? length : at_least_one(shader, length);
            shape.length->flags |= IR_COMPILE_TIME;
        }
    }
    return ir_array_like(shader, &shape, element, array_form_for(reader, ir_innermost(element)));
}

static const IrType *read_struct(Reader *reader, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    const IrType *type = ir_struct(shader, spirv_notes(reader->module, inst->result)->name);
    IrStruct *record = type->record;
    record->id = inst->result;
    record->members.items = arena_array(&shader->arena, IrMember, inst->operand_count);
    record->members.capacity = inst->operand_count;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const SpirvNotes *notes = spirv_member_notes(reader->module, inst->result, i);
        if (reader->has_heaps)
            read_heap_offset(reader, notes, SpvDecorationOffsetIdEXT);
        ir_add_member(
            shader, type,
            (IrMember){.type = read_part_type(reader, inst->operands[i]), .name = notes->name, .notes = notes});
    }
    return type;
}

static const IrType *read_float(Shader *shader, const SpirvInst *inst) {
    enum { ENCODING_BFLOAT16 = 0 };
    uint32_t bits = inst->operands[0];
    if (inst->operand_count > 1 && (bits != 16 || inst->operands[1] != ENCODING_BFLOAT16))
        ir_unsupported(shader, "Metal has no float of this encoding; use half, bfloat or float");
    if (inst->operand_count > 1) {
        ir_require(shader, 31, 31, "bfloat");
        return ir_basic(shader, IR_BFLOAT, 1);
    }
    if (bits == 64) {
        ir_require(shader, 23, 23, "a double");
        return ir_basic(shader, IR_DOUBLE, 1);
    }
    if (bits != 16 && bits != 32)
        ir_invalid(shader, "there is no float of %u bits", bits);
    return ir_basic(shader, bits == 16 ? IR_HALF : IR_FLOAT, 1);
}

static const IrType *read_image(Reader *reader, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    const uint32_t *operands = inst->operands;
    const IrType *texel = read_type(reader, operands[0]);
    if (!ir_is_scalar(texel) || operands[1] > SpvDimSubpassData || operands[2] > 2 || operands[3] > 1 ||
        operands[4] > 1 || operands[5] > 2 || operands[6] > SpvImageFormatR64i)
        ir_invalid(shader, "an image type has an operand that Vulkan does not allow");
    IrImage image = {.dim = (uint8_t)operands[1],
                     .depth = (uint8_t)operands[2],
                     .arrayed = (uint8_t)operands[3],
                     .multisampled = (uint8_t)operands[4],
                     .sampled = (uint8_t)operands[5],
                     .format = (uint8_t)operands[6]};
    return ir_image(shader, texel, image);
}

static const IrType *read_sampled_image(Reader *reader, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    const IrType *image = read_type(reader, inst->operands[0]);
    if (image->kind != IR_TYPE_IMAGE)
        ir_invalid(shader, "a sampled image must be made of an image");
    IrImage combined = image->image;
    combined.combined = true;
    return ir_image(shader, image->element, combined);
}

static const IrType *named_type(Shader *shader, const SpirvInst *inst, const char *spelling, const IrType *element) {
    return ir_intern_type(shader,
                          &(IrType){.kind = IR_TYPE_NAMED, .name = spelling, .element = element, .id = inst->result});
}

static const IrType *read_cooperative_matrix(Reader *reader, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    const IrType *component = read_type(reader, inst->operands[0]);
    uint64_t scope = ir_freeze(shader, read_value(reader, inst->operands[1]));
    uint64_t rows = ir_freeze(shader, read_value(reader, inst->operands[2]));
    uint64_t columns = ir_freeze(shader, read_value(reader, inst->operands[3]));
    if (component->kind != IR_TYPE_FLOAT || ir_is_double(component) || scope != SpvScopeSubgroup || rows != 8 ||
        columns != 8)
        ir_unsupported(shader,
                       "Metal's cooperative matrices are 8 by 8, of float, half or bfloat, and in subgroup scope");
    return named_type(shader, inst, arena_format(&shader->arena, "simdgroup_%s8x8", component->name), component);
}

static const IrType *read_new_type(Reader *reader, const SpirvInst *inst) {
    Shader *shader = reader->shader;
    const uint32_t *operands = inst->operands;
    switch (inst->opcode) {
    case SpvOpTypeVoid: return ir_basic(shader, IR_VOID, 1);
    case SpvOpTypeBool: return ir_basic(shader, IR_BOOL, 1);
    case SpvOpTypeInt:
        if (operands[0] == 64)
            ir_require(shader, 22, 22, "a 64-bit integer");
        return ir_integer(shader, operands[0], operands[1], 1);
    case SpvOpTypeFloat: return read_float(shader, inst);
    case SpvOpTypeVector: return ir_vector(shader, read_type(reader, operands[0]), operands[1]);
    case SpvOpTypeMatrix: return ir_matrix(shader, read_type(reader, operands[0]), operands[1]);
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray: return read_array(reader, inst);
    case SpvOpTypeStruct: return read_struct(reader, inst);
    case SpvOpTypePointer:
    case SpvOpTypeUntypedPointerKHR: return read_pointer(reader, inst);
    case SpvOpTypeImage: return read_image(reader, inst);
    case SpvOpTypeSampledImage: return read_sampled_image(reader, inst);
    case SpvOpTypeSampler: return ir_sampler(shader);
    case SpvOpTypeCooperativeMatrixKHR: return read_cooperative_matrix(reader, inst);
    case SpvOpTypeBufferEXT: return named_type(shader, inst, "device void*", NULL);
    case SpvOpTypeAccelerationStructureKHR:
        return named_type(shader, inst, "raytracing::acceleration_structure<raytracing::instancing>", NULL);
    case SpvOpTypeRayQueryKHR:
        return named_type(shader, inst,
                          "raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data>", NULL);
    default: ir_unsupported(shader, "%s makes no type that Metal has", spirv_op_name(inst->opcode));
    }
}

NOT_INLINED static const IrType *read_any_type(Reader *reader, uint32_t id) {
    Shader *shader = reader->shader;
    SpirvInst inst = spirv_definition(reader->module, id);
    if (inst.opcode == SpvOpNop)
        ir_invalid(shader, "the type %%%u is not defined", id);
    read_descend(reader);
    const IrType *type = read_new_type(reader, &inst);
    /* Types that were read earlier add to the depth without being entered again. */
    if (ir_type_depth(type) > SPIRV_MAX_TYPE_DEPTH + 2u)
        ir_over_limit(shader, "types nest more than %d deep", SPIRV_MAX_TYPE_DEPTH);
    id_table_set(&shader->arena, &reader->types, id, (void *)type);
    read_ascend(reader);
    return type;
}

/* `count` of a scalar of 32 bits, which is what half of all types are. Null for any other. */
static inline const IrType *plain_type(Reader *reader, const uint32_t *word, uint32_t count) {
    if (word[0] == spirv_first_word(SpvOpTypeFloat, 3) && word[2] == 32)
        return ir_basic(reader->shader, IR_FLOAT, count);
    if (word[0] == spirv_first_word(SpvOpTypeInt, 4) && word[2] == 32)
        return ir_basic(reader->shader, word[3] ? IR_INT : IR_UINT, count);
    return NULL;
}

const IrType *read_type_on_first_use(Reader *reader, uint32_t id) {
    const uint32_t *word = spirv_words_of(reader->module, id);
    bool is_vector = *word == spirv_first_word(SpvOpTypeVector, 4);
    const IrType *type =
        plain_type(reader, is_vector ? spirv_words_of(reader->module, word[2]) : word, is_vector ? word[3] : 1);
    if (!type)
        return read_any_type(reader, id);
    id_table_set(&reader->shader->arena, &reader->types, id, (void *)type);
    return type;
}

/* ---- Layouts */

/* A struct member's decorations, which reach through its arrays. */
typedef struct MatrixLayout {
    uint32_t stride;
    bool row_major;
} MatrixLayout;

static const IrLayout *declared_layout(Reader *reader, uint32_t type_id, MatrixLayout matrix);

static uint32_t aligned(uint32_t offset, uint32_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/* Modules that leave a decoration out mean Metal's own layout. */
static const IrLayout *natural_placement(Reader *reader, const IrLayout *layout) {
    return ir_place_layout(reader->shader, layout, IR_ANY_ALIGNMENT, IR_ANY_ROOM);
}

static const IrLayout *declared_struct(Reader *reader, const IrType *type, const SpirvInst *inst) {
    IrLayoutMember *members = arena_array(&reader->shader->arena, IrLayoutMember, inst->operand_count);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const SpirvNotes *notes = type->record->members.items[i].notes;
        MatrixLayout matrix = {0};
        if (ir_innermost(type->record->members.items[i].type)->kind == IR_TYPE_MATRIX)
            matrix = (MatrixLayout){spirv_decoration(notes, SpvDecorationMatrixStride, 0),
                                    spirv_has(notes, SpvDecorationRowMajor)};
        members[i].layout = declared_layout(reader, inst->operands[i], matrix);
        members[i].offset = spirv_decoration(notes, SpvDecorationOffset, SMELT_NONE);
        if (members[i].offset == SMELT_NONE) {
            uint32_t end = i ? members[i - 1].offset + natural_placement(reader, members[i - 1].layout)->size : 0;
            members[i].offset = aligned(end, natural_placement(reader, members[i].layout)->alignment);
        }
    }
    return ir_declare_struct(reader->shader, type, members);
}

static const IrLayout *declared_aggregate(Reader *reader, const IrType *type, uint32_t type_id, MatrixLayout matrix) {
    SpirvInst inst = spirv_definition(reader->module, type_id);
    if (type->kind == IR_TYPE_STRUCT)
        return declared_struct(reader, type, &inst);
    const IrLayout *element = declared_layout(reader, inst.operands[0], matrix);
    uint32_t stride = spirv_decoration(spirv_notes(reader->module, type_id), SpvDecorationArrayStride, 0);
    return ir_declare_array(reader->shader, type, element, stride ? stride : natural_placement(reader, element)->size);
}

static const IrLayout *declared_layout(Reader *reader, uint32_t type_id, MatrixLayout matrix) {
    Shader *shader = reader->shader;
    const IrType *type = read_type(reader, type_id);
    if (type->kind == IR_TYPE_MATRIX) {
        uint32_t line = matrix.row_major ? type->count : type->element->count;
        uint32_t stride = matrix.stride ? matrix.stride : (line == 3 ? 4 : line) * type->bits / 8;
        return ir_declare_matrix(shader, type, stride, matrix.row_major);
    }
    if (!ir_is_aggregate(type))
        return ir_declare_leaf(shader, type);
    MapKey key = {type_id, (uint64_t)matrix.stride << 1 | matrix.row_major};
    const IrLayout *layout = map_get(&reader->layouts, key);
    if (!layout) {
        layout = declared_aggregate(reader, type, type_id, matrix);
        map_set(&shader->arena, &reader->layouts, key, (void *)layout);
    }
    return layout;
}

const IrLayout *read_layout(Reader *reader, uint32_t type_id) {
    return natural_placement(reader, declared_layout(reader, type_id, (MatrixLayout){0}));
}
