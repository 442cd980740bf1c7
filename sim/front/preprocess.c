// Rewriting works on the text as written, which saves a process. Where macros or included files could hide something
// from it, clang's preprocessor runs first.
#include "base/system.h"
#include "base/text.h"
#include "front/source.h"
#include "front/toolchain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const rewritten[] = {
    "[[",    "?",  "{",    "struct",   "thread", "kernel",  "vertex",   "fragment", "_data",     "for",
    "while", "do", "goto", "coherent", "double", "_Pragma", "template", "long",     " constant",
};

static bool hides_something(const char *directive) {
    if (string_starts_with(directive, "include") || string_starts_with(directive, "import"))
        return !strstr(directive, "<metal_") && !strstr(directive, "<simd/simd.h>");
    if (string_starts_with(directive, "define"))
        for (size_t i = 0; i < COUNT_OF(rewritten); i++)
            if (strstr(directive, rewritten[i]))
                return true;
    return false;
}

bool source_needs_preprocessor(const MslSource *source) {
    for (size_t i = 0; i < source->directive_count; i++)
        if (hides_something(source->directives[i].text))
            return true;
    return source->options.preprocessor_flag_count > 0 || (!source->balanced && source->directive_count > 0);
}

// The text may have come from anywhere, so clang reads a copy that carries the original's name.
static const char *write_copy(const MslSource *source) {
    const char *folder = getenv("TMPDIR");
    char *path = arena_format(source->arena, "%s/smelt-sim-XXXXXX", folder && folder[0] ? folder : "/tmp");
    int descriptor = mkstemp(path);
    if (descriptor < 0)
        return NULL;
    close(descriptor);
    MslSource unedited = *source;
    const char *text = source_print(&unedited, false);
    return file_write(path, text, strlen(text)) ? path : NULL;
}

MslStatus source_preprocess(MslSource *source) {
    Arena *arena = source->arena;
    const Toolchain *tools = toolchain_get(arena);
    const char *copy = tools ? write_copy(source) : NULL;
    if (!copy) {
        if (tools)
            perror("smelt-sim: cannot write a temporary file");
        return MSL_TOOL_FAILED;
    }
    const char *slash = strrchr(source->path, '/');
    const char *folder = slash ? arena_string(arena, source->path, (size_t)(slash + 1 - source->path)) : ".";
    const char *constants = arena_format(arena, "%s/constants.h", tools->library);
    const char *const words[] = {tools->clang, "-E",   "-xc++",    "-std=c++17",    "-nostdinc", "-undef",  "-w",
                                 "-iquote",    folder, "-isystem", tools->includes, "-imacros",  constants, copy};
    const char **command = (const char **)arena_allocate(
        arena, COUNT_OF(words) + source->options.preprocessor_flag_count + 1, sizeof *command);
    memcpy((void *)command, (const void *)words, sizeof words);
    for (size_t i = 0; i < source->options.preprocessor_flag_count; i++)
        command[COUNT_OF(words) + i] = source->options.preprocessor_flags[i];

    char *output = NULL;
    int status = process_run(arena, command, &output);
    unlink(copy);
    if (status < 0 || !output) {
        fprintf(stderr, "smelt-sim: cannot run %s; install clang 19, or name it in SMELT_CLANG\n", tools->clang);
        return MSL_TOOL_FAILED;
    }
    source->text = output;
    source->preprocessed = true;
    source_tokenize(source);
    return status == 0 ? MSL_ACCEPTED : MSL_REJECTED;
}
