/* Serialized root signatures, versions 1.0 to 1.2: little-endian words, with offsets from the start of the part. */
#include "d3d/root_signature.h"

#include <string.h>

typedef struct Blob {
    Arena *arena;
    const uint8_t *bytes;
    size_t size;
    bool has_flags; /* from version 1.1 on */
} Blob;

static void require(const Blob *blob, uint64_t offset, uint64_t size) {
    if (offset > blob->size || size > blob->size - offset)
        fail(blob->arena->failure, SMELT_ERROR_INVALID, "the serialized root signature is cut short or damaged");
}

static uint32_t word_at(const Blob *blob, uint64_t offset, uint64_t word) {
    require(blob, offset + 4 * word, 4);
    const uint8_t *bytes = blob->bytes + offset + 4 * word;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static float float_at(const Blob *blob, uint64_t offset, uint64_t word) {
    uint32_t bits = word_at(blob, offset, word);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static Blob find_part(const Blob *container) {
    enum { PART_COUNT_WORD = 7 };
    uint32_t count = word_at(container, 0, PART_COUNT_WORD);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t part = word_at(container, 0, PART_COUNT_WORD + 1 + i);
        uint32_t size = word_at(container, part, 1);
        require(container, part + 8, size);
        if (memcmp(container->bytes + part, "RTS0", 4) == 0)
            return (Blob){container->arena, container->bytes + part + 8, size, false};
    }
    fail(container->arena->failure, SMELT_ERROR_INVALID, "the DXBC container holds no root signature");
}

static const SmeltRootRange *read_ranges(const Blob *blob, uint64_t at, uint32_t count) {
    uint64_t words = blob->has_flags ? 6 : 5;
    require(blob, at, 4 * words * count);
    SmeltRootRange *ranges = arena_array(blob->arena, SmeltRootRange, count);
    for (uint32_t i = 0; i < count; i++, at += 4 * words)
        ranges[i] = (SmeltRootRange){
            .register_class = (SmeltRegisterClass)word_at(blob, at, 0),
            .count = word_at(blob, at, 1),
            .first_register = word_at(blob, at, 2),
            .space = word_at(blob, at, 3),
            .flags = blob->has_flags ? word_at(blob, at, 4) : 0,
            .offset = word_at(blob, at, words - 1),
        };
    return ranges;
}

static SmeltRootParameter read_parameter(const Blob *blob, uint64_t at) {
    SmeltRootParameter parameter = {
        .kind = (SmeltRootKind)word_at(blob, at, 0),
        .visibility = (SmeltVisibility)word_at(blob, at, 1),
    };
    uint64_t payload = word_at(blob, at, 2);
    if (parameter.kind == SMELT_ROOT_TABLE) {
        parameter.count = word_at(blob, payload, 0);
        parameter.ranges = read_ranges(blob, word_at(blob, payload, 1), parameter.count);
        return parameter;
    }
    parameter.shader_register = word_at(blob, payload, 0);
    parameter.space = word_at(blob, payload, 1);
    if (parameter.kind == SMELT_ROOT_CONSTANTS)
        parameter.count = word_at(blob, payload, 2);
    else if (blob->has_flags)
        parameter.flags = word_at(blob, payload, 2);
    return parameter;
}

static SmeltStaticSampler read_sampler(const Blob *blob, uint64_t at) {
    return (SmeltStaticSampler){
        .filter = word_at(blob, at, 0),
        .address = {word_at(blob, at, 1), word_at(blob, at, 2), word_at(blob, at, 3)},
        .mip_lod_bias = float_at(blob, at, 4),
        .max_anisotropy = word_at(blob, at, 5),
        .comparison = word_at(blob, at, 6),
        .border_color = word_at(blob, at, 7),
        .min_lod = float_at(blob, at, 8),
        .max_lod = float_at(blob, at, 9),
        .shader_register = word_at(blob, at, 10),
        .space = word_at(blob, at, 11),
        .visibility = (SmeltVisibility)word_at(blob, at, 12),
    };
}

bool d3d_is_blob(const uint8_t *bytes, size_t size) {
    return size >= 4 && (memcmp(bytes, "DXBC", 4) == 0 || memcmp(bytes + 1, "\0\0\0", 3) == 0);
}

SmeltRootSignature d3d_parse_blob(Arena *arena, const uint8_t *bytes, size_t size) {
    Blob blob = {arena, bytes, size, false};
    if (memcmp(bytes, "DXBC", 4) == 0)
        blob = find_part(&blob);
    uint32_t version = word_at(&blob, 0, 0);
    if (version < 1 || version > 3)
        fail(arena->failure, SMELT_ERROR_UNSUPPORTED,
             "the serialized root signature has the version number %u; serialize it as 1.0, 1.1 or 1.2", version);
    blob.has_flags = version >= 2;
    /* Version 1.2 ends each static sampler with flags. Only the host needs them, as it makes the samplers. */
    const uint64_t parameter_size = 12, sampler_size = version == 3 ? 56 : 52;

    SmeltRootSignature signature = {
        .parameter_count = word_at(&blob, 0, 1),
        .static_sampler_count = word_at(&blob, 0, 3),
        .flags = word_at(&blob, 0, 5),
    };
    if (signature.parameter_count > D3D_MOST_ROOT_WORDS)
        fail(arena->failure, SMELT_ERROR_INVALID, "the root signature has more than %u parameters",
             D3D_MOST_ROOT_WORDS);
    SmeltRootParameter *parameters = arena_array(arena, SmeltRootParameter, signature.parameter_count);
    for (uint32_t i = 0; i < signature.parameter_count; i++)
        parameters[i] = read_parameter(&blob, word_at(&blob, 0, 2) + i * parameter_size);

    require(&blob, 0, signature.static_sampler_count * sampler_size);
    SmeltStaticSampler *samplers = arena_array(arena, SmeltStaticSampler, signature.static_sampler_count);
    for (uint32_t i = 0; i < signature.static_sampler_count; i++)
        samplers[i] = read_sampler(&blob, word_at(&blob, 0, 4) + i * sampler_size);

    signature.parameters = parameters;
    signature.static_samplers = samplers;
    return signature;
}
