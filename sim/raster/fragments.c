// Cuts each primitive into quads of fragments, interpolates their inputs, runs the fragment function, and writes the
// targets.
#include "base/keep.h"
#include "base/text.h"
#include "draw/render.h"
#include "raster/raster.h"

#include <math.h>
#include <string.h>

enum { QUAD_LANES = 4, BEFORE_DEMOTION = 20300 };

typedef struct {
    uint32_t x, y, lane;
    bool covered;
} Fragment;

// As sim/metal/stages.h declares it.
typedef struct {
    float numerator[4][3], denominator[3];
} Interpolant;

typedef struct {
    Render *render;
    const Shader *shader;
    Lane lanes[QUAD_LANES];
    const Primitive *primitive;
    const Assembled *source;
    uint32_t layer; // of the targets
} Quads;

static Quads quads_create(Render *render) {
    const Shader *shader = render->stages->programs[STAGE_FRAGMENT]->shader;
    Quads quads = {.render = render, .shader = shader};
    void **resources = render_begin_stage(render, STAGE_FRAGMENT);
    for (int i = 0; i < QUAD_LANES; i++)
        quads.lanes[i] =
            (Lane){ports_arguments(shader->entry, resources), KEEP(uint8_t, shader->entry->result->size), false};
    render->machine.discard_returns = shader->msl_version < BEFORE_DEMOTION;
    return quads;
}

static double at_centre(Plane plane, Fragment fragment) {
    return plane_at(plane, fragment.x + 0.5, fragment.y + 0.5);
}

static float depth_of(const Primitive *primitive, Fragment fragment) {
    return (float)at_centre(primitive_plane(primitive, primitive->over_w, WORD_POSITION + 2), fragment);
}

static size_t pixel_of(const Quads *quads, Fragment fragment) {
    const uint32_t *size = quads->render->size;
    return ((size_t)quads->layer * size[1] + fragment.y) * size[0] + fragment.x;
}

static uint8_t *texel_of(const Quads *quads, const Buffer *target, Fragment fragment) {
    return (uint8_t *)device_buffer(&quads->render->device, target, 0) +
           pixel_of(quads, fragment) * texel_size(target->texel);
}

static const Plane *weights_for(const Primitive *primitive, const Port *port) {
    const MslType *type = port->variable->type;
    bool is_linear = type->type_argument_count > 1 && string_equals(type->type_arguments[1]->name, "no_perspective");
    for (size_t i = 0; i < port->variable->attribute_count; i++)
        is_linear |= strstr(port->variable->attributes[i].name, "no_perspective") != NULL;
    return is_linear ? primitive->linear : primitive->over_w;
}

// The value of one component times the sum of the weights.
static Plane numerator(const Primitive *primitive, const Port *port, uint32_t component) {
    const Plane *weights = weights_for(primitive, port);
    return port_is(port, "barycentric_coord") ? weights[component]
                                              : primitive_plane(primitive, weights, port->word + component);
}

static void store_plane(float target[3], Plane plane, Fragment fragment) {
    target[0] = (float)at_centre(plane, fragment);
    target[1] = (float)plane.a;
    target[2] = (float)plane.b;
}

static void interpolate(const Quads *quads, const Port *port, Fragment fragment, void *parameter) {
    const Primitive *primitive = quads->primitive;
    if (string_equals(port->variable->type->name, "vertex_value")) {
        for (size_t i = 0; i < 3; i++)
            port_store(port, (uint8_t *)parameter + i * port->value->size, &primitive->vertices[i]->words[port->word]);
        return;
    }
    Plane denominator = plane_sum(weights_for(primitive, port));
    if (port->variable->type->kind == MSL_LIBRARY) {
        Interpolant interpolant = {0};
        store_plane(interpolant.denominator, denominator, fragment);
        for (uint32_t i = 0; i < port_length(port); i++)
            store_plane(interpolant.numerator[i], numerator(primitive, port, i), fragment);
        memcpy((uint8_t *)parameter + port->offset, &interpolant, sizeof interpolant);
        return;
    }
    bool is_flat = port->word != ABSENT && (!port_is_float(port) || msl_attribute(port->variable, "flat"));
    double x = fragment.x + 0.5 + quads->render->machine.varying_shift, y = fragment.y + 0.5;
    Word words[4];
    for (uint32_t i = 0; i < port_length(port); i++) {
        if (is_flat)
            words[i] = primitive->vertices[0]->words[port->word + i];
        else
            words[i].f = (float)(plane_at(numerator(primitive, port, i), x, y) / plane_at(denominator, x, y));
    }
    port_store(port, parameter, words);
}

