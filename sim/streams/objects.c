// The steps of "The mesh form" in docs/geometry.md.
#include "base/keep.h"
#include "geometry/buffers.h"
#include "geometry/meshes.h"
#include "streams/host.h"

#include <string.h>

static SmeltFetchFormat fetch_format(const VertexAttribute *attribute) {
    // Each is indexed by TexelKind.
    static const SmeltFetchFormat of_32_bits[] = {
        [TEXEL_FLOAT] = SMELT_FETCH_FLOAT32, [TEXEL_SINT] = SMELT_FETCH_SINT32, SMELT_FETCH_UINT32};
    static const SmeltFetchFormat of_16_bits[] = {SMELT_FETCH_FLOAT16, SMELT_FETCH_UNORM16, SMELT_FETCH_SNORM16,
                                                  SMELT_FETCH_SINT16, SMELT_FETCH_UINT16};
    static const SmeltFetchFormat of_8_bits[] = {
        [TEXEL_UNORM] = SMELT_FETCH_UNORM8, SMELT_FETCH_SNORM8, SMELT_FETCH_SINT8, SMELT_FETCH_UINT8};
    const TexelFormat *format = attribute->format;
    ScalarKind scalar = attribute->scalar.kind;
    TexelKind kind = format                   ? format->kind
                     : scalar == SCALAR_FLOAT ? TEXEL_FLOAT
                     : scalar == SCALAR_INT   ? TEXEL_SINT
                                              : TEXEL_UINT;
    if (format && format->vulkan == VK_FORMAT_B8G8R8A8_UNORM)
        return SMELT_FETCH_UNORM8_BGRA;
    switch (format ? format->bits[0] : 8 * attribute->scalar.size) {
    case 8: return of_8_bits[kind];
    case 10: return kind == TEXEL_UNORM ? SMELT_FETCH_UNORM_10_10_10_2 : SMELT_FETCH_SNORM_10_10_10_2;
    case 16: return of_16_bits[kind];
    case 32: return of_32_bits[kind];
    default: stop(EXIT_UNDECIDED, "Metal lacks vertex attributes of 64 bits, such as '%s'", attribute->name);
    }
}

static SmeltFetch *create_fetches(Render *render, const Shader *shader) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    SmeltFetch *fetches = allocate_unset("the vertex attributes", MAX_LOCATIONS * sizeof *fetches);
    const SmeltStageVariable *input;
    for (size_t i = 0; (input = smelt_result_input_at(shader->reflection, i)); i++) {
        if (input->slot >= MAX_LOCATIONS || !input->used)
            continue;
        if (input->location >= drawing->attribute_count)
            stop(EXIT_FAILED, "vertex attribute '%s' (%u) is missing from the pipeline's VertexAttributes", input->name,
                 input->slot);
        const VertexAttribute *attribute = &drawing->attributes[input->location];
        fetches[input->slot] = (SmeltFetch){
            .address = (uintptr_t)device_buffer(&render->device, drawing->vertices, 0) + attribute->offset,
            .stride = drawing->vertices->stride,
            .divisor = attribute->per_instance,
            .format = fetch_format(attribute),
            .components = attribute->format ? texel_channels(attribute->format) : attribute->channels,
        };
    }
    return fetches;
}

