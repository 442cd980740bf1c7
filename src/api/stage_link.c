// Makes two stages agree. Each is compiled to learn what it has, and is then asked for what only the other has.
#include "api/module.h"
#include "api/result.h"
#include "base/guard.h"
#include "stage/plan.h"

typedef struct Side {
    const SmeltModule *module;
    SmeltOptions *options;
    SmeltResult *result;
} Side;

typedef struct Link {
    Side producer, consumer;
    SmeltError *error;
} Link;

static const StagePlan *plan_of(const Side *side) {
    return side->result->shader.stage;
}

static SmeltStage stage_of(const Side *side) {
    return side->result->shader.info.stage;
}

static bool compile_side(Side *side, SmeltError *error) {
    smelt_result_destroy(side->result);
    side->result = smelt_compile(side->module, side->options, error);
    return side->result != NULL;
}

static bool compile_both(Link *link) {
    return compile_side(&link->producer, link->error) && compile_side(&link->consumer, link->error);
}

static bool follows(SmeltStage producer, SmeltStage consumer) {
    switch (consumer) {
    case SMELT_STAGE_TESS_CONTROL: return producer == SMELT_STAGE_VERTEX;
    case SMELT_STAGE_TESS_EVALUATION: return producer == SMELT_STAGE_TESS_CONTROL;
    case SMELT_STAGE_GEOMETRY: return producer == SMELT_STAGE_VERTEX || producer == SMELT_STAGE_TESS_EVALUATION;
    case SMELT_STAGE_FRAGMENT:
        return producer == SMELT_STAGE_VERTEX || producer == SMELT_STAGE_TESS_EVALUATION ||
               producer == SMELT_STAGE_GEOMETRY || producer == SMELT_STAGE_MESH;
    default: return false;
    }
}

// Each tessellation stage may declare what the other needs to know.
static void share_patch_facts(const Link *link) {
    const Shader *evaluation = &link->consumer.result->shader;
    bool declares_domain = ir_mode(evaluation, SpvExecutionModeTriangles) ||
                           ir_mode(evaluation, SpvExecutionModeQuads) ||
                           ir_mode(evaluation, SpvExecutionModeIsolines) || link->consumer.options->patch_domain;
    SmeltPatchDomain domain = plan_of(declares_domain ? &link->consumer : &link->producer)->info.domain;
    link->producer.options->patch_domain = link->consumer.options->patch_domain = domain;
    link->consumer.options->patch_control_points = plan_of(&link->producer)->info.control_points;
    const Shader *control = &link->producer.result->shader;
    link->consumer.options->stage.patch_modes = (StagePatchModes){
        .spacing = control->stage->info.spacing,
        .winding = control->stage->info.winding,
        .has_isolines = ir_mode(control, SpvExecutionModeIsolines) != NULL,
        .has_points = ir_mode(control, SpvExecutionModePointMode) != NULL,
    };
}

// Whether the row passes from one stage to the next, rather than to or from Metal.
static bool is_linked(const Link *link, const SmeltStageVariable *row) {
    if (row->builtin == SpvBuiltInClipDistance || row->builtin == SpvBuiltInCullDistance)
        return true;
    if (row->builtin == SpvBuiltInPrimitiveId)
        return link->consumer.options->primitive_id_varying && plan_of(&link->producer)->geometry;
    if (row->builtin == SpvBuiltInPosition || row->builtin == SpvBuiltInPointSize)
        return stage_of(&link->consumer) != SMELT_STAGE_FRAGMENT;
    return row->builtin == SMELT_NONE && row->location != SMELT_NONE;
}

static bool goes_by_semantic(const Link *link, const SmeltStageVariable *row) {
    return link->consumer.options->d3d_link_by_semantic && row->semantic &&
           stage_of(&link->consumer) == SMELT_STAGE_FRAGMENT;
}

static const SmeltStageVariable *find_match(const Link *link, const StageRows *rows, const SmeltStageVariable *row) {
    bool by_semantic = goes_by_semantic(link, row);
    list_for_each (SmeltStageVariable, other, rows) {
        if (other->builtin != row->builtin)
            continue;
        if (row->builtin != SMELT_NONE ||
            (by_semantic ? other->semantic && strcmp(other->semantic, row->semantic) == 0
                         : other->location == row->location && other->component == row->component))
            return other;
    }
    return NULL;
}

// Asks for `shape`'s type at `place`'s location.
static SmeltStageRequest request_for(const SmeltStageVariable *place, const SmeltStageVariable *shape,
                                     uint32_t components) {
    bool is_builtin = place->builtin != SMELT_NONE;
    return (SmeltStageRequest){.size = sizeof(SmeltStageRequest),
                               .location = place->location,
                               .component = is_builtin ? 0 : place->component,
                               .components = components,
                               .scalar = shape->scalar,
                               .rate = place->rate,
                               .is_builtin = is_builtin,
                               .builtin = place->builtin};
}

static bool is_float(SmeltScalar scalar) {
    return scalar == SMELT_SCALAR_FLOAT || scalar == SMELT_SCALAR_HALF;
}

