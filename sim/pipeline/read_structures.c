// The AccelerationStructures of a pipeline file.
#include "base/keep.h"
#include "base/text.h"
#include "pipeline/read.h"
#include "pipeline/structure.h"

#include <string.h>

enum { LARGEST_MASK = 0xff, LARGEST_ID = 0xffffff, MAX_STRUCTURE_ARRAY = 1024 };

typedef struct {
    Pipeline *pipeline;
    Model *models;
    size_t model_count;
} StructureReader;

static uint32_t read_up_to(Node node, uint32_t fallback, uint32_t largest) {
    if (node_uint_or(node, fallback) > largest)
        node_fail(node, "expected a number from 0 to %u", largest);
    return node_uint_or(node, fallback);
}

static bool read_opacity(Node geometry) {
    Node opaque = node_find(geometry, "Opaque");
    return !node_present(opaque) || node_scalar(opaque, (Scalar){SCALAR_BOOL, 4});
}

static void read_transform(Node list, float transform[3][4]) {
    if (node_present(list) && node_count(list) != 12)
        node_fail(list, "expected 12 numbers, three rows of four; found %zu", node_count(list));
    for (size_t i = 0; i < 12; i++)
        transform[i / 4][i % 4] = node_present(list) ? (float)node_double_or(node_item(list, i), 0) : i / 4 == i % 4;
}

// Insists that the buffer holds `count` items of `size` bytes, which lie `stride` bytes apart.
static void require_items(const Buffer *buffer, Node count, size_t stride, size_t size) {
    if (stride < size)
        node_fail(count, "each takes %zu bytes, which is more than the stride of %zu", size, stride);
    if (node_uint(count) && (node_uint(count) - 1) * stride + size > buffer->size)
        node_fail(count, "'%s' has only %zu bytes", buffer->name, buffer->size);
}

// The number of the vertex at each corner.
static uint32_t *read_corner_indices(const Pipeline *pipeline, Node node, uint32_t *count) {
    Node name = node_find(node, "IndexBuffer"), index_count = node_find(node, "IndexCount");
    uint32_t vertex_count = node_uint(node_find(node, "VertexCount"));
    const Buffer *buffer = node_present(name) ? read_buffer_name(pipeline, name) : NULL;
    Scalar scalar = {SCALAR_UINT, node_choice_or(node_find(node, "IndexFormat"), "Uint16 Uint32", 1) ? 4 : 2};
    if (buffer)
        require_items(buffer, index_count, scalar.size, scalar.size);
    *count = buffer ? node_uint(index_count) : vertex_count;
    uint32_t *indices = KEEP(uint32_t, *count);
    for (uint32_t i = 0; i < *count; i++) {
        indices[i] = buffer ? (uint32_t)scalar_load(scalar, buffer->bytes + (size_t)i * scalar.size) : i;
        if (indices[i] >= vertex_count)
            node_fail(name, "index %u is %u, but the VertexCount is %u", i, indices[i], vertex_count);
    }
    return indices;
}

static Geometry read_triangles(const Pipeline *pipeline, Node node) {
    node_allow_keys(node, "VertexBuffer VertexFormat VertexStride VertexCount IndexBuffer IndexFormat IndexCount "
                          "Opaque Transform");
    const Buffer *vertices = read_buffer_name(pipeline, node_find(node, "VertexBuffer"));
    size_t size = node_choice_or(node_find(node, "VertexFormat"), "RG32Float RGB32Float", 1) ? 12 : 8;
    size_t stride = node_uint_or(node_find(node, "VertexStride"), sizeof(Corner));
    require_items(vertices, node_find(node, "VertexCount"), stride, size);
    float transform[3][4];
    read_transform(node_find(node, "Transform"), transform);

    uint32_t count = 0;
    const uint32_t *indices = read_corner_indices(pipeline, node, &count);
    Geometry geometry = {.opaque = read_opacity(node), .corners = KEEP(Corner, count), .count = count / 3};
    for (uint32_t i = 0; i < count; i++) {
        float given[3] = {0}, moved[3];
        memcpy(given, vertices->bytes + indices[i] * stride, size);
        for (int row = 0; row < 3; row++)
            moved[row] = transform[row][0] * given[0] + transform[row][1] * given[1] + transform[row][2] * given[2] +
                         transform[row][3];
        geometry.corners[i] = (Corner){moved[0], moved[1], moved[2]};
    }
    return geometry;
}

