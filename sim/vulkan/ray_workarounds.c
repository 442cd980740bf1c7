// Rewrites a ray-tracing shader so that it means the same, and lavapipe 26 runs it as the specification says.
//
// That driver lets a nested trace change the caller's instance, keeps the attributes of a hit that was rejected, and
// does not shorten the ray that an intersection shader sees. So a shader gets private copies of all these values.
// It also accepts further reports once a ray should have ended with its first hit, so those are moved behind the ray.
#include "audit/payloads.h"
#include "base/keep.h"
#include "vulkan/host.h"

enum { BUILT_IN_RAY_TMAX = 5326, BUILT_IN_HIT_T_NV = 5332, BUILT_IN_RAY_FLAGS = 5351 };

// A variable that has become private, and the new one that the driver sees in its place.
typedef struct {
    uint32_t type, copy, original;
} Shadow;

typedef struct {
    Editor editor;
    Definitions definitions;
    Shadow *shadows;
    size_t shadow_count;
    Shadow attributes, ray_end; // or zeros
    uint32_t flags, has_ended;  // variables of an intersection shader; the second is 0 or a flag
} Rewriter;

static void add_shadow(Rewriter *rewriter, const SpirvVariable *variable) {
    Editor *editor = &rewriter->editor;
    uint32_t type = operand(definition(&rewriter->definitions, type_of(&rewriter->definitions, variable->id)), 3);
    Shadow shadow = {type, variable->id, editor_variable(editor, variable->storage, type)};
    *KEEP_PUSH(rewriter->shadows, rewriter->shadow_count) = shadow;
    uint32_t built_in =
        variable->decorations.built_in == BUILT_IN_HIT_T_NV ? BUILT_IN_RAY_TMAX : variable->decorations.built_in;
    if (variable->storage == STORAGE_HIT_ATTRIBUTE)
        rewriter->attributes = shadow;
    else
        EMIT(&editor->annotations, OP_DECORATE, shadow.original, DECORATION_BUILT_IN, built_in);
    if (built_in == BUILT_IN_RAY_TMAX)
        rewriter->ray_end = shadow;
}

static void copy(Editor *editor, uint32_t type, uint32_t to, uint32_t from) {
    uint32_t value = COMPUTE(editor, OP_LOAD, type, from);
    EMIT(&editor->functions, OP_STORE, to, value);
}

static void report_unless_ended(Rewriter *rewriter, const uint32_t *words) {
    const uint32_t minus_one = 0xbf800000;
    Editor *editor = &rewriter->editor;
    uint32_t uint_type = editor_scalar_type(editor, (Scalar){SCALAR_UINT, 4}), bool_type = operand(words, 1);
    uint32_t float_type = type_of(&rewriter->definitions, operand(words, 3));
    if (!rewriter->flags) {
        rewriter->flags = editor_variable(editor, STORAGE_INPUT, uint_type);
        EMIT(&editor->annotations, OP_DECORATE, rewriter->flags, DECORATION_BUILT_IN, BUILT_IN_RAY_FLAGS);
    }
    uint32_t ended = COMPUTE(editor, OP_LOAD, uint_type, rewriter->has_ended);
    uint32_t goes_on = COMPUTE(editor, OP_I_EQUAL, bool_type, ended, editor_constant(editor, 0));
    uint32_t behind = COMPUTE(editor, OP_BITCAST, float_type, editor_constant(editor, minus_one));
    uint32_t distance = COMPUTE(editor, OP_SELECT, float_type, goes_on, operand(words, 3), behind);
    EMIT(&editor->functions, OP_REPORT_INTERSECTION, bool_type, operand(words, 2), distance, operand(words, 4));

    uint32_t flags = COMPUTE(editor, OP_LOAD, uint_type, rewriter->flags);
    uint32_t ends = COMPUTE(editor, OP_BITWISE_AND, uint_type, flags, editor_constant(editor, RAY_ENDS_WITH_FIRST_HIT));
    ended = COMPUTE(editor, OP_SELECT, uint_type, operand(words, 2), ends, ended);
    EMIT(&editor->functions, OP_STORE, rewriter->has_ended, ended);
}

