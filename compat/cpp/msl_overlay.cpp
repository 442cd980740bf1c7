// CompilerMSL on SPIRV-Cross's own base classes. They keep the module's words beside the form that their setters edit,
// so each compilation makes a SmeltModule of the words, and then changes whatever differs from that form.
#include "msl_state.hpp"

#include <cstring>

namespace SPIRV_CROSS_NAMESPACE {

// The operand of a decoration that reaches the MSL. Returns false for all others.
static bool operand_of(const Meta::Decoration &notes, uint32_t decoration, uint32_t &operand) {
    switch (decoration) {
    case DecorationBuiltIn: operand = notes.builtin_type; return true;
    case DecorationLocation: operand = notes.location; return true;
    case DecorationComponent: operand = notes.component; return true;
    case DecorationIndex: operand = notes.index; return true;
    case DecorationDescriptorSet: operand = notes.set; return true;
    case DecorationBinding: operand = notes.binding; return true;
    case DecorationInputAttachmentIndex: operand = notes.input_attachment; return true;
    case DecorationOffset: operand = notes.offset; return true;
    case DecorationArrayStride: operand = notes.array_stride; return true;
    case DecorationMatrixStride: operand = notes.matrix_stride; return true;
    case DecorationSpecId: operand = notes.spec_id; return true;
    default: return false;
    }
}

static void apply_notes(SmeltModule *module, uint32_t id, uint32_t member, const Meta::Decoration &notes) {
    const char *name = smelt_module_name(module, id, member);
    if (notes.alias != (name ? name : ""))
        must(smelt_module_set_name, module, id, member, notes.alias.c_str());

    std::vector<uint32_t> removed;
    uint32_t declared;
    for (size_t i = 0; (declared = smelt_module_decoration_at(module, id, member, i)) != SMELT_NONE; i++)
        if (!notes.decoration_flags.get(declared))
            removed.push_back(declared);
    for (uint32_t decoration : removed)
        must(smelt_module_unset_decoration, module, id, member, decoration);

    notes.decoration_flags.for_each_bit([&](uint32_t decoration) {
        uint32_t in_module = 0, wanted = 0;
        bool is_there = smelt_module_decoration(module, id, member, decoration, &in_module);
        bool has_operand = operand_of(notes, decoration, wanted);
        bool is_text = decoration == DecorationUserSemantic || decoration == DecorationUserTypeGOOGLE;
        if (!is_text && (!is_there || (has_operand && wanted != in_module)))
            must(smelt_module_set_decoration, module, id, member, decoration, wanted);
    });
}

static size_t index_of(const SmeltModule *module, const SPIREntryPoint &entry_point) {
    const SmeltEntryPoint *declared;
    for (size_t i = 0; (declared = smelt_module_entry_point_at(module, i)) != nullptr; i++)
        if (declared->function_id == entry_point.self && declared->execution_model == uint32_t(entry_point.model))
            return i;
    SPIRV_CROSS_THROW("the module has no entry point; smelt does not translate libraries of functions");
}

static void apply_entry_point(SmeltModule *module, const SPIREntryPoint &entry_point) {
    size_t index = index_of(module, entry_point);
    must(smelt_module_rename_entry_point, module, index, entry_point.name.c_str());

    std::vector<uint32_t> removed;
    uint32_t declared;
    for (size_t i = 0; (declared = smelt_module_execution_mode_at(module, index, i)) != SMELT_NONE; i++)
        if (!entry_point.flags.get(declared))
            removed.push_back(declared);
    for (uint32_t mode : removed)
        must(smelt_module_unset_execution_mode, module, index, mode);

    const SPIREntryPoint::WorkgroupSize &size = entry_point.workgroup_size;
    const std::map<uint32_t, std::vector<uint32_t>> operands = {
        {ExecutionModeLocalSize, {size.x, size.y, size.z}},
        {ExecutionModeLocalSizeId, {size.id_x, size.id_y, size.id_z}},
        {ExecutionModeOutputVertices, {entry_point.output_vertices, 0, 0}},
        {ExecutionModeOutputPrimitivesEXT, {entry_point.output_primitives, 0, 0}},
    };
    entry_point.flags.for_each_bit([&](uint32_t mode) {
        const uint32_t none[3] = {};
        if (operands.count(mode))
            must(smelt_module_set_execution_mode, module, index, mode, operands.at(mode).data());
        else if (!smelt_module_execution_mode(module, index, mode, nullptr))
            must(smelt_module_set_execution_mode, module, index, mode, none);
    });
}

SmeltModule *CompilerMSL::edited_module() {
    if (!combined_image_samplers.empty() || !flattened_buffer_blocks.empty())
        SPIRV_CROSS_THROW(
            "build_combined_image_samplers and flatten_buffer_block are for GLSL; leave them out for MSL");
    state->overlay_module.reset(must(smelt_module_create, ir.spirv.data(), ir.spirv.size(), nullptr));
    SmeltModule *module = state->overlay_module.get();

    enum { HEADER_BOUND = 3 };
    for (const auto &notes : ir.meta) {
        if (notes.first == ID(0) || uint32_t(notes.first) >= ir.spirv[HEADER_BOUND])
            continue; // SPIRV-Cross made the id up
        apply_notes(module, notes.first, SMELT_NONE, notes.second.decoration);
        for (uint32_t member = 0; member < notes.second.members.size(); member++)
            apply_notes(module, notes.first, member, notes.second.members[member]);
    }
    ir.for_each_typed_id<SPIRConstant>([&](uint32_t, const SPIRConstant &constant) {
        apply_constant(module, constant, get_type(constant.constant_type));
    });
    apply_entry_point(module, get_entry_point());
    return module;
}

} // namespace SPIRV_CROSS_NAMESPACE
