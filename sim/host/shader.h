// One stage's shader on its way to the simulator: translated if it is SPIR-V, checked, and compiled for the CPU.
#ifndef SIM_HOST_SHADER_H
#define SIM_HOST_SHADER_H

#include "front/module.h"
#include "host/request.h"
#include "runtime/lanes.h"

typedef struct {
    Stage stage;
    const PipelineShader *wanted; // its entry point and constants
    const SmeltOptions *options;
    const SpirvModule *spirv;      // null for a Metal file
    const SmeltResult *reflection; // likewise
    const char *path, *text;       // of the MSL
    bool foreign;                  // the MSL is not the one that the reflection describes
    uint32_t msl_version;
    MslModule msl;
    const MslEntry *entry;
} Shader;

SmeltStage shader_smelt_stage(Stage stage);

// Each of these reports a failure and exits.
Shader *shader_from_metal(const Request *request, const char *path, const char *text, const Pipeline *pipeline,
                          Stage stage);
Shader *shader_from_spirv(const Request *request, const char *path, const SpirvModule *spirv, const Pipeline *pipeline,
                          Stage stage);
// Takes over a module that smelt has linked into a kernel.
Shader *shader_from_linked(const Request *request, const char *path, SmeltModule *module, const Pipeline *pipeline);

// Another compiler's MSL for the same module, to be bound at the slots that smelt chose.
Shader *shader_substitute(const Request *request, const Shader *translated, const char *metal_path);

// A function that reflection names beside the entry point. Ends the process if the MSL lacks it.
const MslEntry *shader_added_function(const Shader *shader, const char *name);

typedef struct {
    const Shader *shader;
    Thunk *thunk;
} Program;

Program program_build(const Shader *shader);
// Of the entry point, or of an added function.
Thunk *program_function(const Program *program, const MslEntry *function);

// For a result that holds in the checked run alone.
extern const char only_optimised_fails[];

// "path:line: `severity`message", and below it that line of the MSL.
const char *fault_describe(const Fault *fault, const char *severity);

#endif
