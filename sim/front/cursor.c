#include "front/cursor.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// The numbers that clang_getAddressSpace gives for OpenCL.
enum { CLANG_GLOBAL = 1, CLANG_LOCAL, CLANG_CONSTANT, CLANG_PRIVATE, CLANG_GENERIC };

const char *take_string(Arena *arena, CXString string) {
    const char *bytes = clang_getCString(string);
    const char *copy = bytes ? arena_string(arena, bytes, strlen(bytes)) : "";
    clang_disposeString(string);
    return copy;
}

const char *cursor_name(Arena *arena, CXCursor cursor) {
    static const char renamed[] = "__smelt_word_";
    const char *name = take_string(arena, clang_getCursorSpelling(cursor));
    return string_starts_with(name, renamed) ? name + strlen(renamed) : name;
}

static bool printed_offset_of(CXSourceLocation location, unsigned *offset) {
    CXFile file = NULL;
    clang_getExpansionLocation(location, &file, NULL, NULL, offset);
    // Notes on how a header came to be included point at the very start, where only the prelude is.
    if (!file || *offset == 0)
        return false;
    CXString name = clang_getFileName(file);
    bool is_unit = string_equals(clang_getCString(name), UNIT_FILE_NAME);
    clang_disposeString(name);
    return is_unit;
}

bool location_in_source(const MslSource *source, CXSourceLocation location, unsigned *offset) {
    unsigned printed = 0;
    if (!printed_offset_of(location, &printed))
        return false;
    *offset = source_offset_of(source, printed);
    return true;
}

bool cursor_is_in_source(CXCursor cursor) {
    unsigned offset = 0;
    return printed_offset_of(clang_getCursorLocation(cursor), &offset);
}

unsigned cursor_offset(const MslSource *source, CXCursor cursor) {
    unsigned offset = 0;
    location_in_source(source, clang_getCursorLocation(cursor), &offset);
    return offset;
}

Token *cursor_token(const MslSource *source, CXCursor cursor) {
    unsigned printed = 0;
    return printed_offset_of(clang_getCursorLocation(cursor), &printed) ? source_token_at(source, printed) : NULL;
}

const char *cursor_library_file(Arena *arena, CXCursor declaration) {
    CXFile file = NULL;
    clang_getExpansionLocation(clang_getCursorLocation(declaration), &file, NULL, NULL, NULL);
    const char *path = take_string(arena, clang_getFileName(file));
    const char *slash = strrchr(path, '/');
    return slash && !string_equals(path, UNIT_FILE_NAME) ? slash + 1 : "";
}

static bool text_mentions(const MslSource *source, CXSourceLocation from, CXSourceLocation to, const char *word) {
    unsigned first = 0;
    unsigned end = 0;
    if (!printed_offset_of(from, &first) || !printed_offset_of(to, &end))
        return false;
    // A leading macro that expands to nothing lies before what clang takes for the start.
    while (first > 0 && !strchr("(,;{}<>", source->unit[first - 1]))
        first--;
    return first < end && memmem(source->unit + first, end - first, word, strlen(word));
}

static CXSourceLocation start_of(CXCursor cursor) {
    return clang_getRangeStart(clang_getCursorExtent(cursor));
}

bool declaration_mentions(const MslSource *source, CXCursor declaration, const char *word) {
    return text_mentions(source, start_of(declaration), clang_getCursorLocation(declaration), word);
}

bool cast_mentions(const MslSource *source, CXCursor cast, CXCursor operand, const char *word) {
    return text_mentions(source, start_of(cast), start_of(operand), word);
}

void cursor_note_subscript(MslSource *source, CXCursor subscript) {
    unsigned first = 0;
    unsigned end = 0;
    if (!printed_offset_of(start_of(subscript), &first) ||
        !printed_offset_of(clang_getRangeEnd(clang_getCursorExtent(subscript)), &end))
        return;
    // Within a macro's expansion the tokens are not those of the subscript.
    const Token *close = source_token_at(source, end - 1);
    if (!token_is(close, "]") || close->replacement || close->partner->printed_offset <= first)
        return;
    const char *array = arena_string(source->arena, source->unit + first, close->partner->printed_offset - first);
    if (!strchr(array, '\n'))
        close->partner->array = array;
}

