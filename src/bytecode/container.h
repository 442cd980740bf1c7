/* The container that holds both DXBC and DXIL: a list of parts, each with a tag of four letters. */
#ifndef BYTECODE_CONTAINER_H
#define BYTECODE_CONTAINER_H

#include "base/arena.h"
#include "spirv/grammar.h"

enum { DX_MOST_BYTES = 64 << 20, DX_MOST_PARTS = 256, DX_LONGEST_NAME = 4096 };

/* A container, or one of its parts. `bytes` has no alignment, and is null for a part that is absent. */
typedef struct DxBytes {
    const uint8_t *bytes;
    uint32_t size;
    const char *what; /* for messages */
    Failure *failure;
} DxBytes;

DxBytes dx_open_container(Failure *failure, const void *bytes, size_t size);
/* The first part with that tag. */
DxBytes dx_find_part(const DxBytes *container, const char *tag);

/* These fail if they would read past the end. */
void dx_require_bytes(const DxBytes *part, uint64_t offset, uint64_t size);
uint32_t dx_word_at(const DxBytes *part, uint64_t offset);
const char *dx_string_at(const DxBytes *part, uint64_t offset);

/* The stage in a program's version word, as in 0x10050 for vs_5_0. Fails for libraries and other kinds. */
SpvExecutionModel dx_model_of_version(Failure *failure, uint32_t version);

#endif
