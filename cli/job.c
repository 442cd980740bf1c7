#include "job.h"

#include "encoding.h"
#include "files.h"
#include "formats.h"
#include "front_end.h"
#include "hlsl_files.h"
#include "peer_reflection.h"
#include "renames.h"
#include "system.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

static const char *input_name(const Job *job) {
    return is_standard_stream(job->input) ? "<stdin>" : job->input;
}

bool job_error(Job *job, const char *format, ...) {
    bytes_print(&job->messages, "%s: error: ", input_name(job));
    va_list arguments;
    va_start(arguments, format);
    bytes_print_list(&job->messages, format, arguments);
    va_end(arguments);
    bytes_add(&job->messages, "\n", 1);
    job->failed = true;
    return false;
}

void job_warning(Job *job, const char *message) {
    bytes_print(&job->messages, "%s: warning: %s\n", input_name(job), message);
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

// Replaces content that is not a SPIR-V binary by the one that it stands for.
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

static bool read_spirv(Job *job, Bytes *content) {
    if (!is_standard_stream(job->input) && system_path_kind(job->input) == PATH_FOLDER)
        return job_error(job, "this is a folder; name the files in it, as in `smelt %s/*.spv --out-dir DIR`",
                         job->input);
    if (!read_file(job->input, content))
        return job_error(job, "cannot read it: %s", strerror(errno));
    if (!is_spirv_binary(content) && !convert_to_binary(job, content))
        return false;
    const char *damage = trim_spirv_binary(content);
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

bool job_load(Job *job) {
    Bytes content = {0};
    if (read_spirv(job, &content)) {
        SmeltError error;
        job->module = smelt_module_create((const uint32_t *)content.data, content.size / 4, NULL, &error);
        if (!job->module)
            library_error(job, &error);
    }
    bytes_free(&content);
    return job->module && validate(job) && apply_renames(job) && take_hlsl_files(job);
}

// Replaces no file unless all can be written.
static bool write_products(Job *job, const char *const texts[PRODUCT_COUNT]) {
    PendingFile files[PRODUCT_COUNT] = {0};
    const char *failed = NULL;
    bool makes_files = false;
    for (Product i = 0; i < PRODUCT_COUNT; i++)
        makes_files |= job->outputs[i] && !is_standard_stream(job->outputs[i]);
    if (makes_files)
        system_hold_interrupts();
    for (Product i = 0; i < PRODUCT_COUNT && !failed; i++) {
        const char *path = job->outputs[i];
        if (path && ((job->command->out_dir && !make_parent_folders(path)) ||
                     !pending_file_write(&files[i], path, texts[i], strlen(texts[i]))))
            failed = path;
    }
    for (Product i = 0; i < PRODUCT_COUNT; i++) {
        if (!failed && !pending_file_commit(&files[i]))
            failed = job->outputs[i];
        pending_file_free(&files[i]);
    }
    if (makes_files)
        system_release_interrupts();
    return !failed || job_error(job, "cannot write %s: %s", is_standard_stream(failed) ? "standard output" : failed,
                                strerror(errno));
}

static bool write_result(Job *job, SmeltResult *result) {
    for (size_t i = 0; i < smelt_result_warning_count(result); i++)
        job_warning(job, smelt_result_warning_at(result, i));

    SmeltError error;
    const char *texts[PRODUCT_COUNT] = {smelt_result_dump(result) ? smelt_result_dump(result)
                                                                  : smelt_result_msl(result)};
    if (job->outputs[PRODUCT_REFLECTION])
        texts[PRODUCT_REFLECTION] = smelt_result_reflection_json(result, &error);
    if (job->outputs[PRODUCT_D3D_REFLECTION])
        texts[PRODUCT_D3D_REFLECTION] = smelt_result_d3d_json(result, &error);
    for (Product i = 0; i < PRODUCT_COUNT; i++)
        if (job->outputs[i] && !texts[i])
            return library_error(job, &error);
    return write_products(job, texts);
}

static bool compile(Job *job) {
    const SmeltOptions *options = job->options ? job->options : job->command->options;
    SmeltError error;
    for (unsigned i = 1; i < job->command->iterations; i++)
        smelt_result_destroy(smelt_compile(job->module, options, &error));
    SmeltResult *result = smelt_compile(job->module, options, &error);
    bool written = result ? write_result(job, result) : library_error(job, &error);
    smelt_result_destroy(result);
    return written;
}

bool job_translate(Job *job) {
    const Command *command = job->command;
    Bytes json = {0};
    if ((command->reflect || command->dump_resources) && write_peer_reflection(job, &json)) {
        if (command->dump_resources)
            bytes_add(&job->messages, json.data, json.size);
        if (command->reflect)
            write_products(job, (const char *const[PRODUCT_COUNT]){json.data});
    }
    bytes_free(&json);
    return !job->failed && (command->reflect || compile(job));
}
