// Runs the control stage of tessellation, which Metal has as a kernel. Each instance gets a dispatch of its own, so
// that its patches count from zero.
#include "base/keep.h"
#include "geometry/buffers.h"
#include "geometry/geometry.h"
#include "host/grid.h"
#include "runtime/memory.h"

#include <string.h>

// Where a threadgroup takes several patches, it gets this many, so that an odd count leaves surplus threads.
enum { PATCHES_IN_A_THREADGROUP = 2 };

typedef struct {
    Render *render;
    const Shader *shader;
    Ports inputs;
    void **resources;
    Grid grid;
    uint32_t input_points, patches_per_group;
    Stream vertices;
    Patches *patches;
} ControlPass;

size_t patch_factors_size(const Patches *patches) {
    return (patches->quads ? 6 : 4) * sizeof(uint16_t);
}

// The kernel for one patch gets a control point in each thread's stage input.
static void set_stage_inputs(const ControlPass *pass, size_t first_vertex) {
    for (uint32_t thread = 0; thread < pass->input_points && thread < pass->grid.thread_count; thread++)
        for_each_port (port, pass->inputs)
            if (port_is(port, "attribute"))
                port_store(port, pass->grid.lanes[thread].arguments[port->parameter],
                           &pass->vertices.records[first_vertex + thread].words[port->word]);
}

static bool run_threadgroup(ControlPass *pass, uint32_t instance, uint32_t first_patch) {
    const Patches *patches = pass->patches;
    size_t first_vertex = (size_t)instance * pass->render->scene->pipeline->drawing.vertex_count;
    set_stage_inputs(pass, first_vertex + (size_t)first_patch * pass->input_points);
    bool doubt = false;
    if (!render_lanes(pass->render, STAGE_CONTROL, pass->grid.lanes, pass->grid.thread_count, &doubt))
        return render_fail_at(pass->render, "thread %zu of the threadgroup of patch %u",
                              pass->render->machine.fault.lane, first_patch);
    for (size_t patch = first_patch; patch < first_patch + pass->patches_per_group && patch < patches->count; patch++) {
        bool *patch_doubt = &patches->constants.doubts[(size_t)instance * patches->count + patch];
        *patch_doubt = doubt;
        for (size_t point = 0; point < pass->input_points; point++)
            *patch_doubt |= pass->vertices.doubts[first_vertex + patch * pass->input_points + point];
    }
    return true;
}

static bool run_instance(ControlPass *pass, uint32_t instance) {
    const Patches *patches = pass->patches;
    size_t first_vertex = (size_t)instance * pass->render->scene->pipeline->drawing.vertex_count;
    size_t first = (size_t)instance * patches->count;
    render_set_buffer(pass->shader, pass->resources, SMELT_AUX_INPUT,
                      pass->vertices.bytes + first_vertex * pass->vertices.stride);
    render_set_buffer(pass->shader, pass->resources, SMELT_AUX_OUTPUT,
                      patches->points.bytes + first * patches->size * patches->points.stride);
    render_set_buffer(pass->shader, pass->resources, SMELT_AUX_PATCH_OUTPUT,
                      patches->constants.bytes + first * patches->constants.stride);
    render_set_buffer(pass->shader, pass->resources, SMELT_AUX_TESS_FACTORS,
                      patches->factors + first * patch_factors_size(patches));
    machine_finish_pass(&pass->render->machine);
    for (uint64_t turn = 0; turn < grid_group_count(&pass->grid); turn++) {
        uint64_t group = grid_enter(&pass->grid, turn, pass->render->machine.schedule);
        if (!run_threadgroup(pass, instance, (uint32_t)group * pass->patches_per_group))
            return false;
    }
    return true;
}

