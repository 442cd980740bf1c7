// Tessellates each patch, and runs the evaluation stage, a post-tessellation vertex function, on each of its points.
#include "base/keep.h"
#include "base/text.h"
#include "geometry/buffers.h"
#include "geometry/geometry.h"
#include "geometry/tessellator.h"

#include <string.h>

enum { MAX_EVALUATED_VERTICES = 1 << 20 };

// As sim/metal/stages.h declares patch_control_point.
typedef struct {
    const uint8_t *points;
    size_t count;
} ControlPoints;

typedef struct {
    Render *render;
    const Shader *shader;
    Patches patches;
    Tessellator tessellator;
    void **resources;
    Lane lane;
    Ports inputs;
    uint32_t vertex_count; // so far

    // Where the stage input has control points: the member that leads to them, and their attributes and memory.
    ControlPoints *member;
    size_t point_size;
    Ports point_inputs;
    uint8_t *points;
} EvaluationPass;

// A pipeline gets its spacing and winding from whichever stage declares them.
static Tessellator choose_tessellator(const Render *render, const Shader *shader, bool quads) {
    const Program *control = render->stages->programs[STAGE_CONTROL];
    const SmeltStageInfo *own = smelt_result_stage_info(shader->reflection);
    const SmeltStageInfo *other = control ? smelt_result_stage_info(control->shader->reflection) : own;
    bool clockwise = (own->winding ? own->winding : other->winding) == SMELT_WINDING_CLOCKWISE;
    bool reversed = !quads && smelt_options_get(shader->options, SMELT_OPTION_TESS_DOMAIN_ORIGIN_LOWER_LEFT);
    return (Tessellator){quads, own->spacing ? own->spacing : other->spacing, clockwise != reversed};
}

static void find_control_points(EvaluationPass *pass) {
    const MslEntry *entry = pass->shader->entry;
    for (size_t i = 0; i < entry->parameter_count; i++) {
        const MslType *type = entry->parameters[i].type;
        for (const MslVariable *member = type->members; member != END_OF(type->members, type->member_count); member++) {
            if (member->type->kind != MSL_LIBRARY || !string_equals(member->type->name, "patch_control_point"))
                continue;
            pass->member = (ControlPoints *)((uint8_t *)pass->lane.arguments[i] + member->byte_offset);
            pass->point_size = member->type->element->size;
            pass->point_inputs = ports_of_type(member->type->element);
            pass->points = allocate_unset("the control points of the patch", pass->patches.size * pass->point_size);
            ports_place_attributes(pass->point_inputs, pass->shader);
        }
    }
}

void patches_create_buffers(Patches *patches, const Shader *evaluation) {
    const SmeltStageInfo *info = smelt_result_stage_info(evaluation->reflection);
    size_t count = patches->count, factors = patch_factors_size(patches);
    patches->points.bytes = allocate_unset("the buffer of control points", count * patches->size * info->input_stride);
    patches->constants.bytes = allocate_unset("the buffer of patches", count * info->patch_input_stride);
    patches->factors = allocate_unset("the buffer of tessellation factors", count * factors);
    for (size_t i = 0; i < count * patches->size; i++)
        buffer_write_inputs(evaluation, SMELT_RATE_VERTEX, &patches->points.records[i],
                            patches->points.bytes + i * info->input_stride);
    for (size_t i = 0; i < count; i++) {
        const Record *patch = &patches->constants.records[i];
        buffer_write_inputs(evaluation, SMELT_RATE_PATCH, patch,
                            patches->constants.bytes + i * info->patch_input_stride);
        factors_write(patches->quads, patch, patches->factors + i * factors);
    }
}

static void set_patch_inputs(const EvaluationPass *pass, uint32_t instance, uint32_t patch) {
    const Patches *patches = &pass->patches;
    size_t index = (size_t)instance * patches->count + patch;
    // A triangle's four factors are one attribute, which ends in the inner one.
    Record constants = patches->constants.records[index];
    if (!patches->quads)
        constants.words[WORD_OUTER_LEVELS + 3] = constants.words[WORD_INNER_LEVELS];
    for_each_port (port, pass->inputs) {
        uint32_t base = pass->render->scene->pipeline->drawing.first_instance;
        Word number = {.u = port_is(port, "patch_id") ? patch : port_is(port, "instance_id") ? base + instance : base};
        if (port_is(port, "attribute patch_id instance_id base_instance"))
            port_store(port, pass->lane.arguments[port->parameter],
                       port_is(port, "attribute") ? &constants.words[port->word] : &number);
    }
    if (!pass->member)
        return;
    *pass->member = (ControlPoints){pass->points, patches->size};
    for (size_t point = 0; point < patches->size; point++)
        for_each_port (port, pass->point_inputs)
            port_store(port, pass->points + point * pass->point_size,
                       &patches->points.records[index * patches->size + point].words[port->word]);
}

