#include "diff/kernel.h"

#include "audit/definitions.h"
#include "base/keep.h"
#include "diff/search.h"
#include "host/dispatch.h"

#include <string.h>

enum { DEFAULT_MAX_ITERATIONS = 1000000, DEFAULT_SIMD_WIDTH = 8, ROUNDING_MARGIN = 256 };

static const uint32_t grids[][3] = {{3, 2, 2}, {3, 2, 1}, {3, 1, 1}, {1, 1, 1}};
static const uint32_t one_thread[3] = {1, 1, 1};

typedef struct {
    Workload workload; // comes first, so that a pointer to it is one to the whole
    const SpirvModule *modules[STAGE_COUNT];
    const Shader *shaders[STAGE_COUNT];
    Program program;
    Pipeline *pipeline;
    bool is_lone; // the threadgroup is cut down to one thread
} Kernel;

static uint32_t choose_simd_width(const Request *request) {
    const SmeltOptions *options = request->options;
    if (request->simd_width)
        return request->simd_width;
    uint32_t fixed = smelt_options_get(options, SMELT_OPTION_FIXED_SUBGROUP_SIZE);
    if (fixed >= 4 && fixed <= MAX_SIMD_WIDTH)
        return fixed;
    bool quads = smelt_options_get(options, SMELT_OPTION_IOS) &&
                 !smelt_options_get(options, SMELT_OPTION_IOS_USE_SIMDGROUP_FUNCTIONS);
    return quads ? 4 : DEFAULT_SIMD_WIDTH;
}

static const uint32_t *group_size(const Kernel *kernel) {
    return kernel->is_lone ? one_thread : kernel->modules[STAGE_COMPUTE]->group_size;
}

// A translation may count on the declared size where it clears threadgroup memory, or counts subgroups.
static bool can_run_alone(const SpirvModule *module) {
    for_each_instruction (words, module->words + SPIRV_HEADER_WORDS, module->word_count - SPIRV_HEADER_WORDS)
        if (opcode_of(words) == OP_VARIABLE && operand(words, 3) == STORAGE_WORKGROUP && operand(words, 4))
            return false;
    return !spirv_uses_subgroups(module);
}

// The constant gl_WorkGroupSize keeps its value, as it does in the MSL, but no longer sets the size.
static const SpirvModule *with_one_thread(const SpirvModule *module, const PipelineShader *shader) {
    enum { LOCAL_SIZE = 17, LOCAL_SIZE_ID = 38, BUILT_IN = 11, WORKGROUP_SIZE = 25 };
    Words all = words_of_header(module);
    for_each_instruction_of (words, module) {
        uint32_t opcode = opcode_of(words);
        if ((opcode == OP_EXECUTION_MODE && operand(words, 2) == LOCAL_SIZE) ||
            (opcode == OP_EXECUTION_MODE_ID && operand(words, 2) == LOCAL_SIZE_ID))
            EMIT(&all, OP_EXECUTION_MODE, words[1], LOCAL_SIZE, 1, 1, 1);
        else if (opcode != OP_DECORATE || operand(words, 2) != BUILT_IN || operand(words, 3) != WORKGROUP_SIZE)
            words_copy(&all, words);
    }
    return words_read(all, shader);
}

static Pipeline *invent(Workload *self, Temper temper, unsigned size, Random *random) {
    Kernel *kernel = (Kernel *)self;
    kernel->is_lone = size == COUNT_OF(grids);
    const uint32_t *group = group_size(kernel);
    const uint32_t *grid = kernel->is_lone ? one_thread : grids[size];
    temper.threads = group[0] * group[1] * group[2] % (MAX_LANES + 1) * grid[0] * grid[1] * grid[2];
    temper.length += temper.is_short ? 0 : temper.threads;
    kernel->pipeline = pipeline_create();
    memcpy(kernel->pipeline->group_count, grid, sizeof grids[0]);
    const char *failure = invent_resources(kernel->pipeline, &kernel->modules[STAGE_COMPUTE], 1, &temper, random);
    if (failure)
        stop(EXIT_UNDECIDED, "%s", failure);
    return kernel->pipeline;
}

static bool simulate(Workload *self, Machine *machine, float jitter) {
    (void)jitter;
    const Kernel *kernel = (Kernel *)self;
    return dispatch(machine, &kernel->program, kernel->pipeline, group_size(kernel));
}

static const char *run_on_vulkan(Workload *self, const SpirvModule *const *modules) {
    // lavapipe crashes on storage images at a width of 4, so it gets that only where the shader can tell.
    VulkanSettings settings = {
        .simd_width = spirv_uses_subgroups(modules[STAGE_COMPUTE]) ? self->simd_width : DEFAULT_SIMD_WIDTH,
        .timeout_seconds = self->request->timeout_seconds,
    };
    const Kernel *kernel = (Kernel *)self;
    const SpirvModule *module = modules[STAGE_COMPUTE];
    if (kernel->is_lone)
        module = with_one_thread(module, &kernel->pipeline->shaders[STAGE_COMPUTE]);
    return vulkan_run(kernel->pipeline, settings, vulkan_dispatch, module);
}

static void present(Workload *self, Judge *judge) {
    const Pipeline *pipeline = ((Kernel *)self)->pipeline;
    for (size_t i = 0; i < pipeline->buffer_count; i++)
        judge_buffer(judge, pipeline->buffers[i]);
}

TrialResult kernel_diff(const Request *request, const SpirvModule *spirv, const PipelineShader *wanted) {
    Kernel kernel = {.modules[STAGE_COMPUTE] = spirv};
    kernel.workload = (Workload){
        .request = request,
        .modules = kernel.modules,
        .shaders = kernel.shaders,
        .simd_width = choose_simd_width(request),
        .max_iterations = DEFAULT_MAX_ITERATIONS,
        .rounding_margin = ROUNDING_MARGIN,
        .size_count = COUNT_OF(grids),
        .has_lone_size = can_run_alone(spirv),
        .invent = invent,
        .simulate = simulate,
        .run_on_vulkan = run_on_vulkan,
        .present = present,
    };
    Pipeline *bindings = invent(&kernel.workload, (Temper){.length = 1}, COUNT_OF(grids) - 1, &(Random){0});
    bindings->shaders[STAGE_COMPUTE] = *wanted;
    const Shader *shader = shader_from_spirv(request, request->paths[0], spirv, bindings, STAGE_COMPUTE);
    if (request->metal_path_count)
        shader = shader_substitute(request, shader, request->metal_paths[0]);
    if (smelt_options_get(request->options, SMELT_OPTION_EMULATE_SUBGROUPS) && spirv_uses_subgroups(spirv))
        stop(EXIT_UNDECIDED, "the Vulkan driver lacks subgroups of one lane");
    kernel.shaders[STAGE_COMPUTE] = shader;
    kernel.program = program_build(shader);
    return search_inputs(&kernel.workload);
}
