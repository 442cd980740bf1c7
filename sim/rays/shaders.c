#include "rays/shaders.h"

#include "audit/definitions.h"
#include "base/keep.h"
#include "base/text.h"
#include "host/bytecode.h"

// Entry points of different stages may share a name, so a name alone cannot choose among them.
static const SpirvModule *with_one_entry(const SpirvModule *file, const uint32_t *entry) {
    Words all = words_of_header(file);
    for_each_instruction_of (words, file) {
        uint32_t opcode = opcode_of(words);
        bool is_mode = opcode == OP_EXECUTION_MODE || opcode == OP_EXECUTION_MODE_ID;
        if (opcode == OP_ENTRY_POINT ? words == entry : !is_mode || operand(words, 1) == operand(entry, 2))
            words_copy(&all, words);
    }
    return words_read(all, &(PipelineShader){0});
}

static void add_file(RayShaders *shaders, const Request *request, const char *path) {
    size_t size = 0, earlier = shaders->count;
    const char *bytes = keep_shader_file(request, path, &size);
    const SpirvModule *file = spirv_read(path, bytes, size, &(PipelineShader){0});
    for_each_instruction_of (words, file) {
        if (opcode_of(words) != OP_ENTRY_POINT || spirv_ray_stage(operand(words, 1)) == RAY_STAGE_COUNT)
            continue;
        if (shaders->count == MAX_RAY_SHADERS)
            stop(EXIT_UNDECIDED, "the simulator takes at most %d ray-tracing shaders", MAX_RAY_SHADERS);
        *KEEP_PUSH(shaders->items, shaders->count) = (RayShader){path, file, with_one_entry(file, words)};
    }
    if (shaders->count == earlier)
        stop(EXIT_USAGE, "%s has no ray-tracing shader", path);
}

RayShaders ray_shaders_of_files(const Request *request, size_t first) {
    RayShaders shaders = {0};
    for (size_t i = first; i < request->path_count; i++)
        add_file(&shaders, request, request->paths[i]);
    return shaders;
}

// Each of the pipeline's shaders takes the first entry point that fits it, and that no earlier one has taken.
RayShaders ray_shaders_of_pipeline(const Request *request, const Pipeline *pipeline) {
    RayShaders offered = ray_shaders_of_files(request, 1), chosen = {0};
    for (size_t i = 0; i < pipeline->tracing.shader_count; i++) {
        const char *entry = pipeline->shaders[FIRST_RAY_SHADER + i].entry;
        RayStage stage = pipeline->tracing.stages[i];
        RayShader *shader = offered.items, *end = offered.items + offered.count;
        while (shader != end && (!shader->module || spirv_ray_stage(shader->module->model) != stage ||
                                 (entry && !string_equals(shader->module->entry, entry))))
            shader++;
        if (shader == end)
            stop(EXIT_USAGE, "%s lists a %s shader%s that the files after it lack", request->paths[0],
                 ray_stage_name(stage), entry ? keep_format(" '%s'", entry) : "");
        *KEEP_PUSH(chosen.items, chosen.count) = *shader;
        shader->module = NULL;
    }
    return chosen;
}
