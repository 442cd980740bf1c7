// The steps of "The kernel form" and "Transform feedback" in docs/geometry.md.
#include "base/keep.h"
#include "geometry/buffers.h"
#include "host/grid.h"
#include "runtime/memory.h"
#include "streams/host.h"

#include <string.h>

// Few draws have a multiple of this many threads, so a kernel gets surplus ones.
enum { THREADGROUP_WIDTH = 7 };
enum { MAX_DRAWN_VERTICES = 1 << 22 };

// What the last kernel before the rasteriser has left.
typedef struct {
    Render *render;
    const Shader *shader;
    const SmeltGeometryInfo *info;
    SmeltDraw *draw;
    uint8_t *bytes;
    uint64_t threads;
} Batch;

SmeltDraw *host_draw(const Drawing *drawing) {
    SmeltTopology topology = (SmeltTopology)topologies[drawing->topology].vulkan;
    SmeltDraw *draw = allocate_unset("the draw's parameters", sizeof *draw);
    draw->topology = topology;
    draw->vertex_count = drawing->vertex_count;
    draw->primitive_count = smelt_primitive_count(topology, drawing->vertex_count);
    draw->instance_count = drawing->instance_count;
    return draw;
}

bool host_dispatch(Render *render, const Shader *shader, const MslEntry *kernel, void **arguments, uint64_t threads,
                   uint32_t width) {
    width = width ? width : THREADGROUP_WIDTH;
    Grid grid = grid_create(kernel, arguments, (uint32_t[]){width, 1, 1},
                            (uint32_t[]){(uint32_t)((threads + width - 1) / width), 1, 1}, render->machine.simd_width);
    machine_finish_pass(&render->machine);
    for (uint64_t turn = 0; turn < grid_group_count(&grid); turn++) {
        uint64_t group = grid_enter(&grid, turn, render->machine.schedule);
        if (!render_function(render, shader->stage, kernel, grid.lanes, width, &(bool){false}))
            return render_fail_at(render, "thread %zu of %s", (size_t)group * width + render->machine.fault.lane,
                                  kernel->name);
    }
    machine_finish_pass(&render->machine);
    return true;
}

void host_set_slot(Slots *slots, const Shader *shader, SmeltAuxKind kind, void *bytes) {
    const SmeltAuxBuffer *aux = smelt_result_find_aux_buffer(shader->reflection, kind);
    if (aux)
        slots->buffers[aux->slot->index] = bytes;
}

static Slots slots_of(const Batch *batch) {
    Slots slots = {0};
    host_set_slot(&slots, batch->shader, SMELT_AUX_INDIRECT_PARAMS, batch->draw);
    host_set_slot(&slots, batch->shader, SMELT_AUX_OUTPUT, batch->bytes);
    return slots;
}

// ---- The geometry kernel

// Made-up vertices come as records alone.
static uint8_t *input_buffer(const Batch *batch, const Stream *vertices) {
    if (vertices->bytes)
        return vertices->bytes;
    size_t count = (size_t)batch->draw->vertex_count * batch->draw->instance_count;
    size_t stride = smelt_result_stage_info(batch->shader->reflection)->input_stride;
    uint8_t *bytes = allocate_unset("the buffer of vertices", count * stride);
    for (size_t i = 0; i < count; i++)
        buffer_write_inputs(batch->shader, SMELT_RATE_VERTEX, &vertices->records[i], bytes + i * stride);
    return bytes;
}

static bool emit(Batch *batch, const Stream *vertices) {
    const Shader *shader = batch->shader;
    const SmeltStageInfo *stage = smelt_result_stage_info(shader->reflection);
    if (batch->threads * stage->max_vertices > MAX_DRAWN_VERTICES)
        stop(EXIT_UNDECIDED, "the simulator makes room for at most %d emitted vertices", MAX_DRAWN_VERTICES);
    batch->bytes = allocate_unset("the buffer of emitted vertices", batch->threads * stage->output_stride);
    void **arguments = render_begin_stage(batch->render, STAGE_GEOMETRY);
    render_set_buffer(shader, arguments, SMELT_AUX_INDIRECT_PARAMS, batch->draw);
    render_set_buffer(shader, arguments, SMELT_AUX_INPUT, input_buffer(batch, vertices));
    render_set_buffer(shader, arguments, SMELT_AUX_OUTPUT, batch->bytes);
    return host_dispatch(batch->render, shader, shader->entry, arguments, batch->threads, 0);
}

// ---- Transform feedback

