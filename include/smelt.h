// smelt: a compiler from SPIR-V to the Metal Shading Language (MSL).
//
//     SmeltError error;
//     SmeltModule *module = smelt_module_create(words, word_count, NULL, &error);
//     SmeltResult *result = module ? smelt_compile(module, NULL, &error) : NULL;
//     puts(result ? smelt_result_msl(result) : error.message);
//     smelt_result_destroy(result);
//     smelt_module_destroy(module);
//
// The library has no global state. Any number of threads may share an object that they only pass as const.
// A function that can fail returns NULL or false and describes the failure in `error`, which may be NULL.
// Structs that the library returns by pointer belong to the object they came from, and may gain members at their
// end in later releases: reach them only through the `_at` functions, which return NULL past the last one.
#ifndef SMELT_H
#define SMELT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(SMELT_EXPORT) && defined(_WIN32)
#define SMELT_API __declspec(dllexport)
#elif defined(SMELT_EXPORT)
#define SMELT_API __attribute__((visibility("default")))
#else
#define SMELT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SMELT_VERSION_STRING "1.0.0"

// Stands for an index, id or offset that does not exist.
#define SMELT_NONE UINT32_MAX

// The version of the library in use, which may be later than that of this header.
SMELT_API const char *smelt_version(void);

// ---- Errors

typedef enum SmeltErrorKind {
    SMELT_ERROR_NONE,
    SMELT_ERROR_INVALID,     // the input breaks the rules of its format
    SMELT_ERROR_UNSUPPORTED, // Metal, the chosen Metal version or smelt cannot express it
    SMELT_ERROR_LIMIT,       // the input is past one of smelt's or Metal's limits
    SMELT_ERROR_MEMORY,      // the allocator failed, or the memory cap was reached
    SMELT_ERROR_INTERNAL,    // a bug in smelt
    SMELT_ERROR_USAGE,       // a wrong argument or option
} SmeltErrorKind;

typedef struct SmeltError {
    SmeltErrorKind kind;
    uint32_t word_offset; // of the instruction at fault, or 0
    char message[504];    // the cause and the way out
} SmeltError;

// ---- Memory

// Passing NULL for an allocator means malloc and free with no cap. The struct is copied.
typedef struct SmeltAllocator {
    // Set both functions or neither. Blocks are aligned as by malloc; `allocate` returns NULL on failure.
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
    size_t memory_cap; // the most bytes that one module, or one compilation of it, may hold; 0 for no cap
} SmeltAllocator;

// ---- Shared vocabulary

typedef enum SmeltStage {
    SMELT_STAGE_ANY, // as a request: no particular stage; as an answer: a stage that Metal lacks
    SMELT_STAGE_VERTEX,
    SMELT_STAGE_TESS_CONTROL,
    SMELT_STAGE_TESS_EVALUATION,
    SMELT_STAGE_FRAGMENT,
    SMELT_STAGE_COMPUTE,
    SMELT_STAGE_TASK,
    SMELT_STAGE_MESH,
    SMELT_STAGE_GEOMETRY,
} SmeltStage;

typedef enum SmeltScalar {
    SMELT_SCALAR_NONE, // not a number: a struct, a pointer or a handle
    SMELT_SCALAR_BOOL,
    SMELT_SCALAR_INT8,
    SMELT_SCALAR_UINT8,
    SMELT_SCALAR_INT16,
    SMELT_SCALAR_UINT16,
    SMELT_SCALAR_INT32,
    SMELT_SCALAR_UINT32,
    SMELT_SCALAR_INT64,
    SMELT_SCALAR_UINT64,
    SMELT_SCALAR_HALF,
    SMELT_SCALAR_BFLOAT,
    SMELT_SCALAR_FLOAT,
    SMELT_SCALAR_DOUBLE,
} SmeltScalar;

// The spelling of --stage: "vert", "tesc", "tese", "frag", "comp", "task", "mesh" or "geom"; otherwise "any".
SMELT_API const char *smelt_stage_name(SmeltStage stage);
// The reverse. Unknown names give SMELT_STAGE_ANY.
SMELT_API SmeltStage smelt_stage_from_name(const char *name);
// Metal's spelling: "bool", "char", "uint", "half" and so on.
SMELT_API const char *smelt_scalar_name(SmeltScalar scalar);

// ---- Modules

// An indexed SPIR-V module, which can be compiled any number of times. smelt_module.h queries and edits it.
typedef struct SmeltModule SmeltModule;

// Copies the words, which may be in either byte order. The allocator also serves the module's compilations.
SMELT_API SmeltModule *smelt_module_create(const uint32_t *words, size_t word_count, const SmeltAllocator *allocator,
                                           SmeltError *error);
