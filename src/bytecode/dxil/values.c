// Types, constants, and what each LLVM value has become.
#include "base/text.h"
#include "bytecode/dxil/translator.h"

enum { MOST_CONSTANT_STEPS = 64 };

static DxScalar scalar_of(Translator *t, const LlvmType *type) {
    bool is_float = type->kind == LLVM_FLOAT;
    if (!is_float && type->kind != LLVM_INTEGER)
        dxil_damaged(t->arena, "a value that must be a number is none");
    switch (type->bits) {
    case 1: return DX_BOOL;
    case 16: return is_float ? DX_HALF : DX_UINT16;
    case 32: return is_float ? DX_FLOAT : DX_UINT;
    case 64: return is_float ? DX_DOUBLE : DX_UINT64;
    default: dxil_damaged(t->arena, "it computes with integers of %u bits", type->bits);
    }
}

DxType dxil_type(Translator *t, const LlvmType *type) {
    uint32_t count = type->kind == LLVM_VECTOR ? type->count : 1;
    if (count < 1 || count > 4)
        dx_unsupported(t->w, "smelt has no vectors of %u components; compile for shader model 6.8 or lower", count);
    return dx_type(scalar_of(t, llvm_scalar_of(type)), count);
}

static bool is_aggregate(const LlvmType *type) {
    return type->kind == LLVM_ARRAY || type->kind == LLVM_STRUCT;
}

