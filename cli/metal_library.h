// `-o NAME.metallib`: all the functions of a command in one Metal library.
//
// Each function is compiled by itself, so it has its own language version and math mode, and its structs, constants
// and helpers cannot meet those of another. Only the names of the functions must differ.
#ifndef SMELT_CLI_METAL_LIBRARY_H
#define SMELT_CLI_METAL_LIBRARY_H

#include "job.h"

// Takes jobs that have all been translated. Reports errors and returns false if it writes no library.
bool write_metal_library(const Command *command, const Job *jobs);

#endif
