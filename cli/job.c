#include "job.h"

#include "encoding.h"
#include "entry_points.h"
#include "files.h"
#include "formats.h"
#include "front_end.h"
#include "hlsl_files.h"
#include "peer_reflection.h"
#include "renames.h"
#include "system.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

Function *job_add_function(Job *job) {
    job->functions = resize_block(job->functions, (job->function_count + 1) * sizeof *job->functions);
    job->functions[job->function_count] = (Function){.entry_point = SIZE_MAX};
    return &job->functions[job->function_count++];
}

void job_drop_functions(Job *job, size_t kept) {
    while (job->function_count > kept) {
        Function *function = &job->functions[--job->function_count];
        bytes_free(&function->label);
        bytes_free(&function->name);
        for (Product i = 0; i < PRODUCT_COUNT; i++)
            bytes_free(&function->texts[i]);
    }
}

void job_free(Job *job) {
    job_drop_functions(job, 0);
    free(job->functions);
    smelt_module_destroy(job->module);
    smelt_options_destroy(job->options);
    bytes_free(&job->messages);
    strings_free(&job->includes);
}

const char *job_input_name(const Job *job) {
    return is_standard_stream(job->input) ? "<stdin>" : job->input;
}

bool job_error(Job *job, const char *format, ...) {
    bytes_print(&job->messages, "%s: error: ", job_input_name(job));
    va_list arguments;
    va_start(arguments, format);
    bytes_print_list(&job->messages, format, arguments);
    va_end(arguments);
    bytes_add(&job->messages, "\n", 1);
    job->failed = true;
    return false;
}

void job_warning(Job *job, const char *message) {
    bytes_print(&job->messages, "%s: warning: %s\n", job_input_name(job), message);
}

static bool library_error(Job *job, const SmeltError *error) {
    if (error->word_offset && !job->module) // a compilation's message names the instruction itself
        return job_error(job, "%s (at word %u)", error->message, (unsigned)error->word_offset);
    return job_error(job, "%s", error->message);
}

bool job_own_options(Job *job) {
    if (job->options)
        return true;
    const Strings *flags = &job->command->library_flags;
    SmeltError error;
    job->options = smelt_options_create(NULL, &error);
    return (job->options &&
            smelt_options_parse(job->options, (int)flags->count, (const char *const *)flags->items, &error)) ||
           library_error(job, &error);
}

void job_include(Job *job, const char *path) {
    for (size_t i = 0; i < job->includes.count; i++)
        if (strcmp(job->includes.items[i], path) == 0)
            return;
    strings_add(&job->includes, "%s", path);
}

bool job_spares_includes(Job *job) {
    for (size_t i = 0; i < job->includes.count; i++) {
        const char *output = claims_output_on(job->claims, job->includes.items[i]);
        if (output) {
            job->includes_an_output = true;
            return job_error(job, "the output %s is the included file %s; choose another name", output,
                             job->includes.items[i]);
        }
    }
    return true;
}

// Replaces content that is not a binary shader by the one that it stands for.
static bool convert_to_binary(Job *job, Bytes *content) {
    const char *reencoded = describe_reencoded_binary(content);
    if (reencoded)
        return job_error(job, "%s", reencoded);
    Encoding encoding = make_plain_utf_8(content);

    Bytes complaint = {0};
    bool is_list = decode_number_list(content, &complaint);
    if (complaint.size)
        job_error(job, "%s", complaint.data);
    bytes_free(&complaint);
    if (is_list)
        return !job->failed;

    const char *foreign = describe_foreign_format(content);
    if (foreign)
        return job_error(job, "%s", foreign);
    if (!is_source(job, content))
        return job_error(job, "this is not SPIR-V; if it is source, name it .glsl, .hlsl, .slang or .spvasm, or give "
                              "its compiler with --front-end");
    return compile_source(job, content, encoding);
}

static bool read_shader(Job *job, Bytes *content) {
    if (!is_standard_stream(job->input) && system_path_kind(job->input) == PATH_FOLDER)
        return job_error(job, "this is a folder; name the files in it, as in `smelt %s/*.spv --out-dir DIR`",
                         job->input);
    if (!read_file(job->input, content))
        return job_error(job, "cannot read it: %s", strerror(errno));
    if (!is_shader_binary(content) && !convert_to_binary(job, content))
        return false;
    const char *damage = is_spirv_binary(content) ? trim_spirv_binary(content) : NULL;
    return !damage || job_error(job, "%s", damage);
}

static bool validate(Job *job) {
    SmeltError error;
    if (job->command->no_validate || job->command->reflect || smelt_module_validate(job->module, &error))
        return true;
    if (error.kind != SMELT_ERROR_INVALID)
        return library_error(job, &error);
    return job_error(job, "%s; fix the module, or pass --no-validate to translate it as it is", error.message);
}

