// Fetches the attributes of each vertex and runs the vertex stage: a vertex function that returns its outputs, one
// that writes them to a buffer, or a kernel that does.
#include "base/keep.h"
#include "geometry/buffers.h"
#include "geometry/geometry.h"
#include "host/grid.h"

#include <string.h>

// Few draws have a multiple of this many vertices, so a kernel gets surplus threads.
static const uint32_t kernel_group_size[3] = {5, 1, 1};

typedef struct {
    Render *render;
    const Drawing *drawing;
    const Shader *shader;
    Ports inputs;
    void **resources;
    uint32_t instance_count; // of all views
    Stream *vertices;
} VertexPass;

uint32_t attribute_location(const Shader *shader, const Port *port) {
    if (shader->reflection && smelt_options_get(shader->options, SMELT_OPTION_D3D_VERTEX_ATTRIBUTES))
        for (size_t i = 0; i < smelt_result_input_count(shader->reflection); i++)
            if (smelt_result_input_at(shader->reflection, i)->slot == port->index)
                return smelt_result_input_at(shader->reflection, i)->location;
    return (uint32_t)port->index;
}

// Channels that the attribute lacks read as (0, 0, 0, 1).
static void fetch(const Drawing *drawing, const Port *port, uint32_t location, uint32_t vertex, Word words[4]) {
    if (location >= drawing->attribute_count)
        return;
    const VertexAttribute *attribute = &drawing->attributes[location];
    const uint8_t *bytes = drawing->vertices->bytes + (size_t)vertex * drawing->vertices->stride + attribute->offset;
    for (size_t i = 0; i < 4; i++) {
        double value = i == 3;
        if (i < attribute->channels)
            value =
                scalar_to_double(attribute->scalar, scalar_load(attribute->scalar, bytes + i * attribute->scalar.size));
        if (port_is_float(port))
            words[i].f = (float)value;
        else
            words[i].u = (uint32_t)(int64_t)value;
    }
}

// `position` counts the vertices of the draw. A kernel's own built-ins are left to its grid.
static void set_inputs(const VertexPass *pass, void **arguments, uint32_t position, uint32_t instance) {
    const Drawing *drawing = pass->drawing;
    uint32_t vertex = drawing->first_vertex + drawing_index(drawing, position);
    for_each_port (port, pass->inputs) {
        Word words[4] = {0};
        if (port_is(port, "attribute"))
            fetch(drawing, port, attribute_location(pass->shader, port), vertex, words);
        else if (port_is(port, "vertex_id base_vertex"))
            words[0].u = port_is(port, "vertex_id") ? vertex : drawing->first_vertex;
        else if (port_is(port, "instance_id base_instance"))
            words[0].u = drawing->first_instance + (port_is(port, "instance_id") ? instance : 0);
        else if (port_is(port, "amplification_count amplification_id"))
            words[0].u = port_is(port, "amplification_count");
        else
            continue;
        port_store(port, arguments[port->parameter], words);
    }
}

static bool run_function(const VertexPass *pass) {
    Render *render = pass->render;
    const MslEntry *entry = pass->shader->entry;
    Lane lane = {.arguments = ports_arguments(entry, pass->resources), .result = KEEP(uint8_t, entry->result->size)};
    size_t count = (size_t)pass->drawing->vertex_count * pass->instance_count;
    for (size_t turn = 0; turn < count; turn++) {
        size_t index = schedule_item(render->machine.schedule, turn, count);
        uint32_t position = (uint32_t)(index % pass->drawing->vertex_count);
        uint32_t instance = (uint32_t)(index / pass->drawing->vertex_count);
        set_inputs(pass, lane.arguments, position, instance);
        if (!render_lanes(render, STAGE_VERTEX, &lane, 1, &pass->vertices->doubts[index]))
            return render_fail_at(render, "vertex %u, instance %u", position, instance);
        if (entry->result->kind != MSL_VOID)
            ports_load_record(render->stages->outputs, lane.result, &pass->vertices->records[index]);
    }
    return true;
}

