// Geometry shaders and transform feedback: what a host fills in, and the functions that it runs. docs/geometry.md has
// the steps.
#include "smelt.h"

#ifndef SMELT_GEOMETRY_H
#define SMELT_GEOMETRY_H

#ifdef __cplusplus
extern "C" {
#endif

// ---- Requests

// Some components of an output that transform feedback writes. Zero it, then set `size` and the rest.
typedef struct SmeltFeedbackRequest {
    uint32_t size; // sizeof(SmeltFeedbackRequest)
    bool is_builtin;
    uint32_t builtin; // SPIR-V's BuiltIn number
    uint32_t location;
    uint32_t component, components; // of the vector at that location, or of the built-in
    uint32_t buffer;
    uint32_t offset, stride; // in bytes
} SmeltFeedbackRequest;

// For a host that states feedback apart from the shader, as Direct3D does. Requests replace the module's decorations.
SMELT_API bool smelt_options_add_feedback_output(SmeltOptions *options, const SmeltFeedbackRequest *request,
                                                 SmeltError *error);

// ---- What the host puts in buffers

// Numbered as VkPrimitiveTopology.
typedef enum SmeltTopology {
    SMELT_TOPOLOGY_POINTS,
    SMELT_TOPOLOGY_LINES,
    SMELT_TOPOLOGY_LINE_STRIP,
    SMELT_TOPOLOGY_TRIANGLES,
    SMELT_TOPOLOGY_TRIANGLE_STRIP,
    SMELT_TOPOLOGY_TRIANGLE_FAN,
    SMELT_TOPOLOGY_LINES_ADJACENCY,
    SMELT_TOPOLOGY_LINE_STRIP_ADJACENCY,
    SMELT_TOPOLOGY_TRIANGLES_ADJACENCY,
    SMELT_TOPOLOGY_TRIANGLE_STRIP_ADJACENCY,
} SmeltTopology;

// The whole primitives that so many vertices make; 0 for an unknown topology.
SMELT_API uint32_t smelt_primitive_count(SmeltTopology topology, uint32_t vertex_count);

// The contents of the SMELT_AUX_INDIRECT_PARAMS buffer.
typedef struct SmeltDraw {
    uint32_t topology;        // SmeltTopology
    uint32_t vertex_count;    // or index count, of one instance
    uint32_t primitive_count; // of one instance
    uint32_t instance_count;
    uint32_t base_vertex, base_instance; // read by an object function
    uint32_t invocations;                // likewise: those of the geometry shader
    uint32_t patch_count;                // read by an evaluation kernel
} SmeltDraw;

enum {
    SMELT_FEEDBACK_BUFFERS = 4,    // and streams. The capture function takes buffer i at slot i.
    SMELT_FEEDBACK_STATE_SLOT = 4, // of the count and capture functions
};

// The state of transform feedback, which carries over from one draw to the next.
typedef struct SmeltFeedback {
    uint32_t size[SMELT_FEEDBACK_BUFFERS];      // of each buffer in bytes; SMELT_NONE for one that is not bound
    uint32_t offset[SMELT_FEEDBACK_BUFFERS];    // in each buffer, of its next vertex
    uint32_t generated[SMELT_FEEDBACK_BUFFERS]; // primitives of each stream
    uint32_t written[SMELT_FEEDBACK_BUFFERS];   // those of them that fitted
    uint32_t scratch[SMELT_FEEDBACK_BUFFERS];   // passes from the count function to the capture function
} SmeltFeedback;

typedef enum SmeltFetchFormat {
    SMELT_FETCH_FLOAT32,
    SMELT_FETCH_UINT32,
    SMELT_FETCH_SINT32,
    SMELT_FETCH_FLOAT16,
    SMELT_FETCH_UINT16,
    SMELT_FETCH_SINT16,
    SMELT_FETCH_UNORM16,
    SMELT_FETCH_SNORM16,
    SMELT_FETCH_UINT8,
    SMELT_FETCH_SINT8,
    SMELT_FETCH_UNORM8,
    SMELT_FETCH_SNORM8,
    SMELT_FETCH_UNORM8_BGRA,
    SMELT_FETCH_UNORM_10_10_10_2, // red lowest
    SMELT_FETCH_SNORM_10_10_10_2,
} SmeltFetchFormat;

// Where an object function finds a vertex attribute. Its SMELT_AUX_INPUT buffer is an array of these, by attribute.
typedef struct SmeltFetch {
    uint64_t address;    // on the GPU, of the first element; aligned as a component is
    uint32_t stride;     // in bytes
    uint32_t divisor;    // 0 for an element for each vertex, else the instances that share one
    uint32_t format;     // SmeltFetchFormat
    uint32_t components; // 1 to 4; the others are those of (0, 0, 0, 1)
} SmeltFetch;

// ---- Reflection

// The names are those of functions that the MSL has beside the entry point, or NULL.
typedef struct SmeltGeometryInfo {
    const char *draw_function;       // the vertex function that draws what the kernel wrote
    const char *count_function;      // the first kernel of transform feedback
    const char *capture_function;    // the second
    const char *tessellate_function; // the kernel that runs before an evaluation kernel
    uint32_t scan_threads;           // in the one threadgroup of the count or the tessellate function

    uint32_t input_vertices; // of a geometry shader's primitive: 1, 2, 3, 4 or 6; 0 in other stages
    uint32_t invocations;    // of a geometry shader; 1 in other stages

    uint32_t feedback_stride[SMELT_FEEDBACK_BUFFERS]; // of a vertex in each buffer; 0 if nothing is written to it
    uint32_t feedback_stream[SMELT_FEEDBACK_BUFFERS]; // that fills it
} SmeltGeometryInfo;

// NULL unless the result is a geometry shader, or was compiled to feed one or for transform feedback.
SMELT_API const SmeltGeometryInfo *smelt_result_geometry_info(const SmeltResult *result);

#ifdef __cplusplus
}
#endif

#endif
