#include "front/toolchain.h"

#include "base/system.h"
#include "base/text.h"
#include "front/embedded.h"
#include "front/headers.h"
#include "front/module.h"

#include <clang-c/Index.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// C++ for OpenCL is the dialect of clang that has Metal's address spaces.
static const char *const language_flags[] = {
    "-xclcpp",
    "-cl-std=clc++2021",
    "-cl-no-stdinc",
    "-nostdinc",
    "-undef",
    "-fdeclspec",
    "-cl-single-precision-constant",
    "-Xclang",
    "-cl-ext=-cl_khr_fp64,-__opencl_c_fp64",
    "-fbracket-depth=1024",
    "-O0",
    "-fPIC",
#ifdef __x86_64__
    "-mf16c",
#endif
    "-ffp-contract=off",
    "-fno-omit-frame-pointer",
    "-fno-threadsafe-statics",
    "-fstrict-flex-arrays=1",
    "-Wno-gcc-compat",
};

static uint64_t hash_string(uint64_t hash, const char *string) {
    for (; *string; string++)
        hash = (hash ^ (unsigned char)*string) * 0x100000001b3;
    return hash;
}

// Whatever the precompiled header depends on is in its folder's name, so a folder never changes once it is complete.
static uint64_t cache_key(void) {
    CXString version = clang_getClangVersion();
    uint64_t key = hash_string(hash_string(0xcbf29ce484222325, embedded_digest), clang_getCString(version));
    clang_disposeString(version);
    for (size_t i = 0; i < COUNT_OF(language_flags); i++)
        key = hash_string(key, language_flags[i]);
    for (const EmbeddedFile *file = standard_headers; file->name; file++)
        key = hash_string(hash_string(key, file->name), file->text);
    return key;
}

// The cache holds code that gets executed, so a folder that another user owns will not do.
static bool is_usable_root(Arena *arena, const char *folder) {
    struct stat status;
    return file_make_parents(arena_format(arena, "%s/", folder)) && stat(folder, &status) == 0 &&
           status.st_uid == geteuid() && access(folder, W_OK) == 0;
}

static const char *cache_root(Arena *arena) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    const char *temporary = getenv("TMPDIR");
    const char *candidates[] = {
        cache && cache[0] == '/' ? arena_format(arena, "%s/smelt-sim", cache) : NULL,
        home && home[0] == '/' ? arena_format(arena, "%s/.cache/smelt-sim", home) : NULL,
        arena_format(arena, "%s/smelt-sim-%u", temporary && temporary[0] == '/' ? temporary : "/tmp", geteuid()),
    };
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && is_usable_root(arena, candidates[i]))
            return candidates[i];
    return NULL;
}

static bool write_header(Arena *arena, const char *folder, const char *name, const char *text) {
    const char *path = arena_format(arena, "%s/%s", folder, name);
    if (file_make_parents(path) && file_write(path, text, strlen(text)))
        return true;
    fprintf(stderr, "smelt-sim: cannot write %s: %s\n", path, strerror(errno));
    return false;
}

static const char **base_command(Arena *arena, const Toolchain *tools, size_t *count) {
    enum { PRECOMPILED_WORDS = 8 };
    size_t capacity = COUNT_OF(language_flags) + PRECOMPILED_WORDS + MSL_SPARE_ARGUMENTS;
    const char **command = (const char **)arena_allocate(arena, capacity, sizeof *command);
    command[0] = tools->clang;
    memcpy((void *)(command + 1), (const void *)language_flags, sizeof language_flags);
    *count = 1 + COUNT_OF(language_flags);
    return command;
}

static bool build_cache(Arena *arena, const Toolchain *tools) {
    for (const EmbeddedFile *file = embedded_headers; file->name; file++)
        if (!write_header(arena, tools->library, file->name, file->text))
            return false;
    for (const EmbeddedFile *file = standard_headers; file->name; file++)
        if (!write_header(arena, tools->includes, file->name, file->text))
            return false;

    const char *unfinished = arena_format(arena, "%s.new", tools->precompiled);
    const char *top = arena_format(arena, "%s/library.h", tools->library);
    // Templates that are not instantiated here would be instantiated again for every shader.
    const char *const words[] = {"-w",      "-fpch-instantiate-templates", "-S", "-Xclang", "-emit-pch", top, "-o",
                                 unfinished};
    size_t count = 0;
    const char **command = base_command(arena, tools, &count);
    memcpy((void *)(command + count), (const void *)words, sizeof words);
    int status = process_run(arena, command, NULL);
    if (status < 0)
        fprintf(stderr, "smelt-sim: cannot run %s; install clang 19, or name it in SMELT_CLANG\n", tools->clang);
    else if (status > 0)
        fprintf(stderr, "smelt-sim: %s cannot compile the Metal library\n", tools->clang);
    return status == 0 && rename(unfinished, tools->precompiled) == 0;
}

// Of several programs that start at once, one builds and the others wait.
static bool build_cache_once(Arena *arena, const Toolchain *tools, const char *folder) {
    const char *path = arena_format(arena, "%s/lock", folder);
    int lock = file_make_parents(path) ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR) : -1;
    if (lock < 0) {
        fprintf(stderr, "smelt-sim: cannot create %s: %s\n", path, strerror(errno));
        return false;
    }
    flock(lock, LOCK_EX);
    bool built = access(tools->precompiled, R_OK) == 0 || build_cache(arena, tools);
    close(lock);
    return built;
}

const Toolchain *toolchain_get(Arena *arena) {
    const char *root = cache_root(arena);
    if (!root) {
        fputs("smelt-sim: no cache folder is writable; name one in XDG_CACHE_HOME\n", stderr);
        return NULL;
    }
    const char *folder = arena_format(arena, "%s/%016" PRIx64, root, cache_key());
    const char *clang = getenv("SMELT_CLANG");
    Toolchain *tools = ARENA_NEW(arena, Toolchain);
    *tools = (Toolchain){
        .clang = clang && clang[0] ? clang : SMELT_CLANG_PATH,
        .library = arena_format(arena, "%s/library", folder),
        .includes = arena_format(arena, "%s/include", folder),
        .precompiled = arena_format(arena, "%s/library.pch", folder),
    };
    return access(tools->precompiled, R_OK) == 0 || build_cache_once(arena, tools, folder) ? tools : NULL;
}

const char **msl_clang_command(Arena *arena, size_t *count) {
    const Toolchain *tools = toolchain_get(arena);
    if (!tools)
        return NULL;
    // The folder's name vouches for the header, and a restored cache has other time stamps.
    const char *const words[] = {"-isystem",         tools->includes, "-include-pch",
                                 tools->precompiled, "-Xclang",       "-fno-validate-pch"};
    const char **command = base_command(arena, tools, count);
    memcpy((void *)(command + *count), (const void *)words, sizeof words);
    *count += COUNT_OF(words);
    return command;
}
