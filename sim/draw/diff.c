// smelt-sim diff, for a vertex shader, a fragment shader or a pair.
#include "base/keep.h"
#include "base/text.h"
#include "draw/contest.h"
#include "draw/draw.h"
#include "draw/interface.h"
#include "draw/picture.h"
#include "draw/tally.h"

#include <string.h>

enum { SHORT = 64, LONG = 4096, SCENES_WANTED = 2 };

// From wild to tame. Shaders that index a table by vertex or instance need few of either.
static const Recipe recipes[] = {
    {{.data = INTEGERS_SMALL, .constants = INTEGERS_SMALL, .length = SHORT}, 12, 2},
    {{.data = INTEGERS_FEW, .constants = INTEGERS_FEW, .positive = true, .length = SHORT}, 6, 2},
    {{.data = INTEGERS_BITS, .constants = INTEGERS_BITS, .length = LONG}, 3, 2},
    {{.data = INTEGERS_BITS, .constants = INTEGERS_BITS, .positive = true, .near_identity = true, .length = LONG},
     3,
     1},
    {{.data = INTEGERS_ZERO, .constants = INTEGERS_ZERO, .length = LONG}, 3, 1},
    {{.data = INTEGERS_ZERO, .constants = INTEGERS_ZERO, .positive = true, .near_identity = true, .length = LONG},
     3,
     1},
};

static Stage stage_of(const Request *request, const char *path) {
    size_t size = 0;
    const char *bytes = keep_file(path, &size);
    PipelineShader wanted = {.entry = smelt_options_entry_point(request->options, &(SmeltStage){0})};
    uint32_t model = spirv_read(path, bytes, size, &wanted)->model;
    if (model != MODEL_VERTEX && model != MODEL_FRAGMENT)
        stop(request->path_count == 1 ? EXIT_UNDECIDED : EXIT_USAGE,
             "the simulator lacks this shader stage: %s is no vertex or fragment shader", path);
    return model == MODEL_VERTEX ? STAGE_VERTEX : STAGE_FRAGMENT;
}

static Chain read_chain(const Request *request, const Pipeline *given) {
    Chain chain = {0};
    for (size_t i = 0; i < request->path_count; i++) {
        Stage stage = stage_of(request, request->paths[i]);
        if (chain.paths[stage])
            stop(EXIT_USAGE, "%s and %s are of the same stage", chain.paths[stage], request->paths[i]);
        PipelineShader wanted = {.entry = smelt_options_entry_point(request->options, &(SmeltStage){0})};
        chain_add(&chain, stage, request->paths[i], given ? &given->shaders[stage] : &wanted);
    }
    return chain;
}

// Each --metal file belongs to the module in the same position.
static Stages prepare_stages(const Request *request, Chain *chain, const Pipeline *pipeline) {
    chain_translate(chain, request, pipeline);
    for (size_t i = 0; i < request->metal_path_count; i++) {
        Stage stage = request->paths[i] == chain->paths[STAGE_VERTEX] ? STAGE_VERTEX : STAGE_FRAGMENT;
        chain->shaders[stage] = shader_substitute(request, chain->shaders[stage], request->metal_paths[i]);
    }
    return stages_create(chain->shaders[STAGE_VERTEX], chain->shaders[STAGE_FRAGMENT], UNSET_ZERO);
}

static void require_comparable(const Chain *chain, const Stages *stages) {
    enum { CAPABILITY_VOTE = 62, CAPABILITY_CLUSTERED = 67, CAPABILITY_KHR_BALLOT = 4423, CAPABILITY_KHR_VOTE = 4431 };
    enum { CAPABILITY_HEAPS = 5128 };
    for (Stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++) {
        const SpirvModule *module = chain->modules[stage];
        if (module && spirv_has_capability(module, CAPABILITY_HEAPS, CAPABILITY_HEAPS))
            stop(EXIT_UNDECIDED, "the Vulkan host lacks descriptor heaps");
        if (module && (interface_built_in(interface_leaves(module, STORAGE_INPUT), BUILT_IN_SUBGROUP_LANE) ||
                       spirv_has_capability(module, CAPABILITY_VOTE, CAPABILITY_CLUSTERED) ||
                       spirv_has_capability(module, CAPABILITY_KHR_BALLOT, CAPABILITY_KHR_BALLOT) ||
                       spirv_has_capability(module, CAPABILITY_KHR_VOTE, CAPABILITY_KHR_VOTE)))
            stop(EXIT_UNDECIDED, "the result depends on scheduling: which vertices or fragments share a subgroup");
    }
    for_each_port (port, stages->inputs)
        if (port_is(port, "color"))
            stop(EXIT_UNDECIDED, "the Vulkan host lacks framebuffer fetch");
}