static bool capture(const Batch *batch) {
    Render *render = batch->render;
    const Drawing *drawing = &render->scene->pipeline->drawing;
    if (!batch->info->count_function || !batch->info->capture_function)
        stop(EXIT_FAILED, "%s: reflection names no functions for its transform feedback", batch->shader->path);
    FeedbackCounts *counts = device_buffer(&render->device, drawing->feedback_counts, 0);
    SmeltFeedback *state = allocate_unset("the state of feedback", sizeof *state);
    Slots slots = slots_of(batch);
    slots.buffers[SMELT_FEEDBACK_STATE_SLOT] = state;
    for (size_t i = 0; i < SMELT_FEEDBACK_BUFFERS; i++) {
        const Buffer *buffer = drawing->feedback[i];
        slots.buffers[i] = buffer ? device_buffer(&render->device, buffer, 0) : NULL;
        state->size[i] = buffer ? (uint32_t)buffer->size : SMELT_NONE;
        state->offset[i] = counts->offsets[i];
        state->generated[i] = counts->generated[i];
        state->written[i] = counts->written[i];
    }
    const MslEntry *count = shader_added_function(batch->shader, batch->info->count_function);
    const MslEntry *copy = shader_added_function(batch->shader, batch->info->capture_function);
    uint32_t scan_threads = batch->info->scan_threads;
    if (!host_dispatch(render, batch->shader, count, slots_arguments(&slots, count), scan_threads, scan_threads) ||
        !host_dispatch(render, batch->shader, copy, slots_arguments(&slots, copy), batch->threads, 0))
        return false;
    memcpy(counts->offsets, state->offset, sizeof counts->offsets);
    memcpy(counts->generated, state->generated, sizeof counts->generated);
    memcpy(counts->written, state->written, sizeof counts->written);
    return true;
}

// ---- The draw function

typedef struct {
    const Batch *batch;
    const MslEntry *function;
    Ports inputs;
    Lane lane;
} Drawer;

static bool shade_vertex(Drawer *drawer, uint32_t vertex, uint32_t instance, Record *record) {
    Render *render = drawer->batch->render;
    for_each_port (port, drawer->inputs)
        if (port_is(port, "vertex_id instance_id"))
            port_store(port, drawer->lane.arguments[port->parameter],
                       &(Word){.u = port_is(port, "vertex_id") ? vertex : instance});
    if (!render_function(render, drawer->batch->shader->stage, drawer->function, &drawer->lane, 1, &(bool){false}))
        return render_fail_at(render, "vertex %u of %s", vertex, drawer->function->name);
    ports_load_record(render->stages->outputs, drawer->lane.result, record);
    return true;
}

// This is where the primitives go that a thread has not emitted. Options that move the position may change its z.
static bool is_clipped_away(const Record *vertex) {
    const Word *position = &vertex->words[WORD_POSITION];
    return position[0].f == 0 && position[1].f == 0 && position[3].f == -1;
}

static bool draw_primitive(Drawer *drawer, uint32_t id, uint32_t instance, uint32_t corners) {
    Record vertices[3] = {0};
    bool is_drawn = drawer->batch->shader->stage != STAGE_GEOMETRY;
    for (uint32_t corner = 0; corner < corners; corner++) {
        if (!shade_vertex(drawer, id * corners + corner, instance, &vertices[corner]))
            return false;
        is_drawn |= !is_clipped_away(&vertices[corner]);
    }
    if (!is_drawn)
        return true;
    const Record *copy = memcpy(KEEP(Record, corners), vertices, corners * sizeof *vertices);
    Assembled primitive = {.count = corners, .id = id, .layer = copy->words[WORD_LAYER].u};
    for (uint32_t corner = 0; corner < corners; corner++)
        primitive.vertices[corner] = &copy[corner];
    render_add_primitive(drawer->batch->render, primitive);
    return true;
}

static bool draw_list(const Batch *batch, uint64_t primitives, uint32_t corners, uint32_t instances) {
    const MslEntry *function = drawing_function(batch->shader);
    if (!function)
        return true;
    if (corners < 1 || corners > 3)
        stop(EXIT_FAILED, "%s: reflection gives a primitive %u vertices", batch->shader->path, corners);
    Slots slots = slots_of(batch);
    host_set_slot(&slots, batch->shader, SMELT_AUX_REVERSED_DEPTH,
                  memory_allocate("the mask of reversed depths", sizeof(uint32_t)));
    Drawer drawer = {
        batch,
        function,
        ports_of_inputs(function),
        {ports_arguments(function, slots_arguments(&slots, function)), KEEP(uint8_t, function->result->size), false}};
    for (uint32_t instance = 0; instance < instances; instance++)
        for (uint32_t id = 0; id < primitives; id++)
            if (!draw_primitive(&drawer, id, instance, corners))
                return false;
    return true;
}

bool assemble_in_kernels(Render *render, SmeltDraw *draw, const Stream *vertices) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    const Shader *shader = render->stages->programs[chain_last_before_raster(render->stages->chain)]->shader;
    const SmeltStageInfo *stage = smelt_result_stage_info(shader->reflection);
    Batch batch = {render, shader, smelt_result_geometry_info(shader->reflection), draw, .bytes = vertices->bytes};
    if (!batch.info)
        stop(EXIT_FAILED, "%s: reflection says nothing of its geometry", shader->path);
    batch.threads = (uint64_t)draw->primitive_count * draw->instance_count * batch.info->invocations;
    if ((shader->stage == STAGE_GEOMETRY && !emit(&batch, vertices)) || (drawing->feedback_counts && !capture(&batch)))
        return false;
    if (drawing->feedback_counts && !render->stages->programs[STAGE_FRAGMENT])
        return true;
    if (shader->stage == STAGE_GEOMETRY)
        return draw_list(&batch, batch.threads * stage->max_primitives, stage->vertices_per_primitive, 1);
    uint32_t corners =
        shader->stage == STAGE_VERTEX ? topologies[drawing->topology].corners : stage->vertices_per_primitive;
    return draw_list(&batch, draw->primitive_count, corners, draw->instance_count);
}