static void built_in_value(const Quads *quads, const Port *port, Fragment fragment, Word words[4]) {
    const Primitive *primitive = quads->primitive;
    const Render *render = quads->render;
    const Drawing *drawing = &render->scene->pipeline->drawing;
    if (port_is(port, "position")) {
        words[0].f = ((float)fragment.x + 0.5f) * (1 + render->jitter);
        words[1].f = ((float)fragment.y + 0.5f) * (1 + render->jitter);
        words[2].f = depth_of(primitive, fragment);
        words[3].f = (float)at_centre(plane_sum(primitive->over_w), fragment);
    } else if (port_is(port, "point_coord") && primitive->point_size > 0) {
        for (int axis = 0; axis < 2; axis++)
            words[axis].f = (float)(at_centre(primitive->edges[axis], fragment) / primitive->point_size);
    } else if (port_is(port, "color") && (size_t)port->index < drawing->target_count && drawing->targets[port->index]) {
        const Buffer *target = drawing->targets[port->index];
        bool is_inside = fragment.x < render->size[0] && fragment.y < render->size[1];
        Texel texel = is_inside ? texel_load(target->texel, texel_of(quads, target, fragment)) : (Texel){0};
        memcpy(words, &texel, sizeof texel);
    } else if (port_is(port, "primitive_id render_target_array_index")) {
        words[0].u = port_is(port, "primitive_id") ? quads->source->id : quads->source->layer;
    } else {
        // All others are zero: there is one sample, and no amplification.
        words[0].u = port_is(port, "front_facing")                                          ? primitive->front_facing
                     : port_is(port, "sample_mask")                                         ? fragment.covered
                     : port_is(port, "thread_index_in_simdgroup thread_index_in_quadgroup") ? fragment.lane
                     : port_is(port, "threads_per_simdgroup")                               ? render->machine.simd_width
                                                              : port_is(port, "amplification_count");
    }
}

static void set_inputs(const Quads *quads, Fragment fragment) {
    for_each_port (port, quads->render->stages->inputs) {
        void *parameter = quads->lanes[fragment.lane].arguments[port->parameter];
        if ((port->word != ABSENT && !port_is(port, "position primitive_id render_target_array_index")) ||
            port_is(port, "barycentric_coord")) {
            interpolate(quads, port, fragment, parameter);
        } else if (port->variable->type->kind != MSL_LIBRARY) {
            Word words[4] = {0};
            built_in_value(quads, port, fragment, words);
            port_store(port, parameter, words);
        }
    }
}

// Writes the depth if it passes.
static bool test_depth(const Quads *quads, Fragment fragment, float depth) {
    const Scene *scene = quads->render->scene;
    const Buffer *buffer = scene->pipeline->drawing.depth;
    if (!buffer)
        return true;
    uint8_t *bytes = texel_of(quads, buffer, fragment);
    depth = fminf(fmaxf(depth, 0), 1);
    float stored = texel_load(buffer->texel, bytes).f[0];
    bool passes = scene->depth_test >> (depth < stored ? 0 : depth == stored ? 1 : 2) & 1;
    if (passes)
        texel_store(buffer->texel, bytes, (Texel){.f = {depth}});
    return passes;
}

static bool tests_early(const Quads *quads) {
    return msl_entry_attribute(quads->shader->entry, "early_fragment_tests");
}

// Returns whether the fragment survives.
static bool write_outputs(const Quads *quads, Fragment fragment) {
    const Drawing *drawing = &quads->render->scene->pipeline->drawing;
    Ports outputs = quads->render->stages->colors;
    const void *result = quads->lanes[fragment.lane].result;
    Word depth = {depth_of(quads->primitive, fragment)};
    Word mask = {.u = 1};
    for_each_port (port, outputs)
        if (port_is(port, "depth sample_mask"))
            port_load(port, result, port_is(port, "depth") ? &depth : &mask);
    if (!(mask.u & 1) || (!tests_early(quads) && !test_depth(quads, fragment, depth.f)))
        return false;

    for_each_port (port, outputs) {
        if (port_is(port, "stencil") && drawing->stencil) {
            Word reference;
            port_load(port, result, &reference);
            *texel_of(quads, drawing->stencil, fragment) = (uint8_t)reference.u;
        }
        const MslAttribute *blend_source = msl_attribute(port->variable, "index");
        bool has_target =
            port_is(port, "color") && (size_t)port->index < drawing->target_count && drawing->targets[port->index];
        if (!has_target || (blend_source && blend_source->value > 0))
            continue;
        Word words[4] = {0};
        Texel texel;
        port_load(port, result, words);
        memcpy(&texel, words, sizeof texel);
        texel_store(drawing->targets[port->index]->texel, texel_of(quads, drawing->targets[port->index], fragment),
                    texel);
    }
    return true;
}

