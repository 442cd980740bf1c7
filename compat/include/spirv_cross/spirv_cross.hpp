// SPIRV-Cross's class for reflecting and editing a module, on smelt. docs/migrating.md lists where it differs.
//
// References that a Compiler returns last as long as it does. Its const functions fill caches, so only one thread may
// use it at a time.
#ifndef SPIRV_CROSS_HPP
#define SPIRV_CROSS_HPP

#include "spirv_cross_parsed_ir.hpp"

namespace SPIRV_CROSS_NAMESPACE {

struct Resource {
    ID id;
    TypeID type_id;      // the variable's pointer type, which also shows its arrays
    TypeID base_type_id; // without the pointer and the arrays
    std::string name;
};

struct BuiltInResource {
    BuiltIn builtin;
    TypeID value_type_id;
    Resource resource; // the variable, which may be a block of several built-ins
};

struct ShaderResources {
    SmallVector<Resource> stage_inputs, stage_outputs, subpass_inputs;
    SmallVector<Resource> uniform_buffers, storage_buffers, push_constant_buffers, shader_record_buffers;
    SmallVector<Resource> sampled_images, separate_images, separate_samplers, storage_images;
    SmallVector<Resource> acceleration_structures, tensors, atomic_counters, gl_plain_uniforms;
    SmallVector<BuiltInResource> builtin_inputs, builtin_outputs;
};

struct SpecializationConstant {
    ConstantID id;
    uint32_t constant_id;
};

struct BufferRange {
    unsigned index; // of the member
    size_t offset, range;
};

struct EntryPoint {
    std::string name;
    ExecutionModel execution_model;
};

class Compiler {
  public:
    explicit Compiler(std::vector<uint32_t> spirv);
    Compiler(const uint32_t *words, size_t word_count);
    explicit Compiler(const ParsedIR &parsed);
    explicit Compiler(ParsedIR &&parsed);
    virtual ~Compiler();

    // This class only reflects, and returns "".
    virtual std::string compile();

    // ---- The module

    const ParsedIR &get_ir() const {
        return ir;
    }
    uint32_t get_current_id_bound() const;
    const SmallVector<Capability> &get_declared_capabilities() const;
    const SmallVector<std::string> &get_declared_extensions() const;

    // ---- Names

    const std::string &get_name(ID id) const;
    void set_name(ID id, const std::string &name);
    const std::string &get_member_name(TypeID id, uint32_t index) const;
    void set_member_name(TypeID id, uint32_t index, const std::string &name);
    // What to call things that have no name.
    std::string get_fallback_name(ID id) const;
    std::string get_fallback_member_name(uint32_t index) const;
    std::string get_block_fallback_name(VariableID id) const;
    std::string get_remapped_declared_block_name(VariableID id) const;

    // ---- Decorations

    bool has_decoration(ID id, Decoration decoration) const;
    uint32_t get_decoration(ID id, Decoration decoration) const;
    const std::string &get_decoration_string(ID id, Decoration decoration) const;
    const Bitset &get_decoration_bitset(ID id) const;
    void set_decoration(ID id, Decoration decoration, uint32_t argument = 0);
    void set_decoration_string(ID id, Decoration decoration, const std::string &argument);
    void unset_decoration(ID id, Decoration decoration);

    bool has_member_decoration(TypeID id, uint32_t index, Decoration decoration) const;
    uint32_t get_member_decoration(TypeID id, uint32_t index, Decoration decoration) const;
    const std::string &get_member_decoration_string(TypeID id, uint32_t index, Decoration decoration) const;
    const Bitset &get_member_decoration_bitset(TypeID id, uint32_t index) const;
    void set_member_decoration(TypeID id, uint32_t index, Decoration decoration, uint32_t argument = 0);
    void set_member_decoration_string(TypeID id, uint32_t index, Decoration decoration, const std::string &argument);
    void unset_member_decoration(TypeID id, uint32_t index, Decoration decoration);

