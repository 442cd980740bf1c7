// HLSL's RayQuery. DXIL reads a vector or a matrix of it one component at a time.
#include "bytecode/dxil/translator.h"

typedef enum Hit { CANDIDATE, COMMITTED, THE_RAY } Hit;

static const struct Property {
    uint16_t opcode, op;
    uint8_t hit, scalar, rows, columns;
} properties[] = {
    {184, SpvOpRayQueryGetIntersectionTypeKHR, COMMITTED, DX_UINT, 1, 1},
    {185, SpvOpRayQueryGetIntersectionTypeKHR, CANDIDATE, DX_UINT, 1, 1},
    {186, SpvOpRayQueryGetIntersectionObjectToWorldKHR, CANDIDATE, DX_FLOAT, 3, 4},
    {187, SpvOpRayQueryGetIntersectionWorldToObjectKHR, CANDIDATE, DX_FLOAT, 3, 4},
    {188, SpvOpRayQueryGetIntersectionObjectToWorldKHR, COMMITTED, DX_FLOAT, 3, 4},
    {189, SpvOpRayQueryGetIntersectionWorldToObjectKHR, COMMITTED, DX_FLOAT, 3, 4},
    {190, SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR, THE_RAY, DX_BOOL, 1, 1},
    {191, SpvOpRayQueryGetIntersectionFrontFaceKHR, CANDIDATE, DX_BOOL, 1, 1},
    {192, SpvOpRayQueryGetIntersectionFrontFaceKHR, COMMITTED, DX_BOOL, 1, 1},
    {193, SpvOpRayQueryGetIntersectionBarycentricsKHR, CANDIDATE, DX_FLOAT, 2, 1},
    {194, SpvOpRayQueryGetIntersectionBarycentricsKHR, COMMITTED, DX_FLOAT, 2, 1},
    {195, SpvOpRayQueryGetRayFlagsKHR, THE_RAY, DX_UINT, 1, 1},
    {196, SpvOpRayQueryGetWorldRayOriginKHR, THE_RAY, DX_FLOAT, 3, 1},
    {197, SpvOpRayQueryGetWorldRayDirectionKHR, THE_RAY, DX_FLOAT, 3, 1},
    {198, SpvOpRayQueryGetRayTMinKHR, THE_RAY, DX_FLOAT, 1, 1},
    {199, SpvOpRayQueryGetIntersectionTKHR, CANDIDATE, DX_FLOAT, 1, 1},
    {200, SpvOpRayQueryGetIntersectionTKHR, COMMITTED, DX_FLOAT, 1, 1},
    {201, SpvOpRayQueryGetIntersectionInstanceIdKHR, CANDIDATE, DX_UINT, 1, 1},
    {202, SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR, CANDIDATE, DX_UINT, 1, 1},
    {203, SpvOpRayQueryGetIntersectionGeometryIndexKHR, CANDIDATE, DX_UINT, 1, 1},
    {204, SpvOpRayQueryGetIntersectionPrimitiveIndexKHR, CANDIDATE, DX_UINT, 1, 1},
    {205, SpvOpRayQueryGetIntersectionObjectRayOriginKHR, CANDIDATE, DX_FLOAT, 3, 1},
    {206, SpvOpRayQueryGetIntersectionObjectRayDirectionKHR, CANDIDATE, DX_FLOAT, 3, 1},
    {207, SpvOpRayQueryGetIntersectionInstanceIdKHR, COMMITTED, DX_UINT, 1, 1},
    {208, SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR, COMMITTED, DX_UINT, 1, 1},
    {209, SpvOpRayQueryGetIntersectionGeometryIndexKHR, COMMITTED, DX_UINT, 1, 1},
    {210, SpvOpRayQueryGetIntersectionPrimitiveIndexKHR, COMMITTED, DX_UINT, 1, 1},
    {211, SpvOpRayQueryGetIntersectionObjectRayOriginKHR, COMMITTED, DX_FLOAT, 3, 1},
    {212, SpvOpRayQueryGetIntersectionObjectRayDirectionKHR, COMMITTED, DX_FLOAT, 3, 1},
    {214, SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, CANDIDATE, DX_UINT, 1, 1},
    {215, SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, COMMITTED, DX_UINT, 1, 1},
};

