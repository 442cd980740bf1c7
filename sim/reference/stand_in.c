#include "reference/stand_in.h"

#include "base/keep.h"
#include "reference/wrapper.h"

enum {
    CAPABILITY_SHADER = 1,
    CAPABILITY_TESSELLATION = 3,
    CAPABILITY_FLOAT16 = 9,
    CAPABILITY_FLOAT64,
    CAPABILITY_INT64,
    CAPABILITY_INT16 = 22,
    CAPABILITY_TESSELLATION_POINT_SIZE = 23,
    CAPABILITY_CLIP_DISTANCE = 32,
    CAPABILITY_CULL_DISTANCE = 33,
    CAPABILITY_16_BIT_INTERFACES = 4436,
    CAPABILITY_MESH_SHADING = 5283,
};

static const Scalar float_scalar = {SCALAR_FLOAT, sizeof(Word)};

static Wrapper begin_module(SpirvModel model, uint32_t capability, const Table *table) {
    enum { MAGIC = 0x07230203, LOGICAL = 0, GLSL = 1, ENTRY = 1 };
    Words words = {0};
    const uint32_t header[] = {MAGIC, model == MODEL_MESH ? 0x10400 : 0x10300, 0, ENTRY + 1, 0};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        *KEEP_PUSH(words.words, words.count) = header[i];
    EMIT(&words, OP_CAPABILITY, capability);
    EMIT(&words, OP_MEMORY_MODEL, LOGICAL, GLSL);
    EMIT(&words, OP_ENTRY_POINT, model, ENTRY, 's');
    Wrapper wrapper = wrapper_open(
        spirv_read("a stand-in", words.words, words.count * sizeof(uint32_t), &(PipelineShader){0}), table);
    wrapper_begin_entry(&wrapper);
    return wrapper;
}

static const SpirvModule *end_module(Wrapper *wrapper) {
    return wrapper_close(wrapper, &(PipelineShader){0});
}

// Execution modes come before decorations.
#define ADD_MODE(wrapper, ...) EMIT(&(wrapper)->editor.preamble, OP_EXECUTION_MODE, (wrapper)->old_entry, __VA_ARGS__)

// One stage of tessellation must name the domain, the spacing and the winding. `other` is the chain's own.
static void complete_modes(Wrapper *wrapper, const Chain *chain, const SpirvModule *other) {
    if (spirv_mode(other, MODE_ISOLINES) == ABSENT)
        ADD_MODE(wrapper, chain_patch_shape(chain).quads ? MODE_QUADS : MODE_TRIANGLES);
    if (spirv_mode(other, MODE_FRACTIONAL_EVEN) == ABSENT && spirv_mode(other, MODE_FRACTIONAL_ODD) == ABSENT)
        ADD_MODE(wrapper, MODE_EQUAL_SPACING);
    if (spirv_mode(other, MODE_CLOCKWISE) == ABSENT)
        ADD_MODE(wrapper, MODE_COUNTERCLOCKWISE);
}

static void add_capabilities(Editor *editor, const Leaf *leaf) {
    if (leaf->built_in == BUILT_IN_CLIP_DISTANCE || leaf->built_in == BUILT_IN_CULL_DISTANCE)
        EMIT(&editor->capabilities, OP_CAPABILITY,
             leaf->word == WORD_CLIP ? CAPABILITY_CLIP_DISTANCE : CAPABILITY_CULL_DISTANCE);
    if (leaf->built_in == BUILT_IN_POINT_SIZE && editor->module->model == MODEL_CONTROL)
        EMIT(&editor->capabilities, OP_CAPABILITY, CAPABILITY_TESSELLATION_POINT_SIZE);
    if (leaf->wide.size)
        EMIT(&editor->capabilities, OP_CAPABILITY,
             leaf->wide.kind == SCALAR_FLOAT ? CAPABILITY_FLOAT64 : CAPABILITY_INT64);
    if (leaf->scalar.size < sizeof(Word)) {
        EMIT(&editor->capabilities, OP_CAPABILITY,
             leaf->scalar.kind == SCALAR_FLOAT ? CAPABILITY_FLOAT16 : CAPABILITY_INT16);
        EMIT(&editor->capabilities, OP_CAPABILITY, CAPABILITY_16_BIT_INTERFACES);
    }
}

