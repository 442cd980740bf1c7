// A matrix in a library's payload stays a struct of rows, but is loaded and stored as one vector of up to 16 numbers:
//
//     bitcast %class.matrix.float.3.3* %m to <9 x float>*   ->   m.rows[i / 3][i % 3], for each i
//
// Such a vector is only taken apart and put together, so here it is a list of its numbers.
#include "bytecode/dxil/translator.h"

enum { MOST_NUMBERS = 16 };

static bool is_flat(const LlvmType *type) {
    return type->kind == LLVM_VECTOR && type->count >= 1 && type->count <= MOST_NUMBERS;
}

static bool is_long(const LlvmType *type) {
    return is_flat(type) && type->count > 4;
}

// The type of a row, if the pointer leads to a matrix and has been cast to all its numbers; else null.
static const LlvmType *row_behind(Translator *t, const LlvmValue *operand) {
    const Meaning *meaning = &t->meanings[operand->index];
    if (operand->type->kind != LLVM_POINTER || !is_flat(operand->type->element) || meaning->kind != MEANS_POINTER)
        return NULL;
    const LlvmType *matrix = meaning->pointer->target;
    const LlvmType *rows = matrix->kind == LLVM_STRUCT && matrix->count == 1 ? matrix->members[0] : NULL;
    if (!rows || rows->kind != LLVM_ARRAY || rows->element->kind != LLVM_VECTOR)
        return NULL;
    return (uint64_t)rows->count * rows->element->count == operand->type->element->count ? rows->element : NULL;
}

static Pointer number_at(Translator *t, Pointer pointer, const LlvmType *row, DxValue index) {
    DxValue length = dx_uint(t->w, row->count);
    DxValue place[] = {dx_uint(t->w, 0), dx_uint(t->w, (uint32_t)index.bits / row->count),
                       dx_uint(t->w, (uint32_t)index.bits % row->count)};
    if (!index.is_constant) {
        place[1] = dx_binary(t->w, SpvOpUDiv, index, length);
        place[2] = dx_binary(t->w, SpvOpUMod, index, length);
    }
    for (size_t i = 0; i < COUNT_OF(place); i++)
        dxil_step_into(t, &pointer, place[i]);
    return pointer;
}

static DxValue number_in(Translator *t, const LlvmValue *vector, uint64_t index) {
    DxType type = dxil_type(t, llvm_scalar_of(vector->type));
    if (!is_flat(vector->type) || index >= vector->type->count || vector->op == LLVM_UNDEF || vector->op == LLVM_ZERO)
        return dx_constant(t->w, type, 0);
    if (vector->op == LLVM_DATA && index < vector->number_count)
        return dx_constant(t->w, type, vector->numbers[index]);
    if (vector->op == LLVM_AGGREGATE && index < vector->operand_count)
        return dxil_value(t, vector->operands[index]);
    return is_long(vector->type) ? dxil_meaning_as(t, vector, MEANS_NUMBERS).parts[index]
                                 : dx_extract(t->w, dxil_value(t, vector), (uint32_t)index);
}

static uint64_t constant_index(Translator *t, DxValue index) {
    if (!index.is_constant)
        dx_unsupported(t->w, "a matrix in a payload is indexed as the shader runs; copy it to a local variable first");
    return index.bits;
}

// One number of the vector that the current instruction gives.
static DxValue compute_number(Translator *t, const LlvmType *row, uint32_t index) {
    const LlvmValue **operands = t->inst->operands;
    if (t->inst->op == LLVM_LOAD) {
        Pointer matrix = *dxil_meaning_as(t, operands[0], MEANS_POINTER).pointer;
        Pointer number = number_at(t, matrix, row, dx_uint(t->w, index));
        return dx_load(t->w, dxil_type(t, row->element), dxil_address(t, &number));
    }
    if (t->inst->op == LLVM_INSERT_ELEMENT)
        return constant_index(t, dxil_value(t, operands[2])) == index ? dxil_value(t, operands[1])
                                                                      : number_in(t, operands[0], index);
    uint64_t chosen = constant_index(t, number_in(t, operands[2], index)), width = operands[0]->type->count;
    return chosen < width ? number_in(t, operands[0], chosen) : number_in(t, operands[1], chosen - width);
}

static void define_numbers(Translator *t, const LlvmType *row) {
    const LlvmType *type = t->inst->type;
    DxValue *numbers = arena_array(t->arena, DxValue, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        numbers[i] = dxil_fit(t, compute_number(t, row, i), dxil_type(t, type->element).scalar);
    if (is_long(type))
        dxil_define(t, (Meaning){MEANS_NUMBERS, .parts = numbers});
    else
        dxil_define_value(t, dx_construct(t->w, type->count, numbers));
}

static void store(Translator *t, const LlvmType *row) {
    const LlvmValue **operands = t->inst->operands;
    Pointer matrix = *dxil_meaning_as(t, operands[0], MEANS_POINTER).pointer;
    for (uint32_t i = 0; i < operands[0]->type->element->count; i++) {
        Pointer number = number_at(t, matrix, row, dx_uint(t->w, i));
        DxValue value = dxil_fit(t, number_in(t, operands[1], i), dxil_type(t, row->element).scalar);
        dx_store(t->w, dxil_address(t, &number), value);
    }
}

bool dxil_follow_matrix(Translator *t) {
    const LlvmValue *inst = t->inst, **operands = inst->operands;
    const LlvmType *row = inst->operand_count ? row_behind(t, operands[0]) : NULL;
    bool assembles = inst->op == LLVM_INSERT_ELEMENT || inst->op == LLVM_SHUFFLE;
    if (inst->op == LLVM_LOAD
            ? row && inst->type == operands[0]->type->element
            : assembles && is_flat(inst->type) && (is_long(inst->type) || is_long(operands[0]->type))) {
        define_numbers(t, row);
    } else if (inst->op == LLVM_STORE && row) {
        store(t, row);
    } else if (inst->op == LLVM_ELEMENT_POINTER && row && inst->operand_count == 3) {
        Pointer matrix = *dxil_meaning_as(t, operands[0], MEANS_POINTER).pointer;
        Pointer number = number_at(t, matrix, row, dxil_fit(t, dxil_value(t, operands[2]), DX_UINT));
        dxil_define(t, (Meaning){MEANS_POINTER, .pointer = arena_copy(t->arena, &number, sizeof number)});
    } else if (inst->op == LLVM_EXTRACT_ELEMENT && is_long(operands[0]->type)) {
        dxil_define_value(t, number_in(t, operands[0], constant_index(t, dxil_value(t, operands[1]))));
    } else {
        return false;
    }
    return true;
}
