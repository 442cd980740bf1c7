/* One compilation: an entry point as IR, and what the passes have learnt about it. */
#ifndef IR_SHADER_H
#define IR_SHADER_H

#include "base/map.h"
#include "base/text.h"
#include "ir/ir.h"
#include "options/options.h"

/* Variables of the module that few shaders have, and that a pass of their own must see to. */
typedef enum IrRareVariable {
    IR_RARE_SHARED_INITIALIZER = 1 << 0,
    IR_RARE_OUTPUT_INITIALIZER = 1 << 1,
    IR_RARE_HEAP = 1 << 2,
    IR_RARE_HELPER_INPUT = 1 << 3,
    IR_RARE_SUBGROUP_MASK = 1 << 4,
    IR_RARE_TASK_PAYLOAD = 1 << 5,
} IrRareVariable;

struct Shader {
    Arena arena;
    const SpirvModule *module;
    const SmeltOptions *options;
    const SpirvEntryPoint *entry_point;

    /* Functions come before their callers, so `globals` is first and `entry` is last.
     * The body of `globals` holds the module's variables and specialization constants, and pure instructions on
     * them. All functions may use its values: what depends on a variable is computed again where it is needed. */
    IrFunction *globals, *entry;
    LIST(IrInst *) variables;    /* of the module, in its order: those in use, and the entry point's stage interface */
    const char *entry_qualifier; /* what precedes the return type, as in "[[early_fragment_tests]] fragment" */
    LIST(const char *) preamble; /* lines to print after the includes */
    const char *math_pragmas;    /* lines to print before them, or null */

    SmeltShaderInfo info;
    uint32_t rare_variables;    /* IrRareVariable bits */
    bool has_stale_pointers;    /* a variable has changed its type, and the paths from it have not: see `specialize` */
    bool has_reshaped_memory;   /* some pointer's target is not stored as its type says, or can be shared */
    bool has_stores_of_parts;   /* of a part of a value, to an element */
    bool has_signed_arithmetic; /* in the module */
    bool has_private_arrays;    /* variables that are arrays, and whose storage is private */
    bool has_physical_pointers; /* see ir_is_physical */
    bool has_aliased_buffers;   /* two variables may be one buffer */
    bool has_images_in_buffers; /* some image's texels are reached through a device pointer */
    bool has_double_matrices;
    bool writes_resources;
    IrInst *workgroup_size; /* a uint3, or null */
    Map heap_offsets;       /* by id: the constants that give offsets and strides inside a descriptor heap */
    LIST(SmeltConstant *) constants;
    LIST(const char *) warnings;
    Text msl;
    const char *dump; /* after the pass that the options name, or null */

    /* Each of these belongs to one phase, which makes it. */
    LIST(IrInst *) control_flow; /* tidy: the constructs, jumps and calls in tree order, while VARIABLE_USES holds */
    struct Resources *resources;
    struct ImageGlobals *images;
    struct StagePlan *stage;
    struct BindPlan *bindings;

    /* The rest is private to src/ir. */
    uint32_t inst_count, function_count;
    uint32_t lowest_denied_version;
    int64_t budget;
    uint32_t classes_used;
    uint64_t ops_used[IR_OP_END / 64 + 1];
    const IrType *nothing; /* void */
    IrType *sampler;
    const IrType *basic_types[IR_SCALAR_COUNT][5];
    IrInst *small_uints[16];
    Map types, layouts, defaults;
};

#define ir_for_each_function(function, shader) \
    for (IrFunction *function = (shader)->globals; function; function = function->next)

/* Whether an op, or one of a class of SPIR-V ops, was ever built. A pass that has nothing to do need not walk. */
static inline bool ir_uses(const Shader *shader, uint32_t op) {
    return shader->ops_used[op / 64] >> op % 64 & 1;
}

static inline bool ir_uses_class(const Shader *shader, SpirvClass op_class) {
    return shader->classes_used >> op_class & 1;
}

/* `classes` has a bit for each SpirvClass. */
static inline bool ir_uses_classes(const Shader *shader, uint32_t classes) {
    return shader->classes_used & classes;
}

static inline bool ir_has_doubles(const Shader *shader) {
    return shader->basic_types[IR_DOUBLE][1] != NULL;
}

static inline bool ir_has_bfloats(const Shader *shader) {
    return shader->basic_types[IR_BFLOAT][1] != NULL;
}

