/* The passes of this phase. passes.c has their order and their contracts. */
#ifndef RESOURCE_PASSES_H
#define RESOURCE_PASSES_H

#include "resource/resources.h"

void resource_list(Shader *shader);
void resource_descriptor_heaps(Shader *shader);
void resource_descriptor_arguments(Shader *shader);
void resource_usage(Shader *shader);
void resource_image_types(Shader *shader);

#endif
