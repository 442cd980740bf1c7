// A difference only counts where the result is defined and stable. So after one, the simulator draws again with other
// rounding, in other orders, and with inputs that are off in their last bits, to see which values move.
#include "draw/contest.h"

#include "base/keep.h"
#include "diff/compare.h"
#include "draw/reference.h"
#include "draw/stand_in.h"
#include "draw/tally.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_MAX_ITERATIONS = 2000000, DRIVER_LOOP_LIMIT = 65535 };
enum { ROUNDED_UP, ROUNDED_DOWN, BACKWARD, INTERLEAVED, FIRST_NUDGE, VARIATION_COUNT = FIRST_NUDGE + 6 };

// A driver's sin or pow may be off by many units in the last place.
static const double rounding_margin = 32;
static const double nudge_margin = 4;
static const float nudge = 0x1p-15f;

static Render *simulate(const Contest *contest, Render settings, const uint8_t **state) {
    const Request *request = contest->request;
    Render *drawn = KEEP(Render, 1);
    *drawn = settings;
    drawn->stages = contest->stages;
    drawn->scene = contest->scene;
    drawn->machine.rough_lod = true;
    drawn->machine.simd_width = reference_simd_width(request);
    drawn->machine.max_iterations = request->max_iterations ? request->max_iterations : DEFAULT_MAX_ITERATIONS;
    *state = render(drawn) ? save_state(contest->scene->pipeline) : NULL;
    pipeline_restore(contest->scene->pipeline, contest->initial);
    return drawn;
}

// ---- Vulkan's side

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

static const char *draw_on_vulkan(Contest *contest) {
    const Scene *scene = contest->scene;
    Pipeline *pipeline = scene->pipeline;
    const SpirvModule *vertex = contest->chain->modules[STAGE_VERTEX];
    const SpirvModule *fragment = contest->chain->modules[STAGE_FRAGMENT];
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
    const char *failure = reference_draw(contest->request, scene, vertex, fragment);
    pipeline->resource_count -= scene->records != NULL;
    if (!fragment)
        apply_position_options(contest);
    contest->vulkan = failure ? NULL : save_state(pipeline);
    pipeline_restore(pipeline, contest->initial);
    return failure;
}

// ---- Variations

static bool is_written(const Pipeline *pipeline, const Buffer *buffer) {
    for (size_t i = 0; i < pipeline->resource_count; i++)
        if (pipeline->resources[i].buffer == buffer && pipeline->resources[i].writable)
            return true;
    return false;
}

// The integers among the inputs are too small to pass for floats.
static void nudge_floats(const Buffer *buffer, Random *random, float direction) {
    for (size_t at = 0; at + sizeof(float) <= buffer->size * buffer->array_size; at += sizeof(float)) {
        float value = 0;
        memcpy(&value, buffer->bytes + at, sizeof value);
        if (fabsf(value) > 0x1p-20f && fabsf(value) < 0x1p20f &&
            (!buffer->scalars || buffer->scalars[at % buffer->size].size == sizeof value))
            value *= 1 + direction * nudge * (float)random_between(random, -1, 1);
        memcpy(buffer->bytes + at, &value, sizeof value);
    }
}

// Each pair of nudges goes in opposite directions.
static const uint8_t *draw_nudged(const Contest *contest, unsigned number) {
    const Pipeline *pipeline = contest->scene->pipeline;
    float direction = number % 2 ? -1 : 1;
    Random random = {number / 2};
    for (size_t i = 0; i < pipeline->buffer_count; i++)
        if (!pipeline->buffers[i]->extent.size[0] && !is_written(pipeline, pipeline->buffers[i]))
            nudge_floats(pipeline->buffers[i], &random, direction);
    const uint8_t *state = NULL;

    simulate(contest, (Render){.jitter = direction * nudge}, &state);

    return state;
}

static void draw_variations(const Contest *contest, Variation *variations) {
    for (unsigned i = 0; i < VARIATION_COUNT; i++) {
        Variation *variation = &variations[i];
        variation->margin = i < BACKWARD ? rounding_margin : i < FIRST_NUDGE ? INFINITY : nudge_margin;
        if (i >= FIRST_NUDGE)
            variation->state = draw_nudged(contest, i - FIRST_NUDGE);
        else if (i >= BACKWARD)
            simulate(contest,
                     (Render){.machine = {.schedule = i == BACKWARD ? SCHEDULE_BACKWARD : SCHEDULE_INTERLEAVED,
                                          .garbage = 0x41}},
                     &variation->state);
        else
            simulate(contest, (Render){.machine.rounding = i == ROUNDED_UP ? FE_UPWARD : FE_DOWNWARD},
                     &variation->state);
        if (!variation->state)
            variation->state = contest->metal;
    }
}

// ---- Verdicts

