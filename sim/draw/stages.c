// What Metal does when it creates a render pipeline.
#include "base/keep.h"
#include "geometry/geometry.h"

#include <inttypes.h>

static const Program *build(const Shader *shader) {
    Program *program = KEEP(Program, 1);
    *program = program_build(shader);
    return program;
}

const MslEntry *drawing_function(const Shader *shader) {
    const SmeltGeometryInfo *info = shader->reflection ? smelt_result_geometry_info(shader->reflection) : NULL;
    if (!info || shader->entry->stage != MSL_KERNEL)
        return shader->entry;
    return info->draw_function ? shader_added_function(shader, info->draw_function) : NULL;
}

static void find_outputs(Stages *stages, const Shader *shader) {
    const MslVariable *mesh = entry_parameter_of_class(shader->entry, "mesh");
    if (shader->stage == STAGE_VERTEX && msl_entry_attribute(shader->entry, "patch"))
        stop(EXIT_UNDECIDED, "%s: an evaluation shader must be SPIR-V, as MSL does not say how to tessellate",
             shader->path);
    if (!drawing_function(shader))
        return;
    stages->outputs = mesh ? ports_of_type(mesh->type->type_arguments[0]) : ports_of_outputs(drawing_function(shader));
    if (mesh)
        stages->primitive_outputs = ports_of_type(mesh->type->type_arguments[1]);
    for_each_port (port, stages->outputs)
        stages->clip_count += port_is(port, "clip_distance") ? port_length(port) : 0;
}

Stages stages_create(const Chain *chain) {
    Stages stages = {.chain = chain};
    Stage before_raster = chain_last_before_raster(chain);
    const Shader *geometry = before_raster == STAGE_COUNT ? NULL : chain->shaders[before_raster];
    const Shader *fragment = chain->shaders[STAGE_FRAGMENT];
    if (geometry)
        find_outputs(&stages, geometry);
    if (fragment) {
        stages.inputs = ports_of_inputs(fragment->entry);
        stages.colors = ports_of_outputs(fragment->entry);
    }

    // A vertex function that returns nothing turns rasterisation off.
    if (geometry && fragment && geometry->entry->stage != MSL_MESH && stages.outputs.count == 0)
        stop(EXIT_FAILED, "the stages do not link: '%s' returns nothing", geometry->entry->name);
    if (geometry && fragment) {
        ports_link(stages.outputs, stages.primitive_outputs, stages.inputs);
    } else if (geometry) {
        ports_place_by_location(stages.outputs, geometry);
        ports_place_by_location(stages.primitive_outputs, geometry);
    } else if (fragment) {
        ports_place_by_location(stages.inputs, fragment);
    }
    for_each_stage(stage, chain) stages.programs[stage] = build(chain->shaders[stage]);
    return stages;
}

Stages stages_with_vertices_of(const Stages *stages, const Chain *chain) {
    Stages other = *stages;
    other.chain = chain;
    other.programs[STAGE_VERTEX] = build(chain->shaders[STAGE_VERTEX]);
    return other;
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
    const Shader *vertex = stages->chain->shaders[STAGE_VERTEX];
    Ports attributes = vertex ? ports_of_inputs(vertex->entry) : (Ports){0};
    for_each_port (port, attributes)
        if (port_is(port, "attribute"))
            validate_attribute(vertex, port, drawing);
    for_each_port (port, stages->colors) {
        if (port_is(port, "color") && (size_t)port->index < drawing->target_count)
            validate_color(port, drawing->targets[port->index]);
        if (port_is(port, "depth") && !drawing->depth)
            stop(EXIT_FAILED, "the fragment function writes depth, but the pipeline has no DepthBuffer");
    }
}
