/* Brings a module's types, constants and variables into the linked one, each when it is first needed.
 *
 * Two declarations that say the same become one, so shaders share their types, their specialization constants and the
 * resources at one set and binding. What only a ray-tracing stage can have becomes a private variable:
 *
 *     layout(location = 0) rayPayloadInEXT vec3 color;   ->   vec3 color;   (fresh in each invocation) */
#include "rays/linker.h"

#include <string.h>

bool rays_is_global(const RaySource *source, uint32_t id) {
    uint32_t opcode = spirv_definition(source->module, id).opcode;
    return opcode != SpvOpNop && opcode != SpvOpFunction && opcode != SpvOpLabel;
}

static bool is_variable(const SpirvInst *inst) {
    return inst->opcode == SpvOpVariable || inst->opcode == SpvOpUntypedVariableKHR;
}

uint32_t rays_variable_type(const RayLinker *l, const RaySource *source, uint32_t variable) {
    SpirvInst inst = spirv_definition(source->module, variable);
    SpirvInst typed = inst.opcode == SpvOpVariable ? spirv_definition(source->module, inst.type) : inst;
    if (typed.operand_count < 2 || (typed.opcode != SpvOpTypePointer && typed.opcode != SpvOpUntypedVariableKHR))
        rays_fail(l, SMELT_ERROR_INVALID, "the variable %%%u has no type", variable);
    return typed.operands[1];
}

/* Behind the mask and the alignment, these operands are the ids of scopes. */
static bool is_memory_scope(const SpirvInst *inst, uint32_t mask_at, uint32_t operand) {
    while (mask_at < operand) {
        uint32_t mask = inst->operands[mask_at], scopes_at = mask_at + 1 + !!(mask & SpvMemoryAccessAlignedMask);
        mask_at = scopes_at + !!(mask & SpvMemoryAccessMakePointerAvailableMask) +
                  !!(mask & SpvMemoryAccessMakePointerVisibleMask);
        if (operand >= scopes_at && operand < mask_at)
            return true;
    }
    return false;
}

bool rays_is_id(const SpirvInst *inst, uint32_t operand) {
    enum { LAST_BIT = 15, MOST_MEMORY_OPERANDS = 10 };
    const SpirvOpInfo *info = inst->info;
    switch (inst->opcode) {
    case SpvOpPhi: return true;
    case SpvOpConstant:
    case SpvOpSpecConstant:
    case SpvOpString:
    case SpvOpExtInstImport: return false;
    case SpvOpLoopMerge:
    case SpvOpSwitch: return operand < 2;
    case SpvOpLoad: return operand < 1 || (operand < MOST_MEMORY_OPERANDS && is_memory_scope(inst, 1, operand));
    case SpvOpStore:
    case SpvOpCopyMemory: return operand < 2 || (operand < MOST_MEMORY_OPERANDS && is_memory_scope(inst, 2, operand));
    case SpvOpSpecConstantOp: info = operand-- ? spirv_op_info(inst->operands[0]) : NULL; break;
    default: break;
    }
    return info && !(info->literals >> (operand < LAST_BIT ? operand : LAST_BIT) & 1);
}

bool rays_is_debug_info(const RaySource *source, const SpirvInst *inst) {
    if (inst->opcode != SpvOpExtInst && inst->opcode != SpvOpExtInstWithForwardRefsKHR)
        return false;
    SpirvInst set = spirv_definition(source->module, inst->operands[0]);
    const char *name = set.opcode == SpvOpExtInstImport ? spirv_string(set.operands, set.operand_count) : NULL;
    return name && (strstr(name, "NonSemantic.") || strstr(name, "DebugInfo")) && !strstr(name, "DebugPrintf");
}

static SpvStorageClass linked_storage(uint32_t storage) {
    switch (storage) {
    case SpvStorageClassInput:
    case SpvStorageClassRayPayloadKHR:
    case SpvStorageClassIncomingRayPayloadKHR:
    case SpvStorageClassCallableDataKHR:
    case SpvStorageClassIncomingCallableDataKHR:
    case SpvStorageClassHitAttributeKHR: return SpvStorageClassPrivate;
    case SpvStorageClassShaderRecordBufferKHR: return SpvStorageClassPhysicalStorageBuffer;
    default: return (SpvStorageClass)storage;
    }
}

/* ---- Names and decorations */

