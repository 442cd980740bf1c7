// CompilerReflection.
#include "spirv_reflect.hpp"

#include "core.hpp"

namespace SPIRV_CROSS_NAMESPACE {

void CompilerReflection::set_format(const std::string &format) {
    if (format != "json")
        SPIRV_CROSS_THROW("the only format of reflection is \"json\", not \"" + format + "\"");
}

std::string CompilerReflection::compile() {
    update_active_builtins();
    const char *json = core->call(compat_reflection_json);
    if (!json)
        SPIRV_CROSS_THROW("the module cannot be described as JSON");
    return json;
}

} // namespace SPIRV_CROSS_NAMESPACE
