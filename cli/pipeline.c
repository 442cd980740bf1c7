#include "pipeline.h"

#include "files.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STAGES = 5 };

// A job with several entry points is no stage of a pipeline.
static SmeltStage chosen_stage(const Job *job) {
    if (job->failed || job->function_count != 1)
        return SMELT_STAGE_ANY;
    const SmeltEntryPoint *entry_point = smelt_module_entry_point_at(job->module, job->functions->entry_point);
    return entry_point ? entry_point->stage : SMELT_STAGE_ANY;
}

static bool feeds(SmeltStage producer, SmeltStage consumer) {
    switch (consumer) {
    case SMELT_STAGE_TESS_CONTROL: return producer == SMELT_STAGE_VERTEX;
    case SMELT_STAGE_TESS_EVALUATION: return producer == SMELT_STAGE_TESS_CONTROL;
    case SMELT_STAGE_GEOMETRY: return producer == SMELT_STAGE_VERTEX || producer == SMELT_STAGE_TESS_EVALUATION;
    case SMELT_STAGE_FRAGMENT:
        return producer == SMELT_STAGE_VERTEX || producer == SMELT_STAGE_TESS_EVALUATION ||
               producer == SMELT_STAGE_GEOMETRY || producer == SMELT_STAGE_MESH;
    default: return false;
    }
}

// Returns false if the jobs do not form a pipeline.
static bool sort_by_stage(Job *const *jobs, size_t count, Job **sorted) {
    static const SmeltStage order[] = {SMELT_STAGE_MESH,         SMELT_STAGE_VERTEX,
                                       SMELT_STAGE_TESS_CONTROL, SMELT_STAGE_TESS_EVALUATION,
                                       SMELT_STAGE_GEOMETRY,     SMELT_STAGE_FRAGMENT};
    size_t placed = 0;
    for (size_t position = 0; position < COUNT_OF(order); position++) {
        for (size_t i = 0; i < count; i++) {
            if (chosen_stage(jobs[i]) != order[position])
                continue;
            if (placed && !feeds(chosen_stage(sorted[placed - 1]), order[position]))
                return false;
            sorted[placed++] = jobs[i];
        }
    }
    return placed == count;
}

static bool link_neighbours(Job *producer, Job *consumer) {
    SmeltError error;
    producer->is_linked = consumer->is_linked = true;
    if (!job_own_options(producer) || !job_own_options(consumer))
        return false;
    if (smelt_link_stages(producer->module, producer->options, consumer->module, consumer->options, &error))
        return true;
    return job_error(consumer, "cannot link with %s: %s (--no-link translates them apart)", producer->input,
                     error.message);
}

// Tessellation before a geometry shader takes another form, which its stages must know when they are linked.
static bool announce_geometry(Job *const *sorted, size_t count) {
    bool has_geometry = false;
    for (size_t i = count; i-- > 0;) {
        if (has_geometry && chosen_stage(sorted[i]) != SMELT_STAGE_VERTEX &&
            !(job_own_options(sorted[i]) && smelt_options_set(sorted[i]->options, SMELT_OPTION_FEEDS_GEOMETRY, true)))
            return false;
        has_geometry |= chosen_stage(sorted[i]) == SMELT_STAGE_GEOMETRY;
    }
    return true;
}

// Returns false if the jobs do not form a pipeline.
static bool link_group(Job *const *jobs, size_t count) {
    Job *sorted[MOST_STAGES];
    if (count > MOST_STAGES || !sort_by_stage(jobs, count, sorted))
        return false;
    bool linked = announce_geometry(sorted, count);
    for (size_t i = 1; i < count && linked; i++)
        linked = link_neighbours(sorted[i - 1], sorted[i]);
    for (size_t i = 0; i < count; i++)
        jobs[i]->failed = !linked;
    return true;
}

void link_if_pipeline(Job *jobs, size_t count) {
    if (count < 2 || count > MOST_STAGES)
        return;
    Job *group[MOST_STAGES];
    for (size_t i = 0; i < count; i++) {
        job_load(&jobs[i]);
        group[i] = &jobs[i];
    }
    link_group(group, count);
}

// Compares the paths up to the first dot of the file's name.
static int compare_pipeline_names(const void *a, const void *b) {
    const char *first = (*(Job *const *)a)->input, *second = (*(Job *const *)b)->input;
    size_t first_length = (size_t)(base_name(first) - first) + strcspn(base_name(first), ".");
    size_t second_length = (size_t)(base_name(second) - second) + strcspn(base_name(second), ".");
    return first_length == second_length ? memcmp(first, second, first_length) : first_length < second_length ? -1 : 1;
}

void link_pipelines_of_library(Job *jobs, size_t count) {
    Job **stages = (Job **)resize_block(NULL, count * sizeof(Job *));
    size_t stage_count = 0;
    for (size_t i = 0; i < count; i++) {
        SmeltStage stage = chosen_stage(&jobs[i]);
        if (stage != SMELT_STAGE_COMPUTE && stage != SMELT_STAGE_TASK) // these have no varyings to match
            stages[stage_count++] = &jobs[i];
    }
    if (!link_group(stages, stage_count)) {
        qsort((void *)stages, stage_count, sizeof(Job *), compare_pipeline_names);
        for (size_t first = 0, end = 0; first < stage_count; first = end) {
            while (end < stage_count && compare_pipeline_names((void *)&stages[first], (void *)&stages[end]) == 0)
                end++;
            link_group(stages + first, end - first);
        }
    }
    free((void *)stages);
}
