/* What HLSL source says about registers. SPIR-V keeps only Vulkan's bindings, which need not be the registers. */
#ifndef D3D_DECLARATIONS_H
#define D3D_DECLARATIONS_H

#include "d3d/hlsl_text.h"
#include "smelt_d3d.h"

/* A global variable or a cbuffer. */
typedef struct D3dDeclaration {
    uint32_t order;                         /* in the source, from 1 */
    uint32_t numbers[SMELT_REGISTER_S + 1]; /* by class; SMELT_NONE where it states no register */
    uint32_t space;                         /* or SMELT_NONE */
    bool is_clear; /* false if its register is not plain, or if declarations of this name disagree */
} D3dDeclaration;

typedef struct D3dSource {
    D3dSpan text;
    Map declarations; /* by name */
} D3dSource;

/* Copies the text of a file, which should be preprocessed. Whatever it does not understand is left out. */
const D3dSource *d3d_read_source(Arena *arena, const char *bytes, size_t size);
/* Null if the source has no clear declaration of this name. */
const D3dDeclaration *d3d_find_declaration(const D3dSource *source, const char *name);

/* The name of the buffer in that of its hidden counter: X in DXC's counter.var.X and glslang's X@count. Else null. */
const char *d3d_counted_name(Arena *arena, const char *name);

#endif
