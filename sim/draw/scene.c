#include "draw/scene.h"

#include "base/keep.h"
#include "draw/interface.h"

#include <math.h>
#include <string.h>

enum { COMPARE_LESS = 1, POINT_SIZE = 6 };

// No pixel's centre lies near the diagonal of these. A lone fragment shader gets few pixels, as all of them count.
static const uint32_t small_size[2] = {12, 8};
static const uint32_t large_size[2] = {48, 32};

double random_between(Random *random, double low, double high) {
    return low + (high - low) * ldexp((double)(random_next(random) >> 11), -53);
}

const Buffer *scene_first_target(const Scene *scene) {
    const Drawing *drawing = &scene->pipeline->drawing;
    for (size_t i = 0; i < drawing->target_count; i++)
        if (drawing->targets[i])
            return drawing->targets[i];
    return drawing->depth;
}

void scene_size(const Scene *scene, uint32_t size[2]) {
    const Buffer *target = scene_first_target(scene);
    for (int axis = 0; axis < 2; axis++)
        size[axis] = target ? target->extent.size[axis] : 0;
}

static void clear_depth(const Buffer *depth) {
    for (size_t offset = 0; depth && offset < depth->size; offset += texel_size(depth->texel))
        texel_store(depth->texel, depth->bytes + offset, (Texel){.f = {1}});
}

Scene scene_of_pipeline(const char *path, Pipeline *pipeline) {
    Scene scene = {.pipeline = pipeline, .depth_test = (Comparison)COMPARE_LESS};
    const Drawing *drawing = &pipeline->drawing;
    const Buffer *first = scene_first_target(&scene);
    if (!pipeline->shaders[STAGE_VERTEX].present || !pipeline->shaders[STAGE_FRAGMENT].present)
        stop(EXIT_USAGE, "%s needs a Vertex and a Pixel shader to draw", path);
    if (!first)
        stop(EXIT_USAGE, "%s has no RenderTarget among its Bindings", path);
    if (drawing->vertex_count == 0)
        stop(EXIT_USAGE, "%s has neither a VertexBuffer nor a VertexCount", path);
    if (drawing->topology == TOPOLOGY_PATCH_LIST)
        stop(EXIT_UNDECIDED, "the rasteriser lacks tessellation");
    for (size_t i = 0; i <= drawing->target_count; i++) {
        const Buffer *target = i < drawing->target_count ? drawing->targets[i] : drawing->depth;
        if (target && memcmp(target->extent.size, first->extent.size, sizeof first->extent.size) != 0)
            stop(EXIT_USAGE, "%s: the targets '%s' and '%s' differ in size", path, first->name, target->name);
        if (target && target->extent.samples > 1)
            stop(EXIT_UNDECIDED, "the rasteriser lacks multisampling");
    }
    clear_depth(drawing->depth);
    return scene;
}

// ---- Made-up scenes

// Any attribute may be a position, so the third component suits a depth, and the fourth a w.
static Word invent_word(Random *random, const Temper *temper, Scalar scalar, uint32_t component) {
    static const double ranges[4][2] = {{-1, 1}, {-1, 1}, {0.1, 0.9}, {0.8, 1.2}};
    if (scalar.kind != SCALAR_FLOAT)
        return (Word){.u = (uint32_t)invent_scalar(random, scalar, temper->data, true)};
    double low = temper->positive ? fmax(ranges[component][0], 0.05) : ranges[component][0];
    uint64_t bits = scalar_from_double(scalar, random_between(random, low, ranges[component][1]));
    return (Word){.f = (float)scalar_to_double(scalar, bits)};
}

static void invent_vertices(Pipeline *pipeline, const SpirvModule *vertex, const Recipe *recipe, Random *random) {
    enum { ATTRIBUTE_SIZE = 4 * sizeof(Word) };
    Drawing *drawing = &pipeline->drawing;
    drawing->vertex_count = recipe->vertex_count;
    drawing->instance_count = recipe->instance_count;
    drawing->attributes = KEEP(VertexAttribute, MAX_LOCATIONS);
    size_t stride = (size_t)MAX_LOCATIONS * ATTRIBUTE_SIZE;
    drawing->vertices =
        pipeline_add_buffer(pipeline, "Vertices", (Scalar){SCALAR_HEX, 4}, recipe->vertex_count * stride, 1);
    drawing->vertices->stride = (uint32_t)stride;
    Leaves inputs = interface_leaves(vertex, STORAGE_INPUT);
    for_each_leaf (leaf, inputs) {
        if (leaf->built_in != ABSENT)
            continue;
        VertexAttribute *attribute = &drawing->attributes[leaf->location];
        *attribute = (VertexAttribute){leaf->name, leaf->scalar, 4, leaf->location * ATTRIBUTE_SIZE};
        if (leaf->location >= drawing->attribute_count)
            drawing->attribute_count = leaf->location + 1;
        for (size_t at = attribute->offset; at < drawing->vertices->size; at += stride)
            for (uint32_t i = 0; i < 4; i++) {
                Word word = invent_word(random, &recipe->temper, leaf->scalar, i);
                uint64_t bits = leaf->scalar.kind == SCALAR_FLOAT ? scalar_from_double(leaf->scalar, word.f) : word.u;
                scalar_store(leaf->scalar, drawing->vertices->bytes + at + i * leaf->scalar.size, bits);
            }
    }
}

