/* Runs a shader: chooses it by the handle in a record, and fills its built-ins and incoming variables.
 *
 *     switch (shader_in(record, 8)) {              void run_miss1(ulong record) {
 *     case 2: run_miss1(record); break;                gl_WorldRayDirectionEXT = rayState.direction;
 *     case 4: run_miss3(record); break;                color = rayPayload;
 *     }                                                miss1();
 *                                                      rayPayload = color;
 *                                                  } */
#include "rays/linker.h"

/* ---- Built-ins */

/* Each set of stages holds the one before it. */
typedef enum Stages { WITH_ATTRIBUTES, WITH_HIT, WITH_RAY } Stages;

static const struct Builtin {
    uint16_t builtin;
    uint16_t getter; /* of the query; 0 for a field of the ray */
    uint8_t field, stages;
} builtins[] = {
    {SpvBuiltInWorldRayOriginKHR, 0, RAY_ORIGIN, WITH_RAY},
    {SpvBuiltInWorldRayDirectionKHR, 0, RAY_DIRECTION, WITH_RAY},
    {SpvBuiltInRayTminKHR, 0, RAY_T_MIN, WITH_RAY},
    {SpvBuiltInRayTmaxKHR, 0, RAY_HIT_T, WITH_RAY},
    {SpvBuiltInHitTNV, 0, RAY_HIT_T, WITH_RAY},
    {SpvBuiltInIncomingRayFlagsKHR, 0, RAY_FLAGS, WITH_RAY},
    {SpvBuiltInCullMaskKHR, 0, RAY_CULL_MASK, WITH_RAY},
    {SpvBuiltInHitKindKHR, 0, RAY_HIT_KIND, WITH_ATTRIBUTES},
    {SpvBuiltInPrimitiveId, SpvOpRayQueryGetIntersectionPrimitiveIndexKHR, 0, WITH_HIT},
    {SpvBuiltInInstanceId, SpvOpRayQueryGetIntersectionInstanceIdKHR, 0, WITH_HIT},
    {SpvBuiltInInstanceCustomIndexKHR, SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR, 0, WITH_HIT},
    {SpvBuiltInRayGeometryIndexKHR, SpvOpRayQueryGetIntersectionGeometryIndexKHR, 0, WITH_HIT},
    {SpvBuiltInObjectRayOriginKHR, SpvOpRayQueryGetIntersectionObjectRayOriginKHR, 0, WITH_HIT},
    {SpvBuiltInObjectRayDirectionKHR, SpvOpRayQueryGetIntersectionObjectRayDirectionKHR, 0, WITH_HIT},
    {SpvBuiltInObjectToWorldKHR, SpvOpRayQueryGetIntersectionObjectToWorldKHR, 0, WITH_HIT},
    {SpvBuiltInWorldToObjectKHR, SpvOpRayQueryGetIntersectionWorldToObjectKHR, 0, WITH_HIT},
    {SpvBuiltInHitTriangleVertexPositionsKHR, SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR, 0,
     WITH_ATTRIBUTES},
};

static bool is_among(SpvExecutionModel model, Stages stages) {
    return model == SpvExecutionModelAnyHitKHR || model == SpvExecutionModelClosestHitKHR ||
           (stages >= WITH_HIT && model == SpvExecutionModelIntersectionKHR) ||
           (stages >= WITH_RAY && model == SpvExecutionModelMissKHR);
}

static bool is_of_subgroup(uint32_t builtin) {
    return builtin == SpvBuiltInSubgroupSize || builtin == SpvBuiltInSubgroupLocalInvocationId ||
           builtin == SpvBuiltInDeviceIndex ||
           (builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask);
}

static uint32_t launch_id(RayLinker *l) {
    return rays_load_builtin(l, SpvBuiltInGlobalInvocationId, l->uint3_type, "launchId");
}

