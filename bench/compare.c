// Words in, text out, through the spvc API, with nothing kept from one module to the next.
// For DXBC, vkd3d first makes the words for the peer.
#include "bench.h"
#include "spirv_cross_c.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vkd3d_shader.h>

enum { ROUNDS = 7 };

typedef struct Library {
    bool (*translate)(const struct Library *library, const Module *module);
    __typeof__(vkd3d_shader_compile) *read_dxbc;
    __typeof__(vkd3d_shader_free_shader_code) *free_words;
    __typeof__(spvc_context_create) *create;
    __typeof__(spvc_context_parse_spirv) *parse;
    __typeof__(spvc_context_create_compiler) *create_compiler;
    __typeof__(spvc_compiler_create_compiler_options) *create_options;
    __typeof__(spvc_compiler_options_set_uint) *set_option;
    __typeof__(spvc_compiler_install_compiler_options) *install_options;
    __typeof__(spvc_compiler_compile) *compile;
    __typeof__(spvc_context_destroy) *destroy;
} Library;

static void *find_function(const char *path, const char *name) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL), *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    return function;
}

static bool translate_words(const Library *library, const Module *module) {
    spvc_context context;
    spvc_parsed_ir parsed;
    spvc_compiler compiler;
    spvc_compiler_options options;
    const char *msl;
    if (library->create(&context) != SPVC_SUCCESS)
        return false;
    bool failed =
        library->parse(context, module->words, module->count, &parsed) ||
        library->create_compiler(context, SPVC_BACKEND_MSL, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) ||
        library->create_options(compiler, &options) ||
        library->set_option(options, SPVC_COMPILER_OPTION_MSL_VERSION, BENCH_MSL_VERSION) ||
        library->install_options(compiler, options) || library->compile(compiler, &msl);
    library->destroy(context);
    return !failed;
}

static bool translate_through_vkd3d(const Library *library, const Module *module) {
    struct vkd3d_shader_compile_info request = {.type = VKD3D_SHADER_STRUCTURE_TYPE_COMPILE_INFO,
                                                .source = {module->words, module->count * sizeof *module->words},
                                                .source_type = VKD3D_SHADER_SOURCE_DXBC_TPF,
                                                .target_type = VKD3D_SHADER_TARGET_SPIRV_BINARY};
    struct vkd3d_shader_code words;
    if (library->read_dxbc(&request, &words, NULL) < 0)
        return false;
    bool done = translate_words(library, &(Module){(uint32_t *)words.code, words.size / sizeof *module->words});
    library->free_words(&words);
    return done;
}

static bool translate_with_smelt(const Library *library, const Module *module) {
    (void)library;
    return translate_to_length(module, NULL) > 0;
}

#define FUNCTION(name) ((__typeof__(name) *)find_function(path, #name))

static Library load_library(const char *path) {
    return (Library){translate_words,
                     NULL,
                     NULL,
                     FUNCTION(spvc_context_create),
                     FUNCTION(spvc_context_parse_spirv),
                     FUNCTION(spvc_context_create_compiler),
                     FUNCTION(spvc_compiler_create_compiler_options),
                     FUNCTION(spvc_compiler_options_set_uint),
                     FUNCTION(spvc_compiler_install_compiler_options),
                     FUNCTION(spvc_compiler_compile),
                     FUNCTION(spvc_context_destroy)};
}

// In a child process, because the peer aborts on some valid modules.
static bool accepts(const Library *library, const Module *module) {
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        _exit(!library->translate(library, module));
    }
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static int race(const Library libraries[2], Module *modules, size_t count) {
    size_t accepted[2] = {0}, common = 0, bytes = 0;
    for (size_t i = 0; i < count; i++) {
        Module module = modules[i];
        bool first = accepts(&libraries[0], &module), second = accepts(&libraries[1], &module);
        accepted[0] += first;
        accepted[1] += second;
        if (first && second) {
            modules[i] = modules[common];
            modules[common++] = module;
            bytes += module.count * sizeof *module.words;
        }
    }

    double fastest[2] = {0};
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        double start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        for (size_t i = 0; i < common; i++)
            libraries[turn % 2].translate(&libraries[turn % 2], &modules[i]);
        double taken = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - start;
        if (turn < 2 || taken < fastest[turn % 2])
            fastest[turn % 2] = taken;
    }
    printf("{\"accepted\": [%zu, %zu], \"common\": %zu, \"bytes\": %zu, \"seconds\": [%g, %g]}\n", accepted[0],
           accepted[1], common, bytes, fastest[0], fastest[1]);
    return EXIT_SUCCESS;
}

int compare_libraries(const char *const paths[2], Module *modules, size_t count) {
    // Both have one SONAME, and once either is loaded that name means it. So the peer, which goes by name, is first.
    const Library peer = load_library(paths[1]), libraries[2] = {load_library(paths[0]), peer};
    if (libraries[0].compile == peer.compile) {
        fprintf(stderr, "%s and %s are the same library\n", paths[0], paths[1]);
        return EXIT_FAILURE;
    }
    return race(libraries, modules, count);
}

int compare_on_dxbc(const char *const paths[2], Module *modules, size_t count) {
    const char *path = paths[0];
    setenv("VKD3D_SHADER_DEBUG", "none", 1); // its complaints would count as its time
    Library libraries[2] = {{.translate = translate_with_smelt}, load_library(paths[1])};
    libraries[1].translate = translate_through_vkd3d;
    libraries[1].read_dxbc = FUNCTION(vkd3d_shader_compile);
    libraries[1].free_words = FUNCTION(vkd3d_shader_free_shader_code);
    return race(libraries, modules, count);
}
