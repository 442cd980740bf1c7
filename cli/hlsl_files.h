// HLSL that tells a D3D12 layout its registers and root signature: the input itself, or the file of --d3d-source or
// --d3d-root-signature. The library has no preprocessor, so the front end's runs first.
#ifndef SMELT_CLI_HLSL_FILES_H
#define SMELT_CLI_HLSL_FILES_H

#include "job.h"

// Whether a file is text that can be read again, and either `uses_macros` or has an #include or an #if.
bool needs_preprocessor(const char *path, bool uses_macros);

// Makes the macro of dxc's -rootsig-define, if there is one, the entry point's last attribute, so that it counts.
void add_signature_macro(const Command *command, const char *entry_point, Bytes *text);
// Gives the job's options the preprocessed text of its HLSL.
bool take_d3d_source(Job *job, const Bytes *text);
// Does so for the files of the two flags, if they need the preprocessor.
bool take_hlsl_files(Job *job);

// New options that hold only the file's root signature, or NULL after an error. The job depends on the file.
SmeltOptions *read_root_signature(Job *job, const char *path);

#endif
