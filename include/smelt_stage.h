// Stage inputs and outputs: what the caller asks of them, and what a result has. See docs/stages.md.
#include "smelt.h"

#ifndef SMELT_STAGE_H
#define SMELT_STAGE_H

#ifdef __cplusplus
extern "C" {
#endif

// How often a value changes.
typedef enum SmeltRate {
    SMELT_RATE_VERTEX, // also the rate of all that is neither of the others
    SMELT_RATE_PRIMITIVE,
    SMELT_RATE_PATCH,
} SmeltRate;

// ---- Requests

typedef enum SmeltStageFormat {
    SMELT_STAGE_FORMAT_OTHER,
    SMELT_STAGE_FORMAT_UINT8,  // a signed input reads it through an unsigned member
    SMELT_STAGE_FORMAT_UINT16, // likewise
    SMELT_STAGE_FORMAT_ANY16,
    SMELT_STAGE_FORMAT_ANY32,
} SmeltStageFormat;

// What the other side of an interface has at a location. Zero it, then set `size` and what is known.
typedef struct SmeltStageRequest {
    uint32_t size; // sizeof(SmeltStageRequest)
    uint32_t location, component;
    uint32_t components; // widens a narrower variable; for a clip or cull distance, the array's length
    SmeltStageFormat format;
    SmeltScalar scalar; // the exact type, which overrides `format`
    SmeltRate rate;
    bool is_builtin;  // `location` then gives the built-in's attribute number, where it needs one
    uint32_t builtin; // SPIR-V's BuiltIn number
} SmeltStageRequest;

// An input that the shader lacks becomes padding in a tessellation record, and an output that it lacks is added.
// A later request for the same location and component, or the same built-in, replaces the earlier one.
SMELT_API bool smelt_options_add_stage_input(SmeltOptions *options, const SmeltStageRequest *request,
                                             SmeltError *error);
SMELT_API bool smelt_options_add_stage_output(SmeltOptions *options, const SmeltStageRequest *request,
                                              SmeltError *error);

// Keeps a variable or block member out of the stage's outputs. The shader can still read and write it.
SMELT_API bool smelt_options_mask_output_location(SmeltOptions *options, uint32_t location, uint32_t component,
                                                  SmeltError *error);
SMELT_API bool smelt_options_mask_output_builtin(SmeltOptions *options, uint32_t builtin, SmeltError *error);

// The component count of a color attachment, for SMELT_OPTION_PAD_FRAGMENT_OUTPUT_COMPONENTS.
SMELT_API bool smelt_options_set_color_components(SmeltOptions *options, uint32_t location, uint32_t components,
                                                  SmeltError *error);

// Adds to both options the requests that make the outputs of one stage match the inputs of the next, or fails and
// names the variable that cannot match. For a longer pipeline, link each pair of neighbours from the first on.
SMELT_API bool smelt_link_stages(const SmeltModule *producer, SmeltOptions *producer_options,
                                 const SmeltModule *consumer, SmeltOptions *consumer_options, SmeltError *error);

// ---- Reflection

// One scalar or vector that enters or leaves the entry point, as Metal sees it. A matrix, array or struct has one for
// each location. Numbers that do not apply are SMELT_NONE, and strings NULL.
typedef struct SmeltStageVariable {
    const char *name;      // of the struct member or parameter in the MSL
    const char *attribute; // what stands between its [[ and ]]
    const char *semantic;  // from HLSL, in upper case and with its index: "TEXCOORD0"
    uint32_t spirv_id;     // of the variable; 0 for one that smelt or a request added
    uint32_t builtin;      // SPIR-V's BuiltIn number
    uint32_t location, component;
    uint32_t slot;        // n in attribute(n) or color(n)
    uint32_t blend_index; // n in index(n)
    uint32_t offset;      // in bytes, within a record that lies in a buffer
    SmeltScalar scalar;
    uint32_t components; // for a clip or cull distance that stays an array, its length
    SmeltRate rate;
    bool used; // false if the shader's code never touches it
} SmeltStageVariable;

SMELT_API size_t smelt_result_input_count(const SmeltResult *result);
SMELT_API const SmeltStageVariable *smelt_result_input_at(const SmeltResult *result, size_t index);
SMELT_API size_t smelt_result_output_count(const SmeltResult *result);
SMELT_API const SmeltStageVariable *smelt_result_output_at(const SmeltResult *result, size_t index);

// Also the values of SMELT_OPTION_PATCH_DOMAIN.
typedef enum SmeltPatchDomain { SMELT_PATCH_UNKNOWN, SMELT_PATCH_TRIANGLE, SMELT_PATCH_QUAD } SmeltPatchDomain;

typedef enum SmeltSpacing {
    SMELT_SPACING_UNKNOWN,
    SMELT_SPACING_EQUAL,
    SMELT_SPACING_FRACTIONAL_EVEN,
    SMELT_SPACING_FRACTIONAL_ODD,
} SmeltSpacing;

typedef enum SmeltWinding {
    SMELT_WINDING_UNKNOWN,
    SMELT_WINDING_CLOCKWISE,
    SMELT_WINDING_COUNTERCLOCKWISE,
} SmeltWinding;

// What a host needs to build the pipeline. All that does not apply to the stage is zero.
typedef struct SmeltStageInfo {
    bool is_kernel;              // the entry point is a compute function, whatever its stage
    bool rasterization_disabled; // a vertex function that returns nothing
    bool early_fragment_tests;
    bool per_sample; // a fragment function that runs for each sample

    // The strides of the records in the auxiliary buffers, in bytes.
    uint32_t input_stride, patch_input_stride, output_stride, patch_output_stride;
    // The threadgroup memory that a control kernel needs for each input control point, in bytes.
    uint32_t threadgroup_input_stride;

    SmeltPatchDomain domain;
    SmeltSpacing spacing;
    SmeltWinding winding;
    uint32_t control_points;              // that the control stage writes for each patch; 0 if unknown
    uint32_t max_patches_per_threadgroup; // of a control kernel; 0 for any number

    uint32_t max_vertices, max_primitives, vertices_per_primitive; // of a mesh
    uint32_t payload_size;                                         // in bytes
} SmeltStageInfo;

SMELT_API const SmeltStageInfo *smelt_result_stage_info(const SmeltResult *result);

#ifdef __cplusplus
}
#endif

#endif
