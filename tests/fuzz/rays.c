// The shaders of a ray-tracing pipeline: modules one after another, or one container. All their entry points are
// linked.
#include "fuzz.h"

enum { MEMORY_CAP = 256 << 20, MOST_SHADERS = 12 };

// In place of a later module's magic number. Its header is then an OpNop of five words, which the mutator can step
// over.
enum { SEPARATOR = 5 << 16 };

static const SmeltAllocator allocator = {.memory_cap = MEMORY_CAP};

typedef struct Shaders {
    SmeltModule *modules[MOST_SHADERS];
    SmeltRayShader list[MOST_SHADERS];
    size_t module_count, count;
} Shaders;

static void add_module(Shaders *shaders, SmeltModule *module) {
    shaders->modules[shaders->module_count++] = module;
    for (size_t i = 0; module && i < smelt_module_entry_point_count(module) && shaders->count < MOST_SHADERS; i++)
        shaders->list[shaders->count++] = (SmeltRayShader){.module = module, .entry_point = i};
}

static void add_modules(Shaders *shaders, uint32_t *words, size_t count) {
    for (size_t start = 0, end = 1; start < count && shaders->module_count < MOST_SHADERS; start = end++) {
        while (end < count && words[end] != SEPARATOR)
            end++;
        words[start] = words[0];
        add_module(shaders, smelt_module_create(words + start, end - start, &allocator, NULL));
    }
}

static SmeltOptions *vary(Shaders *shaders, uint32_t *seed) {
    static const char *const models[] = {"--msl", "--msl-argument-buffers", "--robust-buffer-access",
                                         "--d3d-layout=linear"};
    static const SmeltRootRange range = {SMELT_REGISTER_U, 2, 0, 0, 0, 0};
    static const SmeltRootParameter parameters[] = {{.kind = SMELT_ROOT_CONSTANTS, .shader_register = 2, .count = 3},
                                                    {.kind = SMELT_ROOT_TABLE, .count = 1, .ranges = &range},
                                                    {.kind = SMELT_ROOT_SRV}};
    static const SmeltRootSignature local = {sizeof local, 0, 3, 0, parameters, NULL};
    static const SmeltRayConstant constant = {1, 7};
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    smelt_options_parse(options, 1, &models[fuzz_below(seed, 4)], NULL);
    for (SmeltRayShader *shader = shaders->list; shader < shaders->list + shaders->count; shader++) {
        shader->constant_count = fuzz_below(seed, 2);
        shader->constants = &constant;
        if (smelt_options_get(options, SMELT_OPTION_D3D_LAYOUT) && fuzz_below(seed, 2))
            shader->local_root_signature = &local;
    }
    return options;
}

static void link_and_compile(Shaders *shaders, uint32_t seed) {
    SmeltOptions *options = vary(shaders, &seed);
    SmeltRayPipeline pipeline = {
        .struct_size = sizeof pipeline, .shader_count = shaders->count, .shaders = shaders->list};
    pipeline.max_recursion_depth = fuzz_below(&seed, 4);
    SmeltError error = {0};
    SmeltModule *module = smelt_module_create_from_ray_pipeline(&pipeline, &allocator, &error);
    SmeltResult *result = module ? smelt_compile(module, options, &error) : NULL;
    if (!result || !smelt_result_reflection_json(result, &error) || !smelt_result_d3d_json(result, &error))
        fuzz_check_refusal(&error);
    smelt_result_destroy(result);
    smelt_module_destroy(module);
    smelt_options_destroy(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint32_t seed, *words = fuzz_words(data, size, &seed);
    Shaders shaders = {0};
    if (smelt_is_bytecode(data, size))
        add_module(&shaders, smelt_module_create_from_bytecode(data, size, NULL, &allocator, NULL));
    else
        add_modules(&shaders, words, size / sizeof *words);
    link_and_compile(&shaders, seed);
    for (size_t i = 0; i < shaders.module_count; i++)
        smelt_module_destroy(shaders.modules[i]);
    free(words);
    return 0;
}