/* A group's any-hit and closest-hit shaders may be run for a box, which has no vertices. */
static void fill_vertex_positions(RayLinker *l, uint32_t variable, uint32_t type, bool is_committed) {
    RayBranch triangle = rays_if(l, rays_is_triangle(l, is_committed));
    rays_store(l, variable, rays_ask(l, SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR, type, is_committed));
    rays_end_if(l, triangle);
    l->about->info.reads_vertex_positions = true;
}

static void fill_builtin(RayLinker *l, const RayShader *shader, uint32_t id) {
    const SpirvNotes *notes = spirv_notes(shader->source->module, id);
    uint32_t builtin = spirv_decoration(notes, SpvDecorationBuiltIn, SMELT_NONE);
    uint32_t variable = rays_import(l, shader->source, id);
    uint32_t type = rays_import(l, shader->source, rays_variable_type(l, shader->source, id));
    SpvExecutionModel model = shader->entry->model;
    bool is_committed = model == SpvExecutionModelClosestHitKHR;
    const struct Builtin *row = builtins;
    while (row < builtins + COUNT_OF(builtins) && (row->builtin != builtin || !is_among(model, (Stages)row->stages)))
        row++;

    if (builtin == SpvBuiltInLaunchIdKHR)
        rays_store(l, variable, launch_id(l));
    else if (builtin == SpvBuiltInLaunchSizeKHR)
        rays_store(l, variable, rays_launch_size(l));
    else if (is_of_subgroup(builtin))
        rays_store(l, variable, rays_load_builtin(l, builtin, type, notes->name));
    else if (row == builtins + COUNT_OF(builtins))
        rays_fail(l, SMELT_ERROR_UNSUPPORTED, "this stage has no built-in input %s; remove its use",
                  spirv_builtin_name(builtin));
    else if (builtin == SpvBuiltInHitTriangleVertexPositionsKHR)
        fill_vertex_positions(l, variable, type, is_committed);
    else if (row->getter)
        rays_store(l, variable, rays_ask(l, (SpvOp)row->getter, type, is_committed));
    else if (row->field == RAY_HIT_T && model == SpvExecutionModelMissKHR)
        rays_store(l, variable, rays_get(l, RAY_T_MAX));
    else if (row->field == RAY_HIT_T && model == SpvExecutionModelIntersectionKHR)
        rays_store(l, variable, rays_get(l, RAY_NEAREST_T));
    else
        rays_store(l, variable, rays_get(l, (RayField)row->field));
}

/* ---- Incoming variables */

static void check_incoming(const RayLinker *l, SpvExecutionModel model, uint32_t storage) {
    bool is_allowed = storage == SpvStorageClassHitAttributeKHR ? is_among(model, WITH_HIT)
                      : storage == SpvStorageClassIncomingRayPayloadKHR
                          ? is_among(model, WITH_ATTRIBUTES) || model == SpvExecutionModelMissKHR
                          : model == SpvExecutionModelCallableKHR;
    if (!is_allowed)
        rays_fail(l, SMELT_ERROR_INVALID, "this stage can have no %s variable", spirv_storage_class_name(storage));
}

static uint32_t variable_of(RayLinker *l, const RayCarrier *carrier) {
    return rays_variable(l, (RayVariable)(carrier - l->carriers));
}

void rays_pass_back(RayLinker *l, const RayShader *shader, const RayCarrier *carrier) {
    RaySource *source = shader->source;
    list_for_each (const uint32_t, id, &shader->survey->inputs) {
        if (rays_carrier_of(l, spirv_definition(source->module, *id).operands[0]) != carrier)
            continue;
        uint32_t type = rays_variable_type(l, source, *id), own = rays_import(l, source, type);
        uint32_t value = rays_load(l, own, rays_import(l, source, *id)), shared = variable_of(l, carrier);
        uint32_t rest = carrier->is_words ? rays_load(l, carrier->type, shared) : 0;
        rays_store(l, shared, rays_pack(l, carrier, source, type, value, rest));
    }
}