// Adds an output that matches the next stage's input. With `points`, it is an array of that many.
static void add_output(Editor *editor, Leaves *outputs, Leaf leaf, uint32_t points) {
    add_capabilities(editor, &leaf);
    uint32_t type = editor_scalar_type(editor, leaf.wide.size ? leaf.wide : leaf.scalar);
    if (leaf.is_array)
        type = TYPE(editor, OP_TYPE_ARRAY, type, editor_constant(editor, leaf.length));
    else if (leaf.length > 1 && !leaf.wide.size)
        type = TYPE(editor, OP_TYPE_VECTOR, type, leaf.length);
    if (points)
        type = TYPE(editor, OP_TYPE_ARRAY, type, editor_constant(editor, points));

    SpirvVariable *variable = KEEP(SpirvVariable, 1);
    *variable = (SpirvVariable){.id = editor_variable(editor, STORAGE_OUTPUT, type), .storage = STORAGE_OUTPUT};
    if (leaf.built_in != ABSENT) {
        EMIT(&editor->annotations, OP_DECORATE, variable->id, DECORATION_BUILT_IN, leaf.built_in);
    } else {
        EMIT(&editor->annotations, OP_DECORATE, variable->id, DECORATION_LOCATION, leaf.location);
        EMIT(&editor->annotations, OP_DECORATE, variable->id, DECORATION_COMPONENT, leaf.component);
    }
    if (leaf.rate == RATE_PATCH)
        EMIT(&editor->annotations, OP_DECORATE, variable->id, DECORATION_PATCH);
    leaf.variable = variable;
    leaf.arrayed = points;
    leaf.depth = 0;
    *KEEP_PUSH(outputs->items, outputs->count) = leaf;
}

static Leaf built_in_leaf(uint32_t built_in, uint32_t length, Rate rate) {
    return (Leaf){.scalar = float_scalar,
                  .length = length,
                  .is_array = rate == RATE_PATCH,
                  .rate = rate,
                  .built_in = built_in,
                  .word = interface_word(built_in, 0, 0)};
}

static Leaves add_vertex_outputs(Editor *editor, Leaves inputs, uint32_t points) {
    Leaves outputs = {0};
    add_output(editor, &outputs, built_in_leaf(BUILT_IN_POSITION, 4, RATE_VERTEX), points);
    add_output(editor, &outputs, built_in_leaf(BUILT_IN_POINT_SIZE, 1, RATE_VERTEX), points);
    for_each_leaf (leaf, inputs)
        if (leaf->rate != RATE_PATCH &&
            (leaf->built_in == ABSENT || leaf->word == WORD_CLIP || leaf->word == WORD_CULL))
            add_output(editor, &outputs, *leaf, points);
    return outputs;
}

const SpirvModule *stand_in_vertex(const Table *table, Leaves inputs) {
    Wrapper wrapper = begin_module(MODEL_VERTEX, CAPABILITY_SHADER, table);
    uint32_t instance = wrapper_index(&wrapper, BUILT_IN_INSTANCE_INDEX);
    uint32_t item = wrapper_item(&wrapper, GIVEN_VERTICES, instance, wrapper_index(&wrapper, BUILT_IN_VERTEX_INDEX));
    wrapper_load(&wrapper, add_vertex_outputs(&wrapper.editor, inputs, 0), 0, item);
    return end_module(&wrapper);
}

const SpirvModule *stand_in_control(const Table *table, const Chain *chain) {
    Wrapper wrapper = begin_module(MODEL_CONTROL, CAPABILITY_TESSELLATION, table);
    Editor *editor = &wrapper.editor;
    uint32_t points = chain_patch_shape(chain).output_points;
    ADD_MODE(&wrapper, MODE_OUTPUT_VERTICES, points);
    complete_modes(&wrapper, chain, chain->modules[STAGE_EVALUATION]);

    Leaves constants = {0};
    add_output(editor, &constants, built_in_leaf(BUILT_IN_OUTER_LEVELS, 4, RATE_PATCH), 0);
    add_output(editor, &constants, built_in_leaf(BUILT_IN_INNER_LEVELS, 2, RATE_PATCH), 0);
    for_each_leaf (leaf, table->sections[GIVEN_PATCHES].leaves)
        if (leaf->built_in == ABSENT)
            add_output(editor, &constants, *leaf, 0);

    uint32_t zero = editor_constant(editor, 0);
    uint32_t patch = wrapper_index(&wrapper, BUILT_IN_PRIMITIVE_ID);
    uint32_t point = wrapper_index(&wrapper, BUILT_IN_INVOCATION_ID);
    uint32_t item = wrapper_item(&wrapper, GIVEN_VERTICES, zero,
                                 wrapper_scale(&wrapper, patch, editor_constant(editor, points), point));
    wrapper_load(&wrapper, add_vertex_outputs(editor, table->sections[GIVEN_VERTICES].leaves, points), point, item);
    wrapper_load(&wrapper, constants, 0, wrapper_item(&wrapper, GIVEN_PATCHES, patch, zero));
    return end_module(&wrapper);
}

const SpirvModule *stand_in_evaluation(const Chain *chain) {
    Wrapper wrapper = begin_module(MODEL_EVALUATION, CAPABILITY_TESSELLATION, NULL);
    complete_modes(&wrapper, chain, chain->modules[STAGE_CONTROL]);
    return end_module(&wrapper);
}

const SpirvModule *stand_in_mesh(void) {
    Wrapper wrapper = begin_module(MODEL_MESH, CAPABILITY_MESH_SHADING, NULL);
    ADD_MODE(&wrapper, MODE_LOCAL_SIZE, 1, 1, 1);
    ADD_MODE(&wrapper, MODE_OUTPUT_VERTICES, 1);
    ADD_MODE(&wrapper, MODE_OUTPUT_PRIMITIVES, 1);
    ADD_MODE(&wrapper, MODE_OUTPUT_POINTS);
    return end_module(&wrapper);
}
