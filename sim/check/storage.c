// Where a variable may live, and what it may hold there.
#include "base/text.h"
#include "check/walk.h"

#include <string.h>

enum { MAX_THREADGROUP_BYTES = 32 * 1024 };

static bool is_matrix(const MslType *type) {
    return type->kind == MSL_MATRIX;
}

static bool is_atomic(const MslType *type) {
    return type->kind == MSL_LIBRARY && string_equals(type->name, "atomic");
}

static bool is_texture_or_sampler(const MslType *type) {
    return type->kind == MSL_LIBRARY &&
           (string_starts_with(type->name, "texture") || string_starts_with(type->name, "depth") ||
            string_equals(type->name, "sampler"));
}

// Whether the type, or one of its members or elements, passes the test.
static bool holds(const MslType *type, bool (*test)(const MslType *)) {
    for (size_t i = 0; i < type->member_count; i++)
        if (holds(type->members[i].type, test))
            return true;
    return test(type) || (type->kind == MSL_ARRAY && holds(type->element, test));
}

// Rewriting has left a typedef in the place of the variable.
static void check_threadgroup_variable(Walk *walk, CXCursor type_definition) {
    Function *function = walk->function;
    bool has_threadgroup =
        function->stage == MSL_KERNEL || function->stage == MSL_MESH || function->stage == MSL_OBJECT;
    if (!function->is_entry || !has_threadgroup)
        REPORT(walk, type_definition,
               "threadgroup variables can be declared only in kernel, mesh and object functions");
    const MslType *type = describe_type(walk->describer, clang_getTypedefDeclUnderlyingType(type_definition));
    if (holds(type, is_matrix))
        report_unless_available(walk->source, cursor_offset(walk->source, type_definition),
                                "a matrix in a threadgroup variable", 30000, 30000);
    if (holds(type, is_texture_or_sampler))
        REPORT(walk, type_definition, "a threadgroup variable cannot hold a texture or a sampler");
    function->threadgroup_bytes += type->size;
    if (function->threadgroup_bytes <= MAX_THREADGROUP_BYTES)
        return;
    // Metal refuses this when the pipeline is made, and a library may hold instances of a template that no host uses.
    bool is_instance = !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(function->cursor));
    (is_instance ? report_warning : report_error)(walk->source, cursor_offset(walk->source, type_definition),
                                                  "threadgroup memory size (%zu) exceeds the maximum allowed (%d)",
                                                  function->threadgroup_bytes, MAX_THREADGROUP_BYTES);
}

static void check_static_variable(Walk *walk, CXCursor variable, const MslType *type) {
    size_t attribute_count = 0;
    cursor_attributes(walk->source, variable, &attribute_count);
    // Samplers are constexpr wherever they stand, and a variable with an attribute is a built-in or a binding.
    if (type_space(clang_getCursorType(variable)) == MSL_CONSTANT || attribute_count ||
        string_equals(type->name, "sampler"))
        return;
    if (!walk->function)
        REPORT(walk, variable, "program scope variable must reside in constant address space");
    else if (!declaration_mentions(walk->source, variable, "constexpr"))
        REPORT(walk, variable, "variables in function scope cannot be declared static");
}

static bool holds_query_as_member(const MslType *type, bool is_member) {
    for (size_t i = 0; i < type->member_count; i++)
        if (holds_query_as_member(type->members[i].type, true))
            return true;
    if (type->kind == MSL_ARRAY) // metal::array is a struct too
        return holds_query_as_member(type->element, is_member || strstr(type->name, "array<"));
    return is_member && type->kind == MSL_LIBRARY && string_equals(type->name, "intersection_query");
}

static void check_variable(Walk *walk, CXCursor variable) {
    const MslType *type = describe_type(walk->describer, clang_getCursorType(variable));
    if (clang_Cursor_hasVarDeclGlobalStorage(variable) == 1)
        check_static_variable(walk, variable, type);
    if (holds(type, is_atomic))
        REPORT(walk, variable, "an atomic can only lie in device or threadgroup memory");
    if (holds_query_as_member(type, false))
        REPORT(walk, variable, "an intersection_query cannot be a member of a struct or of a metal::array");
}

void check_storage(Walk *walk, CXCursor cursor) {
    if (cursor.kind == CXCursor_VarDecl)
        check_variable(walk, cursor);
    else if (cursor.kind == CXCursor_ParmDecl && is_atomic(describe_type(walk->describer, clang_getCursorType(cursor))))
        REPORT(walk, cursor, "an atomic can only lie in device or threadgroup memory");
    else if (cursor.kind == CXCursor_TypedefDecl && walk->function &&
             string_starts_with(cursor_name(walk->arena, cursor), THREADGROUP_TYPEDEF))
        check_threadgroup_variable(walk, cursor);
}
