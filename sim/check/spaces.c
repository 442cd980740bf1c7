// Clang has a generic address space and Metal has none. These rules close what it lets through: pointers that name no
// space, the addresses of vector elements, and device objects in the place of thread ones.
#include "base/text.h"
#include "check/walk.h"

static const char *const space_names[] = {
    [MSL_NO_SPACE] = "thread",   [MSL_THREAD] = "thread",           [MSL_DEVICE] = "device",
    [MSL_CONSTANT] = "constant", [MSL_THREADGROUP] = "threadgroup",
};

static bool is_written_pointer(CXType type) {
    return type.kind == CXType_Pointer || type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

// Types behind a typedef or `auto` are checked where they are written.
static bool lacks_space(CXType type) {
    while (clang_getArrayElementType(type).kind != CXType_Invalid && type.kind != CXType_Typedef &&
           type.kind != CXType_Elaborated)
        type = clang_getArrayElementType(type);
    if (!is_written_pointer(type))
        return false;
    CXType pointee = clang_getPointeeType(type);
    if (clang_getCanonicalType(pointee).kind == CXType_FunctionProto)
        return false;
    CXType element = clang_getArrayElementType(clang_getCanonicalType(pointee));
    // Apple accepts `device S* (&a)[2]` and `device S*& p`.
    if (clang_getCanonicalType(element).kind == CXType_Pointer ||
        (type.kind != CXType_Pointer && pointee.kind == CXType_Pointer && !lacks_space(pointee)))
        return false;
    return type_is_generic(pointee) || lacks_space(pointee);
}

static void check_declared_type(Walk *walk, CXCursor declaration, CXType type) {
    if (lacks_space(type) && !declaration_mentions(walk->source, declaration, THREAD_MARK) &&
        !declaration_mentions(walk->source, declaration, "auto") &&
        !string_starts_with(cursor_name(walk->arena, declaration), "__"))
        REPORT(walk, declaration, "%s type must have explicit address space qualifier",
               type.kind == CXType_Pointer ? "pointer" : "reference");
}

static CXCursor without_parentheses(CXCursor expression) {
    while (expression.kind == CXCursor_ParenExpr)
        expression = cursor_first_child(expression);
    return expression;
}

// The space of an object, or of what a pointer points to, before any conversion to the generic space.
static MslSpace original_space(CXCursor expression, bool of_pointee) {
    for (;; expression = cursor_first_child(expression)) {
        CXType type = clang_getCursorType(expression);
        MslSpace space = type_space(of_pointee ? type_pointee(type) : type);
        if (of_pointee && clang_getArrayElementType(clang_getCanonicalType(type)).kind != CXType_Invalid)
            space = type_space(type);
        if (space != MSL_NO_SPACE ||
            (expression.kind != CXCursor_UnexposedExpr && expression.kind != CXCursor_ParenExpr))
            return space;
        // A scalar that was loaded and converted is a temporary, wherever it came from.
        CXType inner = clang_getCanonicalType(clang_getCursorType(cursor_first_child(expression)));
        if (!of_pointee && inner.kind != clang_getCanonicalType(type).kind)
            return MSL_NO_SPACE;
    }
}

static bool is_vector_element(Walk *walk, CXCursor expression) {
    expression = without_parentheses(expression);
    if (expression.kind != CXCursor_CallExpr)
        return false;
    CXCursor callee = clang_getCursorReferenced(expression);
    return !cursor_is_in_source(callee) && string_equals(cursor_name(walk->arena, callee), "operator[]") &&
           string_equals(cursor_name(walk->arena, clang_getCursorSemanticParent(callee)), "vector");
}

static void check_binding(Walk *walk, CXType target, CXCursor value) {
    if (!type_is_generic(type_pointee(target)))
        return;
    bool is_pointer = clang_getCanonicalType(target).kind == CXType_Pointer;
    if (!is_pointer && !clang_isConstQualifiedType(type_pointee(target)) && is_vector_element(walk, value))
        REPORT(walk, value, "non-const reference cannot bind to vector element");
    MslSpace space = original_space(value, is_pointer);
    if (space == MSL_DEVICE || space == MSL_THREADGROUP)
        REPORT(walk, value, "cannot bind an object in address space '%s' to address space 'thread'",
               space_names[space]);
}

static void check_call(Walk *walk, CXCursor call) {
    CXCursor callee = clang_getCursorReferenced(call);
    // The references that these parts of the library take are generic too, and stand for `thread` ones.
    bool takes_thread_objects =
        cursor_is_in_source(callee) ||
        (callee.kind == CXCursor_FunctionDecl &&
         string_is_one_of(cursor_library_file(walk->arena, callee), "math.h simdgroup_matrix.h"));
    if (!takes_thread_objects || clang_CXXMethod_isDefaulted(callee))
        return;
    int count = clang_Cursor_getNumArguments(callee);
    // The arguments of an operator start with its object.
    int skipped = clang_Cursor_getNumArguments(call) - count;
    if (count < 0 || skipped < 0)
        return;
    for (int i = 0; i < count; i++) {
        CXCursor parameter = clang_Cursor_getArgument(callee, (unsigned)i);
        CXCursor argument = clang_Cursor_getArgument(call, (unsigned)(i + skipped));
        check_binding(walk, clang_getCursorType(parameter), argument);
    }

    if (callee.kind != CXCursor_CXXMethod || clang_CXXMethod_isStatic(callee))
        return;
    CXCursor object = skipped ? clang_Cursor_getArgument(call, 0) : cursor_first_child(cursor_first_child(call));
    CXType type = clang_getCursorType(object);
    bool through_pointer = clang_getCanonicalType(type).kind == CXType_Pointer;
    MslSpace space = original_space(object, through_pointer);
    if (type_is_generic(through_pointer ? type_pointee(type) : type) &&
        (space == MSL_DEVICE || space == MSL_THREADGROUP))
        REPORT(walk, call, "'%s' has no overload for an object in address space '%s'", cursor_name(walk->arena, callee),
               space_names[space]);
}

static void check_cast(Walk *walk, CXCursor cast) {
    CXType type = clang_getCursorType(cast);
    CXCursor operand = cursor_last_child(cast);
    if (lacks_space(type) && !cast_mentions(walk->source, cast, operand, THREAD_MARK))
        REPORT(walk, cast, "pointer type must have explicit address space qualifier");
    else if (type.kind == CXType_Pointer)
        check_binding(walk, type, operand);
    if (type.kind != CXType_Pointer || !type_is_generic(type_pointee(clang_getCursorType(operand))))
        return;
    MslSpace space = type_space(type_pointee(type));
    if ((space == MSL_DEVICE || space == MSL_THREADGROUP) && original_space(operand, true) != space)
        REPORT(walk, cast, "cast from 'thread' to '%s' converts between mismatching address spaces",
               space_names[space]);
}

static void check_variable(Walk *walk, CXCursor variable) {
    CXType type = clang_getCursorType(variable);
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
    if (clang_Cursor_isNull(initializer) || type_pointee(type).kind == CXType_Invalid)
        return;
    if (declaration_mentions(walk->source, variable, THREAD_MARK) || is_vector_element(walk, initializer))
        check_binding(walk, type, initializer);
}

void check_spaces(Walk *walk, CXCursor cursor) {
    // Where a template's parameter brings the address space along, none is written; so only instances can tell.
    if (walk->in_template) {
        if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl || cursor.kind == CXCursor_FieldDecl)
            check_declared_type(walk, cursor, clang_getCursorType(cursor));
        return;
    }
    bool is_instance =
        walk->function && !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(walk->function->cursor));
    switch (cursor.kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod: check_declared_type(walk, cursor, clang_getCursorResultType(cursor)); break;
    case CXCursor_TypedefDecl: check_declared_type(walk, cursor, clang_getTypedefDeclUnderlyingType(cursor)); break;
    case CXCursor_VarDecl: check_variable(walk, cursor); // fall through
    case CXCursor_ParmDecl:
    case CXCursor_FieldDecl:
        if (!is_instance || declaration_mentions(walk->source, cursor, "*"))
            check_declared_type(walk, cursor, clang_getCursorType(cursor));
        break;
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXStaticCastExpr:
        if (!is_instance)
            check_cast(walk, cursor);
        break;
    case CXCursor_UnaryOperator:
        if (clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_AddrOf &&
            is_vector_element(walk, cursor_first_child(cursor)))
            REPORT(walk, cursor, "address of vector element requested");
        break;
    case CXCursor_CallExpr: check_call(walk, cursor); break;
    default: break;
    }
}