// The table finds a vertex by where the SPIR-V would see it.
static void keep_vertex(EvaluationPass *pass, Record *vertex, DomainPoint at, uint32_t patch, bool doubt) {
    bool flips =
        pass->patches.quads && smelt_options_get(pass->shader->options, SMELT_OPTION_TESS_DOMAIN_ORIGIN_LOWER_LEFT);
    vertex->words[WORD_TESS_COORD].f = at.u;
    vertex->words[WORD_TESS_COORD + 1].f = flips ? 1 - at.v : at.v;
    vertex->words[WORD_PATCH].u = patch;
    render_keep(pass->render, KEPT_VERTICES, pass->vertex_count, 0, vertex, doubt);
}

static bool evaluate_point(EvaluationPass *pass, DomainPoint at, Record *vertex, bool *doubt) {
    const Word position[4] = {{at.u}, {at.v}, {1 - at.u - at.v}};
    for_each_port (port, pass->inputs)
        if (port_is(port, "position_in_patch"))
            port_store(port, pass->lane.arguments[port->parameter], position);
    if (!render_lanes(pass->render, STAGE_EVALUATION, &pass->lane, 1, doubt))
        return false;
    ports_load_record(pass->render->stages->outputs, pass->lane.result, vertex);
    return true;
}

// Vulkan's levels are floats, and Metal's factors halves. A jitter moves the points as much as that rounding can.
static Tessellation tessellate_patch(const EvaluationPass *pass, const Record *patch) {
    float jitter = pass->render->jitter;
    bool is_fractional =
        pass->tessellator.spacing > SMELT_SPACING_EQUAL && pass->render->stages->programs[STAGE_CONTROL];
    float scale = is_fractional && jitter != 0 ? 1 + (jitter > 0 ? 0x1p-11f : -0x1p-11f) : 1;
    float factors[6];
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        float factor = patch->words[WORD_OUTER_LEVELS + i].f;
        factors[i] = factor == (float)(factor > 0 && factor < 64 ? (int)factor : 0) ? factor : factor * scale;
    }
    return tessellate(pass->tessellator, factors, factors + 4);
}

static bool evaluate_patch(EvaluationPass *pass, uint32_t instance, uint32_t patch) {
    Render *render = pass->render;
    size_t index = (size_t)instance * pass->patches.count + patch;
    Tessellation tessellation = tessellate_patch(pass, &pass->patches.constants.records[index]);
    if (pass->vertex_count + tessellation.point_count > MAX_EVALUATED_VERTICES)
        stop(EXIT_UNDECIDED, "the simulator draws at most %d vertices of patches", MAX_EVALUATED_VERTICES);
    Record *vertices = KEEP(Record, tessellation.point_count);
    set_patch_inputs(pass, instance, patch);
    for (size_t i = 0; i < tessellation.point_count; i++, pass->vertex_count++) {
        DomainPoint at = tessellation.points[i];
        bool doubt = false;
        if (!evaluate_point(pass, at, &vertices[i], &doubt))
            return render_fail_at(render, "point %g, %g of patch %u", at.u, at.v, patch);
        if (!render->stages->programs[STAGE_FRAGMENT])
            keep_vertex(pass, &vertices[i], at, patch, doubt || pass->patches.constants.doubts[index]);
    }
    for (size_t i = 0; i < tessellation.triangle_count; i++) {
        const uint32_t *corners = tessellation.triangles[i].corners;
        render_add_primitive(render, (Assembled){{&vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]]},
                                                 3,
                                                 patch,
                                                 vertices[corners[0]].words[WORD_LAYER].u});
    }
    return true;
}

bool evaluate_patches(Render *render, const Patches *patches) {
    const Shader *shader = render->stages->programs[STAGE_EVALUATION]->shader;
    if (spirv_mode(shader->spirv, MODE_POINTS) != ABSENT && render->stages->programs[STAGE_FRAGMENT])
        stop(EXIT_UNDECIDED, "Metal lacks the point mode of tessellation");
    EvaluationPass pass = {
        .render = render,
        .shader = shader,
        .patches = *patches,
        .tessellator = choose_tessellator(render, shader, patches->quads),
        .resources = render_begin_stage(render, STAGE_EVALUATION),
        .inputs = ports_of_inputs(shader->entry),
    };
    pass.lane =
        (Lane){ports_arguments(shader->entry, pass.resources), KEEP(uint8_t, shader->entry->result->size), false};
    ports_place_attributes(pass.inputs, shader);
    find_control_points(&pass);
    if (!patches->factors)
        patches_create_buffers(&pass.patches, shader);

    patches = &pass.patches;
    for (uint32_t instance = 0; instance < render->scene->pipeline->drawing.instance_count; instance++) {
        size_t first = (size_t)instance * patches->count;
        render_set_buffer(shader, pass.resources, SMELT_AUX_INPUT,
                          patches->points.bytes + first * patches->size * patches->points.stride);
        render_set_buffer(shader, pass.resources, SMELT_AUX_PATCH_INPUT,
                          patches->constants.bytes + first * patches->constants.stride);
        render_set_buffer(shader, pass.resources, SMELT_AUX_TESS_FACTORS,
                          patches->factors + first * patch_factors_size(patches));
        for (uint32_t patch = 0; patch < patches->count; patch++)
            if (!evaluate_patch(&pass, instance, patch))
                return false;
    }
    return true;
}