static uint8_t *flags_of(const Quads *quads, Fragment fragment) {
    return &quads->render->flags[pixel_of(quads, fragment)];
}

static Fragment cover(const Quads *quads, uint32_t x, uint32_t y, uint32_t lane) {
    const Render *render = quads->render;
    Fragment fragment = {x + lane % 2, y + lane / 2, lane, false};
    if (fragment.x >= render->size[0] || fragment.y >= render->size[1])
        return fragment;
    Coverage coverage = primitive_coverage(quads->primitive, render->stages->clip_count, fragment.x, fragment.y);
    if (coverage.near_edge)
        *flags_of(quads, fragment) |= OUTPUT_NEAR_EDGE;
    fragment.covered =
        coverage.covered && (!tests_early(quads) || test_depth(quads, fragment, depth_of(quads->primitive, fragment)));
    return fragment;
}

static bool shade_quad(Quads *quads, uint32_t x, uint32_t y) {
    Render *render = quads->render;
    Fragment fragments[QUAD_LANES];
    bool any_covered = false;
    for (uint32_t lane = 0; lane < QUAD_LANES; lane++) {
        fragments[lane] = cover(quads, x, y, lane);
        any_covered |= fragments[lane].covered;
    }
    if (!any_covered)
        return true;

    for (uint32_t lane = 0; lane < QUAD_LANES; lane++) {
        set_inputs(quads, fragments[lane]);
        quads->lanes[lane].helper = !fragments[lane].covered;
    }
    bool doubt = false;
    if (!render_lanes(render, STAGE_FRAGMENT, quads->lanes, QUAD_LANES, &doubt)) {
        Fragment at_fault = fragments[render->machine.fault.lane];
        return render_fail_at(render, "pixel %u, %u", at_fault.x, at_fault.y);
    }
    for (uint32_t lane = 0; lane < QUAD_LANES; lane++) {
        if (doubt && fragments[lane].covered)
            *flags_of(quads, fragments[lane]) |= OUTPUT_UNDEFINED;
        if (!quads->lanes[lane].helper && write_outputs(quads, fragments[lane]))
            *flags_of(quads, fragments[lane]) |= OUTPUT_DRAWN;
    }
    return true;
}

static bool shade_primitive(Quads *quads) {
    const Primitive *primitive = quads->primitive;
    uint32_t left = primitive->first[0] / 2;
    uint32_t top = primitive->first[1] / 2;
    uint32_t columns = (primitive->end[0] + 1) / 2 - left;
    uint32_t count = columns * ((primitive->end[1] + 1) / 2 - top);
    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t quad = (uint32_t)schedule_item(quads->render->machine.schedule, turn, count);
        if (!shade_quad(quads, 2 * (left + quad % columns), 2 * (top + quad / columns)))
            return false;
    }
    return true;
}

static bool set_up(Primitive *primitive, const Assembled *source, const uint32_t size[2]) {
    if (source->count == 1)
        return primitive_from_point(primitive, source->vertices[0], size);
    return (source->count == 2 ? primitive_from_line : primitive_from_triangle)(primitive, source->vertices, size);
}

// An index past the last is 0, as on lavapipe.
static Viewport viewport_of(const Render *render, const Assembled *source) {
    const Drawing *drawing = &render->scene->pipeline->drawing;
    uint32_t index = source->vertices[0]->words[WORD_VIEWPORT].u;
    if (!drawing->viewport_count)
        return (Viewport){.size = {render->size[0], render->size[1]}};
    return drawing->viewports[index < drawing->viewport_count ? index : 0];
}

// A render pass starts at the layer of its first view. A layer past the last is the last, as on lavapipe.
bool shade_primitives(Render *render) {
    Quads quads = quads_create(render);
    Primitive primitive;
    quads.primitive = &primitive;
    for (size_t i = 0; i < render->primitive_count; i++) {
        quads.source = &render->primitives[i];
        uint32_t layers = render->size[2] - render->first_view;
        quads.layer = render->first_view + (quads.source->layer < layers ? quads.source->layer : layers - 1);
        Viewport viewport = viewport_of(render, quads.source);
        if (!set_up(&primitive, quads.source, viewport.size))
            continue;
        primitive_move(&primitive, viewport.origin);
        if (!shade_primitive(&quads))
            return false;
    }
    return true;
}
