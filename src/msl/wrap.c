/* Breaks the few lines that are too long to read, such as a large constant or an expression of hundreds of terms.
 * The printer does not count columns for their sake: this looks at the finished text, and skips most of it. */
#include "msl/printer.h"

enum { LONGEST_LINE = 800, WRAPPED_WIDTH = 100, CONTINUATION_INDENT = 8 };

/* Behind a comma, or before an operator that has spaces around it. */
static bool is_break(const char *space) {
    return space[-1] == ',' || (strchr("+-*/%&|^<>?:", space[1]) && (space[2] == ' ' || space[2] == space[1]));
}

/* Most characters are part of a name or a number, and mean nothing here. */
static bool is_in_word(char character) {
    return (character >= 'a' && character <= 'z') || (character >= '0' && character <= 'Z');
}

/* The space at which to end a line, or `end`: of those in its second half, the last inside the fewest brackets. */
static const char *find_break(const char *start, const char *end) {
    const char *best = end;
    int depth = 0, best_depth = 0;
    if (end - start <= WRAPPED_WIDTH)
        return end;
    for (const char *at = start; at < end && (best == end || at - start <= WRAPPED_WIDTH); at++) {
        if (is_in_word(*at))
            continue;
        if (*at == '"') {
            for (at++; at < end && *at != '"'; at++)
                at += *at == '\\';
        } else if (*at == '/' && at[1] == '/') {
            break;
        } else if (*at != ' ') {
            depth += (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        } else if (at - start >= WRAPPED_WIDTH / 2 && is_break(at) && (best == end || depth <= best_depth)) {
            best = at;
            best_depth = depth;
        }
    }
    return best;
}

static void put_wrapped(Text *out, const char *line, const char *end) {
    size_t indent = strspn(line, " ");
    const char *start = line + indent;
    bool is_left_whole = *start == '#' || end - start <= LONGEST_LINE;
    for (const char *space; !is_left_whole && (space = find_break(start, end)) != end; line = start = space + 1) {
        text_append(out, line, (size_t)(space - line));
        text_char(out, '\n');
        text_repeat(out, ' ', indent + CONTINUATION_INDENT);
    }
    text_append(out, line, (size_t)(end - line));
}

/* The start of the first long line from `line` on, or null. */
static const char *find_long_line(const char *line, const char *end) {
    while (end - line > LONGEST_LINE) {
        const char *at = line + LONGEST_LINE;
        for (; *at != '\n'; at--)
            if (at == line)
                return line;
        line = at + 1;
    }
    return NULL;
}

void msl_wrap_long_lines(Text *text) {
    const char *rest = text_string(text), *end = rest + text->length;
    Text out = {.arena = text->arena};
    for (const char *line = find_long_line(rest, end); line; line = find_long_line(rest, end)) {
        if (!out.capacity)
            text_reserve(&out, text->length + text->length / 8);
        text_append(&out, rest, (size_t)(line - rest));
        rest = line + strcspn(line, "\n");
        put_wrapped(&out, line, rest);
    }
    if (out.length) {
        text_append(&out, rest, (size_t)(end - rest));
        *text = out;
    }
}