SMELT_API void smelt_module_destroy(SmeltModule *module);

// ---- Compiling

// What to compile and how; see smelt_options.h.
typedef struct SmeltOptions SmeltOptions;

// The MSL of one entry point, and all that a host needs to know to use it.
typedef struct SmeltResult SmeltResult;

// NULL options mean the defaults. The module and the options must outlive the result.
SMELT_API SmeltResult *smelt_compile(const SmeltModule *module, const SmeltOptions *options, SmeltError *error);
SMELT_API void smelt_result_destroy(SmeltResult *result);

// The source text, terminated by a zero byte that the length leaves out.
SMELT_API const char *smelt_result_msl(const SmeltResult *result);
SMELT_API size_t smelt_result_msl_length(const SmeltResult *result);

// Where Metal only approximates the shader, or smelt made a choice that the caller may not expect.
SMELT_API size_t smelt_result_warning_count(const SmeltResult *result);
SMELT_API const char *smelt_result_warning_at(const SmeltResult *result, size_t index);

// The IR after the pass named to smelt_options_set_dump_pass, or NULL. If a later pass fails, the result has only this,
// and a warning with the error; its MSL is empty.
SMELT_API const char *smelt_result_dump(const SmeltResult *result);

// ---- Reflection. smelt_binding.h adds resources, and smelt_stage.h stage inputs and outputs.

// What fast math may assume of floats, or do to them. These are the bits of SPIR-V's FPFastMathMode.
enum {
    SMELT_FAST_MATH_NO_NAN = 0x1,
    SMELT_FAST_MATH_NO_INFINITY = 0x2,
    SMELT_FAST_MATH_NO_SIGNED_ZERO = 0x4,
    SMELT_FAST_MATH_RECIPROCAL = 0x8,
    SMELT_FAST_MATH_CONTRACT = 0x10000,
    SMELT_FAST_MATH_REASSOCIATE = 0x20000,
    SMELT_FAST_MATH_ALL = 0x3000f,
};

typedef struct SmeltShaderInfo {
    const char *entry_point;       // the function's name in the MSL
    const char *spirv_entry_point; // its name in the module
    SmeltStage stage;
    uint32_t msl_version; // to compile with: major * 10000 + minor * 100
    bool ios;
    bool fast_math;           // false if the MSL must be compiled with fast math off
    bool preserve_invariance; // true if it must be compiled with that option on
    // Threads per threadgroup, to pass at dispatch; zeros in stages that have none.
    uint32_t workgroup_size[3];
    // The specialization constant that overrides each axis, or SMELT_NONE.
    uint32_t workgroup_size_constant_id[3];
    // Bytes of threadgroup memory that the function declares, with specialization constants at their defaults.
    uint32_t threadgroup_memory_size;
    // The SMELT_FAST_MATH_ bits that the shader allows, for a host that can choose more finely than `fast_math`.
    uint32_t fast_math_mask;
} SmeltShaderInfo;

SMELT_API const SmeltShaderInfo *smelt_result_info(const SmeltResult *result);

typedef enum SmeltConstantKind {
    SMELT_CONSTANT_FUNCTION_CONSTANT, // [[function_constant(constant_id)]]
    SMELT_CONSTANT_MACRO,             // define SPIRV_CROSS_CONSTANT_ID_<constant_id> when compiling the MSL
    SMELT_CONSTANT_FROZEN,            // the value is built into the MSL
} SmeltConstantKind;

// A specialization constant.
typedef struct SmeltConstant {
    const char *name;
    uint32_t spirv_id;
    uint32_t constant_id;
    SmeltConstantKind kind;
    SmeltScalar type;
    uint64_t bits; // of the default value, or of the frozen one
} SmeltConstant;

SMELT_API size_t smelt_result_constant_count(const SmeltResult *result);
SMELT_API const SmeltConstant *smelt_result_constant_at(const SmeltResult *result, size_t index);

// All reflection as the JSON that docs/reflection.md describes. The text is built on first use.
SMELT_API const char *smelt_result_reflection_json(SmeltResult *result, SmeltError *error);

#ifdef __cplusplus
}
#endif

// Each of these includes this file before its own guard, so any of them may come first.
#include "smelt_binding.h"
#include "smelt_bytecode.h"
#include "smelt_d3d.h"
#include "smelt_geometry.h"
#include "smelt_module.h"
#include "smelt_options.h"
#include "smelt_rays.h"
#include "smelt_reflect.h"
#include "smelt_stage.h"

#endif
