#include "base/list.h"
#include <string.h>

NOT_INLINED static void *move_to_larger(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    if (*capacity > UINT32_MAX / 2)
        fail(arena->failure, SMELT_ERROR_LIMIT, "a list has more than %u entries", *capacity);
    size_t size = *capacity * item_size;
    void *moved = arena_alloc_unzeroed(arena, size <= SIZE_MAX / 2 ? size * 2 : SIZE_MAX);
    *capacity *= 2;
    return memcpy(moved, items, size);
}

/* If memory runs out the list stays as it was, since options and modules outlive a failure. */
void *list_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    enum { FIRST_CAPACITY = 8 };
    if (*capacity)
        return move_to_larger(arena, items, capacity, item_size);
    void *first = arena_alloc_unzeroed(arena, FIRST_CAPACITY * item_size);
    *capacity = FIRST_CAPACITY;
    return first;
}
