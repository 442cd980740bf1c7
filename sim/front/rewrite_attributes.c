// Turns Metal's attributes and stage keywords into annotations, which clang keeps on the declaration.
//
//     float4 c [[color(0)]];          float4 c __attribute__((annotate("attribute 7")));
//
// The number is an index into the source's table of attributes.
#include "base/text.h"
#include "front/source.h"

#include <stdlib.h>

static const char standard_attributes[] = "maybe_unused fallthrough nodiscard noreturn deprecated carries_dependency";
// These take words or strings, and not expressions.
static const char word_attributes[] =
    "user depth host_name intersection early_fragment_tests function_groups user_annotation imageblock_data";

static Token *enclosing_declaration(Token *token) {
    while (token->parent && token->parent->scope != SCOPE_NAMESPACE)
        token = token->parent;
    return token_statement_start(token);
}

static bool is_function_constant_declaration(const Token *open) {
    return !open->parent || open->parent->scope == SCOPE_NAMESPACE;
}

static bool uses_template_parameter(Token *declaration, const Token *first, const Token *end) {
    const Token *close = token_is(declaration, "template") ? token_closing_angle(declaration + 1) : NULL;
    for (const Token *parameter = declaration; close && parameter < close; parameter++)
        for (const Token *token = first; token < end; token++)
            if (token->kind == TOKEN_WORD && token_is(token, parameter->text))
                return true;
    return false;
}

// libclang hides the arguments of annotations, so an expression is evaluated as an enumerator before the declaration.
static void evaluate_argument(MslSource *source, SourceAttribute *entry, Token *first, Token *end, bool is_constant) {
    if (first + 1 == end && first->kind == TOKEN_NUMBER) {
        entry->attribute.value = strtoll(first->text, NULL, 0);
        return;
    }
    Token *declaration = enclosing_declaration(first);
    entry->attribute.is_dependent = uses_template_parameter(declaration, first, end);
    if (entry->attribute.is_dependent)
        return;
    const char *expression = tokens_text(source, first, end);
    token_prepend(source, declaration,
                  arena_format(source->arena, "enum : long { " ARGUMENT_ENUMERATOR "%zu = %s(%s) }; ",
                               (size_t)(entry - source->attributes), is_constant ? "long" : "sizeof", expression));
}

static void read_arguments(MslSource *source, SourceAttribute *entry, Token *name, const Token *specifier) {
    MslAttribute *attribute = &entry->attribute;
    Token *close = name[1].partner;
    for (Token *first = name + 2; first < close;) {
        Token *end = first;
        while (end < close && !token_is(end, ","))
            end = token_skip(end);
        bool is_first = attribute->argument_count++ == 0;
        if (is_first)
            attribute->argument = tokens_text(source, first, end);
        bool is_word = token_is_one_of(name, word_attributes) || (is_first && token_is(name, "patch"));
        // On a parameter or a member, function_constant names a condition, whose value comes later.
        bool is_constant = !token_is(name, "function_constant") || is_function_constant_declaration(specifier);
        if (!is_word && end == close)
            evaluate_argument(source, entry, first, end, is_constant);
        first = end + 1;
    }
}

static SourceAttribute *add_attribute(MslSource *source, const Token *name, Token *last) {
    SourceAttribute *entry = ARENA_PUSH(source->arena, source->attributes, source->attribute_count);
    entry->attribute = (MslAttribute){.name = name->text, .argument = "", .value = -1, .offset = name->offset};
    entry->last = last;
    return entry;
}

static void append_annotation(const MslSource *source, Text *text, bool in_standard_syntax) {
    text_format(text,
                in_standard_syntax ? "[[clang::annotate(\"" ATTRIBUTE_ANNOTATION "%zu\")]] "
                                   : "__attribute__((annotate(\"" ATTRIBUTE_ANNOTATION "%zu\"))) ",
                source->attribute_count - 1);
}

// Its value comes at run time, even if it is declared constexpr.
static void declare_function_constant(const MslSource *source, SourceAttribute *entry, Token *name, Token *end) {
    if (token_is(end, "="))
        token_refuse(source, end, "a function constant cannot have an initializer");
    if (name->kind != TOKEN_WORD || !token_is(end, ";"))
        return;
    entry->constant_name = name;
    for (Token *token = token_statement_start(name); token < name; token++)
        if (token_is(token, "constexpr"))
            token->text = token->replacement = "";
}

static void rewrite_specifier(MslSource *source, Token *open) {
    Token *close = open[1].partner;
    Token *following = open;
    while (token_opens_attributes(following))
        following = token_skip(following);
    // Only the standard syntax can stand between a name and its array bounds, and only the GNU syntax after them.
    bool in_standard_syntax = token_is(following, "[");

    Text text = text_new(source->arena);
    text_append(&text, " ");
    for (Token *name = open + 2; name < close;) {
        // Metal needs no comma between two attributes.
        Token *end = name + (token_is(name + 1, "::") ? 3 : !token_is(name, ","));
        end = token_is(end, "(") ? token_skip(end) : end;
        if (token_is(name + 1, "::") || token_is_one_of(name, standard_attributes)) {
            text_format(&text, "[[%s]] ", tokens_text(source, name, end));
        } else if (name < end) {
            SourceAttribute *entry = add_attribute(source, name, open->partner);
            if (token_is(name + 1, "("))
                read_arguments(source, entry, name, open);
            if (token_is(name, "function_constant") && is_function_constant_declaration(open))
                declare_function_constant(source, entry, open - 1, following);
            if (token_is_one_of(name, "kernel vertex fragment") && source->options.version < 20300)
                token_refuse(source, open, arena_format(source->arena, "[[%s]] needs MSL 2.3", name->text));
            append_annotation(source, &text, in_standard_syntax);
        }
        name = end + token_is(end, ",");
    }
    tokens_erase(open + 1, open->partner + 1);
    open->replacement = text.bytes;
}

static void rewrite_stage_keyword(MslSource *source, Token *keyword) {
    bool starts_function = keyword[1].kind == TOKEN_WORD || token_is_one_of(keyword + 1, ":: [");
    if (!starts_function || (keyword->parent && keyword->parent->scope != SCOPE_NAMESPACE)) {
        keyword->replacement = arena_format(source->arena, "__smelt_word_%s", keyword->text);
        token_refuse(source, keyword, arena_format(source->arena, "'%s' is a keyword of Metal", keyword->text));
        return;
    }
    add_attribute(source, keyword, keyword);
    Text text = text_new(source->arena);
    append_annotation(source, &text, false);
    keyword->replacement = text.bytes;
}

// Metal ignores attributes that follow the semicolon of a member.
static bool is_stray(const Token *open) {
    return open->parent && open->parent->scope == SCOPE_RECORD && token_is(open - 1, ";") &&
           token_is(open->partner + 1, ";");
}

void rewrite_attributes(MslSource *source) {
    for_each_token (token, source) {
        if (token_opens_attributes(token) && is_stray(token)) {
            tokens_erase(token, token->partner + 1);
            token = token->partner;
        } else if (token_opens_attributes(token)) {
            rewrite_specifier(source, token);
            token = token->partner;
        } else if (token->kind == TOKEN_WORD && token_is_one_of(token, "kernel vertex fragment")) {
            rewrite_stage_keyword(source, token);
        }
    }
}
