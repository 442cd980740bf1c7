// A ray-tracing pipeline as the workload of `diff`.
#include "base/keep.h"
#include "diff/search.h"
#include "host/dispatch.h"
#include "rays/commands.h"
#include "rays/link.h"
#include "rays/tables.h"

#include <string.h>

enum { DEFAULT_MAX_ITERATIONS = 1000000, SIMD_WIDTH = 8, ROUNDING_MARGIN = 256 };
// What smelt promises where a pipeline states no depths. It chooses less only where the shaders cannot nest so deep.
enum { DEFAULT_DEPTH = 4, DEFAULT_CALLABLE_DEPTH = 2 };

// No launch fills its threadgroups, so there are always surplus threads. The last is for shaders in which all else
// races.
static const uint32_t launches[][3] = {{11, 6, 2}, {11, 6, 1}, {27, 1, 1}, {1, 1, 1}};
// For shaders that trace only away from the picture's border, or in some of its tiles. The length gives large images.
static const uint32_t wide_launch[3] = {53, 43, 1};
enum { WIDE_LENGTH = 8192 };

typedef struct {
    Workload workload; // comes first, so that a pointer to it is one to the whole
    const SpirvModule *modules[MAX_SHADERS];
    const Shader *shaders[MAX_SHADERS];
    Tracing tracing; // without tables
    Program program;
    Pipeline *pipeline;
    bool has_run, needs_wide_launch, is_wide;
} Rays;

static Pipeline *invent(Workload *self, Temper temper, unsigned size, Random *random) {
    Rays *rays = (Rays *)self;
    rays->is_wide = rays->needs_wide_launch && !rays->is_wide && size < self->size_count;
    const uint32_t *launch = rays->is_wide ? wide_launch : launches[size];
    if (rays->is_wide && temper.length < WIDE_LENGTH)
        temper.length = WIDE_LENGTH;
    temper.threads = launch[0] * launch[1] * launch[2];
    temper.length += temper.is_short ? 0 : temper.threads;
    Pipeline *pipeline = rays->pipeline = pipeline_create();
    pipeline->tracing = rays->tracing;
    memcpy(pipeline->group_count, launch, sizeof *launches);
    const SpirvModule *const *modules = rays->modules + FIRST_RAY_SHADER;
    const char *failure = invent_resources(pipeline, modules, self->ray_shader_count, &temper, random);
    failure = failure ? failure : invent_tables(pipeline, modules, &temper, random);
    if (failure)
        stop(EXIT_UNDECIDED, "%s", failure);
    return pipeline;
}

static bool simulate(Workload *self, Machine *machine, float jitter) {
    (void)jitter;
    Rays *rays = (Rays *)self;
    bool finished = dispatch(machine, &rays->program, rays->pipeline, rays->program.shader->spirv->group_size);
    rays->needs_wide_launch |= !rays->has_run && finished && !machine->has_cast_rays;
    rays->has_run = true;
    return finished;
}

static const char *run_on_vulkan(Workload *self, const SpirvModule *const *modules) {
    VulkanSettings settings = {.simd_width = SIMD_WIDTH, .timeout_seconds = self->request->timeout_seconds};
    return vulkan_run(((Rays *)self)->pipeline, settings, vulkan_trace, (const void *)(modules + FIRST_RAY_SHADER));
}

static void present(Workload *self, Judge *judge) {
    const Pipeline *pipeline = ((Rays *)self)->pipeline;
    for (size_t i = 0; i < pipeline->buffer_count; i++)
        judge_buffer(judge, pipeline->buffers[i]);
}

// The shaders share their specialization constants by id.
static PipelineShader frozen_constants(const Request *request) {
    PipelineShader all = {.present = true};
    for (size_t i = 0; i < request->path_count; i++) {
        PipelineShader wanted = workload_wanted(request, request->paths[i]);
        for (size_t c = 0; c < wanted.constant_count; c++) {
            size_t same = 0;
            while (same < all.constant_count && all.constants[same].id != wanted.constants[c].id)
                same++;
            if (same == all.constant_count)
                *KEEP_PUSH(all.constants, all.constant_count) = wanted.constants[c];
        }
    }
    return all;
}

TrialResult rays_diff(const Request *request) {
    if (request->against_path || request->png_path || request->pipeline_path || request->metal_path_count > 1)
        stop(EXIT_USAGE, "a ray-tracing pipeline takes no --against, --png or --pipeline, and at most one --metal");
    Rays *rays = KEEP(Rays, 1);
    RayShaders shaders = ray_shaders_of_files(request, 0);
    rays->tracing = ray_groups_of_flags(request, shaders);
    rays->tracing.depth = request->ray_depth ? request->ray_depth : DEFAULT_DEPTH;
    rays->tracing.callable_depth = request->ray_callable_depth ? request->ray_callable_depth : DEFAULT_CALLABLE_DEPTH;
    rays->workload = (Workload){
        .request = request,
        .modules = rays->modules,
        .shaders = rays->shaders,
        .ray_shader_count = shaders.count,
        .simd_width = request->simd_width ? request->simd_width : SIMD_WIDTH,
        .max_iterations = DEFAULT_MAX_ITERATIONS,
        .rounding_margin = ROUNDING_MARGIN,
        .size_count = COUNT_OF(launches) - 1,
        .has_lone_size = true,
        .invent = invent,
        .simulate = simulate,
        .run_on_vulkan = run_on_vulkan,
        .present = present,
    };
    for (size_t i = 0; i < shaders.count; i++)
        rays->modules[FIRST_RAY_SHADER + i] = shaders.items[i].module;

    Pipeline *bindings = invent(&rays->workload, (Temper){.length = 1}, COUNT_OF(launches) - 1, &(Random){0});
    bindings->shaders[STAGE_COMPUTE] = frozen_constants(request);
    LinkSettings settings = {request->ray_group_count > 0, request->ray_depth, request->ray_callable_depth};
    const Shader *kernel = rays_link(request, shaders, bindings, settings);
    if (request->metal_path_count)
        kernel = shader_substitute(request, kernel, request->metal_paths[0]);
    for (size_t i = 0; i < shaders.count; i++) {
        if (shaders.items[i].module->asks_subgroup)
            stop(EXIT_UNDECIDED, "the result depends on scheduling: each driver puts other rays in a subgroup");
        rays->shaders[FIRST_RAY_SHADER + i] = kernel;
    }
    rays->program = program_build(kernel);
    return search_inputs(&rays->workload);
}
