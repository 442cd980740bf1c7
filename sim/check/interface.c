// Entry points and function constants: their attributes and parameters, and that nothing is claimed twice.
#include "check/interface.h"

#include "base/text.h"
#include "check/rules.h"

#include <inttypes.h>

enum { MAX_CONTROL_POINTS = 32, MAX_PAYLOAD_BYTES = 16 * 1024 };

static const struct {
    Place function, input;
} places[] = {
    [MSL_KERNEL] = {KERNEL_FUNCTION, KERNEL_INPUT},
    [MSL_VERTEX] = {VERTEX_FUNCTION, VERTEX_INPUT},
    [MSL_FRAGMENT] = {FRAGMENT_FUNCTION, FRAGMENT_INPUT},
    [MSL_MESH] = {MESH_FUNCTION, MESH_INPUT},
    [MSL_OBJECT] = {OBJECT_FUNCTION, OBJECT_INPUT},
    [MSL_INTERSECTION] = {INTERSECTION_FUNCTION, INTERSECTION_INPUT},
};

// These must agree in their number of dimensions.
static const char grid_built_ins[] =
    "thread_position_in_grid thread_position_in_threadgroup threadgroup_position_in_grid "
    "threads_per_grid threads_per_threadgroup threadgroups_per_grid "
    "dispatch_threads_per_threadgroup";

typedef struct Inputs {
    const MslEntry *entry;
    Place place;
    Claims claims;
    unsigned grid_dimensions;
} Inputs;

void claim(MslSource *source, Claims *claims, const MslVariable *variable, Claim wanted) {
    if (msl_attribute(variable, "function_constant") && !string_equals(wanted.kind, "function_constant"))
        return;
    for (const Claim *taken = claims->items; taken != END_OF(claims->items, claims->count); taken++) {
        if (!string_equals(taken->kind, wanted.kind))
            continue;
        if (wanted.count == 0) {
            report_error(source, variable->offset, "declaration with attribute '%s' already specified", wanted.kind);
            return;
        }
        if (wanted.first < taken->first + taken->count && taken->first < wanted.first + wanted.count) {
            report_error(source, variable->offset, "cannot reserve '%s' resource location at index %" PRId64,
                         wanted.kind, wanted.first > taken->first ? wanted.first : taken->first);
            return;
        }
    }
    *ARENA_PUSH(source->arena, claims->items, claims->count) = wanted;
}

void claim_role(MslSource *source, Claims *claims, const MslVariable *variable, const MslAttribute *role) {
    const MslAttribute *blend_source = msl_attribute(variable, "index");
    Claim wanted = {role->name, 0, 0};
    if (string_equals(role->name, "user"))
        wanted.kind = arena_format(source->arena, "user(%s)", role->argument);
    else if (blend_source && blend_source->value > 0)
        wanted = (Claim){"color index(1)", role->value, 1};
    else if (role->value >= 0)
        wanted = (Claim){role->name, role->value, 1};
    // Each interpolation of the barycentric coordinates is an input of its own.
    if (!role->is_dependent && !string_is_one_of(role->name, "barycentric_coord clip_distance"))
        claim(source, claims, variable, wanted);
}

// Whether one of the words stands between the start of a parameter and its name.
static bool is_written_with(const MslSource *source, const MslVariable *parameter, const char *words) {
    const Token *token = source->tokens;
    while (token->kind != TOKEN_END && token->offset < parameter->offset)
        token++;
    for (token--; token->kind != TOKEN_END && !token_is_one_of(token, ", ( ; {"); token--)
        if (token_is_one_of(token, words))
            return true;
    return false;
}

static void check_payload(MslSource *source, Place place, const MslVariable *parameter) {
    bool of_ray = place == INTERSECTION_INPUT;
    if (parameter->type->space != MSL_DEVICE ||
        is_written_with(source, parameter, of_ray ? "device object_data" : "device ray_data"))
        report_error(source, parameter->offset, "a payload must be a pointer or reference to %s",
                     of_ray ? "ray_data" : "object_data");
    else if (place == MESH_INPUT && !parameter->type->read_only)
        report_error(source, parameter->offset, "the payload of a mesh function must be const");
    else if (!of_ray && parameter->type->element->size > MAX_PAYLOAD_BYTES)
        report_error(source, parameter->offset, "a payload has at most %d bytes", MAX_PAYLOAD_BYTES);
}

