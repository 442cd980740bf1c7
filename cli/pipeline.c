#include "pipeline.h"

enum { MOST_STAGES = 4 };

static SmeltStage chosen_stage(const Job *job) {
    SmeltStage stage;
    const char *name = smelt_options_entry_point(job->command->options, &stage);
    const SmeltEntryPoint *entry_point =
        smelt_module_entry_point_at(job->module, smelt_module_find_entry_point(job->module, name, stage));
    return entry_point ? entry_point->stage : SMELT_STAGE_ANY;
}

static bool feeds(SmeltStage producer, SmeltStage consumer) {
    switch (consumer) {
    case SMELT_STAGE_TESS_CONTROL: return producer == SMELT_STAGE_VERTEX;
    case SMELT_STAGE_TESS_EVALUATION: return producer == SMELT_STAGE_TESS_CONTROL;
    case SMELT_STAGE_FRAGMENT:
        return producer == SMELT_STAGE_VERTEX || producer == SMELT_STAGE_TESS_EVALUATION ||
               producer == SMELT_STAGE_MESH;
    default: return false;
    }
}

// Returns false if the jobs do not form a pipeline.
static bool sort_by_stage(Job *jobs, size_t count, Job **sorted) {
    static const SmeltStage order[] = {SMELT_STAGE_MESH, SMELT_STAGE_VERTEX, SMELT_STAGE_TESS_CONTROL,
                                       SMELT_STAGE_TESS_EVALUATION, SMELT_STAGE_FRAGMENT};
    size_t placed = 0;
    for (size_t position = 0; position < COUNT_OF(order); position++) {
        for (Job *job = jobs; job < jobs + count; job++) {
            if (chosen_stage(job) != order[position])
                continue;
            if (placed && !feeds(chosen_stage(sorted[placed - 1]), order[position]))
                return false;
            sorted[placed++] = job;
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

void link_if_pipeline(Job *jobs, size_t count) {
    if (count < 2 || count > MOST_STAGES)
        return;
    bool loaded = true, linked = true;
    for (size_t i = 0; i < count; i++)
        loaded &= job_load(&jobs[i]);
    Job *sorted[MOST_STAGES];
    if (!loaded || !sort_by_stage(jobs, count, sorted))
        return;
    for (size_t i = 1; i < count && linked; i++)
        linked = link_neighbours(sorted[i - 1], sorted[i]);
    for (size_t i = 0; i < count; i++)
        jobs[i].failed = !linked;
}
