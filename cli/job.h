// The translation of one input, from reading it to writing what comes of it.
#ifndef SMELT_CLI_JOB_H
#define SMELT_CLI_JOB_H

#include "claims.h"
#include "command.h"

typedef struct Job {
    const Command *command;
    const Claims *claims; // the outputs of all the command's jobs
    const char *input;
    const char *outputs[PRODUCT_COUNT]; // NULL for those not wanted

    SmeltModule *module;
    SmeltOptions *options; // NULL while the command's will do
    bool is_linked;        // the jobs are the stages of one pipeline

    Bytes messages;   // for standard error, kept together while other jobs run
    Strings includes; // the files that the source includes, where they were asked for
    bool failed;
    bool includes_an_output; // which is wrong usage, although it shows only once the source has been read
} Job;

// Marks the job as failed, and returns false.
bool job_error(Job *job, const char *format, ...) CLI_PRINTF(2);
void job_warning(Job *job, const char *message);

// Gives the job a copy of the command's options to change, unless it has one.
bool job_own_options(Job *job);
// Notes a file that the job's sources include.
void job_include(Job *job, const char *path);
// Fails if an output is one of those files.
bool job_spares_includes(Job *job);

// Gives the job its module.
bool job_load(Job *job);
// Compiles that module and writes the outputs.
bool job_translate(Job *job);

#endif
