#include "draw/chain.h"

#include "base/keep.h"
#include "base/text.h"
#include "host/bind.h"

#include <string.h>

void chain_add(Chain *chain, Stage stage, const char *path, const PipelineShader *wanted) {
    size_t size = 0;
    const char *bytes = keep_file(path, &size);
    const char *suffix = strrchr(path, '.');
    chain->paths[stage] = path;
    if (!spirv_is_module(bytes, size) && !(suffix && string_equals(suffix, ".spv")))
        return;
    chain->modules[stage] = spirv_read(path, bytes, size, wanted);
    if (chain->modules[stage]->model != (stage == STAGE_VERTEX ? MODEL_VERTEX : MODEL_FRAGMENT))
        stop(EXIT_USAGE, "%s is not a %s shader", path, stage == STAGE_VERTEX ? "vertex" : "fragment");
}

static void link_modules(const Chain *chain, Request *requests, const Pipeline *pipeline) {
    static const SmeltStage stages[] = {[STAGE_VERTEX] = SMELT_STAGE_VERTEX, [STAGE_FRAGMENT] = SMELT_STAGE_FRAGMENT};
    SmeltError error;
    SmeltModule *modules[STAGE_COUNT] = {0};
    bool linked = true;
    for (Stage stage = STAGE_VERTEX; linked && stage <= STAGE_FRAGMENT; stage++) {
        const SpirvModule *spirv = chain->modules[stage];
        // Linking translates, and so needs the binding options now.
        d3d_complete_options(&requests[stage], spirv, pipeline);
        requests[stage].registers_given = requests[stage].signature_given = true;
        modules[stage] = smelt_module_create(spirv->words, spirv->word_count, NULL, &error);
        linked = modules[stage] &&
                 smelt_options_set_entry_point(requests[stage].options, spirv->entry, stages[stage], &error);
    }
    linked = linked && smelt_link_stages(modules[STAGE_VERTEX], requests[STAGE_VERTEX].options, modules[STAGE_FRAGMENT],
                                         requests[STAGE_FRAGMENT].options, &error);
    smelt_module_destroy(modules[STAGE_VERTEX]);
    smelt_module_destroy(modules[STAGE_FRAGMENT]);
    if (!linked)
        stop(EXIT_FAILED, "the stages do not link: %s", error.message);
}

static void describe_targets(SmeltOptions *options, const Drawing *drawing) {
    smelt_options_set(options, SMELT_OPTION_PAD_FRAGMENT_OUTPUT_COMPONENTS, true);
    for (uint32_t i = 0; i < drawing->target_count; i++)
        if (drawing->targets[i])
            smelt_options_set_color_components(options, i, texel_channels(drawing->targets[i]->texel), NULL);
}

void chain_translate(Chain *chain, const Request *request, const Pipeline *pipeline) {
    if (chain->modules[STAGE_VERTEX] && (smelt_options_get(request->options, SMELT_OPTION_VERTEX_FOR_TESSELLATION) ||
                                         smelt_options_get(request->options, SMELT_OPTION_CAPTURE_OUTPUT_TO_BUFFER)))
        stop(EXIT_UNDECIDED, "the rasteriser lacks vertex shaders that write their outputs to a buffer");
    Request requests[STAGE_COUNT] = {[STAGE_VERTEX] = *request, [STAGE_FRAGMENT] = request_with_own_options(request)};
    if (chain->modules[STAGE_VERTEX] && chain->modules[STAGE_FRAGMENT])
        link_modules(chain, requests, pipeline);
    if (chain->paths[STAGE_VERTEX])
        describe_targets(requests[STAGE_FRAGMENT].options, &pipeline->drawing);
    for (Stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++) {
        const char *path = chain->paths[stage];
        if (chain->modules[stage])
            chain->shaders[stage] = shader_from_spirv(&requests[stage], path, chain->modules[stage], pipeline, stage);
        else if (path)
            chain->shaders[stage] = shader_from_metal(&requests[stage], path, keep_file(path, NULL), pipeline, stage);
    }
}
