// What a run needs besides the shader: memory, how it is bound, and what it should hold afterwards.
// A pipeline is read from a file (`run`) or made up (`diff`), and is the same for the Metal and Vulkan hosts.
#ifndef SIM_PIPELINE_PIPELINE_H
#define SIM_PIPELINE_PIPELINE_H

#include "pipeline/texel.h"
#include "pipeline/tracing.h"

#include <stddef.h>

// Stands for an optional number that the pipeline does not give.
#define ABSENT UINT32_MAX

typedef enum { SHAPE_BUFFER, SHAPE_1D, SHAPE_2D, SHAPE_3D, SHAPE_CUBE } Shape;

// Texels lie level by level; within a level by layer (six to a cube), then z, y and x.
// All the samples of a multisampled texel share one value.
typedef struct {
    uint32_t size[3];
    uint32_t layers, levels, samples;
} Extent;

typedef struct Buffer Buffer;

// The address of `target`, which each host writes into a buffer before the run.
typedef struct {
    size_t offset;
    Buffer *target;
} Link;

// What made-up contents have at one byte.
typedef struct {
    uint8_t kind, size; // of the Scalar that starts here; the size is 0 if none does
    bool claimed;       // the byte is part of a scalar, and not padding
    uint16_t field;     // the same for one member in all elements of the arrays around it
} PackedScalar;

struct Buffer {
    const char *name;
    size_t index; // in the pipeline's list
    Scalar scalar;
    uint32_t stride;          // of one structure, vertex or texel
    const TexelFormat *texel; // null if no pixel format fits
    Extent extent;            // of size zero unless this is a texture
    uint32_t array_size;      // an array of descriptors has this many separate buffers
    size_t size;              // of each, in bytes
    uint8_t *bytes;           // all of them, one after another; a run updates them
    PackedScalar *scalars;    // for each byte of a made-up buffer that is no texture; otherwise null
    bool holds_structures;    // it stands for acceleration structures; see structure.h
    Link *links;
    size_t link_count;
};

typedef enum { ADDRESS_REPEAT, ADDRESS_MIRROR, ADDRESS_CLAMP, ADDRESS_BORDER, ADDRESS_MIRROR_ONCE } AddressMode;
typedef enum { BORDER_TRANSPARENT_BLACK, BORDER_OPAQUE_BLACK, BORDER_OPAQUE_WHITE } BorderColor;
typedef enum { FILTER_NEAREST, FILTER_LINEAR } Filter;

// Bit 0 passes "less", bit 1 "equal" and bit 2 "greater", as in Vulkan and Metal.
typedef enum { COMPARE_NEVER = 0, COMPARE_LESS_EQUAL = 3, COMPARE_ALWAYS = 7 } Comparison;

typedef struct {
    const char *name;
    Filter min_filter, mag_filter, mip_filter;
    AddressMode address;
    const AddressMode *address_by_axis; // three modes in its place, or null; only a root signature can give them
    BorderColor border;
    float min_lod, max_lod, lod_bias;
    bool compares;
    Comparison comparison;
} Sampler;

typedef enum {
    RESOURCE_CONSTANTS,
    RESOURCE_STORAGE,
    RESOURCE_TEXTURE,
    RESOURCE_SAMPLER,
    RESOURCE_STRUCTURE
} ResourceKind;

typedef struct {
    const char *name;
    ResourceKind kind;
    bool writable;
    Shape shape; // of a texture; a typed buffer is one of SHAPE_BUFFER
    bool arrayed;
    Buffer *buffer;         // null for a sampler
    const Sampler *sampler; // for a sampler, and for a texture combined with one
    Buffer *counter;        // of an append or consume buffer, or null
    Buffer *planes[2];      // the second and third of a Y'CbCr texture, or null
    uint32_t swizzle;       // a byte for each channel: 0 itself, 1 zero, 2 one, 3 to 6 red to alpha
    float min_lod;          // for the texture's D3D12 descriptor
    uint32_t set, binding, counter_binding;
    uint32_t table; // the descriptor set that lists it, even once it has been moved to another
    uint32_t d3d_register, d3d_space, heap_index;
} Resource;

