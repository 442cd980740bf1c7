#ifndef SMELT_CLI_PARALLEL_H
#define SMELT_CLI_PARALLEL_H

#include <stddef.h>

// Calls `task` with each index below `count`, on up to `threads` threads; 0 means one for each core.
void run_in_parallel(unsigned threads, size_t count, void (*task)(void *context, size_t index), void *context);

#endif