static Meaning query_of(Translator *t) {
    return dxil_meaning_as(t, dxil_argument(t, 0), MEANS_RAY_QUERY);
}

static DxValue read_property(Translator *t, const struct Property *property) {
    DxWriter *w = t->w;
    DxType column = dx_type(property->scalar, property->rows);
    uint32_t column_type = dx_type_id(w, column), query = query_of(t).id;
    uint32_t type = property->columns > 1 ? dx_declare(w, SpvOpTypeMatrix, 0, DX_WORDS(column_type, property->columns))
                                          : column_type;
    uint32_t operands[] = {query, dx_uint(w, property->hit).id};
    uint32_t id = dx_emit(w, property->op, type, property->hit == THE_RAY ? 1 : 2, operands);
    if (property->columns > 1)
        id = dx_emit(w, SpvOpCompositeExtract, column_type, DX_WORDS(id, dxil_literal(t, 2, property->columns)));
    DxValue value = dx_value(id, column);
    if (property->op == SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR) // DXIL asks whether it is not
        return dx_unary(w, SpvOpLogicalNot, value);
    return property->rows > 1 ? dx_extract(w, value, dxil_literal(t, 1, property->rows)) : value;
}

static void allocate(Translator *t) {
    DxWriter *w = t->w;
    dx_capability(w, SpvCapabilityRayQueryKHR, "SPV_KHR_ray_query");
    uint32_t query =
        dx_variable(w, SpvStorageClassFunction, dx_declare(w, SpvOpTypeRayQueryKHR, 0, DX_NONE), "query", 0);
    dxil_define(t, (Meaning){MEANS_RAY_QUERY, .id = query, .value = dxil_uint(t, 0)});
}

static void trace(Translator *t) {
    DxWriter *w = t->w;
    Meaning query = query_of(t);
    DxHandle scene = dxil_handle(t, 1);
    dx_require_shape(w, scene, scene.resource->shape == DX_ACCELERATION_STRUCTURE, "TraceRayInline");
    DxValue flags = dxil_uint(t, 2), mask = dxil_uint(t, 3);
    flags = flags.is_constant && query.value.is_constant ? dx_uint(w, (uint32_t)(flags.bits | query.value.bits))
                                                         : dx_binary(w, SpvOpBitwiseOr, flags, query.value);
    DxValue origin = dxil_vector(t, 4, 3, DX_FLOAT), nearest = dxil_scalar(t, 7, DX_FLOAT);
    DxValue direction = dxil_vector(t, 8, 3, DX_FLOAT), farthest = dxil_scalar(t, 11, DX_FLOAT);
    dx_emit(w, SpvOpRayQueryInitializeKHR, 0,
            DX_WORDS(query.id, dx_load_handle(w, scene), flags.id, mask.id, origin.id, nearest.id, direction.id,
                     farthest.id));
}

bool dxil_ray_query_operation(Translator *t, DxilOp op) {
    DxWriter *w = t->w;
    switch (op) {
    case DXIL_QUERY_ALLOCATE: allocate(t); return true;
    case DXIL_QUERY_TRACE: trace(t); return true;
    case DXIL_QUERY_PROCEED:
        dxil_define_value(
            t, dx_op(w, SpvOpRayQueryProceedKHR, dx_type(DX_BOOL, 1), DX_VALUES((DxValue){.id = query_of(t).id})));
        return true;
    case DXIL_QUERY_ABORT: dx_emit(w, SpvOpRayQueryTerminateKHR, 0, DX_WORDS(query_of(t).id)); return true;
    case DXIL_QUERY_COMMIT_TRIANGLE:
        dx_emit(w, SpvOpRayQueryConfirmIntersectionKHR, 0, DX_WORDS(query_of(t).id));
        return true;
    case DXIL_QUERY_COMMIT_PROCEDURAL:
        dx_emit(w, SpvOpRayQueryGenerateIntersectionKHR, 0, DX_WORDS(query_of(t).id, dxil_scalar(t, 1, DX_FLOAT).id));
        return true;
    default: break;
    }
    for (const struct Property *property = properties; property < properties + COUNT_OF(properties); property++) {
        if (property->opcode == op) {
            dxil_define_value(t, read_property(t, property));
            return true;
        }
    }
    return false;
}
