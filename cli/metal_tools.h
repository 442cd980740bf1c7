// Running Apple's tools: `metal` compiles MSL to AIR, Apple's object format, and `metallib` links AIR into a library.
// Each function adds to `messages` what the tool printed, and an error of its own if it returns false.
#ifndef SMELT_CLI_METAL_TOOLS_H
#define SMELT_CLI_METAL_TOOLS_H

#include "job.h"

typedef struct MetalTools {
    const char *launcher; // the words before a tool's name: "xcrun -sdk macosx", or "" if the tools are on PATH
} MetalTools;

bool metal_tools_find(MetalTools *tools, bool ios, Bytes *messages);

bool metal_compile(const MetalTools *tools, const Job *job, const Function *function, const Strings *flags, Bytes *air,
                   Bytes *messages);

bool metal_link(const MetalTools *tools, const Bytes *airs, size_t count, Bytes *library, Bytes *messages);

#endif
