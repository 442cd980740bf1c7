// What a pipeline file draws or dispatches: its Bindings and DispatchParameters.
#include "base/keep.h"
#include "pipeline/read.h"

#include <string.h>

enum { MAX_VIEWS = 32 };

static Buffer *read_target(const Pipeline *pipeline, Node name) {
    Buffer *buffer = read_buffer_name(pipeline, name);
    require_texture(buffer, name);
    return buffer;
}

static void read_attributes(Drawing *drawing, Node list) {
    for (size_t i = 0; i < node_count(list); i++) {
        Node node = node_item(list, i), name = node_find(node, "Name"), channels = node_find(node, "Channels");
        node_allow_keys(node, "Format Channels Offset Name");
        VertexAttribute attribute = {
            .name = node_present(name) ? node_text(name) : "",
            .scalar = read_format(node_find(node, "Format")),
            .channels = node_uint_or(channels, 1),
            .offset = node_uint_or(node_find(node, "Offset"), 0),
        };
        if (attribute.channels < 1 || attribute.channels > 4)
            node_fail(channels, "expected a number from 1 to 4");
        if (!drawing->vertices)
            node_fail(node, "attributes need a VertexBuffer");
        if ((size_t)attribute.offset + (size_t)attribute.channels * attribute.scalar.size > drawing->vertices->stride)
            node_fail(node, "the attribute ends beyond the Stride of '%s'", drawing->vertices->name);
        *KEEP_PUSH(drawing->attributes, drawing->attribute_count) = attribute;
    }
}

static Buffer *read_indices(const Pipeline *pipeline, Node name) {
    Buffer *buffer = read_buffer_name(pipeline, name);
    if (buffer->scalar.kind > SCALAR_UINT || (buffer->scalar.size != 2 && buffer->scalar.size != 4))
        node_fail(name, "the Format of '%s' must be UInt16 or UInt32", buffer->name);
    return buffer;
}

static void read_viewports(Drawing *drawing, Node list) {
    if (node_count(list) > MAX_VIEWPORTS)
        node_fail(list, "there can be at most %d", MAX_VIEWPORTS);
    Viewport *viewports = KEEP(Viewport, node_count(list));
    for (size_t i = 0; i < node_count(list); i++) {
        Node node = node_item(list, i);
        node_allow_keys(node, "X Y Width Height");
        Viewport viewport = {{node_uint_or(node_find(node, "X"), 0), node_uint_or(node_find(node, "Y"), 0)},
                             {node_uint(node_find(node, "Width")), node_uint(node_find(node, "Height"))}};
        const Buffer *target = drawing->target_count ? drawing->targets[0] : drawing->depth;
        for (int axis = 0; axis < 2; axis++)
            if (!target || !viewport.size[axis] ||
                (uint64_t)viewport.origin[axis] + viewport.size[axis] > target->extent.size[axis])
                node_fail(node, "a viewport must have pixels, and lie within the RenderTarget");
        viewports[i] = viewport;
    }
    drawing->viewports = viewports;
    drawing->viewport_count = node_count(list);
}

static void read_feedback(Pipeline *pipeline, Node list, Node counts) {
    Drawing *drawing = &pipeline->drawing;
    if (node_count(list) > MAX_STREAMS)
        node_fail(list, "there can be at most %d", MAX_STREAMS);
    for (size_t i = 0; i < node_count(list); i++)
        drawing->feedback[i] = read_buffer_name(pipeline, node_item(list, i));
    if (node_present(counts))
        drawing->feedback_counts = read_buffer_name(pipeline, counts);
    else if (node_count(list))
        drawing->feedback_counts = pipeline_add_buffer(pipeline, "the counts of feedback", (Scalar){SCALAR_UINT, 4},
                                                       sizeof(FeedbackCounts), 1);
    if (!node_present(counts))
        return;
    FeedbackCounts start;
    if (drawing->feedback_counts->size != sizeof start)
        node_fail(counts, "'%s' must have %zu bytes", drawing->feedback_counts->name, sizeof start);
    memcpy(&start, drawing->feedback_counts->bytes, sizeof start);
    for (size_t i = 0; i < node_count(list); i++)
        if (start.offsets[i] % 4 || start.offsets[i] > drawing->feedback[i]->size)
            node_fail(counts, "offset %zu must be a multiple of 4 within '%s'", i, drawing->feedback[i]->name);
}

