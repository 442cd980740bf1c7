/* Finds the root signature in the text of a file. */
#ifndef D3D_SIGNATURE_SOURCE_H
#define D3D_SIGNATURE_SOURCE_H

#include "base/list.h"
#include "d3d/hlsl_text.h"

typedef struct D3dSignatureSource {
    const char *text;     /* all of the file, from which lines are counted */
    LIST(D3dSpan) pieces; /* that make up the signature, in order */
    D3dSpan obstacle;     /* the first thing in it that only a preprocessor could resolve, or nulls */
    uint32_t attribute_count;
    bool is_all_of_text; /* for want of anything that looks like a signature */
    bool is_of_function; /* it is the attribute of the function that was asked for */
} D3dSignatureSource;

/* Takes the [RootSignature] attribute of the function; else the first attribute; else the first signature in strings
 * that no other macro uses; else one in a macro without quotes; else all of the text. */
D3dSignatureSource d3d_find_signature(Arena *arena, D3dSpan text, const char *function);

#endif
