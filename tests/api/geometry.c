// Geometry shaders and transform feedback through the API.
#include "check.h"

enum { BUILTIN_POSITION = 0 };

static void test_primitive_count(void) {
    static const uint32_t of_13_vertices[] = {13, 6, 12, 4, 11, 11, 3, 10, 2, 4};
    for (uint32_t topology = 0; topology < 10; topology++) {
        CHECK(smelt_primitive_count((SmeltTopology)topology, 13) == of_13_vertices[topology]);
        CHECK(smelt_primitive_count((SmeltTopology)topology, 0) == 0);
    }
    CHECK(smelt_primitive_count(SMELT_TOPOLOGY_TRIANGLE_STRIP_ADJACENCY, 5) == 0);
    CHECK(smelt_primitive_count((SmeltTopology)10, 13) == 0);
}

static void test_linking(const SmeltModule *vertex, const SmeltModule *geometry, bool as_mesh) {
    SmeltOptions *first = smelt_options_create(NULL, NULL), *second = smelt_options_create(NULL, NULL);
    CHECK(smelt_options_set(second, SMELT_OPTION_GEOMETRY_AS_MESH, as_mesh));
    SmeltResult *alone = test_compile(vertex, first);
    CHECK(!smelt_result_geometry_info(alone));
    smelt_result_destroy(alone);

    CHECK(smelt_link_stages(vertex, first, geometry, second, NULL));
    SmeltResult *before = test_compile(vertex, first), *result = test_compile(geometry, second);
    const SmeltStageInfo *producer = smelt_result_stage_info(before), *stage = smelt_result_stage_info(result);
    const SmeltGeometryInfo *info = smelt_result_geometry_info(result);
    CHECK(producer->is_kernel == !as_mesh && stage->is_kernel == !as_mesh);
    CHECK(producer->output_stride == 48 && stage->input_stride == 48);
    CHECK(producer->payload_size == (as_mesh ? 16 + 32 * 48 : 0) && stage->payload_size == producer->payload_size);
    CHECK(info->input_vertices == 3 && info->invocations == 2 && !info->capture_function);
    CHECK(as_mesh ? !info->draw_function : strcmp(info->draw_function, "main0_draw") == 0);
    smelt_result_destroy(before);
    smelt_result_destroy(result);
    smelt_options_destroy(first);
    smelt_options_destroy(second);
}

static void test_feedback_requests(const SmeltModule *geometry) {
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    SmeltError error;
    SmeltFeedbackRequest request = {.is_builtin = true, .builtin = BUILTIN_POSITION, .components = 2, .stride = 24};
    CHECK(!smelt_options_add_feedback_output(options, &request, &error) && error.kind == SMELT_ERROR_USAGE);
    request.size = sizeof request;
    request.buffer = 4;
    CHECK(!smelt_options_add_feedback_output(options, &request, &error));
    request.buffer = 3;
    CHECK(smelt_options_add_feedback_output(options, &request, &error));
    SmeltResult *result = test_compile(geometry, options);
    const SmeltGeometryInfo *info = smelt_result_geometry_info(result);
    CHECK(info->feedback_stride[0] == 0 && info->feedback_stride[3] == 24 && info->count_function);
    smelt_result_destroy(result);
    smelt_options_destroy(options);
}

// The evaluation shader must know that it becomes a kernel before its inputs are settled.
static void test_late_geometry(const SmeltModule *geometry) {
    SmeltModule *control = test_module("stage/fur.tesc"), *evaluation = test_module("stage/fur.tese");
    for (uint32_t is_announced = 0; is_announced < 2; is_announced++) {
        SmeltOptions *options[3];
        SmeltError error;
        for (size_t i = 0; i < 3; i++)
            options[i] = smelt_options_create(NULL, NULL);
        CHECK(smelt_options_set(options[1], SMELT_OPTION_FEEDS_GEOMETRY, is_announced));
        CHECK(smelt_link_stages(control, options[0], evaluation, options[1], &error));
        CHECK(smelt_link_stages(evaluation, options[1], geometry, options[2], &error) == is_announced);
        if (!is_announced)
            CHECK_HAS(error.message, "set SMELT_OPTION_FEEDS_GEOMETRY");
        for (size_t i = 0; i < 3; i++)
            smelt_options_destroy(options[i]);
    }
    smelt_module_destroy(control);
    smelt_module_destroy(evaluation);
}

int main(void) {
    SmeltModule *vertex = test_module("stage/fur.vert"), *geometry = test_module("stage/fur.geom");
    test_primitive_count();
    test_linking(vertex, geometry, false);
    test_linking(vertex, geometry, true);
    test_feedback_requests(geometry);
    test_late_geometry(geometry);
    smelt_module_destroy(vertex);
    smelt_module_destroy(geometry);
    return 0;
}
