// smelt_rays.h
#include "check.h"

#include <stddef.h>

enum { GENERATION, SKY, LIT, CUTOUT, SPHERE, SHADER_COUNT };
#define NO SMELT_NONE

// Apple's converter fixes these.
_Static_assert(sizeof(SmeltRayHandle) == 32 && sizeof(SmeltRayDispatch) == 152, "sizes");
_Static_assert(offsetof(SmeltRayDispatch, width) == 88 && offsetof(SmeltRayDispatch, top_level) == 104, "offsets");

static SmeltRayShader shaders[SHADER_COUNT];

static SmeltRayPipeline pipeline_of(size_t group_count, const SmeltRayGroup *groups) {
    return (SmeltRayPipeline){sizeof(SmeltRayPipeline), SHADER_COUNT, shaders, group_count, groups, 0, 0};
}

static SmeltModule *link_pipeline(SmeltRayPipeline pipeline) {
    SmeltError error;
    SmeltModule *module = smelt_module_create_from_ray_pipeline(&pipeline, NULL, &error);
    check_that(module && smelt_module_validate(module, &error), error.message, __FILE__, __LINE__);
    return module;
}

static void check_refused(SmeltRayPipeline pipeline, SmeltErrorKind kind, const char *message) {
    SmeltError error;
    CHECK(!smelt_module_create_from_ray_pipeline(&pipeline, NULL, &error) && error.kind == kind);
    CHECK_HAS(error.message, message);
    CHECK(!smelt_module_create_from_ray_pipeline(&pipeline, NULL, NULL));
}

static void groups_get_handles(void) {
    const SmeltRayGroup groups[] = {{NO, LIT, CUTOUT, NO}, {GENERATION, NO, NO, NO}, {NO, NO, NO, NO}};
    SmeltRayPipeline pipeline = pipeline_of(3, groups);
    pipeline.max_recursion_depth = 3;
    SmeltModule *module = link_pipeline(pipeline);
    SmeltResult *result = test_compile(module, NULL);
    const SmeltRayInfo *info = smelt_result_ray_info(result);
    CHECK(info->group_count == 3 && info->max_recursion_depth == 3 && !info->reads_vertex_positions);
    const SmeltRayGroupInfo *hit = smelt_result_ray_group_at(result, 0), *empty = smelt_result_ray_group_at(result, 2);
    CHECK(hit->kind == SMELT_RAY_GROUP_HIT && hit->shaders.any_hit == CUTOUT);
    CHECK(hit->handle.shader && hit->handle.intersection && !hit->handle.static_samplers);
    CHECK(smelt_result_ray_group_at(result, 1)->kind == SMELT_RAY_GROUP_GENERATION);
    CHECK(empty->kind == SMELT_RAY_GROUP_HIT && !empty->handle.shader && !empty->handle.intersection);
    CHECK(!smelt_result_ray_group_at(result, 3));
    CHECK(smelt_result_find_aux_buffer(result, SMELT_AUX_RAY_DISPATCH)->size == sizeof(SmeltRayDispatch));
    CHECK(!strstr(smelt_result_msl(result), "haze")); // no group has the sky
    smelt_result_destroy(result);
    smelt_module_destroy(module);
}

static void wrong_pipelines_are_refused(void) {
    const SmeltErrorKind usage = SMELT_ERROR_USAGE;
    check_refused((SmeltRayPipeline){0}, usage, "must start with its size");
    check_refused(pipeline_of(1, NULL), usage, "its groups");
    check_refused(pipeline_of(1, &(SmeltRayGroup){SHADER_COUNT, NO, NO, NO}), usage, "names shader 5");
    check_refused(pipeline_of(1, &(SmeltRayGroup){NO, SKY, NO, NO}), usage, "as its closest-hit shader");
    check_refused(pipeline_of(1, &(SmeltRayGroup){GENERATION, LIT, NO, NO}), usage, "make two groups");
    check_refused(pipeline_of(1, &(SmeltRayGroup){SKY, NO, NO, NO}), usage, "no group has a ray generation shader");
    check_refused(pipeline_of(SIZE_MAX, &(SmeltRayGroup){0}), SMELT_ERROR_LIMIT, "at most");

    SmeltModule *kernel = test_module("host/scale.comp");
    SmeltRayShader shader = {.module = kernel};
    SmeltRayPipeline lone = {.struct_size = sizeof lone, .shader_count = 1, .shaders = &shader};
    check_refused(lone, usage, "no stage of a ray-tracing pipeline");
    shader.entry_point = 1;
    check_refused(lone, usage, "no such entry point");
    SmeltResult *result = test_compile(kernel, NULL);
    CHECK(!smelt_result_ray_info(result) && !smelt_result_ray_group_at(result, 0));
    smelt_result_destroy(result);
    smelt_module_destroy(kernel);
}

