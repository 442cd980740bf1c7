// Recognising shaders in the forms that people have them in, and the things that they mistake for one.
#ifndef SMELT_CLI_FORMATS_H
#define SMELT_CLI_FORMATS_H

#include "bytes.h"

// Whether the content starts as a SPIR-V binary of either byte order does.
bool is_spirv_binary(const Bytes *content);
// Whether it is that, or a container of DXBC or DXIL.
bool is_shader_binary(const Bytes *content);
// Cuts padding off a SPIR-V binary. If it is damaged, returns what happened to it and what to do; otherwise NULL.
const char *trim_spirv_binary(Bytes *content);

// If the content is a SPIR-V binary that was converted as though it were text, what happened to it; otherwise NULL.
const char *describe_reencoded_binary(const Bytes *content);

// The rest take text without a byte-order mark.
bool is_spirv_assembly(const Bytes *content);
// Whether the first thing after any comments is GLSL's #version.
bool starts_with_glsl_version(const Bytes *content);

// Replaces text that holds a module or a container as a list of words or bytes, bare or in an array, by that module.
// Returns false, and leaves the content alone, if it holds none. If the list breaks off at something that cannot be
// read, `complaint` says where.
bool decode_number_list(Bytes *content, Bytes *complaint);

// For a file of a known kind that smelt cannot take, what it is and what to do; otherwise NULL.
const char *describe_foreign_format(const Bytes *content);

#endif
