// Visits the user's declarations, and each instance of their templates, and gathers who calls whom.
#include "check/walk.h"

#include "check/attributes.h"
#include "check/rules.h"

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data);

CXCursor bare_expression(CXCursor expression) {
    while (expression.kind == CXCursor_ParenExpr || expression.kind == CXCursor_UnexposedExpr) {
        CXCursor inner = cursor_first_child(expression);
        if (!clang_isExpression(inner.kind))
            break;
        expression = inner;
    }
    return expression;
}

CXCursor parameter_for(CXCursor call, int argument) {
    CXCursor callee = clang_getCursorReferenced(call);
    int skipped = clang_Cursor_getNumArguments(call) - clang_Cursor_getNumArguments(callee);
    return skipped < 0 || argument < skipped ? clang_getNullCursor()
                                             : clang_Cursor_getArgument(callee, (unsigned)(argument - skipped));
}

static bool is_function(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_ConversionFunction;
}

static bool is_template(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization || cursor.kind == CXCursor_TypeAliasTemplateDecl;
}

static Function *find_function(Walk *walk, CXCursor cursor, bool *is_new) {
    cursor = clang_getCanonicalCursor(cursor);
    for (size_t i = walk->function_count; i-- > 0;)
        if (clang_equalCursors(walk->functions[i]->cursor, cursor))
            return walk->functions[i];
    Function *function = ARENA_NEW(walk->arena, Function);
    function->cursor = cursor;
    *ARENA_PUSH(walk->arena, walk->functions, walk->function_count) = function;
    *is_new = true;
    return function;
}

static void walk_function(Walk *walk, CXCursor cursor, Function *function) {
    Function *outer = walk->function;
    walk->function = function;
    function->threadgroup_bytes = 0;
    function->is_entry |= describe_stage(walk->source, cursor, &function->stage);
    clang_visitChildren(cursor, visit, walk);
    walk->function = outer;
}

static void record_call(Walk *walk, CXCursor call) {
    CXCursor callee = clang_getCursorReferenced(call);
    if (!walk->function || !is_function(callee) || clang_CXXMethod_isDefaulted(callee))
        return;
    Call record = {0};
    bool is_new = false;
    if (cursor_is_in_source(callee)) {
        record.callee = find_function(walk, callee, &is_new);
    } else {
        record.stages = cursor_annotation(walk->arena, callee, "only ");
        if (!record.stages)
            return;
        record.name = cursor_name(walk->arena, callee);
    }
    record.offset = cursor_offset(walk->source, call);
    *ARENA_PUSH(walk->arena, walk->function->calls, walk->function->call_count) = record;
    // libclang lists no instances of templates, so each is walked at its first call.
    if (is_new && !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(callee)))
        walk_function(walk, callee, record.callee);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    Walk *walk = data;
    // Instances of the library's templates turn up among the unit's own declarations.
    if (clang_CXXMethod_isDefaulted(cursor) ||
        (parent.kind == CXCursor_TranslationUnit && !cursor_is_in_source(cursor)))
        return CXChildVisit_Continue;
    if (clang_isDeclaration(cursor.kind) && clang_Cursor_hasAttrs(cursor))
        check_attribute_placement(walk->source, cursor, parent);
    check_language(walk, cursor);
    check_spaces(walk, cursor);
    check_availability(walk, cursor);

    if (is_template(cursor) && !walk->in_template) {
        walk->in_template = true;
        clang_visitChildren(cursor, visit, walk);
        walk->in_template = false;
        return CXChildVisit_Continue;
    }
    if (walk->in_template)
        return CXChildVisit_Recurse;

    check_storage(walk, cursor);
    if (walk->has_borrowed_spaces)
        check_borrowed_spaces(walk, cursor);
    check_constants(walk, cursor);
    check_conversion(walk, cursor, parent);
    if (cursor.kind == CXCursor_CallExpr)
        record_call(walk, cursor);
    if (cursor.kind == CXCursor_ArraySubscriptExpr)
        cursor_note_subscript(walk->source, cursor);
    if (!is_function(cursor))
        return CXChildVisit_Recurse;
    bool is_new = false;
    walk_function(walk, cursor, find_function(walk, cursor, &is_new));
    return CXChildVisit_Continue;
}

void check_code(Describer *describer, CXTranslationUnit unit) {
    Walk walk = {.source = describer->source, .arena = describer->source->arena, .describer = describer};
    walk.has_borrowed_spaces = uses_borrowed_spaces(walk.source);
    walk.headers = included_headers(walk.source);
    clang_visitChildren(clang_getTranslationUnitCursor(unit), visit, &walk);
    check_call_graph(&walk);
}
