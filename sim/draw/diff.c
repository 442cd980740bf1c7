// smelt-sim diff, for one shader of a draw or several.
#include "base/keep.h"
#include "base/text.h"
#include "draw/contest.h"
#include "draw/draw.h"
#include "draw/interface.h"
#include "host/bytecode.h"

#include <string.h>

static Stage stage_of(const Request *request, const char *path) {
    size_t size = 0;
    const char *bytes = keep_shader_file(request, path, &size);
    PipelineShader wanted = {.entry = smelt_options_entry_point(request->options, &(SmeltStage){0})};
    Stage stage = spirv_stage(spirv_read(path, bytes, size, &wanted));
    if (stage == STAGE_COUNT)
        stop(EXIT_UNDECIDED, "the simulator lacks this shader stage: Metal has none for %s", path);
    if (stage == STAGE_COMPUTE)
        stop(EXIT_USAGE, "%s is a compute shader, which is compared alone", path);
    return stage;
}

static Chain read_chain(const Request *request, const Pipeline *given) {
    Chain chain = {.request = request};
    for (size_t i = 0; i < request->path_count; i++) {
        Stage stage = stage_of(request, request->paths[i]);
        if (chain.paths[stage])
            stop(EXIT_USAGE, "%s and %s are of the same stage", chain.paths[stage], request->paths[i]);
        PipelineShader wanted = workload_wanted(request, request->paths[i]);
        chain_add(&chain, stage, request->paths[i], given ? &given->shaders[stage] : &wanted);
    }
    chain_require_neighbours(&chain);
    return chain;
}

// Each --metal file belongs to the module in the same position.
static Stages prepare_stages(const Request *request, Chain *chain, const Pipeline *pipeline) {
    chain_translate(chain, pipeline);
    for (size_t i = 0; i < request->metal_path_count; i++) {
        Stage stage = stage_of(request, request->paths[i]);
        chain->shaders[stage] = shader_substitute(request, chain->shaders[stage], request->metal_paths[i]);
    }
    return stages_create(chain);
}

// A kernel is translated for one kind of draw. Unless the command line chooses, a second one gets indices.
static const Stages *prepare_indexed(const Stages *stages, const Pipeline *pipeline) {
    const Chain *chain = stages->chain;
    if (!chain->paths[STAGE_VERTEX] || chain->paths[STAGE_CONTROL] || !chain_assembles(chain) ||
        pipeline->drawing.indices || chain->shaders[STAGE_VERTEX]->foreign)
        return NULL;
    Pipeline *with_indices = KEEP(Pipeline, 1);
    *with_indices = *pipeline;
    with_indices->drawing.indices = &(Buffer){.scalar = {SCALAR_UINT, sizeof(uint16_t)}};
    Chain *other = KEEP(Chain, 1);
    *other = *chain;
    other->paths[STAGE_VERTEX] = keep_format("%s.indexed", chain->paths[STAGE_VERTEX]);
    chain_translate_vertices(other, with_indices);
    with_indices->drawing.indices = NULL;
    Stages *indexed = KEEP(Stages, 1);
    *indexed = stages_with_vertices_of(stages, other);
    return indexed;
}

// Tasks and meshes fill their subgroups as compute shaders do. For the other stages it is up to the GPU.
static void require_comparable(const Chain *chain) {
    enum { CAPABILITY_HEAPS = 5128 };
    const Shader *last = chain->shaders[chain_last(chain)];
    if ((last->stage == STAGE_VERTEX && last->entry->stage == MSL_OBJECT) ||
        (last->stage == STAGE_EVALUATION && last->entry->stage == MSL_KERNEL && !chain_captures(chain)))
        stop(EXIT_USAGE, "%s is translated for a geometry shader, which must follow it", chain->paths[last->stage]);
    for_each_stage(stage, chain) {
        const SpirvModule *module = chain->modules[stage];
        if (spirv_has_capability(module, CAPABILITY_HEAPS, CAPABILITY_HEAPS))
            stop(EXIT_UNDECIDED, "the Vulkan host lacks descriptor heaps");
        if (stage != STAGE_TASK && stage != STAGE_MESH &&
            (module->asks_subgroup ||
             interface_built_in(interface_leaves(module, STORAGE_INPUT), BUILT_IN_SUBGROUP_LANE)))
            stop(EXIT_UNDECIDED, "the result depends on scheduling: which vertices or fragments share a subgroup");
    }
}

