// The inputs and outputs of an MSL entry point, and how those of the two stages meet in a vertex's record.
#ifndef SIM_DRAW_PORTS_H
#define SIM_DRAW_PORTS_H

#include "draw/record.h"
#include "host/shader.h"

// A scalar, a vector, or the array of clip distances.
typedef struct {
    const MslVariable *variable;
    const char *role;     // the attribute that says what it is; "" for a varying without one
    int64_t index;        // that attribute's number
    size_t parameter;     // of an input
    size_t offset;        // within the parameter or the result
    const MslType *value; // the type argument of an interpolant or a vertex_value; else the variable's type
    uint32_t word;        // its place in a record, or ABSENT
} Port;

typedef struct {
    Port *items;
    size_t count;
} Ports;

#define for_each_port(port, ports) \
    for (Port *port = (ports).items; port != END_OF((ports).items, (ports).count); port++)

Ports ports_of_inputs(const MslEntry *entry);
Ports ports_of_outputs(const MslEntry *entry);
// Of a control point, or of a mesh's vertex or primitive.
Ports ports_of_type(const MslType *type);

// The parameter whose type is that class of Metal's library, or null.
const MslVariable *entry_parameter_of_class(const MslEntry *entry, const char *name);

bool port_is(const Port *port, const char *roles);
bool port_is_float(const Port *port);
Scalar port_scalar_of(const MslType *type);
uint32_t port_length(const Port *port);
// `bytes` is the parameter or the result.
void port_load(const Port *port, const void *bytes, Word *words);
void port_store(const Port *port, void *bytes, const Word *words);

// Loads each port that has a place in a record.
void ports_load_record(Ports ports, const void *bytes, Record *record);

// Arguments for one lane: the bound resources, and room for all else.
void **ports_arguments(const MslEntry *entry, void *const *resources);

// Connects as Metal does when it builds a pipeline. A mismatch ends the process.
void ports_link(Ports outputs, Ports primitive_outputs, Ports inputs);
// For a stage whose partner is made up: puts each varying at the SPIR-V location that its attribute names.
void ports_place_by_location(Ports ports, const Shader *shader);

#endif
