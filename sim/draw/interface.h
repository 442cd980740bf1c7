// The inputs and outputs of a SPIR-V entry point, as scalars and vectors.
#ifndef SIM_DRAW_INTERFACE_H
#define SIM_DRAW_INTERFACE_H

#include "draw/record.h"
#include "spirv/module.h"

enum {
    BUILT_IN_POSITION = 0,
    BUILT_IN_POINT_SIZE = 1,
    BUILT_IN_CLIP_DISTANCE = 3,
    BUILT_IN_CULL_DISTANCE = 4,
    BUILT_IN_PRIMITIVE_ID = 7,
    BUILT_IN_INVOCATION_ID = 8,
    BUILT_IN_LAYER = 9,
    BUILT_IN_VIEWPORT = 10,
    BUILT_IN_OUTER_LEVELS = 11,
    BUILT_IN_INNER_LEVELS = 12,
    BUILT_IN_TESS_COORD = 13,
    BUILT_IN_POINT_COORD = 16,
    BUILT_IN_FRAG_DEPTH = 22,
    BUILT_IN_GROUP_COUNT = 24,
    BUILT_IN_GROUP_ID = 26,
    BUILT_IN_LOCAL_INDEX = 29,
    BUILT_IN_SUBGROUP_LANE = 41,
    BUILT_IN_VERTEX_INDEX = 42,
    BUILT_IN_INSTANCE_INDEX = 43,
    BUILT_IN_BASE_VERTEX = 4424,
    BUILT_IN_BASE_INSTANCE = 4425,
    BUILT_IN_VIEW_INDEX = 4440,
    BUILT_IN_STENCIL = 5014,
    BUILT_IN_POINT_INDICES = 5294,
    BUILT_IN_LINE_INDICES = 5295,
    BUILT_IN_TRIANGLE_INDICES = 5296,
    BUILT_IN_CULL_PRIMITIVE = 5299,
};

enum { MAX_LEAF_DEPTH = 9 };

// What a value belongs to. All that is neither of a patch nor of a primitive counts as a vertex's.
typedef enum { RATE_VERTEX, RATE_PATCH, RATE_PRIMITIVE } Rate;

typedef struct {
    const char *name;
    const SpirvVariable *variable;
    bool arrayed;                         // the variable is an array of vertices or primitives, as gl_in is
    uint32_t path[MAX_LEAF_DEPTH], depth; // the indices that lead to it, after that of such an array
    Scalar scalar;
    Scalar wide;     // if it has a size, the leaf is one such 64-bit scalar, as two unsigned words
    uint32_t length; // 1 for a scalar
    bool is_array;   // distances and tessellation levels stay whole
    Rate rate;
    uint32_t built_in, location, component, blend_index;
    uint32_t first_location; // of the variable or block member that it is part of
    uint32_t word;           // its place in a record, or ABSENT
    uint32_t stream;
    struct {
        uint32_t buffer, stride, offset; // the last is ABSENT unless it is captured
    } feedback;
} Leaf;

typedef struct {
    Leaf *items;
    size_t count;
} Leaves;

#define for_each_leaf(leaf, leaves) \
    for (Leaf *leaf = (leaves).items; leaf != END_OF((leaves).items, (leaves).count); leaf++)

// Of the inputs, the outputs or the payload.
Leaves interface_leaves(const SpirvModule *module, SpirvStorage storage);
// Those of one rate that have a place in a record.
Leaves leaves_of_rate(Leaves leaves, Rate rate);
// Or null.
const Leaf *interface_built_in(Leaves leaves, uint32_t built_in);

// By the name that it has in smelt's flags; ABSENT for any other text.
uint32_t interface_built_in_named(const char *name);

// The place in a record of a built-in, or else of a location and component; ABSENT if there is none.
uint32_t interface_word(uint32_t built_in, uint32_t location, uint32_t component);

#endif
