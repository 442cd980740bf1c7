// Compiler's entry points and their execution modes.
#include "core.hpp"

namespace SPIRV_CROSS_NAMESPACE {

// The C layer answers for its current entry point, which must be this one.
void Compiler::Core::read_modes(SPIREntryPoint &entry_point) {
    entry_point.flags.reset();
    uint32_t mode;
    for (size_t i = 0; (mode = smelt_module_execution_mode_at(handle->module, handle->entry_point, i)) != SMELT_NONE;
         i++)
        entry_point.flags.set(mode);

    auto operand = [this](SpvExecutionMode of, unsigned index) {
        return spvc_compiler_get_execution_mode_argument_by_index(handle, of, index);
    };
    entry_point.invocations = operand(SpvExecutionModeInvocations, 0);
    entry_point.output_vertices = operand(SpvExecutionModeOutputVertices, 0);
    entry_point.output_primitives = operand(SpvExecutionModeOutputPrimitivesEXT, 0);
    if (!entry_point.flags.get(ExecutionModeLocalSize) && !entry_point.flags.get(ExecutionModeLocalSizeId) &&
        entry_point.model != ExecutionModelGLCompute)
        return;

    SPIREntryPoint::WorkgroupSize &size = entry_point.workgroup_size;
    uint32_t ids[3];
    size.constant = compat_workgroup_size_ids(handle, ids);
    size.x = operand(SpvExecutionModeLocalSize, 0);
    size.y = operand(SpvExecutionModeLocalSize, 1);
    size.z = operand(SpvExecutionModeLocalSize, 2);
    size.id_x = operand(SpvExecutionModeLocalSizeId, 0);
    size.id_y = operand(SpvExecutionModeLocalSizeId, 1);
    size.id_z = operand(SpvExecutionModeLocalSizeId, 2);
}

void Compiler::Core::read_entry_points() {
    entry_points.resize(smelt_module_entry_point_count(handle->module));
    for (size_t i = 0; i < entry_points.size(); i++) {
        const SmeltEntryPoint *declared = smelt_module_entry_point_at(handle->module, i);
        SPIREntryPoint &entry_point = entry_points[i];
        entry_point.self = declared->function_id;
        entry_point.name = entry_point.orig_name = declared->name;
        entry_point.model = ExecutionModel(declared->execution_model);
        entry_point.interface_variables.assign(declared->interface_ids,
                                               declared->interface_ids + declared->interface_count);
        handle->entry_point = i;
        read_modes(entry_point);
    }
    handle->entry_point = 0;
}

size_t Compiler::Core::find_entry_point(const std::string &name, ExecutionModel model) const {
    for (size_t i = 0; i < entry_points.size(); i++)
        if (entry_points[i].orig_name == name && entry_points[i].model == model)
            return i;
    SPIRV_CROSS_THROW("the module has no entry point '" + name + "' in that stage");
}

SmallVector<EntryPoint> Compiler::get_entry_points_and_stages() const {
    SmallVector<EntryPoint> list;
    for (const SPIREntryPoint &entry_point : core->entry_points)
        list.push_back({entry_point.orig_name, entry_point.model});
    return list;
}

SPIREntryPoint &Compiler::get_entry_point() {
    return core->entry_points[core->handle->entry_point];
}

const SPIREntryPoint &Compiler::get_entry_point() const {
    return core->entry_points[core->handle->entry_point];
}

SPIREntryPoint &Compiler::get_entry_point(const std::string &name, ExecutionModel model) {
    return core->entry_points[core->find_entry_point(name, model)];
}

const SPIREntryPoint &Compiler::get_entry_point(const std::string &name, ExecutionModel model) const {
    return core->entry_points[core->find_entry_point(name, model)];
}

const std::string &Compiler::get_cleansed_entry_point_name(const std::string &name, ExecutionModel model) const {
    return get_entry_point(name, model).name;
}

void Compiler::set_entry_point(const std::string &name, ExecutionModel model) {
    const SmeltEntryPoint *chosen =
        smelt_module_entry_point_at(core->handle->module, core->find_entry_point(name, model));
    core->call(spvc_compiler_set_entry_point, chosen->name, model);
}

void Compiler::rename_entry_point(const std::string &old_name, const std::string &new_name, ExecutionModel model) {
    size_t index = core->find_entry_point(old_name, model);
    const char *in_module = smelt_module_entry_point_at(core->handle->module, index)->name;
    core->call(spvc_compiler_rename_entry_point, in_module, new_name.c_str(), model);
    core->entry_points[index].name = core->entry_points[index].orig_name = new_name;
}

ExecutionModel Compiler::get_execution_model() const {
    return get_entry_point().model;
}

bool Compiler::is_tessellation_shader() const {
    ExecutionModel model = get_execution_model();
    return model == ExecutionModelTessellationControl || model == ExecutionModelTessellationEvaluation;
}

const Bitset &Compiler::get_execution_mode_bitset() const {
    return get_entry_point().flags;
}

uint32_t Compiler::get_execution_mode_argument(ExecutionMode mode, uint32_t index) const {
    return core->call(spvc_compiler_get_execution_mode_argument_by_index, mode, index);
}

void Compiler::set_execution_mode(ExecutionMode mode, uint32_t first, uint32_t second, uint32_t third) {
    core->call(spvc_compiler_set_execution_mode_with_arguments, mode, first, second, third);
    core->read_modes(get_entry_point());
}

void Compiler::unset_execution_mode(ExecutionMode mode) {
    core->call(spvc_compiler_unset_execution_mode, mode);
    core->read_modes(get_entry_point());
}

} // namespace SPIRV_CROSS_NAMESPACE