static void check_built_in(MslSource *source, Inputs *inputs, const MslVariable *parameter, const MslAttribute *role) {
    claim_role(source, &inputs->claims, parameter, role);
    if (string_is_one_of(role->name, grid_built_ins)) {
        if (inputs->grid_dimensions && inputs->grid_dimensions != parameter->type->rows)
            report_error(source, parameter->offset,
                         "expecting input declarations with either all scalar types or all vector types with the same "
                         "number of elements");
        inputs->grid_dimensions = parameter->type->rows;
    } else if (string_equals(role->name, "position_in_patch")) {
        bool is_quad = string_equals(msl_entry_attribute(inputs->entry, "patch")->argument, "quad");
        if (parameter->type->rows != (is_quad ? 2 : 3))
            report_error(source, parameter->offset, "'position_in_patch' must be a %s",
                         is_quad ? "float2 in a quad patch" : "float3 in a triangle patch");
    } else if (string_equals(role->name, "payload")) {
        check_payload(source, inputs->place, parameter);
    } else if (string_equals(role->name, "stage_in")) {
        check_stage_input(source, parameter, inputs->place, &inputs->claims);
    }
}

// The inputs that are known by their type alone.
static bool is_implicit_input(const MslType *type, Place place) {
    if (string_equals(type->name, "imageblock"))
        return place == KERNEL_INPUT || place == FRAGMENT_INPUT;
    return place == OBJECT_INPUT && string_equals(type->name, "mesh_grid_properties");
}

static void check_input(MslSource *source, Inputs *inputs, const MslVariable *parameter) {
    const MslType *type = parameter->type;
    unsigned errors = source->errors;
    const MslAttribute *role =
        check_attributes(source, parameter->attributes, parameter->attribute_count, type, inputs->place);
    if (source->errors > errors)
        return;
    bool is_resource =
        role ? string_is_one_of(role->name, "buffer texture sampler threadgroup") : resource_kind(type) != NULL;
    if (is_resource && type->space == MSL_DEVICE && is_written_with(source, parameter, BORROWED_SPACES))
        report_error(source, parameter->offset, "a buffer must lie in the device or constant address space");
    else if (is_resource)
        check_resource(source, parameter, role, inputs->place, &inputs->claims);
    else if (role)
        check_built_in(source, inputs, parameter, role);
    else if (type->kind == MSL_STRUCT)
        for (size_t i = 0; i < type->member_count; i++)
            check_input(source, inputs, &type->members[i]);
    else if (inputs->place == MESH_INPUT && string_equals(type->name, "mesh"))
        check_mesh(source, parameter);
    else if (!is_implicit_input(type, inputs->place))
        report_error(source, parameter->offset, "invalid type '%s' for input declaration in a %s function", type->name,
                     msl_stage_name(inputs->entry->stage));
}

static void check_entry(MslSource *source, const MslEntry *entry) {
    check_attributes(source, entry->attributes, entry->attribute_count, NULL, places[entry->stage].function);
    Inputs inputs = {.entry = entry, .place = places[entry->stage].input};
    const MslAttribute *patch = msl_entry_attribute(entry, "patch");
    if (patch && entry->stage == MSL_VERTEX) {
        inputs.place = PATCH_INPUT;
        if (patch->value > MAX_CONTROL_POINTS || (patch->argument_count < 2 && !source->options.ios))
            report_error(source, patch->offset, "'patch' needs a number of control points between 0 and %d",
                         MAX_CONTROL_POINTS);
    }
    for (size_t i = 0; i < entry->parameter_count; i++)
        check_input(source, &inputs, &entry->parameters[i]);
    check_result(source, entry);
}

// The host finds an entry point by its `host_name`, or else by its name. The instances of a template share an offset.
static void check_distinct(MslSource *source, const MslEntry *earlier, const MslEntry *entry) {
    const MslAttribute *earlier_name = msl_entry_attribute(earlier, "host_name");
    const MslAttribute *name = msl_entry_attribute(entry, "host_name");
    if (name && earlier_name && name->offset != earlier_name->offset &&
        string_equals(name->argument, earlier_name->argument))
        report_error(source, name->offset, "the host name %s is taken", name->argument);
    else if (!name && !earlier_name && entry->offset != earlier->offset &&
             string_equals(earlier->qualified_name, entry->qualified_name))
        report_error(source, entry->offset, "the entry point '%s' cannot be overloaded", entry->name);
}

void check_interface(MslSource *source, const MslModule *module) {
    for (const MslEntry *entry = module->entries; entry != END_OF(module->entries, module->entry_count); entry++) {
        check_entry(source, entry);
        for (const MslEntry *earlier = module->entries; earlier < entry; earlier++)
            check_distinct(source, earlier, entry);
    }
    Claims claims = {0};
    for (size_t i = 0; i < module->function_constant_count; i++) {
        const MslVariable *constant = &module->function_constants[i];
        const MslAttribute *attribute = msl_attribute(constant, "function_constant");
        if (constant->type->kind != MSL_SCALAR && constant->type->kind != MSL_VECTOR)
            report_error(source, constant->offset, "a function constant must be a scalar or a vector");
        claim_role(source, &claims, constant, attribute);
    }
}
