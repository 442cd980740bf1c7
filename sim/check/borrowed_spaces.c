// Clang takes `object_data`, `ray_data` and `threadgroup_imageblock` for `device`. These rules keep the four apart, by
// tracing each object to a declaration or a cast and reading how that is written.
#include "base/text.h"
#include "check/walk.h"

#define DEVICE_LIKE_SPACES "device " BORROWED_SPACES

// The last of these spaces among the tokens, outside of brackets; NULL if there is none.
static const char *space_between(Token *first, const Token *end) {
    const char *space = NULL;
    for (Token *token = first; token < end; token = token_next_in_declaration(token))
        if (token_is_one_of(token, DEVICE_LIKE_SPACES))
            space = token->text;
    return space;
}

// The space behind a variable, a member or the result of a function. NULL if a typedef or `auto` hides it.
static const char *declared_space(const Walk *walk, CXCursor declaration) {
    Token *name = cursor_token(walk->source, declaration);
    if (!name)
        return NULL;
    Token *first = name;
    while (first[-1].kind != TOKEN_END && !token_is_one_of(first - 1, ", ; { } =") &&
           (!token_is(first - 1, "(") || token_is_one_of(first, "* &")))
        first = first[-1].partner && first[-1].partner < first - 1 ? first[-1].partner : first - 1;
    return space_between(first, name);
}

static bool is_indirect(CXType type) {
    return type_pointee(type).kind != CXType_Invalid;
}

static bool lies_in_device_space(CXType type) {
    return type_space(type_pointee(type)) == MSL_DEVICE;
}

static const char *cast_space(const Walk *walk, CXCursor cast) {
    Token *start = cursor_token(walk->source, cast);
    if (!start)
        return NULL;
    if (token_is(start, "("))
        return space_between(start + 1, start->partner);
    Token *close = token_closing_angle(start + 1);
    return close ? space_between(start + 2, close) : NULL;
}

static CXCursor object_of(CXCursor call) {
    return clang_Cursor_isNull(parameter_for(call, 0)) && clang_Cursor_getNumArguments(call) > 0
               ? clang_Cursor_getArgument(call, 0)
               : cursor_first_child(cursor_first_child(call));
}

// The space of an object, or of what a pointer points to; NULL if it cannot be traced.
static const char *traced_space(const Walk *walk, CXCursor expression) {
    expression = bare_expression(expression);
    CXCursor target = clang_getCursorReferenced(expression);
    switch (expression.kind) {
    case CXCursor_DeclRefExpr: return declared_space(walk, target);
    case CXCursor_MemberRefExpr:
        return is_indirect(clang_getCursorType(target)) ? declared_space(walk, target)
                                                        : traced_space(walk, cursor_first_child(expression));
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_UnaryOperator:
    case CXCursor_BinaryOperator:
        // A pointer that is loaded from memory may point anywhere.
        if (expression.kind != CXCursor_BinaryOperator && is_indirect(clang_getCursorType(expression)) &&
            clang_getCursorUnaryOperatorKind(expression) != CXUnaryOperator_AddrOf)
            return NULL;
        return traced_space(walk, cursor_first_child(expression));
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr: return cast_space(walk, expression);
    case CXCursor_CallExpr:
        return string_equals(cursor_name(walk->arena, target), "operator[]") &&
                       !is_indirect(clang_getCursorType(expression))
                   ? traced_space(walk, object_of(expression))
                   : NULL;
    default: return NULL;
    }
}

static void check_binding(Walk *walk, const char *wanted, CXCursor value) {
    const char *space = wanted ? traced_space(walk, value) : NULL;
    if (space && !string_equals(space, wanted))
        REPORT(walk, value, "cannot bind an object in address space '%s' to address space '%s'", space, wanted);
}

