#include "pipeline/structure.h"

#include "base/keep.h"

static const Scalar handle_scalar = {SCALAR_HEX, sizeof(uint64_t)};

// Handle n stands for the n-th of these, counted from 1.
static const Structure **known;
static size_t known_count;

Buffer *pipeline_add_structures(Pipeline *pipeline, const char *name, const Structure *structures, uint32_t count) {
    Buffer *buffer = pipeline_add_buffer(pipeline, name, handle_scalar, handle_scalar.size, count);
    buffer->holds_structures = true;
    for (uint32_t i = 0; i < count; i++) {
        *KEEP_PUSH(known, known_count) = &structures[i];
        scalar_store(handle_scalar, buffer_element(buffer, i), known_count);
    }
    return buffer;
}

uint64_t structure_handle(const Buffer *buffer, uint32_t element) {
    return scalar_load(handle_scalar, buffer_element(buffer, element % buffer->array_size));
}

const Structure *structure_of_handle(uint64_t handle) {
    return handle - 1 < known_count ? known[handle - 1] : NULL;
}

void structure_forget_handles(void) {
    known = NULL;
    known_count = 0;
}