static bool refuse(const Link *link, const SmeltStageVariable *input, const char *reason) {
    guard_usage_error(link->error, "the input %s (location %d) cannot match the stage before: %s", input->name,
                      (int)input->location, reason);
    if (link->error)
        link->error->kind = SMELT_ERROR_INVALID;
    return false;
}

static bool overlaps(const SmeltStageVariable *row, const SmeltStageVariable *span) {
    return row->builtin == SMELT_NONE && row->location == span->location &&
           row->component < span->component + span->components && span->component < row->component + row->components;
}

// Returns whether the span grew.
static bool cover_overlapping(SmeltStageVariable *span, const StageRows *rows) {
    uint32_t before = span->components;
    list_for_each (const SmeltStageVariable, row, rows) {
        if (!overlaps(row, span))
            continue;
        uint32_t end = span->component + span->components, row_end = row->component + row->components;
        span->component = row->component < span->component ? row->component : span->component;
        span->components = (row_end > end ? row_end : end) - span->component;
    }
    return span->components != before;
}

// Metal matches whole vectors. If one stage has a vec4 where the other has two vec2, all three become one float4.
static SmeltStageVariable shared_vector(const Link *link, const SmeltStageVariable *input) {
    SmeltStageVariable span = *input;
    cover_overlapping(&span, &plan_of(&link->producer)->output_rows);
    while (cover_overlapping(&span, &plan_of(&link->consumer)->input_rows))
        cover_overlapping(&span, &plan_of(&link->producer)->output_rows);
    return span;
}

static bool is_wide(SmeltScalar scalar) {
    return scalar == SMELT_SCALAR_FLOAT || scalar == SMELT_SCALAR_INT32 || scalar == SMELT_SCALAR_UINT32;
}

// The output whose type the vector takes: one of 32 bits if there is any. Null if no output lies in it.
static const SmeltStageVariable *widest_output(const Link *link, const SmeltStageVariable *span) {
    const SmeltStageVariable *widest = NULL;
    list_for_each (const SmeltStageVariable, output, &plan_of(&link->producer)->output_rows)
        if (overlaps(output, span) && (!widest || (is_wide(output->scalar) && !is_wide(widest->scalar))))
            widest = output;
    return widest;
}

static bool match_input(const Link *link, const SmeltStageVariable *input) {
    const SmeltStageVariable *output = find_match(link, &plan_of(&link->producer)->output_rows, input);
    if (!output && link->consumer.options->d3d_link_by_semantic && input->semantic)
        return refuse(link, input, "no output has its semantic");
    SmeltStageVariable place = *input;
    if (input->builtin == SMELT_NONE && !goes_by_semantic(link, input)) {
        place = shared_vector(link, input);
        output = widest_output(link, &place);
    }
    if (output && is_float(output->scalar) != is_float(input->scalar))
        return refuse(link, input, "one side has floats and the other integers");
    if (output && (output->rate == SMELT_RATE_PATCH) != (input->rate == SMELT_RATE_PATCH))
        return refuse(link, input, "only one side has it once for each patch");

    // A distance that is a varying of its own stands for the array up to it.
    uint32_t components = place.components + (input->builtin != SMELT_NONE ? input->component : 0);
    if (output && output->components > components)
        components = output->components;
    const SmeltStageVariable *shape = output ? output : input;
    SmeltStageRequest given = request_for(&place, shape, components), wanted = request_for(shape, shape, components);
    if (!goes_by_semantic(link, input))
        wanted.component = given.component;
    bool is_attribute_builtin = given.is_builtin && input->offset == SMELT_NONE;
    return smelt_options_add_stage_output(link->producer.options, &wanted, link->error) &&
           (is_attribute_builtin || smelt_options_add_stage_input(link->consumer.options, &given, link->error));
}

static bool is_factor(const SmeltStageVariable *row) {
    return row->builtin == SpvBuiltInTessLevelOuter || row->builtin == SpvBuiltInTessLevelInner;
}

static bool add_requests(const Link *link) {
    const StagePlan *consumer = plan_of(&link->consumer);
    list_for_each (SmeltStageVariable, input, &consumer->input_rows)
        if (is_linked(link, input) && !match_input(link, input))
            return false;
    if (consumer->in.linking != STAGE_BY_OFFSET)
        return true;
    list_for_each (SmeltStageVariable, output, &plan_of(&link->producer)->output_rows) {
        SmeltStageRequest padding = request_for(output, output, output->components);
        if (!is_factor(output) && !find_match(link, &consumer->input_rows, output) &&
            !smelt_options_add_stage_input(link->consumer.options, &padding, link->error))
            return false;
    }
    return true;
}

// A struct has padding that its locations alone do not have. So a stage that ignores one must be told the offsets of
// the producer's record, which is now final.
static bool pass_offsets(Link *link) {
    bool is_needed = false;
    list_for_each (SmeltStageVariable, output, &plan_of(&link->producer)->output_rows) {
        const SmeltStageVariable *input = find_match(link, &plan_of(&link->consumer)->input_rows, output);
        if (is_factor(output) || !input || input->offset == SMELT_NONE || input->offset == output->offset)
            continue;
        StageOffset offset = {output->location, output->builtin, output->offset};
        if (!options_add_input_offset(link->consumer.options, offset, link->error))
            return false;
        is_needed = true;
    }
    return !is_needed || compile_side(&link->consumer, link->error);
}

