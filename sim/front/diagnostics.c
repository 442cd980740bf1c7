#include "front/diagnostics.h"

#include "base/text.h"
#include "front/cursor.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ERRORS = 20, MAX_NOTES = 3, MAX_REMEMBERED = 100, MAX_MESSAGE = 1024, EXCERPT_REACH = 100 };

static const char *const translations[][2] = {
    {"__private ", ""},
    {"__generic ", ""},
    {"__private", "thread"},
    {"__generic", "thread"},
    {"__global", "device"},
    {"__local", "threadgroup"},
    {"__constant", "constant"},
    {"__smelt_word_", ""},
    {"__smelt::", ""},
    {"vectors::", ""},
    {"metal::matrix<", "matrix<"},
    {"__bf16", "bfloat"},
    {"unsigned char", "uchar"},
    {"unsigned short", "ushort"},
    {"unsigned int", "uint"},
    {"unsigned long", "ulong"},
    {"member function for call to '__get_", "swizzle '"},
    {"no matching member function for call to '__set_", "cannot assign this value to the swizzle '"},
    {"'this' argument to member function '__set_", "the vector of the assigned swizzle '"},
    {"address of property expression requested", "address of vector element requested"},
};

// From `vector<float, 3, true>` to `packed_float3`, and from `matrix<float, 4, 3>` to `float4x3`.
static const char *with_short_type_names(Arena *arena, const char *text) {
    Text result = text_new(arena);
    while (*text) {
        char lane[16];
        char first[2];
        char second[8];
        int length = 0;
        if (sscanf(text, "vector<%15[a-z], %1[2-4]>%n", lane, first, &length) == 2 && length)
            text_format(&result, "%s%s", lane, first);
        else if (sscanf(text, "vector<%15[a-z], %1[2-4], %7[a-z]>%n", lane, first, second, &length) == 3 && length)
            text_format(&result, "%s%s%s", string_equals(second, "true") ? "packed_" : "", lane, first);
        else if (sscanf(text, "matrix<%15[a-z], %1[2-4], %1[2-4]>%n", lane, first, second, &length) == 3 && length)
            text_format(&result, "%s%sx%s", lane, first, second);
        else
            text_append_bytes(&result, text, (size_t)(length = 1));
        text += length;
    }
    return result.bytes;
}

const char *in_metal_words(Arena *arena, const char *text) {
    for (size_t i = 0; i < COUNT_OF(translations); i++)
        if (strstr(text, translations[i][0]))
            text = string_replace(arena, text, translations[i][0], translations[i][1]);
    return strchr(text, '<') ? with_short_type_names(arena, text) : text;
}

// Clang adds what a name stands for, which is noise once both read the same.
static const char *without_repeated_names(Arena *arena, const char *message) {
    static const char aka[] = " (aka '";
    Text result = text_new(arena);
    for (const char *at = strstr(message, aka); at; at = strstr(message, aka)) {
        const char *name = at + strlen(aka);
        size_t length = strcspn(name, "'") + 1;
        bool repeats =
            (size_t)(at - message) >= length && strncmp(at - length, name, length) == 0 && name[length] == ')';
        text_append_bytes(&result, message, (size_t)((repeats ? at : name) - message));
        message = repeats ? name + length + 1 : name;
    }
    text_append(&result, message);
    return result.bytes;
}

static void print_excerpt(const char *line, const char *at) {
    const char *first = at - line > EXCERPT_REACH ? at - EXCERPT_REACH : line;
    size_t rest = strcspn(at, "\r\n");
    fprintf(stderr, "%.*s\n", (int)(at - first) + (rest > EXCERPT_REACH ? EXCERPT_REACH : (int)rest), first);
    char indent[EXCERPT_REACH + 1] = {0};
    for (const char *c = first; c < at; c++)
        indent[c - first] = *c == '\t' ? '\t' : ' ';
    fprintf(stderr, "%s^\n", indent);
}

static void print_message(const MslSource *source, unsigned offset, const char *severity, const char *message) {
    const char *path = source->path;
    const char *line = source->text;
    const char *at = source->text + offset;
    unsigned long number = 1;
    for (const char *end = strchr(line, '\n'); end && end < at; end = strchr(line, '\n')) {
        number++;
        if (source->preprocessed && line[0] == '#' && line[1] == ' ' && isdigit((unsigned char)line[2])) {
            char *name = NULL;
            number = strtoul(line + 2, &name, 10);
            path = arena_string(source->arena, name + 2, strcspn(name + 2, "\"\n"));
        }
        line = end + 1;
    }
    fprintf(stderr, "%s:%lu:%td: %s: %s\n", path, number, at - line + 1, severity, message);
    print_excerpt(line, at);
}