/* Appends the decorations as instructions whose target is still 0. A built-in is the pipeline's to fill. */
static void gather_decorations(RayLinker *l, RaySource *source, const SpirvNotes *notes, uint32_t member,
                               SpirvWords *words) {
    uint32_t count = 0;
    for (const SpirvNote *note = notes->decorations; note; note = note->next)
        count++;
    const SpirvNote **ordered = arena_array(l->arena, const SpirvNote *, count);
    count = 0;
    /* Front ends write decorations in any order. Sorted, they can be compared. */
    for (const SpirvNote *note = notes->decorations; note; note = note->next) {
        bool is_heap = note->operand_count && (note->operands[0] == SpvBuiltInResourceHeapEXT ||
                                               note->operands[0] == SpvBuiltInSamplerHeapEXT);
        if ((note->kind == SpvDecorationBuiltIn && !is_heap) || note->kind >= SPIRV_DECORATION_SCOPE ||
            spirv_find_note(notes->decorations, note->kind) != note)
            continue;
        uint32_t at = count++;
        for (; at && ordered[at - 1]->kind > note->kind; at--)
            ordered[at] = ordered[at - 1];
        ordered[at] = note;
    }
    for (uint32_t i = 0; i < count; i++) {
        const SpirvNote *note = ordered[i];
        bool is_member = member != SMELT_NONE;
        bool is_string = note->kind == SpvDecorationUserSemantic || note->kind == SpvDecorationUserTypeGOOGLE;
        SpvOp op = note->operands_are_ids ? (is_member ? SpvOpMemberDecorateIdEXT : SpvOpDecorateId)
                   : is_string            ? (is_member ? SpvOpMemberDecorateString : SpvOpDecorateString)
                                          : (is_member ? SpvOpMemberDecorate : SpvOpDecorate);
        uint32_t start = rays_start(l, words, op, 1u + is_member, (uint32_t[]){0, member});
        rays_push(l, words, 1, &note->kind);
        for (uint32_t at = 0; at < note->operand_count; at++)
            rays_push(
                l, words,
                RAY_WORDS(note->operands_are_ids ? rays_import(l, source, note->operands[at]) : note->operands[at]));
        rays_end(l, words, start);
    }
}

static void apply_decorations(RayLinker *l, SpirvWords *words, uint32_t id) {
    for (uint32_t at = 0; at < words->count; at += words->items[at] >> 16)
        words->items[at + 1] = id;
    rays_push(l, &l->decorations, words->count, words->items);
}

void rays_import_notes(RayLinker *l, RaySource *source, uint32_t id, uint32_t copy) {
    const SpirvNotes *notes = spirv_notes(source->module, id);
    SpirvWords decorations = {0};
    gather_decorations(l, source, notes, SMELT_NONE, &decorations);
    apply_decorations(l, &decorations, rays_name(l, copy, SMELT_NONE, notes->name));
}

/* ---- Declarations */

/* One in the output's terms. */
typedef struct Declaration {
    SpvOp op;
    uint32_t type;
    SpirvWords operands, decorations;
    bool is_unique; /* it never merges with another */
} Declaration;

static const SmeltRayConstant *given_value(const RaySource *source, const SpirvNotes *notes) {
    const SmeltRayConstant *found = NULL;
    for (size_t i = 0; i < source->use->constant_count && spirv_has(notes, SpvDecorationSpecId); i++)
        if (source->use->constants[i].constant_id == spirv_decoration(notes, SpvDecorationSpecId, SMELT_NONE))
            found = &source->use->constants[i];
    return found;
}

static void freeze(Declaration *d, uint64_t bits) {
    if (d->op == SpvOpSpecConstantTrue || d->op == SpvOpSpecConstantFalse) {
        d->op = bits ? SpvOpConstantTrue : SpvOpConstantFalse;
    } else if (d->op == SpvOpSpecConstant) {
        d->op = SpvOpConstant;
        for (uint32_t i = 0; i < d->operands.count; i++, bits >>= 32)
            d->operands.items[i] = (uint32_t)bits;
    }
    d->decorations.count = 0;
}

