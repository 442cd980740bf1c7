// What a module declares, and what one of its entry points uses of that: types, variables and members.
//
// This needs no compilation, so it also answers for shaders that Metal cannot run. It speaks in SPIR-V's terms: ids,
// and the specification's numbers for storage classes, built-ins, image dimensions and formats. For where things are in
// the MSL, see smelt_binding.h and smelt_stage.h.
//
// A name is "" where the module gives none, and a number that a decoration would give is SMELT_NONE without it.
// smelt_module.h reads the decorations that have no field here.
#include "smelt.h"

#ifndef SMELT_REFLECT_H
#define SMELT_REFLECT_H

#ifdef __cplusplus
extern "C" {
#endif

// Describes the module as it is now: later edits do not show. It owns all that the functions below return.
typedef struct SmeltReflection SmeltReflection;

// Takes the entry point by index. The module must outlive the reflection, and its allocator serves it.
SMELT_API SmeltReflection *smelt_reflect(const SmeltModule *module, size_t entry_point, SmeltError *error);
SMELT_API void smelt_reflection_destroy(SmeltReflection *reflection);

// ---- Types

typedef enum SmeltTypeKind {
    SMELT_TYPE_OTHER, // a type that has no kind below; or, with the id 0, what a broken module gave for a type
    SMELT_TYPE_VOID,
    SMELT_TYPE_NUMBERS, // a scalar, vector or matrix, also of bools
    SMELT_TYPE_ARRAY,
    SMELT_TYPE_STRUCT,
    SMELT_TYPE_POINTER,
    SMELT_TYPE_IMAGE,
    SMELT_TYPE_COMBINED_SAMPLER,
    SMELT_TYPE_SAMPLER,
    SMELT_TYPE_ACCELERATION_STRUCTURE,
    SMELT_TYPE_RAY_QUERY,
    SMELT_TYPE_COOPERATIVE_MATRIX,
    SMELT_TYPE_COOPERATIVE_VECTOR,
    SMELT_TYPE_TENSOR,
} SmeltTypeKind;

// A field that does not apply to the kind is zero. Only through a pointer can a type lead back to itself.
typedef struct SmeltType {
    const char *name;
    uint32_t spirv_id;
    SmeltTypeKind kind;
    // The element of an array, the column of a matrix, the component of a vector, image or tensor, the image of a
    // combined sampler, or the target of a pointer that has one.
    const struct SmeltType *inner;
    const struct SmeltType *without_arrays; // `float` for `float[2][3]`, and for `float` itself

    // Of numbers. A vector is one column.
    SmeltScalar scalar; // SMELT_SCALAR_NONE if it has no name there, as a float of 8 bits
    uint32_t bit_width; // of one component; 1 for a bool
    uint32_t rows, columns;

    // Of an array. A runtime array has the length 0.
    uint32_t length;    // with specialization constants at their defaults; SMELT_NONE if it cannot be worked out
    uint32_t length_id; // the constant that gives the length, or 0
    uint32_t stride;    // also of a pointer

    uint32_t member_count;  // of a struct
    uint32_t storage_class; // of a pointer

    // Of an image or a combined sampler.
    uint32_t dimension, format;
    bool depth, arrayed, multisampled;
    bool storage; // read and written without a sampler
} SmeltType;

typedef struct SmeltTypeMember {
    const char *name;
    const SmeltType *type;
    uint32_t offset;
    uint32_t matrix_stride; // of a matrix or an array of them, as is the next
    bool row_major;
    uint32_t location, builtin;
} SmeltTypeMember;

// All the module's types, in its order.
SMELT_API size_t smelt_reflection_type_count(const SmeltReflection *reflection);
SMELT_API const SmeltType *smelt_reflection_type_at(const SmeltReflection *reflection, size_t index);
// NULL if the id is not a type.
SMELT_API const SmeltType *smelt_reflection_find_type(const SmeltReflection *reflection, uint32_t spirv_id);
SMELT_API const SmeltTypeMember *smelt_type_member_at(const SmeltType *type, size_t index);

// The bytes that a struct's member takes in a buffer, or with SMELT_NONE for `member`, that the struct takes. An array
// is its length times its stride, so a runtime array is empty, and a struct ends where its last member does.
// Fails if the type is opaque, or if the module does not state an offset or a stride that the answer depends on.
SMELT_API bool smelt_type_size(const SmeltType *type, uint32_t member, uint64_t *size, SmeltError *error);

// ---- Variables

// An array has the kind of its elements, and a texel buffer is an image.
typedef enum SmeltVariableKind {
    SMELT_VARIABLE_OTHER, // private and workgroup variables, among others; the storage class tells them apart
    SMELT_VARIABLE_INPUT,
    SMELT_VARIABLE_OUTPUT,
    SMELT_VARIABLE_BUILTIN, // an input or output that is a built-in, or a block of them such as gl_PerVertex
    SMELT_VARIABLE_UNIFORM_BUFFER,
    SMELT_VARIABLE_STORAGE_BUFFER,
    SMELT_VARIABLE_PUSH_CONSTANTS,
    SMELT_VARIABLE_SAMPLED_IMAGE,
    SMELT_VARIABLE_STORAGE_IMAGE,
    SMELT_VARIABLE_COMBINED_SAMPLER,
    SMELT_VARIABLE_INPUT_ATTACHMENT,
    SMELT_VARIABLE_SAMPLER,
    SMELT_VARIABLE_ACCELERATION_STRUCTURE,
    SMELT_VARIABLE_SHADER_RECORD,
    SMELT_VARIABLE_TENSOR,
    SMELT_VARIABLE_ATOMIC_COUNTER, // OpenGL's, as is the next
    SMELT_VARIABLE_PLAIN_UNIFORM,  // a uniform outside any block
} SmeltVariableKind;

// A variable outside all functions.
typedef struct SmeltVariable {
    const char *name;
    uint32_t spirv_id;
    SmeltVariableKind kind;
    const SmeltType *type; // of what it holds; NULL for an untyped variable that does not say
    uint32_t pointer_type_id;
    uint32_t storage_class;
    uint32_t set, binding, location, builtin;

    bool in_interface; // it belongs to the entry point, used or not
    bool used;         // the entry point or a function that it calls names it, or it is an output with an initializer
    bool used_whole;   // some use does not select one member, so any of them may be read or written
} SmeltVariable;

// All the module's variables, in its order.
SMELT_API size_t smelt_reflection_variable_count(const SmeltReflection *reflection);
SMELT_API const SmeltVariable *smelt_reflection_variable_at(const SmeltReflection *reflection, size_t index);
// NULL if the id is not a variable outside all functions.
SMELT_API const SmeltVariable *smelt_reflection_find_variable(const SmeltReflection *reflection, uint32_t spirv_id);

// For a struct or an array of structs: the members that the entry point selects, in the order of their first use.
// SMELT_NONE past the last.
SMELT_API uint32_t smelt_variable_used_member_at(const SmeltVariable *variable, size_t index);

#ifdef __cplusplus
}
#endif

#endif
