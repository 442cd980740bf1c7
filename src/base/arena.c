#include "base/arena.h"
#include <stdlib.h>
#include <string.h>

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    uint64_t memory[];
} ArenaBlock;

/* AddressSanitizer sees an overrun only at the end of a block, so under it every allocation is one. */
#if defined(__SANITIZE_ADDRESS__)
#define ALLOCATES_APART 1
#elif defined(__has_feature)
#define ALLOCATES_APART __has_feature(address_sanitizer)
#else
#define ALLOCATES_APART 0
#endif

/* A block is zeroed a step at a time, so the part that is never used costs nothing. The sizes are the largest that
 * glibc keeps in a thread's cache, and that it keeps at all. */
enum { ZEROING_STEP = 4 << 10, SMALLEST_BLOCK = 1000, LARGEST_BLOCK = 30 << 20 };

static size_t room_under_cap(const Arena *arena) {
    size_t cap = arena->allocator.memory_cap, taken = arena->total + sizeof(ArenaBlock);
    return !cap ? SIZE_MAX : cap > taken ? (cap - taken) & ~(size_t)7 : 0;
}

static char *add_block(Arena *arena, size_t size) {
    const SmeltAllocator *allocator = &arena->allocator;
    if (size > room_under_cap(arena))
        fail(arena->failure, SMELT_ERROR_MEMORY, "the memory cap of %lu bytes is reached; raise it",
             (unsigned long)allocator->memory_cap);
    size_t whole = sizeof(ArenaBlock) + size;
    ArenaBlock *block = allocator->allocate ? allocator->allocate(allocator->user, whole) : malloc(whole);
    if (!block)
        fail(arena->failure, SMELT_ERROR_MEMORY, "out of memory");
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->total += whole;
    return (char *)block->memory;
}

static size_t clamp(size_t size, size_t least, size_t most) {
    size = size > most ? most : size;
    return size < least ? least : size;
}

void *arena_alloc_slowly(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 4)
        fail(arena->failure, SMELT_ERROR_MEMORY, "out of memory");
    if (ALLOCATES_APART)
        return memset(add_block(arena, size), 0, size);
    size = (size + 7) & ~(size_t)7;
    if (size > arena->room + arena->unzeroed || !arena->next) {
        size_t wish = arena->expected > arena->total ? arena->expected - arena->total : arena->total / 2;
        size_t block_size = clamp(wish & ~(size_t)7, SMALLEST_BLOCK, LARGEST_BLOCK);
        if (size > block_size)
            return memset(add_block(arena, size), 0, size);
        block_size = clamp(block_size, size, room_under_cap(arena) / 16 * 8);
        arena->next = add_block(arena, block_size);
        arena->room = 0;
        arena->unzeroed = block_size;
    }
    size_t more = clamp(size - arena->room + ZEROING_STEP, 0, arena->unzeroed);
    memset(arena->next + arena->room, 0, more);
    char *memory = arena->next;
    arena->next += size;
    arena->room += more - size;
    arena->unzeroed -= more;
    return memory;
}

void arena_free(Arena *arena) {
    Arena old = *arena; /* the arena may live in its own memory */
    *arena = (Arena){.allocator = old.allocator, .failure = old.failure};
    for (ArenaBlock *block = old.blocks, *previous; block; block = previous) {
        previous = block->previous;
        if (old.allocator.release)
            old.allocator.release(old.allocator.user, block);
        else
            free(block);
    }
}

void *arena_copy(Arena *arena, const void *memory, size_t size) {
    void *copy = arena_alloc_unzeroed(arena, size);
    return size ? memcpy(copy, memory, size) : copy;
}

char *arena_string(Arena *arena, const char *string) {
    return arena_copy(arena, string, strlen(string) + 1);
}
