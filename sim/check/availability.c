// Which version and platform has which part of the library. The headers mark declarations with __SMELT_SINCE.
#include "base/text.h"
#include "check/walk.h"

#include <stdlib.h>
#include <string.h>

static void require(Walk *walk, CXCursor use, const char *name, unsigned macos, unsigned ios) {
    const MslOptions *options = &walk->source->options;
    if (options->version < (options->ios ? ios : macos))
        report_unless_available(walk->source, cursor_offset(walk->source, use), name, macos, ios);
}

static void check_marks(Walk *walk, CXCursor use, CXCursor declaration) {
    size_t count = 0;
    const char **marks = cursor_annotations(walk->arena, declaration, "since ", &count);
    for (size_t i = 0; i < count; i++) {
        char *rest = NULL;
        unsigned macos = (unsigned)strtoul(marks[i], &rest, 10);
        unsigned ios = (unsigned)strtoul(rest, NULL, 10);
        const char *name = cursor_name(walk->arena, declaration);
        bool is_overload = declaration.kind == CXCursor_Constructor || declaration.kind == CXCursor_CXXMethod ||
                           declaration.kind == CXCursor_FunctionDecl;
        require(walk, use, arena_format(walk->arena, "'%s'%s", name, is_overload ? " with these arguments" : ""), macos,
                ios);
    }
}

static bool points_to_function(CXType type) {
    return type_pointee(type).kind == CXType_FunctionProto;
}

static void check_declared_type(Walk *walk, CXCursor declaration) {
    const MslType *type = describe_type(walk->describer, clang_getCursorType(declaration));
    while (type->kind == MSL_ARRAY || type->kind == MSL_POINTER || type->kind == MSL_REFERENCE)
        type = type->element;
    // size_t and ptrdiff_t have always been there, and so has a cast to ulong.
    if (type->rows && (type->scalar == MSL_LONG || type->scalar == MSL_ULONG) &&
        (declaration_mentions(walk->source, declaration, "long") ||
         declaration_mentions(walk->source, declaration, "int64_t")))
        require(walk, declaration, "a 64-bit integer", 20200, 20200);
    bool is_texture = type->kind == MSL_LIBRARY && string_starts_with(type->name, "texture");
    if (is_texture && type->element->scalar == MSL_ULONG)
        require(walk, declaration, "a texture of 64-bit integers", 30100, 30100);
    if (is_texture && declaration.kind == CXCursor_VarDecl &&
        clang_Cursor_getNumArguments(clang_Cursor_getVarDeclInitializer(declaration)) == 0)
        require(walk, declaration, "a texture without an initializer", 20000, 10200);
}

static void check_memory_orders(Walk *walk, CXCursor call) {
    const char *name = cursor_name(walk->arena, call);
    if (!string_starts_with(name, "atomic_") || !strstr(name, "_explicit"))
        return;
    for (int i = 1; i < clang_Cursor_getNumArguments(call); i++) {
        CXCursor argument = clang_Cursor_getArgument(call, (unsigned)i);
        if (string_equals(cursor_name(walk->arena, bare_expression(argument)), "memory_order_seq_cst"))
            require(walk, argument, "an atomic operation that is not relaxed", 40100, 40100);
    }
}

// libclang shows a swizzle as a member of no particular type.
static void check_swizzle(Walk *walk, CXCursor reference) {
    CXCursor object = cursor_first_child(reference);
    if (clang_isExpression(object.kind) && clang_getCursorReferenced(reference).kind != CXCursor_CXXMethod &&
        describe_type(walk->describer, clang_getCursorType(object))->packed)
        require(walk, reference, "a swizzle of a packed vector", 20100, 20100);
}

void check_availability(Walk *walk, CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl:
    case CXCursor_FieldDecl:
        if (points_to_function(clang_getCursorType(cursor)))
            require(walk, cursor, "a function pointer", 20300, 20300);
        else if (walk->source->options.version < 30100 && !walk->in_template)
            check_declared_type(walk, cursor);
        break;
    case CXCursor_CallExpr:
        if (clang_getCursorReferenced(cursor).kind == CXCursor_FunctionDecl)
            check_memory_orders(walk, cursor);
        else if (clang_getCursorReferenced(cursor).kind == CXCursor_Constructor)
            check_marks(walk, cursor, clang_getCursorReferenced(cursor));
        break;
    case CXCursor_MemberRefExpr:
        if (walk->source->options.version < 20100 && !walk->in_template)
            check_swizzle(walk, cursor);
        // fall through
    case CXCursor_DeclRefExpr:
    case CXCursor_TypeRef:
    case CXCursor_TemplateRef:
        check_marks(walk, cursor, clang_getCursorReferenced(cursor));
        if (cursor.kind != CXCursor_MemberRefExpr)
            check_included(walk, cursor, clang_getCursorReferenced(cursor));
        break;
    default: break;
    }
}
