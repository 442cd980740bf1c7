// The translation of one input, from reading it to writing what comes of it.
#ifndef SMELT_CLI_JOB_H
#define SMELT_CLI_JOB_H

#include "claims.h"
#include "command.h"

// One entry point of the input, which becomes one Metal function.
typedef struct Function {
    size_t entry_point;                 // its index in the module, once that is loaded; SIZE_MAX if there is none
    Bytes label;                        // under --all-entry-points, the part of its files' names that tells them apart
    const char *outputs[PRODUCT_COUNT]; // NULL for those not wanted
    bool is_named_after_file;

    // What a library needs after the translation. The strings in `info` are NULL.
    SmeltShaderInfo info;
    Bytes name, texts[PRODUCT_COUNT];
} Function;

typedef struct Job {
    const Command *command;
    const Claims *claims; // the outputs of all the command's jobs
    const char *input;
    Function *functions; // one, except under --all-entry-points
    size_t function_count;

    SmeltModule *module;
    SmeltOptions *options; // NULL while the command's will do
    bool is_linked;        // with other jobs, as a stage of their pipeline

    Bytes messages;   // for standard error, kept together while other jobs run
    Strings includes; // the files that the source includes, where they were asked for
    bool failed;
    bool includes_an_output; // which is wrong usage, although it shows only once the source has been read
} Job;

Function *job_add_function(Job *job);
// Leaves the job only its first `kept` functions.
void job_drop_functions(Job *job, size_t kept);
void job_free(Job *job);

// How messages name the input.
const char *job_input_name(const Job *job);
// Marks the job as failed, and returns false.
bool job_error(Job *job, const char *format, ...) CLI_PRINTF(2);
void job_warning(Job *job, const char *message);

// Gives the job a copy of the command's options to change, unless it has one.
bool job_own_options(Job *job);
// Notes a file that the job's sources include.
void job_include(Job *job, const char *path);
// Fails if an output is one of those files.
bool job_spares_includes(Job *job);

// Gives the job its module, unless it has one or has failed.
bool job_load(Job *job);
// Compiles that module and writes the outputs.
bool job_translate(Job *job);

#endif
