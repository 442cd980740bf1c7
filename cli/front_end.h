// Turning source into SPIR-V by running dxc, slangc, glslangValidator or spirv-as.
#ifndef SMELT_CLI_FRONT_END_H
#define SMELT_CLI_FRONT_END_H

#include "encoding.h"
#include "job.h"

// Whether the job's input is source, going by its content, its name and --front-end.
bool is_source(const Job *job, const Bytes *content);

// Replaces the source in `content` by its SPIR-V, and adds the files that it includes to the job's.
// The content is plain UTF-8, and `encoding` tells what it is in the file.
bool compile_source(Job *job, Bytes *content, Encoding encoding);

// Replaces the plain UTF-8 text of the HLSL file `path` by what the front end's preprocessor makes of it.
// Returns false, and leaves the text, if there is no front end or it fails; then `complaint` gets what it said, if any.
bool preprocess_hlsl(const Job *job, const char *path, Bytes *text, Bytes *complaint);

// The ray-tracing stage in a name such as sky.rmiss or sky.rmiss.spv, or NULL.
const char *ray_stage_in_name(const char *path);

#endif