static void report(Rewriter *rewriter, const uint32_t *words) {
    Editor *editor = &rewriter->editor;
    Shadow attributes = rewriter->attributes, ray_end = rewriter->ray_end;
    uint32_t is_accepted = operand(words, 2), earlier = 0, reported = 0;
    if (attributes.type) {
        earlier = COMPUTE(editor, OP_LOAD, attributes.type, attributes.original);
        reported = COMPUTE(editor, OP_LOAD, attributes.type, attributes.copy);
        EMIT(&editor->functions, OP_STORE, attributes.original, reported);
    }
    report_unless_ended(rewriter, words);
    if (attributes.type) {
        uint32_t chosen = COMPUTE(editor, OP_SELECT, attributes.type, is_accepted, reported, earlier);
        EMIT(&editor->functions, OP_STORE, attributes.original, chosen);
    }
    if (ray_end.type) {
        uint32_t end = COMPUTE(editor, OP_LOAD, ray_end.type, ray_end.copy);
        end = COMPUTE(editor, OP_SELECT, ray_end.type, is_accepted, operand(words, 3), end);
        EMIT(&editor->functions, OP_STORE, ray_end.copy, end);
    }
}

static size_t count_attribute_variables(const SpirvModule *module) {
    size_t count = 0;
    for (size_t i = 0; i < module->variable_count; i++)
        count += module->variables[i]->used && module->variables[i]->storage == STORAGE_HIT_ATTRIBUTE;
    return count;
}

// The driver reads the instructions of SPV_NV_ray_tracing, but refuses its capability.
static void claim_khr_capability(Editor *editor) {
    enum { CAPABILITY_KHR = 4479, CAPABILITY_NV = 5340 };
    for (size_t at = 0; at < editor->preamble.count; at += length_of(editor->preamble.words + at))
        if (opcode_of(editor->preamble.words + at) == OP_CAPABILITY && editor->preamble.words[at + 1] == CAPABILITY_NV)
            editor->preamble.words[at + 1] = CAPABILITY_KHR;
}

const SpirvModule *module_with_ray_workarounds(const SpirvModule *module) {
    Rewriter rewriter = {.editor = editor_open(module), .definitions = definitions_of(module)};
    Editor *editor = &rewriter.editor;
    claim_khr_capability(editor);
    // With several, as from DXIL, nothing says which of them a report takes.
    bool moves_attributes = count_attribute_variables(module) == 1;
    editor_move_variables(editor, STORAGE_INPUT, STORAGE_PRIVATE);
    if (moves_attributes)
        editor_move_variables(editor, STORAGE_HIT_ATTRIBUTE, STORAGE_PRIVATE);
    for (size_t i = 0; i < module->variable_count; i++) {
        const SpirvVariable *variable = module->variables[i];
        if (variable->used &&
            (variable->storage == STORAGE_INPUT || (variable->storage == STORAGE_HIT_ATTRIBUTE && moves_attributes)))
            add_shadow(&rewriter, variable);
    }

    rewriter.has_ended = editor_variable(editor, STORAGE_PRIVATE, editor_scalar_type(editor, (Scalar){SCALAR_UINT, 4}));
    uint32_t zero = editor_constant(editor, 0);

    OldFunctions old = editor_take_functions(editor);
    for_each_instruction (words, old.all.words, old.all.count) {
        if (words == old.start) {
            EMIT(&editor->functions, OP_STORE, rewriter.has_ended, zero);
            for (size_t i = 0; i < rewriter.shadow_count; i++)
                copy(editor, rewriter.shadows[i].type, rewriter.shadows[i].copy, rewriter.shadows[i].original);
        }
        if (opcode_of(words) == OP_REPORT_INTERSECTION)
            report(&rewriter, words);
        else
            words_copy(&editor->functions, words);
    }
    return editor_close(editor, &(PipelineShader){0});
}
