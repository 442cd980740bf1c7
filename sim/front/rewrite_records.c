// Tells structs and namespaces from code, and makes each struct copyable out of `constant`.
//
//     struct S { float x; };          struct S { float x; public: __SMELT_COPYABLE(S) };
//
// Members that the struct defaults itself, for whichever address spaces, give way to those of the macro.
#include "front/source.h"

typedef struct Members {
    bool has_constructor, has_assignment;
    bool defaults_constructor; // the one without parameters
    bool must_stay;            // it copies or destroys in its own way, or has a member named like itself
} Members;

static bool is_defaulted(Token *token) {
    while (token->kind != TOKEN_END && !token_is_one_of(token, "; {"))
        token = token_skip(token);
    return token_is(token - 1, "default");
}

static bool takes_own_type(const Token *open, const char *name) {
    for (const Token *token = open + 1; token < open->partner && !token_is(token, ","); token++)
        if (token_is(token, name) && token_is_one_of(token + 1, "& &&"))
            return true;
    return false;
}

static Members survey_members(Token *open, const char *name) {
    Members members = {0};
    for (Token *token = open + 1; token < open->partner; token = token_skip(token)) {
        bool is_assignment = token_is(token, "=") && token_is(token - 1, "operator");
        if (!token_is(token, name) && !is_assignment)
            continue;
        if (!token_is(token + 1, "(")) {
            members.must_stay |= token_is_one_of(token + 1, "; [");
        } else if (is_defaulted(token)) {
            members.defaults_constructor |= token_is(token + 2, ")") && !token_is(token - 1, "~");
        } else {
            members.must_stay |= token_is(token - 1, "~") || takes_own_type(token + 1, name);
            members.has_assignment |= is_assignment;
            members.has_constructor |= !is_assignment && !token_is(token - 1, "=");
        }
    }
    return members;
}

static void add_copy_members(MslSource *source, Token *open, const char *name) {
    Members members = survey_members(open, name);
    if (members.must_stay)
        return;
    for (Token *token = open + 1; token < open->partner; token = token_skip(token))
        if (token_is(token, "default") && token_is(token - 1, "="))
            tokens_erase(token_statement_start(token), token + 2);
    bool needs_constructor = members.defaults_constructor || !members.has_constructor;
    const char *macro = needs_constructor ? "__SMELT_COPYABLE" : "__SMELT_COPY_MEMBERS";
    if (members.has_assignment)
        token_prepend(source, open->partner, arena_format(source->arena, "__SMELT_QUALIFIED_ASSIGNMENTS(%s) ", name));
    token_prepend(source, open->partner, arena_format(source->arena, " public: %s(%s) ", macro, name));
}

static Token *skip_attributes(Token *token) {
    while (token_opens_attributes(token) || token_is_one_of(token, "alignas __attribute__"))
        token = token_skip(token->kind == TOKEN_WORD ? token + 1 : token);
    return token;
}

static void rewrite_record(MslSource *source, Token *keyword) {
    Token *token = skip_attributes(keyword + 1);
    const char *name = NULL;
    while (token_is(token, "::") || (token->kind == TOKEN_WORD && (!name || token_is(token - 1, "::"))))
        name = token++->text;
    Token *close = token_closing_angle(token);
    token = close ? close + 1 : token;
    token += token_is(token, "final");
    if (token_is(token, ":"))
        while (token->kind != TOKEN_END && !token_is_one_of(token, "{ ;"))
            token = token_skip(token);
    if (!token_is(token, "{"))
        return;

    token->scope = SCOPE_RECORD;
    const Token *declarator = skip_attributes(token->partner + 1);
    if (!name && token_is(keyword - 1, "typedef") && declarator->kind == TOKEN_WORD) {
        name = declarator->text;
        token_prepend(source, token, arena_format(source->arena, " %s ", name));
    }
    if (name)
        add_copy_members(source, token, name);
}

static void mark_namespace(Token *keyword) {
    Token *token = keyword + 1;
    while (token->kind == (token_is(keyword, "extern") ? TOKEN_STRING : TOKEN_WORD) || token_is(token, "::"))
        token++;
    if (token_is(token, "{"))
        token->scope = SCOPE_NAMESPACE;
}

void rewrite_records(MslSource *source) {
    for_each_token (token, source) {
        if (token->kind != TOKEN_WORD)
            continue;
        if (token_is_one_of(token, "struct class union") && !token_is_one_of(token - 1, "enum < ,"))
            rewrite_record(source, token);
        else if (token_is_one_of(token, "namespace extern"))
            mark_namespace(token);
    }
}
