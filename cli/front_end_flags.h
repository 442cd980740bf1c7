// The command line of each front end.
#ifndef SMELT_CLI_FRONT_END_FLAGS_H
#define SMELT_CLI_FRONT_END_FLAGS_H

#include "command.h"

typedef enum Language { LANGUAGE_UNKNOWN, LANGUAGE_GLSL, LANGUAGE_HLSL, LANGUAGE_SLANG, LANGUAGE_ASSEMBLY } Language;

typedef enum FrontEnd { FRONT_END_GLSLANG, FRONT_END_DXC, FRONT_END_SLANG, FRONT_END_ASSEMBLER } FrontEnd;

typedef struct SourceRequest {
    const Command *command;
    Language language;
    bool is_utf_16;
    SmeltStage stage;
    const char *ray_stage;   // glslang's name for the ray-tracing stage that the source has, or NULL
    const char *entry_point; // NULL if none was chosen
    const char *source, *output;
    const char *depfile; // NULL for none
    const char *text;    // of HLSL, preprocessed; NULL unless it was needed
    // NULL to compile. Else the source is only preprocessed, and is a copy of a file in this folder.
    const char *preprocess_from;
} SourceRequest;

// Adds what follows the program's name.
void add_front_end_arguments(Strings *arguments, FrontEnd front_end, const SourceRequest *request);

#endif
