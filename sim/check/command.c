// smelt-sim check
#include "base/system.h"
#include "base/text.h"
#include "check/cost.h"
#include "commands.h"
#include "front/module.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USAGE_ERROR = 2, NEWEST_VERSION = 40100 };

static const char usage[] =
    "usage: smelt-sim check FILE.metal... [OPTIONS]\n"
    "\n"
    "Exits with 0 if Metal would accept the files, 1 if not, and 2 for wrong usage or a missing tool.\n"
    "The file - is the standard input.\n"
    "\n"
    "  --msl-version N   major * 10000 + minor * 100, such as 20300; by default the newest, 40100\n"
    "  --msl-ios         check for iOS and not for macOS\n"
    "  -Werror           take warnings for errors\n"
    "  -w                show no warnings\n"
    "  --cost            print how many instructions each file has after clang -O2\n"
    "  -I DIR            look for included files there too\n"
    "  -D NAME[=VALUE]   define a macro\n";

typedef struct Request {
    MslOptions options;
    const char **flags, **paths;
    size_t path_count;
    bool prints_cost;
} Request;

static bool parse_version(const char *text, unsigned *version) {
    static const char known[] = "100 101 102 200 201 202 203 204 300 301 302 400 401";
    char *end = NULL;
    unsigned long number = strtoul(text, &end, 10);
    char release[24];
    snprintf(release, sizeof release, "%lu", number / 100);
    *version = (unsigned)number;
    if (!*end && string_is_one_of(release, known))
        return true;
    fprintf(stderr, "smelt-sim check: '%s' is no Metal version; write 2.3 as 20300\n", text);
    return false;
}

static bool parse_arguments(Arena *arena, int count, char **arguments, Request *request) {
    MslOptions *options = &request->options;
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i];
        if (string_is_one_of(word, "--msl-version -I -D")) {
            if (++i == count) {
                fprintf(stderr, "smelt-sim check: %s needs a value\n", word);
                return false;
            }
            word = arena_format(arena, "%s%s%s", word, word[1] == '-' ? "=" : "", arguments[i]);
        }
        if (string_starts_with(word, "--msl-version=")) {
            if (!parse_version(strchr(word, '=') + 1, &options->version))
                return false;
        } else if (string_equals(word, "--msl-ios")) {
            options->ios = true;
        } else if (string_equals(word, "-Werror")) {
            options->warnings_are_errors = true;
        } else if (string_equals(word, "--cost")) {
            request->prints_cost = true;
        } else if (string_equals(word, "-w")) {
            options->hide_warnings = true;
        } else if (string_starts_with(word, "-I") || string_starts_with(word, "-D")) {
            *ARENA_PUSH(arena, request->flags, options->preprocessor_flag_count) = word;
        } else if (word[0] != '-' || word[1] == '\0') {
            *ARENA_PUSH(arena, request->paths, request->path_count) = word;
        } else {
            fprintf(stderr, "smelt-sim check: unknown option '%s'; see --help\n", word);
            return false;
        }
    }
    options->preprocessor_flags = request->flags;
    if (request->path_count == 0)
        fputs(usage, stderr);
    return request->path_count > 0;
}

static int print_cost(Arena *arena, const char *path, const MslModule *module) {
    long cost = cost_in_instructions(arena, module);
    if (cost < 0) {
        fprintf(stderr, "smelt-sim check: clang cannot compile %s\n", path);
        return USAGE_ERROR;
    }
    printf("%s: %ld instructions\n", path, cost);
    return 0;
}

static int check_file(const char *path, const Request *request) {
    Arena arena = {0};
    MslModule module = {0};
    size_t size = 0;
    const char *text = file_read(&arena, path, &size);
    int status = USAGE_ERROR;
    if (!text)
        fprintf(stderr, "smelt-sim check: cannot read %s: %s\n", path, strerror(errno));
    else if (strlen(text) != size)
        fprintf(stderr, "smelt-sim check: %s is not MSL text; translate SPIR-V with smelt first\n", path);
    else
        status = (int)msl_parse(&arena, string_equals(path, "-") ? "<stdin>" : path, text, &request->options, &module);
    if (status == 0 && request->prints_cost)
        status = print_cost(&arena, path, &module);
    arena_free(&arena);
    return status;
}

int check_command(int count, char **arguments) {
    for (int i = 0; i < count; i++)
        if (string_is_one_of(arguments[i], "--help -h")) {
            fputs(usage, stdout);
            return 0;
        }
    Arena arena = {0};
    Request request = {.options.version = NEWEST_VERSION};
    bool understood = parse_arguments(&arena, count, arguments, &request);
    int worst = understood ? 0 : USAGE_ERROR;
    for (size_t i = 0; understood && i < request.path_count; i++) {
        int status = check_file(request.paths[i], &request);
        worst = status > worst ? status : worst;
    }
    arena_free(&arena);
    return worst;
}
