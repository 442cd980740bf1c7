// smelt_module_validate.
#include "api/module.h"

#include "base/guard.h"
#include "validate/validate.h"

static bool run_validation(const SpirvModule *module, Arena *scratch, SmeltError *error) {
    GUARD(scratch, error);
    validate_module(module, scratch);
    return true;
}

bool smelt_module_validate(const SmeltModule *module, SmeltError *error) {
    enum { BASE_BYTES = 16 << 10, BYTES_PER_WORD = 6 };
    const SpirvModule *spirv = &module->spirv;
    Arena scratch = {.allocator = spirv->arena.allocator,
                     .expected = BASE_BYTES + (size_t)spirv->word_count * BYTES_PER_WORD};
    bool is_valid = run_validation(spirv, &scratch, error);
    arena_free(&scratch);
    if (!is_valid && error)
        spirv_locate_error(spirv, error);
    return is_valid;
}