static void describe_variable(RayLinker *l, RaySource *source, const SpirvInst *inst, Declaration *d) {
    const SpirvNotes *notes = spirv_notes(source->module, inst->result);
    uint32_t storage = d->operands.items[0];
    d->is_unique = !spirv_has(notes, SpvDecorationBinding) && !spirv_has(notes, SpvDecorationBuiltIn) &&
                   storage != SpvStorageClassPushConstant;
    if (storage == SpvStorageClassPrivate) {
        /* Data passes by value, also where a shader has not written it, so it must not be undefined. */
        bool is_passed = inst->operands[0] == SpvStorageClassRayPayloadKHR ||
                         inst->operands[0] == SpvStorageClassCallableDataKHR ||
                         inst->operands[0] == SpvStorageClassHitAttributeKHR;
        if (is_passed && inst->opcode == SpvOpVariable && inst->operand_count == 1)
            rays_push(l, &d->operands,
                      RAY_WORDS(rays_zero(l, rays_import(l, source, rays_variable_type(l, source, inst->result)))));
        d->is_unique = true;
        d->decorations.count = 0;
        rays_append(l, &d->decorations, SpvOpDecorate, 0, 0, RAY_WORDS(0, SPIRV_DECORATION_SCOPE, RAY_SCOPE_SHADER));
    } else if (source->local_signature != SMELT_NONE) {
        rays_append(l, &d->decorations, SpvOpDecorate, 0, 0,
                    RAY_WORDS(0, SPIRV_DECORATION_LOCAL_SIGNATURE, source->local_signature));
    }
}

/* What a shader promises not to do to an image, another may do. The compiler sees what they all do. */
static SpirvNotes without_access(RayLinker *l, const SpirvNotes *notes) {
    SpirvNotes kept = {.name = notes->name};
    SpirvNote **end = &kept.decorations;
    for (const SpirvNote *note = notes->decorations; note; note = note->next) {
        if (note->kind == SpvDecorationNonReadable || note->kind == SpvDecorationNonWritable ||
            note->kind == SpvDecorationRestrict || note->kind == SpvDecorationRelaxedPrecision)
            continue;
        *end = arena_copy(l->arena, note, sizeof *note);
        end = &(*end)->next;
        *end = NULL;
    }
    return kept;
}

static uint32_t member_count(const SpirvInst *inst) {
    return inst->opcode == SpvOpTypeStruct ? inst->operand_count : 0;
}

static Declaration describe(RayLinker *l, RaySource *source, const SpirvInst *inst) {
    Declaration d = {.op = (SpvOp)inst->opcode, .type = inst->info->has_type ? rays_import(l, source, inst->type) : 0};
    for (uint32_t i = 0; i < inst->operand_count; i++)
        rays_push(l, &d.operands,
                  RAY_WORDS(rays_is_id(inst, i) ? rays_import(l, source, inst->operands[i]) : inst->operands[i]));
    if (is_variable(inst) || d.op == SpvOpTypePointer || d.op == SpvOpTypeUntypedPointerKHR)
        d.operands.items[0] = linked_storage(inst->operands[0]);

    SpirvNotes notes = *spirv_notes(source->module, inst->result);
    if (is_variable(inst) && inst->operands[0] == SpvStorageClassUniformConstant)
        notes = without_access(l, &notes);
    gather_decorations(l, source, &notes, SMELT_NONE, &d.decorations);
    for (uint32_t i = 0; i < member_count(inst); i++)
        gather_decorations(l, source, spirv_member_notes(source->module, inst->result, i), i, &d.decorations);

    const SmeltRayConstant *given = given_value(source, &notes);
    if (is_variable(inst))
        describe_variable(l, source, inst, &d);
    else if (given)
        freeze(&d, given->bits);
    return d;
}

/* Of the names, only those in a struct count. */
static MapKey key_of(RayLinker *l, const RaySource *source, const SpirvInst *inst, const Declaration *d) {
    SpirvWords words = {0};
    rays_push(l, &words, RAY_WORDS(d->op, d->type, d->operands.count, d->decorations.count));
    rays_push(l, &words, d->operands.count, d->operands.items);
    rays_push(l, &words, d->decorations.count, d->decorations.items);
    for (uint32_t i = 0; d->op == SpvOpTypeStruct && i <= member_count(inst); i++) {
        const SpirvNotes *notes =
            i ? spirv_member_notes(source->module, inst->result, i - 1) : spirv_notes(source->module, inst->result);
        rays_push_string(l, &words, notes->name ? notes->name : "");
    }
    return map_key_of_bytes(words.items, words.count * sizeof *words.items);
}

