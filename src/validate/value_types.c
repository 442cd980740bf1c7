// The module's types as the check sees them, and their names in messages.
#include "validate/validator.h"

#include "base/text.h"

const ValueType validate_unknown_type = {
    .representative = &validate_unknown_type, .inner = &validate_unknown_type, .scalar = &validate_unknown_type};

static const ValueType *declared_type(const Validator *v, uint32_t id) {
    const ValueType *type = id_table_get(&v->types, id);
    return type ? type : &validate_unknown_type;
}

// Folds one more fact into the key that stands for a type's structure.
static void add_fact(MapKey *structure, uint64_t fact) {
    const uint64_t facts[] = {structure->first, structure->second, fact};
    *structure = map_key_of_bytes(facts, sizeof facts);
}

// A length that specialization can change is not fixed.
static uint32_t fixed_length(const SpirvModule *module, uint32_t id) {
    SpirvInst length = spirv_definition(module, id);
    return length.opcode == SpvOpConstant ? length.operands[0] : 0;
}

static uint64_t default_value(const SpirvModule *module, uint32_t id) {
    uint64_t value = 0;
    spirv_constant_value(module, id, &value);
    return value;
}

static void wrap(const Validator *v, ValueType *type, ValueKind kind, uint32_t count) {
    type->kind = kind;
    type->inner = declared_type(v, type->operands[0]);
    type->count = count;
    if (kind & (VALUE_VECTOR | VALUE_MATRIX | VALUE_COOPERATIVE_MATRIX))
        type->scalar = type->inner->scalar;
}

// Fills in the type, and adds to `structure` whatever tells it from others beyond its kind, count, width and inner
// type.
static void read_declaration(Validator *v, ValueType *type, SpirvInst inst, MapKey *structure) {
    const uint32_t *operands = inst.operands;
    switch (inst.opcode) {
    case SpvOpTypeVoid: type->kind = VALUE_VOID; break;
    case SpvOpTypeBool: type->kind = VALUE_BOOL; break;
    case SpvOpTypeInt:
        type->kind = VALUE_INT;
        type->width = operands[0];
        break;
    case SpvOpTypeFloat:
        type->kind = VALUE_FLOAT;
        type->width = operands[0];
        add_fact(structure, inst.operand_count > 1 ? operands[1] : SMELT_NONE); // the encoding, as of a bfloat
        break;
    case SpvOpTypeVector: wrap(v, type, VALUE_VECTOR, operands[1]); break;
    case SpvOpTypeMatrix: wrap(v, type, VALUE_MATRIX, operands[1]); break;
    case SpvOpTypeCooperativeMatrixKHR:
        wrap(v, type, VALUE_COOPERATIVE_MATRIX, 0);
        add_fact(structure, default_value(v->module, operands[2])); // the rows
        add_fact(structure, default_value(v->module, operands[3])); // the columns
        break;
    case SpvOpTypeArray: wrap(v, type, VALUE_ARRAY, fixed_length(v->module, operands[1])); break;
    case SpvOpTypeRuntimeArray: wrap(v, type, VALUE_ARRAY, 0); break;
    case SpvOpTypeStruct:
        type->kind = VALUE_STRUCT;
        type->count = inst.operand_count;
        for (uint32_t i = 0; i < inst.operand_count; i++)
            add_fact(structure, (uintptr_t)declared_type(v, operands[i])->representative);
        break;
    case SpvOpTypePointer:
        // All physical pointers are addresses, and match. That also keeps a linked list from being its own structure.
        type->kind = VALUE_POINTER;
        if (operands[0] == SpvStorageClassPhysicalStorageBuffer)
            list_push(v->arena, &v->physical_pointers, type);
        else
            type->inner = declared_type(v, operands[1]);
        break;
    case SpvOpTypeUntypedPointerKHR:
        type->kind = VALUE_POINTER;
        add_fact(structure, operands[0] == SpvStorageClassPhysicalStorageBuffer);
        break;
    case SpvOpTypeImage:
        // Front ends disagree with themselves on whether an image holds depth, and on its format.
        wrap(v, type, VALUE_IMAGE, 0);
        add_fact(structure, operands[1]); // the dimension
        add_fact(structure, operands[3]); // arrayed
        add_fact(structure, operands[4]); // multisampled
        break;
    case SpvOpTypeSampledImage: wrap(v, type, VALUE_SAMPLED_IMAGE, 0); break;
    case SpvOpTypeSampler: type->kind = VALUE_SAMPLER; break;
    case SpvOpTypeAccelerationStructureKHR: type->kind = VALUE_ACCELERATION_STRUCTURE; break;
    case SpvOpTypeRayQueryKHR: type->kind = VALUE_RAY_QUERY; break;
    default: break;
    }
}

