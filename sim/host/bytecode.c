#include "host/bytecode.h"

#include "base/keep.h"
#include "base/system.h"
#include "base/text.h"
#include "host/bind.h"

#include <smelt_bytecode.h>
#include <smelt_module.h>
#include <string.h>

bool spirv_is_from_bytecode(const SpirvModule *module) {
    enum { GENERATOR = 0xd3d0 };
    return module->words[2] == GENERATOR;
}

const char *keep_shader_file(const Request *request, const char *path, size_t *size) {
    const char *bytes = keep_file(path, size);
    if (!smelt_is_bytecode(bytes, *size))
        return bytes;
    SmeltError error;
    SmeltBytecodeOptions options = {.struct_size = sizeof options, .no_bounds_checks = request->no_bounds_checks};
    SmeltModule *module = smelt_module_create_from_bytecode(bytes, *size, &options, NULL, &error);
    if (!module)
        stop(EXIT_FAILED, "%s: %s", path, error.message);
    size_t count = 0;
    const uint32_t *words = smelt_module_words(module, &count);
    *size = count * sizeof *words;
    bytes = memcpy(KEEP(uint32_t, count), words, *size);
    smelt_module_destroy(module);
    return bytes;
}

// A container has 32 bytes of header, then the offsets of its parts. Each part starts with its name.
static bool has_root_signature(const char *bytes, size_t size) {
    enum { COUNT_AT = 28, WORD = sizeof(uint32_t) };
    const Scalar word = {SCALAR_UINT, WORD};
    size_t count = size >= COUNT_AT + WORD ? scalar_load(word, bytes + COUNT_AT) : 0;
    for (size_t i = 1; i <= count && COUNT_AT + (i + 1) * WORD <= size; i++) {
        size_t offset = scalar_load(word, bytes + COUNT_AT + i * WORD);
        if (offset + WORD <= size && memcmp(bytes + offset, "RTS0", WORD) == 0)
            return true;
    }
    return false;
}

void bytecode_complete_request(Request *request) {
    for (size_t i = 0; i < request->path_count; i++) {
        size_t size = 0;
        const char *path = request->paths[i];
        const char *bytes = string_equals(path, "-") ? NULL : file_read(&kept, path, &size);
        if (!smelt_is_bytecode(bytes, size))
            continue;
        request->has_bytecode = true;
        if (request->signature_given || !has_root_signature(bytes, size) ||
            smelt_options_get(request->options, SMELT_OPTION_D3D_LAYOUT) != SMELT_D3D_LAYOUT_ROOT)
            continue;
        SmeltError error;
        if (!smelt_options_parse_root_signature(request->options, bytes, size, &error))
            stop(EXIT_FAILED, "%s: %s", path, error.message);
        request->signature_given = true;
    }
}

void bytecode_rebind(Pipeline *pipeline) {
    for (size_t i = 0, count = pipeline->resource_count; i < count; i++) {
        Resource *resource = &pipeline->resources[i];
        if (resource->d3d_register == ABSENT) {
            resource->binding = ABSENT;
            continue;
        }
        uint32_t first = resource->d3d_register * BINDINGS_PER_REGISTER;
        resource->set = resource->d3d_space;
        resource->binding = first + d3d_class(resource, resource->kind == RESOURCE_SAMPLER);
        resource->counter_binding = first + COUNTER_DIGIT;
        if (resource->kind == RESOURCE_SAMPLER || !resource->sampler)
            continue;
        // A texture's own sampler has the s register of the same number.
        Resource texture = *resource;
        Resource *sampler = pipeline_add_resource(pipeline, texture.name, RESOURCE_SAMPLER);
        sampler->sampler = texture.sampler;
        sampler->set = texture.set;
        sampler->binding = first + SMELT_REGISTER_S;
    }
}
