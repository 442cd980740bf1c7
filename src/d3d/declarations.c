/* Reads the names and registers of global declarations, and passes over the rest of HLSL by its brackets.
 *
 *     Texture2D maps[4] : register(t2, space1);   ->   "maps": t2, space 1
 *     cbuffer Camera { float4x4 view; }           ->   "Camera": no register
 */
#include "d3d/declarations.h"

#include "base/text.h"
#include "d3d/root_signature.h"

typedef struct Parser {
    Arena *arena;
    D3dSource *source;
    D3dSpan token; /* a word, a number, a string or one other character; empty at the end */
    uint32_t count;
} Parser;

static void advance(Parser *parser) {
    const char *end = parser->source->text.end;
    D3dSpan token = d3d_next_word(parser->token.end, end);
    while (d3d_starts_with(token.start, end, "#")) /* a directive, in text that was not preprocessed */
        token = d3d_next_word(d3d_end_of_line(token.start, end), end);
    if (d3d_starts_with(token.start, end, "\""))
        token.end = d3d_string_end(token.start + 1, end);
    if (token.end < end && !d3d_is_word_part(*token.start))
        token.end++;
    parser->token = token;
}

static bool is_at_end(const Parser *parser) {
    return d3d_length(parser->token) == 0;
}

/* Unlike a root signature, HLSL heeds case: a variable may be named Register. */
static bool is(D3dSpan token, const char *spelling) {
    return d3d_is_same(token, (D3dSpan){spelling, spelling + strlen(spelling)});
}

static bool is_one_of(D3dSpan token, const char *characters) {
    return d3d_length(token) == 1 && *token.start && strchr(characters, *token.start);
}

static bool is_name(D3dSpan token) {
    return d3d_length(token) && d3d_is_word_part(*token.start);
}

static bool accept(Parser *parser, const char *spelling) {
    bool found = is(parser->token, spelling);
    if (found)
        advance(parser);
    return found;
}

/* Passes a token, or all of the brackets that it opens. */
static void skip(Parser *parser) {
    int64_t depth = 0;
    do {
        depth += is_one_of(parser->token, "([{") - is_one_of(parser->token, ")]}");
        advance(parser);
    } while (depth > 0 && !is_at_end(parser));
}

/* Takes a word such as "space12", given its prefix. */
static bool accept_numbered(Parser *parser, const char *prefix, uint32_t *number) {
    D3dSpan word = parser->token;
    if (!d3d_starts_with(word.start, word.end, prefix) || d3d_length(word) == strlen(prefix))
        return false;
    uint64_t value = 0;
    for (const char *at = word.start + strlen(prefix); at < word.end; at++) {
        value = value * 10 + (uint64_t)(*at - '0');
        if (!d3d_is_digit(*at) || value > UINT32_MAX)
            return false;
    }
    *number = (uint32_t)value;
    advance(parser);
    return true;
}

/* Takes one of `(t3)`, `(t1[2])`, which is t3 too, `(t3, space1)` and `(space1)`. */
static bool read_register(Parser *parser, D3dDeclaration *declaration) {
    if (!accept(parser, "("))
        return false;
    for (SmeltRegisterClass register_class = SMELT_REGISTER_T; register_class <= SMELT_REGISTER_S; register_class++) {
        uint32_t *number = &declaration->numbers[register_class], offset = 0;
        if (!accept_numbered(parser, (const char[]){d3d_class_letter(register_class), '\0'}, number))
            continue;
        if (accept(parser, "[") && !(accept_numbered(parser, "", &offset) && accept(parser, "]")))
            return false;
        *number += offset;
        accept(parser, ",");
        break;
    }
    accept_numbered(parser, "space", &declaration->space);
    return is(parser->token, ")");
}

static bool agree(const D3dDeclaration *one, const D3dDeclaration *other) {
    return other->is_clear && one->space == other->space &&
           memcmp(one->numbers, other->numbers, sizeof one->numbers) == 0;
}

/* Reads what follows a name, and records it if that makes it a declaration. */
static void read_declarator(Parser *parser, D3dSpan name) {
    D3dDeclaration declaration = {
        parser->count + 1, {SMELT_NONE, SMELT_NONE, SMELT_NONE, SMELT_NONE}, SMELT_NONE, true};
    while (is(parser->token, "["))
        skip(parser);
    while (accept(parser, ":")) {
        bool is_register = is(parser->token, "register");
        advance(parser);
        Parser inside = *parser;
        declaration.is_clear &= is_register && read_register(&inside, &declaration);
        if (is(parser->token, "("))
            skip(parser);
    }
    if (!is_one_of(parser->token, ";,={"))
        return;
    parser->count++;
    D3dDeclaration *earlier = map_get(&parser->source->declarations, d3d_key(name));
    if (earlier)
        earlier->is_clear &= agree(earlier, &declaration);
    else
        map_set(parser->arena, &parser->source->declarations, d3d_key(name),
                arena_copy(parser->arena, &declaration, sizeof declaration));
}

/* Whether the next word may be the name in a declaration, as after a type or in a list. */
static bool leads_to_name(D3dSpan token) {
    static const char *const type_keywords[] = {"struct", "class", "enum", "interface", "namespace", "typename"};
    for (size_t i = 0; i < COUNT_OF(type_keywords); i++)
        if (is(token, type_keywords[i]))
            return false;
    return is_name(token) || is_one_of(token, ">,}");
}

static bool is_followed_by_scope_operator(const Parser *parser) {
    return d3d_starts_with(parser->token.start, parser->source->text.end, "::");
}

/* Only the braces of a namespace or a cbuffer hold further globals. */
static void read_globals(Parser *parser) {
    D3dSpan before = {0}, block = {0};
    for (bool opens_scope = false; !is_at_end(parser);) {
        D3dSpan token = parser->token;
        if (opens_scope && accept(parser, "{"))
            opens_scope = false;
        else
            skip(parser);
        bool is_block = is(before, "cbuffer") || is(before, "tbuffer");
        opens_scope |= is_block || is(token, "namespace");
        /* A constant may have the name of its cbuffer. */
        bool is_namesake = block.start && d3d_is_same(token, block);
        if (is_name(token) && leads_to_name(before) && !is_namesake && !is_followed_by_scope_operator(parser))
            read_declarator(parser, token);
        if (is_block)
            block = token;
        before = is(token, "{") ? (D3dSpan){0} : token;
    }
}

const D3dSource *d3d_read_source(Arena *arena, const char *bytes, size_t size) {
    D3dSource *source = arena_new(arena, D3dSource);
    source->text = d3d_decode(arena, size ? arena_copy(arena, bytes, size) : "", size);
    Parser parser = {arena, source, .token.end = source->text.start};
    advance(&parser);
    read_globals(&parser);
    return source;
}

const D3dDeclaration *d3d_find_declaration(const D3dSource *source, const char *name) {
    const char *colon = strrchr(name, ':'); /* glslang's names include their namespace */
    name = colon ? colon + 1 : name;
    const D3dDeclaration *declaration = map_get(&source->declarations, map_key_of_bytes(name, strlen(name)));
    return declaration && declaration->is_clear ? declaration : NULL;
}

const char *d3d_counted_name(Arena *arena, const char *name) {
    static const char prefix[] = "counter.var.", suffix[] = "@count";
    size_t length = strlen(name);
    if (strncmp(name, prefix, strlen(prefix)) == 0)
        return name + strlen(prefix);
    if (length <= strlen(suffix) || strcmp(name + length - strlen(suffix), suffix) != 0)
        return NULL;
    char *stem = arena_string(arena, name);
    stem[length - strlen(suffix)] = '\0';
    return stem;
}
