// Takes the outputs of each stage to the next one, or to primitives, or to the table.
#include "geometry/geometry.h"

#include "base/keep.h"
#include "streams/host.h"

Stream stream_create(size_t count) {
    return (Stream){.records = KEEP(Record, count), .doubts = KEEP(bool, count)};
}

static Stream given_stream(const Render *render, Part part) {
    const Section *section = &render->scene->table->sections[part];
    return (Stream){.records = render_record(render, part, 0, 0),
                    .doubts = KEEP(bool, (size_t)section->groups * section->per_group)};
}

static void assemble(Render *render, const Record *records, uint32_t given_layer) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    unsigned corners = topologies[drawing->topology].corners, step = topologies[drawing->topology].step;
    for (uint32_t id = 0; id * step + corners <= drawing->vertex_count; id++) {
        const Record *first = records + (size_t)id * step;
        Assembled primitive = {{first}, corners, id, given_layer + first->words[WORD_LAYER].u};
        // Every other triangle of a strip is turned over, so that all face the same way.
        bool is_turned = drawing->topology == TOPOLOGY_TRIANGLE_STRIP && id % 2;
        for (unsigned corner = 1; corner < corners; corner++)
            primitive.vertices[corner] = first + (is_turned ? corners - corner : corner);
        render_add_primitive(render, primitive);
    }
}

// The table has a vertex under its index, and the views of an instance next to each other.
static void keep_vertices(Render *render, const Stream *vertices) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    size_t at = 0;
    for (uint32_t instance = 0; instance < drawing->instance_count; instance++)
        for (uint32_t view = render->first_view; view < render->first_view + render->view_count; view++)
            for (uint32_t i = 0; i < drawing->vertex_count; i++, at++)
                render_keep(render, KEPT_VERTICES, instance * drawing_views(drawing) + view - drawing->first_view,
                            drawing_index(drawing, i), &vertices->records[at], vertices->doubts[at]);
}

static void keep_patches(Render *render, const Patches *patches) {
    for (uint32_t patch = 0; patch < patches->count; patch++) {
        bool doubt = patches->constants.doubts[patch];
        render_keep(render, KEPT_PATCHES, patch, 0, &patches->constants.records[patch], doubt);
        for (uint32_t point = 0; point < patches->size; point++)
            render_keep(render, KEPT_VERTICES, patch, point, &patches->points.records[patch * patches->size + point],
                        doubt);
    }
}

static bool run_tessellation(Render *render, const Stream *vertices) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    const Program *const *programs = render->stages->programs;
    Patches patches = {.count = drawing->vertex_count / drawing->patch_size};
    if (!programs[STAGE_CONTROL]) {
        patches.size = drawing->patch_size;
        patches.quads = chain_patch_shape(render->stages->chain).quads;
        patches.points = *vertices;
        patches.constants = given_stream(render, GIVEN_PATCHES);
    } else if (!control_patches(render, vertices, &patches)) {
        return false;
    }
    if (chain_assembles(render->stages->chain))
        return subdivide_patches(render, &patches);
    if (programs[STAGE_EVALUATION])
        return evaluate_patches(render, &patches);
    keep_patches(render, &patches);
    return true;
}

static bool run_stages(Render *render) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    const Program *const *programs = render->stages->programs;
    if (programs[STAGE_TASK] || programs[STAGE_MESH])
        return shade_meshes(render);

    if (programs[STAGE_GEOMETRY] && programs[STAGE_GEOMETRY]->shader->entry->stage == MSL_MESH)
        return emit_as_meshes(render);

    Stream vertices = {0};
    if (!programs[STAGE_VERTEX])
        vertices = given_stream(render, GIVEN_VERTICES);
    else if (!shade_vertices(render, &vertices))
        return false;
    if (drawing->topology == TOPOLOGY_PATCH_LIST)
        return run_tessellation(render, &vertices);
    if (chain_assembles(render->stages->chain))
        return assemble_in_kernels(render, host_draw(drawing), &vertices);

    if (!programs[STAGE_FRAGMENT])
        keep_vertices(render, &vertices);
    else if (!programs[STAGE_VERTEX])
        for (uint32_t view = 0; view < render->view_count; view++)
            assemble(render, vertices.records, view);
    else
        for (size_t instance = 0; instance < (size_t)drawing->instance_count * render->view_count; instance++)
            assemble(render, vertices.records + instance * drawing->vertex_count, 0);
    return true;
}

static void keep_primitives(Render *render) {
    Record draw = {0};
    bool doubt = render->undefined_vertices;
    draw.words[WORD_PRIMITIVE_COUNT].u = (uint32_t)render->primitive_count;
    render_keep(render, KEPT_THREADGROUPS, 0, 0, &draw, doubt);
    for (uint32_t i = 0; i < render->primitive_count; i++) {
        const Assembled *primitive = &render->primitives[i];
        render_keep(render, KEPT_PRIMITIVES, i, 0, primitive->vertices[0], doubt);
        for (uint32_t corner = 0; corner < primitive->count; corner++)
            render_keep(render, KEPT_VERTICES, i, corner, primitive->vertices[corner], doubt);
    }
}

// A vertex shader with transform feedback has drawn each vertex as a point.
static void keep_points(Render *render) {
    Stream vertices = stream_create(render->primitive_count);
    for (size_t i = 0; i < render->primitive_count; i++) {
        vertices.records[i] = *render->primitives[i].vertices[0];
        vertices.doubts[i] = render->undefined_vertices;
    }
    if (render->primitive_count)
        keep_vertices(render, &vertices);
}

bool geometry_run(Render *render) {
    const Chain *chain = render->stages->chain;
    if (!run_stages(render))
        return false;
    if (chain_last(chain) == STAGE_GEOMETRY && render->table)
        keep_primitives(render);
    else if (chain_last(chain) == STAGE_VERTEX && chain_captures(chain) && render->table)
        keep_points(render);
    return true;
}
