/* Gives a ray query the hit-group offset of an instance, which HLSL calls InstanceContributionToHitGroupIndex.
 *
 * Metal's queries do not know it, so the host binds an array with one offset for each instance of an acceleration
 * structure. Each query gets a twin variable, which remembers the array of the structure that it searches.
 *
 *     initialize(query, scene, ...)   ->   initialize(query, scene, ...); queryOffsets = sceneHitGroupOffsets;
 *     offset(query, candidate)        ->   queryOffsets[instanceId(query, candidate)]
 */
#include "feature/passes.h"
#include "ir/operands.h"
#include "resource/requests.h"

typedef struct Pass {
    Shader *shader;
    const IrType *offsets; /* the pointer to the host's array */
    Map twins;             /* by variable or parameter */
} Pass;

/* Null for anything but a query or an array of them. */
static const IrType *twin_type(const Pass *pass, const IrType *type) {
    if (ir_type_is(pass->shader, type, SpvOpTypeRayQueryKHR))
        return pass->offsets;
    const IrType *element = type->kind == IR_TYPE_ARRAY ? twin_type(pass, type->element) : NULL;
    return element ? ir_array_like(pass->shader, type, element, IR_ARRAY_PLAIN) : NULL;
}

static bool points_to_queries(const Pass *pass, const IrInst *value) {
    return value->type && value->type->kind == IR_TYPE_POINTER && twin_type(pass, value->type->element);
}

static const char *twin_name(Shader *shader, const IrInst *query) {
    return arena_format(&shader->arena, "%sOffsets", query->name ? query->name : "query");
}

/* The pointer that corresponds to one into queries. Recursion follows the nesting of arrays. */
static IrInst *twin_of(Pass *pass, IrBuilder *b, IrInst *query) {
    Shader *shader = pass->shader;
    if (query->op == IR_ELEMENT)
        return ir_element(b, twin_of(pass, b, ir_operand(query, 0)), ir_operand(query, 1));
    IrInst *twin = map_get(&pass->twins, map_key(query, 0));
    if (twin)
        return twin;
    if (query->op != IR_VARIABLE || !points_to_queries(pass, query))
        ir_unsupported(shader, "a ray query that is kept in a struct or selected has no hit-group offset; legalize the "
                               "module with spirv-opt --legalize-hlsl");
    const IrType *type = twin_type(pass, query->type->element);
    if (query->region == &shader->globals->body) {
        twin = ir_add_global(shader, ir_pointer(shader, type, IR_THREAD, 0), twin_name(shader, query));
        twin->variable->notes = query->variable->notes; /* it lives as long as the query */
    } else {
        IrBuilder beside = ir_after(shader, query);
        twin = ir_local(&beside, type, twin_name(shader, query), NULL);
    }
    map_set(&shader->arena, &pass->twins, map_key(query, 0), twin);
    return twin;
}

static void add_twin_parameters(Pass *pass, IrFunction *function) {
    Shader *shader = pass->shader;
    for (uint32_t i = 0, count = function->parameters.count; i < count; i++) {
        IrInst *query = function->parameters.items[i];
        if (!points_to_queries(pass, query))
            continue;
        const IrType *pointer = ir_pointer(shader, twin_type(pass, query->type->element), IR_THREAD, 0);
        map_set(&shader->arena, &pass->twins, map_key(query, 0),
                ir_add_parameter(shader, function, pointer, twin_name(shader, query)));
    }
}

static void add_twin_arguments(Pass *pass, IrBuilder *b, IrInst *call) {
    for (uint32_t i = 0, count = call->operand_count; i < count; i++)
        if (points_to_queries(pass, ir_operand(call, i)))
            ir_add_operand(pass->shader, call, twin_of(pass, b, ir_operand(call, i)));
}

static void remember_offsets(Pass *pass, IrBuilder *b, const IrInst *initialize) {
    IrInst *structure = ir_checked_operand(pass->shader, initialize, 1);
    ir_expect(pass->shader, initialize, ir_type_is(pass->shader, structure->type, SpvOpTypeAccelerationStructureKHR),
              "an operand that is no acceleration structure");
    IrInst *offsets = resource_companion(b, structure, RESOURCE_HIT_GROUP_OFFSETS, pass->offsets);
    ir_store(b, twin_of(pass, b, feature_query_operand(pass->shader, initialize)), offsets);
}

/* Without a committed hit there is no instance id, and so nothing that is safe to read. */
static void look_up_offset(Pass *pass, IrBuilder *b, IrInst *inst) {
    Shader *shader = pass->shader;
    const IrType *uint = pass->offsets->element;
    IrInst *query = feature_query_operand(shader, inst), *is_committed = ir_uint(shader, ir_literal(shader, inst, 1));
    IrInst *result = NULL;
    IrBuilder hit = *b;
    if (is_committed->bits) {
        result = ir_local(b, uint, "hitGroupOffset", ir_zero(shader, uint));
        IrInst *kind = ir_build(b, SpvOpRayQueryGetIntersectionTypeKHR, uint, IR_ARGS(query, is_committed));
        IrInst *has_hit =
            ir_build(b, SpvOpINotEqual, ir_basic(shader, IR_BOOL, 1), IR_ARGS(kind, ir_zero(shader, uint)));
        hit = ir_at_end(shader, &ir_if(b, has_hit)->regions[0]);
    }
    IrInst *instance = ir_build(&hit, SpvOpRayQueryGetIntersectionInstanceIdKHR, uint, IR_ARGS(query, is_committed));
    IrInst *offset = ir_load(&hit, ir_offset(&hit, ir_load(&hit, twin_of(pass, &hit, query)), instance, 0));
    if (result)
        ir_store(&hit, result, offset);
    ir_replace_converted(b, inst, result ? ir_load(b, result) : offset);
}

void feature_hit_group_offsets(Shader *shader) {
    Pass pass = {.shader = shader, .offsets = ir_pointer(shader, ir_basic(shader, IR_UINT, 1), IR_DEVICE, IR_CONST)};
    ir_for_each_function (function, shader) {
        add_twin_parameters(&pass, function);
        ir_for_each_deep (inst, function) {
            IrBuilder b = ir_before(shader, inst);
            if (inst->op == IR_CALL)
                add_twin_arguments(&pass, &b, inst);
            else if (inst->op == SpvOpRayQueryInitializeKHR)
                remember_offsets(&pass, &b, inst);
            else if (inst->op == SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR)
                look_up_offset(&pass, &b, inst);
        }
    }
}