static uint32_t write_declaration(RayLinker *l, const RaySource *source, const SpirvInst *inst, Declaration *d,
                                  uint32_t id) {
    SpirvWords *section = d->op == SpvOpString ? &l->strings : d->op == SpvOpExtInstImport ? &l->imports : &l->globals;
    rays_append(l, section, d->op, d->type, id, d->operands.count, d->operands.items);
    apply_decorations(l, &d->decorations, id);
    rays_name(l, id, SMELT_NONE, spirv_notes(source->module, inst->result)->name);
    for (uint32_t i = 0; i < member_count(inst); i++)
        rays_name(l, id, i, spirv_member_notes(source->module, inst->result, i)->name);
    if (is_variable(inst))
        rays_push(l, &l->interface, 1, &id);
    return id;
}

static uint32_t declare(RayLinker *l, const RaySource *source, const SpirvInst *inst, Declaration *d) {
    if (d->is_unique)
        return write_declaration(l, source, inst, d, rays_new_id(l));
    bool is_plain = !d->decorations.count && !is_variable(inst) && d->op != SpvOpTypeStruct && d->op != SpvOpString &&
                    d->op != SpvOpExtInstImport;
    if (is_plain) { /* so that the linker's own types and constants are the same */
        uint32_t next = l->bound, id = rays_declare(l, d->op, d->type, d->operands.count, d->operands.items);
        return rays_name(l, id, SMELT_NONE, id == next ? spirv_notes(source->module, inst->result)->name : NULL);
    }
    MapKey key = key_of(l, source, inst, d);
    uint32_t id = rays_recall(&l->declared, key);
    if (!id)
        rays_remember(l, &l->declared, key, id = write_declaration(l, source, inst, d, rays_new_id(l)));
    return id;
}

/* A struct may hold a physical pointer to itself. Such a pointer is declared forward when it is met again. */
uint32_t rays_import(RayLinker *l, RaySource *source, uint32_t id) {
    static const uint32_t under_way = UINT32_MAX;
    MapKey key = {id, 0};
    uint32_t copy = rays_recall(&source->imported, key);
    if (copy == under_way) {
        rays_remember(l, &source->imported, key, copy = rays_new_id(l));
        rays_append(l, &l->globals, SpvOpTypeForwardPointer, 0, 0,
                    RAY_WORDS(copy, SpvStorageClassPhysicalStorageBuffer));
    }
    if (copy)
        return copy;
    if (!rays_is_global(source, id))
        rays_fail(l, SMELT_ERROR_INVALID, "%%%u is used where it is not defined", id);
    rays_descend(l);

    SpirvInst inst = spirv_definition(source->module, id);
    if (inst.opcode == SpvOpTypePointer && inst.operands[0] == SpvStorageClassPhysicalStorageBuffer)
        rays_remember(l, &source->imported, key, under_way);
    Declaration declaration = describe(l, source, &inst);
    copy = rays_recall(&source->imported, key);
    if (!copy || copy == under_way)
        rays_remember(l, &source->imported, key, copy = declare(l, source, &inst, &declaration));
    else if (inst.opcode == SpvOpTypePointer && inst.operands[0] == SpvStorageClassPhysicalStorageBuffer)
        write_declaration(l, source, &inst, &declaration, copy);
    l->nesting--;
    return copy;
}

static void import_capability(RayLinker *l, uint32_t capability) {
    if (capability == SpvCapabilityRayTracingKHR || capability == SpvCapabilityRayTracingNV ||
        capability == SpvCapabilityRayCullMaskKHR)
        return;
    if (capability == SpvCapabilityRayTracingPositionFetchKHR)
        capability = SpvCapabilityRayQueryPositionFetchKHR;
    rays_spend(l, l->capabilities.count);
    list_for_each (const uint32_t, known, &l->capabilities)
        if (*known == capability)
            return;
    rays_push(l, &l->capabilities, 1, &capability);
}

void rays_import_interface(RayLinker *l, RaySource *source) {
    const SpirvModule *module = source->module;
    list_for_each (const uint32_t, capability, &module->capabilities)
        import_capability(l, *capability);
    list_for_each (const uint32_t, id, &module->spec_constants)
        rays_import(l, source, *id);
    list_for_each (const uint32_t, id, &module->variables) {
        uint32_t storage = spirv_definition(module, *id).operands[0];
        if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
            storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPushConstant)
            rays_import(l, source, *id);
    }
}
