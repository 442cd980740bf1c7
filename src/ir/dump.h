/* The IR as text, for --dump. A phase may add what it keeps beside the IR. */
#ifndef IR_DUMP_H
#define IR_DUMP_H

#include "ir/shader.h"

void ir_dump(Shader *shader, Text *text);
void ir_dump_type(Text *text, const IrType *type);
/* Each of these writes nothing if there is none, and else starts with a space. `names` has one for each bit. */
void ir_dump_attribute(Text *text, IrAttribute attribute);
void ir_dump_bits(Text *text, uint32_t bits, const char *const *names);

#endif
