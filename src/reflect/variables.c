// Lists the module's variables, each with the kind of thing that a host would take it for.
#include "reflect/reflect.h"

enum { SPIRV_1_4 = 0x10400 };

static SmeltVariableKind kind_of_handle(const SmeltType *type) {
    switch (type->kind) {
    case SMELT_TYPE_IMAGE:
        if (type->dimension == SpvDimSubpassData)
            return SMELT_VARIABLE_INPUT_ATTACHMENT;
        return type->storage ? SMELT_VARIABLE_STORAGE_IMAGE : SMELT_VARIABLE_SAMPLED_IMAGE;
    case SMELT_TYPE_COMBINED_SAMPLER: return SMELT_VARIABLE_COMBINED_SAMPLER;
    case SMELT_TYPE_SAMPLER: return SMELT_VARIABLE_SAMPLER;
    case SMELT_TYPE_ACCELERATION_STRUCTURE: return SMELT_VARIABLE_ACCELERATION_STRUCTURE;
    case SMELT_TYPE_TENSOR: return SMELT_VARIABLE_TENSOR;
    default: return SMELT_VARIABLE_PLAIN_UNIFORM;
    }
}

// Before SPIR-V 1.3, a storage buffer was a uniform whose type says BufferBlock.
static SmeltVariableKind kind_of_uniform(const SpirvNotes *block) {
    if (spirv_has(block, SpvDecorationBufferBlock))
        return SMELT_VARIABLE_STORAGE_BUFFER;
    return spirv_has(block, SpvDecorationBlock) ? SMELT_VARIABLE_UNIFORM_BUFFER : SMELT_VARIABLE_OTHER;
}

static SmeltVariableKind kind_of_variable(const SmeltReflection *reflection, const SmeltVariable *variable) {
    const SmeltType *type =
        variable->type ? variable->type->without_arrays : reflect_type_or_placeholder(reflection, 0);
    if (variable->builtin != SMELT_NONE || reflected_type(type)->has_builtin_members)
        return SMELT_VARIABLE_BUILTIN;
    switch (variable->storage_class) {
    case SpvStorageClassInput: return SMELT_VARIABLE_INPUT;
    case SpvStorageClassOutput: return SMELT_VARIABLE_OUTPUT;
    case SpvStorageClassStorageBuffer: return SMELT_VARIABLE_STORAGE_BUFFER;
    case SpvStorageClassPushConstant: return SMELT_VARIABLE_PUSH_CONSTANTS;
    case SpvStorageClassAtomicCounter: return SMELT_VARIABLE_ATOMIC_COUNTER;
    case SpvStorageClassShaderRecordBufferKHR: return SMELT_VARIABLE_SHADER_RECORD;
    case SpvStorageClassUniformConstant: return kind_of_handle(type);
    case SpvStorageClassUniform: return kind_of_uniform(spirv_notes(reflection->module, type->spirv_id));
    default: return SMELT_VARIABLE_OTHER;
    }
}

static const SmeltType *held_type(const SmeltReflection *reflection, SpirvInst variable) {
    if (variable.opcode == SpvOpUntypedVariableKHR)
        return variable.operand_count > 1 ? reflect_type_or_placeholder(reflection, variable.operands[1]) : NULL;
    const SmeltType *pointer = reflect_type_or_placeholder(reflection, variable.type);
    bool has_target = pointer->kind == SMELT_TYPE_POINTER && pointer->inner;
    return has_target ? pointer->inner : reflect_type_or_placeholder(reflection, 0);
}

// Before SPIR-V 1.4 an entry point lists only its inputs and outputs, and old front ends left even those out.
static bool belongs_without_being_listed(const SpirvModule *module, uint32_t storage_class) {
    bool is_input_or_output = storage_class == SpvStorageClassInput || storage_class == SpvStorageClassOutput;
    return module->version < SPIRV_1_4 && (module->entry_points.count == 1 || !is_input_or_output);
}

static void describe_variable(const SmeltReflection *reflection, SmeltVariable *variable, SpirvInst inst) {
    const SpirvNotes *notes = spirv_notes(reflection->module, inst.result);
    *variable = (SmeltVariable){
        .name = reflected_name(notes),
        .spirv_id = inst.result,
        .type = held_type(reflection, inst),
        .pointer_type_id = inst.type,
        .storage_class = inst.operands[0],
        .set = spirv_decoration(notes, SpvDecorationDescriptorSet, SMELT_NONE),
        .binding = spirv_decoration(notes, SpvDecorationBinding, SMELT_NONE),
        .location = spirv_decoration(notes, SpvDecorationLocation, SMELT_NONE),
        .builtin = spirv_decoration(notes, SpvDecorationBuiltIn, SMELT_NONE),
        .in_interface = belongs_without_being_listed(reflection->module, inst.operands[0]),
    };
    variable->kind = kind_of_variable(reflection, variable);
}

void reflect_variables(SmeltReflection *reflection, const SpirvEntryPoint *entry_point) {
    const SpirvModule *module = reflection->module;
    reflection->variables = arena_array(&reflection->arena, ReflectedVariable, module->variables.count);
    reflection->variables_by_id = id_table_create(&reflection->arena, module->ids.bound);
    ReflectedVariable *record = reflection->variables;
    list_for_each (const uint32_t, id, &module->variables) {
        describe_variable(reflection, &record->variable, spirv_definition(module, *id));
        id_table_set(&reflection->arena, &reflection->variables_by_id, *id, record++);
    }
    for (uint32_t i = 0; i < entry_point->interface_count; i++) {
        ReflectedVariable *listed = id_table_get(&reflection->variables_by_id, entry_point->interface[i]);
        if (listed)
            listed->variable.in_interface = true;
    }
}
