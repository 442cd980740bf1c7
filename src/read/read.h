/* From a module's words to the IR of one entry point. */
#ifndef READ_READ_H
#define READ_READ_H

#include "ir/shader.h"

/* Chooses the entry point, and reads what it can reach. */
void read_shader(Shader *shader);

#endif
