// What is behind a CompilerMSL, in both of its forms. These files see libsmelt, and of the base classes only what
// SPIRV-Cross's own have too.
#ifndef SMELT_COMPAT_MSL_STATE_HPP
#define SMELT_COMPAT_MSL_STATE_HPP

#include "smelt.h"
#include "spirv_msl.hpp"

#include <functional>
#include <tuple>

namespace SPIRV_CROSS_NAMESPACE {

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

struct CompilerMSL::State {
    // Each of these makes one of the client's requests of the options for a compilation.
    std::vector<std::function<bool(SmeltOptions *, SmeltError *)>> requests;
    std::set<std::tuple<ExecutionModel, uint32_t, uint32_t>> mapped_bindings;
    std::string sampler_suffix = "Smplr";

    // Of the last compilation. The result is destroyed first, because it refers to the other two.
    Owned<SmeltModule> overlay_module{nullptr, smelt_module_destroy};
    Owned<SmeltOptions> options{nullptr, smelt_options_destroy};
    Owned<SmeltResult> result{nullptr, smelt_result_destroy};
    bool writes_point_size = false;

    uint32_t slot_index(ExecutionModel model, uint32_t id, const SmeltSlot *(*slot_of)(const SmeltResource *)) const;
};

// Calls a function of libsmelt that ends in an error parameter. If that fails, so does this, as the C++ API does.
template <typename Function, typename... Arguments>
auto must(const Function &function, Arguments... arguments) -> decltype(function(arguments..., nullptr)) {
    SmeltError error;
    auto result = function(arguments..., &error);
    if (!result)
        SPIRV_CROSS_THROW(error.message);
    return result;
}

// msl_options.cpp
void apply_options(SmeltOptions *options, const CompilerGLSL::Options &common, const CompilerMSL::Options &metal);

// msl.cpp: gives the module what the client may have assigned to a constant.
void apply_constant(SmeltModule *module, const SPIRConstant &constant, const SPIRType &type);

} // namespace SPIRV_CROSS_NAMESPACE

#endif