// Some options ask for another result than the SPIR-V's. A lone vertex shader's position is moved on both sides.
static TrialResult allow_for_options(const Request *request, TrialResult result) {
    static const char deviating[] = "--mask-stage-output-location --mask-stage-output-builtin "
                                    "--msl-enable-frag-output-mask --msl-disable-frag-depth-builtin "
                                    "--msl-additional-fixed-sample-mask --msl-emulate-cube-array "
                                    "--msl-sample-dref-lod-array-as-grad";
    for (int i = 0; i < request->argument_count && result.status == TRIAL_DIFFERS; i++) {
        const char *flag = keep_format("%.*s", (int)strcspn(request->arguments[i], "="), request->arguments[i]);
        if (string_is_one_of(flag, deviating) ||
            (request->path_count == 2 && string_is_one_of(flag, "--flip-vert-y --fixup-clipspace")))
            return trial_undecided("an option changes the result on Metal's side alone", flag);
    }
    return result;
}

// A pipeline file does not say where its buffers hold what, so all of each is taken to be of its Format.
static void declare_scalars(const Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->buffer_count; i++) {
        Buffer *buffer = pipeline->buffers[i];
        if (buffer->extent.size[0])
            continue;
        buffer->scalars = KEEP(PackedScalar, buffer->size);
        for (size_t at = 0; at + buffer->scalar.size <= buffer->size; at += buffer->scalar.size)
            buffer->scalars[at] =
                (PackedScalar){.kind = (uint8_t)buffer->scalar.kind, .size = (uint8_t)buffer->scalar.size};
    }
}

static void write_comparison(const Contest *contest) {
    if (!contest->request->png_path || !contest->vulkan)
        return;
    const Buffer *target = scene_first_target(contest->scene);
    size_t offset = state_offset(contest->scene->pipeline, target);
    Picture vulkan = picture_of_target(target, contest->vulkan + offset);
    Picture metal = picture_of_target(target, contest->metal + offset);
    picture_write(picture_of_comparison(vulkan, metal), contest->request->png_path);
}

// The picture is that of the scene which differs, or else of the first that agrees.
static TrialResult try_recipes(const Request *request, const Chain *chain, const Stages *stages) {
    Random random = {request->seed};
    TrialResult outcome = {.status = TRIAL_UNDECIDED};
    unsigned agreements = 0;
    for (size_t i = 0; i < COUNT_OF(recipes) && agreements < SCENES_WANTED; i++) {
        Scene scene = scene_invent(chain, &recipes[i], &random);
        Contest contest = {.request = request, .chain = chain, .stages = stages, .scene = &scene};
        TrialResult result = contest_run(&contest);
        if (agreements == 0 || result.status == TRIAL_DIFFERS)
            write_comparison(&contest);
        if (result.status == TRIAL_DIFFERS || (result.status == TRIAL_IMPOSSIBLE && agreements == 0))
            return result;
        result.compared += outcome.compared;
        if (i == 0 || result.status == TRIAL_AGREES)
            outcome = result;
        agreements += result.status == TRIAL_AGREES;
    }
    return outcome;
}

TrialResult draw_diff(const Request *request) {
    Pipeline *given = request->pipeline_path ? pipeline_read(request->pipeline_path) : NULL;
    Chain chain = read_chain(request, given);
    if (given && request->path_count != 2)
        stop(EXIT_USAGE, "--pipeline needs a vertex and a fragment shader");
    if (request->png_path && !chain.paths[STAGE_FRAGMENT])
        stop(EXIT_USAGE, "--png needs a fragment shader");
    Scene scene =
        given ? scene_of_pipeline(request->pipeline_path, given) : scene_invent(&chain, &recipes[0], &(Random){0});
    Stages stages = prepare_stages(request, &chain, scene.pipeline);
    require_comparable(&chain, &stages);
    if (!given)
        return allow_for_options(request, try_recipes(request, &chain, &stages));

    stages_validate(&stages, &given->drawing);
    declare_scalars(given);
    Contest contest = {.request = request, .chain = &chain, .stages = &stages, .scene = &scene};
    TrialResult result = contest_run(&contest);
    write_comparison(&contest);
    return allow_for_options(request, result);
}
