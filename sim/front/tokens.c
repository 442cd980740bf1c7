// Finding one's way among tokens without parsing them, and editing them.
#include "base/text.h"
#include "front/source.h"

bool token_is(const Token *token, const char *text) {
    return token->text[0] == text[0] && string_equals(token->text, text);
}

bool token_is_one_of(const Token *token, const char *texts) {
    return string_is_one_of(token->text, texts);
}

bool token_opens_attributes(const Token *token) {
    return token_is(token, "[") && token_is(token + 1, "[") && token[1].partner + 1 == token->partner;
}

Token *token_skip(Token *token) {
    return token->partner && token->partner > token ? token->partner + 1 : token + 1;
}

Token *token_closing_angle(Token *open) {
    if (!token_is(open, "<") || open[-1].kind != TOKEN_WORD)
        return NULL;
    unsigned depth = 0;
    for (Token *token = open; token->kind != TOKEN_END; token = token_skip(token)) {
        // Outside the header of a template, these operators suggest that the '<' is a comparison.
        if (token_is_one_of(token, "; { } ) ]") ||
            (token_is_one_of(token, "? : && || == !=") && !token_is(open - 1, "template")))
            break;
        depth += token_is(token, "<");
        if (token_is(token, ">") && --depth == 0)
            return token;
    }
    return NULL;
}

Token *token_next_in_declaration(Token *token) {
    Token *close = token_closing_angle(token);
    return close ? close + 1 : token_skip(token);
}

Token *token_after_qualifiers(Token *open) {
    Token *token = open->partner + 1;
    while (token_is_one_of(token, "const volatile & && noexcept thread device constant threadgroup " BORROWED_SPACES))
        token++;
    return token;
}

Token *token_statement_start(Token *token) {
    for (;;) {
        Token *previous = token - 1;
        if (previous->kind == TOKEN_END || previous == token->parent || token_is_one_of(previous, "; }") ||
            (token_is(previous, ":") && token_is_one_of(previous - 1, "public private protected")))
            return token;
        token = previous->partner ? previous->partner : previous;
    }
}

bool token_is_in_code(const Token *token) {
    return token->parent && token->parent->scope == SCOPE_CODE;
}

char *tokens_text(const MslSource *source, const Token *first, const Token *end) {
    Text text = text_new(source->arena);
    for (const Token *token = first; token < end; token++) {
        if (token > first && token[-1].offset + token[-1].length != token->offset)
            text_append(&text, " ");
        text_append(&text, token->text);
    }
    return text.bytes;
}

void tokens_erase(Token *first, const Token *end) {
    for (Token *token = first; token < end; token++) {
        token->before = token->after = NULL;
        token->replacement = "";
    }
}

void token_prepend(const MslSource *source, Token *token, const char *text) {
    token->before = token->before ? arena_format(source->arena, "%s%s", text, token->before) : text;
}

void token_append(const MslSource *source, Token *token, const char *text) {
    token->after = token->after ? arena_format(source->arena, "%s%s", token->after, text) : text;
}

void token_refuse(const MslSource *source, Token *token, const char *message) {
    token_prepend(source, token, arena_format(source->arena, " _Pragma(\"GCC error \\\"%s\\\"\") ", message));
}
