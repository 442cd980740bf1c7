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
    RESOURCE_PART_COUNT
} ResourcePart;

/* Stands for a companion of `resource`, which is a handle, a pointer to one, or a pointer into a buffer. Ask for each
 * part of a resource with one type only. */
static inline IrInst *resource_companion(IrBuilder *b, IrInst *resource, ResourcePart part, const IrType *type) {
    IrInst *companion = ir_build(b, IR_COMPANION, type, IR_ARGS(resource));
    companion->index = part;
    return companion;
}

/* The variable for an auxiliary buffer, which is one that smelt needs and the module does not declare. The kinds up to
 * SMELT_AUX_REVERSED_DEPTH can be asked for. The first call for a kind makes the variable, with the type `pointer`. */
IrInst *resource_aux_buffer(Shader *shader, SmeltAuxKind kind, const IrType *pointer);

/* The Y'CbCr conversion through which a texture of this type is sampled, or null. */
const SmeltSampler *resource_conversion(const Shader *shader, const IrType *texture);

#endif
