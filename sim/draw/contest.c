#include "draw/contest.h"

#include "base/keep.h"
#include "diff/search.h"
#include "draw/picture.h"
#include "draw/reference.h"
#include "draw/stand_in.h"
#include "draw/tally.h"

#include <string.h>

enum { DEFAULT_MAX_ITERATIONS = 2000000, ROUNDING_MARGIN = 32 };

// Shaders that index a table by vertex or instance need few of either.
static const struct {
    uint32_t vertex_count, instance_count;
} sizes[] = {{12, 2}, {6, 2}, {3, 2}, {3, 1}};

typedef struct {
    Workload workload; // comes first, so that a pointer to it is one to the whole
    const Chain *chain;
    const Stages *stages;
    const Scene *scene;
    const Render *first; // of this scene
} Contest;

static Pipeline *invent(Workload *self, Temper temper, unsigned size, Random *random) {
    Contest *contest = (Contest *)self;
    contest->first = NULL;
    if (self->size_count) {
        Scene *scene = KEEP(Scene, 1);
        *scene = scene_invent(contest->chain, &(Recipe){temper, sizes[size].vertex_count, sizes[size].instance_count},
                              random);
        contest->scene = scene;
    }
    return contest->scene->pipeline;
}

static bool simulate(Workload *self, Machine *machine, float jitter) {
    Contest *contest = (Contest *)self;
    Render *drawn = KEEP(Render, 1);
    *drawn = (Render){.stages = contest->stages, .scene = contest->scene, .machine = *machine, .jitter = jitter};
    bool finished = render(drawn);
    *machine = drawn->machine;
    contest->first = contest->first ? contest->first : drawn;
    return finished;
}

// Options that move the position do so on Metal's side alone.
static void apply_position_options(const Contest *contest) {
    const SmeltOptions *options = contest->chain->shaders[STAGE_VERTEX]->options;
    const Buffer *records = contest->scene->records->buffer;
    for (size_t at = 0; at < records->size; at += sizeof(Record)) {
        float position[4];
        memcpy(position, records->bytes + at, sizeof position);
        if (smelt_options_get(options, SMELT_OPTION_FLIP_VERTEX_Y))
            position[1] = -position[1];
        if (smelt_options_get(options, SMELT_OPTION_FIXUP_DEPTH_CONVENTION))
            position[2] = (position[2] + position[3]) / 2;
        memcpy(records->bytes + at, position, sizeof position);
    }
}

static const char *run_on_vulkan(Workload *self, const SpirvModule *const *modules) {
    const Contest *contest = (Contest *)self;
    const Scene *scene = contest->scene;
    Pipeline *pipeline = scene->pipeline;
    const SpirvModule *vertex = modules[STAGE_VERTEX];
    const SpirvModule *fragment = modules[STAGE_FRAGMENT];
    if (!vertex)
        vertex = module_supplying_inputs(interface_leaves(fragment, STORAGE_INPUT), scene->records);
    else if (!fragment)
        vertex = module_capturing_outputs(vertex, &pipeline->shaders[STAGE_VERTEX], scene->records,
                                          pipeline->drawing.vertex_count);
    else
        vertex = module_with_zeros(vertex, &pipeline->shaders[STAGE_VERTEX]);
    if (fragment)
        fragment = module_with_zeros(fragment, &pipeline->shaders[STAGE_FRAGMENT]);

    // Metal's side must not see the records among the resources.
    if (scene->records)
        *pipeline_add_resource(pipeline, scene->records->name, RESOURCE_STORAGE) = *scene->records;
    const char *failure = reference_draw(self->request, scene, vertex, fragment);
    pipeline->resource_count -= scene->records != NULL;
    if (!fragment)
        apply_position_options(contest);
    return failure;
}

static void present(Workload *self, Judge *judge) {
    const Contest *contest = (Contest *)self;
    tally_outputs(judge, contest->chain, contest->first);
}

static void write_picture(Workload *self, const uint8_t *vulkan, const uint8_t *metal) {
    const Scene *scene = ((Contest *)self)->scene;
    const Buffer *target = scene_first_target(scene);
    size_t offset = state_offset(scene->pipeline, target);
    picture_write(
        picture_of_comparison(picture_of_target(target, vulkan + offset), picture_of_target(target, metal + offset)),
        self->request->png_path);
}

TrialResult contest_run(const Request *request, const Chain *chain, const Stages *stages, const Scene *given) {
    Contest contest = {.chain = chain, .stages = stages, .scene = given};
    contest.workload = (Workload){
        .request = request,
        .modules = chain->modules,
        .shaders = chain->shaders,
        .simd_width = reference_simd_width(request),
        .max_iterations = DEFAULT_MAX_ITERATIONS,
        .rounding_margin = ROUNDING_MARGIN,
        .size_count = given ? 0 : COUNT_OF(sizes),
        .invent = invent,
        .simulate = simulate,
        .run_on_vulkan = run_on_vulkan,
        .present = present,
        .show = request->png_path ? write_picture : NULL,
    };
    return search_inputs(&contest.workload);
}