// Each instance of a template would have the same to say.
static bool is_repeated(MslSource *source, unsigned offset, const char *message) {
    const char *placed = arena_format(source->arena, "%u %s", offset, message);
    for (size_t i = 0; i < source->message_count; i++)
        if (string_equals(source->messages[i], placed))
            return true;
    if (source->message_count < MAX_REMEMBERED)
        *ARENA_PUSH(source->arena, source->messages, source->message_count) = placed;
    return false;
}

// Returns whether the message was shown.
static bool report(MslSource *source, unsigned offset, bool is_error, const char *message) {
    is_error |= source->options.warnings_are_errors;
    if (is_repeated(source, offset, message))
        return false;
    source->errors += is_error;
    bool shown = source->errors <= MAX_ERRORS && (is_error || !source->options.hide_warnings);
    if (shown)
        print_message(source, offset, is_error ? "error" : "warning", message);
    return shown;
}

void report_error(MslSource *source, unsigned offset, const char *format, ...) {
    char message[MAX_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report(source, offset, true, message);
}

void report_warning(MslSource *source, unsigned offset, const char *format, ...) {
    char message[MAX_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report(source, offset, false, message);
}

void report_unless_available(MslSource *source, unsigned offset, const char *what, unsigned macos, unsigned ios) {
    unsigned needed = source->options.ios ? ios : macos;
    const char *platform = macos == ios ? "" : source->options.ios ? " on iOS" : " on macOS";
    if (source->options.version < needed)
        report_error(source, offset, "%s needs MSL %u.%u%s", what, needed / 10000, needed / 100 % 100, platform);
}

static const char *message_of(Arena *arena, CXDiagnostic diagnostic) {
    const char *message = take_string(arena, clang_getDiagnosticSpelling(diagnostic));
    message = without_repeated_names(arena, in_metal_words(arena, message));
    const char *option = take_string(arena, clang_getDiagnosticOption(diagnostic, NULL));
    return option[0] ? arena_format(arena, "%s [%s]", message, option) : message;
}

static void report_diagnostic(MslSource *source, CXDiagnostic diagnostic, bool is_error) {
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    unsigned note_count = clang_getNumDiagnosticsInSet(notes);
    unsigned offset = 0;
    // A fault inside a template of the library is shown where the user's code brought it about.
    bool placed = location_in_source(source, clang_getDiagnosticLocation(diagnostic), &offset);
    unsigned next = 0;
    while (!placed && next < note_count)
        placed =
            location_in_source(source, clang_getDiagnosticLocation(clang_getDiagnosticInSet(notes, next++)), &offset);
    if (!report(source, offset, is_error, message_of(source->arena, diagnostic)))
        return;
    for (unsigned shown = 0; next < note_count && shown < MAX_NOTES; next++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, next);
        unsigned note_offset = 0;
        if (location_in_source(source, clang_getDiagnosticLocation(note), &note_offset) && note_offset != offset &&
            source->text[note_offset] != '}') {
            print_message(source, note_offset, "note", message_of(source->arena, note));
            shown++;
        }
    }
}

static bool holds_for_metal(Arena *arena, CXDiagnostic diagnostic) {
    const char *message = message_of(arena, diagnostic);
    // The flags that let a run check the last array of a struct also make clang warn about `T data[1]`, which is how a
    // buffer of any length is declared.
    if (strstr(message, "[-Warray-bounds") && strstr(message, "[1]"))
        return false;
    // Metal casts between half and bfloat. Clang does not, so such a shader passes the check but cannot run.
    bool is_refused_cast = strstr(message, "cast from '") && strstr(message, "is not allowed");
    return !(is_refused_cast && strstr(message, "half'") && strstr(message, "bfloat'"));
}

static enum CXDiagnosticSeverity severity_in_metal(Arena *arena, CXDiagnostic diagnostic) {
    return holds_for_metal(arena, diagnostic) ? clang_getDiagnosticSeverity(diagnostic) : CXDiagnostic_Ignored;
}

unsigned count_clang_errors(const MslSource *source, CXTranslationUnit unit) {
    unsigned count = 0;
    for (unsigned i = 0; i < clang_getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
        count += severity_in_metal(source->arena, diagnostic) >= CXDiagnostic_Error;
        clang_disposeDiagnostic(diagnostic);
    }
    return count;
}

void report_clang_diagnostics(MslSource *source, CXTranslationUnit unit) {
    for (unsigned i = 0; i < clang_getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
        enum CXDiagnosticSeverity severity = severity_in_metal(source->arena, diagnostic);
        if (severity >= CXDiagnostic_Warning)
            report_diagnostic(source, diagnostic, severity >= CXDiagnostic_Error);
        clang_disposeDiagnostic(diagnostic);
    }
}
