/* After the tag `DXBC` come a checksum, a version, the total size, the number of parts and the offset of each.
 * The checksum is ignored, as tools that patch shaders often leave it stale. */
#include "bytecode/container.h"

#include <string.h>

enum { SIZE_AT = 24, PART_COUNT_AT = 28, PART_OFFSETS_AT = 32, PART_HEADER = 8 };

void dx_require_bytes(const DxBytes *part, uint64_t offset, uint64_t size) {
    if (offset > part->size || size > part->size - offset)
        fail(part->failure, SMELT_ERROR_INVALID, "the %s of this Direct3D shader is damaged; build or copy it again",
             part->what);
}

uint32_t dx_word_at(const DxBytes *part, uint64_t offset) {
    dx_require_bytes(part, offset, 4);
    const uint8_t *bytes = part->bytes + offset;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

const char *dx_string_at(const DxBytes *part, uint64_t offset) {
    dx_require_bytes(part, offset, 1);
    size_t room = part->size - (size_t)offset;
    if (!memchr(part->bytes + offset, 0, room < DX_LONGEST_NAME ? room : DX_LONGEST_NAME))
        fail(part->failure, SMELT_ERROR_INVALID,
             "a name in the %s of this Direct3D shader does not end within %u bytes", part->what, DX_LONGEST_NAME);
    return (const char *)part->bytes + offset;
}

DxBytes dx_open_container(Failure *failure, const void *bytes, size_t size) {
    if (!smelt_is_bytecode(bytes, size))
        fail(failure, SMELT_ERROR_INVALID,
             "this is no container of DXBC or DXIL, which starts with `DXBC`; take off any header of the engine's own");
    DxBytes container = {bytes, size < UINT32_MAX ? (uint32_t)size : UINT32_MAX, "container", failure};
    if (size < PART_OFFSETS_AT || dx_word_at(&container, SIZE_AT) > size)
        fail(failure, SMELT_ERROR_INVALID, "this Direct3D shader is truncated; build or copy it again");
    container.size = dx_word_at(&container, SIZE_AT);
    if (container.size > DX_MOST_BYTES || dx_word_at(&container, PART_COUNT_AT) > DX_MOST_PARTS)
        fail(failure, SMELT_ERROR_LIMIT, "a container may have %u MiB and %u parts; strip its debug information",
             DX_MOST_BYTES >> 20, DX_MOST_PARTS);
    return container;
}

DxBytes dx_find_part(const DxBytes *container, const char *tag) {
    DxBytes part = {.what = tag, .failure = container->failure};
    for (uint64_t i = 0; !part.bytes && i < dx_word_at(container, PART_COUNT_AT); i++) {
        uint64_t at = dx_word_at(container, PART_OFFSETS_AT + 4 * i);
        uint32_t size = dx_word_at(container, at + 4);
        dx_require_bytes(container, at + PART_HEADER, size);
        if (memcmp(container->bytes + at, tag, 4) == 0) {
            part.bytes = container->bytes + at + PART_HEADER;
            part.size = size;
        }
    }
    return part;
}

SpvExecutionModel dx_model_of_version(Failure *failure, uint32_t version) {
    enum { PIXEL, VERTEX, GEOMETRY, HULL, DOMAIN_SHADER, COMPUTE, MESH = 13, AMPLIFICATION };
    switch (version >> 16) {
    case PIXEL: return SpvExecutionModelFragment;
    case VERTEX: return SpvExecutionModelVertex;
    case GEOMETRY: return SpvExecutionModelGeometry;
    case HULL: return SpvExecutionModelTessellationControl;
    case DOMAIN_SHADER: return SpvExecutionModelTessellationEvaluation;
    case COMPUTE: return SpvExecutionModelGLCompute;
    case MESH: return SpvExecutionModelMeshEXT;
    case AMPLIFICATION: return SpvExecutionModelTaskEXT;
    default:
        fail(failure, SMELT_ERROR_UNSUPPORTED,
             "this is a library, not the shader of one stage; compile its entry point with a profile such as cs_6_0");
    }
}