static void fill_input(RayLinker *l, const RayShader *shader, uint32_t id, uint32_t record) {
    RaySource *source = shader->source;
    uint32_t storage = spirv_definition(source->module, id).operands[0];
    const RayCarrier *carrier = rays_carrier_of(l, storage);
    if (storage == SpvStorageClassInput) {
        fill_builtin(l, shader, id);
    } else if (!carrier) {
        rays_store(l, rays_variable(l, RAY_VARIABLE_RECORD), record);
    } else {
        check_incoming(l, shader->entry->model, storage);
        if (shader->entry->model == SpvExecutionModelIntersectionKHR) /* it makes the attributes */
            return;
        uint32_t packed = rays_load(l, carrier->type, variable_of(l, carrier));
        uint32_t value = rays_unpack(l, carrier, source, rays_variable_type(l, source, id), packed);
        rays_store(l, rays_import(l, source, id), value);
    }
}

static void write_run(RayLinker *l, const RayFunction *function) {
    const RayShader *shader = function->shader;
    uint32_t record = l->address_type;
    rays_open_function(l, arena_format(l->arena, "run_%s", shader->name), l->void_type, 1, &record);
    rays_name(l, record, SMELT_NONE, "record");
    rays_set_scope(l, l->function, RAY_SCOPE_SHADER);
    if (shader->source->local_signature != SMELT_NONE)
        rays_store(l, rays_variable(l, RAY_VARIABLE_RECORD), record);
    list_for_each (const uint32_t, id, &shader->survey->inputs)
        fill_input(l, shader, *id, record);
    rays_op(l, SpvOpFunctionCall, l->void_type, RAY_WORDS(rays_copy_entry_point(l, shader, function->depth)));
    rays_pass_back(l, shader, &l->carriers[RAY_PAYLOAD]);
    rays_pass_back(l, shader, &l->carriers[RAY_CALLABLE_DATA]);
    rays_close_function(l, 0);
}

static void run(RayLinker *l, const RayShader *shader, uint32_t record, RayDepth depth) {
    depth = rays_depth_that_matters(shader->survey->effects, depth);
    uint32_t function = rays_request(l, (RayFunction){write_run, .shader = shader, .depth = depth});
    rays_op(l, SpvOpFunctionCall, l->void_type, RAY_WORDS(function, record));
}

/* ---- Choosing by handle */

/* uint shader_in(ulong record, uint offset) { return record ? *(device uint *)(record + offset) : 0; } */
static void write_shader_in(RayLinker *l, const RayFunction *function) {
    (void)function;
    uint32_t parameters[] = {l->address_type, l->uint_type};
    rays_open_function(l, "shader_in", l->uint_type, 2, parameters);
    uint32_t record = rays_name(l, parameters[0], SMELT_NONE, "record");
    uint32_t is_missing = rays_op(l, SpvOpIEqual, l->bool_type, RAY_WORDS(record, rays_zero(l, l->address_type)));
    rays_return_if(l, is_missing, rays_uint(l, 0));
    uint32_t offset =
        rays_op(l, SpvOpUConvert, l->address_type, RAY_WORDS(rays_name(l, parameters[1], SMELT_NONE, "offset")));
    uint32_t address = rays_op(l, SpvOpIAdd, l->address_type, RAY_WORDS(record, offset));
    uint32_t pointer = rays_op(l, SpvOpConvertUToPtr, l->about->handle_pointer, 1, &address);
    rays_close_function(
        l, rays_op(l, SpvOpLoad, l->uint_type, RAY_WORDS(pointer, SpvMemoryAccessAlignedMask, sizeof(uint32_t))));
}

SmeltRayHandle rays_handle(const SmeltRayGroup *group) {
    /* A shader is its index plus one, so that SMELT_NONE becomes 0. */
    return (SmeltRayHandle){.intersection = (uint64_t)(group->intersection + 1) << 32 | (group->any_hit + 1),
                            .shader = (group->general == SMELT_NONE ? group->closest_hit : group->general) + 1};
}

