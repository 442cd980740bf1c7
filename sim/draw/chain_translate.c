// Links and translates the stages of a chain, with the options that an application would choose for the draw.
#include "base/keep.h"
#include "draw/chain.h"
#include "host/bind.h"

static SmeltModule *open_for_linking(const SpirvModule *spirv, Request *request, const Pipeline *pipeline) {
    // Linking translates, and so needs the binding options now.
    d3d_complete_options(request, spirv, pipeline);
    request->registers_given = request->signature_given = true;
    SmeltError error;
    SmeltModule *module = smelt_module_create(spirv->words, spirv->word_count, NULL, &error);
    if (!module ||
        !smelt_options_set_entry_point(request->options, spirv->entry, shader_smelt_stage(spirv_stage(spirv)), &error))
        stop(EXIT_FAILED, "the stages do not link: %s", error.message);
    return module;
}

static void link_neighbours(const Chain *chain, Request *requests, Stage before, Stage after,
                            const Pipeline *pipeline) {
    SmeltModule *producer = open_for_linking(chain->modules[before], &requests[before], pipeline);
    SmeltModule *consumer = open_for_linking(chain->modules[after], &requests[after], pipeline);
    SmeltError error;
    bool linked = smelt_link_stages(producer, requests[before].options, consumer, requests[after].options, &error);
    smelt_module_destroy(producer);
    smelt_module_destroy(consumer);
    if (!linked)
        stop(EXIT_FAILED, "the stages do not link: %s", error.message);
}

static void describe_targets(SmeltOptions *options, const Drawing *drawing) {
    smelt_options_set(options, SMELT_OPTION_PAD_FRAGMENT_OUTPUT_COMPONENTS, true);
    for (uint32_t i = 0; i < drawing->target_count; i++)
        if (drawing->targets[i])
            smelt_options_set_color_components(options, i, texel_channels(drawing->targets[i]->texel), NULL);
}

// Where both stages of tessellation are there, linking tells each what the other declares.
static void describe_draw(const Chain *chain, Stage stage, SmeltOptions *options, const Drawing *drawing) {
    bool tessellates = chain->paths[STAGE_CONTROL] || chain->paths[STAGE_EVALUATION];
    if (stage == STAGE_FRAGMENT && stage != chain_first(chain))
        describe_targets(options, drawing);
    if (stage == STAGE_VERTEX && (tessellates || chain_assembles(chain)) && drawing->indices)
        smelt_options_set(options, SMELT_OPTION_VERTEX_INDEX_TYPE,
                          drawing->indices->scalar.size == 2 ? SMELT_INDEX_TYPE_UINT16 : SMELT_INDEX_TYPE_UINT32);
    if ((stage == STAGE_CONTROL && !chain->paths[STAGE_EVALUATION]) ||
        (stage == STAGE_EVALUATION && !chain->paths[STAGE_CONTROL])) {
        PatchShape shape = chain_patch_shape(chain);
        smelt_options_set(options, SMELT_OPTION_PATCH_DOMAIN, shape.quads ? SMELT_PATCH_QUAD : SMELT_PATCH_TRIANGLE);
        smelt_options_set(options, SMELT_OPTION_PATCH_CONTROL_POINTS, shape.output_points);
    }
    // The control stage is linked before the stages that decide the form of the evaluation stage.
    bool is_tessellation = stage == STAGE_CONTROL || stage == STAGE_EVALUATION;
    if (is_tessellation && chain->paths[STAGE_GEOMETRY])
        smelt_options_set(options, SMELT_OPTION_FEEDS_GEOMETRY, true);
    smelt_options_set(options, SMELT_OPTION_TRANSFORM_FEEDBACK,
                      chain_captures(chain) && !chain->paths[STAGE_GEOMETRY] && (is_tessellation || !tessellates) &&
                          stage != STAGE_FRAGMENT);
    if (drawing->view_count)
        smelt_options_set(options, SMELT_OPTION_MULTIVIEW, true);
    if (drawing->view_count && (tessellates || chain_assembles(chain) || chain->paths[STAGE_MESH]))
        smelt_options_set(options, SMELT_OPTION_MULTIVIEW_LAYERED_RENDERING, false);
}

static void make_requests(const Chain *chain, const Pipeline *pipeline, Request requests[STAGE_COUNT]) {
    Stage before = STAGE_COUNT;
    for_each_stage(stage, chain) {
        requests[stage] = request_with_own_options(chain->request);
        describe_draw(chain, stage, requests[stage].options, &pipeline->drawing);
        // A task shader hands over a payload, which needs no linking.
        if (before != STAGE_COUNT && before != STAGE_TASK && chain->modules[before] && chain->modules[stage])
            link_neighbours(chain, requests, before, stage, pipeline);
        before = stage;
    }
}

void chain_translate_vertices(Chain *chain, const Pipeline *pipeline) {
    Request requests[STAGE_COUNT];
    make_requests(chain, pipeline, requests);
    chain->shaders[STAGE_VERTEX] = shader_from_spirv(&requests[STAGE_VERTEX], chain->paths[STAGE_VERTEX],
                                                     chain->modules[STAGE_VERTEX], pipeline, STAGE_VERTEX);
}

void chain_translate(Chain *chain, const Pipeline *pipeline) {
    Request requests[STAGE_COUNT];
    make_requests(chain, pipeline, requests);
    for_each_stage(stage, chain) {
        const char *path = chain->paths[stage];
        chain->shaders[stage] = chain->modules[stage]
                                    ? shader_from_spirv(&requests[stage], path, chain->modules[stage], pipeline, stage)
                                    : shader_from_metal(&requests[stage], path, keep_file(path, NULL), pipeline, stage);
    }
}
