// Compiler's names and decorations. An id's own are those of the member SMELT_NONE.
#include "core.hpp"

namespace SPIRV_CROSS_NAMESPACE {

const std::string &Compiler::get_member_name(TypeID id, uint32_t index) const {
    return core->keep(core->call(spvc_compiler_get_member_name, id, index));
}

void Compiler::set_member_name(TypeID id, uint32_t index, const std::string &name) {
    core->call(spvc_compiler_set_member_name, id, index, name.c_str());
}

const std::string &Compiler::get_name(ID id) const {
    return get_member_name(id, SMELT_NONE);
}

void Compiler::set_name(ID id, const std::string &name) {
    set_member_name(id, SMELT_NONE, name);
}

std::string Compiler::get_fallback_name(ID id) const {
    return "_" + std::to_string(id);
}

std::string Compiler::get_fallback_member_name(uint32_t index) const {
    return get_fallback_name(index);
}

std::string Compiler::get_block_fallback_name(VariableID id) const {
    const std::string &name = get_name(id);
    return name.empty() ? get_fallback_name(get_type_from_variable(id).self) + get_fallback_name(id) : name;
}

std::string Compiler::get_remapped_declared_block_name(VariableID id) const {
    return core->call(spvc_compiler_get_remapped_declared_block_name, id);
}

bool Compiler::has_member_decoration(TypeID id, uint32_t index, Decoration decoration) const {
    return core->call(spvc_compiler_has_member_decoration, id, index, decoration) != SPVC_FALSE;
}

uint32_t Compiler::get_member_decoration(TypeID id, uint32_t index, Decoration decoration) const {
    return core->call(spvc_compiler_get_member_decoration, id, index, decoration);
}

const std::string &Compiler::get_member_decoration_string(TypeID id, uint32_t index, Decoration decoration) const {
    return core->keep(core->call(spvc_compiler_get_member_decoration_string, id, index, decoration));
}

const Bitset &Compiler::get_member_decoration_bitset(TypeID id, uint32_t index) const {
    Bitset &set = core->decorations[{id, index}];
    set.reset();
    uint32_t decoration;
    for (size_t i = 0; (decoration = smelt_module_decoration_at(core->handle->module, id, index, i)) != SMELT_NONE; i++)
        set.set(decoration);
    return set;
}

void Compiler::set_member_decoration(TypeID id, uint32_t index, Decoration decoration, uint32_t argument) {
    core->call(spvc_compiler_set_member_decoration, id, index, decoration, argument);
}

void Compiler::set_member_decoration_string(TypeID id, uint32_t index, Decoration decoration,
                                            const std::string &argument) {
    core->call(spvc_compiler_set_member_decoration_string, id, index, decoration, argument.c_str());
}

void Compiler::unset_member_decoration(TypeID id, uint32_t index, Decoration decoration) {
    core->call(spvc_compiler_unset_member_decoration, id, index, decoration);
}

bool Compiler::has_decoration(ID id, Decoration decoration) const {
    return has_member_decoration(id, SMELT_NONE, decoration);
}

uint32_t Compiler::get_decoration(ID id, Decoration decoration) const {
    return get_member_decoration(id, SMELT_NONE, decoration);
}

const std::string &Compiler::get_decoration_string(ID id, Decoration decoration) const {
    return get_member_decoration_string(id, SMELT_NONE, decoration);
}

const Bitset &Compiler::get_decoration_bitset(ID id) const {
    return get_member_decoration_bitset(id, SMELT_NONE);
}

void Compiler::set_decoration(ID id, Decoration decoration, uint32_t argument) {
    set_member_decoration(id, SMELT_NONE, decoration, argument);
}

void Compiler::set_decoration_string(ID id, Decoration decoration, const std::string &argument) {
    set_member_decoration_string(id, SMELT_NONE, decoration, argument);
}

void Compiler::unset_decoration(ID id, Decoration decoration) {
    unset_member_decoration(id, SMELT_NONE, decoration);
}

Bitset Compiler::get_buffer_block_flags(VariableID id) const {
    const SpvDecoration *decorations;
    size_t count;
    core->call(spvc_compiler_get_buffer_block_decorations, id, &decorations, &count);
    Bitset flags;
    for (size_t i = 0; i < count; i++)
        flags.set(decorations[i]);
    return flags;
}

bool Compiler::get_binary_offset_for_decoration(VariableID id, Decoration decoration, uint32_t &word_offset) const {
    return core->call(spvc_compiler_get_binary_offset_for_decoration, id, decoration, &word_offset) != SPVC_FALSE;
}

bool Compiler::buffer_is_hlsl_counter_buffer(VariableID id) const {
    return core->call(spvc_compiler_buffer_is_hlsl_counter_buffer, id) != SPVC_FALSE;
}

bool Compiler::buffer_get_hlsl_counter_buffer(VariableID id, uint32_t &counter_id) const {
    return core->call(spvc_compiler_buffer_get_hlsl_counter_buffer, id, &counter_id) != SPVC_FALSE;
}

} // namespace SPIRV_CROSS_NAMESPACE
