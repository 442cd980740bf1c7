// The front end: MSL text in; its interface, and a translation unit that clang compiles for the host, out.
#ifndef SIM_FRONT_MODULE_H
#define SIM_FRONT_MODULE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum MslScalar {
    MSL_BOOL,
    MSL_CHAR,
    MSL_UCHAR,
    MSL_SHORT,
    MSL_USHORT,
    MSL_INT,
    MSL_UINT,
    MSL_LONG,
    MSL_ULONG,
    MSL_HALF,
    MSL_BFLOAT,
    MSL_FLOAT,
} MslScalar;

typedef enum MslSpace { MSL_NO_SPACE, MSL_THREAD, MSL_DEVICE, MSL_CONSTANT, MSL_THREADGROUP } MslSpace;

typedef enum MslStage { MSL_KERNEL, MSL_VERTEX, MSL_FRAGMENT, MSL_MESH, MSL_OBJECT, MSL_INTERSECTION } MslStage;

typedef enum MslKind {
    MSL_VOID,
    MSL_SCALAR, // enumerations too
    MSL_VECTOR,
    MSL_MATRIX,
    MSL_ARRAY, // T[n] and metal::array
    MSL_STRUCT,
    MSL_POINTER,
    MSL_REFERENCE,
    MSL_LIBRARY, // any other class of the Metal library: texture2d, sampler, atomic, interpolant, mesh...
} MslKind;

// One attribute of a [[list]].
typedef struct MslAttribute {
    const char *name;     // "buffer"
    const char *argument; // the first argument as written, or ""
    size_t argument_count;
    int64_t value;     // the value of the last argument that is an integer expression, or -1
    bool is_dependent; // that value is unknown, as it depends on a template's parameters
    unsigned offset;   // in the source text
} MslAttribute;

typedef struct MslType MslType;

// A parameter, a struct member or a program-scope variable.
typedef struct MslVariable {
    const char *name;
    const MslType *type;
    size_t byte_offset; // of a member
    MslAttribute *attributes;
    size_t attribute_count;
    unsigned offset; // in the source text
} MslVariable;

struct MslType {
    MslKind kind;
    const char *spelling; // without outer qualifiers, valid in code that follows the translation unit
    const char *name;     // as a user writes it; for a library class the bare name, "texture2d"
    size_t size, alignment;

    MslScalar scalar;       // of a scalar, vector or matrix
    unsigned rows, columns; // 1 by 1 for a scalar, n by 1 for a vector
    bool packed;

    const MslType *element; // of an array; the pointee; the first type argument of a library class
    size_t length;          // of an array
    MslSpace space;         // of the pointee
    bool read_only;         // the pointee is const, or in the constant space

    const MslType **type_arguments; // of a library class
    size_t type_argument_count;
    int64_t *value_arguments; // its integer and enumeration arguments: a texture's access comes first
    size_t value_argument_count;

    MslVariable *members; // a struct can reach itself through pointers
    size_t member_count;
};

typedef struct MslEntry {
    const char *name;
    const char *qualified_name; // with its namespaces
    MslStage stage;
    const MslType *result;
    MslVariable *parameters;
    size_t parameter_count;
    MslAttribute *attributes;
    size_t attribute_count;
    unsigned offset;
} MslEntry;

typedef struct MslOptions {
    unsigned version; // 20300 is MSL 2.3
    bool ios;
    bool warnings_are_errors;
    bool hide_warnings;
    const char *const *preprocessor_flags; // -I and -D, each as one word
    size_t preprocessor_flag_count;
} MslOptions;

typedef struct MslSource MslSource;

typedef struct MslModule {
    MslEntry *entries;
    size_t entry_count;
    MslVariable *function_constants; // each has the attribute "function_constant"
    size_t function_constant_count;
    const MslSource *source;
} MslModule;

// The values are smelt-sim's exit statuses.
typedef enum MslStatus { MSL_ACCEPTED, MSL_REJECTED, MSL_TOOL_FAILED } MslStatus;

// Checks `text` as Metal would, prints diagnostics that name `path` on stderr, and describes it in `module`.
MslStatus msl_parse(Arena *arena, const char *path, const char *text, const MslOptions *options, MslModule *module);

const char *msl_stage_name(MslStage stage);

// The attribute of that name, or NULL.
const MslAttribute *msl_attribute(const MslVariable *variable, const char *name);
const MslAttribute *msl_entry_attribute(const MslEntry *entry, const char *name);

typedef struct MslConstantValue {
    unsigned index;
    uint64_t bits[4]; // the bit pattern of each component
} MslConstantValue;

// clang's path, then the flags that compile such a text with the precompiled library, "-x" included. The array has
// room for MSL_SPARE_ARGUMENTS more words and a NULL. Returns NULL, after saying why, if a tool is missing.
const char **msl_clang_command(Arena *arena, size_t *count);
enum { MSL_SPARE_ARGUMENTS = 32 };

#endif
