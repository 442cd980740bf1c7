// CompilerMSL on smelt's own base classes. Their setters edit the module directly, which leaves only what a client has
// assigned through a reference.
#include "core.hpp"
#include "msl_state.hpp"

namespace SPIRV_CROSS_NAMESPACE {

SmeltModule *CompilerMSL::edited_module() {
    SmeltModule *module = core->handle->module;
    for (const auto &constant : core->constants)
        apply_constant(module, constant.second, get_type(constant.second.constant_type));
    must(smelt_module_rename_entry_point, module, core->handle->entry_point, get_entry_point().name.c_str());
    return module;
}

} // namespace SPIRV_CROSS_NAMESPACE
