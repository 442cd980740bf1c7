// The objects behind the spvc handles, and what the files of this layer share.
#ifndef SMELT_COMPAT_H
#define SMELT_COMPAT_H

#include "answers.h"
#include "smelt.h"
#include "spirv_cross_c.h"

// How deep arrays and pointers may nest. It also ends walks around a cycle of pointers.
enum { COMPAT_TYPE_DEPTH = 255 };

// One more than the highest number of a spvc_compiler_option.
enum { COMPAT_OPTION_COUNT = 95 };

struct spvc_parsed_ir_s {
    SmeltModule *module; // NULL once a compiler has taken it
};

struct spvc_compiler_options_s {
    spvc_context context;
    spvc_backend backend;
    uint32_t values[COMPAT_OPTION_COUNT]; // by option number, as libsmelt takes them
    bool is_set[COMPAT_OPTION_COUNT];
};

// A binding that the client has given slots.
typedef struct MappedBinding {
    const struct MappedBinding *next;
    SpvExecutionModel model;
    unsigned set, binding;
} MappedBinding;

typedef struct RequiredExtension {
    struct RequiredExtension *next;
    const char *name;
} RequiredExtension;

struct spvc_compiler_s {
    spvc_context context;
    spvc_backend backend;
    SmeltModule *module;
    SmeltOptions *options;
    spvc_compiler_options installed; // a copy of the last options installed, or NULL
    SmeltResult *result;             // of the last compilation, or NULL
    size_t entry_point;
    const char *sampler_suffix;
    const MappedBinding *mapped_bindings;
    RequiredExtension *required_extensions;
    SmeltError error; // of the libsmelt call in COMPAT_MSL_CALL

    const SmeltReflection *reflection; // NULL until asked for, and after a change that outdates it
    spvc_type *types;                  // by id, filled on demand

    // The active built-ins are those of the last update or the last compilation, and there are none before either.
    const SmeltReflection *built_ins_of_module;
    const SmeltResult *built_ins_of_result; // NULL if an update came later
};

// ---- context.c

// Zeroed memory that the context owns. Reports an error and returns NULL if there is none.
void *compat_allocate(spvc_context context, size_t count, size_t size);
// A formatted string that the context owns; "" if memory runs out.
const char *compat_format(spvc_context context, const char *format, ...);
// Makes the context call `destroy` when it releases its allocations. On failure, calls it at once.
bool compat_own(spvc_context context, void *object, void (*destroy)(void *));

// These record the message, call the error callback, and return the code.
spvc_result compat_fail(spvc_context context, spvc_result code, const char *message);
spvc_result compat_fail_as(spvc_context context, const SmeltError *error);
// SPVC_SUCCESS, or the error of a libsmelt call that returned false.
spvc_result compat_outcome(spvc_compiler compiler, bool succeeded, const SmeltError *error);

// What the module declares and the current entry point uses. NULL after an error.
const SmeltReflection *compat_reflection(spvc_compiler compiler);

// Reports an error if the compiler is of another back end.
bool compat_is_msl(spvc_compiler compiler);
// The outcome of a libsmelt call that only the MSL back end may make.
#define COMPAT_MSL_CALL(compiler, call) \
    (compat_is_msl(compiler) ? compat_outcome(compiler, call, &(compiler)->error) : SPVC_ERROR_INVALID_ARGUMENT)

// ---- compile.c

void compat_reset_option(SmeltOptions *options, SmeltOption option);

// ---- instructions.c. An instruction is a pointer to its first word, or NULL.

SpvOp compat_opcode(const uint32_t *instruction);
uint32_t compat_length(const uint32_t *instruction);
// Word `index`, counting the opcode's word as 0; or 0 if the instruction is shorter.
uint32_t compat_word(const uint32_t *instruction, uint32_t index);
// The instruction after this one, the first if given NULL, or NULL at the first function.
const uint32_t *compat_next_global(spvc_compiler compiler, const uint32_t *instruction);
#define compat_for_each_global(at, compiler) \
    for (const uint32_t *at = compat_next_global(compiler, NULL); at; at = compat_next_global(compiler, at))
// The definition of `id` if it has this opcode.
const uint32_t *compat_definition(spvc_compiler compiler, SpvId id, SpvOp opcode);

// ---- decorations.c

// Whether the variable, or every member of its block, has the decoration.
bool compat_block_has(spvc_compiler compiler, spvc_variable_id id, SpvDecoration decoration);
// For qsort, on 32-bit numbers and enumerations.
int compat_compare_words(const void *a, const void *b);

// ---- entry_points.c

const SmeltEntryPoint *compat_entry_point(spvc_compiler compiler);

// ---- types.c

// SPIRV-Cross's flat view of a type: an array or a pointer repeats all that is known of the type inside it.
struct spvc_type_s {
    spvc_compiler compiler;
    const SmeltType *declared;
    const SmeltType *base; // what is left without arrays and pointers
    spvc_basetype basetype;
    SpvStorageClass storage; // of the outermost pointer
    unsigned dimension_count;
};

// SPIRV-Cross returns these base types although its C header has no names for them.
#define COMPAT_BASETYPE_RAY_QUERY ((spvc_basetype)20)
#define COMPAT_BASETYPE_COOPERATIVE_VECTOR ((spvc_basetype)21)
#define COMPAT_BASETYPE_BFLOAT ((spvc_basetype)26)
#define COMPAT_BASETYPE_FLOAT_E4M3 ((spvc_basetype)27)
#define COMPAT_BASETYPE_FLOAT_E5M2 ((spvc_basetype)28)
#define COMPAT_BASETYPE_TENSOR ((spvc_basetype)29)

// NULL, without an error, if the id is not a type.
spvc_type compat_type(spvc_compiler compiler, SpvId id);
// The id of the element of an array or the target of a pointer, or 0.
SpvId compat_parent_id(spvc_type type);
bool compat_is_physical_pointer(spvc_type type);

// ---- constants.c

bool compat_is_specialization(const uint32_t *constant);
float compat_float_of_half(uint32_t half);
// Stores the constant that gives each axis of the workgroup size, or zeros if it is a literal.
// Returns the WorkgroupSize built-in, or 0.
spvc_constant_id compat_workgroup_size_ids(spvc_compiler compiler, uint32_t ids[3]);

// ---- resources.c

// The pointer type of a variable, or NULL if the id is no variable.
spvc_type compat_variable_type(spvc_compiler compiler, spvc_variable_id id);
// The name, or for an unnamed id `_` and its number.
const char *compat_name_or_id(spvc_compiler compiler, SpvId id);

// ---- usage.c

struct spvc_set_s {
    const SmeltReflection *reflection; // when the set was made
    bool has_next_stage;
};

bool compat_set_contains(spvc_set set, spvc_variable_id id);
// Whether the entry point uses this built-in through this variable.
bool compat_activates(spvc_compiler compiler, const SmeltVariable *variable, uint32_t built_in);

// ---- reflection_json.c

// NULL after an error.
const char *compat_reflection_json(spvc_compiler compiler);

// ---- glsl_names.c

const char *compat_glsl_type_name(spvc_type type);
// NULL for the unknown format.
const char *compat_glsl_format_name(SpvImageFormat format);

#endif