// The brackets that open the parameters of the function whose name starts at this token.
static Token *parameters_of(Token *name) {
    Token *open = name + 1 + 2 * (token_is(name, "operator") && token_is(name + 1, "("));
    while (open->kind != TOKEN_END && !token_is(open, "("))
        open++;
    return open;
}

static bool is_same_name(const Token *a, const Token *b) {
    return token_is(a, b->text) && (token_is(a, "operator") ? token_is(a + 1, b[1].text) : token_is(a + 1, "("));
}

// Clang picks freely among overloads that differ only in these spaces, so any of them may be the one that is meant.
static bool has_overload_for(const Walk *walk, const Token *name, const char *space, bool as_qualifier) {
    for_each_token (other, walk->source) {
        if (token_is_in_code(other) || !is_same_name(other, name) || (as_qualifier && other->parent != name->parent))
            continue;
        Token *open = parameters_of(other);
        const Token *end = as_qualifier ? token_after_qualifiers(open) : open->partner;
        for (const Token *token = as_qualifier ? open->partner : open; token < end; token++)
            if (token_is(token, space) && (as_qualifier || other != name))
                return true;
    }
    return false;
}

static void check_call(Walk *walk, CXCursor call) {
    CXCursor callee = clang_getCursorReferenced(call);
    Token *name = cursor_token(walk->source, callee);
    if (name && name->kind != TOKEN_WORD)
        return;
    for (int i = 0; i < clang_Cursor_getNumArguments(call); i++) {
        CXCursor parameter = parameter_for(call, i);
        CXCursor argument = clang_Cursor_getArgument(call, (unsigned)i);
        const char *space = lies_in_device_space(clang_getCursorType(parameter)) ? traced_space(walk, argument) : NULL;
        if (space && name && !has_overload_for(walk, name, space, false))
            check_binding(walk, declared_space(walk, parameter), argument);
        else if (space && !name && callee.kind == CXCursor_FunctionDecl)
            check_binding(walk, "device", argument);
    }
    if (!name || callee.kind != CXCursor_CXXMethod || clang_CXXMethod_isDefaulted(callee))
        return;
    Token *open = parameters_of(name);
    const char *space = open->partner && space_between(open->partner, token_after_qualifiers(open))
                            ? traced_space(walk, object_of(call))
                            : NULL;
    if (space && !has_overload_for(walk, name, space, true))
        REPORT(walk, call, "'%s' has no overload for an object in address space '%s'", cursor_name(walk->arena, callee),
               space);
}

bool uses_borrowed_spaces(const MslSource *source) {
    for_each_token (token, source)
        if (token->kind == TOKEN_WORD && token_is_one_of(token, BORROWED_SPACES))
            return true;
    return false;
}

void check_borrowed_spaces(Walk *walk, CXCursor cursor) {
    CXType type = clang_getCursorType(cursor);
    switch (cursor.kind) {
    case CXCursor_CallExpr: check_call(walk, cursor); break;
    case CXCursor_VarDecl:
        if (lies_in_device_space(type))
            check_binding(walk, declared_space(walk, cursor), clang_Cursor_getVarDeclInitializer(cursor));
        break;
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
        // A cast to a reference has the type of the object, and an integer that is cast to a pointer has no space.
        if (type_space(type) == MSL_DEVICE ||
            (lies_in_device_space(type) && is_indirect(clang_getCursorType(cursor_last_child(cursor)))))
            check_binding(walk, cast_space(walk, cursor), cursor_last_child(cursor));
        break;
    case CXCursor_BinaryOperator:
        if (clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_Assign && lies_in_device_space(type))
            check_binding(walk, traced_space(walk, cursor_first_child(cursor)), cursor_last_child(cursor));
        break;
    case CXCursor_ReturnStmt:
        if (walk->function && lies_in_device_space(clang_getCursorResultType(walk->function->cursor)))
            check_binding(walk, declared_space(walk, walk->function->cursor), cursor_first_child(cursor));
        break;
    default: break;
    }
}
