// What `diff` compares: a dispatch or a draw, which can be given inputs and run on either side.
#ifndef SIM_DIFF_WORKLOAD_H
#define SIM_DIFF_WORKLOAD_H

#include "diff/invent.h"
#include "diff/judge.h"
#include "host/shader.h"

// The steps after `invent` work on the pipeline that it returned last.
typedef struct Workload Workload;
struct Workload {
    const Request *request;
    const SpirvModule *const *modules;          // by Stage, then the ray-tracing ones; null where there is none
    const Shader *const *shaders;               // likewise
    const SpirvModule *references[MAX_SHADERS]; // what Vulkan runs; the search fills these in
    size_t ray_shader_count;
    uint32_t simd_width;
    uint64_t max_iterations; // unless the request says otherwise
    // A driver's sin or pow may be off by many units in the last place, and rounding moves a result by one. A value's
    // tolerance widens by this many times what rounding moves it.
    double rounding_margin;
    unsigned size_count;    // how many sizes `invent` knows; 0 if the inputs are given
    unsigned variant_count; // `invent` goes round this many kinds of input, so at least as many are compared
    bool has_lone_size;     // there is one more, with a single thread, for a shader in which everything races
    bool can_hang;          // some inputs have kept the driver in a loop of the SPIR-V

    // Size 0 is the largest. The temper's length is that of runtime arrays, beyond one element for each thread.
    Pipeline *(*invent)(Workload *self, Temper temper, unsigned size, Random *random);
    // Updates the pipeline's buffers; returns false after a fault. Inputs that lie in no buffer are scaled by
    // 1 + `jitter`.
    bool (*simulate)(Workload *self, Machine *machine, float jitter);
    // Updates the pipeline's buffers, from `modules` in place of its own. Returns null, or why it cannot.
    const char *(*run_on_vulkan)(Workload *self, const SpirvModule *const *modules);
    // Shows the judge each value of the first finished simulation since `invent`.
    void (*present)(Workload *self, Judge *judge);
    // Optional. Gets the states of the comparison that differs, or else of the first one.
    void (*show)(Workload *self, const uint8_t *vulkan, const uint8_t *metal);
};

// Goes through the places in `modules`, `shaders` and `references` that have a shader.
#define for_each_shader(place, workload)                                                     \
    for (size_t place = 0; place < FIRST_RAY_SHADER + (workload)->ray_shader_count; place++) \
        if ((workload)->modules[place])

static inline uint64_t workload_max_iterations(const Workload *workload) {
    return workload->request->max_iterations ? workload->request->max_iterations : workload->max_iterations;
}

// The entry point and the frozen constants that the command line asks for, for the module at `path`.
PipelineShader workload_wanted(const Request *request, const char *path);

#endif