static uint32_t declare_struct(Translator *t, const LlvmType *type) {
    uint32_t *members = arena_array(t->arena, uint32_t, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = dxil_type_id(t, type->members[i]);
    uint32_t id = dx_declare_anew(t->w, SpvOpTypeStruct, 0, type->count, members);
    const char *dot = type->name ? strchr(type->name, '.') : NULL; // as in "struct.Payload"
    dx_name(t->w, id, SMELT_NONE, dxil_plain_name(t, dot ? dot + 1 : type->name));
    dxil_name_payload(t, type, id);
    return id;
}

uint32_t dxil_type_id(Translator *t, const LlvmType *type) {
    if (!is_aggregate(type))
        return dx_type_id(t->w, type->kind == LLVM_VOID ? dx_type(DX_VOID, 1) : dxil_type(t, type));
    uint32_t *id = map_get(&t->type_ids, map_key(type, 0));
    if (!id) {
        id = arena_new(t->arena, uint32_t);
        *id = type->kind == LLVM_STRUCT
                  ? declare_struct(t, type)
                  : dx_array_type(t->w, dxil_type_id(t, type->element), type->count ? type->count : 1);
        map_set(t->arena, &t->type_ids, map_key(type, 0), id);
    }
    return *id;
}

DxScalar dxil_component_type(const Translator *t, uint32_t number) {
    // From 1: bool, the integers, the floats, and then each float as snorm and as unorm.
    static const DxScalar scalars[] = {DX_UINT,  DX_UINT,   DX_INT16, DX_UINT16, DX_INT,    DX_UINT,
                                       DX_INT64, DX_UINT64, DX_HALF,  DX_FLOAT,  DX_DOUBLE, DX_HALF,
                                       DX_HALF,  DX_FLOAT,  DX_FLOAT, DX_DOUBLE, DX_DOUBLE};
    DxScalar scalar = number < COUNT_OF(scalars) ? scalars[number] : DX_UINT;
    if (dx_bit_width(scalar) != 16 || t->has_16_bit_types)
        return scalar;
    return scalar == DX_HALF ? DX_FLOAT : scalar == DX_INT16 ? DX_INT : DX_UINT;
}

const char *dxil_plain_name(Translator *t, const char *name) {
    if (!name)
        return NULL;
    name += strspn(name, "\1?");
    Text plain = {.arena = t->arena};
    text_append(&plain, name, strcspn(name, "@."));
    return text_string(&plain);
}

// ---- Meanings

static Meaning meaning_of_id(Translator *t, const LlvmType *type, uint32_t id) {
    if (is_aggregate(type))
        return (Meaning){MEANS_AGGREGATE, .id = id};
    return (Meaning){MEANS_VALUE, .value = dx_value(id, dxil_type(t, type))};
}

static Meaning composite_constant(Translator *t, const LlvmValue *constant) {
    const LlvmType *type = constant->type;
    uint32_t type_id = dxil_type_id(t, type);
    bool is_data = constant->op == LLVM_DATA;
    if ((!is_aggregate(type) && type->kind != LLVM_VECTOR) || (is_data && !type->element) ||
        (is_data ? constant->number_count : constant->operand_count) != type->count)
        dxil_damaged(t->arena, "a constant does not match its type");
    uint32_t *parts = arena_array(t->arena, uint32_t, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        // Each part's type is shallower than the whole, which bounds the recursion.
        if (!is_data && (constant->operands[i]->op > LLVM_AGGREGATE ||
                         constant->operands[i]->type != (type->element ? type->element : type->members[i])))
            dxil_damaged(t->arena, "a constant does not match its type");
        parts[i] = is_data ? dx_constant(t->w, dxil_type(t, type->element), constant->numbers[i]).id
                           : dxil_id(t, constant->operands[i]);
    }
    bool is_scalar = type->kind == LLVM_VECTOR && type->count == 1;
    return meaning_of_id(t, type,
                         is_scalar ? parts[0] : dx_declare(t->w, SpvOpConstantComposite, type_id, type->count, parts));
}

// An expression is computed anew at each use, as no one place comes before them all.
static Meaning constant_expression(Translator *t, const LlvmValue *expression) {
    if (++t->constant_steps > MOST_CONSTANT_STEPS)
        dx_over_limit(t->w,
                      "an instruction has constant expressions of more than %d steps; compile with optimisations on",
                      MOST_CONSTANT_STEPS);
    const LlvmValue *user = t->inst;
    dxil_translate_instruction(t, expression);
    t->inst = user;
    Meaning meaning = t->meanings[expression->index];
    t->meanings[expression->index] = (Meaning){0};
    return meaning;
}

// `undef` is zero, so that no output depends on chance.
static Meaning first_meaning(Translator *t, const LlvmValue *value) {
    switch (value->op) {
    case LLVM_UNDEF:
    case LLVM_ZERO:
    case LLVM_NUMBER:
        if (is_aggregate(value->type))
            return meaning_of_id(t, value->type,
                                 dx_declare(t->w, SpvOpConstantNull, dxil_type_id(t, value->type), DX_NONE));
        return (Meaning){MEANS_VALUE, .value = dx_constant(t->w, dxil_type(t, value->type), value->bits)};
    case LLVM_DATA:
    case LLVM_AGGREGATE: return composite_constant(t, value);
    case LLVM_GLOBAL: return dxil_declare_variable(t, value, dxil_storage_of(t, value->type, SpvStorageClassPrivate));
    default: dxil_damaged(t->arena, "a value is used before it is computed");
    }
}

Meaning dxil_meaning(Translator *t, const LlvmValue *value) {
    Meaning *meaning = &t->meanings[value->index];
    if (value->op == LLVM_PHI && meaning->kind)
        return dxil_load_phi(t, *meaning);
    if ((value->op >= LLVM_BINARY && !value->is_in_block) || dxil_chooses_double_literals(value))
        return constant_expression(t, value);
    if (!meaning->kind)
        *meaning = first_meaning(t, value);
    return *meaning;
}

Meaning dxil_meaning_as(Translator *t, const LlvmValue *value, MeaningKind kind) {
    Meaning meaning = dxil_meaning(t, value);
    if (meaning.kind == kind)
        return meaning;
    if (kind == MEANS_HANDLE || kind == MEANS_RAY_QUERY || meaning.kind == MEANS_HANDLE ||
        meaning.kind == MEANS_RAY_QUERY)
        dx_unsupported(t->w, "a resource or a RayQuery is kept in an array, or passed to a [noinline] function; use it "
                             "directly, or let dxc inline the function");
    dxil_damaged(t->arena, "an operand is of the wrong kind");
}

DxValue dxil_value(Translator *t, const LlvmValue *value) {
    return dxil_meaning_as(t, value, MEANS_VALUE).value;
}

uint32_t dxil_id(Translator *t, const LlvmValue *value) {
    if (is_aggregate(value->type))
        return dxil_meaning_as(t, value, MEANS_AGGREGATE).id;
    return dxil_with_sign(t, dxil_value(t, value), false).id;
}

DxValue dxil_fit(Translator *t, DxValue value, DxScalar scalar) {
    DxWriter *w = t->w;
    DxScalar from = value.type.scalar;
    DxType type = dx_type(scalar, value.type.count);
    if (dx_bit_width(from) == dx_bit_width(scalar))
        return from == scalar ? value : dx_bitcast(w, scalar, value);
    if (dx_is_float(from) != dx_is_float(scalar))
        dxil_damaged(t->arena, "an operand has the wrong type");
    if (from == DX_BOOL)
        return dx_select_or_zero(w, value, dx_constant(w, type, 1));
    if (scalar == DX_BOOL)
        return dx_compare(w, SpvOpINotEqual, value, dx_constant(w, value.type, 0));
    if (dx_is_float(from))
        return dx_op(w, SpvOpFConvert, type, DX_VALUES(value));
    // OpUConvert must give an unsigned type.
    if (!dx_is_signed(from) && dx_is_signed(scalar))
        return dx_bitcast(w, scalar, dxil_fit(t, value, scalar + 1));
    return dx_op(w, dx_is_signed(from) ? SpvOpSConvert : SpvOpUConvert, type, DX_VALUES(value));
}

DxValue dxil_with_sign(Translator *t, DxValue value, bool is_signed) {
    DxScalar scalar = value.type.scalar;
    if (scalar == DX_BOOL || dx_is_float(scalar) || dx_is_signed(scalar) == is_signed)
        return value;
    return dx_bitcast(t->w, is_signed ? scalar - 1 : scalar + 1, value);
}

DxValue dxil_join(Translator *t, uint32_t count, const LlvmValue *const *values, DxScalar scalar) {
    Meaning meanings[4];
    uint32_t components[4];
    bool is_swizzle = count > 1;
    for (uint32_t i = 0; i < count; i++) {
        meanings[i] = dxil_meaning_as(t, values[i], MEANS_VALUE);
        if (meanings[i].value.type.count != 1)
            dx_unsupported(t->w, "smelt has %s only for scalars; compile for shader model 6.8 or lower",
                           t->inst->callee->name);
        const Origin *origin = meanings[i].origin;
        is_swizzle = is_swizzle && origin && origin->vector.id == meanings[0].origin->vector.id;
        components[i] = origin ? origin->component : 0;
    }
    DxValue parts[4];
    for (uint32_t i = 0; i < (is_swizzle ? 1 : count); i++) {
        DxValue part = is_swizzle ? dx_swizzle(t->w, meanings[0].origin->vector, count, components) : meanings[i].value;
        if (dx_bit_width(part.type.scalar) <
            dx_bit_width(scalar)) // a minimum precision widens as its target's sign says
            part = dxil_with_sign(t, part, dx_is_signed(scalar));
        parts[i] = dxil_fit(t, part, scalar);
    }
    return dx_construct(t->w, is_swizzle ? 1 : count, parts);
}

DxValue *dxil_loaded(Translator *t, const void *source, uint32_t outer, uint32_t inner) {
    uint64_t place[] = {(uintptr_t)source, t->epoch, outer, inner};
    MapKey key = map_key_of_bytes(place, sizeof place);
    DxValue *vector = map_get(&t->loaded, key);
    if (!vector)
        map_set(t->arena, &t->loaded, key, vector = arena_new(t->arena, DxValue));
    return vector;
}

void dxil_define(Translator *t, Meaning meaning) {
    meaning.phi_variable = 0;
    t->meanings[t->inst->index] = meaning;
}

void dxil_define_value(Translator *t, DxValue value) {
    DxType type = dxil_type(t, t->inst->type);
    if (value.type.count != type.count)
        dxil_damaged(t->arena, "a result has the wrong number of components");
    bool keeps_sign = dx_is_signed(value.type.scalar) && !dx_is_float(type.scalar) && type.scalar != DX_BOOL;
    dxil_define(t, (Meaning){MEANS_VALUE, .value = dxil_fit(t, value, (DxScalar)(type.scalar - keeps_sign))});
}

void dxil_define_component(Translator *t, DxValue vector, uint32_t component) {
    dxil_define_value(t, dx_extract(t->w, vector, component));
    Meaning *meaning = &t->meanings[t->inst->index];
    if (meaning->value.type.scalar == vector.type.scalar)
        meaning->origin = arena_copy(t->arena, &(Origin){vector, component}, sizeof(Origin));
}

void dxil_define_id(Translator *t, uint32_t id) {
    dxil_define(t, meaning_of_id(t, t->inst->type, id));
}

void dxil_define_parts(Translator *t, const DxValue parts[DXIL_MOST_PARTS]) {
    dxil_define(t, (Meaning){MEANS_PARTS, .parts = arena_copy(t->arena, parts, DXIL_MOST_PARTS * sizeof *parts)});
}

void dxil_define_components(Translator *t, DxValue vector, uint32_t first, DxValue is_mapped) {
    if (!is_mapped.id && dxil_uses_part(t, DXIL_STATUS_PART))
        is_mapped = dx_uint(t->w, 1);
    dxil_define_parts(t, (DxValue[DXIL_MOST_PARTS]){[DXIL_STATUS_PART] = is_mapped});
    t->meanings[t->inst->index].value = vector;
    t->meanings[t->inst->index].id = first;
}
