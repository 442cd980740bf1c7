// What must be known at compile time: some arguments of the library, and the values of program-scope variables.
#include "base/text.h"
#include "check/walk.h"

#include <stdlib.h>

// The functions of these files are instructions of the GPU, which Apple's compiler does not evaluate.
static const char run_time_files[] = "math.h common.h geometric.h integer.h pack.h";

enum { MAX_CALL_DEPTH = 8 };

static bool evaluate(CXCursor expression, bool *is_zero) {
    CXEvalResult result = clang_Cursor_Evaluate(expression);
    if (!result)
        return false;
    CXEvalResultKind kind = clang_EvalResult_getKind(result);
    *is_zero = kind == CXEval_Int ? clang_EvalResult_getAsLongLong(result) == 0
                                  : kind == CXEval_Float && clang_EvalResult_getAsDouble(result) == 0;
    clang_EvalResult_dispose(result);
    return kind == CXEval_Int || kind == CXEval_Float;
}

// Looks through `level(...)`, and through a constant that holds one.
static bool is_constant_zero(CXCursor argument) {
    bool is_zero = false;
    while (!clang_Cursor_isNull(argument) &&
           clang_getCanonicalType(clang_getCursorType(argument)).kind == CXType_Record)
        argument = argument.kind == CXCursor_DeclRefExpr && clang_isConstQualifiedType(clang_getCursorType(argument))
                       ? clang_Cursor_getVarDeclInitializer(clang_getCursorReferenced(argument))
                       : cursor_last_child(argument);
    return clang_isExpression(argument.kind) && evaluate(argument, &is_zero) && is_zero;
}

static void check_zero_marks(Walk *walk, CXCursor call, CXCursor parameter, CXCursor argument) {
    const MslOptions *options = &walk->source->options;
    size_t count = 0;
    const char **marks = cursor_annotations(walk->arena, parameter, "zero ", &count);
    for (size_t i = 0; i < count; i++) {
        char *rest = NULL;
        unsigned long macos = strtoul(marks[i], &rest, 10);
        unsigned long ios = strtoul(rest, NULL, 10);
        if (options->version >= (options->ios ? ios : macos) || is_constant_zero(argument))
            continue;
        const char *name = cursor_name(walk->arena, call);
        if (macos == ios)
            REPORT(walk, argument, "the level in this '%s' must be the constant 0", name);
        else
            report_unless_available(walk->source, cursor_offset(walk->source, argument),
                                    arena_format(walk->arena, "a level other than the constant 0 in '%s'", name),
                                    (unsigned)macos, (unsigned)ios);
        return;
    }
}

static void check_arguments(Walk *walk, CXCursor call) {
    bool is_atomic = string_starts_with(cursor_name(walk->arena, call), "atomic_");
    for (int i = 0; i < clang_Cursor_getNumArguments(call); i++) {
        CXCursor parameter = parameter_for(call, i);
        CXCursor argument = clang_Cursor_getArgument(call, (unsigned)i);
        CXCursor type = clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(parameter)));
        bool is_order = is_atomic && string_equals(cursor_name(walk->arena, type), "memory_order");
        bool is_zero = false;
        // libclang evaluates no structs, such as a sampler's `lod_clamp`.
        bool is_marked = type.kind != CXCursor_StructDecl && cursor_annotation(walk->arena, parameter, "constant");
        if ((is_order || is_marked) && !evaluate(argument, &is_zero))
            REPORT(walk, argument, "this argument of '%s' must be known at compile time",
                   cursor_name(walk->arena, call));
        check_zero_marks(walk, call, parameter, argument);
    }
}

// The constructors that fill only the first lanes of a vector stand for a short list in braces.
static void check_braces(Walk *walk, CXCursor call, CXCursor constructor) {
    if (!cursor_annotation(walk->arena, constructor, "braces"))
        return;
    const Token *token = cursor_token(walk->source, clang_Cursor_getArgument(call, 1));
    const Token *first = cursor_token(walk->source, clang_Cursor_getArgument(call, 0));
    // The list is the innermost bracket around both arguments.
    const Token *open = token && first != token ? token->parent : NULL;
    while (open && open > first)
        open = open->parent;
    if (!open || !token_is(open, "{"))
        REPORT(walk, call, "no matching constructor for initialization of '%s'",
               describe_type(walk->describer, clang_getCursorType(call))->name);
}

typedef struct Search {
    Walk *walk;
    unsigned depth;
    const char *found;
} Search;

static enum CXChildVisitResult find_run_time_call(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Search *search = data;
    if (cursor.kind != CXCursor_CallExpr)
        return CXChildVisit_Recurse;
    CXCursor callee = clang_getCursorDefinition(cursor);
    const char *file = cursor_library_file(search->walk->arena, callee);
    if (string_is_one_of(file, run_time_files)) {
        search->found = cursor_name(search->walk->arena, callee);
    } else if (cursor_is_in_source(callee) && search->depth < MAX_CALL_DEPTH) {
        search->depth++;
        clang_visitChildren(callee, find_run_time_call, search);
        search->depth--;
    }
    return search->found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

// Apple drops a variable that nothing uses, so its initializer is judged at each use.
static void check_initializer(Walk *walk, CXCursor variable) {
    if (variable.kind != CXCursor_VarDecl || clang_Cursor_hasVarDeclGlobalStorage(variable) != 1 ||
        !cursor_is_in_source(variable))
        return;
    for (size_t i = 0; i < walk->used_constant_count; i++)
        if (clang_equalCursors(walk->used_constants[i], variable))
            return;
    *ARENA_PUSH(walk->arena, walk->used_constants, walk->used_constant_count) = variable;
    Search search = {.walk = walk};
    clang_visitChildren(variable, find_run_time_call, &search);
    if (search.found)
        REPORT(walk, variable, "cannot have global constructors: '%s' is not evaluated at compile time", search.found);
}

static enum CXChildVisitResult find_matrix_constructor(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Walk *walk = data;
    CXCursor callee = clang_getCursorReferenced(cursor);
    if (cursor.kind != CXCursor_CallExpr || callee.kind != CXCursor_Constructor ||
        !clang_Cursor_getNumArguments(cursor) ||
        describe_type(walk->describer, clang_getCursorType(cursor))->kind != MSL_MATRIX)
        return CXChildVisit_Recurse;
    REPORT(walk, cursor, "a constexpr variable cannot hold a matrix, whose constructors are not constexpr");
    return CXChildVisit_Break;
}

void check_constants(Walk *walk, CXCursor cursor) {
    if (cursor.kind == CXCursor_DeclRefExpr) {
        check_initializer(walk, clang_getCursorReferenced(cursor));
    } else if (cursor.kind == CXCursor_VarDecl && declaration_mentions(walk->source, cursor, "constexpr")) {
        clang_visitChildren(cursor, find_matrix_constructor, walk);
    } else if (cursor.kind == CXCursor_CallExpr) {
        CXCursor callee = clang_getCursorReferenced(cursor);
        if (callee.kind == CXCursor_Constructor)
            check_braces(walk, cursor, callee);
        if (!cursor_is_in_source(callee))
            check_arguments(walk, cursor);
    }
}
