/* The words, blanks and comments of HLSL text. No function reads past `end`, and none needs a terminating zero. */
#ifndef D3D_HLSL_TEXT_H
#define D3D_HLSL_TEXT_H

#include "base/map.h"

#include <string.h>

typedef struct D3dSpan {
    const char *start, *end;
} D3dSpan;

/* The text of a file as editors save it: without a byte-order mark, and narrowed if it is UTF-16. */
D3dSpan d3d_decode(Arena *arena, const char *bytes, size_t size);

static inline size_t d3d_length(D3dSpan span) {
    return (size_t)(span.end - span.start);
}

static inline bool d3d_is_same(D3dSpan one, D3dSpan other) {
    return d3d_length(one) == d3d_length(other) && memcmp(one.start, other.start, d3d_length(one)) == 0;
}

static inline MapKey d3d_key(D3dSpan word) {
    return map_key_of_bytes(word.start, d3d_length(word));
}

static inline bool d3d_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline int d3d_lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool d3d_is_word_part(char c) {
    return d3d_is_digit(c) || c == '_' || c == '.' || (d3d_lower(c) >= 'a' && d3d_lower(c) <= 'z');
}

/* These two ignore case. */
bool d3d_starts_with(const char *at, const char *end, const char *prefix);
bool d3d_is_word(D3dSpan word, const char *spelling);

/* Returns `end` if the closer does not come. */
const char *d3d_skip_past(const char *at, const char *end, const char *closer);
/* The next line break that no backslash continues, or `end`. */
const char *d3d_end_of_line(const char *at, const char *end);
/* Comments are blanks too, and so are the #line and #pragma lines that a preprocessor leaves. */
const char *d3d_skip_blanks(const char *at, const char *end);
/* From just behind a string's opening quote to its closing one. */
const char *d3d_string_end(const char *at, const char *end);
/* The word or number after any blanks; empty if something else comes next. */
D3dSpan d3d_next_word(const char *at, const char *end);

/* For a message, such as "line 3, column 7". After a #line directive it is the file and line that this stands for. */
const char *d3d_describe_place(Arena *arena, const char *text, const char *place);

#endif
