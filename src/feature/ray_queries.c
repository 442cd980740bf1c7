/* Turns ray queries into calls on a raytracing::intersection_query.
 *
 *     while (rayQueryProceedEXT(query))   ->   while (query.next()) */
#include "feature/passes.h"
#include "ir/operands.h"
#include "spirv/ray_pipeline.h"

/* An instruction that takes only the query and, if it has two patterns, the choice of an intersection. */
static const struct Method {
    uint16_t op;
    uint8_t scalar, rows, columns; /* of the result */
    bool changes_query;
    const char *candidate, *committed;
} methods[] = {
#define EITHER(verb, name) "$0." verb "_candidate_" name "()", "$0." verb "_committed_" name "()"
    {SpvOpRayQueryProceedKHR, IR_BOOL, 1, 1, true, "$0.next()", NULL},
    {SpvOpRayQueryTerminateKHR, IR_VOID, 1, 1, true, "$0.abort()", NULL},
    {SpvOpRayQueryConfirmIntersectionKHR, IR_VOID, 1, 1, true, "$0.commit_triangle_intersection()", NULL},
    {SpvOpRayQueryGetRayTMinKHR, IR_FLOAT, 1, 1, false, "$0.get_ray_min_distance()", NULL},

    {SpvOpRayQueryGetWorldRayOriginKHR, IR_FLOAT, 3, 1, false, "$0.get_world_space_ray_origin()", NULL},
    {SpvOpRayQueryGetWorldRayDirectionKHR, IR_FLOAT, 3, 1, false, "$0.get_world_space_ray_direction()", NULL},
    {SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR, IR_BOOL, 1, 1, false,
     "(!$0.is_candidate_non_opaque_bounding_box())", NULL},
    /* SPIR-V numbers a candidate's types from the triangle, as there always is one. */
    {SpvOpRayQueryGetIntersectionTypeKHR, IR_UINT, 1, 1, false, "(uint($0.get_candidate_intersection_type()) - 1u)",
     "uint($0.get_committed_intersection_type())"},
    {SpvOpRayQueryGetIntersectionTKHR, IR_FLOAT, 1, 1, false, "$0.get_candidate_triangle_distance()",
     "$0.get_committed_distance()"},
    {SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR, IR_UINT, 1, 1, false, EITHER("get", "user_instance_id")},
    {SpvOpRayQueryGetIntersectionInstanceIdKHR, IR_UINT, 1, 1, false, EITHER("get", "instance_id")},
    {SpvOpRayQueryGetIntersectionGeometryIndexKHR, IR_UINT, 1, 1, false, EITHER("get", "geometry_id")},
    {SpvOpRayQueryGetIntersectionPrimitiveIndexKHR, IR_UINT, 1, 1, false, EITHER("get", "primitive_id")},
    {SpvOpRayQueryGetIntersectionBarycentricsKHR, IR_FLOAT, 2, 1, false, EITHER("get", "triangle_barycentric_coord")},
    {SpvOpRayQueryGetIntersectionFrontFaceKHR, IR_BOOL, 1, 1, false, EITHER("is", "triangle_front_facing")},
    {SpvOpRayQueryGetIntersectionObjectRayOriginKHR, IR_FLOAT, 3, 1, false, EITHER("get", "ray_origin")},
    {SpvOpRayQueryGetIntersectionObjectRayDirectionKHR, IR_FLOAT, 3, 1, false, EITHER("get", "ray_direction")},
    {SpvOpRayQueryGetIntersectionObjectToWorldKHR, IR_FLOAT, 3, 4, false, EITHER("get", "object_to_world_transform")},
    {SpvOpRayQueryGetIntersectionWorldToObjectKHR, IR_FLOAT, 3, 4, false, EITHER("get", "world_to_object_transform")},
#undef EITHER
};

