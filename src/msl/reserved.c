/* Looks up the names that C++ and Metal's library have taken. reserved.txt lists them. */
#include "msl/names.h"

/* A word's hash picks its bucket, and sets two bits of the bucket's filter. In reserved_words, the words of a bucket
 * follow one another from its start on, each as its Reserved value, its length and its letters. */
#include "msl/reserved.gen.h"

NOT_INLINED static Reserved search(const char *text, size_t length, uint32_t bucket) {
    const char *word = reserved_words + reserved_starts[bucket], *end = reserved_words + reserved_starts[bucket + 1];
    for (; word < end; word += 2 + word[1])
        if ((size_t)word[1] == length && memcmp(word + 2, text, length) == 0)
            return (Reserved)word[0];
    return RESERVED_NOT;
}

/* The filter spares nearly all other names the search. */
static Reserved look_up(const char *text, size_t length, uint32_t hash) {
    uint32_t bucket = msl_hash_bucket(hash, COUNT_OF(reserved_filters));
    uint64_t filter = reserved_filters[bucket];
    return filter >> hash % 64 & filter >> hash / 64 % 64 & 1 ? search(text, length, bucket) : RESERVED_NOT;
}

static size_t without_dimension(const char *text, size_t length) {
    char last = text[length - 1];
    if (last == '6' && text[length - 2] == '1')
        return length - 2;
    return (last >= '2' && last <= '4') || last == '8' ? length - 1 : length;
}

/* float3, packed_float3, float3x4, simdgroup_float8x8 and so on. */
NOT_INLINED static bool is_shaped_type(const char *text, size_t length) {
    size_t stem = length >= strlen("int2") ? without_dimension(text, length) : length;
    if (stem == length || length > MSL_NAME_PADDING)
        return false;
    if (stem >= strlen("int2x") && text[stem - 1] == 'x' && without_dimension(text, stem - 1) < stem - 1)
        stem = without_dimension(text, stem - 1);
    char padded[MSL_NAME_PADDING] = "";
    uint32_t hash = msl_hash(memcpy(padded, text, stem), stem);
    return look_up(padded, stem, hash) == RESERVED_WITH_ANY_SHAPE;
}

static inline bool starts_with(const Name *name, const char *prefix) {
    return memcmp(name->text, prefix, strlen(prefix)) == 0;
}

static bool has_reserved_prefix(const Name *name) {
    return starts_with(name, "smelt_") || starts_with(name, "SPIRV_CROSS_") || starts_with(name, "METAL_") ||
           starts_with(name, "_METAL") || starts_with(name, "pack_float_to_") || starts_with(name, "pack_half_to_") ||
           starts_with(name, "unpack_snorm") || starts_with(name, "unpack_unorm");
}

Reserved msl_reserved(const Name *name) {
    if (has_reserved_prefix(name))
        return RESERVED_PREFIX;
    if ((uint8_t)(name->text[name->length - 1] - '2') <= '8' - '2' && is_shaped_type(name->text, name->length))
        return RESERVED_ANYWHERE;
    return look_up(name->text, name->length, name->hash);
}
