// Clang finds no common type for two objects in different address spaces, so the arms of `?:` become values:
//
//     c ? a * b : m                   c ? __smelt::value(a * b) : __smelt::value(m)
//
// A conditional whose result must stay an object, or has no value, is left alone.
#include "front/source.h"

static Token *end_of_arm(Token *token, bool is_first_arm) {
    unsigned inner_conditionals = 0;
    for (; token->kind != TOKEN_END && !token_is_one_of(token, ") ] } ;"); token = token_skip(token)) {
        Token *close = token_closing_angle(token);
        if (close && token_is_one_of(close + 1, "( { ::"))
            token = close;
        else if (token_is(token, "?"))
            inner_conditionals++;
        else if (token_is(token, ":") && inner_conditionals-- == 0)
            break;
        else if (token_is(token, ",") && !is_first_arm && inner_conditionals == 0)
            break;
    }
    return token;
}

static bool is_assigned_or_addressed(Token *open) {
    if (token_is(open - 1, "&") && token_is_one_of(open - 2, "( , = return ? :"))
        return true;
    if (open[-1].kind == TOKEN_WORD || token_is_one_of(open - 1, "* ) ] >"))
        return false;
    Token *after = open->partner + 1;
    while (token_is_one_of(after, ". ["))
        after = token_is(after, ".") ? after + 2 : token_skip(after);
    return token_is_one_of(after, "= += -= *= /= %= &= |= ^= <<= ++ --");
}

static bool must_stay(Token *question, const Token *end) {
    for (const Token *token = question; token < end; token++)
        if (token_is_one_of(token, "void nullptr") && !token_is(token + 1, "*"))
            return true;
    Token *outermost = question;
    while (outermost->parent && token_is(outermost->parent, "(") &&
           token_is_one_of(outermost->parent - 1, "( = & ; { }")) {
        outermost = outermost->parent;
        if (is_assigned_or_addressed(outermost))
            return true;
    }
    if (outermost->parent && !token_is(outermost->parent, "{"))
        return false;
    for (Token *token = token_statement_start(outermost); token < outermost; token = token_skip(token))
        if (token_is_one_of(token, "= return += -= *= /= %= &= |= ^= <<="))
            return token_is(token - 2, "&");
    return outermost == question && token_is(end, ";") && token_is(end - 1, ")") && token_is_in_code(question) &&
           !token_is(token_statement_start(question) - 1, "}");
}

// In `Tile<wide ? 8 : 4>` the second arm seems to go on past the '>'. A '<' that touches a name marks this case.
static bool ends_template_arguments(Token *question, const Token *end) {
    bool is_closed = false;
    for (Token *token = question; token < end; token = token_skip(token))
        is_closed |= token_is(token, ">");
    for (Token *token = token_statement_start(question); is_closed && token < question; token = token_skip(token)) {
        if (token_is(token, "<") && token[-1].kind == TOKEN_WORD &&
            token[-1].offset + token[-1].length == token->offset && !token_closing_angle(token))
            return true;
    }
    return false;
}

static void wrap(const MslSource *source, Token *before, Token *end) {
    if (before + 2 == end && before[1].kind == TOKEN_NUMBER)
        return;
    token_append(source, before, " __smelt::value((");
    token_prepend(source, end, "))");
}

void rewrite_conditionals(MslSource *source) {
    for_each_token (token, source) {
        if (!token_is(token, "?") || token->replacement)
            continue;
        Token *colon = end_of_arm(token + 1, true);
        if (!token_is(colon, ":") || colon == token + 1)
            continue;
        Token *end = end_of_arm(colon + 1, false);
        if (end->kind != TOKEN_END && !must_stay(token, end) && !ends_template_arguments(token, end)) {
            wrap(source, token, colon);
            wrap(source, colon, end);
        }
    }
}