// They are bound beside the shader's own resources.
static const Resource *add_records(Pipeline *pipeline) {
    uint32_t binding = 0;
    for (size_t i = 0; i < pipeline->resource_count; i++)
        if (pipeline->resources[i].set == 0 && pipeline->resources[i].binding >= binding)
            binding = pipeline->resources[i].binding + 1;
    size_t count = (size_t)pipeline->drawing.vertex_count * pipeline->drawing.instance_count;
    Resource *records = KEEP(Resource, 1);
    *records = (Resource){
        .name = "Records", .kind = RESOURCE_STORAGE, .writable = true, .binding = binding, .heap_index = ABSENT};
    records->buffer = pipeline_add_buffer(pipeline, records->name, (Scalar){SCALAR_HEX, 4}, count * sizeof(Record), 1);
    return records;
}

// Two triangles in perspective that fill the target, one facing each way; or two points.
static void invent_records(const Scene *scene, Leaves inputs, const Temper *temper, Random *random) {
    static const float corners[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {1, 1}, {-1, -1}};
    bool are_points = scene->pipeline->drawing.topology == TOPOLOGY_POINT_LIST;
    for (uint32_t vertex = 0; vertex < scene->pipeline->drawing.vertex_count; vertex++) {
        Record record = {0};
        float w = (float)random_between(random, 1, 2);
        record.words[WORD_POSITION].f = w * corners[vertex][0] * (are_points ? 0.5f : 1);
        record.words[WORD_POSITION + 1].f = are_points ? 0 : w * corners[vertex][1];
        record.words[WORD_POSITION + 2].f = w * (float)random_between(random, 0.1, 0.9);
        record.words[WORD_POSITION + 3].f = w;
        record.words[WORD_POINT_SIZE].f = POINT_SIZE;
        for (uint32_t i = 0; i < 2 * MAX_DISTANCES; i++)
            record.words[WORD_CLIP + i].f = (float)random_between(random, 0.1, 1);
        for_each_leaf (leaf, inputs)
            for (uint32_t i = 0; leaf->built_in == ABSENT && i < leaf->length; i++)
                record.words[leaf->word + i] = invent_word(random, temper, leaf->scalar, i);
        memcpy(scene->records->buffer->bytes + vertex * sizeof record, &record, sizeof record);
    }
}

static Buffer *add_target(Pipeline *pipeline, const char *name, const TexelFormat *format, const uint32_t size[2]) {
    Buffer *target =
        pipeline_add_buffer(pipeline, name, (Scalar){SCALAR_HEX, 4}, (size_t)size[0] * size[1] * texel_size(format), 1);
    target->texel = format;
    target->extent = (Extent){.size = {size[0], size[1], 1}, .layers = 1, .levels = 1, .samples = 1};
    return target;
}

static void invent_targets(Pipeline *pipeline, const SpirvModule *fragment, const uint32_t size[2]) {
    Drawing *drawing = &pipeline->drawing;
    Leaves outputs = interface_leaves(fragment, STORAGE_OUTPUT);
    for_each_leaf (leaf, outputs) {
        if (leaf->location >= MAX_RENDER_TARGETS || leaf->blend_index > 0 || drawing->targets[leaf->location])
            continue;
        const TexelFormat *format = texel_format_from_scalars((Scalar){leaf->scalar.kind, sizeof(Word)}, 4);
        drawing->targets[leaf->location] = add_target(pipeline, keep_format("color %u", leaf->location), format, size);
        if (leaf->location >= drawing->target_count)
            drawing->target_count = leaf->location + 1;
    }
    drawing->depth = add_target(pipeline, "depth", texel_format_named("d32f"), size);
    clear_depth(drawing->depth);
}

Scene scene_invent(const Chain *chain, const Recipe *recipe, Random *random) {
    const SpirvModule *vertex = chain->modules[STAGE_VERTEX];
    const SpirvModule *fragment = chain->modules[STAGE_FRAGMENT];
    Scene scene = {.pipeline = pipeline_create(), .depth_test = COMPARE_ALWAYS};
    Pipeline *pipeline = scene.pipeline;
    for (Stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++)
        if (chain->modules[stage])
            pipeline->shaders[stage] = (PipelineShader){.present = true, .entry = chain->modules[stage]->entry};

    Temper temper = recipe->temper;
    temper.near_identity |= vertex && fragment;
    const char *failure = invent_resources(pipeline, chain->modules + (vertex ? STAGE_VERTEX : STAGE_FRAGMENT),
                                           vertex && fragment ? 2 : 1, &temper, random);
    if (failure)
        stop(EXIT_UNDECIDED, "%s", failure);
    if (vertex)
        invent_vertices(pipeline, vertex, recipe, random);
    if (fragment)
        invent_targets(pipeline, fragment, vertex ? large_size : small_size);
    if (!fragment) {
        scene.records = add_records(pipeline);
    } else if (!vertex) {
        Leaves inputs = interface_leaves(fragment, STORAGE_INPUT);
        bool needs_points = interface_built_in(inputs, BUILT_IN_POINT_COORD);
        pipeline->drawing.topology = needs_points ? TOPOLOGY_POINT_LIST : TOPOLOGY_TRIANGLE_LIST;
        pipeline->drawing.vertex_count = needs_points ? 2 : 6;
        scene.records = add_records(pipeline);
        invent_records(&scene, inputs, &temper, random);
    }
    return scene;
}
