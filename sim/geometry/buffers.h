// The records that kernels write to buffers and read from them. Only smelt's reflection says how those are laid out,
// so a mistake in it shows as a difference.
#ifndef SIM_GEOMETRY_BUFFERS_H
#define SIM_GEOMETRY_BUFFERS_H

#include "draw/ports.h"

// Reads the outputs of one vertex, or of one patch without its factors.
void buffer_read_outputs(const Shader *shader, SmeltRate rate, const uint8_t *bytes, Record *record);
// Writes the inputs likewise.
void buffer_write_inputs(const Shader *shader, SmeltRate rate, const Record *record, uint8_t *bytes);

// Metal's factors are halves: those of the edges, and then those inside. A quad has 4 and 2, a triangle 3 and 1.
void factors_read(bool quads, const uint8_t *bytes, Record *patch);
void factors_write(bool quads, const Record *patch, uint8_t *bytes);

// Gives each `attribute(n)` among the ports its place in a record, as a host's vertex descriptor would.
void ports_place_attributes(Ports ports, const Shader *shader);

#endif
