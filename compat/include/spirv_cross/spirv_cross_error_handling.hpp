// The namespace of SPIRV-Cross's C++ API, and how that API fails.
#ifndef SPIRV_CROSS_ERROR_HANDLING
#define SPIRV_CROSS_ERROR_HANDLING

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#ifdef SPIRV_CROSS_NAMESPACE_OVERRIDE
#define SPIRV_CROSS_NAMESPACE SPIRV_CROSS_NAMESPACE_OVERRIDE
#else
#define SPIRV_CROSS_NAMESPACE spirv_cross
#endif

namespace SPIRV_CROSS_NAMESPACE {

#ifdef SPIRV_CROSS_EXCEPTIONS_TO_ASSERTIONS

[[noreturn]] inline void report_and_abort(const std::string &message) {
    std::fprintf(stderr, "smelt: %s\n", message.c_str());
    std::abort();
}
#define SPIRV_CROSS_THROW(message) report_and_abort(message)

#else

class CompilerError : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};
#define SPIRV_CROSS_THROW(message) throw CompilerError(message)

#endif

} // namespace SPIRV_CROSS_NAMESPACE

#endif
