// smelt_bytecode.h. Nothing else calls src/bytecode, so a program that does not use this file links none of it.
#include "api/module.h"
#include "base/guard.h"

#include <string.h>

bool smelt_is_bytecode(const void *bytes, size_t size) {
    return bytes && size >= 4 && memcmp(bytes, "DXBC", 4) == 0;
}

#ifdef SMELT_NO_BYTECODE

SmeltModule *smelt_module_create_from_bytecode(const void *bytes, size_t size, const SmeltBytecodeOptions *options,
                                               const SmeltAllocator *allocator, SmeltError *error) {
    (void)bytes, (void)size, (void)options, (void)allocator;
    guard_usage_error(error, "this build of smelt reads no DXBC or DXIL; configure it with -DSMELT_BYTECODE=ON");
    return NULL;
}

#else

#include "bytecode/readers.h"

// What a translation holds until its module exists.
typedef struct Translation {
    Arena arena;
    DxWriter writer;
    SpirvWords words;
    DxBytes root_signature;
} Translation;

static void translate(DxWriter *writer, const DxBytes *container) {
    DxBytes program = dx_find_part(container, "DXIL");
    if (program.bytes) {
        dxil_read(writer, container, &program);
        return;
    }
    program = dx_find_part(container, "SHEX");
    if (!program.bytes)
        program = dx_find_part(container, "SHDR");
    if (!program.bytes)
        dx_unsupported(writer, "this container holds no shader of model 4.0 or later; for an effect, extract its "
                               "shaders, and give a root signature to --d3d-root-signature");
    dxbc_read(writer, container, &program);
}

static bool read_container(Translation *translation, const void *bytes, size_t size,
                           const SmeltBytecodeOptions *options, SmeltError *error) {
    GUARD(&translation->arena, error);
    DxBytes container = dx_open_container(&failure, bytes, size);
    dx_start_module(&translation->writer, &translation->arena);
    translation->writer.checks_bounds = !options || !options->no_bounds_checks;
    translate(&translation->writer, &container);
    translation->words = dx_finish_module(&translation->writer);
    translation->root_signature = dx_find_part(&container, "RTS0");
    return true;
}

static bool keep_root_signature(SpirvModule *module, const DxBytes *part, SmeltError *error) {
    GUARD(&module->arena, error);
    module->root_signature = part->size ? arena_copy(&module->arena, part->bytes, part->size) : NULL;
    module->root_signature_size = part->size;
    return true;
}

SmeltModule *smelt_module_create_from_bytecode(const void *bytes, size_t size, const SmeltBytecodeOptions *options,
                                               const SmeltAllocator *allocator, SmeltError *error) {
    enum { BASE_BYTES = 16 << 10, BYTES_PER_BYTE = 32, LARGEST_GUESS = 1 << 20 };
    if (options && options->struct_size < sizeof *options) {
        guard_usage_error(error, "a SmeltBytecodeOptions must start with its size");
        return NULL;
    }
    size_t expected = BASE_BYTES + (size < LARGEST_GUESS ? size : LARGEST_GUESS) * BYTES_PER_BYTE;
    Translation *translation = guard_create_object(sizeof *translation, expected, allocator, error);
    if (!translation)
        return NULL;
    SmeltModule *module = NULL;
    if (read_container(translation, bytes, size, options, error))
        module = smelt_module_create(translation->words.items, translation->words.count, allocator, error);
    if (module && !keep_root_signature(&module->spirv, &translation->root_signature, error)) {
        smelt_module_destroy(module);
        module = NULL;
    }
    guard_destroy_object(&translation->arena);
    return module;
}

#endif
