// Respells what clang would treat otherwise than Metal in templates, and in the declarations that serve them.
#include "base/text.h"
#include "front/source.h"

// Metal's vectors and matrices deduce their sizes as any integer type; ours deduce them as int.
static void rewrite_size_parameters(Token *keyword, Token *close) {
    for (Token *type = keyword + 2; type < close; type++) {
        if (!token_is_one_of(type, "uint size_t ushort short unsigned") || type[1].kind != TOKEN_WORD)
            continue;
        for (Token *use = close; use->kind != TOKEN_END && !token_is_one_of(use, "{ ;"); use++) {
            Token *end = token_is_one_of(use, "vec packed_vec matrix") ? token_closing_angle(use + 1) : NULL;
            for (Token *argument = use; end && argument < end; argument++)
                if (token_is(argument, type[1].text))
                    type->replacement = "int";
        }
    }
}

// Clang puts the function behind a written pointer into the generic address space, where no function lies. A parameter
// of function type is a pointer too, and escapes that:
//
//     template <void (*f)(int)>       template <void (f)(int)>
static void rewrite_function_parameters(Token *keyword, const Token *close) {
    for (Token *open = keyword + 2; open < close; open = token_skip(open))
        if (token_is(open, "(") && token_is_one_of(open + 1, "* &") && token_is(open->partner + 1, "("))
            open[1].replacement = "";
}

static bool is_type_of_template_parameter(const MslSource *source, const Token *name) {
    for_each_token (token, source) {
        const Token *close = token_is(token, "template") ? token_closing_angle(token + 1) : NULL;
        for (const Token *use = token; close && use < close; use++)
            if (token_is(use, name->text))
                return true;
    }
    return false;
}

// The same goes for such a parameter's type when it has a name:
//
//     using F = void (*)(int);        using F = void (int);
static void rewrite_function_alias(const MslSource *source, Token *keyword) {
    Token *open = keyword;
    while (open->kind != TOKEN_END && !token_is_one_of(open, "( ; {"))
        open = token_next_in_declaration(open);
    if (!token_is(open, "(") || !token_is(open + 1, "*") || !token_is(open->partner + 1, "("))
        return;
    bool is_typedef = token_is(keyword, "typedef");
    if (is_type_of_template_parameter(source, is_typedef ? open + 2 : keyword + 1))
        tokens_erase(open + is_typedef, open + (is_typedef ? 2 : 3));
}

// C++14 defines a static constexpr member once more outside its struct, where clang would want an initializer:
//
//     constant constexpr float Table<2>::values[4];
static void drop_repeated_member(Token *keyword) {
    Token *end = keyword;
    const Token *name = NULL;
    for (; end->kind != TOKEN_END && !token_is_one_of(end, "; = ( {"); end = token_next_in_declaration(end))
        name = end->kind == TOKEN_WORD ? end : name;
    if (token_is(end, ";") && name && token_is(name - 1, "::"))
        tokens_erase(token_statement_start(keyword), end);
}

void rewrite_templates(MslSource *source) {
    for_each_token (token, source) {
        Token *close = token_is(token, "template") ? token_closing_angle(token + 1) : NULL;
        if (close) {
            rewrite_size_parameters(token, close);
            rewrite_function_parameters(token, close);
        } else if (token_is_one_of(token, "typedef using")) {
            rewrite_function_alias(source, token);
        } else if (token_is(token, "constexpr") && (!token->parent || token->parent->scope == SCOPE_NAMESPACE)) {
            drop_repeated_member(token);
        }
    }
}
