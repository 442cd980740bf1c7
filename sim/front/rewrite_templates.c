// Respells the template parameters that clang would treat otherwise than Metal.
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

void rewrite_templates(MslSource *source) {
    for_each_token (token, source) {
        Token *close = token_is(token, "template") ? token_closing_angle(token + 1) : NULL;
        if (close) {
            rewrite_size_parameters(token, close);
            rewrite_function_parameters(token, close);
        }
    }
}
