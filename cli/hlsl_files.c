#include "hlsl_files.h"

#include "encoding.h"
#include "files.h"
#include "front_end.h"
#include "system.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef bool Setter(SmeltOptions *options, const void *bytes, size_t size, SmeltError *error);

static bool read_text(const char *path, Bytes *text) {
    if (!read_file(path, text))
        return false;
    make_plain_utf_8(text);
    return true;
}

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " \t");
}

bool needs_preprocessor(const char *path, bool uses_macros) {
    Bytes text = {0};
    // A pipe can be read only once, and the library has done that.
    bool is_text = system_path_kind(path) == PATH_FILE && read_text(path, &text) && strlen(text.data) == text.size;
    bool found = is_text && uses_macros;
    for (const char *at = text.data; is_text && !found && (at = strchr(at, '#')) != NULL;) {
        at = skip_spaces(at + 1);
        found = starts_with(at, "if") || starts_with(at, "include");
    }
    bytes_free(&text);
    return found;
}

// ---- A signature that is only a macro

static bool is_name_part(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)) != NULL; at++)
        if ((at == text || !is_name_part(at[-1])) && !is_name_part(at[strlen(word)]))
            return true;
    return false;
}

static const char *end_of_directive(const char *at) {
    while (*at && *at != '\n')
        at += starts_with(at, "\\\r\n") ? 3 : starts_with(at, "\\\n") ? 2 : 1;
    return at;
}

// A preprocessor drops definitions. So each macro that no other one uses is expanded at the end of the text, where the
// library will find the first that is a signature.
static void expand_outermost_macros(Bytes *text) {
    Strings names = {0};
    Bytes bodies = {0};
    for (const char *at = text->data; (at = strchr(at, '#')) != NULL;) {
        at = skip_spaces(at + 1);
        if (!starts_with(at, "define"))
            continue;
        const char *name = skip_spaces(at + strlen("define")), *body = name;
        while (is_name_part(*body))
            body++;
        if (body > name && *body != '(')
            strings_add(&names, "%.*s", (int)(body - name), name);
        at = end_of_directive(body);
        bytes_print(&bodies, "%.*s\n", (int)(at - body), body);
    }
    for (size_t i = 0; i < names.count; i++)
        if (!has_word(bodies.data, names.items[i]))
            bytes_print(text, "\n%s;\n", names.items[i]);
    strings_free(&names);
    bytes_free(&bodies);
}

// ---- Giving the library a file

// The preprocessor names each file that it has read in a line such as `#line 1 "common.hlsli"`.
static void note_includes(Job *job, const char *path, const Bytes *preprocessed) {
    Bytes name = {0};
    for (const char *at = preprocessed->data; (at = strstr(at, "#line 1 \"")) != NULL;) {
        name.size = 0;
        for (at = strchr(at, '"') + 1; *at && *at != '"'; at++) {
            at += starts_with(at, "\\\\");
            bytes_add(&name, at, 1);
        }
        if (name.size && strcmp(name.data, path) != 0 && system_path_kind(name.data) == PATH_FILE)
            job_include(job, name.data);
    }
    bytes_free(&name);
}

// `plain` is the text before it was preprocessed, or NULL.
static bool take_text(Job *job, const char *path, const Bytes *text, const Bytes *plain, Setter *set) {
    if (!job_own_options(job))
        return false;
    SmeltError error;
    if (set(job->options, text->data, text->size, &error))
        return true;
    // The caller has named this file for its signature, so one that stands alone behind an #ifdef is still meant.
    bool has_none_left = error.kind == SMELT_ERROR_USAGE;
    return (has_none_left && plain && set(job->options, plain->data, plain->size, NULL)) ||
           job_error(job, "%s: %s", path, error.message);
}

// The argument that follows one that -X passes on, or NULL.
static const char *front_end_value(const Command *command, const char *flag) {
    const Strings *flags = &command->front_end_flags;
    for (size_t i = 1; i < flags->count; i++)
        if (strcmp(flags->items[i - 1], flag) == 0)
            return flags->items[i];
    return NULL;
}

void add_signature_macro(const Command *command, const char *entry_point, Bytes *text) {
    const char *macro = front_end_value(command, "-rootsig-define");
    if (macro)
        bytes_print(text, "\n[RootSignature(%s)] void %s();\n", macro, entry_point ? entry_point : "main");
}

bool take_d3d_source(Job *job, const Bytes *text) {
    if (!take_text(job, job->input, text, NULL, smelt_options_set_d3d_source))
        return false;
    const char *space = front_end_value(job->command, "-auto-binding-space");
    if (space)
        smelt_options_set(job->options, SMELT_OPTION_D3D_AUTO_BINDING_SPACE, (uint32_t)strtoul(space, NULL, 10));
    return true;
}

// A file that cannot be preprocessed is taken as it is. The library refuses or doubts what it then cannot know.
static bool take_file(Job *job, const char *path, Setter *set) {
    Bytes plain = {0}, text = {0}, complaint = {0};
    if (!read_text(path, &plain))
        return job_error(job, "cannot read %s: %s", path, strerror(errno));
    bytes_add(&text, plain.data, plain.size);
    if (set == smelt_options_parse_root_signature)
        expand_outermost_macros(&text);
    bool is_preprocessed = preprocess_hlsl(job, path, &text, &complaint);
    if (complaint.size)
        job_warning(job, complaint.data);
    if (is_preprocessed)
        note_includes(job, path, &text);
    bool taken = job_spares_includes(job) && take_text(job, path, is_preprocessed ? &text : &plain, &plain, set);
    bytes_free(&plain);
    bytes_free(&text);
    bytes_free(&complaint);
    return taken;
}

SmeltOptions *read_root_signature(Job *job, const char *path) {
    job_include(job, path);
    SmeltError error;
    SmeltOptions *own = job->options, *holder = job->options = smelt_options_create(NULL, &error);
    Bytes content = {0};
    if (!holder)
        job_error(job, "%s", error.message);
    else if (!read_file(path, &content))
        job_error(job, "cannot read %s: %s", path, strerror(errno));
    else if (needs_preprocessor(path, true))
        take_file(job, path, smelt_options_parse_root_signature);
    else if (job_spares_includes(job))
        take_text(job, path, &content, NULL, smelt_options_parse_root_signature);
    bytes_free(&content);
    job->options = own;
    if (!job->failed)
        return holder;
    smelt_options_destroy(holder);
    return NULL;
}

bool take_hlsl_files(Job *job) {
    const Command *command = job->command;
    if (!smelt_options_get(command->options, SMELT_OPTION_D3D_LAYOUT))
        return true;
    if (command->d3d_source && needs_preprocessor(command->d3d_source, true) &&
        !take_file(job, command->d3d_source, smelt_options_set_d3d_source))
        return false;
    return !command->preprocesses_root_signature ||
           take_file(job, command->root_signature, smelt_options_parse_root_signature);
}
