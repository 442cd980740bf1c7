/* Resources, and all access to them. Out of bounds, a load gives zero and a store is dropped, unless the caller has
 * turned the checks off. Nothing here starts a block. Each function fails if the resource is of the wrong shape. */
#ifndef BYTECODE_RESOURCES_H
#define BYTECODE_RESOURCES_H

#include "bytecode/operations.h"

/* Numbered as DXIL's resource kinds. */
typedef enum DxShape {
    DX_TEXTURE_1D = 1,
    DX_TEXTURE_2D,
    DX_TEXTURE_2D_MS,
    DX_TEXTURE_3D,
    DX_TEXTURE_CUBE,
    DX_TEXTURE_1D_ARRAY,
    DX_TEXTURE_2D_ARRAY,
    DX_TEXTURE_2D_MS_ARRAY,
    DX_TEXTURE_CUBE_ARRAY,
    DX_TYPED_BUFFER,
    DX_RAW_BUFFER,
    DX_STRUCTURED_BUFFER,
    DX_CONSTANT_BUFFER,
    DX_SAMPLER,
    DX_TEXTURE_BUFFER, /* a tbuffer, which is read as a typed buffer of uint4 */
    DX_ACCELERATION_STRUCTURE,
} DxShape;

enum { DX_ROW_BYTES = 16, DX_MOST_ROWS = 4096 };

/* A named part of a constant buffer. A matrix is an array of its rows or columns, and the members of a struct are
 * listed one by one. An array of structs is best given as an array of float4. */
typedef struct DxMember {
    const char *name;
    uint32_t offset; /* in bytes */
    DxType type;
    uint32_t length; /* of an array, whose elements are a row apart; else 0 */
} DxMember;

typedef struct DxResource {
    const char *name; /* if null or empty, it is named for its register */
    DxShape shape;
    SmeltRegisterClass register_class;
    uint32_t space, first_register;
    uint32_t count; /* of registers; SMELT_NONE for an unbounded array */
    bool is_heap;   /* a view of a whole descriptor heap, which needs no name, register or count */
    bool is_coherent, is_rasterizer_ordered;
    bool has_atomics, has_counter; /* only spirv-val needs to know these in advance */
    DxScalar texel;                /* of a texture or a typed buffer. Without atomics it has 16 or 32 bits. */
    uint32_t stride;               /* of a structured buffer */
    uint32_t size;                 /* of a constant buffer, in bytes; 0 if unknown */
    /* Of a constant buffer, by rising offset. Those that overlap or lie outside it are dropped. */
    LIST(DxMember) members;

    /* Set by dx_declare_resource. */
    uint32_t variable, type, counter;
    bool lacks_members; /* so it has got one that holds all rows */
} DxResource;

/* One descriptor. `index` is a uint that counts from the first register, and is ignored unless that is an array. */
typedef struct DxHandle {
    DxResource *resource;
    DxValue index;
} DxHandle;

/* ---- resources.c */

void dx_declare_resource(DxWriter *w, DxResource *resource);
uint32_t dx_handle_pointer(DxWriter *w, DxHandle handle);
/* The image, sampler or acceleration structure itself. */
uint32_t dx_load_handle(DxWriter *w, DxHandle handle);
/* Steps the hidden counter of a UAV. Gives its value before an increment, or after a decrement. */
DxValue dx_step_counter(DxWriter *w, DxHandle handle, bool increments);
/* Brackets an access. If the view is rasterizer ordered, this makes it a critical section. */
void dx_order_access(DxWriter *w, DxHandle handle, SpvOp begin_or_end);
void dx_require_shape(DxWriter *w, DxHandle handle, bool fits, const char *operation);

/* ---- constant_buffers.c */

uint32_t dx_constant_buffer_type(DxWriter *w, DxResource *resource);
/* The member that holds the byte at `offset`, or null. For a reader that wants its type, or to load all of it. */
const DxMember *dx_member_at(const DxResource *resource, uint32_t offset);
/* Loads from `offset` bytes into a row, and must stay inside that row. `row` is a uint. */
DxValue dx_load_constants(DxWriter *w, DxHandle handle, DxValue row, uint32_t offset, DxType type);

