#include "base/map.h"
#include <string.h>

typedef struct MapEntry {
    MapKey key;
    void *value; /* null in a free entry */
} MapEntry;

static uint64_t stir(uint64_t bits, uint64_t odd) {
    bits = (bits ^ bits >> 32) * odd;
    return bits ^ bits >> 29;
}

static inline MapEntry *find(const Map *map, MapKey key) {
    uint64_t mixed = key.first * 0x9e3779b97f4a7c15u + key.second;
    uint64_t hash = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93u >> 32;
    for (uint32_t mask = map->capacity - 1, at = (uint32_t)hash & mask;; at = (at + 1) & mask) {
        MapEntry *entry = &map->entries[at];
        if (!entry->value || (entry->key.first == key.first && entry->key.second == key.second))
            return entry;
    }
}

void *map_get(const Map *map, MapKey key) {
    return map->count ? find(map, key)->value : NULL;
}

NOT_INLINED static void grow(Arena *arena, Map *map) {
    Map larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 4 : 8};
    larger.entries = arena_array(arena, MapEntry, larger.capacity);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value)
            *find(&larger, map->entries[i].key) = map->entries[i];
    *map = larger;
}

void map_set(Arena *arena, Map *map, MapKey key, void *value) {
    if (map->count >= map->capacity / 4 * 3)
        grow(arena, map);
    MapEntry *entry = find(map, key);
    map->count += !entry->value;
    *entry = (MapEntry){key, value};
}

MapKey map_key_of_bytes(const void *bytes, size_t size) {
    MapKey key = {size, ~(uint64_t)size};
    for (size_t at = 0; at < size; at += 8) {
        uint64_t chunk = 0;
        if (size - at >= 8)
            memcpy(&chunk, (const char *)bytes + at, 8);
        else
            for (size_t i = at; i < size; i++)
                chunk = chunk << 8 | ((const unsigned char *)bytes)[i];
        key.first = stir(key.first ^ chunk, 0x9e3779b97f4a7c15u);
        key.second = stir(key.second + chunk, 0xd6e8feb86659fd93u) + key.first;
    }
    return key;
}
