#include "diff/judge.h"

#include "base/keep.h"
#include "runtime/races.h"

#include <math.h>
#include <string.h>

enum { DIFFERENCES_SHOWN = 8 };

// The tolerance is this share of the value, and of a least magnitude.
static const double relative_tolerance = 1e-3;
static const double half_tolerance = 1e-2;
static const double double_tolerance = 1e-10;
// Under --relaxed-as-half: sixteen roundings to half, of 2^-11 each, that all go the same way.
static const double relaxed_tolerance = 16 * 0x1p-11;
static const double least_magnitude = 0.1;
// A value swings if its tolerance widens this many times.
static const double swing = 100;

uint8_t *save_state(const Pipeline *pipeline) {
    uint8_t *state = KEEP(uint8_t, pipeline_state_size(pipeline));
    pipeline_save(pipeline, state);
    return state;
}

size_t state_offset(const Pipeline *pipeline, const Buffer *buffer) {
    size_t offset = 0;
    for (size_t i = 0; i < buffer->index; i++)
        offset += pipeline->buffers[i]->size * pipeline->buffers[i]->array_size;
    return offset;
}

static Scalar scalar_of(const Value *value) {
    if (!value->format)
        return value->scalar;
    TexelKind kind = value->format->kind;
    return (Scalar){kind == TEXEL_SINT ? SCALAR_INT : kind == TEXEL_UINT ? SCALAR_UINT : SCALAR_FLOAT, 4};
}

static uint64_t bits_in(const uint8_t *state, const Value *value) {
    return value->format ? texel_load(value->format, state + value->offset).u[value->channel]
                         : scalar_load(value->scalar, state + value->offset);
}

double value_in(const uint8_t *state, const Value *value) {
    return scalar_to_double(scalar_of(value), bits_in(state, value));
}

static bool moves(const Value *value, const uint8_t *from, const uint8_t *to) {
    return to && bits_in(from, value) != bits_in(to, value);
}

static double plain_tolerance(const Evidence *evidence, const Value *value, double expected) {
    const TexelFormat *format = value->format;
    int bits = format ? format->bits[value->channel] : 8 * (int)value->scalar.size;
    bool normalized = format && (format->kind == TEXEL_UNORM || format->kind == TEXEL_SNORM);
    bool coarse = value->is_half || (!normalized && bits <= 16);
    double share = coarse ? half_tolerance : evidence->is_relaxed ? relaxed_tolerance : relative_tolerance;
    double tolerance = share * (least_magnitude + fabs(expected));
    // A pixel format may round either way.
    if (normalized)
        return fmax(tolerance, 1.5 / (ldexp(1, bits - (format->kind == TEXEL_SNORM)) - 1));
    return bits < 16 ? tolerance + ldexp(fabs(expected), 5 - bits) : tolerance;
}

// Infinite if a variation turns a number into none, or the reverse. An integer that moves at all comes from floats, by
// a bit cast or across a threshold.
static double widening(const Evidence *evidence, const Value *value) {
    double widest = 0;
    for (size_t i = 0; i < evidence->variation_count; i++) {
        const Variation *variation = &evidence->variations[i];
        if (!moves(value, evidence->checked, variation->state))
            continue;
        double varied = value_in(variation->state, value);
        double usual = value_in(evidence->checked, value);
        if (!isfinite(varied) && !isfinite(usual))
            continue;
        double moved = fabs(varied - usual);
        if (isnan(moved) || scalar_of(value).kind != SCALAR_FLOAT)
            return INFINITY;
        widest = fmax(widest, moved * variation->margin);
    }
    return widest;
}

// A double is held to more digits, unless a variation moves it too far for that, as one does what comes from floats.
static double tolerance_of(const Evidence *evidence, const Value *value, double expected, double widened) {
    double fine = double_tolerance * (least_magnitude + fabs(expected));
    bool is_double = scalar_of(value).size == sizeof(double) && !evidence->doubles_are_floats;
    return is_double && widened <= fine ? fine : plain_tolerance(evidence, value, expected);
}

// Unset floats hold a NaN with all bits set, which arithmetic passes on and never makes.
static bool is_unset(const uint8_t *state, const Value *value) {
    uint64_t ones = scalar_of(value).size == sizeof(double) ? INT64_MAX : INT32_MAX;
    return scalar_of(value).kind == SCALAR_FLOAT && (bits_in(state, value) & ones) == ones;
}

