// Local arrays, static and groupshared variables, and the pointers into them.
#include "bytecode/dxil/translator.h"

enum { GROUPSHARED_SPACE = 3 };

SpvStorageClass dxil_storage_of(Translator *t, const LlvmType *pointer, SpvStorageClass of_thread) {
    if (pointer->space != 0 && pointer->space != GROUPSHARED_SPACE)
        dxil_damaged(t->arena, "it has a variable in the address space %u", pointer->space);
    return pointer->space ? SpvStorageClassWorkgroup : of_thread;
}

static Meaning meaning_of(Translator *t, Pointer pointer) {
    return (Meaning){MEANS_POINTER, .pointer = arena_copy(t->arena, &pointer, sizeof pointer)};
}

Meaning dxil_pointer_to(Translator *t, uint32_t variable, SpvStorageClass storage, const LlvmType *target) {
    return meaning_of(t, (Pointer){.variable = variable, .storage = storage, .target = target});
}

Meaning dxil_declare_variable(Translator *t, const LlvmValue *variable, SpvStorageClass storage) {
    const LlvmType *type = variable->type->element;
    const LlvmValue *first =
        storage == SpvStorageClassPrivate && variable->operand_count ? variable->operands[0] : NULL;
    if (first && (first->op > LLVM_AGGREGATE || first->type != type))
        dxil_damaged(t->arena, "a variable's first value is no constant of its type");
    uint32_t initializer = first && first->op != LLVM_UNDEF ? dxil_id(t, first) : 0;
    uint32_t id = dx_variable(t->w, storage, dxil_type_id(t, type), dxil_plain_name(t, variable->name), initializer);
    return meaning_of(
        t, (Pointer){id, storage, type, .is_all_zeros = variable->is_constant && first && first->op == LLVM_ZERO});
}

// ---- Paths

static _Noreturn void refuse_cast(Translator *t) {
    dx_unsupported(t->w, "the shader reads a variable as a type of another shape, which Metal forbids; compile it with "
                         "optimisations on, or copy the parts one by one");
}

static bool has_parts(const LlvmType *type) {
    return type->kind == LLVM_ARRAY || type->kind == LLVM_VECTOR || type->kind == LLVM_STRUCT;
}

static DxValue *copy_indices(Translator *t, Pointer *pointer, uint32_t room) {
    DxValue *indices = arena_array(t->arena, DxValue, pointer->index_count + room);
    for (uint32_t i = 0; i < pointer->index_count; i++)
        indices[i] = pointer->indices[i];
    pointer->indices = indices;
    return indices;
}

void dxil_step_into(Translator *t, Pointer *pointer, DxValue index) {
    const LlvmType *whole = pointer->target;
    if (!has_parts(whole) || (whole->kind == LLVM_STRUCT && (!index.is_constant || index.bits >= whole->count)))
        refuse_cast(t);
    pointer->target = whole->kind == LLVM_STRUCT ? whole->members[index.bits] : whole->element;
    if (whole->kind == LLVM_VECTOR && whole->count == 1) // which is a scalar in SPIR-V
        return;
    copy_indices(t, pointer, 1)[pointer->index_count] = index;
    pointer->index_count++;
    pointer->is_in_array = whole->kind != LLVM_STRUCT;
}

// Whether two types differ at most in the kinds of their numbers, as float[4] and int[4] do.
static bool is_same_shape(const LlvmType *a, const LlvmType *b) {
    for (; a != b && a->element && b->element; a = a->element, b = b->element)
        if (a->kind != b->kind || a->count != b->count)
            return false;
    return a == b || (a->bits && a->bits == b->bits);
}

// If a pointer was cast to the type of a first part, as from float[4] to float, it leads there.
Pointer dxil_pointer_of(Translator *t, const LlvmValue *operand) {
    Pointer pointer = *dxil_meaning_as(t, operand, MEANS_POINTER).pointer;
    if (operand->type->kind != LLVM_POINTER)
        dxil_damaged(t->arena, "a value that must be a pointer is none");
    while (!is_same_shape(pointer.target, operand->type->element))
        dxil_step_into(t, &pointer, dx_uint(t->w, 0));
    return pointer;
}

static DxValue index_operand(Translator *t, uint32_t position) {
    const LlvmValue *index = t->inst->operands[position];
    if (index->type->kind != LLVM_INTEGER)
        dxil_damaged(t->arena, "an index is no integer");
    return index->op == LLVM_NUMBER ? dx_uint(t->w, (uint32_t)index->bits) : dxil_fit(t, dxil_value(t, index), DX_UINT);
}

static Pointer element_pointer(Translator *t) {
    Pointer pointer = dxil_pointer_of(t, t->inst->operands[0]);
    DxValue offset = t->inst->operand_count > 1 ? index_operand(t, 1) : dx_uint(t->w, 0);
    if (!offset.is_constant || offset.bits) {
        if (!pointer.is_in_array)
            refuse_cast(t);
        DxValue *last = copy_indices(t, &pointer, 0) + pointer.index_count - 1;
        *last = dx_add(t->w, *last, offset);
    }
    for (uint32_t i = 2; i < t->inst->operand_count; i++)
        dxil_step_into(t, &pointer, index_operand(t, i));
    return pointer;
}

