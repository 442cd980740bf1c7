// What the structs that pass between stages may hold.
#include "base/text.h"
#include "check/interface.h"

#include <string.h>

enum { MAX_MESH_VERTICES = 256, MAX_MESH_PRIMITIVES = 512, MAX_CLIP_DISTANCES = 8 };

static bool is_plain_value(const MslType *type) {
    return (type->kind == MSL_SCALAR || type->kind == MSL_VECTOR) && !type->packed && type->scalar != MSL_LONG &&
           type->scalar != MSL_ULONG;
}

static bool has_member_with(const MslType *type, const char *attribute) {
    for (size_t i = 0; i < type->member_count; i++)
        if (msl_attribute(&type->members[i], attribute) || has_member_with(type->members[i].type, attribute))
            return true;
    return false;
}

static void check_interpolation(MslSource *source, const MslVariable *member) {
    const MslType *type = member->type;
    for (size_t i = 0; i < member->attribute_count; i++) {
        const MslAttribute *attribute = &member->attributes[i];
        const AttributeRule *rule = attribute_rule(attribute->name, FRAGMENT_VARYING);
        if (!rule || rule->kind != INTERPOLATION)
            continue;
        if (type->kind == MSL_LIBRARY)
            report_error(source, attribute->offset, "type '%s' takes no sampling attribute", type->name);
        else if (type->scalar < MSL_HALF && !string_equals(attribute->name, "flat"))
            report_error(source, attribute->offset, "an integer can only be 'flat', and not '%s'", attribute->name);
    }
}

static bool is_valid_member_type(const MslVariable *member, Place place) {
    if (msl_attribute(member, "imageblock_data"))
        return member->type->kind == MSL_STRUCT;
    if (msl_attribute(member, "clip_distance"))
        return member->type->length <= MAX_CLIP_DISTANCES && !strchr(member->type->name, '<');
    return is_plain_value(member->type) ||
           (place == FRAGMENT_VARYING && string_is_one_of(member->type->name, "interpolant vertex_value"));
}

static void check_members(MslSource *source, const MslType *record, Place place, Claims *claims) {
    for (const MslVariable *member = record->members; member != END_OF(record->members, record->member_count);
         member++) {
        if (place == VERTEX_ATTRIBUTE && string_equals(member->type->name, "patch_control_point")) {
            check_members(source, member->type->element, place, claims);
            continue;
        }
        if (member->type->kind == MSL_STRUCT && !member->attribute_count &&
            (place & (VERTEX_OUTPUT | FRAGMENT_VARYING))) {
            report_unless_available(source, member->offset, "a struct inside a stage struct", 20300, 20300);
            check_members(source, member->type, place, claims);
            continue;
        }
        const MslAttribute *role =
            check_attributes(source, member->attributes, member->attribute_count, member->type, place);
        if (role)
            claim_role(source, claims, member, role);
        if (!is_valid_member_type(member, place))
            report_error(source, member->offset, "type '%s' is not valid for a member of the stage struct '%s'",
                         member->type->name, record->name);
        else if (!role && place == VERTEX_ATTRIBUTE)
            report_error(source, member->offset, "a member of this 'stage_in' struct must have attribute 'attribute'");
        else if (!role && (place == FRAGMENT_OUTPUT || place == INTERSECTION_OUTPUT) && record->member_count > 1)
            report_error(source, member->offset, "the output '%s' needs an attribute that says where it goes",
                         member->name);
        else
            check_interpolation(source, member);
    }
}

void check_stage_input(MslSource *source, const MslVariable *parameter, Place function_input, Claims *claims) {
    const MslType *type = parameter->type;
    if (function_input == PATCH_INPUT && string_equals(type->name, "patch_control_point"))
        type = type->element;
    if (type->kind == MSL_STRUCT && type->member_count > 0)
        check_members(source, type, function_input == FRAGMENT_INPUT ? FRAGMENT_VARYING : VERTEX_ATTRIBUTE, claims);
    else if (function_input != FRAGMENT_INPUT || !is_plain_value(type))
        report_error(source, parameter->offset,
                     "invalid type '%s' for a 'stage_in' declaration: it must be a struct with members", type->name);
}

static bool is_valid_vertex(MslSource *source, const MslType *type, Place place) {
    check_members(source, type, place, &(Claims){0});
    return string_equals(type->name, "float4") || has_member_with(type, "position");
}

static bool is_valid_fragment_result(MslSource *source, const MslEntry *entry) {
    const MslType *type = entry->result;
    check_members(source, type, FRAGMENT_OUTPUT, &(Claims){0});
    if (msl_entry_attribute(entry, "early_fragment_tests") &&
        (has_member_with(type, "depth") || has_member_with(type, "stencil")))
        report_error(source, entry->offset, "a function with 'early_fragment_tests' cannot output depth or stencil");
    return type->kind == MSL_STRUCT ? type->member_count > 0 : is_plain_value(type) && type->scalar != MSL_BOOL;
}

void check_result(MslSource *source, const MslEntry *entry) {
    const MslType *type = entry->result;
    bool valid = type->kind == MSL_VOID;
    if (entry->stage == MSL_VERTEX && !valid) {
        valid = is_valid_vertex(source, type, VERTEX_OUTPUT);
    } else if (entry->stage == MSL_FRAGMENT && !valid) {
        valid = is_valid_fragment_result(source, entry);
    } else if (entry->stage == MSL_INTERSECTION) {
        check_members(source, type, INTERSECTION_OUTPUT, &(Claims){0});
        valid = type->kind == MSL_STRUCT || string_equals(type->name, "bool");
    }
    if (!valid)
        report_error(source, entry->offset, "invalid return type '%s' for %s function", type->name,
                     msl_stage_name(entry->stage));
}

// mesh<Vertex, Primitive, vertices, primitives, topology>
void check_mesh(MslSource *source, const MslVariable *parameter) {
    const MslType *mesh = parameter->type;
    if (!is_valid_vertex(source, mesh->type_arguments[0], MESH_VERTEX))
        report_error(source, parameter->offset, "the vertex of a mesh must have a 'position'");
    const MslType *primitive = mesh->type_arguments[1];
    check_members(source, primitive, MESH_PRIMITIVE, &(Claims){0});
    if (primitive->kind != MSL_VOID && primitive->kind != MSL_STRUCT)
        report_error(source, parameter->offset, "the primitive of a mesh must be a struct or void");
    if (mesh->value_arguments[0] > MAX_MESH_VERTICES || mesh->value_arguments[1] > MAX_MESH_PRIMITIVES)
        report_error(source, parameter->offset, "a mesh has at most %d vertices and %d primitives", MAX_MESH_VERTICES,
                     MAX_MESH_PRIMITIVES);
}