typedef enum { ROOT_CONSTANTS, ROOT_DESCRIPTOR, ROOT_TABLE } RootKind;

typedef struct {
    RootKind kind;
    Buffer *buffer; // null for a table, which takes the next descriptor set
} RootParameter;

typedef struct {
    uint32_t id;
    Scalar scalar;
    uint64_t bits;
} SpecializationConstant;

// The stages of a draw are in the order in which they run.
typedef enum {
    STAGE_COMPUTE,
    STAGE_VERTEX,
    STAGE_CONTROL,
    STAGE_EVALUATION,
    STAGE_GEOMETRY,
    STAGE_TASK,
    STAGE_MESH,
    STAGE_FRAGMENT,
    STAGE_COUNT,
} Stage;

const char *stage_name(Stage stage);

// A list of shaders has a place for each Stage, and after those one for each shader of a ray-tracing pipeline.
enum { FIRST_RAY_SHADER = STAGE_COUNT, MAX_SHADERS = FIRST_RAY_SHADER + MAX_RAY_SHADERS };

typedef struct {
    bool present;
    const char *entry; // or null for the only one
    SpecializationConstant *constants;
    size_t constant_count;
    const char *local_root_signature; // as HLSL text, or null
} PipelineShader;

typedef struct {
    const char *name;
    Scalar scalar;
    uint32_t channels, offset;
    // Only an object function, which fetches for itself, is given these.
    const TexelFormat *format; // in place of the scalar and the channels, or null
    bool per_instance;
} VertexAttribute;

typedef enum {
    TOPOLOGY_TRIANGLE_LIST,
    TOPOLOGY_TRIANGLE_STRIP,
    TOPOLOGY_POINT_LIST,
    TOPOLOGY_PATCH_LIST,
    TOPOLOGY_LINE_LIST,
    TOPOLOGY_LINE_STRIP,
    // Metal lacks the rest, which so need a geometry shader or transform feedback.
    TOPOLOGY_TRIANGLE_FAN,
    TOPOLOGY_LINE_LIST_ADJACENCY,
    TOPOLOGY_LINE_STRIP_ADJACENCY,
    TOPOLOGY_TRIANGLE_LIST_ADJACENCY,
    TOPOLOGY_TRIANGLE_STRIP_ADJACENCY,
    TOPOLOGY_COUNT,
} Topology;

typedef struct {
    uint32_t vulkan;   // the VkPrimitiveTopology
    uint32_t vertices; // that a geometry shader gets for each primitive
    uint32_t corners;  // those of them that are drawn
    uint32_t step;     // the vertices that one more primitive takes
} TopologyInfo;

extern const TopologyInfo topologies[TOPOLOGY_COUNT];

enum { MAX_RENDER_TARGETS = 8, MAX_PATCH_POINTS = 32, MAX_VIEWPORTS = 16, MAX_STREAMS = 4 };

// In pixels from the upper left. It is its own scissor rectangle.
typedef struct {
    uint32_t origin[2], size[2];
} Viewport;

// What transform feedback has done so far.
typedef struct {
    uint32_t offsets[MAX_STREAMS];   // in each buffer, of its next vertex
    uint32_t generated[MAX_STREAMS]; // primitives of each stream
    uint32_t written[MAX_STREAMS];   // those of them that had room
} FeedbackCounts;

typedef struct {
    Buffer *vertices;            // or null
    VertexAttribute *attributes; // by location
    size_t attribute_count;
    Topology topology;
    uint32_t patch_size;                   // the vertices of each patch
    Buffer *indices;                       // of 16 or 32 bits, or null
    uint32_t vertex_count, instance_count; // with indices, the first counts those
    uint32_t first_vertex, first_instance; // the first is added to each index
    uint32_t first_view, view_count;       // view n goes to layer n; without multiview both are 0
    Buffer *targets[MAX_RENDER_TARGETS];
    size_t target_count;
    Buffer *depth;   // or null
    Buffer *stencil; // in place of the depth buffer, or null; each fragment replaces what it holds

    const Viewport *viewports; // without any, one covers the targets
    size_t viewport_count;
    Buffer *feedback[MAX_STREAMS]; // each may be null
    Buffer *feedback_counts;       // holds FeedbackCounts; null if transform feedback is off
} Drawing;

