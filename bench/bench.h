// The measurements that bench/run.py asks for. Each prints one JSON object and returns an exit status.
#ifndef SMELT_BENCH_H
#define SMELT_BENCH_H

#include "smelt.h"

#include <stddef.h>
#include <stdint.h>
#include <time.h>

// SPIR-V, or a container of DXBC or DXIL.
typedef struct Module {
    uint32_t *words;
    size_t count;
} Module;

// Every measurement targets this version, so that the peer refuses as little as it can.
enum { BENCH_MSL_VERSION = 30000 };

double seconds_on(clockid_t clock);
// The length of the MSL, or 0 after a refusal.
size_t translate_to_length(const Module *input, const SmeltAllocator *allocator);

// Times two libraries that have the spvc API, in turn, on the modules that both translate.
int compare_libraries(const char *const paths[2], Module *modules, size_t count);
// Likewise for libsmelt, against vkd3d and then SPIRV-Cross, whose libraries the paths name.
int compare_on_dxbc(const char *const paths[2], Module *modules, size_t count);
// The throughput of two threads over that of one.
int measure_threads(const Module *modules, size_t count);
// The time, peak heap and output size of each module, on a small stack.
int measure_footprints(const Module *modules, size_t count);

#endif
