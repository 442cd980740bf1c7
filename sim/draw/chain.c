#include "draw/chain.h"

#include "base/keep.h"
#include "base/text.h"
#include "draw/interface.h"
#include "host/bytecode.h"
#include "streams/requests.h"

#include <string.h>

void chain_add(Chain *chain, Stage stage, const char *path, const PipelineShader *wanted) {
    size_t size = 0;
    const char *bytes = keep_shader_file(chain->request, path, &size);
    const char *suffix = strrchr(path, '.');
    chain->paths[stage] = path;
    if (!spirv_is_module(bytes, size) && !(suffix && string_equals(suffix, ".spv"))) {
        if (stage != STAGE_VERTEX && stage != STAGE_FRAGMENT)
            stop(EXIT_USAGE, "%s: a %s shader must be SPIR-V, as MSL does not say how to dispatch it", path,
                 stage_name(stage));
        return;
    }
    chain->modules[stage] = spirv_read(path, bytes, size, wanted);
    if (spirv_stage(chain->modules[stage]) != stage)
        stop(EXIT_USAGE, "%s is not a %s shader", path, stage_name(stage));
}

static bool follows(Stage before, Stage stage) {
    switch (stage) {
    case STAGE_CONTROL: return before == STAGE_VERTEX;
    case STAGE_EVALUATION: return before == STAGE_CONTROL;
    case STAGE_GEOMETRY: return before == STAGE_VERTEX || before == STAGE_EVALUATION;
    case STAGE_MESH: return before == STAGE_TASK;
    case STAGE_FRAGMENT: return before != STAGE_CONTROL && before != STAGE_TASK;
    default: return false;
    }
}

void chain_require_neighbours(const Chain *chain) {
    Stage before = STAGE_COUNT;
    for_each_stage(stage, chain) {
        if (before != STAGE_COUNT && !follows(before, stage))
            stop(EXIT_USAGE, "a %s shader (%s) cannot follow a %s shader (%s)", stage_name(stage), chain->paths[stage],
                 stage_name(before), chain->paths[before]);
        if (stage != STAGE_FRAGMENT && before == STAGE_VERTEX && !chain->modules[before])
            stop(EXIT_USAGE, "%s: a vertex shader before %s must be SPIR-V", chain->paths[before],
                 stage == STAGE_CONTROL ? "tessellation" : "a geometry shader");
        before = stage;
    }
}

Stage chain_first(const Chain *chain) {
    for_each_stage(stage, chain) return stage;
    return STAGE_COUNT;
}

Stage chain_last(const Chain *chain) {
    Stage last = STAGE_COUNT;
    for_each_stage(stage, chain) last = stage;
    return last;
}

Stage chain_last_before_raster(const Chain *chain) {
    if (chain->paths[STAGE_MESH])
        return STAGE_MESH;
    if (chain->paths[STAGE_GEOMETRY])
        return STAGE_GEOMETRY;
    if (chain->paths[STAGE_EVALUATION])
        return STAGE_EVALUATION;
    return chain->paths[STAGE_VERTEX] && !chain->paths[STAGE_CONTROL] ? STAGE_VERTEX : STAGE_COUNT;
}

uint32_t chain_option(const Chain *chain, SmeltOption option) {
    return smelt_options_get(chain->request->options, option);
}

// ---- Geometry shaders

bool chain_captures(const Chain *chain) {
    Stage last = chain_last_before_raster(chain);
    return last != STAGE_COUNT && last != STAGE_MESH && chain->modules[last] &&
           (spirv_mode(chain->modules[last], MODE_FEEDBACK) != ABSENT || requests_feedback(chain->request)) &&
           (last == STAGE_GEOMETRY || chain_option(chain, SMELT_OPTION_TRANSFORM_FEEDBACK));
}

bool chain_assembles(const Chain *chain) {
    return chain->paths[STAGE_GEOMETRY] || chain_captures(chain);
}