IrInst *feature_query_operand(Shader *shader, const IrInst *inst) {
    IrInst *query = ir_checked_operand(shader, inst, 0);
    bool is_query =
        query->type->kind == IR_TYPE_POINTER && ir_type_is(shader, query->type->element, SpvOpTypeRayQueryKHR);
    ir_expect(shader, inst, is_query, "an operand that is no ray query");
    return query;
}

static void lower_method(IrBuilder *b, IrInst *inst, const struct Method *method) {
    Shader *shader = b->shader;
    const IrType *type = method->scalar == IR_VOID ? NULL : ir_basic(shader, method->scalar, method->rows);
    if (method->columns > 1)
        type = ir_matrix(shader, type, method->columns);
    const char *pattern = method->committed && ir_literal(shader, inst, 1) ? method->committed : method->candidate;
    uint32_t effects = method->changes_query ? IR_WRITES_THREAD : IR_READS_THREAD;
    IrInst *call =
        ir_metal(b, type, METAL(pattern, .effects = (uint8_t)effects), IR_ARGS(feature_query_operand(shader, inst)));
    if (type)
        ir_replace_converted(b, inst, call);
    else
        ir_remove(inst);
}

static void lower_initialize(IrBuilder *b, IrInst *inst) {
    Shader *shader = b->shader;
    IrInst *structure = ir_checked_operand(shader, inst, 1);
    ir_expect(shader, inst, ir_type_is(shader, structure->type, SpvOpTypeAccelerationStructureKHR),
              "an operand that is no acceleration structure");
    IrInst *flags = ir_operand_as(b, inst, 2, IR_UINT, 1);
    IrInst *mask = ir_operand_as(b, inst, 3, IR_UINT, 1);
    if (mask->op == IR_CONSTANT) /* only eight bits count */
        mask = ir_uint(shader, mask->bits & UINT8_MAX);
    else
        mask = ir_binary(b, mask->type, mask, IR_AND, ir_uint(shader, UINT8_MAX));
    IrInst *origin = ir_operand_as(b, inst, 4, IR_FLOAT, 3);
    IrInst *near = ir_operand_as(b, inst, 5, IR_FLOAT, 1);
    IrInst *direction = ir_operand_as(b, inst, 6, IR_FLOAT, 3);
    IrInst *far = ir_operand_as(b, inst, 7, IR_FLOAT, 1);
    ir_metal(b, NULL,
             METAL("$0.reset(raytracing::ray($1, $2, $3, $4), $5, $6, smelt_ray_params($7))", .helper = "ray_params",
                   .effects = IR_WRITES_THREAD),
             IR_ARGS(feature_query_operand(shader, inst), origin, direction, near, far, structure, mask, flags));
    ir_remove(inst);
}

/* Metal's structures do not give their vertices back, so the host stores them as each triangle's primitive data. */
static void lower_vertex_positions(IrBuilder *b, IrInst *inst) {
    enum { CORNERS = 3 };
    Shader *shader = b->shader;
    const IrType *float3 = ir_basic(shader, IR_FLOAT, 3);
    ir_expect(shader, inst,
              inst->type->kind == IR_TYPE_ARRAY && inst->type->count == CORNERS && inst->type->element == float3,
              "a result that is not three positions");
    ir_require(shader, 30, 30, "the vertex positions of a hit triangle");
    if (!shader->module->rays || !shader->module->rays->info.reads_vertex_positions)
        ir_warn(
            shader,
            "Metal keeps no vertex positions, so the host must give each triangle its nine floats as primitive data");
    const char *pattern =
        ir_literal(shader, inst, 1)
            ? "float3(static_cast<const device packed_float3*>($0.get_committed_primitive_data())[$*1])"
            : "float3(static_cast<const device packed_float3*>($0.get_candidate_primitive_data())[$*1])";
    IrInst *corners[CORNERS];
    for (uint32_t i = 0; i < CORNERS; i++)
        corners[i] = ir_metal(b, float3, METAL(pattern, .effects = IR_READS_THREAD),
                              IR_ARGS(feature_query_operand(shader, inst), ir_uint(shader, i)));
    ir_replace(inst, ir_construct(b, inst->type, CORNERS, corners));
}

