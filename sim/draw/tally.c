#include "draw/tally.h"

#include "base/keep.h"
#include "base/text.h"
#include "draw/interface.h"

#include <math.h>

enum { DIFFERENCES_SHOWN = 8 };

// The tolerance is this share of the value, and of a least magnitude.
static const double relative_tolerance = 1e-3;
static const double half_tolerance = 1e-2;
static const double least_magnitude = 0.1;
// A value swings if its tolerance widens this many times.
static const double swing = 100;

// One channel of one texel. A record's words pass for texels of one channel.
typedef struct {
    const TexelFormat *format;
    size_t offset; // in a state
    uint32_t channel;
    bool is_half;
    uint8_t flags;
} Value;

typedef struct {
    const Evidence *evidence;
    Tally tally;
    Text report;
} Counter;

size_t state_offset(const Pipeline *pipeline, const Buffer *buffer) {
    size_t offset = 0;
    for (size_t i = 0; i < buffer->index; i++)
        offset += pipeline->buffers[i]->size * pipeline->buffers[i]->array_size;
    return offset;
}

static double value_in(const uint8_t *state, const Value *value) {
    Texel texel = texel_load(value->format, state + value->offset);
    switch (value->format->kind) {
    case TEXEL_UINT: return texel.u[value->channel];
    case TEXEL_SINT: return texel.i[value->channel];
    default: return texel.f[value->channel];
    }
}

static double plain_tolerance(const Value *value, double expected) {
    unsigned bits = value->format->bits[value->channel];
    if (texel_is_integer(value->format))
        return 0;
    if (value->format->kind != TEXEL_FLOAT)
        return 1.5 / (ldexp(1, (int)bits - (value->format->kind == TEXEL_SNORM)) - 1);
    return (value->is_half || bits < 32 ? half_tolerance : relative_tolerance) * (least_magnitude + fabs(expected));
}

// NaN if a variation yields no number.
static double widening(const Evidence *evidence, const Value *value, double actual) {
    double widest = 0;
    for (size_t i = 0; i < evidence->variation_count; i++) {
        double moved = fabs(value_in(evidence->variations[i].state, value) - actual);
        if (moved != 0 && !(moved * evidence->variations[i].margin <= widest) && !isnan(widest))
            widest = moved * evidence->variations[i].margin;
    }
    return widest;
}

// Returns whether the value differs and should be shown.
static bool count_value(Counter *counter, const Value *value) {
    const Evidence *evidence = counter->evidence;
    double expected = value_in(evidence->vulkan, value);
    double actual = value_in(evidence->metal, value);
    double excess = fabs(expected - actual) - plain_tolerance(value, expected);
    double widened = widening(evidence, value, actual);
    counter->tally.swinging += widened > swing * plain_tolerance(value, actual);
    if (excess <= 0)
        counter->tally.agreeing += (value->flags & OUTPUT_DRAWN) != 0;
    else if (expected == actual || isnan(expected) || (value->flags & OUTPUT_UNDEFINED) ||
             (isfinite(excess) && !(excess > widened)))
        counter->tally.excused++;
    else
        return ++counter->tally.differing <= DIFFERENCES_SHOWN;
    return false;
}

