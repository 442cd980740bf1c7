#include "base/text.h"
#include <stdbool.h>

void text_grow(Text *text, size_t more) {
    size_t capacity = text->capacity * 2 + more + 32;
    char *bytes = arena_alloc_unzeroed(text->arena, capacity);
    if (text->length)
        memcpy(bytes, text->bytes, text->length);
    text->bytes = bytes;
    text->capacity = capacity;
}

void text_prepend(Text *text, const Text *front) {
    text_reserve(text, front->length);
    memmove(text->bytes + front->length, text->bytes, text->length);
    memcpy(text->bytes, front->bytes, front->length);
    text->length += front->length;
}

void text_repeat(Text *text, char character, size_t count) {
    text_reserve(text, count);
    memset(text->bytes + text->length, character, count);
    text->length += count;
}

static void put_hexadecimal_digits(Text *text, uint64_t number) {
    if (number >= 16)
        put_hexadecimal_digits(text, number / 16);
    text_char(text, "0123456789abcdef"[number % 16]);
}

void text_digits(Text *text, uint64_t number) {
    char digits[20], *end = digits + sizeof digits, *start = text_digits_before(end, number);
    text_append(text, start, (size_t)(end - start));
}

void text_hexadecimal(Text *text, uint64_t number) {
    text_put(text, "0x");
    put_hexadecimal_digits(text, number);
}

void text_signed(Text *text, int64_t number) {
    if (number < 0)
        text_char(text, '-');
    text_unsigned(text, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

void text_quoted(Text *text, const char *string) {
    text_char(text, '"');
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        if (*at == '\n') {
            text_put(text, "\\n");
        } else if (*at == '"' || *at == '\\' || *at == '?') { /* '?' could start a trigraph */
            text_format(text, "\\%c", *at);
        } else if (*at < ' ' || *at > '~') {
            text_format(text, "\\%d%d%d", *at >> 6, *at >> 3 & 7, *at & 7);
        } else {
            text_char(text, (char)*at);
        }
    }
    text_char(text, '"');
}

void text_format_with(Text *text, const char *format, va_list arguments) {
    for (size_t most_plain = strlen(format);;) {
        text_reserve(text, most_plain);
        char *end = text->bytes + text->length;
        for (char plain = *format; plain && plain != '%'; plain = *++format)
            *end++ = plain;
        text->length = (size_t)(end - text->bytes);
        if (!*format)
            return;
        switch (format[1]) {
        case 's': text_put(text, va_arg(arguments, const char *)); break;
        case 'c': text_char(text, (char)va_arg(arguments, int)); break;
        case 'u': text_unsigned(text, va_arg(arguments, unsigned)); break;
        case 'd': text_signed(text, va_arg(arguments, int)); break;
        case 'x': put_hexadecimal_digits(text, va_arg(arguments, unsigned)); break;
        case '%': text_char(text, '%'); break;
        default: fail(text->arena->failure, SMELT_ERROR_INTERNAL, "unknown format %s", format);
        }
        format += 2;
    }
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_with(text, format, arguments);
    va_end(arguments);
}

const char *text_string(Text *text) {
    if (!text->capacity)
        text_reserve(text, 0);
    text->bytes[text->length] = 0;
    return text->bytes;
}

const char *arena_format(Arena *arena, const char *format, ...) {
    Text text = text_start(arena);
    va_list arguments;
    va_start(arguments, format);
    text_format_with(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

const char *arena_lower_case(Arena *arena, const char *string) {
    char *copy = arena_string(arena, string);
    for (char *letter = copy; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter = (char)(*letter - 'A' + 'a');
    return copy;
}

void text_make_printable(char *message) {
    for (; *message; message++)
        if ((unsigned char)*message < ' ' || *message == '\x7f')
            *message = '?';
}
