#include "d3d/hlsl_text.h"

#include "base/text.h"

/* What is not ASCII can only stand in comments. */
D3dSpan d3d_decode(Arena *arena, const char *bytes, size_t size) {
    bool is_big_endian = d3d_starts_with(bytes, bytes + size, "\xfe\xff");
    if (is_big_endian || d3d_starts_with(bytes, bytes + size, "\xff\xfe")) {
        const char *low = bytes + 2 + is_big_endian, *high = bytes + 2 + !is_big_endian;
        size = size / 2 - 1;
        char *narrow = arena_alloc(arena, size + 1);
        for (size_t i = 0; i < size; i++)
            narrow[i] = (char)(high[2 * i] ? '?' : low[2 * i]);
        bytes = narrow;
    }
    D3dSpan all = {bytes, bytes + size};
    while (all.end > all.start && !all.end[-1])
        all.end--;
    if (d3d_starts_with(all.start, all.end, "\xef\xbb\xbf"))
        all.start += 3;
    return all;
}

bool d3d_starts_with(const char *at, const char *end, const char *prefix) {
    for (; *prefix; at++, prefix++)
        if (at == end || d3d_lower(*at) != d3d_lower(*prefix))
            return false;
    return true;
}

bool d3d_is_word(D3dSpan word, const char *spelling) {
    return d3d_length(word) == strlen(spelling) && d3d_starts_with(word.start, word.end, spelling);
}

const char *d3d_skip_past(const char *at, const char *end, const char *closer) {
    while (at < end && !d3d_starts_with(at, end, closer))
        at++;
    return at < end ? at + strlen(closer) : end;
}

const char *d3d_end_of_line(const char *at, const char *end) {
    for (bool is_continued = false; at < end && (*at != '\n' || is_continued); at++)
        is_continued = *at == '\\' || (is_continued && (*at == ' ' || *at == '\t' || *at == '\r'));
    return at;
}

/* A backslash counts as blank, as outside a string it only ever continues a line. */
const char *d3d_skip_blanks(const char *at, const char *end) {
    while (at < end) {
        if (d3d_starts_with(at, end, "//") || d3d_starts_with(at, end, "#line ") ||
            d3d_starts_with(at, end, "#pragma "))
            at = d3d_skip_past(at, end, "\n");
        else if (d3d_starts_with(at, end, "/*"))
            at = d3d_skip_past(at + 2, end, "*/");
        else if (*at == ' ' || *at == '\\' || (*at >= '\t' && *at <= '\r'))
            at++;
        else
            break;
    }
    return at;
}

const char *d3d_string_end(const char *at, const char *end) {
    while (at < end && *at != '"')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at;
}

D3dSpan d3d_next_word(const char *at, const char *end) {
    D3dSpan word = {d3d_skip_blanks(at, end), NULL};
    for (word.end = word.start; word.end < end && d3d_is_word_part(*word.end);)
        word.end++;
    return word;
}

const char *d3d_describe_place(Arena *arena, const char *text, const char *place) {
    uint32_t line = 1;
    D3dSpan file = {0};
    for (const char *next; (next = memchr(text, '\n', (size_t)(place - text))) != NULL; text = next + 1) {
        line++;
        if (!d3d_starts_with(text, next, "#line "))
            continue;
        D3dSpan number = d3d_next_word(text + strlen("#line "), next);
        for (line = 0; number.start < number.end; number.start++)
            line = line * 10 + (uint32_t)(*number.start - '0');
        const char *name = d3d_skip_past(text, next, "\"");
        if (name < next)
            file = (D3dSpan){name, d3d_string_end(name, next)};
    }
    Text description = {.arena = arena};
    if (file.start) { /* columns have moved where macros were expanded */
        text_append(&description, file.start, d3d_length(file));
        text_format(&description, ", line %u", line);
    } else {
        text_format(&description, "line %u, column %u", line, (uint32_t)(place - text + 1));
    }
    return text_string(&description);
}
