#include "base/guard.h"

#include <stdio.h>

bool guard_report(const Failure *failure, SmeltError *error) {
    if (error) {
        error->kind = failure->kind;
        error->word_offset = failure->word_offset;
        snprintf(error->message, sizeof error->message, "%.*s", (int)sizeof error->message - 1, failure->message);
    }
    return false;
}

bool guard_usage_error(SmeltError *error, const char *format, ...) {
    if (error) {
        error->kind = SMELT_ERROR_USAGE;
        error->word_offset = 0;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool allocate_object(Arena *arena, size_t size, Arena **object, SmeltError *error) {
    GUARD(arena, error);
    *object = arena_alloc(arena, size);
    return true;
}

void *guard_create_object(size_t size, size_t expected, const SmeltAllocator *allocator, SmeltError *error) {
    Arena arena = {.expected = expected}, *object = NULL;
    if (allocator)
        arena.allocator = *allocator;
    if (!arena.allocator.allocate != !arena.allocator.release)
        guard_usage_error(error, "an allocator needs both of its functions, or neither");
    else if (allocate_object(&arena, size, &object, error))
        *object = arena;
    return object;
}

void guard_destroy_object(Arena *arena) {
    if (arena)
        arena_free(arena);
}
