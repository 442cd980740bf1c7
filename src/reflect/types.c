// Turns the module's type instructions into linked SmeltTypes.
#include "reflect/reflect.h"

enum { HEADER_WORDS = 5 };

// Operands of OpTypeImage.
enum { IMAGE_COMPONENT, IMAGE_DIM, IMAGE_DEPTH, IMAGE_ARRAYED, IMAGE_MULTISAMPLED, IMAGE_SAMPLED, IMAGE_FORMAT };

static const ReflectedType placeholder = {.type = {.name = "", .without_arrays = &placeholder.type}};

const SmeltType *reflect_type_or_placeholder(const SmeltReflection *reflection, uint32_t id) {
    const ReflectedType *record = id_table_get(&reflection->types_by_id, id);
    return record ? &record->type : &placeholder.type;
}

static SmeltScalar integer_scalar(uint32_t width, bool is_signed) {
    switch (width) {
    case 8: return is_signed ? SMELT_SCALAR_INT8 : SMELT_SCALAR_UINT8;
    case 16: return is_signed ? SMELT_SCALAR_INT16 : SMELT_SCALAR_UINT16;
    case 32: return is_signed ? SMELT_SCALAR_INT32 : SMELT_SCALAR_UINT32;
    case 64: return is_signed ? SMELT_SCALAR_INT64 : SMELT_SCALAR_UINT64;
    default: return SMELT_SCALAR_NONE;
    }
}

static SmeltScalar float_scalar(SpirvInst inst) {
    bool has_encoding = inst.operand_count > 1; // which means that it is not one of IEEE's formats
    if (has_encoding)
        return inst.operands[1] == SpvFPEncodingBFloat16KHR ? SMELT_SCALAR_BFLOAT : SMELT_SCALAR_NONE;
    switch (inst.operands[0]) {
    case 16: return SMELT_SCALAR_HALF;
    case 32: return SMELT_SCALAR_FLOAT;
    case 64: return SMELT_SCALAR_DOUBLE;
    default: return SMELT_SCALAR_NONE;
    }
}

static void describe_numbers(SmeltType *type, SmeltScalar scalar, uint32_t bit_width, uint32_t rows, uint32_t columns) {
    type->kind = SMELT_TYPE_NUMBERS;
    type->scalar = scalar;
    type->bit_width = bit_width;
    type->rows = rows;
    type->columns = columns;
}

static void describe_image(SmeltType *type, SpirvInst image) {
    if (image.opcode != SpvOpTypeImage)
        return;
    type->dimension = image.operands[IMAGE_DIM];
    type->format = image.operands[IMAGE_FORMAT];
    type->depth = image.operands[IMAGE_DEPTH] == 1; // 2 means that the module does not say
    type->arrayed = image.operands[IMAGE_ARRAYED];
    type->multisampled = image.operands[IMAGE_MULTISAMPLED];
    type->storage = image.operands[IMAGE_SAMPLED] == 2;
}

static void describe_array(const SpirvModule *module, ReflectedType *record, SpirvInst inst) {
    SmeltType *type = &record->type;
    type->without_arrays = type->inner->without_arrays;
    record->array_depth = reflected_type(type->inner)->array_depth + 1;
    type->stride = spirv_decoration(spirv_notes(module, inst.result), SpvDecorationArrayStride, SMELT_NONE);
    if (inst.opcode == SpvOpTypeArray) {
        uint64_t length;
        type->length_id = inst.operands[1];
        bool is_known = spirv_constant_value(module, type->length_id, &length) && length < SMELT_NONE;
        type->length = is_known ? (uint32_t)length : SMELT_NONE;
    }
}

static void describe_members(SmeltReflection *reflection, ReflectedType *record, SpirvInst inst) {
    record->type.member_count = inst.operand_count;
    record->members = arena_array(&reflection->arena, SmeltTypeMember, inst.operand_count);
    for (uint32_t i = 0; i < inst.operand_count; i++) {
        const SpirvNotes *notes = spirv_member_notes(reflection->module, inst.result, i);
        record->members[i] = (SmeltTypeMember){
            .name = reflected_name(notes),
            .type = reflect_type_or_placeholder(reflection, inst.operands[i]),
            .offset = spirv_decoration(notes, SpvDecorationOffset, SMELT_NONE),
            .matrix_stride = spirv_decoration(notes, SpvDecorationMatrixStride, SMELT_NONE),
            .row_major = spirv_has(notes, SpvDecorationRowMajor),
            .location = spirv_decoration(notes, SpvDecorationLocation, SMELT_NONE),
            .builtin = spirv_decoration(notes, SpvDecorationBuiltIn, SMELT_NONE),
        };
        record->has_builtin_members |= record->members[i].builtin != SMELT_NONE;
    }
}

// Sets the kind of a type whose first operand is the type inside it, and returns that one.
static const SmeltType *wrap(const SmeltReflection *reflection, SmeltType *type, SmeltTypeKind kind, SpirvInst inst) {
    type->kind = kind;
    return type->inner = reflect_type_or_placeholder(reflection, inst.operands[0]);
}

