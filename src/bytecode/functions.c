/* Functions, their blocks, and the helper functions that stand for operations of Direct3D. */
#include "bytecode/writer.h"

#include <string.h>

void dx_begin_function(DxWriter *w, uint32_t id, const char *name, uint32_t result_type, uint32_t count,
                       uint32_t *parameters) {
    uint32_t *signature = arena_array(w->arena, uint32_t, count + 1);
    signature[0] = result_type;
    for (uint32_t i = 0; i < count; i++)
        signature[i + 1] = parameters[i];
    uint32_t type = dx_declare(w, SpvOpTypeFunction, 0, count + 1, signature);

    DxFunction *function = arena_new(w->arena, DxFunction);
    *function = (DxFunction){.id = id, .block = dx_new_id(w), .outer = w->function};
    w->function = function;
    dx_name(w, id, SMELT_NONE, name);
    dx_append(w, &function->head, SpvOpFunction, result_type, id, DX_WORDS(0, type));
    for (uint32_t i = 0; i < count; i++) {
        parameters[i] = dx_new_id(w);
        dx_append(w, &function->head, SpvOpFunctionParameter, signature[i + 1], parameters[i], DX_NONE);
    }
    dx_append(w, &function->head, SpvOpLabel, 0, function->block, DX_NONE);
}

void dx_end_function(DxWriter *w, uint32_t result) {
    DxFunction *function = w->function;
    if (function->block)
        dx_end_block(w, result ? SpvOpReturnValue : SpvOpReturn, result != 0, &result);
    dx_append(w, &function->body, SpvOpFunctionEnd, 0, 0, DX_NONE);
    dx_copy_words(w, &w->functions, function->head.count, function->head.items);
    dx_copy_words(w, &w->functions, function->body.count, function->body.items);
    w->function = function->outer;
}

void dx_begin_block(DxWriter *w, uint32_t label) {
    if (w->function->block)
        dx_end_block(w, SpvOpBranch, DX_WORDS(label));
    dx_append(w, &w->function->body, SpvOpLabel, 0, label, DX_NONE);
    w->function->block = label;
}

void dx_end_block(DxWriter *w, SpvOp op, uint32_t count, const uint32_t *operands) {
    dx_emit(w, op, 0, count, operands);
    w->function->block = 0;
}

uint32_t dx_begin_if(DxWriter *w, DxValue condition) {
    uint32_t then = dx_new_id(w), end = dx_new_id(w);
    dx_emit(w, SpvOpSelectionMerge, 0, DX_WORDS(end, 0));
    dx_end_block(w, SpvOpBranchConditional, DX_WORDS(condition.id, then, end));
    dx_begin_block(w, then);
    return end;
}

uint32_t dx_emit(DxWriter *w, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands) {
    if (!w->function->block)
        dx_begin_block(w, dx_new_id(w));
    uint32_t result = type ? dx_new_id(w) : 0;
    dx_append(w, &w->function->body, op, type, result, count, operands);
    return result;
}

/* ---- Helpers */

enum { MOST_PARAMETERS = COUNT_OF((DxHelper){0}.parameter_names) };

static void define_helper(DxWriter *w, uint32_t id, const DxHelper *helper, uint32_t *signature, uint32_t count,
                          const DxValue *arguments) {
    uint32_t *ids = signature + 1;
    dx_begin_function(w, id, helper->name, signature[0], count, ids);
    DxValue parameters[MOST_PARAMETERS];
    for (uint32_t i = 0; i < count; i++) {
        parameters[i] = dx_value(ids[i], arguments[i].type);
        dx_name(w, ids[i], SMELT_NONE, helper->parameter_names[i]);
    }
    dx_end_function(w, helper->body(w, parameters, helper->context).id);
}

DxValue dx_call_helper(DxWriter *w, const DxHelper *helper, DxType result, uint32_t count, const DxValue *arguments) {
    uint32_t signature[1 + MOST_PARAMETERS] = {dx_type_id(w, result)}, call[1 + MOST_PARAMETERS];
    for (uint32_t i = 0; i < count; i++) {
        signature[i + 1] = i == 0 && helper->first_type ? helper->first_type : dx_type_id(w, arguments[i].type);
        call[i + 1] = arguments[i].id;
    }
    MapKey key = map_key_of_bytes(signature, sizeof signature);
    key.first ^= map_key_of_bytes(helper->name, strlen(helper->name)).first;
    key.second ^= helper->variant;
    uint32_t *id = dx_remembered_id(w, key);
    if (!*id) {
        *id = dx_new_id(w);
        define_helper(w, *id, helper, signature, count, arguments);
    }
    call[0] = *id;
    return dx_value(dx_emit(w, SpvOpFunctionCall, signature[0], count + 1, call), result);
}
