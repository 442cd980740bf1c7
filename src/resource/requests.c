#include "resource/resources.h"

IrInst *resource_aux_buffer(Shader *shader, SmeltAuxKind kind, const IrType *pointer) {
    static const char *const names[] = {
        [SMELT_AUX_SWIZZLES] = "spvSwizzleConstants",
        [SMELT_AUX_INDIRECT_PARAMS] = "spvIndirectParams",
        [SMELT_AUX_OUTPUT] = "spvOut",
        [SMELT_AUX_PATCH_OUTPUT] = "spvPatchOut",
        [SMELT_AUX_TESS_FACTORS] = "spvTessLevel",
        [SMELT_AUX_BUFFER_SIZES] = "spvBufferSizeConstants",
        [SMELT_AUX_VIEW_MASK] = "spvViewMask",
        [SMELT_AUX_DYNAMIC_OFFSETS] = "spvDynamicOffsets",
        [SMELT_AUX_INPUT] = "spvIn",
        [SMELT_AUX_INDICES] = "spvIndices",
        [SMELT_AUX_PATCH_INPUT] = "spvPatchIn",
        [SMELT_AUX_DRAW_ID] = "spvDrawIndex",
        [SMELT_AUX_REVERSED_DEPTH] = "spvReversedDepthViewports",
        [SMELT_AUX_LOCKS] = "spvLocks",
    };
    list_for_each (ResourceAuxRequest, request, &shader->resources->aux_requests)
        if (request->kind == kind)
            return request->variable;
    IrInst *variable = ir_add_global(shader, pointer, names[kind]);
    list_push(&shader->arena, &shader->resources->aux_requests, (ResourceAuxRequest){kind, variable});
    return variable;
}

const SmeltSampler *resource_conversion(const Shader *shader, const IrType *texture) {
    uint32_t number = texture->image.metal.conversion;
    return number ? shader->resources->conversions.items[number - 1] : NULL;
}
