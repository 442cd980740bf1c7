/* Writes the words of the linked module. */
#include "rays/linker.h"

#include <stdio.h>
#include <string.h>

void rays_fail(const RayLinker *l, SmeltErrorKind kind, const char *format, ...) {
    char message[sizeof l->arena->failure->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const RayShader *shader = l->culprit;
    if (!shader)
        fail(l->arena->failure, kind, "%s", message);
    fail(l->arena->failure, kind, "shader %u (%s \"%.64s\"): %s", shader->index, spirv_model_name(shader->entry->model),
         shader->entry->name, message);
}

void rays_spend(RayLinker *l, uint32_t amount) {
    if (amount > SPIRV_MAX_WORDS - l->work)
        rays_fail(l, SMELT_ERROR_LIMIT, "the linked pipeline is too large; link fewer shaders, or lower the depths");
    l->work += amount;
}

void rays_descend(RayLinker *l) {
    if (++l->nesting > SPIRV_MAX_TYPE_DEPTH)
        rays_fail(l, SMELT_ERROR_LIMIT, "types or constants nest more than %d deep, or contain themselves",
                  SPIRV_MAX_TYPE_DEPTH);
}

uint32_t rays_recall(const Map *map, MapKey key) {
    const uint32_t *number = map_get(map, key);
    return number ? *number : 0;
}

void rays_remember(RayLinker *l, Map *map, MapKey key, uint32_t number) {
    map_set(l->arena, map, key, arena_copy(l->arena, &number, sizeof number));
}

uint32_t rays_new_id(RayLinker *l) {
    rays_spend(l, l->bound < SPIRV_MAX_BOUND ? 1 : UINT32_MAX);
    return l->bound++;
}

/* ---- Instructions */

void rays_push(RayLinker *l, SpirvWords *words, uint32_t count, const uint32_t *more) {
    rays_spend(l, count);
    for (uint32_t i = 0; i < count; i++)
        list_push(l->arena, words, more[i]);
}

void rays_push_string(RayLinker *l, SpirvWords *words, const char *string) {
    size_t length = strlen(string);
    for (size_t at = 0; at <= length; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, string + at, length - at < sizeof word ? length - at : sizeof word);
        rays_push(l, words, 1, &word);
    }
}

uint32_t rays_start(RayLinker *l, SpirvWords *section, SpvOp op, uint32_t count, const uint32_t *operands) {
    uint32_t start = section->count;
    rays_push(l, section, RAY_WORDS(op));
    rays_push(l, section, count, operands);
    return start;
}

void rays_end(RayLinker *l, SpirvWords *section, uint32_t start) {
    uint32_t length = section->count - start;
    if (length > UINT16_MAX)
        rays_fail(l, SMELT_ERROR_LIMIT, "the linked pipeline's %s is too long for SPIR-V; link fewer shaders",
                  spirv_op_name(section->items[start]));
    section->items[start] |= length << 16;
}

void rays_append(RayLinker *l, SpirvWords *section, SpvOp op, uint32_t type, uint32_t result, uint32_t count,
                 const uint32_t *operands) {
    uint32_t start = rays_start(l, section, op, type != 0, &type);
    rays_push(l, section, result != 0, &result);
    rays_push(l, section, count, operands);
    rays_end(l, section, start);
}

/* ---- Declarations */

uint32_t rays_name(RayLinker *l, uint32_t id, uint32_t member, const char *name) {
    if (!name)
        return id;
    bool is_member = member != SMELT_NONE;
    uint32_t start =
        rays_start(l, &l->names, is_member ? SpvOpMemberName : SpvOpName, 1u + is_member, (uint32_t[]){id, member});
    rays_push_string(l, &l->names, name);
    rays_end(l, &l->names, start);
    return id;
}

uint32_t rays_declare(RayLinker *l, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands) {
    MapKey key = count ? map_key_of_bytes(operands, count * sizeof *operands) : (MapKey){0};
    key.first += (uint64_t)op << 32 | type;
    uint32_t id = rays_recall(&l->declared, key);
    if (!id) {
        rays_remember(l, &l->declared, key, id = rays_new_id(l));
        rays_append(l, &l->globals, op, type, id, count, operands);
    }
    return id;
}

uint32_t rays_uint(RayLinker *l, uint32_t number) {
    return rays_declare(l, SpvOpConstant, l->uint_type, 1, &number);
}

uint32_t rays_zero(RayLinker *l, uint32_t type) {
    return rays_declare(l, SpvOpConstantNull, type, RAY_NO_WORDS);
}

uint32_t rays_pointer(RayLinker *l, SpvStorageClass storage, uint32_t target) {
    return rays_declare(l, SpvOpTypePointer, 0, RAY_WORDS(storage, target));
}

