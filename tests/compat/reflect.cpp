// Prints what SPIRV-Cross's C++ API tells of each module named. test_cpp.py compares its output on smelt's classes with
// that on SPIRV-Cross's.
#include "spirv_parser.hpp"
#include "spirv_reflect.hpp"

#include "words.hpp"

#include <iostream>
#include <set>

using namespace SPIRV_CROSS_NAMESPACE;

static void print(const Bitset &bits) {
    bits.for_each_bit([](uint32_t bit) { std::cout << " #" << bit; });
}

static void print_type(const Compiler &compiler, const SPIRType &type, bool has_layout) {
    std::cout << " type " << type.basetype << ' ' << type.width << ' ' << type.vecsize << 'x' << type.columns;
    for (size_t i = 0; i < type.array.size(); i++)
        std::cout << '[' << (type.array_size_literal[i] ? "" : "%") << type.array[i] << ']';
    if (type.basetype == SPIRType::Image || type.basetype == SPIRType::SampledImage)
        std::cout << " image " << type.image.type << ' ' << type.image.dim << ' ' << type.image.depth
                  << type.image.arrayed << type.image.ms << type.image.sampled << ' ' << type.image.format;
    if (type.basetype != SPIRType::Struct || type.storage == spv::StorageClassPhysicalStorageBuffer)
        return;
    std::cout << " struct " << type.self << ' ' << compiler.get_name(type.self);
    if (has_layout)
        std::cout << " size " << compiler.get_declared_struct_size_runtime_array(type, 3);
    for (uint32_t i = 0; i < type.member_types.size(); i++) {
        std::cout << "\n    " << compiler.get_member_name(type.self, i);
        print(compiler.get_member_decoration_bitset(type.self, i));
        if (has_layout)
            std::cout << " at " << compiler.type_struct_member_offset(type, i) << '+'
                      << compiler.get_declared_struct_member_size(type, i);
        print_type(compiler, compiler.get_type(type.member_types[i]), has_layout);
    }
}

static void print_list(const Compiler &compiler, const char *kind, const SmallVector<Resource> &list, bool is_buffer) {
    for (const Resource &resource : list) {
        std::cout << kind << ' ' << resource.id << ' ' << resource.name << ' '
                  << compiler.get_storage_class(resource.id);
        for (spv::Decoration place : {spv::DecorationDescriptorSet, spv::DecorationBinding, spv::DecorationLocation})
            std::cout << ' ' << compiler.get_decoration(resource.id, place);
        print(is_buffer ? compiler.get_buffer_block_flags(resource.id) : compiler.get_decoration_bitset(resource.id));
        const SPIRType &pointer = compiler.get_type_from_variable(resource.id);
        std::cout << " to " << pointer.parent_type;
        print_type(compiler, pointer, is_buffer);
        std::cout << '\n';
    }
}

static void print_resources(const Compiler &compiler, const ShaderResources &all) {
    print_list(compiler, "input", all.stage_inputs, false);
    print_list(compiler, "output", all.stage_outputs, false);
    print_list(compiler, "uniform", all.uniform_buffers, true);
    print_list(compiler, "storage", all.storage_buffers, true);
    print_list(compiler, "push", all.push_constant_buffers, true);
    print_list(compiler, "combined", all.sampled_images, false);
    print_list(compiler, "texture", all.separate_images, false);
    print_list(compiler, "sampler", all.separate_samplers, false);
    print_list(compiler, "image", all.storage_images, false);
    print_list(compiler, "attachment", all.subpass_inputs, false);
    for (const BuiltInResource &output : all.builtin_outputs)
        std::cout << "built-in " << output.builtin << ' ' << output.value_type_id << ' ' << output.resource.id << '\n';
}

static void print_entry_point(CompilerReflection &compiler, const EntryPoint &chosen) {
    compiler.set_entry_point(chosen.name, chosen.execution_model);
    const SPIREntryPoint &entry_point = compiler.get_entry_point(chosen.name, chosen.execution_model);
    std::cout << "entry " << entry_point.name << ' ' << entry_point.model << ' ' << entry_point.output_vertices << ' '
              << entry_point.workgroup_size.constant << ' ' << entry_point.workgroup_size.id_x;
    print(compiler.get_execution_mode_bitset());

    auto active = compiler.get_active_interface_variables();
    std::cout << "\nactive";
    for (uint32_t id : std::set<uint32_t>(active.begin(), active.end()))
        std::cout << ' ' << id;
    compiler.update_active_builtins();
    for (uint32_t builtin = 0; builtin < 44; builtin++)
        for (spv::StorageClass storage : {spv::StorageClassInput, spv::StorageClassOutput})
            if (compiler.has_active_builtin(spv::BuiltIn(builtin), storage))
                std::cout << " built-in " << builtin << '/' << storage;
    std::cout << " invariant " << compiler.is_position_invariant() << '\n';
    print_resources(compiler, compiler.get_shader_resources());
    std::cout << "active uniforms " << compiler.get_shader_resources(active).uniform_buffers.size() << '\n';
}

static void print_module(const char *path) {
    Parser parser(read_words(path));
    parser.parse();
    CompilerReflection compiler(std::move(parser.get_parsed_ir()));
    for (spv::Capability capability : compiler.get_declared_capabilities())
        std::cout << "capability " << capability << '\n';
    for (const std::string &extension : compiler.get_declared_extensions())
        std::cout << extension << '\n';
    for (const SpecializationConstant &each : compiler.get_specialization_constants()) {
        const SPIRConstant &constant = compiler.get_constant(each.id);
        std::cout << "constant " << each.constant_id << ' ' << constant.constant_type << ' ' << constant.scalar()
                  << '\n';
    }
    print_entry_point(compiler, compiler.get_entry_points_and_stages().front());
}

int main(int count, char **paths) {
    for (int i = 1; i < count; i++) {
        std::cout << "== " << paths[i] << '\n';
        try {
            print_module(paths[i]);
        } catch (const CompilerError &) {
            std::cout << "\nfailed\n";
        }
    }
}
