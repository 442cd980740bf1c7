// The reflection of smelt_rays.h.
#include "api/result.h"
#include "spirv/ray_pipeline.h"

bool smelt_is_ray_model(uint32_t execution_model) {
    return spirv_is_ray_model(execution_model);
}

const SmeltRayInfo *smelt_result_ray_info(const SmeltResult *result) {
    const SpirvRayPipeline *pipeline = result->shader.module->rays;
    return pipeline ? &pipeline->info : NULL;
}

const SmeltRayGroupInfo *smelt_result_ray_group_at(const SmeltResult *result, size_t index) {
    const SpirvRayPipeline *pipeline = result->shader.module->rays;
    return pipeline && index < pipeline->info.group_count ? &pipeline->groups[index] : NULL;
}

static void reflect_group(Json *json, const SmeltRayGroupInfo *group) {
    static const char *const kinds[] = {"generation", "miss", "hit", "callable"};
    json_open_object(json, NULL);
    json_string(json, "kind", kinds[group->kind]);
    json_index(json, "general", group->shaders.general);
    json_index(json, "closest_hit", group->shaders.closest_hit);
    json_index(json, "any_hit", group->shaders.any_hit);
    json_index(json, "intersection", group->shaders.intersection);
    json_open_array(json, "handle");
    json_unsigned(json, NULL, group->handle.intersection);
    json_unsigned(json, NULL, group->handle.shader);
    json_unsigned(json, NULL, group->handle.static_samplers);
    json_unsigned(json, NULL, group->handle.unused);
    json_close_array(json);
    json_close_object(json);
}

void reflect_rays(Json *json, SmeltResult *result) {
    const SmeltRayInfo *info = smelt_result_ray_info(result);
    if (!info)
        return;
    json_open_object(json, "ray_pipeline");
    json_unsigned(json, "max_recursion_depth", info->max_recursion_depth);
    json_unsigned(json, "max_callable_depth", info->max_callable_depth);
    json_bool(json, "reads_vertex_positions", info->reads_vertex_positions);
    json_open_array(json, "groups");
    for (size_t i = 0; i < info->group_count; i++)
        reflect_group(json, smelt_result_ray_group_at(result, i));
    json_close_array(json);
    json_close_object(json);
}
