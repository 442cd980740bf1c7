// RetroArch's .slang files. They are GLSL with both stages in one file:
//
//     #version 450
//     #include "common.inc"     pasted in, whatever #if surrounds it
//     ...                       for both stages
//     #pragma stage vertex
//     ...
//     #pragma stage fragment
//     ...
#ifndef SMELT_CLI_RETROARCH_H
#define SMELT_CLI_RETROARCH_H

#include "job.h"

// Replaces the source by plain GLSL for one stage, and adds the files that it includes to the job's.
bool extract_retroarch_stage(Job *job, Bytes *source, SmeltStage stage);

#endif
