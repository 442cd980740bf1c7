/* The inputs and outputs of a stage: its signatures, and the system values.
 *
 * An element's location is its register, and its component is the first of its mask, so stages link as in Direct3D. */
#ifndef BYTECODE_STAGE_H
#define BYTECODE_STAGE_H

#include "bytecode/container.h"
#include "bytecode/writer.h"

/* Up to DX_SV_CULL_PRIMITIVE, numbered as DXIL's semantic kinds. */
typedef enum DxSystemValue {
    DX_SV_NONE,
    DX_SV_VERTEX_ID,
    DX_SV_INSTANCE_ID,
    DX_SV_POSITION,
    DX_SV_RENDER_TARGET_ARRAY_INDEX,
    DX_SV_VIEWPORT_ARRAY_INDEX,
    DX_SV_CLIP_DISTANCE,
    DX_SV_CULL_DISTANCE,
    DX_SV_OUTPUT_CONTROL_POINT_ID,
    DX_SV_DOMAIN_LOCATION,
    DX_SV_PRIMITIVE_ID,
    DX_SV_GS_INSTANCE_ID,
    DX_SV_SAMPLE_INDEX,
    DX_SV_IS_FRONT_FACE,
    DX_SV_COVERAGE,
    DX_SV_INNER_COVERAGE,
    DX_SV_TARGET,
    DX_SV_DEPTH,
    DX_SV_DEPTH_LESS_EQUAL,
    DX_SV_DEPTH_GREATER_EQUAL,
    DX_SV_STENCIL_REF,
    DX_SV_DISPATCH_THREAD_ID,
    DX_SV_GROUP_ID,
    DX_SV_GROUP_INDEX,
    DX_SV_GROUP_THREAD_ID,
    DX_SV_TESS_FACTOR,
    DX_SV_INSIDE_TESS_FACTOR,
    DX_SV_VIEW_ID,
    DX_SV_BARYCENTRICS,
    DX_SV_SHADING_RATE,
    DX_SV_CULL_PRIMITIVE,
    DX_SV_START_VERTEX_LOCATION,
    DX_SV_START_INSTANCE_LOCATION,
    DX_SV_TARGET_SAMPLES, /* what GetRenderTargetSampleCount gives */
    DX_SV_COUNT,
} DxSystemValue;

/* Numbered as in both languages. */
typedef enum DxInterpolation {
    DX_INTERPOLATION_UNDEFINED,
    DX_INTERPOLATION_CONSTANT,
    DX_INTERPOLATION_LINEAR,
    DX_INTERPOLATION_CENTROID,
    DX_INTERPOLATION_NO_PERSPECTIVE,
    DX_INTERPOLATION_NO_PERSPECTIVE_CENTROID,
    DX_INTERPOLATION_SAMPLE,
    DX_INTERPOLATION_NO_PERSPECTIVE_SAMPLE,
} DxInterpolation;

/* The part of one register that has one semantic. An array or a matrix has an element for each row. */
typedef struct DxElement {
    const char *semantic; /* without its index */
    uint32_t semantic_index;
    DxSystemValue system_value;
    uint32_t row, first_component; /* the row is the register; it is SMELT_NONE for SV_Depth and its like */
    DxType type;
    DxInterpolation interpolation; /* counts only for the inputs of a pixel shader */
    uint32_t stream;
    bool is_invariant;
    bool is_per_vertex; /* a pixel shader's input that GetAttributeAtVertex reads */

    /* Set by dx_declare_signatures. */
    struct DxSignature *signature;
    bool is_builtin;
    uint32_t variable;
    uint32_t array_index; /* of its first component, among all distances or factors of its kind */
} DxElement;

enum { DX_MOST_ELEMENTS = 512, DX_MOST_REGISTERS = 32, DX_STREAMS = 4 };

typedef struct DxSignature {
    LIST(DxElement) elements;
    uint32_t vertex_count; /* of control points, or of a mesh's vertices or primitives; 0 if it is no array */

    /* Set by dx_declare_signatures. */
    SpvStorageClass storage;
    uint32_t first_locations[DX_STREAMS];
    uint32_t arrays[DX_SV_COUNT]; /* the variables that gather the distances and the factors */
} DxSignature;

/* Zeroed but for its writer, it is ready for its signatures. */
typedef struct DxStage {
    DxWriter *writer;
    DxSignature inputs, outputs;
    DxSignature patch; /* a hull shader's outputs, a domain shader's inputs, or a mesh's outputs for each primitive */
} DxStage;

/* Fills the signatures from the container's parts, which lack the interpolation and the counts of vertices. */
void dx_read_signatures(DxStage *stage, const DxBytes *container);
/* Declares the variables, once the signatures are complete. Elements must not move afterwards. */
void dx_declare_signatures(DxStage *stage);

/* All of an element, in its type. `vertex` is a uint, and is ignored unless the signature is an array. */
DxValue dx_load_element(DxWriter *w, const DxElement *element, DxValue vertex);
/* `value` has the element's scalar type, and a component for each in `mask`, whose bit 0 is the element's first. */
void dx_store_element(DxWriter *w, const DxElement *element, DxValue vertex, uint32_t mask, DxValue value);
/* `instruction` is GlslInterpolateAtCentroid; or AtSample with a uint; or AtOffset with two ints, in 16ths of a pixel.
 */
DxValue dx_interpolate_element(DxWriter *w, const DxElement *element, uint32_t instruction, DxValue where);

/* An input that needs no element, such as the thread's id: uints, floats, or a bool for SV_IsFrontFace. */
DxValue dx_load_system_value(DxWriter *w, DxSystemValue system_value);
/* The variable of a built-in, declared at its first use. The caller adds the capability. */
uint32_t dx_builtin(DxWriter *w, SpvStorageClass storage, SpvBuiltIn builtin, uint32_t type, const char *name);

/* The execution modes of tessellation, from the numbers that both languages use. 0 leaves one out. */
void dx_set_tessellation(DxWriter *w, uint32_t domain, uint32_t partitioning, uint32_t output_primitive);
/* Likewise for a geometry shader. Returns the number of its input vertices. */
uint32_t dx_set_geometry(DxWriter *w, uint32_t input_primitive, uint32_t output_topology, uint32_t most_vertices,
                         uint32_t instances);
/* A geometry shader adds a vertex to the strip of a stream, ends that strip, or does both. */
void dx_emit_or_cut(DxWriter *w, uint32_t stream, bool emits, bool cuts);

#endif
