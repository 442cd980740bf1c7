// Compiler's types, and their layout in buffers.
#include "core.hpp"

namespace SPIRV_CROSS_NAMESPACE {

static SPIRType::ImageType image_of(spvc_type type) {
    enum { SAMPLED = 7 };
    const SmeltType *image = type->base->kind == SMELT_TYPE_COMBINED_SAMPLER ? type->base->inner : type->base;
    if (image->kind != SMELT_TYPE_IMAGE)
        return {};
    return {image->inner->spirv_id,
            Dim(image->dimension),
            image->depth,
            image->arrayed,
            image->multisampled,
            compat_word(smelt_module_definition(type->compiler->module, image->spirv_id), SAMPLED),
            ImageFormat(image->format),
            AccessQualifier(spvc_type_get_image_access_qualifier(type))};
}

static SPIRType describe(spvc_type type) {
    const SmeltType *declared = type->declared;
    SPIRType result;
    result.self = type->base->spirv_id;
    result.op = Op(compat_opcode(smelt_module_definition(type->compiler->module, declared->spirv_id)));
    bool is_vector_or_matrix = declared->kind == SMELT_TYPE_NUMBERS && declared->inner;
    result.parent_type = is_vector_or_matrix ? declared->inner->spirv_id : compat_parent_id(type);
    result.basetype = SPIRType::BaseType(type->basetype);
    result.width = spvc_type_get_bit_width(type);
    result.vecsize = spvc_type_get_vector_size(type);
    result.columns = spvc_type_get_columns(type);
    for (unsigned i = 0; i < type->dimension_count; i++) {
        result.array.push_back(spvc_type_get_array_dimension(type, i));
        result.array_size_literal.push_back(spvc_type_array_dimension_is_literal(type, i) != SPVC_FALSE);
    }
    for (const SmeltType *level = declared; level != type->base; level = level->inner)
        result.pointer_depth += level->kind == SMELT_TYPE_POINTER;
    result.pointer = result.pointer_depth > 0;
    result.storage = StorageClass(type->storage);
    for (unsigned i = 0; i < type->base->member_count; i++)
        result.member_types.emplace_back(spvc_type_get_member_type(type, i));
    result.image = image_of(type);
    return result;
}

const SPIRType &Compiler::get_type(TypeID id) const {
    auto known = core->types.find(id);
    return (known != core->types.end() ? known : core->types.emplace(id, describe(core->type(id))).first)->second;
}

const SPIRType &Compiler::get_type_from_variable(VariableID id) const {
    const SmeltVariable *variable = smelt_reflection_find_variable(core->reflection(), id);
    if (!variable)
        SPIRV_CROSS_THROW("the id " + std::to_string(id) + " is not a variable outside all functions");
    return get_type(variable->pointer_type_id);
}

StorageClass Compiler::get_storage_class(VariableID id) const {
    return get_type_from_variable(id).storage;
}

size_t Compiler::get_declared_struct_size(const SPIRType &type) const {
    return get_declared_struct_size_runtime_array(type, 0);
}

size_t Compiler::get_declared_struct_size_runtime_array(const SPIRType &type, size_t array_size) const {
    size_t size;
    core->call(spvc_compiler_get_declared_struct_size_runtime_array, core->type(type.self), array_size, &size);
    return size;
}

size_t Compiler::get_declared_struct_member_size(const SPIRType &type, uint32_t index) const {
    size_t size;
    core->call(spvc_compiler_get_declared_struct_member_size, core->type(type.self), index, &size);
    return size;
}

uint32_t Compiler::type_struct_member_offset(const SPIRType &type, uint32_t index) const {
    unsigned offset;
    core->call(spvc_compiler_type_struct_member_offset, core->type(type.self), index, &offset);
    return offset;
}

uint32_t Compiler::type_struct_member_array_stride(const SPIRType &type, uint32_t index) const {
    unsigned stride;
    core->call(spvc_compiler_type_struct_member_array_stride, core->type(type.self), index, &stride);
    return stride;
}

uint32_t Compiler::type_struct_member_matrix_stride(const SPIRType &type, uint32_t index) const {
    unsigned stride;
    core->call(spvc_compiler_type_struct_member_matrix_stride, core->type(type.self), index, &stride);
    return stride;
}

} // namespace SPIRV_CROSS_NAMESPACE