void validate_declare_type(Validator *v, SpirvInst inst) {
    if (inst.opcode == SpvOpTypeForwardPointer)
        inst = spirv_definition(v->module, inst.operands[0]);
    if (!inst.result || id_table_get(&v->types, inst.result))
        return;
    ValueType *type = arena_new(v->arena, ValueType);
    *type = (ValueType){.id = inst.result, .inner = &validate_unknown_type, .scalar = type, .operands = inst.operands};
    MapKey structure = {0};
    read_declaration(v, type, inst, &structure);
    if (type->kind & VALUE_SCALAR)
        type->count = 1;
    add_fact(&structure, (uint64_t)type->kind << 32 | type->count | type->width << 16);
    add_fact(&structure, (uintptr_t)type->inner->representative);

    type->representative = map_get(&v->representatives, structure);
    if (!type->representative) {
        map_set(v->arena, &v->representatives, structure, type);
        type->representative = type;
    }
    id_table_set(v->arena, &v->types, inst.result, type);
}

void validate_link_pointers(Validator *v) {
    list_for_each (ValueType *, pointer, &v->physical_pointers)
        (*pointer)->inner = declared_type(v, (*pointer)->operands[1]);
}

static const char *scalar_name(Validator *v, const ValueType *type) {
    if (type->kind == VALUE_BOOL)
        return "bool";
    const char *name = type->kind == VALUE_FLOAT                      ? "float"
                       : type->kind == VALUE_INT && type->operands[1] ? "int"
                                                                      : "uint";
    return type->width == 32 ? name : arena_format(v->arena, "%s%u_t", name, type->width);
}

static const char *describe(Validator *v, const ValueType *type, unsigned depth) {
    enum { MOST_LEVELS_SHOWN = 3 };
    Arena *arena = v->arena;
    if (depth > MOST_LEVELS_SHOWN)
        return "...";
    switch (type->kind) {
    case VALUE_BOOL:
    case VALUE_INT:
    case VALUE_FLOAT: return scalar_name(v, type);
    case VALUE_VECTOR: return arena_format(arena, "%s%u", scalar_name(v, type->scalar), type->count);
    case VALUE_MATRIX:
        return arena_format(arena, "%s%ux%u", scalar_name(v, type->scalar), type->count, type->inner->count);
    case VALUE_COOPERATIVE_MATRIX: return arena_format(arena, "the cooperative matrix %%%u", type->id);
    case VALUE_ARRAY:
        if (!type->count)
            return arena_format(arena, "an array of %s", describe(v, type->inner, depth + 1));
        return arena_format(arena, "an array of %u of %s", type->count, describe(v, type->inner, depth + 1));
    case VALUE_STRUCT: return arena_format(arena, "the struct %%%u", type->id);
    case VALUE_POINTER:
        return type->inner->kind ? arena_format(arena, "a pointer to %s", describe(v, type->inner, depth + 1))
                                 : "a pointer";
    case VALUE_IMAGE: return arena_format(arena, "an image of the type %%%u", type->id);
    case VALUE_SAMPLED_IMAGE: return arena_format(arena, "a sampled image of the type %%%u", type->id);
    case VALUE_SAMPLER: return "a sampler";
    case VALUE_ACCELERATION_STRUCTURE: return "an acceleration structure";
    case VALUE_RAY_QUERY: return "a ray query";
    case VALUE_VOID: return "void";
    default: return arena_format(arena, "the type %%%u", type->id);
    }
}

const char *validate_describe(Validator *v, const ValueType *type) {
    return describe(v, type, 0);
}