// Some options ask for another result than the SPIR-V's. A table allows for masks and for a moved position.
static TrialResult allow_for_options(const Chain *chain, TrialResult result) {
    const Request *request = chain->request;
    static const char deviating[] =
        "--msl-enable-frag-output-mask --msl-disable-frag-depth-builtin --msl-disable-frag-stencil-ref-builtin "
        "--msl-additional-fixed-sample-mask --msl-emulate-cube-array "
        "--msl-sample-dref-lod-array-as-grad";
    for (int i = 0; i < request->argument_count && result.status == TRIAL_DIFFERS; i++) {
        const char *flag = keep_format("%.*s", (int)strcspn(request->arguments[i], "="), request->arguments[i]);
        if (string_is_one_of(flag, deviating) ||
            (request->path_count > 1 &&
             string_is_one_of(
                 flag, "--flip-vert-y --fixup-clipspace --mask-stage-output-location --mask-stage-output-builtin")))
            return trial_undecided("an option changes the result on Metal's side alone", flag);
    }
    return result;
}

// A pipeline file does not say where its buffers hold what, so all of each is taken to be of its Format.
static void declare_scalars(const Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->buffer_count; i++) {
        Buffer *buffer = pipeline->buffers[i];
        if (buffer->extent.size[0] || buffer->holds_structures)
            continue;
        buffer->scalars = KEEP(PackedScalar, buffer->size);
        for (size_t at = 0; at + buffer->scalar.size <= buffer->size; at += buffer->scalar.size)
            buffer->scalars[at] =
                (PackedScalar){.kind = (uint8_t)buffer->scalar.kind, .size = (uint8_t)buffer->scalar.size};
    }
}

TrialResult draw_diff(const Request *request) {
    Pipeline *given = request->pipeline_path ? pipeline_read(request->pipeline_path) : NULL;
    if (given && request->has_bytecode)
        bytecode_rebind(given);
    Chain chain = read_chain(request, given);
    for (Stage stage = STAGE_VERTEX; given && stage <= STAGE_FRAGMENT; stage++)
        if (given->shaders[stage].present != (chain.paths[stage] != NULL))
            stop(EXIT_USAGE, "--pipeline needs the shaders that %s lists, and only one of the two has a %s shader",
                 request->pipeline_path, stage_name(stage));
    if (request->png_path && !chain.paths[STAGE_FRAGMENT])
        stop(EXIT_USAGE, "--png needs a fragment shader");
    if (given)
        chain_fit_pipeline(&chain, request->pipeline_path, &given->drawing);
    Scene scene = given ? scene_of_pipeline(request->pipeline_path, given)
                        : scene_invent(&chain, &(Recipe){{.length = 1}, 3, .instance_count = 1}, &(Random){0});
    for (Stage stage = 0; !given && stage < STAGE_COUNT; stage++)
        if (chain.paths[stage])
            scene.pipeline->shaders[stage] = workload_wanted(request, chain.paths[stage]);
    Stages stages = prepare_stages(request, &chain, scene.pipeline);
    require_comparable(&chain);
    if (given) {
        stages_validate(&stages, &given->drawing);
        declare_scalars(given);
    }
    const Stages *indexed = given ? NULL : prepare_indexed(&stages, scene.pipeline);
    return allow_for_options(&chain, contest_run(request, &stages, indexed, given ? &scene : NULL));
}