// Requests describe single locations, so they cannot make up for every composite that the sides declare differently.
static bool check_agreement(const Link *link) {
    const StagePlan *producer = plan_of(&link->producer), *consumer = plan_of(&link->consumer);
    list_for_each (SmeltStageVariable, input, &consumer->input_rows) {
        if (!is_linked(link, input))
            continue;
        const SmeltStageVariable *output = find_match(link, &producer->output_rows, input);
        if (!output)
            return refuse(link, input, "that stage has no outputs with these options");
        bool strides_differ = input->rate == SMELT_RATE_PATCH ? consumer->patch_in.size != producer->shared_out.size
                                                              : consumer->in.size != producer->out.size;
        if (input->offset != SMELT_NONE && (input->offset != output->offset || strides_differ))
            return refuse(link, input, "the records differ; declare the same structs and arrays in both stages");
        if (input->builtin == SMELT_NONE && input->offset != SMELT_NONE &&
            (input->scalar != output->scalar || input->components != output->components))
            return refuse(link, input, "it is part of a composite of another type");
    }
    return true;
}

// The stage that a compilation would choose.
static SmeltStage chosen_stage(const Side *side) {
    const SmeltOptions *options = side->options;
    list_for_each (const SpirvEntryPoint, entry, &side->module->spirv.entry_points) {
        SmeltStage stage = smelt_stage_of_model(entry->model);
        if ((!options->entry_point || strcmp(options->entry_point, entry->name) == 0) &&
            (options->entry_stage == SMELT_STAGE_ANY || options->entry_stage == stage))
            return stage;
    }
    return SMELT_STAGE_ANY;
}

// The stage before a geometry shader becomes another kind of function, and may only translate as that.
static bool prepare_for_geometry(const Link *link) {
    SmeltOptions *producer = link->producer.options, *consumer = link->consumer.options;
    SmeltStage first = chosen_stage(&link->producer), second = chosen_stage(&link->consumer);
    if (second != SMELT_STAGE_GEOMETRY || !follows(first, second))
        return true;
    if (first == SMELT_STAGE_TESS_EVALUATION && producer->stage.is_linked && !producer->feeds_geometry &&
        !producer->raw_buffer_tese_input)
        return guard_usage_error(link->error, "the evaluation shader is linked to read stage inputs, which its kernel "
                                              "cannot; set SMELT_OPTION_FEEDS_GEOMETRY before the first link");
    producer->feeds_geometry = true;
    consumer->primitive_id_varying = first == SMELT_STAGE_TESS_EVALUATION;
    producer->vertex_for_tessellation = false;
    producer->geometry_as_mesh = consumer->geometry_as_mesh = producer->geometry_as_mesh || consumer->geometry_as_mesh;
    return true;
}

static bool link_sides(Link *link) {
    if (!prepare_for_geometry(link) || !compile_both(link))
        return false;
    SmeltStage producer = stage_of(&link->producer), consumer = stage_of(&link->consumer);
    if (!follows(producer, consumer))
        return guard_usage_error(link->error, "a %s shader does not take its inputs from a %s shader",
                                 smelt_stage_name(consumer), smelt_stage_name(producer));
    if (consumer == SMELT_STAGE_TESS_EVALUATION)
        share_patch_facts(link);
    if (consumer == SMELT_STAGE_TESS_CONTROL &&
        (!plan_of(&link->producer)->is_captured || plan_of(&link->producer)->geometry)) {
        link->producer.options->vertex_for_tessellation = true;
        if (!compile_side(&link->producer, link->error))
            return false;
    }
    bool numbers_primitives =
        producer == SMELT_STAGE_GEOMETRY || stage_is_evaluation_kernel(&link->producer.result->shader);
    if (consumer == SMELT_STAGE_FRAGMENT && numbers_primitives) {
        link->consumer.options->primitive_id_varying = true;
        if (!compile_side(&link->consumer, link->error))
            return false;
    }
    link->producer.options->stage.is_linked = link->consumer.options->stage.is_linked = true;
    return add_requests(link) && compile_both(link) && pass_offsets(link) && check_agreement(link);
}

bool smelt_link_stages(const SmeltModule *producer, SmeltOptions *producer_options, const SmeltModule *consumer,
                       SmeltOptions *consumer_options, SmeltError *error) {
    if (!producer_options || !consumer_options || producer_options == consumer_options)
        return guard_usage_error(error, "each stage needs options of its own, which linking adds to");
    Link link = {{producer, producer_options, NULL}, {consumer, consumer_options, NULL}, error};
    bool linked = link_sides(&link);
    smelt_result_destroy(link.producer.result);
    smelt_result_destroy(link.consumer.result);
    return linked;
}
