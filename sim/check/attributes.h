// What each attribute of Metal may be put on.
#ifndef SIM_CHECK_ATTRIBUTES_H
#define SIM_CHECK_ATTRIBUTES_H

#include "front/source.h"

#include <clang-c/Index.h>

typedef enum Place {
    // Parameters of entry points.
    KERNEL_INPUT = 1 << 0,
    VERTEX_INPUT = 1 << 1,
    PATCH_INPUT = 1 << 2, // of a post-tessellation vertex function
    FRAGMENT_INPUT = 1 << 3,
    MESH_INPUT = 1 << 4,
    OBJECT_INPUT = 1 << 5,
    INTERSECTION_INPUT = 1 << 6,
    // Members of structs.
    VERTEX_ATTRIBUTE = 1 << 7,
    VERTEX_OUTPUT = 1 << 8,
    MESH_VERTEX = 1 << 9,
    MESH_PRIMITIVE = 1 << 10,
    FRAGMENT_VARYING = 1 << 11,
    FRAGMENT_OUTPUT = 1 << 12,
    INTERSECTION_OUTPUT = 1 << 13,
    BUFFER_MEMBER = 1 << 14,
    // Entry points.
    KERNEL_FUNCTION = 1 << 15,
    VERTEX_FUNCTION = 1 << 16,
    FRAGMENT_FUNCTION = 1 << 17,
    MESH_FUNCTION = 1 << 18,
    OBJECT_FUNCTION = 1 << 19,
    INTERSECTION_FUNCTION = 1 << 20,
    OTHER_FUNCTION = 1 << 21,
    PROGRAM_VARIABLE = 1 << 22,
} Place;

// A role says what a variable is, and a variable has one at most. The others only qualify it.
typedef enum AttributeKind { QUALIFIER, ROLE, INTERPOLATION } AttributeKind;

typedef struct AttributeRule {
    const char *name;
    AttributeKind kind;
    unsigned places;
    const char *types; // NULL for any
    unsigned macos, ios;
    int slots;         // its argument is an index below this; zero if it takes no index
    const char *words; // or its first argument is one of these; "" for any
} AttributeRule;

#define OPTIONAL_WORD "?" // as `words`: any argument, or none

// The rule for that name in one of `places`, or NULL.
const AttributeRule *attribute_rule(const char *name, unsigned places);

// Checks the attributes for one place: whether they belong there, their type, argument and version. Returns the
// one that gives the role, or NULL.
const MslAttribute *check_attributes(MslSource *source, const MslAttribute *attributes, size_t count,
                                     const MslType *type, Place place);

// What can be said of any declaration, whether or not an entry point uses it.
void check_attribute_placement(MslSource *source, CXCursor declaration, CXCursor parent);

#endif