EmitShape chain_emit_shape(const Chain *chain) {
    enum { MOST_INVOCATIONS = 32, MOST_VERTICES = 1024 };
    static const uint32_t input_vertices[] = {1, 2, 4, 3, 6};
    const SpirvModule *module = chain->modules[STAGE_GEOMETRY];
    uint32_t invocations = spirv_mode(module, MODE_INVOCATIONS);
    EmitShape shape = {
        .invocations = invocations == ABSENT || invocations == 0 ? 1 : invocations,
        .max_vertices = spirv_mode(module, MODE_OUTPUT_VERTICES),
        .corners = spirv_mode(module, MODE_OUTPUT_POINTS) != ABSENT       ? 1
                   : spirv_mode(module, MODE_OUTPUT_LINE_STRIP) != ABSENT ? 2
                                                                          : 3,
    };
    for (SpirvMode mode = MODE_INPUT_POINTS; mode <= MODE_INPUT_TRIANGLES_ADJACENCY; mode++)
        if (spirv_mode(module, mode) != ABSENT)
            shape.input_vertices = input_vertices[mode - MODE_INPUT_POINTS];
    if (!shape.input_vertices || shape.max_vertices == ABSENT)
        stop(EXIT_FAILED, "%s does not declare its input primitive and its most vertices",
             chain->paths[STAGE_GEOMETRY]);
    if (shape.invocations > MOST_INVOCATIONS || shape.max_vertices > MOST_VERTICES)
        stop(EXIT_UNDECIDED, "the Vulkan driver lacks more than %d invocations, or %d vertices in one",
             MOST_INVOCATIONS, MOST_VERTICES);
    return shape;
}

// ---- Patches

// Either stage of tessellation may declare a mode.
static uint32_t patch_mode(const Chain *chain, SpirvMode mode) {
    for (Stage stage = STAGE_CONTROL; stage <= STAGE_EVALUATION; stage++)
        if (chain->modules[stage] && spirv_mode(chain->modules[stage], mode) != ABSENT)
            return spirv_mode(chain->modules[stage], mode);
    return ABSENT;
}

// HLSL's arrays of control points have the patch's length. GLSL's have the greatest there is, so the patch gets
// `usual` points, or as many as the shader's constant indices need.
static uint32_t points_read_by(const SpirvModule *module, uint32_t usual) {
    Leaves inputs = interface_leaves(module, STORAGE_INPUT);
    for_each_leaf (leaf, inputs) {
        if (leaf->arrayed && leaf->variable->type->count < MAX_PATCH_POINTS)
            return leaf->variable->type->count;
        if (leaf->arrayed && leaf->variable->least_length > usual)
            usual = leaf->variable->least_length;
    }
    return usual < MAX_PATCH_POINTS ? usual : MAX_PATCH_POINTS;
}

PatchShape chain_patch_shape(const Chain *chain) {
    const SpirvModule *control = chain->modules[STAGE_CONTROL], *evaluation = chain->modules[STAGE_EVALUATION];
    PatchShape shape = {.output_points = patch_mode(chain, MODE_OUTPUT_VERTICES)};
    shape.quads = patch_mode(chain, MODE_QUADS) != ABSENT ||
                  (patch_mode(chain, MODE_TRIANGLES) == ABSENT &&
                   chain_option(chain, SMELT_OPTION_PATCH_DOMAIN) != SMELT_PATCH_TRIANGLE);
    if (shape.output_points == ABSENT)
        shape.output_points = chain_option(chain, SMELT_OPTION_PATCH_CONTROL_POINTS);
    if (shape.output_points == 0 && evaluation)
        shape.output_points = points_read_by(evaluation, shape.quads ? 4 : 3);
    if (shape.output_points < 1 || shape.output_points > MAX_PATCH_POINTS)
        stop(EXIT_FAILED, "a patch has 1 to %d control points, not %u", MAX_PATCH_POINTS, shape.output_points);

    // Unequal counts show a mix-up of the two.
    shape.input_points = control ? points_read_by(control, shape.output_points + 1) : shape.output_points;
    return shape;
}

void chain_fit_pipeline(const Chain *chain, const char *path, const Drawing *drawing) {
    if (drawing->feedback_counts) {
        smelt_options_set(chain->request->options, SMELT_OPTION_TRANSFORM_FEEDBACK, true);
        if (!chain_captures(chain))
            stop(EXIT_USAGE, "%s has FeedbackBuffers, but its last shader before the rasteriser declares none", path);
    }
    uint32_t given = drawing->topology == TOPOLOGY_PATCH_LIST ? 0 : topologies[drawing->topology].vertices;
    if (given && chain->paths[STAGE_GEOMETRY] && given != chain_emit_shape(chain).input_vertices)
        stop(EXIT_USAGE, "%s: the Topology has primitives of %u vertices, but %s takes %u", path, given,
             chain->paths[STAGE_GEOMETRY], chain_emit_shape(chain).input_vertices);
    if (drawing->topology >= TOPOLOGY_TRIANGLE_FAN && !chain_assembles(chain) && !chain->request->vulkan)
        stop(EXIT_UNDECIDED,
             "Metal lacks fans and adjacency, unless a geometry shader or transform feedback takes them");
}
