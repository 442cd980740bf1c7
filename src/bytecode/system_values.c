/* The built-in that stands for each system value, and the few whose values differ between Direct3D and SPIR-V. */
#include "bytecode/system_values.h"

const DxSystemValueInfo dx_system_values[DX_SV_COUNT] = {
    [DX_SV_VERTEX_ID] = {"SV_VertexID", SpvBuiltInVertexIndex, {DX_UINT, 1}},
    [DX_SV_INSTANCE_ID] = {"SV_InstanceID", SpvBuiltInInstanceIndex, {DX_UINT, 1}},
    [DX_SV_POSITION] = {"SV_Position", SpvBuiltInPosition, {DX_FLOAT, 4}},
    [DX_SV_RENDER_TARGET_ARRAY_INDEX] = {"SV_RenderTargetArrayIndex", SpvBuiltInLayer, {DX_UINT, 1}},
    [DX_SV_VIEWPORT_ARRAY_INDEX] = {"SV_ViewportArrayIndex", SpvBuiltInViewportIndex, {DX_UINT, 1}},
    [DX_SV_CLIP_DISTANCE] = {"SV_ClipDistance", SpvBuiltInClipDistance, {DX_FLOAT, 1}},
    [DX_SV_CULL_DISTANCE] = {"SV_CullDistance", SpvBuiltInCullDistance, {DX_FLOAT, 1}},
    [DX_SV_OUTPUT_CONTROL_POINT_ID] = {"SV_OutputControlPointID", SpvBuiltInInvocationId, {DX_UINT, 1}},
    [DX_SV_DOMAIN_LOCATION] = {"SV_DomainLocation", SpvBuiltInTessCoord, {DX_FLOAT, 3}},
    [DX_SV_PRIMITIVE_ID] = {"SV_PrimitiveID", SpvBuiltInPrimitiveId, {DX_UINT, 1}},
    [DX_SV_GS_INSTANCE_ID] = {"SV_GSInstanceID", SpvBuiltInInvocationId, {DX_UINT, 1}},
    [DX_SV_SAMPLE_INDEX] = {"SV_SampleIndex", SpvBuiltInSampleId, {DX_UINT, 1}},
    [DX_SV_IS_FRONT_FACE] = {"SV_IsFrontFace", SpvBuiltInFrontFacing, {DX_BOOL, 1}},
    [DX_SV_COVERAGE] = {"SV_Coverage", SpvBuiltInSampleMask, {DX_UINT, 1}},
    [DX_SV_INNER_COVERAGE] = {"SV_InnerCoverage", SpvBuiltInFullyCoveredEXT, {DX_BOOL, 1}},
    [DX_SV_DEPTH] = {"SV_Depth", SpvBuiltInFragDepth, {DX_FLOAT, 1}},
    [DX_SV_DEPTH_LESS_EQUAL] = {"SV_DepthLessEqual", SpvBuiltInFragDepth, {DX_FLOAT, 1}},
    [DX_SV_DEPTH_GREATER_EQUAL] = {"SV_DepthGreaterEqual", SpvBuiltInFragDepth, {DX_FLOAT, 1}},
    [DX_SV_STENCIL_REF] = {"SV_StencilRef", SpvBuiltInFragStencilRefEXT, {DX_UINT, 1}},
    [DX_SV_DISPATCH_THREAD_ID] = {"SV_DispatchThreadID", SpvBuiltInGlobalInvocationId, {DX_UINT, 3}},
    [DX_SV_GROUP_ID] = {"SV_GroupID", SpvBuiltInWorkgroupId, {DX_UINT, 3}},
    [DX_SV_GROUP_INDEX] = {"SV_GroupIndex", SpvBuiltInLocalInvocationIndex, {DX_UINT, 1}},
    [DX_SV_GROUP_THREAD_ID] = {"SV_GroupThreadID", SpvBuiltInLocalInvocationId, {DX_UINT, 3}},
    [DX_SV_TESS_FACTOR] = {"SV_TessFactor", SpvBuiltInTessLevelOuter, {DX_FLOAT, 1}},
    [DX_SV_INSIDE_TESS_FACTOR] = {"SV_InsideTessFactor", SpvBuiltInTessLevelInner, {DX_FLOAT, 1}},
    [DX_SV_VIEW_ID] = {"SV_ViewID", SpvBuiltInViewIndex, {DX_UINT, 1}},
    [DX_SV_BARYCENTRICS] = {"SV_Barycentrics", SpvBuiltInBaryCoordKHR, {DX_FLOAT, 3}},
    [DX_SV_SHADING_RATE] = {"SV_ShadingRate", SpvBuiltInShadingRateKHR, {DX_UINT, 1}},
    [DX_SV_CULL_PRIMITIVE] = {"SV_CullPrimitive", SpvBuiltInCullPrimitiveEXT, {DX_BOOL, 1}},
    [DX_SV_START_VERTEX_LOCATION] = {"SV_StartVertexLocation", SpvBuiltInBaseVertex, {DX_UINT, 1}},
    [DX_SV_START_INSTANCE_LOCATION] = {"SV_StartInstanceLocation", SpvBuiltInBaseInstance, {DX_UINT, 1}},
    [DX_SV_TARGET_SAMPLES] = {"target_samples", (SpvBuiltIn)SPIRV_BUILTIN_TARGET_SAMPLES, {DX_UINT, 1}},
};

