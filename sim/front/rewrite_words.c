// Refuses the parts of C++ that Metal lacks, and respells the words of Metal that clang lacks.
#include "base/text.h"
#include "front/source.h"

#include <string.h>
#include <strings.h>

enum { MAX_BRACKET_DEPTH = 256 };

static const char unsupported[] =
    "double goto new throw try catch typeid dynamic_cast virtual thread_local register asm wchar_t char16_t char32_t "
    "__int128 _Complex __global __local __private __constant __generic __kernel";

static void refuse_before(const MslSource *source, Token *token, unsigned version) {
    if (source->options.version < version)
        token_refuse(
            source, token,
            arena_format(source->arena, "'%s' needs MSL %u.%u", token->text, version / 10000, version / 100 % 100));
}

// Coherence changes nothing where threads take turns.
static void rewrite_coherent(const MslSource *source, Token *token) {
    bool has_scope = token_is(token + 1, "(") && token_is_one_of(token + 2, "device threadgroup");
    Token *end = has_scope ? token_skip(token + 1) : token + 1;
    if (!has_scope && !token_is_one_of(end, "device const volatile") && !token_is(token - 1, "device"))
        return;
    tokens_erase(token, end);
    refuse_before(source, token, 30200);
}

static void rewrite_number(const MslSource *source, Token *token) {
    // Clang narrows a literal without a suffix by a cast, which it forgets in the instances of a template.
    bool is_hex = strncasecmp(token->text, "0x", 2) == 0;
    if (strpbrk(token->text, is_hex ? "pP" : ".eE") && strchr("0123456789.", token->text[token->length - 1]))
        token->replacement = arena_format(source->arena, "%sf", token->text);
    if (token->length < 3)
        return;
    const char *suffix = token->text + token->length - 2;
    if (strcasecmp(suffix, "bf") == 0 && !is_hex)
        token->replacement = arena_format(source->arena, "bfloat(%.*sf)", (int)token->length - 2, token->text);
    else if (strcasestr(token->text, "ll"))
        token_refuse(source, token, "'long long' is not supported in Metal");
}

static void rewrite_word(const MslSource *source, Token *token) {
    if (token_is_one_of(token, unsupported) || (token_is(token, "delete") && !token_is(token - 1, "=")))
        token_refuse(source, token, arena_format(source->arena, "'%s' is not supported in Metal", token->text));
    else if (token_is(token, "long") && token_is(token + 1, "long"))
        token_refuse(source, token, "'long long' is not supported in Metal");
    else if (token_is(token, "coherent"))
        rewrite_coherent(source, token);
    else if (token_is(token, "object_data"))
        refuse_before(source, token, 30000);
    else if (token_is(token, "threadgroup_imageblock"))
        refuse_before(source, token, source->options.ios ? 20000 : 20300);
    else if (token_is(token, "ray_data"))
        refuse_before(source, token, 20300);
    else if (token_is(token, "restrict") && token_is_one_of(token - 1, "* &") && token[1].kind == TOKEN_WORD)
        token->replacement = source->options.version < 20300 ? "__restrict" : NULL;
}

void rewrite_words(MslSource *source) {
    unsigned depths[128] = {0}; // by the opening character, as clang counts them
    for_each_token (token, source) {
        if (token->kind == TOKEN_WORD)
            rewrite_word(source, token);
        else if (token->kind == TOKEN_NUMBER)
            rewrite_number(source, token);
        else if (token->partner && token->partner < token)
            depths[(int)token->partner->text[0]]--;
        else if (token->partner && depths[(int)token->text[0]]++ == MAX_BRACKET_DEPTH)
            token_refuse(source, token, "bracket nesting level exceeded maximum of 256");
    }
}
