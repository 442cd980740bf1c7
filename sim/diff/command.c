// smelt-sim diff: compares a shader's MSL in the simulator with its SPIR-V on Vulkan, on made-up inputs.
#include "base/keep.h"
#include "commands.h"
#include "diff/kernel.h"
#include "draw/draw.h"
#include "host/bytecode.h"
#include "rays/commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: smelt-sim diff SHADER.spv [OPTIONS] [smelt's options]\n"
    "       smelt-sim diff STAGE.spv NEXT-STAGE.spv... [OPTIONS] [smelt's options]\n"
    "       smelt-sim diff RAY-TRACING-SHADER... [OPTIONS] [smelt's options]\n"
    "\n"
    "Makes up inputs, runs the SPIR-V on the Vulkan driver and its MSL in the simulator, and compares all that they\n"
    "write: integers exactly, floats within 0.1% + 0.0001 (1% + 0.001 for 16 bits).\n"
    "\n"
    "  --seed N            other inputs (1)\n"
    "  --against FILE      Vulkan runs this other form of the shader, matched by register and semantic\n"
    "  --no-bounds-checks  for DXBC and DXIL, which stand wherever a module does; as in smelt\n"
    "  --metal FILE        compare this MSL instead of smelt's; it must use the same slots. Twice for a pair\n"
    "  --png FILE          write Vulkan's picture, Metal's and their difference side by side\n"
    "  --pipeline FILE     draw this pipeline with the pair, and no made-up scene\n"
    "  --ray-group A,B,C   as in smelt; so are --ray-depth and --ray-callable-depth\n"
    "  --simd-width N      lanes in a SIMD-group on both sides: 4, 8 (the default) or 16\n"
    "  --max-iterations N  give up after this many loop iterations in all threads together (1000000)\n"
    "  --timeout SECONDS   give up on a run of either side after this long (30)\n"
    "\n"
    "Exit status: 0 if they agree; 1 if they differ, or the shader is invalid; 2 for wrong usage or a missing tool;\n"
    "3, with the reason, if the shader cannot be compared.\n";

static int report(const Request *request, TrialResult result) {
    const char *path = request->paths[0], *reason = result.reason;
    if (result.status == TRIAL_AGREES) {
        printf("%s: %s\n", path, reason);
        return 0;
    }
    int length = (int)strlen(reason) - (reason[strlen(reason) - 1] == '\n');
    if (result.status != TRIAL_DIFFERS)
        stop(EXIT_UNDECIDED, "%.*s", length, reason);
    fprintf(stderr, "%s: error: Metal and Vulkan differ (seed %" PRIu64 "): %.*s\n", path, request->seed, length,
            reason);
    return EXIT_FAILED;
}

int diff_command(int count, char **arguments) {
    undecided_label = "not compared";
    Request request = request_parse(
        count, arguments,
        "--seed --metal --simd-width --max-iterations --timeout --png --pipeline --against --no-bounds-checks "
        "--ray-group --ray-depth --ray-callable-depth",
        usage);
    if (request.path_count < 1 || request.metal_path_count > request.path_count)
        stop(EXIT_USAGE, "diff takes one SPIR-V module, or several stages of a draw; see smelt-sim diff --help");
    if (request.against_path && (request.path_count > 1 || request.pipeline_path))
        stop(EXIT_USAGE, "--against takes one shader on each side, and no pipeline");
    size_t size;
    const char *bytes = keep_shader_file(&request, request.paths[0], &size);
    PipelineShader wanted = workload_wanted(&request, request.paths[0]);
    const SpirvModule *spirv = spirv_read(request.paths[0], bytes, size, &wanted);
    if (spirv_ray_stage(spirv->model) != RAY_STAGE_COUNT)
        return report(&request, rays_diff(&request));
    if (spirv->model != MODEL_COMPUTE || request.path_count > 1)
        return report(&request, draw_diff(&request));
    if (request.png_path || request.pipeline_path)
        stop(EXIT_USAGE, "--png and --pipeline are not for compute shaders");
    return report(&request, kernel_diff(&request, spirv, &wanted));
}
