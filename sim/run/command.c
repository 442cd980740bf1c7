// smelt-sim run: executes a shader with a pipeline file, and checks the pipeline's results.
#include "base/keep.h"
#include "commands.h"
#include "draw/draw.h"
#include "host/bytecode.h"
#include "host/dispatch.h"
#include "pipeline/results.h"
#include "rays/commands.h"
#include "run/runs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MAX_ITERATIONS = 20000000 };

static const char usage[] =
    "usage: smelt-sim run PIPELINE.yaml SHADER [OPTIONS] [smelt's options]\n"
    "       smelt-sim run PIPELINE.yaml VERTEX [CONTROL EVALUATION] [GEOMETRY] FRAGMENT [OPTIONS] [smelt's options]\n"
    "       smelt-sim run PIPELINE.yaml [TASK] MESH FRAGMENT [OPTIONS] [smelt's options]\n"
    "       smelt-sim run PIPELINE.yaml RAY-TRACING-SHADER... [OPTIONS] [smelt's options]\n"
    "\n"
    "Dispatches, draws or traces rays on the CPU, and checks the pipeline's Results. A .spv file is translated by\n"
    "smelt; a .metal file runs as it is, slot n being the resource with VulkanBinding n.\n"
    "\n"
    "  --print NAME              print that buffer after the run; may be repeated\n"
    "  --png FILE                write the first render target as a picture; of rays, the first RWTexture2D\n"
    "  --simd-width N            lanes in a SIMD-group: 4, 8, 16, 32 (the default) or 64\n"
    "  --threadgroup-size X,Y,Z  for a .metal file; by default its gl_WorkGroupSize, or one thread\n"
    "  --max-iterations N        stop after this many loop iterations in all threads together (20000000)\n"
    "  --no-bounds-checks        for DXBC and DXIL, as in smelt\n"
    "  --vulkan                  run the SPIR-V on the Vulkan driver instead\n"
    "  --timeout SECONDS         stop the simulator or the Vulkan driver after this long (30)\n"
    "\n"
    "Exit status: 0 if the results hold; 1 if not, or if the shader is invalid or does something undefined; 2 for "
    "wrong\n"
    "usage, a mistake in the pipeline or a missing tool; 3 if the simulator or driver lacks what the shader needs.\n";

// MSL does not state its threadgroup size, but translators leave it in a constant.
static void guess_group_size(const char *text, uint32_t size[3]) {
    const char *constant = strstr(text, "constant uint3 gl_WorkGroupSize");
    const char *at = constant ? strchr(constant, '(') : NULL;
    for (int axis = 0; axis < 3; axis++) {
        char *end = NULL;
        size[axis] = at ? (uint32_t)strtoul(at + 1, &end, 10) : 1;
        if (size[axis] == 0)
            stop(EXIT_USAGE, "the shader's gl_WorkGroupSize is not three numbers; give --threadgroup-size");
        at = at ? strchr(end, ',') : NULL;
    }
}

typedef struct {
    Program program;
    const Pipeline *pipeline;
    uint32_t group_size[3];
} Kernel;

static bool dispatch_kernel(const void *context, Machine *machine) {
    const Kernel *kernel = context;
    return dispatch(machine, &kernel->program, kernel->pipeline, kernel->group_size);
}

static bool simulate(const Request *request, const Pipeline *pipeline, const Shader *shader) {
    Kernel kernel = {.program = program_build(shader), .pipeline = pipeline};
    if (shader->spirv || request->group_size[0])
        memcpy(kernel.group_size, shader->spirv ? shader->spirv->group_size : request->group_size,
               sizeof kernel.group_size);
    else
        guess_group_size(shader->text, kernel.group_size);
    return runs_perform(request, pipeline, DEFAULT_MAX_ITERATIONS, dispatch_kernel, &kernel);
}

static bool run_compute(const Request *request, const Pipeline *pipeline, const char *path) {
    if (!pipeline->shaders[STAGE_COMPUTE].present)
        stop(EXIT_USAGE, "%s has no Compute shader; to draw, give a vertex and a fragment shader", request->paths[0]);
    size_t size;
    const char *bytes = keep_shader_file(request, path, &size), *suffix = strrchr(path, '.');
    if (!request->vulkan && !spirv_is_module(bytes, size) && !(suffix && strcmp(suffix, ".spv") == 0))
        return simulate(request, pipeline, shader_from_metal(request, path, bytes, pipeline, STAGE_COMPUTE));

    const SpirvModule *spirv = spirv_read(path, bytes, size, &pipeline->shaders[STAGE_COMPUTE]);
    if (spirv->model != MODEL_COMPUTE)
        stop(EXIT_USAGE, "%s is not a compute shader", path);
    if (request->group_size[0])
        stop(EXIT_USAGE, "--threadgroup-size is for .metal files; %s states its own", path);
    if (!request->vulkan)
        return simulate(request, pipeline, shader_from_spirv(request, path, spirv, pipeline, STAGE_COMPUTE));

    VulkanSettings settings = {.simd_width = request->simd_width, .timeout_seconds = request->timeout_seconds};
    const char *reason = vulkan_run(pipeline, settings, vulkan_dispatch, spirv);
    if (reason)
        stop(EXIT_UNDECIDED, "%s", reason);
    return true;
}

int run_command(int count, char **arguments) {
    Request request = request_parse(
        count, arguments,
        "--print --simd-width --threadgroup-size --max-iterations --vulkan --timeout --png --no-bounds-checks", usage);
    if (request.path_count < 2)
        stop(EXIT_USAGE,
             "run takes a pipeline and a compute shader, or the shaders of a draw; see smelt-sim run --help");
    Pipeline *pipeline = pipeline_read(request.paths[0]);
    bool draws = request.path_count > 2 || pipeline->drawing.feedback_counts;
    bool traces = pipeline->tracing.shader_count > 0;
    if ((draws || traces) && request.group_size[0])
        stop(EXIT_USAGE, "--threadgroup-size is for compute shaders");
    if (!draws && !traces && request.png_path)
        stop(EXIT_USAGE, "--png needs the shaders of a draw");
    if (request.has_bytecode)
        bytecode_rebind(pipeline);
    for (size_t i = 0; i < request.printed_count; i++)
        if (!pipeline_find_buffer(pipeline, request.printed[i]))
            stop(EXIT_USAGE, "--print: %s has no buffer named '%s'", request.paths[0], request.printed[i]);

    if (!(traces  ? rays_run(&request, pipeline)
          : draws ? draw_run(&request, pipeline)
                  : run_compute(&request, pipeline, request.paths[1])))
        return EXIT_FAILED;
    for (size_t i = 0; i < request.printed_count; i++)
        results_print_buffer(pipeline_find_buffer(pipeline, request.printed[i]));
    return results_check(pipeline) ? 0 : EXIT_FAILED;
}
