// A container is full of sizes and offsets, and DXIL is a stream of bits, so moving bytes only spoils the rest. Most
// mutations therefore change a few bits where they are, or copy a run of bits over another.
#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static void set_bit(uint8_t *data, uint32_t at, uint32_t bit) {
    data[at / 8] = (uint8_t)((data[at / 8] & ~(1U << at % 8)) | bit << at % 8);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    enum { LONGEST_RUN = 64 };
    uint32_t state = seed * 0x9e3779b1U | 1, kind = fuzz_below(&state, 10);
    if (kind == 0 || size <= LONGEST_RUN)
        return LLVMFuzzerMutate(data, size, most);
    // The program comes last, so the end is favored.
    uint32_t bits = (uint32_t)size * 8 - LONGEST_RUN, to = bits - fuzz_below(&state, fuzz_below(&state, bits) + 1);
    uint32_t from = fuzz_below(&state, bits), length = 1 + fuzz_below(&state, kind < 3 ? LONGEST_RUN : 5);
    for (uint32_t i = 0; i < length; i++)
        set_bit(data, to + i, kind < 3 ? data[(from + i) / 8] >> (from + i) % 8 & 1 : fuzz_below(&state, 2));
    return size;
}
