#include "batch.h"

#include "depfile.h"
#include "outputs.h"
#include "pipeline.h"
#include "system.h"

#include <stdlib.h>

// Threads touch the counters, and standard error, only under the lock.
typedef struct Batch {
    Job *jobs;
    size_t count, started, finished, reported, failures;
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

static void work(void *argument) {
    Batch *batch = argument;
    system_lock();
    while (batch->started < batch->count) {
        size_t index = batch->started++;
        system_unlock();
        Job *job = &batch->jobs[index];
        if (!job->failed && (job->module || job_load(job)))
            job_translate(job);
        smelt_module_destroy(job->module);
        system_lock();
        batch->done[index] = true;
        batch->finished++;
        report(batch);
    }
    system_unlock();
}

static int run_jobs(const Command *command, Batch *batch) {
    if (!command->no_link && !command->reflect)
        link_if_pipeline(batch->jobs, batch->count);
    if (batch->count == 1) {
        work(batch);
    } else {
        size_t threads = command->threads ? command->threads : system_processor_count();
        batch->shows_progress = system_is_terminal(stderr);
        system_run_threads((unsigned)(threads < batch->count ? threads : batch->count), work, batch);
        if (batch->failures)
            fprintf(stderr, "smelt: %lu of %lu inputs failed\n", (unsigned long)batch->failures,
                    (unsigned long)batch->count);
    }
    bool includes_an_output = false;
    for (size_t i = 0; i < batch->count; i++)
        includes_an_output |= batch->jobs[i].includes_an_output;
    if (includes_an_output) // it may be the depfile, so that is not written
        return batch->failures == batch->count ? EXIT_USAGE : EXIT_FAILURE;
    bool depfile_failed = command->depfile && !write_depfile(command, batch->jobs);
    return batch->failures || depfile_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int run_batch(const Command *command) {
    Claims claims = {0};
    Batch batch = {.count = command->inputs.count};
    batch.jobs = resize_block(NULL, batch.count * sizeof *batch.jobs);
    batch.done = resize_block(NULL, batch.count * sizeof *batch.done);
    for (size_t i = 0; i < batch.count; i++) {
        batch.jobs[i] = (Job){.command = command, .claims = &claims, .input = command->inputs.items[i]};
        batch.done[i] = false;
    }

    Strings output_names = {0};
    name_outputs(command, batch.jobs, &output_names);
    int status = claim_outputs(command, batch.jobs, &claims) ? run_jobs(command, &batch) : EXIT_USAGE;

    for (size_t i = 0; i < batch.count; i++) {
        smelt_options_destroy(batch.jobs[i].options);
        bytes_free(&batch.jobs[i].messages);
        strings_free(&batch.jobs[i].includes);
    }
    claims_free(&claims);
    strings_free(&output_names);
    free(batch.done);
    free(batch.jobs);
    return status;
}
