// A draw from end to end. For each render pass, the stages before the rasteriser make a list of primitives, and the
// fragment stage then shades them.
#include "draw/render.h"

#include "base/keep.h"
#include "geometry/geometry.h"
#include "host/bind.h"
#include "runtime/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool render_set_buffer(const Shader *shader, void **arguments, SmeltAuxKind kind, void *bytes) {
    const SmeltAuxBuffer *aux = shader->reflection ? smelt_result_find_aux_buffer(shader->reflection, kind) : NULL;
    for (size_t i = 0; aux && i < shader->entry->parameter_count; i++) {
        const MslAttribute *slot = msl_attribute(&shader->entry->parameters[i], "buffer");
        if (slot && slot->value == aux->slot->index)
            *(void **)arguments[i] = bytes;
    }
    return aux;
}

void *allocate_unset(const char *name, size_t size) {
    return memset(memory_allocate(name, size), UNSET_BYTE, size);
}

void **render_begin_stage(Render *render, Stage stage) {
    const Shader *shader = render->stages->programs[stage]->shader;
    machine_finish_pass(&render->machine);
    render->machine.has_quads = stage == STAGE_FRAGMENT;
    void **arguments = bind_shader(&render->device, shader);
    const uint32_t views[] = {render->first_view, render->view_count};
    render_set_buffer(shader, arguments, SMELT_AUX_VIEW_MASK,
                      memcpy(memory_allocate("the buffer of views", sizeof views), views, sizeof views));
    return arguments;
}

bool render_function(Render *render, Stage stage, const MslEntry *function, Lane *lanes, size_t count, bool *doubt) {
    render->machine.float_exception = false;
    bool finished =
        lanes_run(&render->machine, program_function(render->stages->programs[stage], function), lanes, count);
    *doubt = render->machine.float_exception;
    render->undefined_vertices |= *doubt && stage != STAGE_FRAGMENT;
    return finished;
}

bool render_lanes(Render *render, Stage stage, Lane *lanes, size_t count, bool *doubt) {
    return render_function(render, stage, render->stages->programs[stage]->shader->entry, lanes, count, doubt);
}

bool render_fail_at(Render *render, const char *format, ...) {
    Fault *fault = &render->machine.fault;
    char place[sizeof fault->message / 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    size_t length = strlen(fault->message);
    snprintf(fault->message + length, sizeof fault->message - length, " (%s)", place);
    return false;
}

Record *render_record(const Render *render, Part part, uint32_t group, uint32_t item) {
    return render->table + section_record(&render->scene->table->sections[part], group, item);
}

void render_keep(Render *render, Part part, uint32_t group, uint32_t item, const Record *record, bool doubt) {
    const Section *section = &render->scene->table->sections[part];
    if (group >= section->groups || item >= section->per_group)
        return;
    size_t number = section_record(section, group, item);
    memcpy(&render->table[number], record, section->span * sizeof *record);
    render->flags[number] = OUTPUT_DRAWN | (doubt ? OUTPUT_UNDEFINED : 0);
}

void render_add_primitive(Render *render, Assembled primitive) {
    *KEEP_PUSH(render->primitives, render->primitive_count) = primitive;
}

static bool render_pass(Render *render, uint32_t first_view, uint32_t view_count) {
    render->first_view = first_view;
    render->view_count = view_count;
    render->primitives = NULL;
    render->primitive_count = 0;
    return geometry_run(render) && (!render->stages->programs[STAGE_FRAGMENT] || shade_primitives(render));
}

bool render(Render *render) {
    const Scene *scene = render->scene;
    const Drawing *drawing = &scene->pipeline->drawing;
    const Buffer *table = scene->table ? scene->table->resource.buffer : NULL;
    scene_size(scene, render->size);
    size_t pixels = (size_t)render->size[0] * render->size[1] * render->size[2];
    render->flags = KEEP(uint8_t, pixels || !table ? pixels : table->size / sizeof(Record));
    render->device = device_create(scene->pipeline, render->machine.other_garbage);
    render->table = table ? device_buffer(&render->device, table, 0) : NULL;

    uint32_t together = scene_views_are_instances(render->stages->chain, drawing) ? drawing->view_count : 1;
    for (uint32_t view = 0; view < drawing_views(drawing); view += together)
        if (!render_pass(render, drawing->first_view + view, together))
            return false;
    device_download(&render->device);
    return true;
}
