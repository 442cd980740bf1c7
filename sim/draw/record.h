// What one stage hands to the next for one vertex, patch or primitive. Every value takes a 32-bit word, whatever its
// type, and has a fixed place that follows from its location or built-in.
#ifndef SIM_DRAW_RECORD_H
#define SIM_DRAW_RECORD_H

#include "pipeline/scalar.h"

enum { MAX_LOCATIONS = 32, MAX_DISTANCES = 8 };

enum {
    WORD_POSITION = 0,
    WORD_POINT_SIZE = 4,
    WORD_LAYER,
    WORD_VIEWPORT,
    WORD_PRIMITIVE_ID,
    WORD_CLIP,
    WORD_CULL = WORD_CLIP + MAX_DISTANCES,

    WORD_OUTER_LEVELS = WORD_CULL + MAX_DISTANCES, // of a patch
    WORD_INNER_LEVELS = WORD_OUTER_LEVELS + 4,
    WORD_TESS_COORD = WORD_INNER_LEVELS + 2, // of a vertex that the tessellator made: its u and v, and its patch
    WORD_PATCH = WORD_TESS_COORD + 2,
    WORD_INDICES, // of a mesh's primitive
    WORD_CULLED = WORD_INDICES + 3,
    WORD_MESH_GRID, // of a threadgroup
    WORD_PRIMITIVE_COUNT = WORD_MESH_GRID + 3,

    WORD_VARYINGS, // four for each location; or the scalars of a payload, which run on into the next records
    RECORD_WORDS = WORD_VARYINGS + 4 * MAX_LOCATIONS,
};

typedef union {
    float f;
    uint32_t u;
    int32_t i;
} Word;

typedef struct {
    Word words[RECORD_WORDS];
} Record;

// Convert `count` scalars, which follow each other in memory, to words and back.
void words_load(Scalar scalar, uint32_t count, const void *bytes, Word *words);
void words_store(Scalar scalar, uint32_t count, void *bytes, const Word *words);

#endif
