/* A growing string in an arena, and number printing that no locale can change. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"
#include <string.h>

typedef struct Text {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

/* With room for a name or so. */
static inline Text text_start(Arena *arena) {
    enum { USUAL_SIZE = 48 };
    return (Text){.arena = arena, .bytes = arena_alloc_unzeroed(arena, USUAL_SIZE), .capacity = USUAL_SIZE};
}

COLD void text_grow(Text *text, size_t more);

static inline void text_reserve(Text *text, size_t more) {
    if (more >= text->capacity - text->length)
        text_grow(text, more);
}

/* Copies `size` bytes and keeps the first `length`, which takes no branch where `size` is a constant. */
static inline void text_append_padded(Text *text, const char *bytes, size_t length, size_t size) {
    text_reserve(text, size);
    char *end = text->bytes + text->length;
    text->length += length;
    memcpy(end, bytes, size);
}

static inline void text_append(Text *text, const char *bytes, size_t length) {
    text_append_padded(text, bytes, length, length);
}

static inline void text_put(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

static inline void text_char(Text *text, char character) {
    text_append(text, &character, 1);
}

void text_prepend(Text *text, const Text *front);
void text_repeat(Text *text, char character, size_t count);

/* Writes a number so that it ends at `end`, and returns its start. */
static inline char *text_digits_before(char *end, uint64_t number) {
    do {
        *--end = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return end;
}

void text_digits(Text *text, uint64_t number);

static inline void text_unsigned(Text *text, uint64_t number) {
    if (number < 10)
        text_char(text, (char)('0' + number));
    else
        text_digits(text, number);
}

void text_hexadecimal(Text *text, uint64_t number); /* with its 0x */
void text_signed(Text *text, int64_t number);
/* The shortest decimal that reads back as this finite float; it always has a point or an exponent. */
void text_float(Text *text, float number);
/* A C string literal, quotes included, that is safe whatever the bytes are. */
void text_quoted(Text *text, const char *string);
/* Knows %s, %c, %u, %d, %x and %%, without widths. */
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_format_with(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* The text so far, terminated. */
const char *text_string(Text *text);

const char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

static inline const char *arena_join(Arena *arena, const char *first, const char *second, const char *third) {
    Text text = text_start(arena);
    text_put(&text, first);
    text_put(&text, second);
    text_put(&text, third);
    return text_string(&text);
}

/* Names come from the module, and must not reach a terminal or a log as control characters. */
void text_make_printable(char *message);
/* A copy with ASCII letters in lower case. */
const char *arena_lower_case(Arena *arena, const char *string);

#endif