/* ---- buffers.c: raw and structured buffers */

/* A buffer is declared as an array of these. Its size counts whole ones, so three halves need shorter words. */
static inline DxScalar dx_buffer_word(const DxResource *resource) {
    return resource->stride % 4 ? DX_UINT16 : DX_UINT;
}

/* Both are uints. A raw buffer has no `element`. */
typedef struct DxAddress {
    DxValue element, offset;
} DxAddress;

/* A pointer `stride * element + offset` bytes into any buffer. `check` is OpRawAccessChainNV's last operand. */
uint32_t dx_raw_pointer(DxWriter *w, DxHandle handle, uint32_t stride, DxAddress address, DxType type, uint32_t check);
DxValue dx_load_aligned(DxWriter *w, DxType type, uint32_t pointer);

DxValue dx_load_buffer(DxWriter *w, DxHandle handle, DxAddress address, DxType type);
void dx_store_buffer(DxWriter *w, DxHandle handle, DxAddress address, DxValue value);
DxValue dx_buffer_atomic(DxWriter *w, DxHandle handle, DxAddress address, const DxAtomic *atomic);
/* In bytes for a raw buffer, and in elements for a structured or a typed one. */
DxValue dx_buffer_size(DxWriter *w, DxHandle handle);

/* ---- texels.c and sampling.c: textures and typed buffers */

typedef struct DxShapeInfo {
    SpvDim dim;
    bool is_array, is_multisampled;
    uint8_t axes;        /* of an offset or a gradient */
    uint8_t coordinates; /* the axes, and the layer */
    uint8_t sizes;       /* the components of dx_texture_size */
} DxShapeInfo;

/* Null for a shape that is no image. */
const DxShapeInfo *dx_shape_info(DxShape shape);

/* All are uints. `coordinates` and `offset` have the components that DxShapeInfo gives. */
typedef struct DxTexel {
    DxValue coordinates;
    DxValue level_or_sample; /* may be absent, for 0 */
    DxValue offset;          /* may be absent */
} DxTexel;

/* Gives four of the resource's texel type. `is_mapped`, unless null, gets a bool for CheckAccessFullyMapped. */
DxValue dx_load_texel(DxWriter *w, DxHandle handle, DxTexel texel, DxValue *is_mapped);
void dx_store_texel(DxWriter *w, DxHandle handle, DxTexel texel, DxValue four_values);
DxValue dx_texel_atomic(DxWriter *w, DxHandle handle, DxTexel texel, const DxAtomic *atomic);
/* Uints, with the layers last. They are zeros for a level that does not exist. `level` may be absent. */
DxValue dx_texture_size(DxWriter *w, DxHandle handle, DxValue level);
DxValue dx_texture_levels(DxWriter *w, DxHandle handle);
DxValue dx_texture_samples(DxWriter *w, DxHandle handle);

/* The values are floats, but for `offset`, which holds ints. All but the coordinates may be absent. */
typedef struct DxSample {
    DxHandle texture, sampler;
    DxValue coordinates, offset;
    DxValue bias, level, gradient_x, gradient_y, lowest_level;
    DxValue reference; /* to compare depths with */
    bool gathers;
    uint32_t channel; /* to gather */
} DxSample;

/* Gives four of the resource's texel type, or one float for a comparison that gathers nothing. */
DxValue dx_sample(DxWriter *w, const DxSample *sample, DxValue *is_mapped);
/* Here the coordinates lack the layer. */
DxValue dx_level_of_detail(DxWriter *w, const DxSample *sample, bool is_clamped);
/* An image instruction that gives `type`; with `is_mapped`, its sparse form. */
DxValue dx_image_op(DxWriter *w, SpvOp op, DxType type, uint32_t count, const uint32_t *operands, DxValue *is_mapped);

#endif
