// A draw from end to end: vertices, then primitives in order, each as quads of fragments.
#include "draw/render.h"

#include "base/keep.h"

bool render_lanes(Render *render, const Program *program, Lane *lanes, size_t count, bool *doubt) {
    Machine *machine = &render->machine;
    // The machine keeps only its first doubt, so an earlier one steps aside.
    Fault earlier = machine->doubt;
    machine->doubt.kind = FAULT_NONE;
    machine->float_exception = false;
    bool finished = lanes_run(machine, program->thunk, lanes, count);
    *doubt = machine->float_exception;
    render->any_undefined |= *doubt;
    if (earlier.kind)
        machine->doubt = earlier;
    else
        render->in_doubt = program;
    if (!finished)
        render->at_fault = program;
    return finished;
}

static uint32_t primitive_count(const Drawing *drawing) {
    switch (drawing->topology) {
    case TOPOLOGY_TRIANGLE_LIST: return drawing->vertex_count / 3;
    case TOPOLOGY_TRIANGLE_STRIP: return drawing->vertex_count > 2 ? drawing->vertex_count - 2 : 0;
    default: return drawing->vertex_count;
    }
}

static bool assemble(const Render *render, const Record *records, uint32_t index, Primitive *primitive) {
    Topology topology = render->scene->pipeline->drawing.topology;
    if (topology == TOPOLOGY_POINT_LIST)
        return primitive_from_point(primitive, &records[index], render->size);
    // Every other triangle of a strip is turned over, so that all face the same way.
    uint32_t turned = topology == TOPOLOGY_TRIANGLE_STRIP && index % 2;
    const Record *first = records + (topology == TOPOLOGY_TRIANGLE_STRIP ? index : 3 * (size_t)index);
    const Record *const vertices[3] = {first, first + 1 + turned, first + 2 - turned};
    return primitive_from_triangle(primitive, vertices, render->size);
}

static bool shade_primitive(Quads *quads) {
    const Render *render = quads->render;
    const Primitive *primitive = quads->primitive;
    uint32_t left = primitive->first[0] / 2;
    uint32_t top = primitive->first[1] / 2;
    uint32_t columns = (primitive->end[0] + 1) / 2 - left;
    uint32_t count = columns * ((primitive->end[1] + 1) / 2 - top);
    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t quad = render->machine.schedule == SCHEDULE_BACKWARD ? count - 1 - turn : turn;
        if (!shade_quad(quads, 2 * (left + quad % columns), 2 * (top + quad / columns)))
            return false;
    }
    return true;
}

static bool shade_primitives(Render *render, Device *device, const Record *records) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    Quads quads = quads_create(render, device);
    Primitive primitive;
    quads.primitive = &primitive;
    for (size_t instance = 0; instance < drawing->instance_count; instance++)
        for (quads.primitive_id = 0; quads.primitive_id < primitive_count(drawing); quads.primitive_id++)
            if (assemble(render, records + instance * drawing->vertex_count, quads.primitive_id, &primitive) &&
                !shade_primitive(&quads))
                return false;
    return true;
}

bool render(Render *render) {
    const Scene *scene = render->scene;
    const Drawing *drawing = &scene->pipeline->drawing;
    scene_size(scene, render->size);
    size_t record_count = (size_t)drawing->vertex_count * drawing->instance_count;
    render->flags = KEEP(uint8_t, render->stages->fragment ? (size_t)render->size[0] * render->size[1] : record_count);

    Device device = device_create(scene->pipeline, render->machine.other_garbage);
    Record *records = scene->records ? device_buffer(&device, scene->records->buffer, 0) : KEEP(Record, record_count);
    if (render->stages->vertex && !shade_vertices(render, &device, records))
        return false;
    if (render->stages->fragment && !shade_primitives(render, &device, records))
        return false;
    device_download(&device);
    return true;
}