static void create_grid(ControlPass *pass, const SmeltStageInfo *info) {
    uint32_t threads = pass->input_points > info->control_points ? pass->input_points : info->control_points;
    pass->patches_per_group = 1;
    if (smelt_options_get(pass->shader->options, SMELT_OPTION_MULTI_PATCH_WORKGROUP)) {
        pass->patches_per_group = info->max_patches_per_threadgroup == 1 ? 1 : PATCHES_IN_A_THREADGROUP;
        threads = pass->patches_per_group * info->control_points;
    }
    uint32_t groups = (pass->patches->count + pass->patches_per_group - 1) / pass->patches_per_group;
    pass->grid = grid_create(pass->shader->entry, pass->resources, (uint32_t[]){threads, 1, 1},
                             (uint32_t[]){groups, 1, 1}, pass->render->machine.simd_width);
}

// Surplus threads may write the records of one more patch, but not its factors.
static void create_buffers(ControlPass *pass, const SmeltStageInfo *info, size_t count) {
    const Render *render = pass->render;
    Patches *patches = pass->patches;
    size_t room = count + patches->count % pass->patches_per_group;
    patches->points = stream_create(count * patches->size);
    patches->points.stride = info->output_stride;
    patches->points.bytes = allocate_unset("the buffer of control points", room * patches->size * info->output_stride);
    patches->constants = stream_create(count);
    patches->constants.stride = info->patch_output_stride;
    patches->constants.bytes = allocate_unset("the buffer of patches", room * info->patch_output_stride);
    patches->factors = allocate_unset("the buffer of tessellation factors", count * patch_factors_size(patches));
    // The threads of a patch share these, as those of a compute shader share threadgroup memory.
    memory_watch(patches->points.bytes, NULL);
    memory_watch(patches->constants.bytes, NULL);
    memory_watch(patches->factors, NULL);

    const uint32_t parameters[] = {pass->input_points, patches->count};
    render_set_buffer(
        pass->shader, pass->resources, SMELT_AUX_INDIRECT_PARAMS,
        memcpy(allocate_unset("the draw's parameters", sizeof parameters), parameters, sizeof parameters));
    if (pass->vertices.bytes)
        return;
    size_t vertex_count = render->scene->pipeline->drawing.vertex_count;
    pass->vertices.stride = info->input_stride;
    pass->vertices.bytes = allocate_unset("the buffer of vertices", vertex_count * info->input_stride);
    for (size_t i = 0; i < vertex_count; i++)
        buffer_write_inputs(pass->shader, SMELT_RATE_VERTEX, &pass->vertices.records[i],
                            pass->vertices.bytes + i * info->input_stride);
}

bool control_patches(Render *render, const Stream *vertices, Patches *patches) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    const Shader *shader = render->stages->programs[STAGE_CONTROL]->shader;
    const SmeltStageInfo *info = smelt_result_stage_info(shader->reflection);
    ControlPass pass = {
        .render = render,
        .shader = shader,
        .inputs = ports_of_inputs(shader->entry),
        .resources = render_begin_stage(render, STAGE_CONTROL),
        .input_points = drawing->patch_size,
        .vertices = *vertices,
        .patches = patches,
    };
    size_t count = (size_t)patches->count * drawing->instance_count;
    patches->size = info->control_points;
    patches->quads = info->domain == SMELT_PATCH_QUAD;
    ports_place_attributes(pass.inputs, shader);
    create_grid(&pass, info);
    create_buffers(&pass, info, count);
    for (uint32_t instance = 0; instance < drawing->instance_count; instance++)
        if (!run_instance(&pass, instance))
            return false;

    for (size_t i = 0; i < count * patches->size; i++)
        buffer_read_outputs(shader, SMELT_RATE_VERTEX, patches->points.bytes + i * info->output_stride,
                            &patches->points.records[i]);
    for (size_t i = 0; i < count; i++) {
        Record *patch = &patches->constants.records[i];
        buffer_read_outputs(shader, SMELT_RATE_PATCH, patches->constants.bytes + i * info->patch_output_stride, patch);
        factors_read(patches->quads, patches->factors + i * patch_factors_size(patches), patch);
    }
    return true;
}