static inline bool ir_has_branches(const Shader *shader) {
    return ir_uses(shader, IR_IF) || ir_uses(shader, IR_LOOP) || ir_uses(shader, IR_BLOCK) ||
           ir_uses(shader, IR_SWITCH);
}

/* Where a walk that looks for returns can start. */
static inline IrInst *ir_first_possible_return(const Shader *shader, const IrFunction *function) {
    return ir_has_branches(shader) ? function->body.first : function->body.last;
}

/* An execution mode of the entry point, or null. */
static inline const SpirvNote *ir_mode(const Shader *shader, SpvExecutionMode mode) {
    return spirv_find_note(shader->entry_point->modes, mode);
}

/* Messages name the cause and the way out. They refer to the instruction that a builder was last put at. */
_Noreturn void ir_invalid(const Shader *shader, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void ir_unsupported(const Shader *shader, const char *format, ...) PRINTF_LIKE(2, 3);
#define ir_over_limit(shader, ...) fail((shader)->arena.failure, SMELT_ERROR_LIMIT, __VA_ARGS__)
#define ir_bug(shader, ...) fail((shader)->arena.failure, SMELT_ERROR_INTERNAL, __VA_ARGS__)
void ir_warn(Shader *shader, const char *format, ...) PRINTF_LIKE(2, 3); /* formats as text_format does */
/* Adds a line to the preamble, unless it is there. */
void ir_add_to_preamble(Shader *shader, const char *line);
/* Tells the host to turn fast math off, because of these SMELT_FAST_MATH_ bits. */
void ir_forbid_fast_math(Shader *shader, uint32_t bits);
/* A variable for a message: its name in quotes, or its id. */
const char *ir_describe(Shader *shader, const IrInst *variable);

enum { IR_NEVER = 99 };

/* Versions are given in tenths: 21 is MSL 2.1.
 *
 * Where the caller chose no version, it starts low and rises with what the shader needs. If it rises past one that
 * ir_has_version has denied, earlier decisions no longer hold, and the compilation starts again from the new version.
 */

/* Raises the version, or fails if the caller's is too low. The feature's words complete "... needs MSL 2.1". */
void ir_require(Shader *shader, uint32_t macos, uint32_t ios, const char *feature, ...) PRINTF_LIKE(4, 5);
/* Raises the version if the caller chose none, and returns whether it is that high. For what an old version does badly.
 */
bool ir_prefer_version(Shader *shader, uint32_t macos, uint32_t ios);
/* Whether the version is that high. For a newer spelling of what an old version does as well. */
bool ir_has_version(Shader *shader, uint32_t macos, uint32_t ios);

/* Of argument buffers. Every GPU that runs MSL 3.0, as a ray-tracing pipeline needs, has it. */
static inline bool ir_has_tier_2(const Shader *shader) {
    return shader->options->argument_buffers_tier || shader->module->rays;
}

static inline bool ir_must_restart(const Shader *shader) {
    return shader->info.msl_version >= shader->lowest_denied_version;
}

/* The qualifier that makes device memory coherent in this version. */
uint32_t ir_coherence_qualifier(Shader *shader);

_Noreturn void ir_refuse_growth(Shader *shader);

/* Work that can outgrow the input draws on a budget proportional to it. Each instruction built costs one. */
static inline void ir_spend(Shader *shader, uint64_t amount) {
    shader->budget -= (int64_t)amount;
    if (shader->budget < 0)
        ir_refuse_growth(shader);
}

/* Readies a shader that has its arena, module and options: `globals` and `entry` are empty. */
void ir_start(Shader *shader, uint32_t least_version);

/* A new, empty function that precedes `caller`. */
IrFunction *ir_add_function(Shader *shader, IrFunction *caller, const char *name, const IrType *return_type);
IrInst *ir_add_parameter(Shader *shader, IrFunction *function, const IrType *type, const char *name);
void ir_remove_function(IrFunction *function);
/* A copy that follows the original. */
IrFunction *ir_clone_function(Shader *shader, IrFunction *function);

/* A new variable at module scope. Set its `home` and `attribute` to make it a parameter of the entry point. */
IrInst *ir_add_global(Shader *shader, const IrType *pointer, const char *name);
/* As GLSL has it, or would: gl_Position. */
const char *ir_builtin_name(Shader *shader, uint32_t builtin);
/* A pointer to the input variable for a built-in, which is added if the module has none of this type. */
IrInst *ir_builtin_input(Shader *shader, SpvBuiltIn builtin, const IrType *type);

#endif