void read_bindings(Pipeline *pipeline, Node node) {
    node_allow_keys(node,
                    "VertexBuffer VertexAttributes IndexBuffer RenderTarget DepthBuffer Topology PatchControlPoints "
                    "Viewports FeedbackBuffers FeedbackCounts");
    Drawing *drawing = &pipeline->drawing;
    Node vertices = node_find(node, "VertexBuffer"), depth = node_find(node, "DepthBuffer");
    Node indices = node_find(node, "IndexBuffer"), patch_size = node_find(node, "PatchControlPoints");
    drawing->vertices = node_present(vertices) ? read_buffer_name(pipeline, vertices) : NULL;
    drawing->indices = node_present(indices) ? read_indices(pipeline, indices) : NULL;
    drawing->patch_size = node_uint_or(patch_size, 0);
    if (drawing->patch_size > MAX_PATCH_POINTS)
        node_fail(patch_size, "there can be at most %d", MAX_PATCH_POINTS);
    read_attributes(drawing, node_find(node, "VertexAttributes"));
    drawing->topology = (Topology)node_choice_or(node_find(node, "Topology"),
                                                 "TriangleList TriangleStrip PointList PatchList LineList LineStrip "
                                                 "TriangleFan LineListWithAdjacency LineStripWithAdjacency "
                                                 "TriangleListWithAdjacency TriangleStripWithAdjacency",
                                                 TOPOLOGY_TRIANGLE_LIST);
    drawing->depth = node_present(depth) ? read_target(pipeline, depth) : NULL;

    Node targets = node_find(node, "RenderTarget");
    drawing->target_count = node_is_list(targets) ? node_count(targets) : node_present(targets);
    if (drawing->target_count > MAX_RENDER_TARGETS)
        node_fail(targets, "there can be at most %d", MAX_RENDER_TARGETS);
    for (size_t i = 0; i < drawing->target_count; i++)
        drawing->targets[i] = read_target(pipeline, node_is_list(targets) ? node_item(targets, i) : targets);
    read_viewports(drawing, node_find(node, "Viewports"));
    read_feedback(pipeline, node_find(node, "FeedbackBuffers"), node_find(node, "FeedbackCounts"));
}

static void read_vertex_counts(Drawing *drawing, Node node) {
    Node count = node_find(node, "VertexCount"), first = node_find(node, "FirstVertex");
    size_t held = drawing->vertices ? drawing->vertices->size / drawing->vertices->stride : 0;
    drawing->first_vertex = node_uint_or(first, 0);
    if (drawing->indices) {
        size_t indices = drawing->indices->size / drawing->indices->scalar.size;
        drawing->vertex_count = node_uint_or(count, (uint32_t)indices);
        if (drawing->vertex_count > indices)
            node_fail(count, "'%s' holds only %zu indices", drawing->indices->name, indices);
    } else {
        drawing->vertex_count =
            node_uint_or(count, held > drawing->first_vertex ? (uint32_t)held - drawing->first_vertex : 0);
    }
    size_t last = (size_t)drawing->first_vertex + drawing_highest_index(drawing);
    if (drawing->vertices && drawing->vertex_count && last >= held)
        node_fail(count, "'%s' holds only %zu vertices, and the draw reaches vertex %zu", drawing->vertices->name, held,
                  last);
}

void read_dispatch(Pipeline *pipeline, Node node) {
    node_allow_keys(node, "DispatchGroupCount VertexCount InstanceCount FirstVertex FirstInstance FirstView ViewCount");
    Node groups = node_find(node, "DispatchGroupCount"), views = node_find(node, "ViewCount");
    if (node_count(groups) > 3)
        node_fail(groups, "expected at most three numbers");
    for (size_t axis = 0; axis < node_count(groups); axis++)
        pipeline->group_count[axis] = node_uint(node_item(groups, axis));

    Drawing *drawing = &pipeline->drawing;
    read_vertex_counts(drawing, node);
    drawing->instance_count = node_uint_or(node_find(node, "InstanceCount"), 1);
    drawing->first_instance = node_uint_or(node_find(node, "FirstInstance"), 0);
    drawing->first_view = node_uint_or(node_find(node, "FirstView"), 0);
    drawing->view_count = node_uint_or(views, drawing->first_view != 0);
    if ((uint64_t)drawing->first_view + drawing->view_count > MAX_VIEWS)
        node_fail(views, "the last view can be number %d", MAX_VIEWS - 1);
}
