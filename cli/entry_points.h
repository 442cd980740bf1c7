// Which entry points of a module are translated, and what they are called.
#ifndef SMELT_CLI_ENTRY_POINTS_H
#define SMELT_CLI_ENTRY_POINTS_H

#include "job.h"

// Under --all-entry-points, gives the job a function for each. Renames those that are to be named after their file.
bool choose_entry_points(Job *job);

// Makes the job's options choose this entry point of its module.
bool select_entry_point(Job *job, size_t index);

// Renames an entry point as --name-after-file does.
void name_after_file(Job *job, size_t entry_point);

#endif