// A type can name only those that were described before it, so no broken module can make it contain itself.
static void describe(SmeltReflection *reflection, ReflectedType *record, SpirvInst inst) {
    const SpirvModule *module = reflection->module;
    const uint32_t *operands = inst.operands;
    SmeltType *type = &record->type;
    const SmeltType *inner;
    switch (inst.opcode) {
    case SpvOpTypeVoid: type->kind = SMELT_TYPE_VOID; break;
    case SpvOpTypeBool: describe_numbers(type, SMELT_SCALAR_BOOL, 1, 1, 1); break;
    case SpvOpTypeInt: describe_numbers(type, integer_scalar(operands[0], operands[1]), operands[0], 1, 1); break;
    case SpvOpTypeFloat: describe_numbers(type, float_scalar(inst), operands[0], 1, 1); break;
    case SpvOpTypeVector:
        inner = wrap(reflection, type, SMELT_TYPE_NUMBERS, inst);
        describe_numbers(type, inner->scalar, inner->bit_width, operands[1], 1);
        break;
    case SpvOpTypeMatrix:
        inner = wrap(reflection, type, SMELT_TYPE_NUMBERS, inst);
        describe_numbers(type, inner->scalar, inner->bit_width, inner->rows, operands[1]);
        break;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        wrap(reflection, type, SMELT_TYPE_ARRAY, inst);
        describe_array(module, record, inst);
        break;
    case SpvOpTypeStruct:
        type->kind = SMELT_TYPE_STRUCT;
        describe_members(reflection, record, inst);
        break;
    case SpvOpTypePointer:
    case SpvOpTypeUntypedPointerKHR:
        type->kind = SMELT_TYPE_POINTER;
        type->storage_class = operands[0];
        type->stride = spirv_decoration(spirv_notes(module, inst.result), SpvDecorationArrayStride, SMELT_NONE);
        break;
    case SpvOpTypeImage:
        wrap(reflection, type, SMELT_TYPE_IMAGE, inst);
        describe_image(type, inst);
        break;
    case SpvOpTypeSampledImage:
        wrap(reflection, type, SMELT_TYPE_COMBINED_SAMPLER, inst);
        describe_image(type, spirv_definition(module, operands[0]));
        break;
    case SpvOpTypeSampler: type->kind = SMELT_TYPE_SAMPLER; break;
    case SpvOpTypeAccelerationStructureKHR: type->kind = SMELT_TYPE_ACCELERATION_STRUCTURE; break;
    case SpvOpTypeRayQueryKHR: type->kind = SMELT_TYPE_RAY_QUERY; break;
    case SpvOpTypeCooperativeMatrixKHR: wrap(reflection, type, SMELT_TYPE_COOPERATIVE_MATRIX, inst); break;
    case SpvOpTypeVectorIdEXT: wrap(reflection, type, SMELT_TYPE_COOPERATIVE_VECTOR, inst); break;
    case SpvOpTypeTensorARM: wrap(reflection, type, SMELT_TYPE_TENSOR, inst); break;
    default: break;
    }
}

static ReflectedType *find_or_describe(SmeltReflection *reflection, SpirvInst inst) {
    ReflectedType *record = id_table_get(&reflection->types_by_id, inst.result);
    if (record)
        return record;
    record = arena_new(&reflection->arena, ReflectedType);
    record->type.name = reflected_name(spirv_notes(reflection->module, inst.result));
    record->type.spirv_id = inst.result;
    record->type.without_arrays = &record->type;
    describe(reflection, record, inst);
    id_table_set(&reflection->arena, &reflection->types_by_id, inst.result, record);
    return record;
}

void reflect_types(SmeltReflection *reflection) {
    const SpirvModule *module = reflection->module;
    reflection->types_by_id = id_table_create(&reflection->arena, module->ids.bound);
    uint32_t end = module->functions_offset ? module->functions_offset : module->word_count;
    for (uint32_t at = HEADER_WORDS; at < end; at += module->words[at] >> 16) {
        const SpirvOpInfo *info = spirv_op_info(module->words[at] & 0xffff);
        if (!info || info->op_class != SPIRV_CLASS_TYPE_DECLARATION)
            continue;
        SpirvInst inst = spirv_decode(module, at, info);
        if (info->has_result) {
            list_push(&reflection->arena, &reflection->types, find_or_describe(reflection, inst));
        } else if (inst.opcode == SpvOpTypeForwardPointer) {
            SpirvInst pointer = spirv_definition(module, inst.operands[0]);
            if (pointer.opcode == SpvOpTypePointer)
                find_or_describe(reflection, pointer);
        }
    }

    // Targets come last, because a struct may hold a pointer to itself.
    list_for_each (ReflectedType *, record, &reflection->types) {
        SmeltType *type = &(*record)->type;
        SpirvInst inst = type->kind == SMELT_TYPE_POINTER ? spirv_definition(module, type->spirv_id) : (SpirvInst){0};
        if (inst.opcode == SpvOpTypePointer)
            type->inner = reflect_type_or_placeholder(reflection, inst.operands[1]);
    }
}
