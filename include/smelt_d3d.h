// D3D12-style binding, laid out as by Apple's Metal Shader Converter. SMELT_OPTION_D3D_LAYOUT turns it on, and
// docs/d3d12.md has the layouts. Enums are numbered as their D3D12 counterparts.
#include "smelt.h"

#ifndef SMELT_D3D_H
#define SMELT_D3D_H

#ifdef __cplusplus
extern "C" {
#endif

// The buffer slots of every stage.
enum { SMELT_D3D_RESOURCE_HEAP_SLOT, SMELT_D3D_SAMPLER_HEAP_SLOT, SMELT_D3D_TOP_LEVEL_SLOT };

typedef struct SmeltDescriptor {
    uint64_t address; // of a buffer; or a sampler's resource id
    uint64_t texture; // the resource id of a texture, of a typed buffer's texture, or of a counter's texture
    // Bits 0 to 31: a buffer's size in bytes, or as a float a sampler's LOD bias or a texture's minimum LOD.
    // Bits 32 to 39: a counter's texel.
    uint64_t metadata;
} SmeltDescriptor;

// ---- Registers. By default the class follows from the type, the space is the set, and the register is the binding.

typedef enum SmeltRegisterClass {
    SMELT_REGISTER_T, // shader resource views
    SMELT_REGISTER_U, // unordered access views
    SMELT_REGISTER_B, // constant buffers
    SMELT_REGISTER_S, // samplers
} SmeltRegisterClass;

// Undoes the front end's shift of a class in one space, or with SMELT_NONE in every other.
SMELT_API bool smelt_options_set_d3d_shift(SmeltOptions *options, SmeltRegisterClass register_class, uint32_t shift,
                                           uint32_t space, SmeltError *error);

// The register of a resource whose binding does not tell it. A sampler register applies only to samplers, and any
// other only to the rest.
typedef struct SmeltRegister {
    size_t struct_size;
    // The resource: by its id, unless that is 0; else by its name, unless that is NULL; else by class, set and binding.
    uint32_t spirv_id;
    const char *name;
    uint32_t set, binding;

    SmeltRegisterClass register_class;
    uint32_t number, space;
} SmeltRegister;

SMELT_API bool smelt_options_set_d3d_register(SmeltOptions *options, const SmeltRegister *placement, SmeltError *error);

// Gives the module's HLSL source, which should be preprocessed. Resources then have the registers that DXC would give
// them for D3D12, whatever their bindings are. If no root signature is set, the entry point's [RootSignature] counts.
SMELT_API bool smelt_options_set_d3d_source(SmeltOptions *options, const void *bytes, size_t size, SmeltError *error);

// Makes the unsized arrays with this binding views of a heap, which DXC's names for them do by default.
// With SMELT_NONE, it is every binding of the set.
SMELT_API bool smelt_options_add_d3d_heap(SmeltOptions *options, uint32_t set, uint32_t binding, SmeltError *error);

// ---- Root signatures. The structs inside one mirror D3D12's version 1.1, and never grow.

typedef enum SmeltVisibility {
    SMELT_VISIBILITY_ALL,
    SMELT_VISIBILITY_VERTEX,
    SMELT_VISIBILITY_HULL,
    SMELT_VISIBILITY_DOMAIN,
    SMELT_VISIBILITY_GEOMETRY,
    SMELT_VISIBILITY_PIXEL,
    SMELT_VISIBILITY_AMPLIFICATION,
    SMELT_VISIBILITY_MESH,
} SmeltVisibility;

typedef enum SmeltRootKind {
    SMELT_ROOT_TABLE,
    SMELT_ROOT_CONSTANTS,
    SMELT_ROOT_CBV,
    SMELT_ROOT_SRV,
    SMELT_ROOT_UAV,
} SmeltRootKind;

typedef struct SmeltRootRange {
    SmeltRegisterClass register_class;
    uint32_t count; // SMELT_NONE for unbounded
    uint32_t first_register, space;
    uint32_t flags;
    uint32_t offset; // in descriptors from the table's start; SMELT_NONE appends
} SmeltRootRange;

typedef struct SmeltRootParameter {
    SmeltRootKind kind;
    SmeltVisibility visibility;
    uint32_t shader_register, space; // unless it is a table
    uint32_t flags;
    uint32_t count;               // of 32-bit constants, or of ranges
    const SmeltRootRange *ranges; // of a table
} SmeltRootParameter;

// The host makes the sampler; its values are D3D12's.
typedef struct SmeltStaticSampler {
    uint32_t filter;
    uint32_t address[3];
    float mip_lod_bias;
    uint32_t max_anisotropy, comparison, border_color;
    float min_lod, max_lod;
    uint32_t shader_register, space;
    SmeltVisibility visibility;
} SmeltStaticSampler;

typedef struct SmeltRootSignature {
    size_t struct_size;
    uint32_t flags;
    uint32_t parameter_count, static_sampler_count;
    const SmeltRootParameter *parameters;
    const SmeltStaticSampler *static_samplers;
} SmeltRootSignature;

SMELT_API bool smelt_options_set_root_signature(SmeltOptions *options, const SmeltRootSignature *signature,
                                                SmeltError *error);
// Takes HLSL text: bare, as a quoted #define, or as [RootSignature] attributes, of which the compiled entry point's
// counts. Text that needs a preprocessor gives SMELT_ERROR_UNSUPPORTED. Also takes a serialized signature of version
// 1.0 to 1.2, bare or in a DXBC container.
SMELT_API bool smelt_options_parse_root_signature(SmeltOptions *options, const void *bytes, size_t size,
                                                  SmeltError *error);
// The signature so far, with appended ranges resolved; or NULL.
SMELT_API const SmeltRootSignature *smelt_options_root_signature(const SmeltOptions *options);

// ---- Reflection. SmeltResource has each resource's register and slot.

typedef enum SmeltTopLevelKind {
    SMELT_TOP_LEVEL_SRV,
    SMELT_TOP_LEVEL_UAV,
    SMELT_TOP_LEVEL_CBV,
    SMELT_TOP_LEVEL_SAMPLER,
    SMELT_TOP_LEVEL_CONSTANT,
    SMELT_TOP_LEVEL_TABLE,
} SmeltTopLevelKind;

// An entry of the top-level argument buffer: descriptors in the linear layout; with a root signature, one for each
// parameter and then one for the static samplers.
typedef struct SmeltTopLevelEntry {
    SmeltTopLevelKind kind;
    uint32_t offset, size;
    uint32_t shader_register, space; // SMELT_NONE for a table
} SmeltTopLevelEntry;

SMELT_API size_t smelt_result_top_level_count(const SmeltResult *result);
SMELT_API const SmeltTopLevelEntry *smelt_result_top_level_at(const SmeltResult *result, size_t index);

// Reflection as JSON in the converter's form. The text is built on first use.
SMELT_API const char *smelt_result_d3d_json(SmeltResult *result, SmeltError *error);

#ifdef __cplusplus
}
#endif

#endif