// The count that a value belongs to.
static size_t *classify(Tally *tally, const Evidence *evidence, const Value *value) {
    static size_t uncounted;
    double expected = value_in(evidence->vulkan, value);
    double actual = value_in(evidence->metal, value);
    bool is_float = scalar_of(value).kind == SCALAR_FLOAT;
    double widened = widening(evidence, value);
    double excess = fabs(expected - actual) - tolerance_of(evidence, value, expected, widened);
    tally->swinging += isfinite(actual) && widened > swing * plain_tolerance(evidence, value, actual);

    if (value->taint & TAINT_RACE)
        return &tally->racing;
    if (is_float ? excess <= 0 : !moves(value, evidence->vulkan, evidence->metal))
        return value->says_nothing ? &uncounted : &tally->agreeing;
    if (moves(value, evidence->checked, evidence->reordered))
        return &tally->racing;
    if (isnan(expected) || (is_float && expected == actual) || value->taint & TAINT_DERIVATIVE ||
        moves(value, evidence->vulkan, evidence->with_garbage))
        return &tally->undefined;
    if (value->taint & TAINT_COORDINATE && !evidence->coordinates_are_numbers) {
        tally->astray++;
        return &tally->undefined;
    }
    if (is_unset(evidence->metal, value))
        return &tally->differing;
    if (value->taint & TAINT_FLOAT && !evidence->arithmetic_is_defined) {
        tally->doubted++;
        return &tally->undefined;
    }
    return widened > 0 && (isinf(widened) || excess <= widened) ? &tally->sensitive : &tally->differing;
}

bool judge_value(Judge *judge, const Value *value) {
    size_t *count = classify(&judge->tally, judge->evidence, value);
    return ++*count <= DIFFERENCES_SHOWN && count == &judge->tally.differing;
}

void judge_show(Judge *judge, const Value *value, const char *name, const char *place) {
    const Evidence *evidence = judge->evidence;
    Scalar scalar = scalar_of(value);
    text_format(&judge->report, "  %s, %s: Vulkan %s, Metal %s", name, place,
                scalar_to_text(scalar, bits_in(evidence->vulkan, value)),
                scalar_to_text(scalar, bits_in(evidence->metal, value)));
    if (is_unset(evidence->metal, value))
        text_append(&judge->report, " (from memory that was never set)");
    else if (!moves(value, evidence->initial, evidence->metal))
        text_append(&judge->report, " (as before the run)");
    text_append(&judge->report, "\n");
}

// ---- Buffers and textures

static bool is_untouched(const Evidence *evidence, size_t offset, size_t size) {
    return memcmp(evidence->initial + offset, evidence->vulkan + offset, size) == 0 &&
           memcmp(evidence->initial + offset, evidence->metal + offset, size) == 0;
}

typedef struct {
    const char *name;
    size_t start; // in a state
} Element;

static void judge_stored(Judge *judge, const Element *element, Value value, size_t size) {
    const Evidence *evidence = judge->evidence;
    for (size_t i = 0; i < size; i++)
        value.taint |= evidence->taints[value.offset + i];
    value.says_nothing =
        !moves(&value, evidence->initial, evidence->vulkan) && !moves(&value, evidence->initial, evidence->metal);
    if (!judge_value(judge, &value))
        return;
    size_t at = value.offset - element->start;
    judge_show(judge, &value, element->name,
               value.format ? keep_format("texel %zu.%c", at / size, "rgba"[value.channel])
                            : keep_format("byte %zu", at));
}

static void judge_texels(Judge *judge, const Buffer *buffer, const Element *element) {
    size_t size = texel_size(buffer->texel);
    for (size_t at = element->start; at + size <= element->start + buffer->size; at += size)
        for (uint32_t c = 0; !is_untouched(judge->evidence, at, size) && c < texel_channels(buffer->texel); c++)
            judge_stored(judge, element, (Value){.offset = at, .format = buffer->texel, .channel = c}, size);
}

// Padding is not compared: a store of a Metal float3 may cover it.
static void judge_scalars(Judge *judge, const Buffer *buffer, const Element *element) {
    for (size_t at = 0; at < buffer->size; at++) {
        Scalar scalar = {(ScalarKind)buffer->scalars[at].kind, buffer->scalars[at].size};
        if (scalar.size && !is_untouched(judge->evidence, element->start + at, scalar.size))
            judge_stored(judge, element, (Value){.offset = element->start + at, .scalar = scalar}, scalar.size);
    }
}

void judge_buffer(Judge *judge, const Buffer *buffer) {
    const Evidence *evidence = judge->evidence;
    for (uint32_t i = 0; i < buffer->array_size; i++) {
        size_t start = state_offset(evidence->pipeline, buffer) + i * buffer->size;
        if (is_untouched(evidence, start, buffer->size))
            continue;
        Element element = {
            .name = buffer->array_size > 1 ? keep_format("%s[%u]", buffer->name, i) : buffer->name,
            .start = start,
        };
        if (buffer->scalars)
            judge_scalars(judge, buffer, &element);
        else if (buffer->texel)
            judge_texels(judge, buffer, &element);
    }
}
