// The jump point of a public function that allocates from an object's arena.
#ifndef BASE_GUARD_H
#define BASE_GUARD_H

#include "base/arena.h"

// From here on, a failure in the arena makes the enclosing function fill in `error` and return false.
#define GUARD(arena, error)      \
    Failure failure;             \
    failure.word_offset = 0;     \
    (arena)->failure = &failure; \
    if (setjmp(failure.jump))    \
    return guard_report(&failure, error)

// These return false, and take NULL for `error`.
bool guard_report(const Failure *failure, SmeltError *error);
bool guard_usage_error(SmeltError *error, const char *format, ...) PRINTF_LIKE(2, 3);

// A zeroed object that starts with the arena that holds it, or NULL. `expected` guesses the arena's final size.
void *guard_create_object(size_t size, size_t expected, const SmeltAllocator *allocator, SmeltError *error);
// Frees such an object, given its arena. Takes NULL.
void guard_destroy_object(Arena *arena);

#endif
