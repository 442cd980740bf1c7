/* Looks up the names that C++ and Metal's library have taken. reserved.txt lists them. */
#include "msl/names.h"

typedef struct ReservedWord {
    uint16_t offset; /* in reserved_letters */
    uint8_t length, reserved;
} ReservedWord;

/* Each slot has an index into reserved_words, or 0. */
#include "msl/reserved.gen.h"

static Reserved look_up(const char *text, size_t length, uint32_t hash) {
    const uint32_t count = COUNT_OF(reserved_slots);
    for (uint32_t slot = msl_hash_bucket(hash, count); reserved_slots[slot]; slot = (slot + 1) % count) {
        const ReservedWord *word = &reserved_words[reserved_slots[slot]];
        if (word->length == length && memcmp(reserved_letters + word->offset, text, length) == 0)
            return (Reserved)word->reserved;
    }
    return RESERVED_NOT;
}

static size_t without_dimension(const char *text, size_t length) {
    char last = text[length - 1];
    if (last == '6' && text[length - 2] == '1')
        return length - 2;
    return (last >= '2' && last <= '4') || last == '8' ? length - 1 : length;
}

/* float3, packed_float3, float3x4, simdgroup_float8x8 and so on. */
static bool is_shaped_type(const char *text, size_t length) {
    size_t stem = length >= strlen("int2") ? without_dimension(text, length) : length;
    if (stem == length)
        return false;
    if (stem >= strlen("int2x") && text[stem - 1] == 'x' && without_dimension(text, stem - 1) < stem - 1)
        stem = without_dimension(text, stem - 1);
    return look_up(text, stem, msl_hash(text, stem)) == RESERVED_WITH_ANY_SHAPE;
}

static inline bool starts_with(const char *text, size_t length, const char *prefix) {
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool has_reserved_prefix(const char *text, size_t length) {
    switch (*text) {
    case 's': return starts_with(text, length, "smelt_");
    case 'S': return starts_with(text, length, "SPIRV_CROSS_");
    case 'M': return starts_with(text, length, "METAL_");
    case '_': return starts_with(text, length, "_METAL");
    case 'p': return starts_with(text, length, "pack_float_to_") || starts_with(text, length, "pack_half_to_");
    case 'u': return starts_with(text, length, "unpack_snorm") || starts_with(text, length, "unpack_unorm");
    default: return false;
    }
}

Reserved msl_reserved(const char *text, size_t length, uint32_t hash) {
    if (has_reserved_prefix(text, length))
        return RESERVED_PREFIX;
    return is_shaped_type(text, length) ? RESERVED_ANYWHERE : look_up(text, length, hash);
}