static SmeltModule *create_module(const Command *command, const Bytes *content, SmeltError *error) {
    if (is_spirv_binary(content))
        return smelt_module_create((const uint32_t *)content->data, content->size / 4, NULL, error);
    SmeltBytecodeOptions options = {sizeof options, command->no_bounds_checks};
    return smelt_module_create_from_bytecode(content->data, content->size, &options, NULL, error);
}

bool job_load(Job *job) {
    if (job->module || job->failed)
        return !job->failed;
    Bytes content = {0};
    if (read_shader(job, &content)) {
        SmeltError error;
        job->module = create_module(job->command, &content, &error);
        if (!job->module)
            library_error(job, &error);
    }
    bytes_free(&content);
    return job->module && validate(job) && apply_renames(job) && take_hlsl_files(job) && choose_entry_points(job);
}

// Among several entry points, a message has to say which one it is about.
static void introduce_messages(Job *job, const Function *function) {
    if (job->function_count > 1)
        bytes_print(&job->messages, "%s: in the entry point %s:\n", job_input_name(job), function->label.data);
}

static bool write_products(Job *job, const Function *function, const Bytes texts[PRODUCT_COUNT]) {
    const char *failed = NULL;
    for (Product i = 0; i < PRODUCT_COUNT && !failed; i++)
        if (job->command->out_dir && function->outputs[i] && !make_parent_folders(function->outputs[i]))
            failed = function->outputs[i];
    if (!failed)
        failed = write_files(function->outputs, texts, PRODUCT_COUNT);
    return !failed || job_error(job, "cannot write %s: %s", is_standard_stream(failed) ? "standard output" : failed,
                                strerror(errno));
}

static const char *product_text(SmeltResult *result, Product product, SmeltError *error) {
    switch (product) {
    case PRODUCT_REFLECTION: return smelt_result_reflection_json(result, error);
    case PRODUCT_D3D_REFLECTION: return smelt_result_d3d_json(result, error);
    default: return smelt_result_dump(result) ? smelt_result_dump(result) : smelt_result_msl(result);
    }
}

static void keep_for_library(Function *function, const SmeltShaderInfo *info, const Bytes texts[PRODUCT_COUNT]) {
    function->info = *info;
    function->info.entry_point = function->info.spirv_entry_point = NULL;
    bytes_print(&function->name, "%s", info->entry_point);
    for (Product i = 0; i < PRODUCT_COUNT; i++)
        bytes_add(&function->texts[i], texts[i].data, texts[i].size);
}

static bool write_result(Job *job, Function *function, SmeltResult *result) {
    for (size_t i = 0; i < smelt_result_warning_count(result); i++)
        job_warning(job, smelt_result_warning_at(result, i));

    Bytes texts[PRODUCT_COUNT] = {0}; // the result owns them
    for (Product i = 0; i < PRODUCT_COUNT; i++) {
        if (i != PRODUCT_MSL && !job->command->outputs[i])
            continue;
        SmeltError error;
        const char *text = product_text(result, i, &error);
        if (!text)
            return library_error(job, &error);
        texts[i] = (Bytes){.data = (char *)text, .size = strlen(text)};
    }
    if (job->command->library)
        keep_for_library(function, smelt_result_info(result), texts);
    return write_products(job, function, texts);
}

static void compile(Job *job, Function *function) {
    if (job->function_count > 1 && !select_entry_point(job, function->entry_point))
        return;
    const SmeltOptions *options = job->options ? job->options : job->command->options;
    SmeltError error;
    for (unsigned i = 1; i < job->command->iterations; i++)
        smelt_result_destroy(smelt_compile(job->module, options, &error));
    SmeltResult *result = smelt_compile(job->module, options, &error);
    if (!result || smelt_result_warning_count(result))
        introduce_messages(job, function);
    if (result)
        write_result(job, function, result);
    else
        library_error(job, &error);
    smelt_result_destroy(result);
}

bool job_translate(Job *job) {
    const Command *command = job->command;
    Bytes json = {0};
    if (job->function_count && (command->reflect || command->dump_resources) && write_peer_reflection(job, &json)) {
        if (command->dump_resources)
            bytes_add(&job->messages, json.data, json.size);
        if (command->reflect)
            write_products(job, job->functions, (const Bytes[PRODUCT_COUNT]){json});
    }
    bytes_free(&json);
    if (job->failed || command->reflect)
        return !job->failed;
    for (size_t i = 0; i < job->function_count; i++)
        compile(job, &job->functions[i]);
    return !job->failed;
}