// The vertex at a position of the draw, counted from the first vertex.
uint32_t drawing_index(const Drawing *drawing, uint32_t position);
uint32_t drawing_highest_index(const Drawing *drawing);
// Whether the buffer holds colours, depths or stencil values of the draw.
bool drawing_has_target(const Drawing *drawing, const Buffer *buffer);
// Whether transform feedback writes the buffer.
bool drawing_has_feedback(const Drawing *drawing, const Buffer *buffer);
// One without multiview.
uint32_t drawing_views(const Drawing *drawing);

typedef enum { RULE_EXACT, RULE_ULP, RULE_EPSILON } Rule;

typedef struct {
    const char *name;
    Rule rule;
    const Buffer *actual, *expected;
    uint64_t ulps;
    double epsilon, zero_tolerance;
    bool keeps_denormals;
} Expectation;

typedef struct {
    PipelineShader shaders[MAX_SHADERS];
    Buffer **buffers;
    size_t buffer_count;
    Sampler *samplers;
    size_t sampler_count;
    Resource *resources;
    size_t resource_count;
    uint32_t set_count;
    RootParameter *root_parameters;
    size_t root_parameter_count;
    Buffer *push_constants;  // or null
    uint32_t group_count[3]; // of a dispatch, of the tasks or meshes of a draw, or of rays
    Tracing tracing;
    Drawing drawing;
    Expectation *expectations;
    size_t expectation_count;
} Pipeline;

// Reads a pipeline file. A mistake is reported with its line and key, and ends the process with status 2.
Pipeline *pipeline_read(const char *path);

Pipeline *pipeline_create(void);

// Adds `array_size` zeroed buffers of `size` bytes under one name.
Buffer *pipeline_add_buffer(Pipeline *pipeline, const char *name, Scalar scalar, size_t size, uint32_t array_size);

// Adds a resource that has no binding yet. The pointer holds until the next one is added.
Resource *pipeline_add_resource(Pipeline *pipeline, const char *name, ResourceKind kind);

Buffer *pipeline_find_buffer(const Pipeline *pipeline, const char *name);

// Finds what can serve as `kind` at a Vulkan binding, heap entries aside: a combined texture is also a sampler, and a
// counter is a storage buffer. Where several share the binding, `name` and then `writable` choose. Returns null if
// nothing fits.
const Resource *pipeline_find_resource(const Pipeline *pipeline, uint32_t set, uint32_t binding, ResourceKind kind,
                                       const char *name, bool writable);

// The contents of all buffers as one block, to repeat a run or to compare two.
size_t pipeline_state_size(const Pipeline *pipeline);
void pipeline_save(const Pipeline *pipeline, uint8_t *state);
void pipeline_restore(const Pipeline *pipeline, const uint8_t *state);

uint8_t *buffer_element(const Buffer *buffer, uint32_t element);

// Takes over the contents that a host's copy has after a run. The addresses of links are left out.
void buffer_update(const Buffer *buffer, uint32_t element, const void *contents);

// The size that the buffer has when bound as constants: padded with zeros to whole 16-byte rows.
size_t buffer_constant_size(const Buffer *buffer);

const char *resource_kind_name(ResourceKind kind);

// How many descriptors an unsized array gets. A shorter list of buffers, or one sampler, repeats to fill an array.
uint32_t descriptor_array_length(const Resource *resource);

uint32_t extent_level_size(const Extent *extent, uint32_t level, int axis);

// The number of texels before a level. Level `levels` gives the total.
size_t extent_level_start(const Extent *extent, uint32_t level);

#endif
