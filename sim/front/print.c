// Prints the edited tokens as a translation unit: to check or to run.
#include "base/text.h"
#include "front/source.h"

#include <ctype.h>
#include <string.h>

static const struct {
    const char *name;
    unsigned macos, ios;
} feature_macros[] = {
    {"__HAVE_IMAGEBLOCKS__", 20300, 20000},
    {"__HAVE_RAYTRACING__", 20300, 20300},
    {"__HAVE_SIMDGROUP_MATRIX__", 20300, 20300},
    {"__HAVE_MESH__", 30000, 30000},
    {"__HAVE_BFLOAT__", 30100, 30100},
    {"__HAVE_ATOMIC_FLOAT__", 30000, 30000},
    {"__HAVE_COLOR_ARGUMENTS__", 20300, 10000},
    {"__HAVE_FUNCTION_CONSTANTS__", 10200, 10200},
    {"__HAVE_FUNCTION_POINTERS__", 20300, 20300},
    {"__HAVE_SIMDGROUP__", 20000, 20200},
    {"__HAVE_TESSELLATION__", 10200, 10200},
    {"__HAVE_TEXTURE_READWRITE__", 10200, 20000},
};

static void print_prelude(const MslSource *source, Text *text) {
    const MslOptions *options = &source->options;
    unsigned version = options->version / 10000 * 100 + options->version / 100 % 100 * 10;
    text_append(text, "#pragma OPENCL EXTENSION __cl_clang_bitfields : enable\n");
    // Metal has function pointers, and the mark on a loop has a cleanup function.
    text_append(text, "#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\n");
    text_format(text, "#define __METAL__ 1\n#define __METAL_VERSION__ %u\n", version);
    text_format(text, "#define %s 1\n", options->ios ? "__METAL_IOS__" : "__METAL_MACOS__");
    for (size_t i = 0; i < COUNT_OF(feature_macros); i++)
        if (options->version >= (options->ios ? feature_macros[i].ios : feature_macros[i].macos))
            text_format(text, "#define %s 1\n", feature_macros[i].name);
    const char *path = string_replace(source->arena, source->path, "\\", "\\\\");
    text_format(text, "#line 1 \"%s\"\n", string_replace(source->arena, path, "\"", "\\\""));
}

static bool is_loop_hint(const char *pragma) {
    return strstr(pragma, "unroll") || strstr(pragma, "clang loop");
}

static void print_directive(const MslSource *source, const Directive *directive, bool to_execute, Text *text) {
    bool is_pragma = string_starts_with(directive->text, "pragma");
    // A hint would stand before a loop's mark in a run, and the preprocessor leaves the macros in it unexpanded.
    bool drops_hint = is_pragma && is_loop_hint(directive->text) && (to_execute || source->preprocessed);
    if (is_pragma && strstr(directive->text, "METAL") && strstr(directive->text, "math_mode") &&
        source->options.version < 30200)
        text_append(text, "#error the math_mode pragma needs MSL 3.2");
    // The flags of a line marker would make clang take what follows for a system header.
    else if (source->preprocessed && strrchr(directive->text, '"') && isdigit((unsigned char)directive->text[0]))
        text_format(text, "#line %.*s", (int)(strrchr(directive->text, '"') + 1 - directive->text), directive->text);
    // Reports name the lines of the MSL, and not those of what it was made from.
    else if (!string_starts_with(directive->text, "line") && !drops_hint)
        text_append_bytes(text, source->text + directive->offset, directive->length);
}

const char *source_print(MslSource *source, bool to_execute) {
    Text text = text_new(source->arena);
    print_prelude(source, &text);
    unsigned copied = 0;
    size_t next_directive = 0;
    for (Token *token = source->tokens;; token++) {
        for (; next_directive < source->directive_count; next_directive++) {
            Directive *directive = &source->directives[next_directive];
            if (directive->offset > token->offset)
                break;
            text_append_bytes(&text, source->text + copied, directive->offset - copied);
            directive->printed_offset = (unsigned)text.length;
            print_directive(source, directive, to_execute, &text);
            copied = directive->offset + directive->length;
        }
        text_append_bytes(&text, source->text + copied, token->offset - copied);
        token->printed_offset = (unsigned)text.length;
        if (token->kind == TOKEN_END)
            break;
        text_append(&text, token->before ? token->before : "");
        text_append(&text, token->replacement ? token->replacement : token->text);
        text_append(&text, token->after ? token->after : "");
        copied = token->offset + token->length;
    }
    text_append(&text, "\n");
    return text.bytes;
}

Token *source_token_at(const MslSource *source, unsigned printed_offset) {
    size_t low = 0;
    size_t high = source->token_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (source->tokens[middle].printed_offset <= printed_offset)
            low = middle + 1;
        else
            high = middle;
    }
    return source->tokens + low - 1;
}

unsigned source_offset_of(const MslSource *source, unsigned printed_offset) {
    unsigned offset = source_token_at(source, printed_offset)->offset;
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        if (directive->printed_offset <= printed_offset && directive->offset > offset)
            offset = directive->offset;
    }
    return offset;
}
