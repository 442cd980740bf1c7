// What Metal does when it creates a render pipeline.
#include "base/keep.h"
#include "draw/render.h"

#include <inttypes.h>

static const Program *build(const Shader *shader) {
    Program *program = KEEP(Program, 1);
    *program = program_build(shader);
    return program;
}

Stages stages_create(const Shader *vertex, const Shader *fragment) {
    Stages stages = {0};
    if (vertex) {
        if (msl_entry_attribute(vertex->entry, "patch"))
            stop(EXIT_UNDECIDED, "the rasteriser lacks tessellation");
        stages.attributes = ports_of_inputs(vertex->entry);
        stages.outputs = ports_of_outputs(vertex->entry);
    }
    if (fragment) {
        stages.inputs = ports_of_inputs(fragment->entry);
        stages.colors = ports_of_outputs(fragment->entry);
    }
    for_each_port (port, stages.outputs)
        stages.clip_count += port_is(port, "clip_distance") ? port_length(port) : 0;

    // A vertex function that returns nothing turns rasterisation off.
    if (vertex && fragment && stages.outputs.count == 0)
        stop(EXIT_FAILED, "the stages do not link: '%s' returns nothing", vertex->entry->name);
    if (vertex && fragment)
        ports_link(stages.outputs, stages.inputs);
    else if (vertex)
        ports_place_by_location(stages.outputs, vertex);
    else
        ports_place_by_location(stages.inputs, fragment);
    stages.vertex = vertex ? build(vertex) : NULL;
    stages.fragment = fragment ? build(fragment) : NULL;
    return stages;
}

static void validate_attribute(const Shader *shader, const Port *port, const Drawing *drawing) {
    uint32_t location = attribute_location(shader, port);
    if (location >= drawing->attribute_count) {
        if (!msl_attribute(port->variable, "function_constant"))
            stop(EXIT_FAILED, "vertex attribute '%s' (%" PRId64 ") is missing from the pipeline's VertexAttributes",
                 port->variable->name, port->index);
    } else if (!port_is_float(port) && drawing->attributes[location].scalar.kind == SCALAR_FLOAT) {
        stop(EXIT_FAILED, "vertex attribute '%s' (%" PRId64 ") is a %s, which cannot be read from floats",
             port->variable->name, port->index, port->value->name);
    }
}

static void validate_color(const Port *port, const Buffer *target) {
    if (port_is_float(port) == texel_is_integer(target->texel))
        stop(EXIT_FAILED, "fragment output '%s' is a %s, which does not fit the format %s of target '%s'",
             port->variable->name, port->value->name, target->texel->name, target->name);
    if (port_length(port) < texel_channels(target->texel))
        stop(EXIT_FAILED, "fragment output '%s' is a %s, which has too few components for the format %s of target '%s'",
             port->variable->name, port->value->name, target->texel->name, target->name);
}

void stages_validate(const Stages *stages, const Drawing *drawing) {
    for_each_port (port, stages->attributes)
        if (port_is(port, "attribute"))
            validate_attribute(stages->vertex->shader, port, drawing);
    for_each_port (port, stages->colors) {
        if (port_is(port, "color") && (size_t)port->index < drawing->target_count)
            validate_color(port, drawing->targets[port->index]);
        if (port_is(port, "depth") && !drawing->depth)
            stop(EXIT_FAILED, "the fragment function writes depth, but the pipeline has no DepthBuffer");
    }
}
