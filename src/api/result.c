// Compiling, and the general parts of the result.
#include "api/result.h"

#include "api/compile.h"
#include "api/module.h"
#include "base/guard.h"
#include "stage/plan.h"

static void finish(SmeltResult *result) {
    Shader *shader = &result->shader;
    list_for_each (const char *, warning, &shader->warnings) {
        char *printable = arena_string(&shader->arena, *warning);
        text_make_printable(printable);
        *warning = printable;
    }
    result->msl = shader->msl.length ? text_string(&shader->msl) : "";
}

static bool run_passes(SmeltResult *result, uint32_t least_version, SmeltError *error) {
    GUARD(&result->shader.arena, error);
    ir_start(&result->shader, least_version);
    if (ir_run_phases(&result->shader, compile_phases, COMPILE_PHASE_COUNT))
        finish(result);
    return true;
}

// A dump is wanted most when a later pass fails. The failure becomes a warning, and the unfinished rest is dropped.
static bool keep_only_dump(SmeltResult *result, SmeltError *error) {
    Shader *shader = &result->shader;
    GUARD(&shader->arena, error);
    list_push(&shader->arena, &shader->warnings,
              arena_format(&shader->arena, "a later pass fails: %s", error->message));
    shader->msl.length = shader->constants.count = 0;
    shader->resources = NULL;
    shader->bindings = NULL;
    shader->stage = arena_new(&shader->arena, StagePlan);
    finish(result);
    return true;
}

// The result is unfinished if the compilation must start again.
static SmeltResult *attempt(const SpirvModule *module, const SmeltOptions *options, uint32_t least_version,
                            SmeltError *error) {
    // Enough for nearly all shaders: a second block can make malloc return both to the system each time.
    enum { BASE_BYTES = 16 << 10, BYTES_PER_WORD = 100 };
    size_t expected = BASE_BYTES + (size_t)module->word_count * BYTES_PER_WORD;
    SmeltResult *result = guard_create_object(sizeof *result, expected, &module->arena.allocator, error);
    if (!result)
        return NULL;
    result->shader.module = module;
    result->shader.options = options;
    if (run_passes(result, least_version, error))
        return result;
    spirv_locate_error(module, error);
    if (result->shader.dump && error->kind != SMELT_ERROR_MEMORY && keep_only_dump(result, error))
        return result;
    smelt_result_destroy(result);
    return NULL;
}

SmeltResult *smelt_compile(const SmeltModule *module, const SmeltOptions *options, SmeltError *error) {
    enum { LOWEST_VERSION = 10200 };
    SmeltError own_error;
    options = options ? options : &options_defaults;
    SmeltResult *result = attempt(&module->spirv, options, LOWEST_VERSION, &own_error);
    while (result && !result->msl) {
        uint32_t version = result->shader.info.msl_version;
        smelt_result_destroy(result);
        result = attempt(&module->spirv, options, version, &own_error);
    }
    if (!result && error)
        *error = own_error;
    return result;
}

void smelt_result_destroy(SmeltResult *result) {
    guard_destroy_object(result ? &result->shader.arena : NULL);
}

const char *smelt_result_msl(const SmeltResult *result) {
    return result->msl;
}

size_t smelt_result_msl_length(const SmeltResult *result) {
    return result->shader.msl.length;
}

size_t smelt_result_warning_count(const SmeltResult *result) {
    return result->shader.warnings.count;
}

const char *smelt_result_warning_at(const SmeltResult *result, size_t index) {
    return index < result->shader.warnings.count ? result->shader.warnings.items[index] : NULL;
}

const char *smelt_result_dump(const SmeltResult *result) {
    return result->shader.dump;
}

const SmeltShaderInfo *smelt_result_info(const SmeltResult *result) {
    return &result->shader.info;
}

size_t smelt_result_constant_count(const SmeltResult *result) {
    return result->shader.constants.count;
}

const SmeltConstant *smelt_result_constant_at(const SmeltResult *result, size_t index) {
    return index < result->shader.constants.count ? result->shader.constants.items[index] : NULL;
}
