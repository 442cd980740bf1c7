#include "base/list.h"
#include <string.h>

void *list_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    if (*capacity > UINT32_MAX / 2)
        fail(arena->failure, SMELT_ERROR_LIMIT, "a list has more than %u entries", *capacity);
    uint32_t larger = *capacity ? *capacity * 2 : 8;
    void *moved = arena_alloc_unzeroed(arena, larger <= SIZE_MAX / item_size ? larger * item_size : SIZE_MAX);
    if (items)
        memcpy(moved, items, *capacity * item_size);
    *capacity = larger;
    return moved;
}
