// Checks attributes one declaration at a time, against the table.
#include "check/attributes.h"

#include "base/text.h"
#include "front/cursor.h"
#include "front/describe.h"
#include "front/diagnostics.h"

enum { FUNCTIONS = (OTHER_FUNCTION << 1) - KERNEL_FUNCTION, ANYWHERE = (PROGRAM_VARIABLE << 1) - 1 };

static const char *place_name(Place place) {
    switch (place) {
    case KERNEL_INPUT: return "an input of a kernel function";
    case VERTEX_INPUT: return "an input of a vertex function";
    case PATCH_INPUT: return "an input of a post-tessellation vertex function";
    case FRAGMENT_INPUT: return "a parameter of a fragment function";
    case MESH_INPUT: return "an input of a mesh function";
    case OBJECT_INPUT: return "an input of an object function";
    case INTERSECTION_INPUT: return "an input of an intersection function";
    case VERTEX_ATTRIBUTE: return "a member of this 'stage_in' struct";
    case VERTEX_OUTPUT: return "an output of a vertex function";
    case MESH_VERTEX: return "a member of a mesh's vertex";
    case MESH_PRIMITIVE: return "a member of a mesh's primitive";
    case FRAGMENT_VARYING: return "an input of a fragment function";
    case FRAGMENT_OUTPUT: return "an output of a fragment function";
    case INTERSECTION_OUTPUT: return "an output of an intersection function";
    case BUFFER_MEMBER: return "a member of a buffer";
    case PROGRAM_VARIABLE: return "a program scope variable";
    default: return "this kind of function";
    }
}

static void check_argument(MslSource *source, const MslAttribute *attribute, const AttributeRule *rule) {
    if (rule->words && string_equals(rule->words, OPTIONAL_WORD))
        return;
    if (!rule->slots && !rule->words) {
        if (attribute->argument_count)
            report_error(source, attribute->offset, "'%s' attribute takes no arguments", attribute->name);
    } else if (!attribute->argument_count || (rule->slots && attribute->argument_count > 1)) {
        report_error(source, attribute->offset, "'%s' attribute takes one argument", attribute->name);
    } else if (attribute->is_dependent) {
        report_unless_available(source, attribute->offset, "an attribute that depends on a template", 20000, 20000);
    } else if (rule->slots && (attribute->value < 0 || attribute->value >= rule->slots)) {
        report_error(source, attribute->offset, "'%s' attribute parameter is out of bounds: must be between 0 and %d",
                     attribute->name, rule->slots - 1);
    } else if (rule->words && rule->words[0] && !string_is_one_of(attribute->argument, rule->words)) {
        report_error(source, attribute->offset, "the argument of '%s' must be one of: %s", attribute->name,
                     rule->words);
    }
}

static void check_type(MslSource *source, const MslAttribute *attribute, const AttributeRule *rule,
                       const MslType *type) {
    if (!rule->types || !type)
        return;
    const char *name = type->kind == MSL_ARRAY ? arena_format(source->arena, "%s[]", type->element->name) : type->name;
    if (!string_is_one_of(name, rule->types))
        report_error(source, attribute->offset, "type '%s' is not valid for attribute '%s'", type->name,
                     attribute->name);
}

// A clip distance may also carry the name by which a fragment function reads it, and an instance of a template
// repeats its stage.
static bool go_together(const MslAttribute *a, const MslAttribute *b) {
    if (string_equals(a->name, b->name))
        return string_equals(a->argument, b->argument);
    return string_is_one_of(a->name, "user clip_distance") && string_is_one_of(b->name, "user clip_distance");
}

const MslAttribute *check_attributes(MslSource *source, const MslAttribute *attributes, size_t count,
                                     const MslType *type, Place place) {
    const MslAttribute *of_kind[INTERPOLATION + 1] = {0};
    for (const MslAttribute *attribute = attributes; attribute != END_OF(attributes, count); attribute++) {
        const AttributeRule *rule = attribute_rule(attribute->name, place);
        if (!rule) {
            if (attribute_rule(attribute->name, ANYWHERE))
                report_error(source, attribute->offset, "'%s' attribute is not valid on %s", attribute->name,
                             place_name(place));
            continue;
        }
        check_argument(source, attribute, rule);
        check_type(source, attribute, rule, type);
        report_unless_available(source, attribute->offset,
                                arena_format(source->arena, "'%s' on %s", rule->name, place_name(place)), rule->macos,
                                rule->ios);
        const MslAttribute *earlier = of_kind[rule->kind];
        if (rule->kind != QUALIFIER && earlier && !go_together(earlier, attribute))
            report_error(source, attribute->offset, "'%s' and '%s' attributes are not compatible", earlier->name,
                         attribute->name);
        of_kind[rule->kind] = attribute;
    }
    return of_kind[ROLE];
}

static void check_program_variable(MslSource *source, const MslAttribute *attribute) {
    if (attribute_rule(attribute->name, PROGRAM_VARIABLE) || !attribute_rule(attribute->name, KERNEL_INPUT))
        check_attributes(source, attribute, 1, NULL, PROGRAM_VARIABLE);
    else
        report_unless_available(source, attribute->offset, "a built-in at program scope", 30100, 30100);
}

void check_attribute_placement(MslSource *source, CXCursor declaration, CXCursor parent) {
    size_t count = 0;
    const MslAttribute *attributes = cursor_attributes(source, declaration, &count);
    bool is_function = declaration.kind == CXCursor_FunctionDecl;
    MslStage stage = MSL_KERNEL;
    if (is_function && !describe_stage(source, declaration, &stage))
        check_attributes(source, attributes, count, NULL, OTHER_FUNCTION);
    for (const MslAttribute *attribute = attributes; attribute != END_OF(attributes, count); attribute++) {
        if (!attribute_rule(attribute->name, ANYWHERE))
            report_warning(source, attribute->offset, "unknown attribute '%s' ignored [-Wunknown-attributes]",
                           attribute->name);
        else if (declaration.kind == CXCursor_VarDecl && parent.kind != CXCursor_DeclStmt)
            check_program_variable(source, attribute);
        else if (declaration.kind == CXCursor_ParmDecl || declaration.kind == CXCursor_FieldDecl
                     ? !attribute_rule(attribute->name, ANYWHERE & ~FUNCTIONS)
                     : !is_function && declaration.kind != CXCursor_FunctionTemplate)
            report_error(source, attribute->offset, "'%s' attribute cannot be applied to this declaration",
                         attribute->name);
    }
}