static uint32_t offset_in_handle(SpvExecutionModel model) {
    return model == SpvExecutionModelAnyHitKHR         ? 0
           : model == SpvExecutionModelIntersectionKHR ? sizeof(uint32_t)
                                                       : offsetof(SmeltRayHandle, shader);
}

void rays_run_record(RayLinker *l, SpvExecutionModel model, uint32_t record, RayDepth depth) {
    uint32_t read = rays_request(l, (RayFunction){.write = write_shader_in});
    uint32_t chosen =
        rays_op(l, SpvOpFunctionCall, l->uint_type, RAY_WORDS(read, record, rays_uint(l, offset_in_handle(model))));
    uint32_t end = rays_new_id(l);
    SpirvWords operands = {0};
    rays_push(l, &operands, RAY_WORDS(chosen, end));
    rays_for_each_shader (shader, l)
        if (shader->survey && shader->entry->model == model)
            rays_push(l, &operands, RAY_WORDS(shader->index + 1, rays_new_id(l)));
    rays_op(l, SpvOpSelectionMerge, 0, RAY_WORDS(end, 0));
    rays_op(l, SpvOpSwitch, 0, operands.count, operands.items);
    for (uint32_t i = 2; i < operands.count; i += 2) {
        rays_label(l, operands.items[i + 1]);
        run(l, &l->shaders[operands.items[i] - 1], record, depth);
        rays_op(l, SpvOpBranch, 0, 1, &end);
    }
    rays_label(l, end);
}

/* ---- Callable shaders, and the kernel */

static void write_call(RayLinker *l, const RayFunction *function) {
    uint32_t type = l->carriers[RAY_CALLABLE_DATA].type, parameters[] = {l->uint_type, type};
    rays_open_function(l, arena_format(l->arena, "call%u", function->depth.calls), type, 2, parameters);
    rays_set_scope(l, l->function, RAY_SCOPE_CALL);
    uint32_t index = rays_name(l, parameters[0], SMELT_NONE, "index"),
             data = rays_variable(l, RAY_VARIABLE_CALLABLE_DATA);
    rays_store(l, data, rays_name(l, parameters[1], SMELT_NONE, "data"));
    if (rays_count_shaders(l, SpvExecutionModelCallableKHR))
        rays_run_record(l, SpvExecutionModelCallableKHR, rays_find_record(l, RAY_DISPATCH_CALLABLE, index),
                        function->depth);
    rays_close_function(l, rays_load(l, type, data));
}

uint32_t rays_call_function(RayLinker *l, RayDepth depth) {
    return rays_request(l, (RayFunction){write_call, .depth = depth});
}

static void write_kernel(RayLinker *l, const RayFunction *function) {
    rays_open_function(l, NULL, l->void_type, RAY_NO_WORDS);
    uint32_t id = launch_id(l), size = rays_launch_size(l);
    uint32_t bool3 = rays_declare(l, SpvOpTypeVector, 0, RAY_WORDS(l->bool_type, 3));
    uint32_t is_outside = rays_op(l, SpvOpUGreaterThanEqual, bool3, RAY_WORDS(id, size));
    rays_return_if(l, rays_op(l, SpvOpAny, l->bool_type, 1, &is_outside), 0);
    uint32_t record = rays_find_record(l, RAY_DISPATCH_GENERATION, 0);
    if (rays_count_shaders(l, SpvExecutionModelRayGenerationKHR) == 1)
        run(l, function->shader, record, function->depth);
    else
        rays_run_record(l, SpvExecutionModelRayGenerationKHR, record, function->depth);
    rays_close_function(l, 0);
}

uint32_t rays_kernel(RayLinker *l, const RayShader *generation) {
    return rays_request(l, (RayFunction){write_kernel, .shader = generation});
}
