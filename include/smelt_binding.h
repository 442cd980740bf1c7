// Resource binding: where the caller wants resources, and where they ended up. docs/binding.md shows each model.
//
// A struct that the caller fills in starts with its own size, so that later releases can add members.
#include "smelt.h"

#ifndef SMELT_BINDING_H
#define SMELT_BINDING_H

#ifdef __cplusplus
extern "C" {
#endif

// Push constants count as binding 0 of this set.
#define SMELT_PUSH_CONSTANT_SET UINT32_MAX
// Bindings that stand for a set's swizzle buffer, its size buffer and its argument buffer.
#define SMELT_SWIZZLE_BUFFER_BINDING (UINT32_MAX - 1)
#define SMELT_SIZE_BUFFER_BINDING (UINT32_MAX - 2)
#define SMELT_ARGUMENT_BUFFER_BINDING (UINT32_MAX - 3)

// ---- Requests. Those that no resource matches are harmless; of two for one binding, the later counts.

// What a binding of the set layout holds. Only padded argument buffers need to know.
typedef enum SmeltBindingContent {
    SMELT_CONTENT_UNKNOWN,
    SMELT_CONTENT_BUFFER,
    SMELT_CONTENT_TEXTURE,
    SMELT_CONTENT_SAMPLER,
    SMELT_CONTENT_COMBINED,
} SmeltBindingContent;

typedef struct SmeltBinding {
    size_t struct_size;
    SmeltStage stage; // SMELT_STAGE_ANY for all
    uint32_t set, binding;
    // The first Metal slot of each kind, or inside an argument buffer the first id. SMELT_NONE leaves it to smelt.
    uint32_t buffer, texture, sampler;
    uint32_t count; // the length of an unsized array; 0 leaves it unsized
    SmeltBindingContent content;
} SmeltBinding;

SMELT_API bool smelt_options_map_binding(SmeltOptions *options, const SmeltBinding *binding, SmeltError *error);

// With argument buffers on: binds a set's resources one by one all the same.
SMELT_API bool smelt_options_add_discrete_set(SmeltOptions *options, uint32_t set, SmeltError *error);
// Puts a set's argument buffer in device space instead of constant space.
SMELT_API bool smelt_options_set_device_set(SmeltOptions *options, uint32_t set, bool device, SmeltError *error);
// Adds word `index` of the dynamic offsets buffer to a buffer's address; an array takes one word for each element.
// This and the next apply only inside argument buffers.
SMELT_API bool smelt_options_add_dynamic_buffer(SmeltOptions *options, uint32_t set, uint32_t binding, uint32_t index,
                                                SmeltError *error);
// Stores a uniform block's bytes in the argument buffer itself.
SMELT_API bool smelt_options_add_inline_block(SmeltOptions *options, uint32_t set, uint32_t binding, SmeltError *error);

// Binds a typed buffer as a plain buffer. `format` is an SpvImageFormat, or 0 for the one that the module declares.
SMELT_API bool smelt_options_add_raw_typed_buffer(SmeltOptions *options, uint32_t set, uint32_t binding,
                                                  uint32_t format, SmeltError *error);

enum { SMELT_FILTER_NEAREST, SMELT_FILTER_LINEAR };
enum { SMELT_MIP_FILTER_NONE, SMELT_MIP_FILTER_NEAREST, SMELT_MIP_FILTER_LINEAR };
enum {
    SMELT_ADDRESS_CLAMP_TO_ZERO,
    SMELT_ADDRESS_CLAMP_TO_EDGE,
    SMELT_ADDRESS_CLAMP_TO_BORDER,
    SMELT_ADDRESS_REPEAT,
    SMELT_ADDRESS_MIRRORED_REPEAT,
};
enum {
    SMELT_COMPARE_NEVER,
    SMELT_COMPARE_LESS,
    SMELT_COMPARE_LESS_EQUAL,
    SMELT_COMPARE_GREATER,
    SMELT_COMPARE_GREATER_EQUAL,
    SMELT_COMPARE_EQUAL,
    SMELT_COMPARE_NOT_EQUAL,
    SMELT_COMPARE_ALWAYS,
};
enum { SMELT_BORDER_TRANSPARENT_BLACK, SMELT_BORDER_OPAQUE_BLACK, SMELT_BORDER_OPAQUE_WHITE };
enum { SMELT_CHROMA_444, SMELT_CHROMA_422, SMELT_CHROMA_420 };
enum { SMELT_CHROMA_COSITED_EVEN, SMELT_CHROMA_MIDPOINT };
enum {
    SMELT_SWIZZLE_IDENTITY,
    SMELT_SWIZZLE_ZERO,
    SMELT_SWIZZLE_ONE,
    SMELT_SWIZZLE_R,
    SMELT_SWIZZLE_G,
    SMELT_SWIZZLE_B,
    SMELT_SWIZZLE_A,
};
enum { SMELT_YCBCR_RGB, SMELT_YCBCR_IDENTITY, SMELT_YCBCR_BT709, SMELT_YCBCR_BT601, SMELT_YCBCR_BT2020 };
enum { SMELT_YCBCR_FULL_RANGE, SMELT_YCBCR_NARROW_RANGE };

// A sampler that is built into the MSL and takes no slot.
typedef struct SmeltSampler {
    size_t struct_size;
    bool pixel_coordinates;
    uint32_t min_filter, mag_filter; // SMELT_FILTER_
    uint32_t mip_filter;             // SMELT_MIP_FILTER_
    uint32_t address[3];             // SMELT_ADDRESS_, for s, t and r
    uint32_t border_color;           // SMELT_BORDER_
    bool compare;
    uint32_t compare_function; // SMELT_COMPARE_
    bool clamp_lod;
    float min_lod, max_lod;
    uint32_t max_anisotropy; // 0 for none

    bool ycbcr;                  // the rest describes a Y'CbCr conversion
    uint32_t planes;             // 1 to 3
    uint32_t chroma_resolution;  // SMELT_CHROMA_444 and so on
    uint32_t chroma_filter;      // SMELT_FILTER_
    uint32_t chroma_location[2]; // SMELT_CHROMA_COSITED_EVEN or _MIDPOINT, for x and y
    uint32_t swizzle[4];         // SMELT_SWIZZLE_
    uint32_t ycbcr_model;        // SMELT_YCBCR_RGB and so on
    uint32_t ycbcr_range;        // SMELT_YCBCR_FULL_RANGE or _NARROW_RANGE
    uint32_t bits_per_component;
} SmeltSampler;

// Builds in the sampler, or the sampler half of the combined sampler, with this binding or this SPIR-V id.
SMELT_API bool smelt_options_set_constexpr_sampler(SmeltOptions *options, uint32_t set, uint32_t binding,
                                                   const SmeltSampler *sampler, SmeltError *error);
SMELT_API bool smelt_options_set_constexpr_sampler_by_id(SmeltOptions *options, uint32_t spirv_id,
                                                         const SmeltSampler *sampler, SmeltError *error);

// ---- Reflection: slots

typedef struct SmeltAuxBuffer SmeltAuxBuffer;

// What the host puts in a slot. In a container, the first four take 8 bytes: a GPU address or a resource id.
typedef enum SmeltSlotKind {
    SMELT_SLOT_BUFFER,
    SMELT_SLOT_TEXTURE,
    SMELT_SLOT_SAMPLER,
    SMELT_SLOT_ACCELERATION_STRUCTURE, // as an argument, it takes a buffer index
    SMELT_SLOT_WORD,                   // a uint32
    SMELT_SLOT_INLINE,                 // the bytes of a block: an inline uniform block or root constants
    SMELT_SLOT_DESCRIPTOR,             // a 24-byte descriptor of the D3D12 layouts
} SmeltSlotKind;

// A place that the host fills: an argument of the entry point, or bytes in an auxiliary buffer.
// Element i of an array is at index + i, and at offset + i * stride.
typedef struct SmeltSlot {
    SmeltSlotKind kind;
    const SmeltAuxBuffer *container; // NULL for an argument
    uint32_t index;                  // n of [[buffer(n)]], [[texture(n)]], [[sampler(n)]] or [[id(n)]]; or SMELT_NONE
    uint32_t offset, stride;         // in the container, in bytes
    bool automatic;                  // smelt chose the index
} SmeltSlot;

// The name of the slot's argument or member in the MSL, or NULL if it has none.
SMELT_API const char *smelt_slot_name(const SmeltSlot *slot);

// ---- Reflection: auxiliary buffers, which the host makes although the module does not declare them

typedef enum SmeltAuxKind {
    SMELT_AUX_SWIZZLES,
    SMELT_AUX_INDIRECT_PARAMS,
    SMELT_AUX_OUTPUT,
    SMELT_AUX_PATCH_OUTPUT,
    SMELT_AUX_TESS_FACTORS,
    SMELT_AUX_BUFFER_SIZES,
    SMELT_AUX_VIEW_MASK,
    SMELT_AUX_DYNAMIC_OFFSETS,
    SMELT_AUX_INPUT,
    SMELT_AUX_INDICES,
    SMELT_AUX_PATCH_INPUT,
    SMELT_AUX_DRAW_ID,
    SMELT_AUX_REVERSED_DEPTH,
    SMELT_AUX_ARGUMENT_BUFFER,  // the resources of one set
    SMELT_AUX_DESCRIPTOR_ARRAY, // one unsized array outside an argument buffer
    SMELT_AUX_RESOURCE_HEAP,
    SMELT_AUX_SAMPLER_HEAP,
    SMELT_AUX_TOP_LEVEL,    // the top-level argument buffer of the D3D12 layouts
    SMELT_AUX_TABLE,        // a descriptor table of a root signature, or the table of its static samplers
    SMELT_AUX_RAY_DISPATCH, // a SmeltRayDispatch
    SMELT_AUX_RAY_RECORD,   // a record with local root arguments; `set` is the first shader with that signature
    SMELT_AUX_LOCKS,        // for 64-bit atomics: zeros at first, and then left to the shaders
} SmeltAuxKind;

enum { SMELT_LOCK_TABLE_SIZE = 16384 }; // in bytes

struct SmeltAuxBuffer {
    SmeltAuxKind kind;
    uint32_t number;       // its position in the list; a container comes before the buffers that it points to
    uint32_t set;          // the descriptor set that it serves, a table's root parameter, or SMELT_NONE
    const SmeltSlot *slot; // where to bind it
    uint32_t size;         // the bytes that its slots cover, an unsized array counting as one element; 0 if it has none
    bool device;           // declared in device space, not constant space
};

SMELT_API size_t smelt_result_aux_buffer_count(const SmeltResult *result);
SMELT_API const SmeltAuxBuffer *smelt_result_aux_buffer_at(const SmeltResult *result, size_t index);
// The first of a kind, or NULL.
SMELT_API const SmeltAuxBuffer *smelt_result_find_aux_buffer(const SmeltResult *result, SmeltAuxKind kind);

// ---- Reflection: how a buffer's contents lie in memory

typedef enum SmeltLayoutKind {
    SMELT_LAYOUT_NUMBERS, // a scalar, vector or matrix
    SMELT_LAYOUT_ARRAY,
    SMELT_LAYOUT_STRUCT,
    SMELT_LAYOUT_POINTER, // a GPU address
} SmeltLayoutKind;

typedef struct SmeltLayout {
    SmeltLayoutKind kind;
    uint32_t size;                     // up to the end of the last scalar; a runtime array counts as empty
    SmeltScalar scalar;                // of numbers
    uint32_t rows, columns;            // of numbers; a vector is one column
    bool row_major;                    // of a matrix
    uint32_t stride;                   // between an array's elements, or a matrix's columns or rows
    uint32_t count;                    // of elements (0 in a runtime array), or of members
    const struct SmeltLayout *element; // of an array
    const char *name;                  // of a struct in the module, or NULL
} SmeltLayout;

typedef struct SmeltMember {
    const char *name; // in the module, or NULL
    uint32_t offset;
    const SmeltLayout *layout;
} SmeltMember;

SMELT_API const SmeltMember *smelt_layout_member_at(const SmeltLayout *layout, size_t index);

// ---- Reflection: resources

typedef enum SmeltResourceKind {
    SMELT_RESOURCE_UNIFORM_BUFFER,
    SMELT_RESOURCE_STORAGE_BUFFER,
    SMELT_RESOURCE_PUSH_CONSTANTS,
    SMELT_RESOURCE_SAMPLED_IMAGE,
    SMELT_RESOURCE_STORAGE_IMAGE,
    SMELT_RESOURCE_COMBINED_SAMPLER,
    SMELT_RESOURCE_UNIFORM_TEXEL_BUFFER,
    SMELT_RESOURCE_STORAGE_TEXEL_BUFFER,
    SMELT_RESOURCE_INPUT_ATTACHMENT,
    SMELT_RESOURCE_SAMPLER,
    SMELT_RESOURCE_ACCELERATION_STRUCTURE,
} SmeltResourceKind;

typedef enum SmeltUse {
    SMELT_USE_READ = 1 << 0, // loaded or fetched from
    SMELT_USE_WRITE = 1 << 1,
    SMELT_USE_ATOMIC = 1 << 2,
    SMELT_USE_SAMPLE = 1 << 3,  // sampled or gathered
    SMELT_USE_COMPARE = 1 << 4, // with a depth reference
    SMELT_USE_QUERY = 1 << 5,   // asked for its size
} SmeltUse;

// Numbered as MTLTextureType.
typedef enum SmeltTextureType {
    SMELT_TEXTURE_1D,
    SMELT_TEXTURE_1D_ARRAY,
    SMELT_TEXTURE_2D,
    SMELT_TEXTURE_2D_ARRAY,
    SMELT_TEXTURE_2D_MULTISAMPLE,
    SMELT_TEXTURE_CUBE,
    SMELT_TEXTURE_CUBE_ARRAY,
    SMELT_TEXTURE_3D,
    SMELT_TEXTURE_2D_MULTISAMPLE_ARRAY,
    SMELT_TEXTURE_BUFFER,
} SmeltTextureType;

typedef struct SmeltImage {
    SmeltTextureType declared_type; // what the module declares
    SmeltTextureType type;          // what the MSL declares
    bool depth;                     // the MSL declares a depth texture
    SmeltScalar scalar;             // of the texels that the shader sees
    uint32_t format;                // the SpvImageFormat that the module or the caller states; 0 if unknown
} SmeltImage;

// A variable that the entry point uses, or that keeps its place in an argument buffer. Variables that overlap have
// equal slots.
typedef struct SmeltResource {
    const char *name; // of the variable in the module, else of its block; may be empty
    uint32_t spirv_id;
    SmeltResourceKind kind;
    uint32_t set, binding; // the binding is SMELT_NONE if the module states none
    bool is_array;
    uint32_t count; // of descriptors; 0 for an unsized array
    bool used;
    uint32_t use;              // SmeltUse bits
    const SmeltLayout *layout; // of a buffer, or NULL
    const SmeltImage *image;   // of an image or texel buffer, or NULL
    // The buffer whose hidden counter this is, or NULL. In the D3D12 layouts, the two share a descriptor.
    const struct SmeltResource *counter_of;

    // Each of these is NULL unless the host has to fill it.
    const SmeltSlot *slot;           // the resource itself; for a typed buffer that is bound raw, a buffer
    const SmeltSlot *sampler;        // the sampler of a combined sampler
    const SmeltSlot *atomic_buffer;  // the buffer behind the texture, where atomics do not go through the texture
    const SmeltSlot *planes[2];      // the second and third plane of a Y'CbCr image
    const SmeltSlot *size;           // a word: the buffer's length in bytes
    const SmeltSlot *swizzle;        // a word: a SMELT_SWIZZLE_ byte for each channel, red lowest
    const SmeltSlot *dynamic_offset; // a word: bytes to add to the buffer's address

    // In the D3D12 layouts, and for DXBC and DXIL; see smelt_d3d.h. The register is SMELT_NONE for a view of a heap.
    uint32_t d3d_class, d3d_register, d3d_space;

    // Each of these is NULL unless the shader reads it. A slot of the kind SMELT_SLOT_DESCRIPTOR is the resource's own
    // descriptor, in which docs/d3d12.md gives the value its place.
    const SmeltSlot *hit_group_offsets; // of an acceleration structure: a buffer with a uint32_t for each instance
    const SmeltSlot *lod_bias;          // of a sampler
    const SmeltSlot *min_lod;           // of a texture

    // Of a buffer: the size of its struct in Metal, with the padding at its end and one element of a runtime array.
    // Metal's validation refuses a shorter buffer, although the shader uses only `layout->size` bytes.
    uint32_t min_buffer_size;
} SmeltResource;

// In module order.
SMELT_API size_t smelt_result_resource_count(const SmeltResult *result);
SMELT_API const SmeltResource *smelt_result_resource_at(const SmeltResult *result, size_t index);

#ifdef __cplusplus
}
#endif

#endif