static void add_capability(DxWriter *w, SpvBuiltIn builtin) {
    static const struct {
        SpvBuiltIn builtin;
        SpvCapability capability;
        const char *extension;
    } needs[] = {
        {SpvBuiltInLayer, SpvCapabilityShaderLayer, NULL},
        {SpvBuiltInViewportIndex, SpvCapabilityShaderViewportIndex, NULL},
        {SpvBuiltInClipDistance, SpvCapabilityClipDistance, NULL},
        {SpvBuiltInCullDistance, SpvCapabilityCullDistance, NULL},
        {SpvBuiltInSampleId, SpvCapabilitySampleRateShading, NULL},
        {SpvBuiltInViewIndex, SpvCapabilityMultiView, NULL},
        {SpvBuiltInBaseVertex, SpvCapabilityDrawParameters, NULL},
        {SpvBuiltInBaseInstance, SpvCapabilityDrawParameters, NULL},
        {SpvBuiltInFullyCoveredEXT, SpvCapabilityFragmentFullyCoveredEXT, "SPV_EXT_fragment_fully_covered"},
        {SpvBuiltInFragStencilRefEXT, SpvCapabilityStencilExportEXT, "SPV_EXT_shader_stencil_export"},
        {SpvBuiltInBaryCoordKHR, SpvCapabilityFragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric"},
        {SpvBuiltInBaryCoordNoPerspKHR, SpvCapabilityFragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric"},
        {SpvBuiltInShadingRateKHR, SpvCapabilityFragmentShadingRateKHR, "SPV_KHR_fragment_shading_rate"},
        {SpvBuiltInPrimitiveShadingRateKHR, SpvCapabilityFragmentShadingRateKHR, "SPV_KHR_fragment_shading_rate"},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (needs[i].builtin == builtin)
            dx_capability(w, needs[i].capability, needs[i].extension);
    if (builtin == SpvBuiltInPrimitiveId && w->model == SpvExecutionModelFragment)
        dx_capability(w, SpvCapabilityGeometry, NULL);
}

static uint32_t *builtin_variable(DxWriter *w, SpvStorageClass storage, SpvBuiltIn builtin) {
    return dx_remembered_id(w, (MapKey){SpvDecorationBuiltIn, (uint64_t)storage << 32 | (uint32_t)builtin});
}

uint32_t dx_builtin(DxWriter *w, SpvStorageClass storage, SpvBuiltIn builtin, uint32_t type, const char *name) {
    uint32_t *variable = builtin_variable(w, storage, builtin);
    if (*variable)
        return *variable;
    *variable = dx_variable(w, storage, type, name, 0);
    dx_decorate(w, *variable, SMELT_NONE, DX_WORDS(SpvDecorationBuiltIn, builtin));
    if (w->model == SpvExecutionModelFragment && storage == SpvStorageClassInput && type == w->type_ids[DX_UINT][1])
        dx_decorate(w, *variable, SMELT_NONE, DX_WORDS(SpvDecorationFlat));
    add_capability(w, builtin);
    return *variable;
}

static DxValue load_builtin(DxWriter *w, DxSystemValue system_value) {
    const DxSystemValueInfo *info = &dx_system_values[system_value];
    bool is_array = system_value == DX_SV_COVERAGE;
    uint32_t type = dx_type_id(w, info->type);
    uint32_t pointer =
        dx_builtin(w, SpvStorageClassInput, info->builtin, is_array ? dx_array_type(w, type, 1) : type, info->name);
    if (is_array)
        pointer = dx_access(w, SpvStorageClassInput, info->type, DX_WORDS(pointer, dx_uint(w, 0).id));
    return dx_load(w, info->type, pointer);
}

DxValue dx_load_system_value(DxWriter *w, DxSystemValue system_value) {
    DxValue value = load_builtin(w, system_value);
    switch (system_value) {
    /* Direct3D's ids leave out the draw's bases. */
    case DX_SV_VERTEX_ID: return dx_binary(w, SpvOpISub, value, load_builtin(w, DX_SV_START_VERTEX_LOCATION));
    case DX_SV_INSTANCE_ID: return dx_binary(w, SpvOpISub, value, load_builtin(w, DX_SV_START_INSTANCE_LOCATION));
    case DX_SV_INNER_COVERAGE: return dx_select_or_zero(w, value, dx_uint(w, 1));
    default: return value;
    }
}
