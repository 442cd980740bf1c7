// The threads of a dispatch, and what each can ask about itself.
#ifndef SIM_HOST_GRID_H
#define SIM_HOST_GRID_H

#include "front/module.h"
#include "runtime/lanes.h"

// The part of the grid that has stage inputs.
typedef struct {
    uint32_t origin[3], size[3];
} Region;

typedef struct {
    const MslEntry *entry;
    uint32_t group_size[3], group_count[3];
    Region region; // all of the grid, unless the caller sets another
    uint32_t thread_count, simd_width;
    unsigned *inputs; // by parameter
    Lane *lanes;      // of one threadgroup; each has a stage input of its own, which the caller fills
} Grid;

// `resources` has the arguments that all threads share, and null for the others.
Grid grid_create(const MslEntry *entry, void **resources, const uint32_t group_size[3], const uint32_t group_count[3],
                 uint32_t simd_width);
uint64_t grid_group_count(const Grid *grid);

// Readies the lanes for the threadgroup that has this turn under the schedule, and returns its number.
uint64_t grid_enter(const Grid *grid, uint64_t turn, Schedule schedule);
uint32_t grid_position(const Grid *grid, uint64_t group, uint32_t thread, unsigned axis);

#endif
