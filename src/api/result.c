// Compiling, and the general parts of the result.
#include "api/result.h"

#include "api/compile.h"
#include "api/module.h"
#include "base/guard.h"

#include <stdio.h>

// Names come from the module, and must not reach a terminal or a log as control characters.
static void make_printable(char *message) {
    for (; *message; message++)
        if ((unsigned char)*message < ' ' || *message == '\x7f')
            *message = '?';
}

static bool run_passes(SmeltResult *result, SmeltError *error) {
    Shader *shader = &result->shader;
    GUARD(&shader->arena, error);
    compile_shader(shader);
    list_for_each (const char *, warning, &shader->warnings) {
        char *printable = arena_string(&shader->arena, *warning);
        make_printable(printable);
        *warning = printable;
    }
    result->msl = shader->msl.length ? text_string(&shader->msl) : "";
    result->dump = shader->dump.length ? text_string(&shader->dump) : NULL;
    return true;
}

// Adds the instruction at fault to the message, with its source line where the module has one.
static void locate_error(const SpirvModule *module, SmeltError *error) {
    SpirvInst inst = spirv_inst_at(module, error->word_offset);
    if (inst.opcode == SpvOpNop || error->kind == SMELT_ERROR_MEMORY)
        return;
    char result[16] = "", source[160] = "";
    if (inst.result)
        snprintf(result, sizeof result, "%%%u = ", (unsigned)inst.result);
    const char *file;
    uint32_t line;
    if (spirv_source_line(module, error->word_offset, &file, &line))
        snprintf(source, sizeof source, ", from %.128s:%u", file, (unsigned)line);
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, " (at %s%s%s)", result,
             spirv_op_name(inst.opcode), source);
}

SmeltResult *smelt_compile(const SmeltModule *module, const SmeltOptions *options, SmeltError *error) {
    // Enough for nearly all shaders: a second block can make malloc return both to the system each time.
    enum { BASE_BYTES = 16 << 10, BYTES_PER_WORD = 100 };
    size_t expected = BASE_BYTES + (size_t)module->spirv.word_count * BYTES_PER_WORD;
    SmeltResult *result = guard_create_object(sizeof *result, expected, &module->spirv.arena.allocator, error);
    if (!result)
        return NULL;
    result->shader.module = &module->spirv;
    result->shader.options = options ? options : &options_defaults;
    if (run_passes(result, error))
        return result;
    smelt_result_destroy(result);
    if (error) {
        locate_error(&module->spirv, error);
        make_printable(error->message);
    }
    return NULL;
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
    return result->dump;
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
