// Containers of DXBC and DXIL. The checksum, which smelt ignores, seeds the choice of options.
#include "fuzz.h"

enum { MEMORY_CAP = 256 << 20, CHECKSUM_AT = 4 };

static void compile(const SmeltModule *module, uint8_t choices) {
    const char *flags[] = {"--msl-version=30200", "--msl-argument-buffer-tier=1", "--d3d-layout=linear"};
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    smelt_options_parse(options, choices % 4, flags, NULL);
    SmeltError error = {0};
    SmeltResult *result = smelt_compile(module, options, &error);
    if (!result || !smelt_result_reflection_json(result, &error))
        fuzz_check_refusal(&error);
    smelt_result_destroy(result);
    smelt_options_destroy(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t choices = size > CHECKSUM_AT ? data[CHECKSUM_AT] : 0;
    SmeltBytecodeOptions options = {sizeof options, .no_bounds_checks = choices & 4};
    SmeltError error = {0};
    SmeltModule *module =
        smelt_module_create_from_bytecode(data, size, &options, &(SmeltAllocator){.memory_cap = MEMORY_CAP}, &error);
    if (module)
        compile(module, choices);
    else
        fuzz_check_refusal(&error);
    smelt_module_destroy(module);
    return 0;
}
