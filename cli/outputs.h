// Which files a command writes.
#ifndef SMELT_CLI_OUTPUTS_H
#define SMELT_CLI_OUTPUTS_H

#include "job.h"

// The length of a path without a suffix that only tells its format: that of `blur.comp` in `blur.comp.hlsl`.
size_t stem_length(const char *path);

// Fills in the outputs of the functions of the command's jobs, with strings that `storage` keeps.
void name_outputs(const Command *command, Job *jobs, Strings *storage);

// Claims those outputs, the library's and the depfile. Reports a usage error and returns false if one would overwrite
// another, or a file that the command line names for reading.
bool claim_outputs(const Command *command, const Job *jobs, Claims *claims);

#endif
