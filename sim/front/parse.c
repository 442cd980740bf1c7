// The front end from end to end: rewrite the tokens, let clang check types, then apply Metal's own rules.
#include "base/text.h"
#include "check/rules.h"
#include "front/describe.h"
#include "front/diagnostics.h"

#include <stdio.h>
#include <string.h>

// What Apple's compiler warns of, less the unused variables that generated code is allowed.
static const char *const warning_flags[] = {
    "-Wall",
    "-Wsign-compare",
    "-Wno-unused-variable",
    "-Wno-unused-but-set-variable",
    "-Wno-assume",
    "-Wno-elaborated-enum-base",
    "-Wno-unknown-pragmas",
    "-Wno-missing-braces",
    "-Wno-defaulted-function-deleted",
    "-Wno-unused-local-typedef",
    "-Wno-duplicate-decl-specifier", // rewriting adds a const to `constant`
    "-Werror=return-type",
    "-Werror=missing-declarations",

    "-ferror-limit=200",
    "-fno-spell-checking",
    "-fno-elide-type",
};

static CXTranslationUnit parse_unit(const MslSource *source, CXIndex index) {
    size_t count = 0;
    const char **command = msl_clang_command(source->arena, &count);
    if (!command)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(warning_flags); i++)
        command[count++] = warning_flags[i];
    if (source->options.version < 40000)
        command[count++] = "-Wpre-c++17-compat";
    struct CXUnsavedFile file = {UNIT_FILE_NAME, source->unit, strlen(source->unit)};
    CXTranslationUnit unit = NULL;
    if (clang_parseTranslationUnit2FullArgv(index, UNIT_FILE_NAME, command, (int)count, &file, 1,
                                            CXTranslationUnit_None, &unit) != CXError_Success)
        fprintf(stderr, "smelt-sim: libclang failed on %s\n", source->path);
    return unit;
}

// Inside a method `this` is generic, so a member does not bind to `thread T&`. A unit that
// fails gets a second try in which every such reference is generic, and the checker's own rules keep the address spaces
// apart. The try with fewer errors counts.
static CXTranslationUnit parse_with_generic_references(MslSource *source, CXIndex index, CXTranslationUnit failed) {
    MslSource strict = *source;
    source->generic_references = true;
    source_tokenize(source);
    source_rewrite(source);
    CXTranslationUnit unit = parse_unit(source, index);
    bool is_better = unit && count_clang_errors(source, unit) < count_clang_errors(source, failed);
    if (!is_better)
        *source = strict;
    clang_disposeTranslationUnit(is_better ? failed : unit);
    return is_better ? unit : failed;
}

MslStatus msl_parse(Arena *arena, const char *path, const char *text, const MslOptions *options, MslModule *module) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    MslSource *source = ARENA_NEW(arena, MslSource);
    *source = (MslSource){.arena = arena, .path = path, .text = text, .options = *options};
    if (string_starts_with(text, byte_order_mark))
        source->text += strlen(byte_order_mark);
    // Metal came to macOS at version 1.1, and takes 1.0 for that there.
    if (!options->ios && options->version < 10100)
        source->options.version = 10100;
    *module = (MslModule){.source = source};
    source_tokenize(source);
    MslStatus status = source_needs_preprocessor(source) ? source_preprocess(source) : MSL_ACCEPTED;
    if (status != MSL_ACCEPTED)
        return status;
    source_rewrite(source);

    CXIndex index = clang_createIndex(/* excludeDeclarationsFromPCH */ 1, 0);
    CXTranslationUnit unit = parse_unit(source, index);
    if (unit && source->has_methods && count_clang_errors(source, unit))
        unit = parse_with_generic_references(source, index, unit);
    if (unit)
        report_clang_diagnostics(source, unit);
    if (unit && !count_clang_errors(source, unit)) {
        Describer describer = {.source = source};
        describe_module(&describer, unit, module);
        check_code(&describer, unit);
        check_interface(source, module);
    }
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
    if (!unit)
        return MSL_TOOL_FAILED;
    return source->errors ? MSL_REJECTED : MSL_ACCEPTED;
}
