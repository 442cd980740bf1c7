#include "draw/tally.h"

#include "base/keep.h"
#include "draw/interface.h"

typedef struct {
    Judge *judge;
    const Chain *chain;
    const Scene *scene;
    const Render *drawn;
} Counter;

// Nobody knows where an undefined vertex went, so all pixels share its taint.
static Value drawn_value(const Render *drawn, Value value, size_t index) {
    value.says_nothing |= !(drawn->flags[index] & OUTPUT_DRAWN);
    if (drawn->flags[index] & OUTPUT_UNDEFINED || (drawn->undefined_vertices && drawn->stages->fragment))
        value.taint = drawn->machine.taints;
    return value;
}

static const TexelFormat *word_format(const Leaf *leaf) {
    return texel_format_from_scalars((Scalar){leaf->scalar.kind, sizeof(Word)}, 1);
}

static bool has_port(const Shader *vertex, const char *role) {
    Ports outputs = ports_of_outputs(vertex->entry);
    for_each_port (port, outputs)
        if (port_is(port, role))
            return true;
    return false;
}

// A block of built-ins declares more than a shader writes, and Metal is spared the rest.
static bool is_left_out(const Counter *counter, const Leaf *leaf, const Value *value) {
    const Evidence *evidence = counter->judge->evidence;
    const Shader *shader = counter->chain->shaders[STAGE_VERTEX];
    if (leaf->built_in == BUILT_IN_POINT_SIZE && !has_port(shader, "point_size") &&
        !smelt_options_get(shader->options, SMELT_OPTION_ENABLE_POINT_SIZE_BUILTIN))
        return true;
    return leaf->built_in != ABSENT && leaf->built_in != BUILT_IN_POSITION && value_in(evidence->vulkan, value) == 0 &&
           (leaf->built_in == BUILT_IN_POINT_SIZE || value_in(evidence->metal, value) == 0);
}

static void count_vertices(const Counter *counter) {
    const Buffer *records = counter->scene->records->buffer;
    uint32_t vertex_count = counter->scene->pipeline->drawing.vertex_count;
    Leaves outputs = interface_leaves(counter->chain->modules[STAGE_VERTEX], STORAGE_OUTPUT);
    if (counter->chain->shaders[STAGE_VERTEX]->entry->result->kind == MSL_VOID)
        return;
    for (size_t vertex = 0; vertex < records->size / sizeof(Record); vertex++) {
        size_t record = state_offset(counter->scene->pipeline, records) + vertex * sizeof(Record);
        for_each_leaf (leaf, outputs)
            for (uint32_t i = 0; leaf->word != ABSENT && i < leaf->length; i++) {
                Value value = {.offset = record + (leaf->word + i) * sizeof(Word),
                               .format = word_format(leaf),
                               .is_half = leaf->scalar.size == 2};
                value = drawn_value(counter->drawn, value, vertex);
                if (!is_left_out(counter, leaf, &value) && judge_value(counter->judge, &value))
                    judge_show(counter->judge, &value, keep_format("%s[%u]", leaf->name[0] ? leaf->name : "output", i),
                               keep_format("%svertex %zu, instance %zu",
                                           leaf->built_in == ABSENT ? keep_format("location %u, ", leaf->location) : "",
                                           vertex % vertex_count, vertex / vertex_count));
            }
    }
}

// `manner` has what all pixels have in common.
static void count_channel(const Counter *counter, const Buffer *target, Value manner) {
    size_t first = state_offset(counter->scene->pipeline, target);
    size_t width = target->extent.size[0];
    manner.format = target->texel;
    for (size_t pixel = 0; pixel < width * target->extent.size[1]; pixel++) {
        Value value = drawn_value(counter->drawn, manner, pixel);
        value.offset = first + pixel * texel_size(target->texel);
        if (!(counter->drawn->flags[pixel] & OUTPUT_NEAR_EDGE) && judge_value(counter->judge, &value))
            judge_show(counter->judge, &value, keep_format("%s.%c", target->name, "rgba"[value.channel]),
                       keep_format("pixel %zu, %zu", pixel % width, pixel / width));
    }
}

// Channels for which the shader has no output are undefined.
static void count_pixels(const Counter *counter) {
    const Drawing *drawing = &counter->scene->pipeline->drawing;
    Leaves outputs = interface_leaves(counter->chain->modules[STAGE_FRAGMENT], STORAGE_OUTPUT);
    bool has_colors = false;
    for_each_leaf (leaf, outputs) {
        const Buffer *target =
            leaf->location < drawing->target_count && !leaf->blend_index ? drawing->targets[leaf->location] : NULL;
        for (uint32_t i = leaf->component;
             target && i < leaf->component + leaf->length && i < texel_channels(target->texel); i++)
            count_channel(counter, target, (Value){.channel = i, .is_half = leaf->scalar.size == 2});
        has_colors |= target != NULL;
    }
    // Depth that the shader leaves alone says little of it, unless it has nothing else to show.
    if (drawing->depth)
        count_channel(counter, drawing->depth,
                      (Value){.says_nothing = has_colors && !interface_built_in(outputs, BUILT_IN_FRAG_DEPTH)});
}

static bool is_target(const Drawing *drawing, const Buffer *buffer) {
    for (size_t i = 0; i < drawing->target_count; i++)
        if (drawing->targets[i] == buffer)
            return true;
    return buffer == drawing->depth;
}

void tally_outputs(Judge *judge, const Chain *chain, const Render *drawn) {
    Counter counter = {judge, chain, drawn->scene, drawn};
    if (chain->modules[STAGE_FRAGMENT])
        count_pixels(&counter);
    else
        count_vertices(&counter);
    const Pipeline *pipeline = drawn->scene->pipeline;
    for (size_t i = 0; i < pipeline->buffer_count; i++)
        if (!is_target(&pipeline->drawing, pipeline->buffers[i]))
            judge_buffer(judge, pipeline->buffers[i]);
}
