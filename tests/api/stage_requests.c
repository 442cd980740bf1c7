// Requests for stage inputs and outputs, and linking, through the API.
#include "check.h"

enum { BUILTIN_POSITION = 0, BUILTIN_POINT_SIZE = 1 };

static const SmeltStageVariable *input_at_location(const SmeltResult *result, uint32_t location) {
    const SmeltStageVariable *row;
    for (size_t i = 0; (row = smelt_result_input_at(result, i)); i++)
        if (row->location == location)
            break;
    return row;
}

static void test_wrong_requests(void) {
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    SmeltError error;
    CHECK(!smelt_options_add_stage_input(options, &(SmeltStageRequest){.location = 1}, &error));
    CHECK(error.kind == SMELT_ERROR_USAGE);
    SmeltStageRequest too_wide = {.size = sizeof too_wide, .component = 2, .components = 3};
    CHECK(!smelt_options_add_stage_output(options, &too_wide, &error));
    CHECK_HAS(error.message, "do not fit");
    CHECK(!smelt_options_set_color_components(options, 8, 4, &error));
    smelt_options_destroy(options);
}

static void test_builtin_requests(const SmeltModule *control) {
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    SmeltStageRequest position = {
        .size = sizeof position, .is_builtin = true, .builtin = BUILTIN_POSITION, .location = 9};
    SmeltStageRequest size = {.size = sizeof size, .is_builtin = true, .builtin = BUILTIN_POINT_SIZE};
    CHECK(smelt_options_add_stage_input(options, &position, NULL));
    CHECK(smelt_options_add_stage_output(options, &size, NULL));
    SmeltResult *result = test_compile(control, options);
    CHECK_HAS(smelt_result_msl(result), "gl_Position [[attribute(9)]]");
    CHECK_HAS(smelt_result_msl(result), "float gl_PointSize;");
    CHECK(smelt_result_stage_info(result)->output_stride == 48);
    CHECK(!smelt_result_output_at(result, smelt_result_output_count(result)));
    smelt_result_destroy(result);
    smelt_options_destroy(options);
}

static void test_linking(const SmeltModule *vertex, const SmeltModule *control) {
    SmeltOptions *first = smelt_options_create(NULL, NULL), *second = smelt_options_create(NULL, NULL);
    SmeltError error;
    CHECK(!smelt_link_stages(control, first, vertex, second, &error));
    CHECK_HAS(error.message, "a vert shader does not take its inputs from a tesc shader");

    CHECK(smelt_options_set(second, SMELT_OPTION_MULTI_PATCH_WORKGROUP, 1));
    CHECK(smelt_link_stages(vertex, first, control, second, &error));
    SmeltResult *result = test_compile(control, second);
    CHECK(smelt_result_stage_info(result)->input_stride == 112);
    CHECK(!input_at_location(result, 0)->used && input_at_location(result, 0)->spirv_id == 0);
    CHECK(input_at_location(result, 4)->offset == 64 && input_at_location(result, 4)->components == 3);
    smelt_result_destroy(result);
    smelt_options_destroy(first);
    smelt_options_destroy(second);
}

static void test_mismatch(void) {
    SmeltModule *vertex = test_module("shaders/stage/no_position.vert");
    SmeltModule *fragment = test_module("shaders/stage/interpolation.frag");
    SmeltOptions *first = smelt_options_create(NULL, NULL), *second = smelt_options_create(NULL, NULL);
    SmeltError error;
    CHECK(!smelt_link_stages(vertex, first, fragment, second, &error));
    CHECK_HAS(error.message, "the input plain (location 0) cannot match");
    smelt_options_destroy(first);
    smelt_options_destroy(second);
    smelt_module_destroy(vertex);
    smelt_module_destroy(fragment);
}

int main(void) {
    SmeltModule *vertex = test_module("shaders/stage/patch.vert"), *control = test_module("shaders/stage/patch.tesc");
    test_wrong_requests();
    test_builtin_requests(control);
    test_linking(vertex, control);
    test_mismatch();
    smelt_module_destroy(vertex);
    smelt_module_destroy(control);
    return 0;
}
