// What a SPIR-V module declares. The Vulkan side reads this for itself, so that a mistake in smelt's reflection
// cannot reach both sides of a comparison.
#ifndef SIM_SPIRV_MODULE_H
#define SIM_SPIRV_MODULE_H

#include "pipeline/pipeline.h"

typedef enum {
    STORAGE_UNIFORM_CONSTANT = 0,
    STORAGE_INPUT = 1,
    STORAGE_UNIFORM = 2,
    STORAGE_OUTPUT = 3,
    STORAGE_WORKGROUP = 4,
    STORAGE_PRIVATE = 6,
    STORAGE_FUNCTION = 7,
    STORAGE_PUSH_CONSTANT = 9,
    STORAGE_BUFFER = 12,
    STORAGE_CALLABLE_DATA = 5328,
    STORAGE_INCOMING_CALLABLE_DATA = 5329,
    STORAGE_RAY_PAYLOAD = 5338,
    STORAGE_HIT_ATTRIBUTE = 5339,
    STORAGE_INCOMING_RAY_PAYLOAD = 5342,
    STORAGE_SHADER_RECORD = 5343,
    STORAGE_PHYSICAL = 5349,
    STORAGE_PAYLOAD = 5402,
} SpirvStorage;

typedef enum {
    MODEL_VERTEX = 0,
    MODEL_CONTROL = 1,
    MODEL_EVALUATION = 2,
    MODEL_GEOMETRY = 3,
    MODEL_FRAGMENT = 4,
    MODEL_COMPUTE = 5,
    MODEL_RAY_GENERATION = 5313,
    MODEL_TASK = 5364,
    MODEL_MESH = 5365,
} SpirvModel;

typedef enum {
    MODE_INVOCATIONS = 0,
    MODE_EQUAL_SPACING = 1,
    MODE_FRACTIONAL_EVEN = 2,
    MODE_FRACTIONAL_ODD = 3,
    MODE_CLOCKWISE = 4,
    MODE_COUNTERCLOCKWISE = 5,
    MODE_POINTS = 10,
    MODE_FEEDBACK = 11,
    MODE_DEPTH_GREATER = 14,
    MODE_DEPTH_LESS = 15,
    MODE_DEPTH_UNCHANGED = 16,
    MODE_LOCAL_SIZE = 17,
    MODE_INPUT_POINTS = 19,
    MODE_INPUT_LINES = 20,
    MODE_INPUT_LINES_ADJACENCY = 21,
    MODE_TRIANGLES = 22,
    MODE_INPUT_TRIANGLES_ADJACENCY = 23,
    MODE_QUADS = 24,
    MODE_ISOLINES = 25,
    MODE_OUTPUT_VERTICES = 26,
    MODE_OUTPUT_POINTS = 27,
    MODE_OUTPUT_LINE_STRIP = 28,
    MODE_LOCAL_SIZE_ID = 38,
    MODE_OUTPUT_PRIMITIVES = 5270,
} SpirvMode;

typedef struct {
    uint32_t mode, value; // its first operand, or 0
} SpirvSetting;

// Numbers that are not given are ABSENT.
typedef struct {
    const char *name; // or ""
    uint32_t set, binding, location, component, index, built_in, constant_id, input_attachment;
    uint32_t offset, array_stride, matrix_stride;
    uint32_t stream, feedback_buffer, feedback_stride;
    bool row_major, non_writable, flat, block, buffer_block, patch, per_primitive;
} SpirvDecorations;

typedef enum {
    SPIRV_OTHER,
    SPIRV_SCALAR,
    SPIRV_VECTOR,
    SPIRV_MATRIX,
    SPIRV_ARRAY,
    SPIRV_STRUCT,
    SPIRV_POINTER,
    SPIRV_IMAGE,
    SPIRV_SAMPLER,
    SPIRV_COMBINED, // its element is the image
    SPIRV_ACCELERATION_STRUCTURE,
} SpirvKind;

typedef struct SpirvType SpirvType;

typedef struct {
    const SpirvType *type;
    SpirvDecorations decorations;
} SpirvMember;

struct SpirvType {
    SpirvKind kind;
    SpirvDecorations decorations;
    Scalar scalar;            // of a scalar, vector, matrix or image
    const SpirvType *element; // component, column, element or pointee
    uint32_t count;           // of elements or members; 0 for a runtime array
    SpirvMember *members;

    Shape shape; // this and the rest describe an image
    bool arrayed, multisampled, depth, storage, subpass;
    uint32_t format;
};

typedef struct {
    uint32_t id;
    bool in_interface; // the entry point lists it
    SpirvStorage storage;
    const SpirvType *type; // of the value
    SpirvDecorations decorations;
    bool used; // by the entry point, or a function that it reaches
    bool initialized;
    uint32_t least_length; // that an array needs for the constant indices into it
    bool compared;         // the image or sampler takes part in a depth comparison
} SpirvVariable;

typedef struct {
    const uint32_t *words;
    size_t word_count;
    const char *entry;
    uint32_t model;
    uint32_t group_size[3];
    bool names_1d_level; // it may ask for a level of a 1D image other than the first
    bool asks_subgroup;  // it has an operation among the lanes of a subgroup, and not just those of a quad
    SpirvSetting *modes; // of the entry point
    size_t mode_count;
    uint32_t *capabilities;
    size_t capability_count;
    SpirvVariable **variables; // the global ones
    size_t variable_count;
} SpirvModule;

bool spirv_is_module(const void *bytes, size_t size);

// Reads the declarations with the shader's specialization constants applied, for its entry point or else the first.
// A malformed module ends the process.
const SpirvModule *spirv_read(const char *path, const void *bytes, size_t size, const PipelineShader *shader);

// STAGE_COUNT for a stage that Metal lacks.
Stage spirv_stage(const SpirvModule *module);
// RAY_STAGE_COUNT for an execution model that is not of a ray-tracing pipeline.
RayStage spirv_ray_stage(uint32_t model);
// The first operand of an execution mode, or 0 if it has none; ABSENT if the entry point lacks the mode.
uint32_t spirv_mode(const SpirvModule *module, SpirvMode mode);

bool spirv_has_capability(const SpirvModule *module, uint32_t first, uint32_t last);
bool spirv_uses_subgroups(const SpirvModule *module);

// A variable as a descriptor, or an array of them.
typedef struct {
    ResourceKind kind;
    const SpirvType *type; // the block, image or sampler
    uint32_t count;        // 0 for an unsized array
    bool writable, combined;
} SpirvDescriptor;

// Returns false if the variable is no buffer, texture, sampler or acceleration structure in a descriptor set.
bool spirv_descriptor(const SpirvVariable *variable, SpirvDescriptor *descriptor);

#endif
