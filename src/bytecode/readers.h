/* The two readers. Each sets the writer's model, defines its entry point, and fails through the arena. */
#ifndef BYTECODE_READERS_H
#define BYTECODE_READERS_H

#include "bytecode/container.h"
#include "bytecode/writer.h"

/* `program` is the part SHDR or SHEX. */
void dxbc_read(DxWriter *w, const DxBytes *container, const DxBytes *program);
/* `program` is the part DXIL. */
void dxil_read(DxWriter *w, const DxBytes *container, const DxBytes *program);

#endif
