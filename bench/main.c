#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static Module read_module(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    Module module = {file ? malloc((size_t)status.st_size + 1) : NULL, 0};
    if (!module.words) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    module.count = fread(module.words, sizeof(uint32_t), (size_t)status.st_size / sizeof(uint32_t), file);
    fclose(file);
    return module;
}

int main(int argc, char **argv) {
    const char *job = argc > 1 ? argv[1] : "";
    bool is_dxbc = strcmp(job, "dxbc") == 0;
    int first = is_dxbc || strcmp(job, "compare") == 0 ? 4 : 2;
    if (argc <= first || (first == 2 && strcmp(job, "threads") != 0 && strcmp(job, "footprints") != 0)) {
        fputs("usage: smelt-bench compare|dxbc LIBRARY LIBRARY MODULE... | threads MODULE... | footprints MODULE...\n",
              stderr);
        return 2;
    }
    size_t count = (size_t)(argc - first);
    Module *modules = calloc(count, sizeof *modules);
    if (!modules)
        return EXIT_FAILURE;
    for (size_t i = 0; i < count; i++)
        modules[i] = read_module(argv[(size_t)first + i]);

    int status = first == 4
                     ? (is_dxbc ? compare_on_dxbc : compare_libraries)((const char *const *)argv + 2, modules, count)
                 : strcmp(job, "threads") == 0 ? measure_threads(modules, count)
                                               : measure_footprints(modules, count);
    for (size_t i = 0; i < count; i++)
        free(modules[i].words);
    free(modules);
    return status;
}
