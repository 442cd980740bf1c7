// What the shaders of a ray-tracing pipeline can ask and do.
#include "bytecode/dxil/translator.h"

static const struct Property {
    const char *name;
    uint16_t opcode, builtin;
    uint8_t scalar, rows, columns;
} properties[] = {
    {"InstanceID", 141, SpvBuiltInInstanceCustomIndexKHR, DX_UINT, 1, 1},
    {"InstanceIndex", 142, SpvBuiltInInstanceId, DX_UINT, 1, 1},
    {"HitKind", 143, SpvBuiltInHitKindKHR, DX_UINT, 1, 1},
    {"RayFlags", 144, SpvBuiltInIncomingRayFlagsKHR, DX_UINT, 1, 1},
    {"DispatchRaysIndex", 145, SpvBuiltInLaunchIdKHR, DX_UINT, 3, 1},
    {"DispatchRaysDimensions", 146, SpvBuiltInLaunchSizeKHR, DX_UINT, 3, 1},
    {"WorldRayOrigin", 147, SpvBuiltInWorldRayOriginKHR, DX_FLOAT, 3, 1},
    {"WorldRayDirection", 148, SpvBuiltInWorldRayDirectionKHR, DX_FLOAT, 3, 1},
    {"ObjectRayOrigin", 149, SpvBuiltInObjectRayOriginKHR, DX_FLOAT, 3, 1},
    {"ObjectRayDirection", 150, SpvBuiltInObjectRayDirectionKHR, DX_FLOAT, 3, 1},
    {"ObjectToWorld", 151, SpvBuiltInObjectToWorldKHR, DX_FLOAT, 3, 4},
    {"WorldToObject", 152, SpvBuiltInWorldToObjectKHR, DX_FLOAT, 3, 4},
    {"RayTMin", 153, SpvBuiltInRayTminKHR, DX_FLOAT, 1, 1},
    {"RayTCurrent", 154, SpvBuiltInRayTmaxKHR, DX_FLOAT, 1, 1},
    {"PrimitiveIndex", 161, SpvBuiltInPrimitiveId, DX_UINT, 1, 1},
    {"GeometryIndex", 213, SpvBuiltInRayGeometryIndexKHR, DX_UINT, 1, 1},
};

static DxValue load_column(Translator *t, const struct Property *property, uint32_t column) {
    DxWriter *w = t->w;
    DxType vector = dx_type(property->scalar, property->rows);
    uint32_t type = dx_type_id(w, vector);
    if (property->columns > 1)
        type = dx_declare(w, SpvOpTypeMatrix, 0, DX_WORDS(type, property->columns));
    uint32_t first_new_id = w->bound;
    uint32_t pointer = dx_builtin(w, SpvStorageClassInput, property->builtin, type, property->name);
    if (pointer >= first_new_id && property->builtin == SpvBuiltInRayTmaxKHR) // ReportHit changes it
        dx_decorate(w, pointer, SMELT_NONE, DX_WORDS(SpvDecorationVolatile));
    if (property->columns > 1)
        pointer = dx_access(w, SpvStorageClassInput, vector, DX_WORDS(pointer, dx_uint(w, column).id));
    return dx_load(w, vector, pointer);
}

static void read_property(Translator *t, const struct Property *property) {
    if (property->rows == 1) {
        dxil_define_value(t, load_column(t, property, 0));
        return;
    }
    uint32_t column = property->columns > 1 ? dxil_literal(t, 1, property->columns) : 0;
    DxValue *vector = dxil_loaded(t, property, column, 0);
    if (!vector->id)
        *vector = load_column(t, property, column);
    dxil_define_component(t, *vector, dxil_literal(t, 0, property->rows));
}

// DXIL hands a struct on by pointer, and SPIR-V in a variable of a storage class for that purpose.
typedef struct Parcel {
    uint32_t type, source, variable;
} Parcel;

static Parcel pack(Translator *t, uint32_t argument, SpvStorageClass storage) {
    Pointer pointer = dxil_pointer_of(t, dxil_argument(t, argument));
    Parcel parcel = {dxil_type_id(t, pointer.target), dxil_address(t, &pointer), 0};
    uint32_t *variable = dx_remembered_id(t->w, map_key(properties, (uint64_t)storage << 32 | parcel.type));
    if (!*variable)
        *variable = dx_variable(t->w, storage, parcel.type, dxil_ray_variable_name(storage), 0);
    parcel.variable = *variable;
    dxil_copy(t, parcel.type, parcel.variable, parcel.source);
    return parcel;
}

static void trace(Translator *t) {
    enum { SCENE, FLAGS, MASK, OFFSET, STRIDE, MISS, ORIGIN, NEAREST = 9, DIRECTION, FARTHEST = 13, PAYLOAD };
    DxWriter *w = t->w;
    DxHandle scene = dxil_handle(t, SCENE);
    dx_require_shape(w, scene, scene.resource->shape == DX_ACCELERATION_STRUCTURE, "TraceRay");
    uint32_t words[11] = {dx_load_handle(w, scene)}, count = 1;
    for (uint32_t argument = FLAGS; argument <= MISS; argument++)
        words[count++] = dxil_uint(t, argument).id;
    words[count++] = dxil_vector(t, ORIGIN, 3, DX_FLOAT).id;
    words[count++] = dxil_scalar(t, NEAREST, DX_FLOAT).id;
    words[count++] = dxil_vector(t, DIRECTION, 3, DX_FLOAT).id;
    words[count++] = dxil_scalar(t, FARTHEST, DX_FLOAT).id;
    Parcel payload = pack(t, PAYLOAD, SpvStorageClassRayPayloadKHR);
    words[count++] = payload.variable;
    dx_emit(w, SpvOpTraceRayKHR, 0, count, words);
    dxil_copy(t, payload.type, payload.source, payload.variable);
}

static void call_shader(Translator *t) {
    DxValue index = dxil_uint(t, 0);
    Parcel parameter = pack(t, 1, SpvStorageClassCallableDataKHR);
    dx_emit(t->w, SpvOpExecuteCallableKHR, 0, DX_WORDS(index.id, parameter.variable));
    dxil_copy(t, parameter.type, parameter.source, parameter.variable);
}

static void report_hit(Translator *t) {
    DxValue distance = dxil_scalar(t, 0, DX_FLOAT), kind = dxil_uint(t, 1);
    pack(t, 2, SpvStorageClassHitAttributeKHR);
    dxil_define_value(t, dx_op(t->w, SpvOpReportIntersectionKHR, dx_type(DX_BOOL, 1), DX_VALUES(distance, kind)));
}

bool dxil_ray_stage_operation(Translator *t, DxilOp op) {
    if (!t->is_library)
        return false;
    switch (op) {
    case DXIL_IGNORE_HIT: dx_end_block(t->w, SpvOpIgnoreIntersectionKHR, DX_NONE); return true;
    case DXIL_ACCEPT_HIT_AND_END_SEARCH: dx_end_block(t->w, SpvOpTerminateRayKHR, DX_NONE); return true;
    case DXIL_TRACE_RAY: trace(t); return true;
    case DXIL_REPORT_HIT: report_hit(t); return true;
    case DXIL_CALL_SHADER: call_shader(t); return true;
    default: break;
    }
    for (const struct Property *property = properties; property < properties + COUNT_OF(properties); property++) {
        if (property->opcode == op) {
            read_property(t, property);
            return true;
        }
    }
    return false;
}
