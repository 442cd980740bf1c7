// What a translation unit needs beyond checking in order to run: function constants, marks, and checked indices.
#include "front/execute.h"

#include "base/text.h"
#include "front/marks.h"

#include <inttypes.h>

static const char *constant_type(const MslSource *source, Token *name) {
    Text text = text_new(source->arena);
    for (const Token *token = token_statement_start(name); token < name; token++)
        if (!token_is_one_of(token, "constant const static"))
            text_format(&text, "%s ", token->text);
    return text.bytes;
}

static void define_constant(const MslSource *source, const SourceAttribute *entry, const char *value,
                            const char *defined) {
    entry->last->after = arena_format(source->arena, " = %s; constant bool is_function_constant_defined(%s) = %s",
                                      value, entry->constant_name->text, defined);
}

void rewrite_function_constants(MslSource *source) {
    for (const SourceAttribute *entry = source->attributes;
         entry != END_OF(source->attributes, source->attribute_count); entry++)
        if (entry->constant_name)
            define_constant(source, entry,
                            arena_format(source->arena, "__smelt::unknown_value<%s>()",
                                         constant_type(source, entry->constant_name)),
                            "__smelt::unknown_value<bool>()");
}

static void supply_constant(const MslSource *source, const SourceAttribute *entry, const MslConstantValue *values,
                            size_t count) {
    static const uint64_t zeros[4];
    const uint64_t *bits = zeros;
    for (size_t i = 0; i < count; i++)
        if (values[i].index == entry->attribute.value)
            bits = values[i].bits;
    const char *value = arena_format(
        source->arena, "__smelt::from_bits<%s>(%" PRIu64 "ul, %" PRIu64 "ul, %" PRIu64 "ul, %" PRIu64 "ul)",
        constant_type(source, entry->constant_name), bits[0], bits[1], bits[2], bits[3]);
    define_constant(source, entry, value, bits == zeros ? "false" : "true");
}

// Clang's own check lets an index one past the end through wherever the element is bound to a reference.
static void check_index(const MslSource *source, Token *open) {
    token_prepend(source, open + 1, "__smelt::within((");
    open->partner->before = arena_format(source->arena, "%s), __SMELT_LENGTH_OF(%s))",
                                         open->partner->before ? open->partner->before : "", open->array);
}

static MslSource copy_source(Arena *arena, const MslSource *original) {
    MslSource source = *original;
    source.arena = arena;
    source_tokenize(&source);
    for (size_t i = 0; i < source.token_count; i++) {
        source.tokens[i].scope = original->tokens[i].scope;
        source.tokens[i].array = original->tokens[i].array;
        source.tokens[i].before = original->tokens[i].before;
        source.tokens[i].replacement = original->tokens[i].replacement;
        source.tokens[i].after = original->tokens[i].after;
    }
    return source;
}

Executable executable_create(Arena *arena, const MslModule *module, const ExecutableOptions *options) {
    const MslSource *checked = module->source;
    MslSource source = copy_source(arena, checked);
    for (size_t i = 0; i < checked->attribute_count; i++) {
        SourceAttribute entry = checked->attributes[i];
        entry.last = source.tokens + (entry.last - checked->tokens);
        if (entry.constant_name)
            supply_constant(&source, &entry, options->values, options->value_count);
    }
    for_each_token (token, &source) {
        if (options->first_site && token->array && token[1].kind != TOKEN_NUMBER)
            check_index(&source, token);
        if (token_is(token, "_Pragma") && !token->replacement) // a hint would stand before the loop's mark
            tokens_erase(token, token_skip(token + 1));
    }
    Executable executable = {0};
    if (options->first_site)
        executable.site_count = marks_add(&source, options->first_site, &executable.lines);
    executable.text = source_print(&source, true);
    return executable;
}
