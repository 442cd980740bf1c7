#include "draw/ports.h"

#include "base/keep.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VARYING_COMPONENTS = 124 };

static const char qualifiers[] = "flat center_perspective center_no_perspective centroid_perspective "
                                 "centroid_no_perspective sample_perspective sample_no_perspective invariant shared "
                                 "function_constant raster_order_group index post_depth_coverage stage_in";

static uint32_t built_in_word(const Port *port) {
    static const struct {
        const char *role;
        uint32_t word;
    } words[] = {
        {"position", WORD_POSITION},
        {"point_size", WORD_POINT_SIZE},
        {"render_target_array_index", WORD_LAYER},
        {"clip_distance", WORD_CLIP},
        {"viewport_array_index", WORD_VIEWPORT},
        {"primitive_id", WORD_PRIMITIVE_ID},
        {"primitive_culled", WORD_CULLED},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (port_is(port, words[i].role))
            return words[i].word;
    return ABSENT;
}

static void add_ports(Ports *ports, const MslVariable *variable, size_t parameter,
                      size_t offset) { // NOLINT(misc-no-recursion)
    const MslType *type = variable->type;
    for (size_t i = 0; i < type->member_count; i++)
        add_ports(ports, &type->members[i], parameter, offset + type->members[i].byte_offset);
    bool is_wrapper = type->kind == MSL_LIBRARY && string_is_one_of(type->name, "interpolant vertex_value");
    if (!type->rows && !is_wrapper && !msl_attribute(variable, "clip_distance"))
        return;

    Port *port = KEEP_PUSH(ports->items, ports->count);
    *port = (Port){variable, "", 0, parameter, offset, is_wrapper ? type->element : type, ABSENT};
    for (const MslAttribute *attribute = variable->attributes;
         attribute != END_OF(variable->attributes, variable->attribute_count); attribute++)
        if (!string_is_one_of(attribute->name, qualifiers) && (!port->role[0] || port_is(port, "user"))) {
            port->role = attribute->name;
            port->index = attribute->value;
        }
    port->word = built_in_word(port);
}

Ports ports_of_inputs(const MslEntry *entry) {
    Ports ports = {0};
    for (size_t i = 0; i < entry->parameter_count; i++)
        add_ports(&ports, &entry->parameters[i], i, 0);
    return ports;
}

Ports ports_of_type(const MslType *type) {
    Ports ports = {0};
    MslVariable *result = KEEP(MslVariable, 1);
    *result = (MslVariable){.name = "the result", .type = type};
    add_ports(&ports, result, 0, 0);
    uint32_t distances = 0;
    for_each_port (port, ports) {
        if (!port_is(port, "clip_distance"))
            continue;
        port->word += distances;
        distances += port_length(port);
        if (distances > MAX_DISTANCES)
            stop(EXIT_FAILED, "'%s' has more than %d clip distances", type->name, MAX_DISTANCES);
    }
    return ports;
}

Ports ports_of_outputs(const MslEntry *entry) {
    Ports ports = ports_of_type(entry->result);
    // A lone value needs no attribute.
    if (ports.count == 1 && !ports.items[0].role[0]) {
        ports.items[0].role = entry->stage == MSL_VERTEX ? "position" : "color";
        ports.items[0].word = built_in_word(&ports.items[0]);
    }
    return ports;
}

const MslVariable *entry_parameter_of_class(const MslEntry *entry, const char *name) {
    for (size_t i = 0; i < entry->parameter_count; i++)
        if (entry->parameters[i].type->kind == MSL_LIBRARY && string_equals(entry->parameters[i].type->name, name))
            return &entry->parameters[i];
    return NULL;
}

bool port_is(const Port *port, const char *roles) {
    return string_is_one_of(port->role, roles);
}

Scalar port_scalar_of(const MslType *type) {
    switch (type->scalar) {
    case MSL_BOOL:
    case MSL_UCHAR: return (Scalar){SCALAR_UINT, 1};
    case MSL_CHAR: return (Scalar){SCALAR_INT, 1};
    case MSL_SHORT: return (Scalar){SCALAR_INT, 2};
    case MSL_USHORT: return (Scalar){SCALAR_UINT, 2};
    case MSL_INT: return (Scalar){SCALAR_INT, 4};
    case MSL_UINT: return (Scalar){SCALAR_UINT, 4};
    case MSL_HALF: return (Scalar){SCALAR_FLOAT, 2};
    case MSL_FLOAT: return (Scalar){SCALAR_FLOAT, 4};
    default: stop(EXIT_UNDECIDED, "the rasteriser lacks values of type %s", type->name);
    }
}

static Scalar port_scalar(const Port *port) {
    return port_scalar_of(port->value->kind == MSL_ARRAY ? port->value->element : port->value);
}

bool port_is_float(const Port *port) {
    return port_scalar(port).kind == SCALAR_FLOAT;
}

uint32_t port_length(const Port *port) {
    return port->value->kind == MSL_ARRAY ? (uint32_t)port->value->length : port->value->rows;
}

void port_load(const Port *port, const void *bytes, Word *words) {
    words_load(port_scalar(port), port_length(port), (const uint8_t *)bytes + port->offset, words);
}

void port_store(const Port *port, void *bytes, const Word *words) {
    words_store(port_scalar(port), port_length(port), (uint8_t *)bytes + port->offset, words);
}

void ports_load_record(Ports ports, const void *bytes, Record *record) {
    for_each_port (port, ports)
        if (port->word != ABSENT)
            port_load(port, bytes, &record->words[port->word]);
}

void **ports_arguments(const MslEntry *entry, void *const *resources) {
    void **arguments = KEEP(void *, entry->parameter_count);
    for (size_t i = 0; i < entry->parameter_count; i++)
        arguments[i] = resources[i] ? resources[i] : KEEP(uint8_t, entry->parameters[i].type->size);
    return arguments;
}

static bool is_varying(const Port *port) {
    return !port->role[0] || port_is(port, "user");
}

static const char *link_name(const Port *port) {
    const MslAttribute *user = msl_attribute(port->variable, "user");
    return user ? keep_format("user(%s)", user->argument) : port->variable->name;
}

static Port *find_output(Ports outputs, const char *name) {
    for_each_port (output, outputs)
        if (string_equals(link_name(output), name))
            return output;
    return NULL;
}

void ports_link(Ports outputs, Ports primitive_outputs, Ports inputs) {
    uint32_t components = 0;
    for_each_port (input, inputs) {
        if (!is_varying(input))
            continue;
        const char *name = link_name(input);
        Port *output = find_output(outputs, name);
        output = output ? output : find_output(primitive_outputs, name);
        if (!output && msl_attribute(input->variable, "function_constant"))
            continue;
        if (!output)
            stop(EXIT_FAILED, "the stages do not link: fragment input '%s' is not written by the vertex function",
                 name);
        if (!string_equals(output->value->name, input->value->name))
            stop(EXIT_FAILED,
                 "the stages do not link: fragment input '%s' is a %s, but the vertex function writes a %s", name,
                 input->value->name, output->value->name);
        if (components + port_length(input) > MAX_VARYING_COMPONENTS)
            stop(EXIT_FAILED, "the stages do not link: Metal passes at most %d components", MAX_VARYING_COMPONENTS);
        if (output->word == ABSENT)
            output->word = WORD_VARYINGS + components;
        input->word = output->word;
        components += port_length(input);
    }
}

static uint32_t word_at(unsigned long location, unsigned long component) {
    if (location >= MAX_LOCATIONS || component > 3)
        stop(EXIT_UNDECIDED, "the Vulkan driver lacks location %lu", location);
    return (uint32_t)(WORD_VARYINGS + 4 * location + component);
}

// Translators name their varyings locn2, locn2_1, clip0, cull0 and primitive_id.
static uint32_t word_named(const char *name) {
    if (string_equals(name, "primitive_id"))
        return WORD_PRIMITIVE_ID;
    char *rest = NULL;
    unsigned long number = strlen(name) > 4 && isdigit((unsigned char)name[4]) ? strtoul(name + 4, &rest, 10) : 0;
    if (rest && string_starts_with(name, "locn"))
        return word_at(number, rest[0] == '_' ? strtoul(rest + 1, NULL, 10) : 0);
    if (rest && number < MAX_DISTANCES && (string_starts_with(name, "clip") || string_starts_with(name, "cull")))
        return (uint32_t)number + (name[1] == 'l' ? WORD_CLIP : WORD_CULL);
    return ABSENT;
}

// Where the attribute is a semantic, only reflection knows the location.
static uint32_t word_reflected(const Shader *shader, const char *name) {
    bool is_input = shader->stage == STAGE_FRAGMENT;
    size_t count = (is_input ? smelt_result_input_count : smelt_result_output_count)(shader->reflection);
    for (size_t i = 0; i < count; i++) {
        const SmeltStageVariable *row =
            (is_input ? smelt_result_input_at : smelt_result_output_at)(shader->reflection, i);
        if (row->name && string_equals(row->name, name) && row->location != SMELT_NONE)
            return word_at(row->location, row->component == SMELT_NONE ? 0 : row->component);
    }
    stop(EXIT_FAILED, "%s: nothing says which location '%s' has", shader->path, name);
}

void ports_place_by_location(Ports ports, const Shader *shader) {
    for_each_port (port, ports) {
        if (!is_varying(port))
            continue;
        const MslAttribute *user = msl_attribute(port->variable, "user");
        port->word = user ? word_named(user->argument) : ABSENT;
        if (port->word == ABSENT)
            port->word = word_reflected(shader, port->variable->name);
        if (port->word + port_length(port) > RECORD_WORDS)
            stop(EXIT_FAILED, "%s: '%s' reaches past the last location", shader->path, port->variable->name);
    }
}
