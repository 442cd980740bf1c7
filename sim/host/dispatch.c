#include "host/dispatch.h"

#include "base/keep.h"
#include "host/bind.h"
#include "host/grid.h"

#include <stdio.h>
#include <string.h>

enum { MAX_THREADS = 1 << 23 };

static void name_thread(const Grid *grid, Fault *fault, uint64_t group) {
    uint32_t at[3];
    for (unsigned axis = 0; axis < 3; axis++)
        at[axis] = grid_position(grid, group, (uint32_t)fault->lane, axis);
    size_t length = strlen(fault->message);
    snprintf(fault->message + length, sizeof fault->message - length, " (thread %u, %u, %u)", at[0], at[1], at[2]);
}

bool dispatch(Machine *machine, const Program *program, const Pipeline *pipeline, const uint32_t group_size[3]) {
    for (size_t i = 0; i < program->shader->entry->parameter_count; i++)
        if (msl_attribute(&program->shader->entry->parameters[i], "stage_in"))
            stop(EXIT_UNDECIDED, "a dispatch has no stage input for the kernel's parameter '%s'",
                 program->shader->entry->parameters[i].name);
    Device device = device_create(pipeline, machine->other_garbage);
    uint32_t counts[3];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t count = pipeline->group_count[axis], size = pipeline->tracing.shader_count ? group_size[axis] : 1;
        counts[axis] = count / size + (count % size != 0); // a ray-tracing pipeline counts threads
    }
    Grid grid = grid_create(program->shader->entry, bind_shader(&device, program->shader), group_size, counts,
                            machine->simd_width);
    double total = (double)grid.thread_count * counts[0] * counts[1] * counts[2];
    if (total > (double)MAX_THREADS)
        stop(EXIT_UNDECIDED, "the dispatch has %.0f threads, and the simulator runs at most %d", total, MAX_THREADS);

    for (uint64_t turn = 0; turn < grid_group_count(&grid); turn++) {
        uint64_t group = grid_enter(&grid, turn, machine->schedule);
        if (!lanes_run(machine, program->thunk, grid.lanes, grid.thread_count)) {
            name_thread(&grid, &machine->fault, group);
            return false;
        }
    }
    device_download(&device);
    return true;
}
