/* What later phases may ask for. Asking is what makes something a part of the shader's interface; the `bind` phase
 * then gives it a slot. */
#ifndef RESOURCE_REQUESTS_H
#define RESOURCE_REQUESTS_H

#include "ir/build.h"
#include "smelt_binding.h"

/* The things that the host can bind for one resource. All but the first are companions.
 *
 * A companion is something that SPIR-V takes to be part of a resource, and that Metal binds apart from it. For example,
 * a GLSL `sampler2D albedo` is the texture `albedo` and its companion, the sampler `albedoSmplr`. */
typedef enum ResourcePart {
    RESOURCE_MAIN,
    RESOURCE_SAMPLER,       /* of a combined sampler or an OpSampledImage */
    RESOURCE_ATOMIC_BUFFER, /* a device pointer to the memory behind a texture */
    RESOURCE_PLANE_1,       /* the further textures of a Y'CbCr image */
    RESOURCE_PLANE_2,
    RESOURCE_SIZE,    /* a uint: the length of the whole buffer in bytes */
    RESOURCE_SWIZZLE, /* a uint */
    RESOURCE_DYNAMIC_OFFSET,
    RESOURCE_COUNTER_TEXEL,     /* a uint: where in its texture a D3D12 counter lies */
    RESOURCE_HIT_GROUP_OFFSETS, /* a device pointer to a uint for each instance of an acceleration structure */
    RESOURCE_LOD_BIAS,          /* a float in the D3D12 descriptor of a sampler */
    RESOURCE_MIN_LOD,           /* a float in the D3D12 descriptor of a texture */

    /* The host binds nothing more for these. They follow from the parts above. */
    RESOURCE_AS_DEPTH, /* a color texture's descriptor, as a depth texture */
    RESOURCE_BOUND,    /* RESOURCE_SIZE where the binding has room for it, else RESOURCE_NO_BOUND */
    RESOURCE_POSITION, /* a uint: how many bytes into its buffer a pointer points; see resource_position */
    RESOURCE_PART_COUNT
} ResourcePart;

/* Stands for a companion of `resource`, which is a handle, a pointer to one, or a pointer into a buffer. Ask for each
 * part of a resource with one type only. */
static inline IrInst *resource_companion(IrBuilder *b, IrInst *resource, ResourcePart part, const IrType *type) {
    IrInst *companion = ir_build(b, IR_COMPANION, type, IR_ARGS(resource));
    companion->index = part;
    return companion;
}

/* The variable for an auxiliary buffer, which is one that smelt needs and the module does not declare. The kinds that
 * have a slot among the options can be asked for. The first call for a kind makes the variable, with the type
 * `pointer`. */
IrInst *resource_aux_buffer(Shader *shader, SmeltAuxKind kind, const IrType *pointer);

/* The Y'CbCr conversion through which a texture of this type is sampled, or null. */
const SmeltSampler *resource_conversion(const Shader *shader, const IrType *texture);

/* Whether a pointer's target is an array of descriptors. */
bool resource_points_to_descriptors(const IrType *pointer);

/* ---- positions.c: where in its buffer a pointer points */

#define RESOURCE_NO_BOUND UINT32_MAX

typedef enum ResourceRange {
    RESOURCE_RANGE_BOUND,   /* the host binds a range of some length */
    RESOURCE_RANGE_WHOLE,   /* there is nothing to check, as in push constants */
    RESOURCE_RANGE_UNKNOWN, /* it is behind a physical pointer */
} ResourceRange;

ResourceRange resource_range_behind(Shader *shader, IrInst *pointer);
/* The bytes from a pointer to the end of its target. */
uint32_t resource_extent(const IrInst *pointer);
/* The bytes from the start of the buffer to the pointer, plus `more`, as a uint that saturates. Where the pointer's
 * path does not start at the buffer, it asks for the RESOURCE_POSITION of that start. */
IrInst *resource_position(IrBuilder *b, IrInst *pointer, uint32_t more);

#endif
