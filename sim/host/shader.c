#include "host/shader.h"

#include "base/keep.h"
#include "base/text.h"
#include "host/bind.h"

#include <stdio.h>
#include <stdlib.h>

enum { NEWEST_MSL_VERSION = 40100 };

// smelt's objects last as long as the process; this keeps them reachable.
static const void **held;
static size_t held_count;

static const char *constant_definition(const SpecializationConstant *constant) {
    bool is_unsigned = constant->scalar.kind == SCALAR_UINT || constant->scalar.kind == SCALAR_HEX;
    return keep_format("-DSPIRV_CROSS_CONSTANT_ID_%u=%s%s", constant->id,
                       scalar_to_text(constant->scalar, constant->bits), is_unsigned ? "u" : "");
}

SmeltStage shader_smelt_stage(Stage stage) {
    static const SmeltStage stages[] = {
        SMELT_STAGE_COMPUTE,  SMELT_STAGE_VERTEX, SMELT_STAGE_TESS_CONTROL, SMELT_STAGE_TESS_EVALUATION,
        SMELT_STAGE_GEOMETRY, SMELT_STAGE_TASK,   SMELT_STAGE_MESH,         SMELT_STAGE_FRAGMENT};
    return stages[stage];
}

static bool is_mesh_form(const Shader *shader) {
    return shader->reflection && smelt_result_geometry_info(shader->reflection) &&
           !smelt_result_stage_info(shader->reflection)->is_kernel;
}

// Metal has the stages before its tessellator as kernels, and the one after it as a vertex function.
static MslStage function_kind(const Shader *shader) {
    static const MslStage kinds[] = {MSL_KERNEL, MSL_VERTEX, MSL_KERNEL, MSL_VERTEX,
                                     MSL_KERNEL, MSL_OBJECT, MSL_MESH,   MSL_FRAGMENT};
    if (is_mesh_form(shader))
        return shader->stage == STAGE_GEOMETRY ? MSL_MESH : MSL_OBJECT;
    return shader->reflection && smelt_result_stage_info(shader->reflection)->is_kernel ? MSL_KERNEL
                                                                                        : kinds[shader->stage];
}

static const MslEntry *find_entry(const Shader *shader, const char *name) {
    const MslEntry *last = NULL;
    Text names = text_new(&kept);
    size_t count = 0;
    for (size_t i = 0; i < shader->msl.entry_count; i++) {
        const MslEntry *entry = &shader->msl.entries[i];
        if (entry->stage != function_kind(shader))
            continue;
        // Metal has no `main`, so translators call it main0.
        if (name && (string_equals(entry->name, name) || string_equals(entry->name, keep_format("%s0", name))))
            return entry;
        text_format(&names, "%s%s", count++ ? ", " : "", entry->name);
        last = entry;
    }
    if (count == 0)
        stop(EXIT_FAILED, "%s has no %s function", shader->path, msl_stage_name(function_kind(shader)));
    if (count > 1)
        stop(EXIT_USAGE, "the pipeline's Entry must name one of the functions of %s: %s", shader->path, names.bytes);
    return last;
}

const MslEntry *shader_added_function(const Shader *shader, const char *name) {
    for (size_t i = 0; i < shader->msl.entry_count; i++)
        if (string_equals(shader->msl.entries[i].name, name))
            return &shader->msl.entries[i];
    stop(EXIT_FAILED, "%s lacks the function '%s', which reflection names", shader->path, name);
}

static void check_text(Shader *shader, const char *entry_name) {
    const PipelineShader *wanted = shader->wanted;
    const char **definitions = KEEP(const char *, wanted->constant_count);
    for (size_t i = 0; i < wanted->constant_count; i++)
        definitions[i] = constant_definition(&wanted->constants[i]);
    MslOptions options = {
        .version = shader->msl_version,
        .ios = smelt_options_get(shader->options, SMELT_OPTION_IOS),
        .hide_warnings = true,
        .preprocessor_flags = definitions,
        .preprocessor_flag_count = wanted->constant_count,
    };
    MslStatus status = msl_parse(&kept, shader->path, shader->text, &options, &shader->msl);
    if (status != MSL_ACCEPTED)
        exit((int)status);
    shader->entry = find_entry(shader, entry_name);
}