static void one_module_gives_shaders_with_constants_of_their_own(void) {
    const SmeltRayConstant hazes[] = {{1, 0x40400000}, {1, 0x40a00000}}; // 3.0 and 5.0
    const SmeltRayShader both[] = {shaders[GENERATION],
                                   {.module = shaders[SKY].module, .constant_count = 1, .constants = &hazes[0]},
                                   {.module = shaders[SKY].module, .constant_count = 1, .constants = &hazes[1]}};
    SmeltModule *module = link_pipeline((SmeltRayPipeline){sizeof(SmeltRayPipeline), 3, both, 0, NULL, 0, 0});
    SmeltResult *result = test_compile(module, NULL);
    CHECK_HAS(smelt_result_msl(result), "3.0 * reach");
    CHECK_HAS(smelt_result_msl(result), "5.0 * reach");
    CHECK(smelt_result_constant_count(result) == 1);
    smelt_result_destroy(result);
    smelt_module_destroy(module);
}

static void edits_count_and_the_shaders_may_go(void) {
    SmeltModule *generation = test_module("rays/scene.rgen");
    CHECK(smelt_module_rename_entry_point(generation, 0, "render", NULL));
    CHECK(smelt_module_set_constant(generation, smelt_module_spec_constant_at(generation, 0), 0x40400000, NULL));
    SmeltModule *module = link_pipeline(
        (SmeltRayPipeline){sizeof(SmeltRayPipeline), 1, &(SmeltRayShader){.module = generation}, 0, NULL, 0, 0});
    smelt_module_destroy(generation);
    SmeltResult *result = test_compile(module, NULL);
    CHECK_HAS(smelt_result_msl(result), "kernel void render(");
    CHECK(smelt_result_constant_at(result, 0)->bits == 0x40400000);
    smelt_result_destroy(result);
    smelt_module_destroy(module);
}

static void only_a_linked_module_compiles(void) {
    SmeltError error;
    CHECK(smelt_is_ray_model(smelt_module_entry_point_at(shaders[SKY].module, 0)->execution_model));
    CHECK(!smelt_compile(shaders[SKY].module, NULL, &error));
    CHECK_HAS(error.message, "smelt_module_create_from_ray_pipeline");

    size_t count;
    SmeltModule *linked = link_pipeline(pipeline_of(0, NULL));
    CHECK(!smelt_is_ray_model(smelt_module_entry_point_at(linked, 0)->execution_model));
    const uint32_t *words = smelt_module_words(linked, &count);
    SmeltModule *bare = smelt_module_create(words, count, NULL, NULL);
    CHECK(bare && !smelt_compile(bare, NULL, &error) && error.kind == SMELT_ERROR_UNSUPPORTED);
    smelt_module_destroy(bare);
    smelt_module_destroy(linked);
}

int main(void) {
    SmeltModule *modules[SHADER_COUNT] = {test_module("rays/scene.rgen"), test_module("rays/sky.rmiss"),
                                          test_module("rays/lit.rchit"), test_module("rays/cutout.rahit"),
                                          test_module("rays/sphere.rint")};
    for (size_t i = 0; i < SHADER_COUNT; i++)
        shaders[i].module = modules[i];
    groups_get_handles();
    wrong_pipelines_are_refused();
    one_module_gives_shaders_with_constants_of_their_own();
    edits_count_and_the_shaders_may_go();
    only_a_linked_module_compiles();
    for (size_t i = 0; i < SHADER_COUNT; i++)
        smelt_module_destroy(modules[i]);
    return 0;
}
