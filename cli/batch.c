#include "batch.h"

#include "depfile.h"
#include "front_end.h"
#include "metal_library.h"
#include "outputs.h"
#include "parallel.h"
#include "pipeline.h"
#include "ray_pipeline.h"
#include "system.h"

#include <stdlib.h>

// Threads touch the counters, and standard error, only under the lock.
typedef struct Batch {
    Job *jobs;
    size_t count, finished, reported, failures;
    bool *done;
    bool shows_progress;
} Batch;

// Messages come in the order of the inputs, whatever order the jobs end in.
static void report(Batch *batch) {
    if (batch->shows_progress)
        fprintf(stderr, "\r%32s\r", "");
    for (; batch->reported < batch->count && batch->done[batch->reported]; batch->reported++) {
        Job *job = &batch->jobs[batch->reported];
        batch->failures += job->failed;
        if (job->messages.size)
            fputs(job->messages.data, stderr);
    }
    if (batch->shows_progress && batch->finished < batch->count)
        fprintf(stderr, "[%lu/%lu]", (unsigned long)batch->finished, (unsigned long)batch->count);
}

static void load(void *context, size_t index) {
    job_load(&((Batch *)context)->jobs[index]);
}

static void translate(void *context, size_t index) {
    Batch *batch = context;
    Job *job = &batch->jobs[index];
    if (batch->done[index] || (job_load(job) && has_ray_shaders(job))) // those wait for the rest of their pipeline
        return;
    if (!job->failed && job_spares_includes(job)) // it may have been loaded before the outputs were known
        job_translate(job);
    smelt_module_destroy(job->module);
    job->module = NULL;
    system_lock();
    batch->done[index] = true;
    batch->finished++;
    report(batch);
    system_unlock();
}

static void link_stages(const Command *command, Batch *batch) {
    if (command->no_link || command->reflect)
        return;
    if (command->library) {
        run_in_parallel(command->threads, batch->count, load, batch);
        link_pipelines_of_library(batch->jobs, batch->count);
    } else {
        link_if_pipeline(batch->jobs, batch->count);
    }
}

static int run_jobs(const Command *command, Batch *batch) {
    link_stages(command, batch);
    batch->shows_progress = batch->count > 1 && system_is_terminal(stderr);
    run_in_parallel(command->threads, batch->count, translate, batch);
    if (batch->finished < batch->count) {
        link_ray_pipelines(batch->jobs, batch->count);
        run_in_parallel(command->threads, batch->count, translate, batch);
    }
    if (batch->failures && batch->count > 1)
        fprintf(stderr, "smelt: %lu of %lu inputs failed\n", (unsigned long)batch->failures,
                (unsigned long)batch->count);

    bool includes_an_output = false;
    for (size_t i = 0; i < batch->count; i++)
        includes_an_output |= batch->jobs[i].includes_an_output;
    if (includes_an_output) // it may be the depfile, so that is not written
        return batch->failures == batch->count ? EXIT_USAGE : EXIT_FAILURE;
    if (command->library && (batch->failures || !write_metal_library(command, batch->jobs)))
        return EXIT_FAILURE;
    bool depfile_failed = command->depfile && !write_depfile(command, batch->jobs);
    return batch->failures || depfile_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

// Several inputs can share one file of MSL only as a ray-tracing pipeline.
static bool have_room(const Command *command, Batch *batch) {
    if (batch->count == 1 || command->out_dir || command->library)
        return true;
    run_in_parallel(command->threads, batch->count, load, batch);
    bool has_rays = false, has_others = false;
    for (const Job *job = batch->jobs; job < batch->jobs + batch->count; job++) {
        has_rays |= has_ray_shaders(job) || ray_stage_in_name(job->input);
        has_others |= !job->failed && !has_ray_shaders(job);
    }
    return (has_rays && !has_others) || refuse_several_inputs(command);
}

int run_batch(const Command *command) {
    Claims claims = {0};
    Batch batch = {.count = command->inputs.count};
    batch.jobs = resize_block(NULL, batch.count * sizeof *batch.jobs);
    batch.done = resize_block(NULL, batch.count * sizeof *batch.done);
    for (size_t i = 0; i < batch.count; i++) {
        batch.jobs[i] = (Job){.command = command, .claims = &claims, .input = command->inputs.items[i]};
        batch.done[i] = false;
        if (!command->all_entry_points)
            job_add_function(&batch.jobs[i]);
    }
    // The outputs are named after the entry points, so any file that a source includes may yet turn out to be one.
    if (command->all_entry_points) {
        claims.replaces_files = true;
        run_in_parallel(command->threads, batch.count, load, &batch);
    }

    Strings output_names = {0};
    name_outputs(command, batch.jobs, &output_names);
    bool can_start = claim_outputs(command, batch.jobs, &claims) && have_room(command, &batch);
    int status = can_start ? run_jobs(command, &batch) : EXIT_USAGE;

    for (size_t i = 0; i < batch.count; i++)
        job_free(&batch.jobs[i]);
    claims_free(&claims);
    strings_free(&output_names);
    free(batch.done);
    free(batch.jobs);
    return status;
}