// The function writes a vertex's record under its index. The next stage wants them in the order of the draw.
static bool run_capturing_function(const VertexPass *pass) {
    const Drawing *drawing = pass->drawing;
    size_t stride = pass->vertices->stride;
    uint32_t *per_instance = allocate_unset("the draw's parameters", sizeof(uint32_t));
    *per_instance = drawing_highest_index(drawing) + 1;
    uint8_t *captured = allocate_unset("the buffer of vertices", (size_t)*per_instance * pass->instance_count * stride);
    render_set_buffer(pass->shader, pass->resources, SMELT_AUX_INDIRECT_PARAMS, per_instance);
    render_set_buffer(pass->shader, pass->resources, SMELT_AUX_OUTPUT, captured);
    if (!run_function(pass))
        return false;
    for (size_t instance = 0; instance < pass->instance_count; instance++)
        for (uint32_t i = 0; i < drawing->vertex_count; i++)
            memcpy(pass->vertices->bytes + (instance * drawing->vertex_count + i) * stride,
                   captured + (instance * *per_instance + drawing_index(drawing, i)) * stride, stride);
    return true;
}

static bool run_kernel(const VertexPass *pass) {
    Render *render = pass->render;
    const Drawing *drawing = pass->drawing;
    uint32_t width = kernel_group_size[0], columns = (drawing->vertex_count + width - 1) / width;
    render_set_buffer(pass->shader, pass->resources, SMELT_AUX_OUTPUT, pass->vertices->bytes);
    if (drawing->indices)
        render_set_buffer(pass->shader, pass->resources, SMELT_AUX_INDICES,
                          device_buffer(&render->device, drawing->indices, 0));
    Grid grid = grid_create(pass->shader->entry, pass->resources, kernel_group_size,
                            (uint32_t[]){columns, pass->instance_count, 1}, render->machine.simd_width);
    grid.region =
        (Region){{drawing->first_vertex, drawing->first_instance}, {drawing->vertex_count, pass->instance_count, 1}};

    for (uint64_t turn = 0; turn < grid_group_count(&grid); turn++) {
        uint64_t group = grid_enter(&grid, turn, render->machine.schedule);
        uint32_t first = (uint32_t)(group % columns) * width, instance = (uint32_t)(group / columns);
        uint32_t count = drawing->vertex_count - first < width ? drawing->vertex_count - first : width;
        for (uint32_t thread = 0; thread < count; thread++)
            set_inputs(pass, grid.lanes[thread].arguments, first + thread, instance);
        bool doubt = false;
        if (!render_lanes(render, STAGE_VERTEX, grid.lanes, width, &doubt))
            return render_fail_at(render, "vertex %zu, instance %u", first + render->machine.fault.lane, instance);
        memset(&pass->vertices->doubts[(size_t)instance * drawing->vertex_count + first], doubt, count);
    }
    return true;
}

bool shade_vertices(Render *render, Stream *vertices) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    const Shader *shader = render->stages->programs[STAGE_VERTEX]->shader;
    VertexPass pass = {render,
                       drawing,
                       shader,
                       ports_of_inputs(shader->entry),
                       render_begin_stage(render, STAGE_VERTEX),
                       drawing->instance_count * render->view_count,
                       vertices};
    size_t count = (size_t)drawing->vertex_count * pass.instance_count;
    *vertices = stream_create(count);
    vertices->stride = shader->reflection ? smelt_result_stage_info(shader->reflection)->output_stride : 0;
    if (shader->entry->stage == MSL_VERTEX && !vertices->stride)
        return run_function(&pass);

    vertices->bytes = allocate_unset("the buffer of vertices", count * vertices->stride);
    if (!(shader->entry->stage == MSL_KERNEL ? run_kernel(&pass) : run_capturing_function(&pass)))
        return false;
    for (size_t i = 0; i < count; i++)
        buffer_read_outputs(shader, SMELT_RATE_VERTEX, vertices->bytes + i * vertices->stride, &vertices->records[i]);
    return true;
}
