// The setters of smelt_stage.h and smelt_geometry.h.
#include "base/guard.h"
#include "options/options.h"

static bool names_same_variable(const SmeltStageRequest *a, const SmeltStageRequest *b) {
    if (a->is_builtin || b->is_builtin)
        return a->is_builtin == b->is_builtin && a->builtin == b->builtin;
    return a->location == b->location && a->component == b->component;
}

static bool put(SmeltOptions *options, StageRequestList *list, SmeltStageRequest request, SmeltError *error) {
    GUARD(&options->arena, error);
    list_for_each (SmeltStageRequest, earlier, list)
        if (names_same_variable(earlier, &request)) {
            *earlier = request;
            return true;
        }
    list_push(&options->arena, list, request);
    return true;
}

static bool add(SmeltOptions *options, StageRequestList *list, const SmeltStageRequest *request, SmeltError *error) {
    enum { MOST_DISTANCES = 32 };
    if (!request || request->size < sizeof *request)
        return guard_usage_error(error, "set the request's `size` to sizeof(SmeltStageRequest)");
    if (request->format > SMELT_STAGE_FORMAT_ANY32 || request->rate > SMELT_RATE_PATCH ||
        request->scalar > SMELT_SCALAR_DOUBLE)
        return guard_usage_error(error, "the request has an unknown format, scalar type or rate");
    if (request->is_builtin ? request->components > MOST_DISTANCES
                            : request->component > 3 || request->components > 4 - request->component)
        return guard_usage_error(error, "%u components from component %u do not fit location %u, which has four",
                                 request->components, request->component, request->location);
    return put(options, list, *request, error);
}

bool smelt_options_add_stage_input(SmeltOptions *options, const SmeltStageRequest *request, SmeltError *error) {
    return add(options, &options->stage.inputs, request, error);
}

bool smelt_options_add_stage_output(SmeltOptions *options, const SmeltStageRequest *request, SmeltError *error) {
    return add(options, &options->stage.outputs, request, error);
}

bool smelt_options_add_feedback_output(SmeltOptions *options, const SmeltFeedbackRequest *request, SmeltError *error) {
    enum { MOST_DISTANCES = 8, MOST_BYTES = 1 << 16 };
    if (!request || request->size < sizeof *request)
        return guard_usage_error(error, "set the request's `size` to sizeof(SmeltFeedbackRequest)");
    uint32_t most = request->is_builtin ? MOST_DISTANCES : 4;
    if (request->component >= most || request->components - 1 >= most - request->component)
        return guard_usage_error(error, "feedback cannot take %u components from component %u on", request->components,
                                 request->component);
    if (request->buffer >= SMELT_FEEDBACK_BUFFERS || request->offset >= request->stride || request->stride > MOST_BYTES)
        return guard_usage_error(
            error, "feedback needs a buffer from 0 to 3, and an offset within a stride of up to %d", MOST_BYTES);
    GUARD(&options->arena, error);
    list_push(&options->arena, &options->stage.feedback, *request);
    return true;
}

bool options_add_input_offset(SmeltOptions *options, StageOffset offset, SmeltError *error) {
    GUARD(&options->arena, error);
    list_push(&options->arena, &options->stage.input_offsets, offset);
    return true;
}

bool smelt_options_mask_output_location(SmeltOptions *options, uint32_t location, uint32_t component,
                                        SmeltError *error) {
    return put(options, &options->stage.masks, (SmeltStageRequest){.location = location, .component = component},
               error);
}

bool smelt_options_mask_output_builtin(SmeltOptions *options, uint32_t builtin, SmeltError *error) {
    return put(options, &options->stage.masks, (SmeltStageRequest){.is_builtin = true, .builtin = builtin}, error);
}

bool smelt_options_set_color_components(SmeltOptions *options, uint32_t location, uint32_t components,
                                        SmeltError *error) {
    if (location >= STAGE_COLOR_COUNT || components > 4)
        return guard_usage_error(error, "Metal has color attachments 0 to 7, of up to four components");
    options->stage.color_components[location] = (uint8_t)components;
    return true;
}
