#include "draw/tally.h"

#include "base/keep.h"
#include "draw/interface.h"
#include "streams/tally.h"

typedef struct {
    Judge *judge;
    const Chain *chain;
    const Scene *scene;
    const Render *drawn;
} Counter;

// Nobody knows where an undefined vertex went, so all pixels share its taint.
static Value drawn_value(const Counter *counter, Value value, size_t index) {
    const Render *drawn = counter->drawn;
    value.says_nothing |= !(drawn->flags[index] & OUTPUT_DRAWN);
    if (drawn->flags[index] & OUTPUT_UNDEFINED ||
        (drawn->undefined_vertices && drawn->stages->programs[STAGE_FRAGMENT]))
        value.taint = drawn->machine.taints;
    for (size_t i = 0; i < (value.format ? texel_size(value.format) : value.scalar.size); i++)
        value.taint |= counter->judge->evidence->taints[value.offset + i];
    return value;
}

static void count_records(const Counter *counter) {
    const Table *table = counter->scene->table;
    size_t start = state_offset(counter->scene->pipeline, table->resource.buffer), count = 0;
    const KeptValue *values = table_values(table, counter->chain, counter->judge->evidence->vulkan + start, &count);
    for (const KeptValue *output = values; output != END_OF(values, count); output++) {
        Scalar scalar = output->leaf->scalar;
        Value value = {
            .offset = start + output->offset, .scalar = {scalar.kind, sizeof(Word)}, .is_half = scalar.size == 2};
        if (output->leaf->wide.size && output->component)
            continue;
        value.scalar = output->leaf->wide.size ? output->leaf->wide : value.scalar;
        value = drawn_value(counter, value, output->record);
        value.says_nothing |= !output->leaf->variable && output->leaf->word != WORD_MESH_GRID &&
                              output->leaf->word != WORD_PRIMITIVE_COUNT;
        if (judge_value(counter->judge, &value))
            judge_show(counter->judge, &value, kept_value_name(output), kept_value_place(output));
    }
}

// `manner` has what all pixels have in common.
static void count_channel(const Counter *counter, const Buffer *target, Value manner) {
    size_t first = state_offset(counter->scene->pipeline, target);
    size_t width = target->extent.size[0], height = target->extent.size[1];
    manner.format = target->texel;
    for (size_t pixel = 0; pixel < width * height * target->extent.layers; pixel++) {
        manner.offset = first + pixel * texel_size(target->texel);
        Value value = drawn_value(counter, manner, pixel);
        if (!(counter->drawn->flags[pixel] & OUTPUT_NEAR_EDGE) && judge_value(counter->judge, &value))
            judge_show(
                counter->judge, &value, keep_format("%s.%c", target->name, "rgba"[value.channel]),
                keep_format("pixel %zu, %zu%s", pixel % width, pixel / width % height,
                            target->extent.layers > 1 ? keep_format(" of layer %zu", pixel / width / height) : ""));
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
    if (drawing->stencil)
        count_channel(counter, drawing->stencil, (Value){0});
}

void tally_outputs(Judge *judge, const Chain *chain, const Render *drawn) {
    Counter counter = {judge, chain, drawn->scene, drawn};
    if (chain->modules[STAGE_FRAGMENT])
        count_pixels(&counter);
    else if (drawn->scene->table)
        count_records(&counter);
    const Pipeline *pipeline = drawn->scene->pipeline;
    if (pipeline->drawing.feedback_counts)
        streams_tally(judge, chain, drawn);
    for (size_t i = 0; i < pipeline->buffer_count; i++)
        if (!drawing_has_target(&pipeline->drawing, pipeline->buffers[i]) &&
            !drawing_has_feedback(&pipeline->drawing, pipeline->buffers[i]))
            judge_buffer(judge, pipeline->buffers[i]);
}
