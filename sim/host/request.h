// The command line of `run` and `diff`.
#ifndef SIM_HOST_REQUEST_H
#define SIM_HOST_REQUEST_H

#include "vulkan/host.h"

#include <smelt.h>

typedef struct {
    uint32_t id;
    const char *text;
} FrozenConstant;

typedef struct {
    const char **paths; // the arguments that are no flags
    size_t path_count;
    SmeltOptions *options;
    bool version_given, registers_given, signature_given; // among smelt's options
    uint32_t simd_width;                                  // or 0
    uint64_t max_iterations;                              // or 0
    unsigned timeout_seconds;
    uint32_t group_size[3]; // or zeros
    bool vulkan, no_bounds_checks;
    bool has_bytecode; // the shaders are DXBC or DXIL
    const char **printed;
    size_t printed_count;
    const char **metal_paths;
    size_t metal_path_count;
    FrozenConstant *frozen; // by --freeze-constant
    size_t frozen_count;
    const char **ray_groups; // by --ray-group
    size_t ray_group_count;
    uint32_t ray_depth, ray_callable_depth; // or 0
    uint64_t seed;
    const char *png_path, *pipeline_path, *against_path; // or null

    int argument_count;
    char **arguments;
    const char *flags;
} Request;

// Takes the space-separated `flags` and all of smelt's options. --help prints `usage` and exits, as does a mistake.
Request request_parse(int count, char **arguments, const char *flags, const char *usage);

// For the second stage of a draw.
Request request_with_own_options(const Request *request);

// The n-th value of the flag that is argument `at`, which may have its first after an equals sign.
const char *request_flag_value(const Request *request, int at, int n);

#endif
