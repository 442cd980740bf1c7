/* Bump allocation of zeroed memory that is freed all at once. It never returns null: it fails. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/failure.h"

typedef struct Arena {
    char *next;
    size_t room, unzeroed; /* what is left of the block, in that order */
    size_t expected;       /* a guess at the final total, which makes for few blocks */
    struct ArenaBlock *blocks;
    size_t total;             /* bytes taken from the allocator */
    SmeltAllocator allocator; /* zeroed: malloc and free, with no cap */
    Failure *failure;         /* of the public call in progress */
} Arena;

void *arena_alloc_slowly(Arena *arena, size_t size);
void arena_free(Arena *arena);

static inline void *arena_alloc(Arena *arena, size_t size) {
    if (UNLIKELY(size >= arena->room))
        return arena_alloc_slowly(arena, size);
    size = (size + 7) & ~(size_t)7;
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

static inline void *arena_alloc_array(Arena *arena, size_t count, size_t size) {
    return arena_alloc(arena, count <= SIZE_MAX / size ? count * size : SIZE_MAX);
}

#define arena_new(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define arena_array(arena, Type, count) ((Type *)arena_alloc_array(arena, count, sizeof(Type)))

/* For memory that is written before it is read. It comes from the far end of the block, which is not zeroed yet. */
static inline void *arena_alloc_unzeroed(Arena *arena, size_t size) {
    if (size >= arena->unzeroed)
        return arena_alloc(arena, size);
    arena->unzeroed -= (size + 7) & ~(size_t)7;
    return arena->next + arena->room + arena->unzeroed;
}

void *arena_copy(Arena *arena, const void *memory, size_t size);
char *arena_string(Arena *arena, const char *string);

#endif
