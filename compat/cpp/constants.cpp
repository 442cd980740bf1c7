// Compiler's constants and specialization constants.
#include "core.hpp"

namespace SPIRV_CROSS_NAMESPACE {

float SPIRConstant::scalar_f16(uint32_t column, uint32_t row) const {
    return compat_float_of_half(scalar_u16(column, row));
}

const SPIRConstant &Compiler::get_constant(ConstantID id) const {
    auto known = core->constants.find(id);
    if (known != core->constants.end())
        return known->second;

    spvc_constant handle = core->call(spvc_compiler_get_constant_handle, id);
    SPIRConstant constant;
    constant.self = id;
    constant.constant_type = spvc_constant_get_type(handle);
    constant.specialization = compat_is_specialization(smelt_module_definition(core->handle->module, id));

    const spvc_constant_id *parts;
    size_t count;
    spvc_constant_get_subconstants(handle, &parts, &count);
    constant.subconstants.assign(parts, parts + count);

    const SPIRType &type = get_type(constant.constant_type);
    constant.m.columns = type.array.empty() ? std::min(type.columns, 4u) : 1;
    for (uint32_t column = 0; column < constant.m.columns; column++) {
        SPIRConstant::ConstantVector &vector = constant.m.c[column];
        vector.vecsize = type.array.empty() ? std::min(type.vecsize, 4u) : 1;
        for (uint32_t row = 0; row < vector.vecsize; row++)
            vector.r[row].u64 = spvc_constant_get_scalar_u64(handle, column, row);
    }
    return core->constants.emplace(id, std::move(constant)).first->second;
}

SPIRConstant &Compiler::get_constant(ConstantID id) {
    return const_cast<SPIRConstant &>(static_cast<const Compiler *>(this)->get_constant(id));
}

uint32_t Compiler::evaluate_constant_u32(uint32_t id) const {
    uint64_t bits;
    if (core->constants.count(id))
        return get_constant(id).scalar();
    if (!smelt_module_constant(core->handle->module, id, &bits))
        SPIRV_CROSS_THROW("the id " + std::to_string(id) + " is not a scalar constant");
    return uint32_t(bits);
}

SmallVector<SpecializationConstant> Compiler::get_specialization_constants() const {
    const spvc_specialization_constant *constants;
    size_t count;
    core->call(spvc_compiler_get_specialization_constants, &constants, &count);
    SmallVector<SpecializationConstant> list;
    for (size_t i = 0; i < count; i++)
        list.push_back({constants[i].id, constants[i].constant_id});
    return list;
}

uint32_t Compiler::get_work_group_size_specialization_constants(SpecializationConstant &x, SpecializationConstant &y,
                                                                SpecializationConstant &z) const {
    spvc_specialization_constant axes[3];
    uint32_t built_in =
        core->call(spvc_compiler_get_work_group_size_specialization_constants, axes, axes + 1, axes + 2);
    x = {axes[0].id, axes[0].constant_id};
    y = {axes[1].id, axes[1].constant_id};
    z = {axes[2].id, axes[2].constant_id};
    return built_in;
}

} // namespace SPIRV_CROSS_NAMESPACE
