// The parts of C++ that Metal forbids. Forbidden keywords are refused among the tokens.
#include "base/text.h"
#include "check/walk.h"

#include <string.h>

static void check_array(Walk *walk, CXCursor declaration) {
    CXType type = clang_getCanonicalType(clang_getCursorType(declaration));
    if (type.kind == CXType_ConstantArray && clang_getArraySize(type) == 0)
        REPORT(walk, declaration, "zero-length arrays are not permitted in Metal");
}

static bool is_cast(CXCursor cursor) {
    return cursor.kind == CXCursor_CXXFunctionalCastExpr || cursor.kind == CXCursor_CStyleCastExpr ||
           cursor.kind == CXCursor_CXXStaticCastExpr;
}

// The lanes of a vector and the parameters of the library are our own, so only the user's conversions are judged.
static bool converts_on_purpose(CXCursor parent) {
    return is_cast(parent) ||
           (parent.kind == CXCursor_CallExpr && !cursor_is_in_source(clang_getCursorReferenced(parent)));
}

// A float does not become a bfloat unasked.
void check_conversion(Walk *walk, CXCursor cursor, CXCursor parent) {
    // libclang has no kind for an implicit conversion, nor for the type bfloat.
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    if (cursor.kind == CXCursor_UnexposedExpr && type.kind == CXType_Unexposed &&
        clang_getCanonicalType(clang_getCursorType(cursor_first_child(cursor))).kind == CXType_Float &&
        strstr(take_string(walk->arena, clang_getTypeSpelling(type)), "__bf16") && !converts_on_purpose(parent))
        REPORT(walk, cursor, "cannot convert 'float' to 'bfloat' without a cast");
}

// Our textures take a volatile `this` only to keep their overloads apart.
static void check_volatile_texture(Walk *walk, CXCursor member) {
    CXType object = clang_getCursorType(bare_expression(cursor_first_child(member)));
    if (clang_isVolatileQualifiedType(clang_getCanonicalType(object)) &&
        string_equals(cursor_library_file(walk->arena, clang_getCursorReferenced(member)), "texture.h"))
        REPORT(walk, member, "'%s' has no overload for a volatile texture", cursor_name(walk->arena, member));
}

void check_language(Walk *walk, CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_LabelStmt: REPORT(walk, cursor, "labeled statements are not supported in Metal"); break;
    case CXCursor_CXXBaseSpecifier:
        if (!strstr(walk->source->text, "METAL internals"))
            REPORT(walk, cursor, "derived classes are not supported in Metal");
        break;
    case CXCursor_UnionDecl:
        report_unless_available(walk->source, cursor_offset(walk->source, cursor), "a union", 10200, 10200);
        break;
    case CXCursor_LambdaExpr:
        report_unless_available(walk->source, cursor_offset(walk->source, cursor), "a lambda", 30200, 30200);
        break;
    case CXCursor_VarDecl:
    case CXCursor_FieldDecl: check_array(walk, cursor); break;
    case CXCursor_MemberRefExpr: check_volatile_texture(walk, cursor); break;
    default: break;
    }
}
