#include "draw/record.h"

#include <stddef.h>

void words_load(Scalar scalar, uint32_t count, const void *bytes, Word *words) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = scalar_load(scalar, (const uint8_t *)bytes + i * scalar.size);
        if (scalar.size == sizeof(Word))
            words[i].u = (uint32_t)bits;
        else if (scalar.kind == SCALAR_FLOAT)
            words[i].f = (float)scalar_to_double(scalar, bits);
        else
            words[i].i = (int32_t)scalar_to_double(scalar, bits);
    }
}

void words_store(Scalar scalar, uint32_t count, void *bytes, const Word *words) {
    bool is_half = scalar.kind == SCALAR_FLOAT && scalar.size < sizeof(Word);
    for (size_t i = 0; i < count; i++)
        scalar_store(scalar, (uint8_t *)bytes + i * scalar.size,
                     is_half ? scalar_from_double(scalar, words[i].f) : words[i].u);
}
