// Which files a command writes.
#ifndef SMELT_CLI_OUTPUTS_H
#define SMELT_CLI_OUTPUTS_H

#include "job.h"

// Fills in the outputs of the command's jobs, one for each input, with strings that `storage` keeps.
void name_outputs(const Command *command, Job *jobs, Strings *storage);

// Claims those outputs and the depfile. Reports a usage error and returns false if one would overwrite another, or a
// file that the command line names for reading.
bool claim_outputs(const Command *command, const Job *jobs, Claims *claims);

#endif
