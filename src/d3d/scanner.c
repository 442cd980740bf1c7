#include "d3d/scanner.h"

#include "base/text.h"

#include <float.h>

static const char *skip_continuation(const char *at, const char *end) {
    return at + (d3d_starts_with(at, end, "\\\n") ? 2 : d3d_starts_with(at, end, "\\\r\n") ? 3 : 0);
}

static bool is_escaped_blank(const char *at, const char *end) {
    return at + 1 < end && at[0] == '\\' && (at[1] == 'n' || at[1] == 'r' || at[1] == 't');
}

/* Joins the pieces as C joins strings, so "CBV(b" "3)" has the token b3. Each kind of blank becomes a space.
 * Stops at `most` bytes, and returns the place in the source that the next would come from. */
static const char *join(const D3dSignatureSource *source, Text *joined, size_t most) {
    const char *at = source->text;
    list_for_each (const D3dSpan, piece, &source->pieces)
        for (at = piece->start; (at = skip_continuation(at, piece->end)) < piece->end;) {
            if (joined->length == most)
                return at;
            const char *after_blank = is_escaped_blank(at, piece->end) ? at + 2 : d3d_skip_blanks(at, piece->end);
            text_append(joined, after_blank > at ? " " : at, 1);
            at = after_blank > at ? after_blank : at + 1;
        }
    return at;
}

void scanner_advance(Scanner *scanner) {
    const char *at = scanner->token + scanner->length, *end = scanner->text.end;
    while (at < end && *at == ' ')
        at++;
    const char *after = at < end ? at + 1 : at;
    if (at < end && d3d_is_word_part(*at)) {
        bool is_number = d3d_is_digit(*at) || *at == '.';
        while (after < end && (d3d_is_word_part(*after) ||
                               (is_number && d3d_lower(after[-1]) == 'e' && (*after == '+' || *after == '-'))))
            after++;
    }
    scanner->token = at;
    scanner->length = (size_t)(after - at);
}

static const char *describe_token(Arena *arena, const char *token, size_t length) {
    if (!length)
        return "the end";
    if (*token < ' ' || *token > '~')
        return "a byte that is not text";
    char word[48] = "";
    memcpy(word, token, length < sizeof word ? length : sizeof word - 1);
    return arena_format(arena, "'%s'", word);
}

Scanner scanner_start(Arena *arena, const D3dSignatureSource *source) {
    D3dSpan obstacle = source->obstacle;
    if (obstacle.start)
        fail(arena->failure, SMELT_ERROR_UNSUPPORTED,
             "root signature, %s: expected a string, or a macro that this file defines once as strings, found %s; "
             "anything else needs a preprocessor, such as dxc -P",
             d3d_describe_place(arena, source->text, obstacle.start),
             describe_token(arena, obstacle.start, d3d_length(obstacle)));
    Text joined = {.arena = arena};
    join(source, &joined, SIZE_MAX);
    const char *text = text_string(&joined);
    Scanner scanner = {arena, source, {text, text + joined.length}, text, 0};
    scanner_advance(&scanner);
    return scanner;
}

_Noreturn void scanner_reject(const Scanner *scanner, const char *wanted) {
    Arena *arena = scanner->arena;
    const char *place = join(scanner->source, &(Text){.arena = arena}, (size_t)(scanner->token - scanner->text.start));
    fail(arena->failure, SMELT_ERROR_INVALID, "root signature, %s: expected %s, found %s",
         d3d_describe_place(arena, scanner->source->text, place), wanted,
         describe_token(arena, scanner->token, scanner->length));
}

bool scanner_is(const Scanner *scanner, const char *word) {
    return d3d_is_word((D3dSpan){scanner->token, scanner->token + scanner->length}, word);
}

bool scanner_accept(Scanner *scanner, const char *word) {
    bool found = scanner_is(scanner, word);
    if (found)
        scanner_advance(scanner);
    return found;
}

void scanner_expect(Scanner *scanner, const char *word) {
    if (!scanner_accept(scanner, word))
        scanner_reject(scanner, arena_format(scanner->arena, "'%s'", word));
}

bool scanner_accept_prefix(Scanner *scanner, const char *prefix) {
    if (!d3d_starts_with(scanner->token, scanner->token + scanner->length, prefix))
        return false;
    scanner->token += strlen(prefix);
    scanner->length -= strlen(prefix);
    return true;
}

uint32_t scanner_number(Scanner *scanner) {
    scanner_accept(scanner, "+");
    Scanner digits = *scanner;
    uint64_t base = scanner_accept_prefix(&digits, "0x") ? 16 : 10, number = 0;
    for (size_t i = 0; i < digits.length; i++) {
        int c = d3d_lower(digits.token[i]);
        uint64_t digit = d3d_is_digit((char)c) ? (uint64_t)(c - '0') : c >= 'a' ? (uint64_t)(c - 'a' + 10) : base;
        number = number * base + digit;
        if (digit >= base || number > UINT32_MAX)
            scanner_reject(scanner, "a 32-bit number");
    }
    if (!digits.length)
        scanner_reject(scanner, "a number");
    scanner_advance(scanner);
    return (uint32_t)number;
}

/* By hand, as strtof follows the locale. */
float scanner_float(Scanner *scanner) {
    double sign = scanner_accept(scanner, "-") ? -1 : 1, number = 0, scale = 1;
    scanner_accept(scanner, "+");
    const char *at = scanner->token, *end = at + scanner->length;
    bool has_digits = false, past_point = false;
    for (; at < end && (d3d_is_digit(*at) || (*at == '.' && !past_point)); at++) {
        if (*at == '.') {
            past_point = true;
        } else if (!past_point || scale < 1e30) {
            has_digits = true;
            number = number * 10 + (*at - '0');
            scale *= past_point ? 10 : 1;
        }
    }
    if (at < end && d3d_lower(*at) == 'e') {
        at++;
        bool negative = at < end && *at == '-';
        at += at < end && (*at == '-' || *at == '+');
        uint32_t exponent = 0;
        for (; at < end && d3d_is_digit(*at) && exponent < 100; at++)
            exponent = exponent * 10 + (uint32_t)(*at - '0');
        for (; exponent; exponent--)
            number = negative ? number / 10 : number * 10;
    }
    at += at < end && d3d_lower(*at) == 'f';
    if (!has_digits || at != end)
        scanner_reject(scanner, "a number");
    scanner_advance(scanner);
    return (float)(sign * (number / scale < (double)FLT_MAX ? number / scale : (double)FLT_MAX));
}