static Geometry read_boxes(const Pipeline *pipeline, Node node) {
    node_allow_keys(node, "AABBBuffer AABBCount AABBStride Opaque");
    const Buffer *boxes = read_buffer_name(pipeline, node_find(node, "AABBBuffer"));
    Node count = node_find(node, "AABBCount");
    size_t stride = node_uint_or(node_find(node, "AABBStride"), 2 * sizeof(Corner));
    require_items(boxes, count, stride, 2 * sizeof(Corner));
    Geometry geometry = {true, read_opacity(node), KEEP(Corner, 2 * (size_t)node_uint(count)), node_uint(count)};
    for (size_t i = 0; i < geometry.count; i++)
        memcpy(&geometry.corners[2 * i], boxes->bytes + i * stride, 2 * sizeof(Corner));
    return geometry;
}

static const Model *find_model(const StructureReader *reader, const char *name) {
    for (size_t i = 0; i < reader->model_count; i++)
        if (string_equals(reader->models[i].name, name))
            return &reader->models[i];
    return NULL;
}

static void read_model(StructureReader *reader, Node node) {
    node_allow_keys(node, "Name Triangles AABBs");
    Node name = node_find(node, "Name"), triangles = node_find(node, "Triangles"), boxes = node_find(node, "AABBs");
    Model model = {.name = node_text(name)};
    if (find_model(reader, model.name))
        node_fail(name, "there is already a BLAS named '%s'", model.name);
    if (!node_count(triangles) == !node_count(boxes))
        node_fail(name, "'%s' needs either Triangles or AABBs", model.name);
    for (size_t i = 0; i < node_count(triangles); i++)
        *KEEP_PUSH(model.geometries, model.geometry_count) = read_triangles(reader->pipeline, node_item(triangles, i));
    for (size_t i = 0; i < node_count(boxes); i++)
        *KEEP_PUSH(model.geometries, model.geometry_count) = read_boxes(reader->pipeline, node_item(boxes, i));
    *KEEP_PUSH(reader->models, reader->model_count) = model;
}

static Instance read_instance(const StructureReader *reader, Node node) {
    node_allow_keys(node, "BLAS Transform InstanceID InstanceMask InstanceContributionToHitGroupIndex InstanceFlags");
    Node model = node_find(node, "BLAS"), flags = node_find(node, "InstanceFlags");
    Instance instance = {
        .model = find_model(reader, node_text(model)),
        .id = read_up_to(node_find(node, "InstanceID"), 0, LARGEST_ID),
        .mask = read_up_to(node_find(node, "InstanceMask"), LARGEST_MASK, LARGEST_MASK),
        .table_offset = read_up_to(node_find(node, "InstanceContributionToHitGroupIndex"), 0, LARGEST_ID),
    };
    if (!instance.model)
        node_fail(model, "there is no BLAS named '%s'", node_text(model));
    read_transform(node_find(node, "Transform"), instance.transform);
    for (size_t i = 0; i < node_count(flags); i++)
        instance.flags |=
            1u << node_choice_or(node_item(flags, i),
                                 "TriangleCullDisable TriangleFrontCounterclockwise ForceOpaque ForceNonOpaque", -1);
    return instance;
}

static void read_top_level(const StructureReader *reader, Node node) {
    node_allow_keys(node, "Name ArraySize Instances");
    Node name = node_find(node, "Name"), lists = node_find(node, "Instances"), size = node_find(node, "ArraySize");
    if (pipeline_find_buffer(reader->pipeline, node_text(name)))
        node_fail(name, "there is already a buffer or TLAS named '%s'", node_text(name));
    uint32_t count = node_uint_or(size, 1);
    if (count < 1 || count > MAX_STRUCTURE_ARRAY)
        node_fail(size, "expected a number from 1 to %d", MAX_STRUCTURE_ARRAY);
    if (count > 1 && node_count(lists) != count)
        node_fail(lists, "ArraySize is %u, so expected that many lists; found %zu items", count, node_count(lists));

    Structure *structures = KEEP(Structure, count);
    for (uint32_t element = 0; element < count; element++) {
        Structure *structure = &structures[element];
        Node list = count > 1 ? node_item(lists, element) : lists;
        for (size_t i = 0; i < node_count(list); i++)
            *KEEP_PUSH(structure->instances, structure->instance_count) = read_instance(reader, node_item(list, i));
    }
    pipeline_add_structures(reader->pipeline, node_text(name), structures, count);
}

void read_structures(Pipeline *pipeline, Node node) {
    node_allow_keys(node, "BLAS TLAS");
    StructureReader reader = {.pipeline = pipeline};
    Node models = node_find(node, "BLAS"), top_levels = node_find(node, "TLAS");
    for (size_t i = 0; i < node_count(models); i++)
        read_model(&reader, node_item(models, i));
    for (size_t i = 0; i < node_count(top_levels); i++)
        read_top_level(&reader, node_item(top_levels, i));
}
