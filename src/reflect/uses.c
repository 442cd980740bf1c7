// Marks the variables, and the members of them, that an entry point uses. As in Vulkan's "static use", it is enough
// that an instruction of a called function names one; whether that instruction can run does not matter.
#include "reflect/reflect.h"

#include "base/map.h"

#include <string.h>

typedef struct UseWalk {
    SmeltReflection *reflection;
    const SpirvModule *module;
    Map seen_members;      // by variable and member
    Map entered_functions; // by id
    SpirvWords returns;    // for each call that the walk is inside, the offset at which to go on
} UseWalk;

// Returns false if the key was there already.
static bool add_to_set(UseWalk *walk, Map *set, MapKey key) {
    if (map_get(set, key))
        return false;
    map_set(&walk->reflection->arena, set, key, walk);
    return true;
}

// Marks each variable among the operands from `first` up to `end`.
static void use_whole(UseWalk *walk, SpirvInst inst, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end && i < inst.operand_count; i++) {
        ReflectedVariable *record = id_table_get(&walk->reflection->variables_by_id, inst.operands[i]);
        if (record)
            record->variable.used = record->variable.used_whole = true;
    }
}

static void use_member(UseWalk *walk, ReflectedVariable *record, uint64_t member) {
    const SmeltType *type = record->variable.type;
    record->variable.used = true;
    if (!type || member >= type->without_arrays->member_count)
        record->variable.used_whole = true;
    else if (add_to_set(walk, &walk->seen_members, map_key(record, member)))
        list_push(&walk->reflection->arena, &record->used_members, (uint32_t)member);
}

// In `lights[i].color.r`, the index that selects a member comes after one for each array around the struct.
static void use_through_chain(UseWalk *walk, SpirvInst chain, uint32_t first_index) {
    ReflectedVariable *record = id_table_get(&walk->reflection->variables_by_id, chain.operands[0]);
    if (!record)
        return;
    uint64_t member = SMELT_NONE;
    const SmeltType *type = record->variable.type;
    uint32_t at = first_index + (type ? reflected_type(type)->array_depth : 0);
    if (at < chain.operand_count)
        spirv_constant_value(walk->module, chain.operands[at], &member);
    use_member(walk, record, member);
}

// Other sets, such as those of debug information, name variables without using them.
static bool is_glsl_instruction(const SpirvModule *module, SpirvInst inst) {
    SpirvInst set = spirv_definition(module, inst.operands[0]);
    const char *name = set.opcode == SpvOpExtInstImport ? spirv_string(set.operands, set.operand_count) : NULL;
    return name && strcmp(name, "GLSL.std.450") == 0;
}

// Only the operands that can be pointers are looked at, since a literal may happen to equal a variable's id.
static void note_uses(UseWalk *walk, SpirvInst inst) {
    switch (inst.opcode) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: use_through_chain(walk, inst, 1); break;
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain: use_through_chain(walk, inst, 2); break;
    case SpvOpLoad:
    case SpvOpStore:
    case SpvOpArrayLength:
    case SpvOpCopyObject:
    case SpvOpBitcast:
    case SpvOpReturnValue:
    case SpvOpImageTexelPointer:
    case SpvOpRawAccessChainNV:
    case SpvOpCooperativeMatrixLoadKHR:
    case SpvOpCooperativeMatrixStoreKHR:
    case SpvOpRayQueryInitializeKHR: use_whole(walk, inst, 0, 1); break;
    case SpvOpCopyMemory:
    case SpvOpCopyMemorySized:
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff:
    case SpvOpUntypedAccessChainKHR:
    case SpvOpUntypedInBoundsAccessChainKHR:
    case SpvOpUntypedPtrAccessChainKHR:
    case SpvOpUntypedInBoundsPtrAccessChainKHR:
    case SpvOpUntypedArrayLengthKHR: use_whole(walk, inst, 0, 2); break;
    case SpvOpFunctionCall:
    case SpvOpSelect:
    case SpvOpPhi:
    case SpvOpEmitMeshTasksEXT:
    case SpvOpTraceRayKHR:
    case SpvOpExecuteCallableKHR: use_whole(walk, inst, 0, inst.operand_count); break;
    case SpvOpExtInst:
        if (is_glsl_instruction(walk->module, inst))
            use_whole(walk, inst, 2, inst.operand_count);
        break;
    default:
        if (inst.info && inst.info->op_class == SPIRV_CLASS_ATOMIC)
            use_whole(walk, inst, 0, 1);
    }
}

// The offset of the function, or 0 if it is none or has been walked before.
static uint32_t enter_function(UseWalk *walk, uint32_t id) {
    SpirvInst function = spirv_definition(walk->module, id);
    bool is_new = function.opcode == SpvOpFunction && add_to_set(walk, &walk->entered_functions, map_key(NULL, id));
    return is_new ? function.offset : 0;
}

// Goes through the code in order, and into each function at its first call.
static void walk_code(UseWalk *walk, uint32_t function) {
    const SpirvModule *module = walk->module;
    for (uint32_t at = enter_function(walk, function); at;) {
        SpirvInst inst = spirv_decode(module, at, spirv_op_info(module->words[at] & 0xffff));
        note_uses(walk, inst);
        at = inst.next_offset;
        uint32_t callee = inst.opcode == SpvOpFunctionCall ? enter_function(walk, inst.operands[0]) : 0;
        if (callee) {
            list_push(&walk->reflection->arena, &walk->returns, at);
            at = callee;
        } else if (inst.opcode == SpvOpFunctionEnd) {
            at = walk->returns.count ? walk->returns.items[--walk->returns.count] : 0;
        }
    }
}

static bool has_initializer(SpirvInst variable) {
    return variable.operand_count > (variable.opcode == SpvOpVariable ? 1u : 2u);
}

void reflect_uses(SmeltReflection *reflection, const SpirvEntryPoint *entry_point) {
    const SpirvModule *module = reflection->module;
    walk_code(&(UseWalk){.reflection = reflection, .module = module}, entry_point->function);
    for (uint32_t i = 0; i < module->variables.count; i++) {
        SmeltVariable *variable = &reflection->variables[i].variable;
        if (variable->storage_class == SpvStorageClassOutput && variable->in_interface &&
            has_initializer(spirv_definition(module, variable->spirv_id)))
            variable->used = variable->used_whole = true;
    }
}
