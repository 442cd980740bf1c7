#include "draw/contest.h"

#include "base/keep.h"
#include "base/text.h"
#include "diff/search.h"
#include "draw/tally.h"
#include "raster/picture.h"
#include "reference/reference.h"
#include "streams/invent.h"

#include <string.h>

enum { DEFAULT_MAX_ITERATIONS = 2000000, ROUNDING_MARGIN = 32 };

// Shaders that index a table by vertex or instance need few of either.
static const struct {
    uint32_t vertex_count, instance_count;
} sizes[] = {{12, 2}, {6, 2}, {3, 2}, {3, 1}};

typedef struct {
    Workload workload; // comes first, so that a pointer to it is one to the whole
    const Chain *chain;
    const Stages *stages, *indexed;
    const Scene *scene;
    unsigned variant;           // of the latest scene
    bool was_compared;          // whether that scene has reached the judge
    const Render *first;        // the first finished simulation of that scene; later ones vary its conditions
    const uint8_t *first_table; // the table as that simulation left it
} Contest;

static Pipeline *invent(Workload *self, Temper temper, unsigned size, Random *random) {
    Contest *contest = (Contest *)self;
    contest->first = NULL;
    if (self->size_count) {
        Scene *scene = KEEP(Scene, 1);
        // In the first round, a variant stays until it has been compared.
        contest->variant += contest->was_compared || contest->variant >= self->variant_count;
        contest->was_compared = false;
        unsigned variant = contest->variant;
        // Topologies take turns, and each has indices every other time.
        bool adds_indices = contest->indexed && (variant % self->variant_count + variant / self->variant_count) % 2;
        Recipe recipe = {temper, sizes[size].vertex_count, sizes[size].instance_count, variant, adds_indices};
        *scene = scene_invent(contest->chain, &recipe, random);
        contest->scene = scene;
    }
    return contest->scene->pipeline;
}

static bool simulate(Workload *self, Machine *machine, float jitter) {
    Contest *contest = (Contest *)self;
    Render *drawn = KEEP(Render, 1);
    const Stages *stages =
        contest->indexed && contest->scene->pipeline->drawing.indices ? contest->indexed : contest->stages;
    *drawn = (Render){.stages = stages, .scene = contest->scene, .machine = *machine, .jitter = jitter};
    bool finished = render(drawn);
    *machine = drawn->machine;
    const Buffer *table = contest->scene->table ? contest->scene->table->resource.buffer : NULL;
    if (finished && !contest->first) {
        contest->first = drawn;
        contest->first_table = table ? memcpy(KEEP(uint8_t, table->size), table->bytes, table->size) : NULL;
    }
    return finished;
}

static const char *run_on_vulkan(Workload *self, const SpirvModule *const *modules) {
    const Contest *contest = (Contest *)self;
    Chain chain = *contest->chain;
    chain.request = self->request;
    memcpy((void *)chain.modules, (const void *)modules, sizeof chain.modules);
    Scene scene = *contest->scene;
    if (self->request->against_path && scene.table)
        scene.table = table_for_other(scene.table, &chain, modules[chain_first(&chain)]);
    const char *failure = reference_draw_chain(&chain, &scene);
    if (!failure && contest->scene->table && contest->first)
        reference_match_vertices(&chain, contest->scene->table, contest->first_table);
    return failure;
}

static void present(Workload *self, Judge *judge) {
    Contest *contest = (Contest *)self;
    contest->was_compared = true;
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

// A GPU may drop fragments before it shades them, on the strength of depth(less) or depth(greater). No picture from
// here would show that, so the MSL may promise only what the SPIR-V does. Returns null, or a report.
static const char *unfounded_depth_promise(const Stages *stages, const SpirvModule *fragment) {
    for_each_port (port, stages->colors) {
        const char *promise = port_is(port, "depth") ? msl_attribute(port->variable, "depth")->argument : "any";
        SpirvMode mode = string_equals(promise, "less") ? MODE_DEPTH_LESS : MODE_DEPTH_GREATER;
        if (!string_equals(promise, "any") && spirv_mode(fragment, mode) == ABSENT &&
            spirv_mode(fragment, MODE_DEPTH_UNCHANGED) == ABSENT)
            return keep_format("the MSL declares '%s' as depth(%s), which the SPIR-V does not promise",
                               port->variable->name, promise);
    }
    return NULL;
}

TrialResult contest_run(const Request *request, const Stages *stages, const Stages *indexed, const Scene *given) {
    const Chain *chain = stages->chain;
    Contest contest = {.chain = chain, .stages = stages, .indexed = indexed, .scene = given};
    contest.workload = (Workload){
        .request = request,
        .modules = chain->modules,
        .shaders = chain->shaders,
        .simd_width = reference_simd_width(request),
        .max_iterations = DEFAULT_MAX_ITERATIONS,
        .rounding_margin = ROUNDING_MARGIN,
        .size_count = given ? 0 : COUNT_OF(sizes),
        .variant_count = streams_variant_count(chain),
        .invent = invent,
        .simulate = simulate,
        .run_on_vulkan = run_on_vulkan,
        .present = present,
        .show = request->png_path ? write_picture : NULL,
    };
    TrialResult result = search_inputs(&contest.workload);
    const char *report = unfounded_depth_promise(stages, contest.workload.references[STAGE_FRAGMENT]);
    return report && result.status != TRIAL_DIFFERS ? (TrialResult){.status = TRIAL_DIFFERS, .reason = report} : result;
}