static uint32_t version_for_metal_files(const Request *request) {
    return request->version_given ? smelt_options_get(request->options, SMELT_OPTION_MSL_VERSION) : NEWEST_MSL_VERSION;
}

Shader *shader_from_metal(const Request *request, const char *path, const char *text, const Pipeline *pipeline,
                          Stage stage) {
    Shader *shader = KEEP(Shader, 1);
    *shader = (Shader){
        .stage = stage,
        .wanted = &pipeline->shaders[stage],
        .options = request->options,
        .path = path,
        .text = text,
        .msl_version = version_for_metal_files(request),
    };
    check_text(shader, shader->wanted->entry);
    return shader;
}

// Some constants are built into the MSL. Returns whether the pipeline gives a value to any of them.
static bool freeze_constants(SmeltOptions *options, const SmeltResult *result, const PipelineShader *wanted) {
    bool any = false;
    for (size_t i = 0; i < smelt_result_constant_count(result); i++) {
        const SmeltConstant *constant = smelt_result_constant_at(result, i);
        for (size_t w = 0; w < wanted->constant_count && constant->kind == SMELT_CONSTANT_FROZEN; w++)
            if (wanted->constants[w].id == constant->constant_id)
                any |= smelt_options_freeze_constant(options, constant->constant_id, wanted->constants[w].bits, NULL);
    }
    return any;
}

static const SmeltResult *translate(SmeltOptions *options, const char *path, const Shader *shader,
                                    SmeltModule *module) {
    SmeltError error;
    SmeltResult *result = NULL;
    if (!module)
        module = smelt_module_create(shader->spirv->words, shader->spirv->word_count, NULL, &error);
    if (module &&
        smelt_options_set_entry_point(options, shader->spirv->entry, shader_smelt_stage(shader->stage), &error))
        result = smelt_compile(module, options, &error);
    if (result && freeze_constants(options, result, shader->wanted)) {
        smelt_result_destroy(result);
        result = smelt_compile(module, options, &error);
    }
    *KEEP_PUSH(held, held_count) = module;
    *KEEP_PUSH(held, held_count) = result;
    if (!result)
        stop(EXIT_FAILED, "%s: %s", path, error.message);
    return result;
}

// `linked` is smelt's form of `spirv`, or null if it has none yet.
static Shader *create_translated(const Request *request, const char *path, const SpirvModule *spirv,
                                 SmeltModule *linked, const Pipeline *pipeline, Stage stage) {
    Shader *shader = KEEP(Shader, 1);
    *shader = (Shader){
        .stage = stage,
        .wanted = &pipeline->shaders[stage],
        .options = request->options,
        .spirv = spirv,
        .path = keep_format("%s.metal", path),
    };
    d3d_complete_options(request, spirv, pipeline);
    shader->reflection = translate(request->options, path, shader, linked);
    shader->text = smelt_result_msl(shader->reflection);
    shader->msl_version = smelt_result_info(shader->reflection)->msl_version;
    check_text(shader, smelt_result_info(shader->reflection)->entry_point);
    return shader;
}

Shader *shader_from_spirv(const Request *request, const char *path, const SpirvModule *spirv, const Pipeline *pipeline,
                          Stage stage) {
    return create_translated(request, path, spirv, NULL, pipeline, stage);
}

Shader *shader_from_linked(const Request *request, const char *path, SmeltModule *module, const Pipeline *pipeline) {
    size_t count = 0;
    const uint32_t *words = smelt_module_words(module, &count);
    const SpirvModule *spirv = spirv_read(path, words, count * sizeof *words, &pipeline->shaders[STAGE_COMPUTE]);
    return create_translated(request, path, spirv, module, pipeline, STAGE_COMPUTE);
}

Shader *shader_substitute(const Request *request, const Shader *translated, const char *metal_path) {
    Shader *shader = KEEP(Shader, 1);
    *shader = *translated;
    shader->foreign = true;
    shader->path = metal_path;
    shader->text = keep_file(metal_path, NULL);
    shader->msl_version = version_for_metal_files(request);
    check_text(shader, translated->entry->name);
    return shader;
}