static void show(Counter *counter, const Value *value, const char *name, const char *place) {
    text_format(&counter->report, "  %s, %s: Vulkan %.9g, Metal %.9g\n", name, place,
                value_in(counter->evidence->vulkan, value), value_in(counter->evidence->metal, value));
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
static bool is_left_out(const Evidence *evidence, const Leaf *leaf, const Value *value) {
    const Shader *shader = evidence->chain->shaders[STAGE_VERTEX];
    if (leaf->built_in == BUILT_IN_POINT_SIZE && !has_port(shader, "point_size") &&
        !smelt_options_get(shader->options, SMELT_OPTION_ENABLE_POINT_SIZE_BUILTIN))
        return true;
    return leaf->built_in != ABSENT && leaf->built_in != BUILT_IN_POSITION && value_in(evidence->vulkan, value) == 0 &&
           (leaf->built_in == BUILT_IN_POINT_SIZE || value_in(evidence->metal, value) == 0);
}

static void count_vertices(Counter *counter) {
    const Evidence *evidence = counter->evidence;
    const Buffer *records = evidence->scene->records->buffer;
    uint32_t vertex_count = evidence->scene->pipeline->drawing.vertex_count;
    Leaves outputs = interface_leaves(evidence->chain->modules[STAGE_VERTEX], STORAGE_OUTPUT);
    if (evidence->chain->shaders[STAGE_VERTEX]->entry->result->kind == MSL_VOID)
        return;
    for (size_t vertex = 0; vertex < records->size / sizeof(Record); vertex++) {
        size_t record = state_offset(evidence->scene->pipeline, records) + vertex * sizeof(Record);
        for_each_leaf (leaf, outputs)
            for (uint32_t i = 0; leaf->word != ABSENT && i < leaf->length; i++) {
                Value value = {word_format(leaf), record + (leaf->word + i) * sizeof(Word), 0, leaf->scalar.size == 2,
                               evidence->flags[vertex]};
                if (!is_left_out(evidence, leaf, &value) && count_value(counter, &value))
                    show(counter, &value, keep_format("%s[%u]", leaf->name[0] ? leaf->name : "output", i),
                         keep_format("%svertex %zu, instance %zu",
                                     leaf->built_in == ABSENT ? keep_format("location %u, ", leaf->location) : "",
                                     vertex % vertex_count, vertex / vertex_count));
            }
    }
}

static void count_channel(Counter *counter, const Buffer *target, uint32_t channel, bool is_half) {
    const Evidence *evidence = counter->evidence;
    size_t first = state_offset(evidence->scene->pipeline, target);
    size_t width = target->extent.size[0];
    for (size_t pixel = 0; pixel < width * target->extent.size[1]; pixel++) {
        Value value = {target->texel, first + pixel * texel_size(target->texel), channel, is_half,
                       evidence->flags[pixel]};
        if (!(value.flags & OUTPUT_NEAR_EDGE) && count_value(counter, &value))
            show(counter, &value, keep_format("%s.%c", target->name, "rgba"[channel]),
                 keep_format("pixel %zu, %zu", pixel % width, pixel / width));
    }
}

// Channels for which the shader has no output are undefined.
static void count_pixels(Counter *counter) {
    const Drawing *drawing = &counter->evidence->scene->pipeline->drawing;
    Leaves outputs = interface_leaves(counter->evidence->chain->modules[STAGE_FRAGMENT], STORAGE_OUTPUT);
    bool has_colors = false;
    for_each_leaf (leaf, outputs) {
        const Buffer *target =
            leaf->location < drawing->target_count && !leaf->blend_index ? drawing->targets[leaf->location] : NULL;
        for (uint32_t i = leaf->component;
             target && i < leaf->component + leaf->length && i < texel_channels(target->texel); i++)
            count_channel(counter, target, i, leaf->scalar.size == 2);
        has_colors |= target != NULL;
    }
    // Depth that the shader leaves alone says little of it, unless it has nothing else to show.
    size_t agreeing = counter->tally.agreeing;
    if (drawing->depth)
        count_channel(counter, drawing->depth, 0, false);
    if (has_colors && !interface_built_in(outputs, BUILT_IN_FRAG_DEPTH))
        counter->tally.agreeing = agreeing;
}

Tally tally_outputs(const Evidence *evidence) {
    Counter counter = {.evidence = evidence, .report = text_new(&kept)};
    if (evidence->chain->modules[STAGE_FRAGMENT])
        count_pixels(&counter);
    else
        count_vertices(&counter);
    counter.tally.report = counter.report.bytes;
    return counter.tally;
}
