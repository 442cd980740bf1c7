// A swizzle is a property here, and a part of a property's value cannot be assigned. So two swizzles become one:
//
//     v.zw.x = 1;                     v.z = 1;
#include "front/source.h"

#include <string.h>

static const char letters[] = "xyzwrgba";

static size_t lane_of(char letter) {
    return (size_t)(strchr(letters, letter) - letters) % 4;
}

static bool looks_like_swizzle(const Token *token) {
    return token_is(token - 1, ".") && token->length >= 1 && token->length <= 4 &&
           (strspn(token->text, "xyzw") == token->length || strspn(token->text, "rgba") == token->length);
}

// A struct may have a member named `rgb`, but then that word also stands somewhere without a dot before it.
static bool is_declared(const MslSource *source, const char *name) {
    for_each_token (token, source)
        if (token_is(token, name) && !token_is_one_of(token - 1, ". ->"))
            return true;
    return false;
}

static void merge_swizzles(MslSource *source) {
    for_each_token (inner, source) {
        Token *outer = inner - 2;
        if (!looks_like_swizzle(inner) || !looks_like_swizzle(outer) || outer->length < 2 ||
            !token_is_one_of(inner + 1, "= += -= *= /= %= &= |= ^= <<= ++ --") || is_declared(source, outer->text))
            continue;
        char merged[5] = {0};
        for (size_t i = 0; i < inner->length && lane_of(inner->text[i]) < outer->length; i++)
            merged[i] = outer->text[lane_of(inner->text[i])];
        if (strlen(merged) == inner->length) {
            outer->replacement = arena_string(source->arena, merged, inner->length);
            tokens_erase(outer + 1, inner + 1);
        }
    }
}

// Once a template can see a free `operator+=`, clang cannot apply `+=` to a property in its instances:
//
//     v.x += n;                       v.x = v.x + (n);
static void expand_assignments(const MslSource *source, const Token *assignment) {
    for_each_token (token, source) {
        Token *variable = token - 3;
        if (!token_is(token, assignment->text) || token->replacement || !looks_like_swizzle(token - 1) ||
            variable->kind != TOKEN_WORD || !token_is_one_of(variable - 1, "; { } ) else") ||
            !token_is_in_code(token) || !token_is(token->parent, "{"))
            continue;
        Token *end = token;
        while (end->kind != TOKEN_END && !token_is_one_of(end, "; }"))
            end = token_skip(end);
        token->replacement =
            arena_format(source->arena, "= %s.%s %c (", variable->text, token[-1].text, assignment->text[0]);
        end->replacement = arena_format(source->arena, ")%s", end->text);
    }
}

void rewrite_swizzles(MslSource *source) {
    merge_swizzles(source);
    for_each_token (token, source)
        if (token_is(token - 1, "operator") && token_is_one_of(token, "+= -= *= /= %= &= |= ^=") &&
            (!token->parent || token->parent->scope == SCOPE_NAMESPACE))
            expand_assignments(source, token);
}
