#include "rays/shaders.h"

#include "audit/definitions.h"
#include "base/keep.h"
#include "base/text.h"
#include "host/bytecode.h"

#include <string.h>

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

static void add_file(RayShaders *shaders, const Request *request, size_t input) {
    const char *path = request->paths[input];
    size_t size = 0, earlier = shaders->count, entries = 0;
    const char *bytes = keep_shader_file(request, path, &size);
    const SpirvModule *file = spirv_read(path, bytes, size, &(PipelineShader){0});
    for_each_instruction_of (words, file) {
        entries += opcode_of(words) == OP_ENTRY_POINT;
        if (opcode_of(words) != OP_ENTRY_POINT || spirv_ray_stage(operand(words, 1)) == RAY_STAGE_COUNT)
            continue;
        if (shaders->count == MAX_RAY_SHADERS)
            stop(EXIT_UNDECIDED, "the simulator takes at most %d ray-tracing shaders", MAX_RAY_SHADERS);
        *KEEP_PUSH(shaders->items, shaders->count) = (RayShader){input, entries - 1, file, with_one_entry(file, words)};
    }
    if (shaders->count == earlier)
        stop(EXIT_USAGE, "%s has no ray-tracing shader", path);
}

RayShaders ray_shaders_of_files(const Request *request, size_t first) {
    RayShaders shaders = {0};
    for (size_t i = first; i < request->path_count; i++)
        add_file(&shaders, request, i);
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

// ---- Groups

static bool is_called(const Request *request, const RayShader *shader, const char *name) {
    const char *path = request->paths[shader->input], *slash = strrchr(path, '/');
    return string_equals(name, path) || (slash && string_equals(name, slash + 1)) ||
           string_equals(name, shader->module->entry);
}

static uint32_t shader_called(const Request *request, RayShaders shaders, const char *name) {
    uint32_t found = ABSENT;
    for (uint32_t i = 0; i < shaders.count; i++) {
        if (!is_called(request, &shaders.items[i], name))
            continue;
        if (found != ABSENT)
            stop(EXIT_USAGE, "--ray-group: '%s' names several shaders", name);
        found = i;
    }
    if (found == ABSENT)
        stop(EXIT_USAGE, "--ray-group: no input or entry point is called '%s'", name);
    return found;
}

static void add_stated_group(Tracing *tracing, const Request *request, RayShaders shaders, const char *members) {
    RayGroup *group = NULL;
    for (const char *next = members, *end = NULL; !end || *end; next = end + 1) {
        end = next + strcspn(next, ",");
        uint32_t shader = shader_called(request, shaders, keep_format("%.*s", (int)(end - next), next));
        RayStage stage = tracing->stages[shader];
        bool hits = stage >= RAY_INTERSECTION && stage <= RAY_CLOSEST_HIT;
        if (group && (group->table != TABLE_HIT || !hits || group->shaders[stage] != ABSENT))
            stop(EXIT_USAGE, "--ray-group %s: only a closest-hit, an any-hit and an intersection shader go together",
                 members);
        group = group ? group : tracing_add_group(tracing, shader);
        group->shaders[stage] = shader;
    }
}

Tracing ray_groups_of_flags(const Request *request, RayShaders shaders) {
    Tracing tracing = {.stages = KEEP(RayStage, shaders.count), .shader_count = shaders.count};
    bool generates = false;
    for (size_t i = 0; i < shaders.count; i++) {
        tracing.stages[i] = spirv_ray_stage(shaders.items[i].module->model);
        generates |= tracing.stages[i] == RAY_GENERATION;
    }
    if (!generates)
        stop(EXIT_USAGE, "a ray-tracing pipeline needs a ray generation shader; give one with the others");
    for (size_t i = 0; i < request->ray_group_count; i++)
        add_stated_group(&tracing, request, shaders, request->ray_groups[i]);
    for (uint32_t i = 0; i < shaders.count; i++) {
        size_t group = 0;
        while (group < request->ray_group_count && tracing.groups[group].shaders[tracing.stages[i]] != i)
            group++;
        if (group == request->ray_group_count)
            tracing_add_group(&tracing, i);
    }
    return tracing;
}
