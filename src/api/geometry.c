// The reflection of smelt_geometry.h, as a struct and as JSON.
#include "api/result.h"
#include "stage/plan.h"

uint32_t smelt_primitive_count(SmeltTopology topology, uint32_t vertex_count) {
    // The vertices of the first primitive, and those that each further one adds.
    static const uint8_t first[] = {1, 2, 2, 3, 3, 3, 4, 4, 6, 6}, step[] = {1, 2, 1, 3, 1, 1, 4, 1, 6, 2};
    if ((size_t)topology >= COUNT_OF(first) || vertex_count < first[topology])
        return 0;
    return (vertex_count - first[topology]) / step[topology] + 1;
}

const SmeltGeometryInfo *smelt_result_geometry_info(const SmeltResult *result) {
    return result->shader.stage->geometry_info;
}

void reflect_geometry(Json *json, SmeltResult *result) {
    const SmeltGeometryInfo *info = smelt_result_geometry_info(result);
    if (!info)
        return;
    json_open_object(json, "geometry");
    json_string(json, "draw_function", info->draw_function);
    json_string(json, "count_function", info->count_function);
    json_string(json, "capture_function", info->capture_function);
    json_string(json, "tessellate_function", info->tessellate_function);
    json_unsigned(json, "scan_threads", info->scan_threads);
    json_unsigned(json, "input_vertices", info->input_vertices);
    json_unsigned(json, "invocations", info->invocations);
    json_indices(json, "feedback_stride", info->feedback_stride, SMELT_FEEDBACK_BUFFERS);
    json_indices(json, "feedback_stream", info->feedback_stream, SMELT_FEEDBACK_BUFFERS);
    json_close_object(json);
}
