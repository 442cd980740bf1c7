// Vulkan captures only whole variables. So each requested component gets an output of its own, which takes its value
// before each emit, or else when the shader ends.
#include "streams/requests.h"

#include "audit/definitions.h"
#include "base/keep.h"
#include "base/text.h"
#include "reference/wrapper.h"

#include <stdlib.h>

// The values of --msl-feedback-location and --msl-feedback-builtin, in order.
enum { FLAG_OUTPUT, FLAG_COMPONENT, FLAG_COMPONENTS, FLAG_BUFFER, FLAG_OFFSET, FLAG_STRIDE };

typedef struct {
    const Leaf *from;
    uint32_t component;
    Leaf to;
} Copy;

typedef struct {
    Wrapper wrapper;
    Leaves outputs;
    uint32_t location; // the first that is free
    Copy *copies;
    size_t copy_count;
} Copier;

static bool is_request(const Request *request, int at) {
    return string_starts_with(request->arguments[at], "--msl-feedback-");
}

bool requests_feedback(const Request *request) {
    for (int at = 0; at < request->argument_count; at++)
        if (is_request(request, at))
            return true;
    return false;
}

static uint32_t number_of(const Request *request, int at, int value) {
    return (uint32_t)strtoul(request_flag_value(request, at, value), NULL, 0);
}

static uint32_t first_word(const Request *request, int at) {
    uint32_t built_in = interface_built_in_named(request_flag_value(request, at, FLAG_OUTPUT));
    return interface_word(built_in, number_of(request, at, FLAG_OUTPUT), 0);
}

static const Leaf *output_at(Leaves outputs, uint32_t word) {
    for_each_leaf (leaf, outputs)
        if (leaf->word != ABSENT && word - leaf->word < leaf->length && leaf->scalar.size == sizeof(Word))
            return leaf;
    stop(EXIT_UNDECIDED, "the Vulkan host lacks feedback of a component that is no output of 32 bits");
}

static void add_copies(Copier *copier, const Request *request, int at) {
    uint32_t first = first_word(request, at) + number_of(request, at, FLAG_COMPONENT);
    for (uint32_t i = 0; i < number_of(request, at, FLAG_COMPONENTS); i++) {
        const Leaf *from = output_at(copier->outputs, first + i);
        Leaf to = {.scalar = from->scalar, .location = copier->location++, .stream = from->stream};
        if (to.location >= MAX_LOCATIONS)
            stop(EXIT_UNDECIDED, "the Vulkan host lacks a location for each component of feedback");
        to.feedback.buffer = number_of(request, at, FLAG_BUFFER);
        to.feedback.stride = number_of(request, at, FLAG_STRIDE);
        to.feedback.offset = number_of(request, at, FLAG_OFFSET) + i * (uint32_t)sizeof(Word);
        *KEEP_PUSH(copier->copies, copier->copy_count) =
            (Copy){from, first + i - from->word, wrapper_add_captured(&copier->wrapper, to)};
    }
}

static void copy_outputs(Copier *copier) {
    for (const Copy *copy = copier->copies; copy != END_OF(copier->copies, copier->copy_count); copy++)
        wrapper_copy(&copier->wrapper, copy->from, copy->component, &copy->to);
}

static void copy_and_emit(void *context, const uint32_t *emit) {
    Copier *copier = context;
    copy_outputs(copier);
    words_copy(&copier->wrapper.editor.functions, emit);
}

const SpirvModule *module_with_requested_feedback(const Request *request, const SpirvModule *module,
                                                  const PipelineShader *shader) {
    if (!requests_feedback(request))
        return module;
    Copier copier = {wrapper_open(module, NULL), .outputs = interface_leaves(module, STORAGE_OUTPUT)};
    Editor *editor = &copier.wrapper.editor;
    editor_drop_decoration(editor, DECORATION_FEEDBACK_BUFFER);
    editor_drop_decoration(editor, DECORATION_FEEDBACK_STRIDE);
    if (spirv_mode(module, MODE_FEEDBACK) == ABSENT)
        editor_add_mode(editor, MODE_FEEDBACK);
    for_each_leaf (leaf, copier.outputs)
        if (leaf->built_in == ABSENT && leaf->location >= copier.location)
            copier.location = leaf->location + 1;
    for (int at = 0; at < request->argument_count; at++)
        if (is_request(request, at))
            add_copies(&copier, request, at);

    editor_replace(editor, OP_EMIT_VERTEX, copy_and_emit, &copier);
    editor_replace(editor, OP_EMIT_STREAM_VERTEX, copy_and_emit, &copier);
    wrapper_begin_entry(&copier.wrapper);
    wrapper_call_old_entry(&copier.wrapper);
    copy_outputs(&copier);
    return wrapper_close(&copier.wrapper, shader);
}

Leaves captured_outputs(const Chain *chain) {
    const SpirvModule *module = chain->modules[chain_last_before_raster(chain)];
    return interface_leaves(
        module_with_requested_feedback(chain->request, module, &(PipelineShader){.entry = module->entry}),
        STORAGE_OUTPUT);
}
