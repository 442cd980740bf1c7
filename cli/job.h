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
    SmeltOptions *linked_options; // replace the command's, when the jobs are the stages of one pipeline

    Bytes messages;   // for standard error, kept together while other jobs run
    Strings includes; // the files that the source includes, where they were asked for
    bool failed;
    bool includes_an_output; // which is wrong usage, although it shows only once the source has been read
} Job;

// Marks the job as failed, and returns false.
bool job_error(Job *job, const char *format, ...) CLI_PRINTF(2);
void job_warning(Job *job, const char *message);

// Gives the job its module.
bool job_load(Job *job);
// Compiles that module and writes the outputs.
bool job_translate(Job *job);

#endif
