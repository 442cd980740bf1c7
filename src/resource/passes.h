/* The passes of this phase. passes.c has their order and their contracts. */
#ifndef RESOURCE_PASSES_H
#define RESOURCE_PASSES_H

#include "ir/pass.h"
#include "resource/resources.h"

extern const IrPhase resource_phase;

void resource_list(Shader *shader);
void resource_descriptor_heaps(Shader *shader);
void resource_descriptor_arguments(Shader *shader);
void resource_usage(Shader *shader);
void resource_image_types(Shader *shader);

void resource_dump(Shader *shader, Text *text);

#endif
