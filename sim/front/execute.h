// Turns a checked module into the translation unit that runs.
#ifndef SIM_FRONT_EXECUTE_H
#define SIM_FRONT_EXECUTE_H

#include "front/module.h"

typedef struct {
    const MslConstantValue *values; // function constants that are not among these are undefined
    size_t value_count;
    unsigned first_site; // the number of the first mark; with 0 there are no marks, and indices are not checked
} ExecutableOptions;

typedef struct {
    const char *text;
    unsigned *lines; // of each site
    size_t site_count;
} Executable;

Executable executable_create(Arena *arena, const MslModule *module, const ExecutableOptions *options);

#endif