static bool is_target(const Drawing *drawing, const Buffer *buffer) {
    for (size_t i = 0; i < drawing->target_count; i++)
        if (drawing->targets[i] == buffer)
            return true;
    return buffer == drawing->depth;
}

static Verdict compare_stores(const Pipeline *pipeline, const Outcomes *outcomes) {
    Verdict all = {.report = ""};
    for (size_t i = 0; i < pipeline->buffer_count; i++) {
        if (is_target(&pipeline->drawing, pipeline->buffers[i]))
            continue;
        Verdict verdict = compare_buffer(pipeline, pipeline->buffers[i], outcomes);
        all = (Verdict){all.written + verdict.written, all.differences + verdict.differences,
                        keep_format("%s%s", all.report, verdict.report)};
    }
    return all;
}

// Why a difference need not be the translation's fault; a result that agrees if there is no such reason.
static TrialResult find_excuse(const Contest *contest, const Render *drawn, const Variation *variations,
                               Verdict stores) {
    const Machine *machine = &drawn->machine;
    for (unsigned order = BACKWARD; order <= INTERLEAVED; order++) {
        Outcomes reordered = {contest->initial, contest->metal, variations[order].state,
                              "in one order",   "in another",   {0}};
        Verdict races = compare_stores(contest->scene->pipeline, &reordered);
        if (races.differences)
            return trial_undecided("the result depends on scheduling, addresses or unset memory",
                                   keep_format("%zu values change\n%s", races.differences, races.report));
    }
    if (machine->longest_simdgroup > DRIVER_LOOP_LIMIT)
        return trial_undecided("the Vulkan driver lacks a feature", "loops of more than 65535 iterations");
    // Pixels and lone vertices are excused one by one. Nobody knows where a store's value, or a pair's vertex, went.
    if (stores.differences ? drawn->any_undefined : drawn->undefined_vertices && contest->stages->fragment)
        return trial_undecided("undefined behaviour",
                               machine->doubt.kind ? program_describe(drawn->in_doubt, &machine->doubt, "")
                                                   : "an infinity or NaN arises, which neither side need preserve");
    return (TrialResult){.status = TRIAL_AGREES};
}

TrialResult contest_run(Contest *contest) {
    const Pipeline *pipeline = contest->scene->pipeline;
    contest->initial = save_state(pipeline);
    const Render *drawn = simulate(contest, (Render){0}, &contest->metal);
    if (!contest->metal)
        return trial_judge_fault(drawn->at_fault, &drawn->machine.fault);
    const char *failure = draw_on_vulkan(contest);
    if (failure)
        return (TrialResult){.status = TRIAL_IMPOSSIBLE, .reason = failure};

    Variation variations[VARIATION_COUNT] = {0};
    Evidence evidence = {contest->scene, contest->chain, contest->vulkan, contest->metal, drawn->flags, variations, 0};
    Outcomes outcomes = {contest->initial, contest->vulkan, contest->metal, "Vulkan", "Metal", {0}};
    Tally tally = tally_outputs(&evidence);
    Verdict stores = compare_stores(pipeline, &outcomes);
    size_t plainly_differing = tally.differing;
    if (tally.differing || stores.differences) {
        draw_variations(contest, variations);
        evidence.variation_count = VARIATION_COUNT;
        outcomes.rounded[0] = variations[ROUNDED_UP].state;
        outcomes.rounded[1] = variations[ROUNDED_DOWN].state;
        tally = tally_outputs(&evidence);
        stores = compare_stores(pipeline, &outcomes);
    }

    if (tally.differing || stores.differences) {
        // Where a hash lights a few pixels, each variation lights others, and so does Vulkan.
        if (!stores.differences && tally.differing <= tally.swinging)
            return trial_undecided("the result is unstable", "values swing with the last bits of the inputs");
        TrialResult excuse = find_excuse(contest, drawn, variations, stores);
        size_t total = tally.agreeing + tally.excused + tally.differing + stores.written;
        const char *report = keep_format("%zu of %zu values\n%s%s", tally.differing + stores.differences, total,
                                         tally.report, stores.report);
        return excuse.status == TRIAL_AGREES ? (TrialResult){.status = TRIAL_DIFFERS, .reason = report} : excuse;
    }
    if (tally.excused > tally.agreeing)
        return 2 * plainly_differing > tally.excused
                   ? trial_undecided("the result is unstable", "most values swing with the last bits of the inputs")
                   : trial_undecided("undefined behaviour",
                                     "most values are NaN or infinite, or follow from one that is");
    if (tally.agreeing + stores.written == 0)
        return trial_undecided("the shader writes nothing",
                               contest->stages->fragment ? "no pixel is drawn" : "it has no outputs");
    return (TrialResult){.status = TRIAL_AGREES, .compared = tally.agreeing + stores.written};
}
