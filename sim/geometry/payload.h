// The payload that a task shader hands to its meshes. A table holds its scalars one after another, as they are
// declared.
#ifndef SIM_GEOMETRY_PAYLOAD_H
#define SIM_GEOMETRY_PAYLOAD_H

#include "draw/ports.h"
#include "draw/table.h"

// `type` is the payload's in the MSL, and `section` says what the SPIR-V has.
void payload_read(const MslType *type, const Section *section, const uint8_t *bytes, Word *item);
void payload_write(const MslType *type, const Section *section, const Word *item, uint8_t *bytes);

#endif