static bool run_objects(MeshPass *pass, const SmeltGeometryInfo *geometry) {
    Render *render = pass->render;
    const Drawing *drawing = &render->scene->pipeline->drawing;
    const Shader *shader = pass->task_shader;
    SmeltDraw *draw = host_draw(drawing);
    draw->base_vertex = drawing->first_vertex;
    draw->base_instance = drawing->first_instance;
    draw->invocations = geometry->invocations;

    // All lanes share the arguments that are buffers.
    void **arguments = pass->tasks.lanes->arguments;
    render_set_buffer(shader, arguments, SMELT_AUX_INDIRECT_PARAMS, draw);
    render_set_buffer(shader, arguments, SMELT_AUX_INPUT, create_fetches(render, shader));
    if (drawing->indices)
        render_set_buffer(shader, arguments, SMELT_AUX_INDICES, device_buffer(&render->device, drawing->indices, 0));
    uint32_t group = pass->tasks.group_size[0] / geometry->input_vertices;
    if (!group)
        stop(EXIT_FAILED, "%s has fewer threads than a primitive has vertices", shader->path);
    const uint32_t grid[] = {(draw->primitive_count + group - 1) / group, draw->instance_count, 1};
    memcpy(pass->tasks.group_count, grid, sizeof grid);
    return run_tasks(pass);
}

// ---- In place of an object function

// Which of an instance's vertices a primitive has at a corner, as Vulkan specifies it.
static uint32_t vertex_at(Topology topology, uint32_t count, uint32_t primitive, uint32_t corner) {
    uint32_t first = primitive * topologies[topology].step;
    bool is_odd = primitive % 2;
    if (topology == TOPOLOGY_TRIANGLE_FAN)
        return corner == 2 ? 0 : first + 1 + corner;
    if (topology == TOPOLOGY_TRIANGLE_STRIP && is_odd && corner)
        return first + 3 - corner;
    if (topology != TOPOLOGY_TRIANGLE_STRIP_ADJACENCY)
        return first + corner;
    uint32_t before = primitive ? first - 2 : 1, after = first + (primitive + 1 == count ? 5 : 6);
    const uint32_t even[] = {first, before, first + 2, after, first + 4, first + 3};
    return even[is_odd ? (6 - corner) % 6 : corner];
}

// The payload is the number of its first primitive, and then the vertices of each.
static bool run_on_given_vertices(MeshPass *pass, const SmeltGeometryInfo *geometry) {
    enum { PRIMITIVES_IN_A_PAYLOAD = 2 };
    const Drawing *drawing = &pass->render->scene->pipeline->drawing;
    const MslType *type = payload_type(pass->mesh_shader);
    const MslVariable *vertices = type && type->member_count > 1 ? &type->members[1] : NULL;
    size_t stride = smelt_result_stage_info(pass->mesh_shader->reflection)->input_stride;
    uint32_t count = host_draw(drawing)->primitive_count, corners = geometry->input_vertices;
    uint32_t group =
        vertices && vertices->type->size < stride * corners * PRIMITIVES_IN_A_PAYLOAD ? 1 : PRIMITIVES_IN_A_PAYLOAD;
    for (uint32_t instance = 0; instance < drawing->instance_count; instance++)
        for (uint32_t first = 0; first < count; first += group) {
            uint32_t primitives = count - first < group ? count - first : group;
            memset(pass->payload, UNSET_BYTE, pass->payload_size);
            if (type)
                memcpy(pass->payload, &first, sizeof first);
            for (uint32_t i = 0; vertices && i < primitives * corners; i++) {
                uint32_t vertex = vertex_at(drawing->topology, count, first + i / corners, i % corners);
                buffer_write_inputs(pass->mesh_shader, SMELT_RATE_VERTEX,
                                    render_record(pass->render, GIVEN_VERTICES, instance, vertex),
                                    pass->payload + vertices->byte_offset + i * stride);
            }
            memcpy(pass->meshes.group_count, (uint32_t[]){geometry->invocations, primitives, 1},
                   sizeof pass->meshes.group_count);
            if (!run_meshes(pass, false))
                return false;
        }
    return true;
}

bool emit_as_meshes(Render *render) {
    const Shader *const *shaders = render->stages->chain->shaders;
    MeshPass *pass = mesh_pass_create(render, shaders[STAGE_VERTEX], shaders[STAGE_GEOMETRY]);
    return (pass->task_shader ? run_objects : run_on_given_vertices)(
        pass, smelt_result_geometry_info(shaders[STAGE_GEOMETRY]->reflection));
}