static enum CXChildVisitResult keep_first(CXCursor cursor, CXCursor parent, CXClientData kept) {
    (void)parent;
    *(CXCursor *)kept = cursor;
    return CXChildVisit_Break;
}

static enum CXChildVisitResult keep_last(CXCursor cursor, CXCursor parent, CXClientData kept) {
    keep_first(cursor, parent, kept);
    return CXChildVisit_Continue;
}

CXCursor cursor_first_child(CXCursor cursor) {
    CXCursor child = clang_getNullCursor();
    clang_visitChildren(cursor, keep_first, &child);
    return child;
}

CXCursor cursor_last_child(CXCursor cursor) {
    CXCursor child = clang_getNullCursor();
    clang_visitChildren(cursor, keep_last, &child);
    return child;
}

typedef struct Annotations {
    Arena *arena;
    const char *prefix;
    const char **found;
    size_t count;
} Annotations;

// Attributes come before a declaration's other children, which need not be loaded from the precompiled header.
static enum CXChildVisitResult gather_annotation(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Annotations *annotations = data;
    if (cursor.kind == CXCursor_AnnotateAttr) {
        const char *text = take_string(annotations->arena, clang_getCursorSpelling(cursor));
        if (string_starts_with(text, annotations->prefix))
            *ARENA_PUSH(annotations->arena, annotations->found, annotations->count) =
                text + strlen(annotations->prefix);
    }
    bool may_precede = clang_isAttribute(cursor.kind) || cursor.kind == CXCursor_TemplateTypeParameter ||
                       cursor.kind == CXCursor_NonTypeTemplateParameter;
    return may_precede ? CXChildVisit_Continue : CXChildVisit_Break;
}

static Annotations annotations_of(Arena *arena, CXCursor declaration, const char *prefix) {
    Annotations annotations = {arena, prefix, NULL, 0};
    // The attributes of a class template are on the class within, but come among the template's children.
    if (clang_Cursor_hasAttrs(declaration) || declaration.kind == CXCursor_ClassTemplate)
        clang_visitChildren(declaration, gather_annotation, &annotations);
    return annotations;
}

const char **cursor_annotations(Arena *arena, CXCursor declaration, const char *prefix, size_t *count) {
    Annotations annotations = annotations_of(arena, declaration, prefix);
    *count = annotations.count;
    return annotations.found;
}

const char *cursor_annotation(Arena *arena, CXCursor declaration, const char *prefix) {
    Annotations annotations = annotations_of(arena, declaration, prefix);
    return annotations.count ? annotations.found[0] : NULL;
}

MslAttribute *cursor_attributes(const MslSource *source, CXCursor declaration, size_t *count) {
    Annotations annotations = annotations_of(source->arena, declaration, ATTRIBUTE_ANNOTATION);
    MslAttribute *attributes = NULL;
    *count = 0;
    for (size_t i = 0; i < annotations.count; i++) {
        size_t index = strtoul(annotations.found[i], NULL, 10);
        if (index < source->attribute_count)
            *ARENA_PUSH(source->arena, attributes, *count) = source->attributes[index].attribute;
    }
    return attributes;
}

static unsigned clang_space(CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Invalid)
        return 0;
    unsigned space = clang_getAddressSpace(type);
    CXType element = clang_getArrayElementType(type);
    return space || element.kind == CXType_Invalid ? space : clang_space(element);
}

MslSpace type_space(CXType type) {
    switch (clang_space(type)) {
    case CLANG_GLOBAL: return MSL_DEVICE;
    case CLANG_LOCAL: return MSL_THREADGROUP;
    case CLANG_CONSTANT: return MSL_CONSTANT;
    case CLANG_PRIVATE: return MSL_THREAD;
    default: return MSL_NO_SPACE;
    }
}

bool type_is_generic(CXType type) {
    return clang_space(type) == CLANG_GENERIC;
}

CXType type_pointee(CXType type) {
    return clang_getPointeeType(clang_getCanonicalType(type));
}
