// What is behind a Compiler. SPIRV-Cross's view of a module is worked out once, in the C layer, and the class wraps it.
// The build gives that copy of the layer private names, so that it cannot clash with a program's own SPIRV-Cross.
#ifndef SMELT_COMPAT_CORE_HPP
#define SMELT_COMPAT_CORE_HPP

#include "smelt.h"
#include "spirv_cross.hpp"

extern "C" {
#include "../compat.h"
}

namespace SPIRV_CROSS_NAMESPACE {

struct Compiler::Core {
    std::unique_ptr<spvc_context_s, void (*)(spvc_context)> context{nullptr, spvc_context_destroy};
    spvc_compiler handle = nullptr;
    bool failed = false; // the C layer has reported an error since the last check

    // What the class returns by reference. The elements of these containers never move.
    std::vector<SPIREntryPoint> entry_points;
    std::unordered_map<uint32_t, SPIRType> types;
    std::unordered_map<uint32_t, SPIRConstant> constants;
    std::map<std::pair<uint32_t, uint32_t>, Bitset> decorations; // by id and member
    std::unordered_set<std::string> strings;
    SmallVector<Capability> capabilities;
    SmallVector<std::string> extensions;

    explicit Core(const std::vector<uint32_t> &words);

    // Fails in the way of the C++ API if the C layer has reported an error.
    void check();

    // Calls a function of the C layer on `handle`, and checks.
    template <typename Result, typename... Parameters, typename... Arguments>
    Result call(Result (*function)(spvc_compiler, Parameters...), Arguments... arguments) {
        Result result = function(handle, static_cast<Parameters>(arguments)...);
        check();
        return result;
    }
    template <typename... Parameters, typename... Arguments>
    void call(void (*function)(spvc_compiler, Parameters...), Arguments... arguments) {
        function(handle, static_cast<Parameters>(arguments)...);
        check();
    }

    const std::string &keep(const char *text) {
        return *strings.emplace(text ? text : "").first;
    }
    const SmeltReflection *reflection() {
        return call(compat_reflection);
    }
    spvc_type type(uint32_t id) {
        return call(spvc_compiler_get_type_handle, id);
    }

    void read_entry_points();
    void read_modes(SPIREntryPoint &entry_point);
    size_t find_entry_point(const std::string &name, ExecutionModel model) const;
};

} // namespace SPIRV_CROSS_NAMESPACE

#endif