    // The variable's own decorations, and those that every member of its block has.
    Bitset get_buffer_block_flags(VariableID id) const;
    bool get_binary_offset_for_decoration(VariableID id, Decoration decoration, uint32_t &word_offset) const;
    bool buffer_is_hlsl_counter_buffer(VariableID id) const;
    bool buffer_get_hlsl_counter_buffer(VariableID id, uint32_t &counter_id) const;

    // ---- Types and their layout

    const SPIRType &get_type(TypeID id) const;
    const SPIRType &get_type_from_variable(VariableID id) const;
    StorageClass get_storage_class(VariableID id) const;
    size_t get_declared_struct_size(const SPIRType &type) const;
    size_t get_declared_struct_size_runtime_array(const SPIRType &type, size_t array_size) const;
    size_t get_declared_struct_member_size(const SPIRType &type, uint32_t index) const;
    uint32_t type_struct_member_offset(const SPIRType &type, uint32_t index) const;
    uint32_t type_struct_member_array_stride(const SPIRType &type, uint32_t index) const;
    uint32_t type_struct_member_matrix_stride(const SPIRType &type, uint32_t index) const;

    // ---- Constants

    SPIRConstant &get_constant(ConstantID id);
    const SPIRConstant &get_constant(ConstantID id) const;
    uint32_t evaluate_constant_u32(uint32_t id) const;
    SmallVector<SpecializationConstant> get_specialization_constants() const;
    // Returns the constant that is the built-in WorkgroupSize, or 0.
    uint32_t get_work_group_size_specialization_constants(SpecializationConstant &x, SpecializationConstant &y,
                                                          SpecializationConstant &z) const;

    // ---- Entry points. The functions that name none work on the current one, which starts as the first.

    SmallVector<EntryPoint> get_entry_points_and_stages() const;
    SPIREntryPoint &get_entry_point(const std::string &name, ExecutionModel model);
    const SPIREntryPoint &get_entry_point(const std::string &name, ExecutionModel model) const;
    const std::string &get_cleansed_entry_point_name(const std::string &name, ExecutionModel model) const;
    void set_entry_point(const std::string &name, ExecutionModel model);
    void rename_entry_point(const std::string &old_name, const std::string &new_name, ExecutionModel model);

    ExecutionModel get_execution_model() const;
    bool is_tessellation_shader() const;
    const Bitset &get_execution_mode_bitset() const;
    uint32_t get_execution_mode_argument(ExecutionMode mode, uint32_t index = 0) const;
    void set_execution_mode(ExecutionMode mode, uint32_t first = 0, uint32_t second = 0, uint32_t third = 0);
    void unset_execution_mode(ExecutionMode mode);

    // ---- What the current entry point declares and uses

    ShaderResources get_shader_resources() const;
    ShaderResources get_shader_resources(const std::unordered_set<VariableID> &variables) const;
    std::unordered_set<VariableID> get_active_interface_variables() const;
    // The MSL always has the active variables and no others, so this changes nothing.
    void set_enabled_interface_variables(const std::unordered_set<VariableID> &) {
    }
    SmallVector<BufferRange> get_active_buffer_ranges(VariableID id) const;

    // The next two answer false until this is called, or until MSL is compiled.
    void update_active_builtins();
    bool has_active_builtin(BuiltIn builtin, StorageClass storage) const;
    bool is_position_invariant() const {
        return position_invariant;
    }

  protected:
    // CompilerMSL also builds on SPIRV-Cross's own class, so these have the names that they have there.
    SPIREntryPoint &get_entry_point();
    const SPIREntryPoint &get_entry_point() const;
    ParsedIR ir;
    Bitset active_input_builtins, active_output_builtins;
    bool position_invariant = false;
    std::unordered_set<uint32_t> comparison_ids; // the textures and samplers that the compiled MSL compares with

    struct Core;
    std::unique_ptr<Core> core;
};

} // namespace SPIRV_CROSS_NAMESPACE

#endif