uint32_t rays_add_variable(RayLinker *l, SpvStorageClass storage, uint32_t type, const char *name) {
    uint32_t pointer = rays_pointer(l, storage, type), id = rays_new_id(l);
    rays_append(l, &l->globals, SpvOpVariable, pointer, id, RAY_WORDS(storage));
    rays_push(l, &l->interface, 1, &id);
    return rays_name(l, id, SMELT_NONE, name);
}

void rays_set_scope(RayLinker *l, uint32_t id, RayScope scope) {
    rays_append(l, &l->decorations, SpvOpDecorate, 0, 0, RAY_WORDS(id, SPIRV_DECORATION_SCOPE, scope));
}

/* ---- Functions */

static MapKey key_of(const RayFunction *function) {
    const uint64_t fields[] = {(uintptr_t)function->write, (uintptr_t)function->source, (uintptr_t)function->shader,
                               function->subject,          function->variant,           function->depth.traces,
                               function->depth.calls};
    return map_key_of_bytes(fields, sizeof fields);
}

uint32_t rays_request(RayLinker *l, RayFunction function) {
    MapKey key = key_of(&function);
    uint32_t id = rays_recall(&l->function_ids, key);
    if (!id) {
        rays_remember(l, &l->function_ids, key, id = rays_new_id(l));
        list_push(l->arena, &l->functions, function);
    }
    return id;
}

/* Writing one function requests others. */
void rays_write_functions(RayLinker *l) {
    for (uint32_t i = 0; i < l->functions.count; i++) {
        RayFunction function = l->functions.items[i];
        l->function = rays_request(l, function);
        l->culprit = function.shader;
        function.write(l, &function);
    }
    l->culprit = NULL;
}

void rays_open_function(RayLinker *l, const char *name, uint32_t result_type, uint32_t count, uint32_t *parameters) {
    SpirvWords signature = {0};
    rays_push(l, &signature, 1, &result_type);
    rays_push(l, &signature, count, parameters);
    uint32_t type = rays_declare(l, SpvOpTypeFunction, 0, signature.count, signature.items);
    rays_append(l, &l->code, SpvOpFunction, result_type, rays_name(l, l->function, SMELT_NONE, name),
                RAY_WORDS(0, type));
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = rays_op(l, SpvOpFunctionParameter, parameters[i], RAY_NO_WORDS);
    rays_label(l, rays_new_id(l));
}

void rays_return(RayLinker *l, uint32_t result) {
    rays_op(l, result ? SpvOpReturnValue : SpvOpReturn, 0, result != 0, &result);
}

void rays_close_function(RayLinker *l, uint32_t result) {
    rays_return(l, result);
    rays_op(l, SpvOpFunctionEnd, 0, RAY_NO_WORDS);
}

uint32_t rays_op(RayLinker *l, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands) {
    uint32_t result = type ? rays_new_id(l) : 0;
    rays_append(l, &l->code, op, type, result, count, operands);
    return result;
}

uint32_t rays_load(RayLinker *l, uint32_t type, uint32_t pointer) {
    return rays_op(l, SpvOpLoad, type, 1, &pointer);
}

void rays_store(RayLinker *l, uint32_t pointer, uint32_t value) {
    rays_op(l, SpvOpStore, 0, RAY_WORDS(pointer, value));
}

void rays_label(RayLinker *l, uint32_t label) {
    rays_append(l, &l->code, SpvOpLabel, 0, label, RAY_NO_WORDS);
}

void rays_continue_in(RayLinker *l, uint32_t label) {
    rays_op(l, SpvOpBranch, 0, 1, &label);
    rays_label(l, label);
}

static void branch_on(RayLinker *l, uint32_t condition, uint32_t otherwise, uint32_t end) {
    uint32_t then = rays_new_id(l);
    rays_op(l, SpvOpSelectionMerge, 0, RAY_WORDS(end, 0));
    rays_op(l, SpvOpBranchConditional, 0, RAY_WORDS(condition, then, otherwise));
    rays_label(l, then);
}

RayBranch rays_if(RayLinker *l, uint32_t condition) {
    RayBranch branch = {.otherwise = rays_new_id(l)};
    branch.end = rays_new_id(l);
    branch_on(l, condition, branch.otherwise, branch.end);
    return branch;
}

void rays_else(RayLinker *l, RayBranch *branch) {
    rays_op(l, SpvOpBranch, 0, 1, &branch->end);
    rays_label(l, branch->otherwise);
    branch->otherwise = 0;
}

void rays_end_if(RayLinker *l, RayBranch branch) {
    if (branch.otherwise)
        rays_else(l, &branch);
    rays_continue_in(l, branch.end);
}

void rays_return_if(RayLinker *l, uint32_t condition, uint32_t result) {
    uint32_t next = rays_new_id(l);
    branch_on(l, condition, next, next);
    rays_return(l, result);
    rays_label(l, next);
}
