// The flags that make requests about stage inputs and outputs.
#include "options/flags.h"
#include "spirv/grammar.h"

// In the order of SmeltStageFormat and SmeltRate.
#define VARIABLE "LOCATION other|u8|u16|any16|any32 COMPONENTS"
#define RATE " vertex|primitive|patch"

#define BUILTIN "Position|PointSize|ClipDistance|CullDistance"
static const SpvBuiltIn builtins[] = {SpvBuiltInPosition, SpvBuiltInPointSize, SpvBuiltInClipDistance,
                                      SpvBuiltInCullDistance};

#define FEEDBACK " COMPONENT COMPONENTS BUFFER OFFSET STRIDE"

static SmeltStageRequest read_request(FlagCall *call) {
    SmeltStageRequest request = {.size = sizeof request};
    request.location = flag_number(call, 0);
    request.format = (SmeltStageFormat)flag_choice(call, 1);
    request.components = flag_number(call, 2);
    request.rate = call->values[3] ? (SmeltRate)flag_choice(call, 3) : SMELT_RATE_VERTEX;
    return request;
}

static bool apply_input(FlagCall *call) {
    SmeltStageRequest request = read_request(call);
    return !call->failed && smelt_options_add_stage_input(call->options, &request, call->error);
}

static bool apply_output(FlagCall *call) {
    SmeltStageRequest request = read_request(call);
    return !call->failed && smelt_options_add_stage_output(call->options, &request, call->error);
}

static bool apply_mask_location(FlagCall *call) {
    uint32_t location = flag_number(call, 0), component = flag_number(call, 1);
    return !call->failed && smelt_options_mask_output_location(call->options, location, component, call->error);
}

static bool apply_mask_builtin(FlagCall *call) {
    SpvBuiltIn builtin = builtins[flag_choice(call, 0)];
    return !call->failed && smelt_options_mask_output_builtin(call->options, builtin, call->error);
}

static bool apply_color_components(FlagCall *call) {
    uint32_t location = flag_number(call, 0), components = flag_number(call, 1);
    return !call->failed && smelt_options_set_color_components(call->options, location, components, call->error);
}

static bool add_feedback(FlagCall *call, SmeltFeedbackRequest request) {
    request.size = sizeof request;
    request.component = flag_number(call, 1);
    request.components = flag_number(call, 2);
    request.buffer = flag_number(call, 3);
    request.offset = flag_number(call, 4);
    request.stride = flag_number(call, 5);
    return !call->failed && smelt_options_add_feedback_output(call->options, &request, call->error);
}

static bool apply_feedback_location(FlagCall *call) {
    return add_feedback(call, (SmeltFeedbackRequest){.location = flag_number(call, 0)});
}

static bool apply_feedback_builtin(FlagCall *call) {
    return add_feedback(call, (SmeltFeedbackRequest){.is_builtin = true, .builtin = builtins[flag_choice(call, 0)]});
}

const RequestFlag flag_stage_requests[] = {
    FLAG_REQUEST(STAGE, "--msl-shader-input", VARIABLE, apply_input,
                 "State the format and width that the vertex buffer or the previous stage gives a location."),
    FLAG_REQUEST(STAGE, "--msl-add-shader-input", VARIABLE RATE, apply_input, "The same, with the input's rate."),
    FLAG_REQUEST(STAGE, "--msl-shader-output", VARIABLE, apply_output,
                 "State the format and width that the next stage reads at a location."),
    FLAG_REQUEST(STAGE, "--msl-add-shader-output", VARIABLE RATE, apply_output, "The same, with the output's rate."),
    FLAG_REQUEST(STAGE, "--mask-stage-output-location", "LOCATION COMPONENT", apply_mask_location,
                 "Keep this output inside the shader."),
    FLAG_REQUEST(STAGE, "--mask-stage-output-builtin", BUILTIN, apply_mask_builtin,
                 "Keep this built-in output inside the shader."),
    FLAG_REQUEST(STAGE, "--msl-color-components", "LOCATION N", apply_color_components,
                 "The component count of a color attachment, for --msl-pad-fragment-output."),
    FLAG_REQUEST(GEOMETRY, "--msl-feedback-location", "LOCATION" FEEDBACK, apply_feedback_location,
                 "Have transform feedback write these components of an output, whatever the module declares."),
    FLAG_REQUEST(GEOMETRY, "--msl-feedback-builtin", BUILTIN FEEDBACK, apply_feedback_builtin,
                 "The same for a built-in."),
    {.apply = NULL},
};
