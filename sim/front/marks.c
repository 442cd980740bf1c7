// The marks are macros of metal/runtime.h, and the numbers are sites:
//
//     void f(int n) {                    void f(int n) {
//         while (n > 0)                      __SMELT_FUNCTION __SMELT_AT(1); __SMELT_LOOP while (__SMELT_TICK(3) && (n
//         > 0))
//             n = n > 9 ? 9 : n - 1;             if (!__SMELT_AT(2)) {} else n = n > 9 && __SMELT_AT(4) ? 9 : n - 1;
//     }                                  }
//
// Code from included files has no sites, so its faults name the line that calls it.
#include "front/marks.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    MslSource *source;
    unsigned first_site;
    unsigned *token_lines; // 0 in an included file
    unsigned *site_lines;
    size_t site_count;
} Marker;

// The preprocessor leaves lines such as `# 12 "file" 2`. The last number is 1 where a file is entered, and 2 after it.
static void follow_line_marker(const Directive *directive, unsigned *line, int *depth) {
    const char *quote = strrchr(directive->text, '"');
    if (!quote || !isdigit((unsigned char)directive->text[0]))
        return;
    *line = (unsigned)strtoul(directive->text, NULL, 10) - 1;
    *depth += string_starts_with(quote, "\" 1") - string_starts_with(quote, "\" 2");
}

static unsigned *lines_of_tokens(const MslSource *source) {
    unsigned *lines = arena_allocate(source->arena, source->token_count + 1, sizeof *lines);
    unsigned line = 1;
    int depth = 0;
    size_t directive = 0;
    unsigned at = 0;
    for_each_token (token, source) {
        for (; at < token->offset; at++) {
            if (source->preprocessed && directive < source->directive_count &&
                source->directives[directive].offset == at)
                follow_line_marker(&source->directives[directive++], &line, &depth);
            line += source->text[at] == '\n';
        }
        lines[token - source->tokens] = depth > 0 ? 0 : line;
    }
    return lines;
}

static const char *site_at(Marker *marker, const char *macro, const Token *token, const char *after) {
    Arena *arena = marker->source->arena;
    unsigned line = marker->token_lines[token - marker->source->tokens];
    unsigned site = line ? marker->first_site + (unsigned)marker->site_count : 0;
    if (line)
        *ARENA_PUSH(arena, marker->site_lines, marker->site_count) = line;
    return arena_format(arena, "%s(%u)%s", macro, site, after);
}

static void insert_before(const Marker *marker, Token *token, const char *text) {
    token->before = arena_format(marker->source->arena, "%s%s", token->before ? token->before : "", text);
}

// The token after the statement that starts at `token`.
static Token *skip_statement(Token *token) {
    if (token_is(token, "{"))
        return token_skip(token);
    if (token_is_one_of(token, "if for while switch")) {
        Token *end = skip_statement(token_skip(token + 1 + token_is(token + 1, "constexpr")));
        return token_is(token, "if") && token_is(end, "else") ? skip_statement(end + 1) : end;
    }
    if (token_is(token, "do"))
        token = skip_statement(token + 1);
    while (token->kind != TOKEN_END && !token_is_one_of(token, "; }"))
        token = token_skip(token);
    return token + token_is(token, ";");
}

// The condition lies between the two tokens.
static void mark_condition(Marker *marker, Token *before, Token *after) {
    token_append(marker->source, before, site_at(marker, "__SMELT_TICK", before, before + 1 == after ? "" : " && ("));
    if (before + 1 != after)
        insert_before(marker, after, ")");
}

static void mark_loop(Marker *marker, Token *keyword) {
    Token *open = keyword + 1;
    if (token_is(keyword, "do")) {
        Token *tail = skip_statement(keyword + 1);
        tail->replacement = tail->text; // so that it is not taken for a loop of its own
        open = tail + 1;
    }
    if (!token_is(open, "("))
        return;
    insert_before(marker, keyword, "__SMELT_LOOP ");
    if (!token_is(keyword, "for")) {
        mark_condition(marker, open, open->partner);
        return;
    }
    Token *first = NULL;
    for (Token *token = open + 1; token < open->partner; token = token_skip(token)) {
        if (token_is(token, ";") && first) {
            mark_condition(marker, first, token);
            token_append(marker->source, token,
                         site_at(marker, " (void)__SMELT_AT", token, token + 1 == open->partner ? "" : ","));
        } else if (token_is(token, ";")) {
            first = token;
        }
    }
    if (!first) // a loop over a range
        token_append(marker->source, open->partner, site_at(marker, " if (!__SMELT_TICK", open, ") {} else "));
}

static Token *skip_labels(Token *token) {
    while (token_is_one_of(token, "case default")) {
        while (token->kind != TOKEN_END && !token_is_one_of(token, ": }"))
            token = token_skip(token);
        token += token_is(token, ":");
    }
    return token;
}

static void mark_block(Marker *marker, Token *open);

// A statement that is the whole body of another must stay one statement.
static void mark_statement(Marker *marker, Token *first, bool is_body) {
    if (token_is(first, "{")) {
        mark_block(marker, first);
        return;
    }
    if (first->kind == TOKEN_END || token_is_one_of(first, "; } else case default"))
        return;
    token_prepend(marker->source, first,
                  is_body ? site_at(marker, " if (!__SMELT_AT", first, ") {} else ")
                          : site_at(marker, " __SMELT_AT", first, "; "));
    if (token_is(first, "do")) {
        mark_statement(marker, first + 1, true);
    } else if (token_is_one_of(first, "if for while switch")) {
        Token *body = token_skip(first + 1 + token_is(first + 1, "constexpr"));
        mark_statement(marker, body, true);
        if (token_is(first, "if") && token_is(skip_statement(body), "else"))
            mark_statement(marker, skip_statement(body) + 1, true);
    }
}

static void mark_block(Marker *marker, Token *open) {
    for (Token *token = skip_labels(open + 1); token < open->partner; token = skip_labels(skip_statement(token)))
        mark_statement(marker, token, false);
}

// An initializer or an enumeration has no statement inside.
static bool opens_function(Token *open) {
    if (!token_is(open, "{") || open->scope != SCOPE_CODE || token_is_in_code(open) || token_is(open - 1, "="))
        return false;
    for (const Token *token = token_statement_start(open); token < open; token++)
        if (token_is(token, "constexpr"))
            return false;
    for (const Token *token = open; token < open->partner; token++)
        if (token_is_one_of(token, "; while"))
            return true;
    return false;
}

static Token *statement_around(Token *token) {
    while (!token_is(token->parent, "{"))
        token = token->parent;
    return token_statement_start(token);
}

static void mark_function(Marker *marker, Token *open) {
    mark_block(marker, open);
    token_prepend(marker->source, open + 1, " __SMELT_FUNCTION ");
    for (Token *token = open; token < open->partner; token++) {
        if (token->replacement)
            continue;
        if (token_is_one_of(token, "for while do"))
            mark_loop(marker, token);
        else if (token_is(token, "?"))
            insert_before(marker, token, site_at(marker, " && __SMELT_AT", statement_around(token), " "));
    }
}

size_t marks_add(MslSource *source, unsigned first_site, unsigned **lines) {
    Marker marker = {.source = source, .first_site = first_site, .token_lines = lines_of_tokens(source)};
    for_each_token (token, source)
        if (opens_function(token))
            mark_function(&marker, token);
    *lines = marker.site_lines;
    return marker.site_count;
}
