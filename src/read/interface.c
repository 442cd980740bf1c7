/* Lists the variables that the entry point has: those that its code uses, and those that take a place without use. */
#include "read/reader.h"

static void read_unused(Reader *reader, uint32_t id) {
    if (!id_table_get(&reader->values, id))
        read_value(reader, id)->variable->used = false;
}

/* The stage on the other side may still declare these. */
static void read_unused_stage_variables(Reader *reader) {
    const SpirvEntryPoint *entry = reader->shader->entry_point;
    for (uint32_t i = 0; i < entry->interface_count; i++) {
        if (id_table_get(&reader->values, entry->interface[i]))
            continue;
        SpirvInst inst = spirv_definition(reader->module, entry->interface[i]);
        if (inst.opcode == SpvOpVariable &&
            (inst.operands[0] == SpvStorageClassInput || inst.operands[0] == SpvStorageClassOutput ||
             inst.operands[0] == SpvStorageClassTaskPayloadWorkgroupEXT))
            read_unused(reader, inst.result);
    }
}

/* Blocks share their memory, so the initializer of one that no code names still shows in the others. */
static void read_initialized_blocks(Reader *reader) {
    const SpirvEntryPoint *entry = reader->shader->entry_point;
    for (uint32_t i = 0; i < entry->interface_count; i++) {
        SpirvInst inst = spirv_definition(reader->module, entry->interface[i]);
        bool has_initializer = (inst.opcode == SpvOpVariable && inst.operand_count > 1) ||
                               (inst.opcode == SpvOpUntypedVariableKHR && inst.operand_count > 2);
        if (has_initializer && inst.operands[0] == SpvStorageClassWorkgroup)
            read_unused(reader, inst.result);
    }
}

/* In a D3D12 layout a counter lies in its buffer's descriptor, so it needs that buffer's register. */
static void read_counted_buffers(Reader *reader) {
    list_for_each (const uint32_t, id, &reader->module->variables) {
        const IrInst *variable = id_table_get(&reader->values, *id);
        if (variable && variable->variable->counter_of)
            read_unused(reader, variable->variable->counter_of);
    }
}

static void read_argument_buffer_members(Reader *reader) {
    list_for_each (const uint32_t, id, &reader->module->variables) {
        uint32_t storage = spirv_definition(reader->module, *id).operands[0];
        const SpirvNotes *notes = spirv_notes(reader->module, *id);
        uint32_t set = spirv_decoration(notes, SpvDecorationDescriptorSet, 0);
        if (ir_is_resource_storage(storage) && storage != SpvStorageClassPushConstant &&
            !spirv_has(notes, SpvDecorationBuiltIn) && options_has_argument_buffer(reader->shader->options, set))
            read_unused(reader, *id);
    }
}

void read_interface(Reader *reader) {
    Shader *shader = reader->shader;
    read_unused_stage_variables(reader);
    if (reader->has_workgroup_blocks)
        read_initialized_blocks(reader);
    if (shader->options->d3d_layout)
        read_counted_buffers(reader);
    if (shader->options->force_active_argument_buffer_resources)
        read_argument_buffer_members(reader);
    list_for_each (const uint32_t, id, &reader->module->variables) {
        IrInst *variable = id_table_get(&reader->values, *id);
        if (variable)
            list_push(&shader->arena, &shader->variables, variable);
    }
}
