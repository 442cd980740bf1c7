// Depfiles: Make rules that say which files an output was made from. The command reads those of front ends, and writes
// its own.
#ifndef SMELT_CLI_DEPFILE_H
#define SMELT_CLI_DEPFILE_H

#include "job.h"

// Adds the prerequisites of a front end's one rule to `paths`. glslang and slangc escape their paths as Make wants.
// dxc escapes nothing, and puts each path on a line of its own.
void read_depfile(const char *depfile, bool is_escaped, Strings *paths);

// Writes a rule for the library, and for the files of each job that succeeded. Reports an error and returns false if it
// cannot.
bool write_depfile(const Command *command, const Job *jobs);

#endif