uint32_t dxil_address(Translator *t, const Pointer *pointer) {
    if (!pointer->index_count)
        return pointer->variable;
    uint32_t words[LLVM_MAX_TYPE_DEPTH + 1] = {pointer->variable};
    for (uint32_t i = 0; i < pointer->index_count; i++)
        words[i + 1] = pointer->indices[i].id;
    uint32_t type = dx_pointer_type(t->w, pointer->storage, dxil_type_id(t, pointer->target));
    return dx_emit(t->w, SpvOpAccessChain, type, pointer->index_count + 1, words);
}

// ---- Access

void dxil_copy(Translator *t, uint32_t type, uint32_t to, uint32_t from) {
    uint32_t value = dx_emit(t->w, SpvOpLoad, type, DX_WORDS(from));
    dx_emit(t->w, SpvOpStore, 0, DX_WORDS(to, value));
}

static bool is_whole_aggregate(Translator *t, const Pointer *pointer, const LlvmType *accessed) {
    bool is_aggregate = pointer->target->kind == LLVM_ARRAY || pointer->target->kind == LLVM_STRUCT;
    if (is_aggregate && pointer->target != accessed)
        refuse_cast(t);
    return is_aggregate;
}

static void load(Translator *t, const Pointer *pointer) {
    DxWriter *w = t->w;
    if (is_whole_aggregate(t, pointer, t->inst->type)) {
        uint32_t type = dxil_type_id(t, pointer->target);
        dxil_define_id(t, dx_emit(w, SpvOpLoad, type, DX_WORDS(dxil_address(t, pointer))));
        return;
    }
    if (pointer->is_all_zeros)
        dxil_define_value(t, dx_constant(w, dxil_type(t, pointer->target), 0));
    else
        dxil_define_value(t, dx_load(w, dxil_type(t, pointer->target), dxil_address(t, pointer)));
}

static void store(Translator *t, const Pointer *pointer) {
    const LlvmValue *value = t->inst->operands[1];
    uint32_t id = is_whole_aggregate(t, pointer, value->type)
                      ? dxil_id(t, value)
                      : dxil_fit(t, dxil_value(t, value), dxil_type(t, pointer->target).scalar).id;
    dx_emit(t->w, SpvOpStore, 0, DX_WORDS(dxil_address(t, pointer), id));
}

static void atomic(Translator *t, const Pointer *pointer) {
    static const SpvOp ops[] = {SpvOpAtomicExchange, SpvOpAtomicIAdd, SpvOpAtomicISub, SpvOpAtomicAnd,  SpvOpNop,
                                SpvOpAtomicOr,       SpvOpAtomicXor,  SpvOpAtomicSMax, SpvOpAtomicSMin, SpvOpAtomicUMax,
                                SpvOpAtomicUMin};
    DxWriter *w = t->w;
    const LlvmValue *inst = t->inst;
    bool compares = inst->op == LLVM_COMPARE_EXCHANGE;
    DxType type = dxil_type(t, inst->operands[0]->type->element);
    if (inst->code >= COUNT_OF(ops) || !ops[inst->code] || type.count != 1 || dx_bit_width(type.scalar) < 32)
        dxil_damaged(t->arena, "it has an atomic operation that DXIL forbids");
    DxAtomic atomic = {.op = compares ? SpvOpAtomicCompareExchange : ops[inst->code]};
    atomic.value = dxil_fit(t, dxil_value(t, inst->operands[inst->operand_count - 1]), type.scalar);
    if (compares)
        atomic.expected = dxil_fit(t, dxil_value(t, inst->operands[1]), type.scalar);
    uint32_t address = dxil_address(t, pointer);
    if (dxil_type(t, pointer->target).scalar != type.scalar) // a float is exchanged as an integer
        address =
            dx_emit(w, SpvOpBitcast, dx_pointer_type(w, pointer->storage, dx_type_id(w, type)), DX_WORDS(address));
    DxValue old = dx_atomic(w, address, SpvScopeWorkgroup, &atomic);
    if (compares)
        dxil_define_parts(t, (DxValue[DXIL_MOST_PARTS]){old, dx_compare(w, SpvOpIEqual, old, atomic.expected)});
    else
        dxil_define_value(t, old);
}

void dxil_translate_memory(Translator *t) {
    LlvmOp op = t->inst->op;
    if (op == LLVM_ALLOCA) {
        dxil_define(t, dxil_declare_variable(t, t->inst, SpvStorageClassFunction));
        return;
    }
    Pointer pointer = op == LLVM_ELEMENT_POINTER ? element_pointer(t) : dxil_pointer_of(t, t->inst->operands[0]);
    if (op == LLVM_ELEMENT_POINTER)
        dxil_define(t, meaning_of(t, pointer));
    else if (op == LLVM_LOAD)
        load(t, &pointer);
    else if (op == LLVM_STORE)
        store(t, &pointer);
    else
        atomic(t, &pointer);
}
