#include "host/request.h"

#include "base/keep.h"
#include "base/text.h"
#include "host/bytecode.h"
#include "runtime/lanes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TIMEOUT_SECONDS = 30 };

// These outlive their requests, as smelt's results point into them.
static SmeltOptions **held_options;
static size_t held_count;

static uint64_t parse_number(const char *flag, const char *text, uint64_t least, uint64_t most) {
    uint64_t value;
    if (!scalar_parse((Scalar){SCALAR_UINT, 8}, text, &value) || value < least || value > most)
        stop(EXIT_USAGE, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'", flag, least, most, text);
    return value;
}

static void parse_group_size(const char *flag, const char *text, uint32_t size[3]) {
    for (int axis = 0; axis < 3; axis++) {
        int length = (int)(axis < 2 ? strcspn(text, ",") : strlen(text));
        size[axis] = axis && !*text ? 1 : (uint32_t)parse_number(flag, keep_format("%.*s", length, text), 1, MAX_LANES);
        text += length + (text[length] == ',');
    }
}

static void apply_flag(Request *request, const char *flag, const char *value) {
    if (string_equals(flag, "--print"))
        *KEEP_PUSH(request->printed, request->printed_count) = value;
    else if (string_equals(flag, "--metal"))
        *KEEP_PUSH(request->metal_paths, request->metal_path_count) = value;
    else if (string_equals(flag, "--png"))
        request->png_path = value;
    else if (string_equals(flag, "--against"))
        request->against_path = value;
    else if (string_equals(flag, "--pipeline"))
        request->pipeline_path = value;
    else if (string_equals(flag, "--ray-group"))
        *KEEP_PUSH(request->ray_groups, request->ray_group_count) = value;
    else if (string_equals(flag, "--ray-depth"))
        request->ray_depth = (uint32_t)parse_number(flag, value, 0, MAX_RAY_DEPTH);
    else if (string_equals(flag, "--ray-callable-depth"))
        request->ray_callable_depth = (uint32_t)parse_number(flag, value, 0, MAX_RAY_DEPTH);
    else if (string_equals(flag, "--seed"))
        request->seed = parse_number(flag, value, 0, UINT64_MAX);
    else if (string_equals(flag, "--max-iterations"))
        request->max_iterations = parse_number(flag, value, 1, UINT64_MAX);
    else if (string_equals(flag, "--timeout"))
        request->timeout_seconds = (unsigned)parse_number(flag, value, 1, UINT32_MAX);
    else if (string_equals(flag, "--threadgroup-size"))
        parse_group_size(flag, value, request->group_size);
    else if (string_equals(flag, "--simd-width"))
        request->simd_width = (uint32_t)parse_number(flag, value, 4, MAX_SIMD_WIDTH);
    if (request->simd_width & (request->simd_width - 1))
        stop(EXIT_USAGE, "--simd-width takes 4, 8, 16, 32 or 64");
}

// Returns how many arguments the flag takes up.
static int parse_flag(Request *request, int count, char **arguments, const char *flags) {
    const char *equals = strchr(arguments[0], '=');
    const char *flag = keep_format("%.*s", (int)strcspn(arguments[0], "="), arguments[0]);
    if (!string_is_one_of(flag, flags)) {
        SmeltError error;
        int taken = smelt_options_parse_flag(request->options, count, (const char *const *)arguments, &error);
        if (taken <= 0)
            stop(EXIT_USAGE, "%s", error.message);
        request->version_given |= string_equals(flag, "--msl-version");
        request->registers_given |= string_is_one_of(flag, "--d3d-shift --d3d-register --d3d-source");
        request->signature_given |= string_equals(flag, "--d3d-root-signature");
        if (string_equals(flag, "--freeze-constant"))
            *KEEP_PUSH(request->frozen, request->frozen_count) =
                (FrozenConstant){(uint32_t)strtoul(equals ? equals + 1 : arguments[1], NULL, 0), arguments[taken - 1]};
        return taken;
    }
    if (string_is_one_of(flag, "--vulkan --no-bounds-checks")) {
        request->vulkan |= string_equals(flag, "--vulkan");
        request->no_bounds_checks |= string_equals(flag, "--no-bounds-checks");
        return 1;
    }
    if (!equals && count < 2)
        stop(EXIT_USAGE, "%s needs a value", flag);
    apply_flag(request, flag, equals ? equals + 1 : arguments[1]);
    return equals ? 1 : 2;
}

Request request_parse(int count, char **arguments, const char *flags, const char *usage) {
    SmeltOptions *options = *KEEP_PUSH(held_options, held_count) = smelt_options_create(NULL, NULL);
    if (!options)
        stop(EXIT_USAGE, "out of memory");
    Request request = {.options = options,
                       .timeout_seconds = DEFAULT_TIMEOUT_SECONDS,
                       .seed = 1,
                       .argument_count = count,
                       .arguments = arguments,
                       .flags = flags};
    for (int i = 0; i < count;) {
        if (string_is_one_of(arguments[i], "--help -h")) {
            fputs(usage, stdout);
            exit(0);
        }
        if (arguments[i][0] == '-' && arguments[i][1])
            i += parse_flag(&request, count - i, arguments + i, flags);
        else
            *KEEP_PUSH(request.paths, request.path_count) = arguments[i++];
    }
    bytecode_complete_request(&request);
    return request;
}

Request request_with_own_options(const Request *request) {
    return request_parse(request->argument_count, request->arguments, request->flags, "");
}

const char *request_flag_value(const Request *request, int at, int n) {
    const char *equals = strchr(request->arguments[at], '=');
    return equals && n == 0 ? equals + 1 : request->arguments[at + n + !equals];
}
