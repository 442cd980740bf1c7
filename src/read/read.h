/* From a module's words to the IR of one entry point. */
#ifndef READ_READ_H
#define READ_READ_H

#include "ir/shader.h"

/* Chooses the entry point, and reads what it can reach. */
void read_shader(Shader *shader);

/* For later passes: these read on first use. A variable read this way does not join Shader.variables. */
IrInst *read_global(Shader *shader, uint32_t id); /* a variable or a constant */
/* The layout of a type with Offset and ArrayStride decorations, at an address of any alignment that it may need. */
const IrLayout *read_layout(Shader *shader, uint32_t type_id);

#endif
