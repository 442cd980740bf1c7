#include "host/grid.h"

#include "base/keep.h"
#include "base/text.h"

// What a thread can ask about itself.
typedef enum {
    POSITION_IN_GRID,
    POSITION_IN_GROUP,
    GROUP_POSITION,
    GRID_SIZE,
    REGION_SIZE,
    GROUP_SIZE,
    GROUP_COUNT,
    INDEX_IN_GROUP,
    INDEX_IN_SIMDGROUP,
    SIMDGROUP_INDEX,
    SIMDGROUP_COUNT,
    SIMD_WIDTH,
    INDEX_IN_QUAD,
    QUAD_INDEX,
    QUAD_COUNT,
    ORIGIN,
    INPUT_COUNT,
} Input;

static const char *const attributes[INPUT_COUNT] = {
    [POSITION_IN_GRID] = "thread_position_in_grid",
    [POSITION_IN_GROUP] = "thread_position_in_threadgroup",
    [GROUP_POSITION] = "threadgroup_position_in_grid",
    [GRID_SIZE] = "threads_per_grid",
    [REGION_SIZE] = "grid_size",
    [GROUP_SIZE] = "threads_per_threadgroup dispatch_threads_per_threadgroup",
    [GROUP_COUNT] = "threadgroups_per_grid",
    [INDEX_IN_GROUP] = "thread_index_in_threadgroup",
    [INDEX_IN_SIMDGROUP] = "thread_index_in_simdgroup",
    [SIMDGROUP_INDEX] = "simdgroup_index_in_threadgroup",
    [SIMDGROUP_COUNT] = "simdgroups_per_threadgroup dispatch_simdgroups_per_threadgroup",
    [SIMD_WIDTH] = "threads_per_simdgroup thread_execution_width",
    [INDEX_IN_QUAD] = "thread_index_in_quadgroup",
    [QUAD_INDEX] = "quadgroup_index_in_threadgroup",
    [QUAD_COUNT] = "quadgroups_per_threadgroup dispatch_quadgroups_per_threadgroup",
    [ORIGIN] = "grid_origin",
};

static Input input_of(const MslVariable *parameter) {
    for (size_t i = 0; i < parameter->attribute_count; i++)
        for (Input input = 0; input < INPUT_COUNT; input++)
            if (string_is_one_of(parameter->attributes[i].name, attributes[input]))
                return input;
    stop(EXIT_UNDECIDED, "the simulator has no value for the kernel's parameter '%s'", parameter->name);
}

static uint32_t coordinate(uint64_t index, const uint32_t size[3], unsigned axis) {
    for (unsigned lower = 0; lower < axis; lower++)
        index /= size[lower];
    return (uint32_t)(index % size[axis]);
}

static uint32_t input_value(const Grid *grid, Input input, uint64_t group, uint32_t thread, unsigned axis) {
    uint32_t local = coordinate(thread, grid->group_size, axis), outer = coordinate(group, grid->group_count, axis);
    switch (input) {
    case POSITION_IN_GRID: return outer * grid->group_size[axis] + local;
    case POSITION_IN_GROUP: return local;
    case GROUP_POSITION: return outer;
    case GRID_SIZE: return grid->group_count[axis] * grid->group_size[axis];
    case GROUP_SIZE: return grid->group_size[axis];
    case GROUP_COUNT: return grid->group_count[axis];
    case INDEX_IN_GROUP: return thread;
    case INDEX_IN_SIMDGROUP: return thread % grid->simd_width;
    case SIMDGROUP_INDEX: return thread / grid->simd_width;
    case SIMDGROUP_COUNT: return (grid->thread_count + grid->simd_width - 1) / grid->simd_width;
    case SIMD_WIDTH: return grid->simd_width;
    case INDEX_IN_QUAD: return thread % 4;
    case QUAD_INDEX: return thread / 4;
    case QUAD_COUNT: return (grid->thread_count + 3) / 4;
    case REGION_SIZE: return grid->region.size[axis];
    case ORIGIN: return grid->region.origin[axis];
    default: return 0;
    }
}

static void create_lanes(Grid *grid, void **resources) {
    const MslVariable *parameters = grid->entry->parameters;
    size_t count = grid->entry->parameter_count;
    grid->inputs = KEEP(unsigned, count);
    for (size_t i = 0; i < count; i++)
        grid->inputs[i] =
            resources[i] || msl_attribute(&parameters[i], "stage_in") ? INPUT_COUNT : input_of(&parameters[i]);
    grid->lanes = KEEP(Lane, grid->thread_count);
    for (Lane *lane = grid->lanes; lane < grid->lanes + grid->thread_count; lane++) {
        lane->arguments = KEEP(void *, count);
        for (size_t i = 0; i < count; i++)
            lane->arguments[i] = resources[i] ? resources[i] : KEEP(uint8_t, parameters[i].type->size);
    }
}

Grid grid_create(const MslEntry *entry, void **resources, const uint32_t group_size[3], const uint32_t group_count[3],
                 uint32_t simd_width) {
    double thread_count = (double)group_size[0] * group_size[1] * group_size[2];
    if (thread_count < 1 || thread_count > (double)MAX_LANES)
        stop(EXIT_UNDECIDED, "Metal lacks threadgroups of %.0f threads; it allows 1 to %d", thread_count, MAX_LANES);
    Grid grid = {.entry = entry, .thread_count = (uint32_t)thread_count, .simd_width = simd_width};
    for (int axis = 0; axis < 3; axis++) {
        grid.group_size[axis] = group_size[axis];
        grid.group_count[axis] = group_count[axis];
        grid.region.size[axis] = group_size[axis] * group_count[axis];
    }
    create_lanes(&grid, resources);
    return grid;
}

uint64_t grid_group_count(const Grid *grid) {
    return (uint64_t)grid->group_count[0] * grid->group_count[1] * grid->group_count[2];
}

uint64_t grid_enter(const Grid *grid, uint64_t turn, Schedule schedule) {
    uint64_t group = schedule_item(schedule, turn, grid_group_count(grid));
    for (size_t i = 0; i < grid->entry->parameter_count; i++) {
        const MslType *type = grid->entry->parameters[i].type;
        Scalar scalar = {SCALAR_UINT, type->scalar == MSL_USHORT ? 2 : 4};
        for (uint32_t thread = 0; grid->inputs[i] != INPUT_COUNT && thread < grid->thread_count; thread++)
            for (unsigned axis = 0; axis < type->rows && axis < 3; axis++)
                scalar_store(scalar, (uint8_t *)grid->lanes[thread].arguments[i] + (size_t)axis * scalar.size,
                             input_value(grid, (Input)grid->inputs[i], group, thread, axis));
    }
    return group;
}

uint32_t grid_position(const Grid *grid, uint64_t group, uint32_t thread, unsigned axis) {
    return input_value(grid, POSITION_IN_GRID, group, thread, axis);
}
