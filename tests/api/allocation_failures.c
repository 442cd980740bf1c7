// Fails each allocation in turn. Every call must then report it, leak nothing, and leave its object usable.
#include "check.h"

typedef struct Heap {
    long until_failure; // negative for never
    long live_blocks;
    bool failed;
} Heap;

static void *allocate(void *user, size_t size) {
    Heap *heap = user;
    if (heap->until_failure-- == 0) {
        heap->failed = true;
        return NULL;
    }
    heap->live_blocks++;
    return malloc(size);
}

static void release(void *user, void *block) {
    ((Heap *)user)->live_blocks--;
    free(block);
}

// Only one allocation fails, so a call that it spoils succeeds the second time.
#define RETRIED(call) CHECK((call) || (heap->failed && error.kind == SMELT_ERROR_MEMORY && (call)))

// A ray-tracing shader is linked with a ray generation shader, and finds its camera in its record.
static SmeltModule *link_rays(const SmeltModule *module, const SmeltAllocator *allocator, SmeltError *error) {
    static const SmeltRootParameter camera = {.kind = SMELT_ROOT_CBV, .shader_register = 2};
    static const SmeltRootSignature local = {sizeof local, .parameter_count = 1, .parameters = &camera};
    SmeltModule *generation = test_module("rays/scene.rgen");
    const SmeltRayShader shaders[] = {{.module = generation}, {.module = module, .local_root_signature = &local}};
    const SmeltRayPipeline pipeline = {sizeof pipeline, .shader_count = 2, .shaders = shaders};
    SmeltModule *linked = smelt_module_create_from_ray_pipeline(&pipeline, allocator, error);
    smelt_module_destroy(generation);
    return linked;
}

static SmeltModule *create_module(const uint32_t *words, size_t count, const SmeltAllocator *allocator,
                                  SmeltError *error) {
    if (smelt_is_bytecode(words, count * sizeof *words))
        return smelt_module_create_from_bytecode(words, count * sizeof *words, NULL, allocator, error);
    SmeltModule *module = smelt_module_create(words, count, allocator, error);
    if (!module || !smelt_is_ray_model(smelt_module_entry_point_at(module, 0)->execution_model))
        return module;
    SmeltModule *linked = link_rays(module, allocator, error);
    smelt_module_destroy(module);
    return linked;
}

// Returns a copy of the MSL.
static char *translate(const uint32_t *words, size_t count, const char *flag, Heap *heap) {
    static char long_name[1 << 14]; // needs a block of its own
    memset(long_name, 'x', sizeof long_name - 1);
    const SmeltAllocator allocator = {allocate, release, heap, 0};
    SmeltError error;
    SmeltModule *module;
    SmeltOptions *options;
    SmeltResult *result;
    SmeltReflection *reflection;
    RETRIED((module = create_module(words, count, &allocator, &error)) != NULL);
    RETRIED(smelt_module_set_name(module, 1, SMELT_NONE, long_name, &error));
    RETRIED(smelt_module_validate(module, &error));
    RETRIED((reflection = smelt_reflect(module, 0, &error)) != NULL);
    CHECK(smelt_reflection_variable_count(reflection) > 0);
    smelt_reflection_destroy(reflection);
    RETRIED((options = smelt_options_create(&allocator, &error)) != NULL);
    RETRIED(smelt_options_add_header_line(options, long_name, &error));
    RETRIED(smelt_options_parse(options, 1, &flag, &error));
    RETRIED((result = smelt_compile(module, options, &error)) != NULL);
    RETRIED(smelt_result_reflection_json(result, &error) != NULL);

    char *msl = malloc(smelt_result_msl_length(result) + 1);
    CHECK(msl);
    memcpy(msl, smelt_result_msl(result), smelt_result_msl_length(result) + 1);
    smelt_result_destroy(result);
    smelt_options_destroy(options);
    smelt_module_destroy(module);
    CHECK(heap->live_blocks == 0);
    return msl;
}

static void sweep(const char *shader, const char *flag) {
    size_t count;
    uint32_t *words = test_words(shader, &count);
    char *expected = translate(words, count, flag, &(Heap){.until_failure = -1});
    long position = 0;
    for (Heap heap = {.failed = true}; heap.failed; position++) {
        heap = (Heap){.until_failure = position};
        char *msl = translate(words, count, flag, &heap);
        CHECK(strcmp(msl, expected) == 0);
        free(msl);
    }
    CHECK(position > 5);
    free(expected);
    free(words);
}

int main(void) {
    sweep("host/lit.vert", "--msl");
    sweep("host/lit.frag", "--msl-argument-buffers");
    sweep("host/scale.comp", "--robust-buffer-access");
    sweep("host/append.hlsl", "--d3d-layout=linear");
    sweep("host/patch.tesc", "--msl-patch-domain=triangle");
    sweep("rays/lit.rchit", "--d3d-layout=linear");
    sweep("dxbc/memory.dxbc", "--d3d-layout=linear");
    sweep("shaders/dxil/constants.dxil", "--msl");
    sweep("shaders/dxil/waves.dxil", "--d3d-layout=linear");
    sweep("dxil/stages/enlarge.dxil", "--msl");
    return 0;
}