/* Metal's structures have no address, so it is that of a header, as in a D3D12 descriptor. The `companions` pass finds
 * the hit-group offsets in it. `header` keeps its type. */
static void lower_address(IrBuilder *b, IrInst *inst, const IrType **header) {
    Shader *shader = b->shader;
    IrInst *address = ir_checked_operand(shader, inst, 0);
    const IrType *ulong = ir_basic(shader, IR_ULONG, 1), *given = address->type;
    bool is_address =
        given->scalar->kind == IR_TYPE_INT && given->bits * (ir_is_scalar(given) ? 1 : given->count) == 64;
    ir_expect(shader, inst, is_address && ir_type_is(shader, inst->type, SpvOpTypeAccelerationStructureKHR),
              "an operand that is no address, or a result that is no acceleration structure");
    ir_require(shader, 30, 30, "an acceleration structure from an address");
    if (!shader->options->d3d_layout)
        ir_warn(shader, "Metal's acceleration structures have no address, so the host must give that of a header with "
                        "the structure's resource id and the address of its hit-group offsets");
    if (!*header) {
        const IrType *offsets = ir_pointer(shader, ir_basic(shader, IR_UINT, 1), IR_DEVICE, IR_CONST);
        *header = ir_struct(shader, "AccelerationStructureHeader");
        ir_add_member(shader, *header, (IrMember){.type = inst->type, .name = "structure"});
        ir_add_member(shader, *header, (IrMember){.type = offsets, .name = "hitGroupOffsets"});
    }
    IrInst *pointer =
        ir_pointer_cast(b, ir_pointer(shader, *header, IR_DEVICE, IR_CONST), ir_bitcast(b, ulong, address));
    ir_replace(inst, ir_load(b, ir_member(b, pointer, 0)));
}

static void lower_instruction(Shader *shader, IrInst *inst, const IrType **header) {
    IrBuilder b = ir_before(shader, inst);
    switch (inst->op) {
    case SpvOpRayQueryInitializeKHR: lower_initialize(&b, inst); return;
    case SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR: lower_vertex_positions(&b, inst); return;
    case SpvOpRayQueryGetRayFlagsKHR: {
        MetalOp flags =
            METAL("smelt_ray_flags($0.get_intersection_params())", .helper = "ray_flags", .effects = IR_READS_THREAD);
        ir_replace_converted(
            &b, inst, ir_metal(&b, ir_basic(shader, IR_UINT, 1), flags, IR_ARGS(feature_query_operand(shader, inst))));
        return;
    }
    case SpvOpRayQueryGenerateIntersectionKHR:
        ir_metal(&b, NULL, METAL("$0.commit_bounding_box_intersection($*1)", .effects = IR_WRITES_THREAD),
                 IR_ARGS(feature_query_operand(shader, inst), ir_operand_as(&b, inst, 1, IR_FLOAT, 1)));
        ir_remove(inst);
        return;
    case SpvOpConvertUToAccelerationStructureKHR: lower_address(&b, inst, header); return;
    default: break;
    }
    for (const struct Method *method = methods; method < methods + COUNT_OF(methods); method++) {
        if (method->op == inst->op)
            lower_method(&b, inst, method);
    }
}

void feature_ray_queries(Shader *shader) {
    const IrType *header = NULL;
    if (ir_uses(shader, SpvOpRayQueryInitializeKHR) || ir_uses(shader, SpvOpConvertUToAccelerationStructureKHR)) {
        ir_require(shader, 24, 24, "a ray query");
        list_push(&shader->arena, &shader->preamble, "#include <metal_raytracing>");
    }
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (inst->op >= SpvOpConvertUToAccelerationStructureKHR && inst->op < IR_GLSL)
                lower_instruction(shader, inst, &header);
        }
    }
}
