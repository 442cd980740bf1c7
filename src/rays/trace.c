/* Traces a ray with a ray query, as the chapter "Ray Traversal" of the Vulkan specification describes it.
 *
 *     traverse(scene):   for each candidate: run its any-hit shader for a triangle, or its intersection shader for a
 *                        box, and commit what they accept
 *     traceN(...):       traverse(scene), then run the closest-hit or the miss shader
 *
 * Any-hit and intersection shaders cannot trace, so all depths share `traverse`. */
#include "rays/linker.h"

enum { CANDIDATE = false, COMMITTED = true };

static uint32_t and_number(RayLinker *l, uint32_t value, uint32_t mask) {
    return rays_op(l, SpvOpBitwiseAnd, l->uint_type, RAY_WORDS(value, rays_uint(l, mask)));
}

static uint32_t has_flag(RayLinker *l, uint32_t flag, bool is_set) {
    return rays_compare(l, and_number(l, rays_get(l, RAY_FLAGS), flag), is_set ? SpvOpINotEqual : SpvOpIEqual, 0);
}

static uint32_t has_verdict(RayLinker *l, SpvOp comparison, uint32_t verdict) {
    return rays_compare(l, rays_get(l, RAY_VERDICT), comparison, verdict);
}

static void set_number(RayLinker *l, RayField field, uint32_t number) {
    rays_set(l, field, rays_uint(l, number));
}

static uint32_t boolean(RayLinker *l, bool value) {
    return rays_declare(l, value ? SpvOpConstantTrue : SpvOpConstantFalse, l->bool_type, RAY_NO_WORDS);
}

static uint32_t tell_query(RayLinker *l, SpvOp op, uint32_t type) {
    return rays_op(l, op, type, RAY_WORDS(rays_variable(l, RAY_VARIABLE_QUERY)));
}

static uint32_t has_committed(RayLinker *l) {
    return rays_compare(l, rays_ask(l, SpvOpRayQueryGetIntersectionTypeKHR, l->uint_type, COMMITTED), SpvOpINotEqual,
                        0);
}

/* The instance's offset + the ray's offset + the geometry's index * the ray's stride */
static uint32_t hit_record(RayLinker *l, bool is_committed) {
    uint32_t uint = l->uint_type;
    uint32_t index =
        rays_ask(l, SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, uint, is_committed);
    index = rays_op(l, SpvOpIAdd, uint, RAY_WORDS(index, rays_get(l, RAY_RECORD_OFFSET)));
    uint32_t geometry = rays_ask(l, SpvOpRayQueryGetIntersectionGeometryIndexKHR, uint, is_committed);
    uint32_t step = rays_op(l, SpvOpIMul, uint, RAY_WORDS(geometry, rays_get(l, RAY_RECORD_STRIDE)));
    return rays_find_record(l, RAY_DISPATCH_HIT, rays_op(l, SpvOpIAdd, uint, RAY_WORDS(index, step)));
}

static void run_hit_shader(RayLinker *l, SpvExecutionModel model, RayDepth depth) {
    rays_run_record(l, model, hit_record(l, model == SpvExecutionModelClosestHitKHR), depth);
}

static void write_any_hit(RayLinker *l, const RayFunction *function) {
    rays_open_function(l, "run_any_hit", l->void_type, RAY_NO_WORDS);
    run_hit_shader(l, SpvExecutionModelAnyHitKHR, function->depth);
    rays_close_function(l, 0);
}

static void run_any_hit(RayLinker *l) {
    rays_op(l, SpvOpFunctionCall, l->void_type, RAY_WORDS(rays_request(l, (RayFunction){.write = write_any_hit})));
}

static void copy_attributes(RayLinker *l, RayVariable to, RayVariable from) {
    uint32_t type = l->carriers[RAY_ATTRIBUTES].type;
    if (!type)
        return;
    uint32_t value = rays_load(l, type, rays_variable(l, from));
    rays_store(l, rays_variable(l, to), value);
}

/* Makes a triangle the hit that the next shader sees. */
static void describe_triangle(RayLinker *l, bool is_committed) {
    enum { FRONT_FACE = 0xfe, BACK_FACE = 0xff };
    rays_set(l, RAY_HIT_T, rays_ask(l, SpvOpRayQueryGetIntersectionTKHR, l->float_type, is_committed));
    uint32_t is_front = rays_ask(l, SpvOpRayQueryGetIntersectionFrontFaceKHR, l->bool_type, is_committed);
    uint32_t front = rays_uint(l, FRONT_FACE), back = rays_uint(l, BACK_FACE);
    rays_set(l, RAY_HIT_KIND, rays_op(l, SpvOpSelect, l->uint_type, RAY_WORDS(is_front, front, back)));
    const RayCarrier *carrier = &l->carriers[RAY_ATTRIBUTES];
    if (!carrier->type)
        return;
    uint32_t barycentrics = rays_ask(l, SpvOpRayQueryGetIntersectionBarycentricsKHR, l->float2_type, is_committed);
    uint32_t packed = rays_pack(l, carrier, NULL, 0, barycentrics, 0);
    rays_store(l, rays_variable(l, RAY_VARIABLE_ATTRIBUTES), packed);
}

/* ---- An intersection shader's reports. The nearest that is accepted is committed once the shader has ended. */

static uint32_t is_out_of_range(RayLinker *l, uint32_t t) {
    uint32_t is_before = rays_op(l, SpvOpFUnordLessThan, l->bool_type, RAY_WORDS(t, rays_get(l, RAY_T_MIN)));
    uint32_t is_behind = rays_op(l, SpvOpFOrdGreaterThan, l->bool_type, RAY_WORDS(t, rays_get(l, RAY_NEAREST_T)));
    return rays_op(l, SpvOpLogicalOr, l->bool_type, RAY_WORDS(is_before, is_behind));
}

/* The ray's flags override the box's own opacity. */
static uint32_t is_box_opaque(RayLinker *l) {
    uint32_t result = tell_query(l, SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR, l->bool_type);
    result = rays_op(l, SpvOpLogicalAnd, l->bool_type, RAY_WORDS(result, has_flag(l, RAY_FLAG_NO_OPAQUE, false)));
    return rays_op(l, SpvOpLogicalOr, l->bool_type, RAY_WORDS(result, has_flag(l, RAY_FLAG_OPAQUE, true)));
}

static void let_any_hit_judge_report(RayLinker *l, uint32_t t, uint32_t kind) {
    RayBranch non_opaque = rays_if(l, rays_op(l, SpvOpLogicalNot, l->bool_type, RAY_WORDS(is_box_opaque(l))));
    rays_set(l, RAY_HIT_T, t);
    rays_set(l, RAY_HIT_KIND, kind);
    set_number(l, RAY_VERDICT, RAY_VERDICT_ACCEPT);
    run_any_hit(l);
    rays_return_if(l, has_verdict(l, SpvOpIEqual, RAY_VERDICT_IGNORE), boolean(l, false));
    rays_end_if(l, non_opaque);
}

static void write_report(RayLinker *l, const RayFunction *function) {
    const RayShader *shader = function->shader;
    uint32_t parameters[] = {l->float_type, l->uint_type};
    rays_open_function(l, arena_format(l->arena, "report_%s", shader->name), l->bool_type, 2, parameters);
    uint32_t t = rays_name(l, parameters[0], SMELT_NONE, "t"), kind = rays_name(l, parameters[1], SMELT_NONE, "kind");
    rays_return_if(l, is_out_of_range(l, t), boolean(l, false));
    const RayCarrier *attributes = &l->carriers[RAY_ATTRIBUTES];
    if (attributes->type) { /* the shader may have none, or fewer than another reads */
        uint32_t variable = rays_variable(l, RAY_VARIABLE_ATTRIBUTES);
        rays_store(l, variable, rays_zero(l, attributes->type));
    }
    rays_pass_back(l, shader, attributes);
    if (rays_count_shaders(l, SpvExecutionModelAnyHitKHR))
        let_any_hit_judge_report(l, t, kind);

    rays_set(l, RAY_HAS_REPORT, boolean(l, true));
    rays_set(l, RAY_NEAREST_T, t);
    rays_set(l, RAY_NEAREST_KIND, kind);
    copy_attributes(l, RAY_VARIABLE_NEAREST_ATTRIBUTES, RAY_VARIABLE_ATTRIBUTES);
    list_for_each (const uint32_t, id, &shader->survey->inputs)
        if (spirv_decoration(spirv_notes(shader->source->module, *id), SpvDecorationBuiltIn, 0) == SpvBuiltInRayTmaxKHR)
            rays_store(l, rays_import(l, shader->source, *id), t);
    RayBranch first_will_do = rays_if(l, has_flag(l, RAY_FLAG_TERMINATE_ON_FIRST_HIT, true));
    set_number(l, RAY_VERDICT, RAY_VERDICT_TERMINATE);
    rays_end_if(l, first_will_do);
    rays_close_function(l, boolean(l, true));
}

uint32_t rays_report_function(RayLinker *l, const RayShader *shader) {
    return rays_request(l, (RayFunction){write_report, .shader = shader});
}

/* ---- Traversal. The query commits opaque triangles by itself. */

static void consider_triangle(RayLinker *l) {
    if (!rays_count_shaders(l, SpvExecutionModelAnyHitKHR)) {
        tell_query(l, SpvOpRayQueryConfirmIntersectionKHR, 0);
        return;
    }
    describe_triangle(l, CANDIDATE);
    run_any_hit(l);
    RayBranch accepted = rays_if(l, has_verdict(l, SpvOpINotEqual, RAY_VERDICT_IGNORE));
    tell_query(l, SpvOpRayQueryConfirmIntersectionKHR, 0);
    rays_end_if(l, accepted);
}

static void consider_box(RayLinker *l) {
    rays_set(l, RAY_HAS_REPORT, boolean(l, false));
    rays_set(l, RAY_NEAREST_T, rays_get(l, RAY_T_MAX));
    RayBranch has_hit = rays_if(l, has_committed(l));
    rays_set(l, RAY_NEAREST_T, rays_ask(l, SpvOpRayQueryGetIntersectionTKHR, l->float_type, COMMITTED));
    rays_end_if(l, has_hit);

    run_hit_shader(l, SpvExecutionModelIntersectionKHR, (RayDepth){0});
    RayBranch reported = rays_if(l, rays_get(l, RAY_HAS_REPORT));
    uint32_t t = rays_get(l, RAY_NEAREST_T);
    rays_op(l, SpvOpRayQueryGenerateIntersectionKHR, 0, RAY_WORDS(rays_variable(l, RAY_VARIABLE_QUERY), t));
    rays_end_if(l, reported);
}

static void consider_candidate(RayLinker *l) {
    bool has_boxes = rays_count_shaders(l, SpvExecutionModelIntersectionKHR);
    bool has_verdicts = has_boxes || rays_count_shaders(l, SpvExecutionModelAnyHitKHR);
    if (has_verdicts)
        set_number(l, RAY_VERDICT, RAY_VERDICT_ACCEPT);
    RayBranch kind = rays_if(l, rays_is_triangle(l, CANDIDATE));
    consider_triangle(l);
    rays_else(l, &kind);
    if (has_boxes)
        consider_box(l);
    rays_end_if(l, kind);
    if (!has_verdicts)
        return;
    RayBranch terminated = rays_if(l, has_verdict(l, SpvOpIEqual, RAY_VERDICT_TERMINATE));
    tell_query(l, SpvOpRayQueryTerminateKHR, 0);
    rays_end_if(l, terminated);
}

static uint32_t structure_type(RayLinker *l) {
    return rays_declare(l, SpvOpTypeAccelerationStructureKHR, 0, RAY_NO_WORDS);
}

static void write_traverse(RayLinker *l, const RayFunction *function) {
    static const RayField arguments[] = {RAY_FLAGS, RAY_CULL_MASK, RAY_ORIGIN, RAY_T_MIN, RAY_DIRECTION, RAY_T_MAX};
    (void)function;
    uint32_t start[2 + COUNT_OF(arguments)] = {rays_variable(l, RAY_VARIABLE_QUERY)};
    start[1] = structure_type(l);
    rays_open_function(l, "traverse", l->void_type, 1, &start[1]);
    rays_name(l, start[1], SMELT_NONE, "scene");
    for (uint32_t i = 0; i < COUNT_OF(arguments); i++)
        start[2 + i] = rays_get(l, arguments[i]);
    rays_op(l, SpvOpRayQueryInitializeKHR, 0, COUNT_OF(start), start);

    uint32_t header = rays_new_id(l), body = rays_new_id(l), next = rays_new_id(l), end = rays_new_id(l);
    rays_continue_in(l, header);
    uint32_t has_candidate = tell_query(l, SpvOpRayQueryProceedKHR, l->bool_type);
    rays_op(l, SpvOpLoopMerge, 0, RAY_WORDS(end, next, 0));
    rays_op(l, SpvOpBranchConditional, 0, RAY_WORDS(has_candidate, body, end));
    rays_label(l, body);
    consider_candidate(l);
    rays_continue_in(l, next);
    rays_op(l, SpvOpBranch, 0, 1, &header);
    rays_label(l, end);
    rays_close_function(l, 0);
}

/* ---- The trace */

static void run_closest_hit(RayLinker *l, RayDepth depth) {
    RayBranch wanted = rays_if(l, has_flag(l, RAY_FLAG_SKIP_CLOSEST_HIT, false));
    if (rays_count_shaders(l, SpvExecutionModelIntersectionKHR)) {
        RayBranch kind = rays_if(l, rays_is_triangle(l, COMMITTED));
        describe_triangle(l, COMMITTED);
        rays_else(l, &kind);
        rays_set(l, RAY_HIT_T, rays_ask(l, SpvOpRayQueryGetIntersectionTKHR, l->float_type, COMMITTED));
        rays_set(l, RAY_HIT_KIND, rays_get(l, RAY_NEAREST_KIND));
        copy_attributes(l, RAY_VARIABLE_ATTRIBUTES, RAY_VARIABLE_NEAREST_ATTRIBUTES);
        rays_end_if(l, kind);
    } else {
        describe_triangle(l, COMMITTED);
    }
    run_hit_shader(l, SpvExecutionModelClosestHitKHR, depth);
    rays_end_if(l, wanted);
}

static void write_trace(RayLinker *l, const RayFunction *function) {
    /* Of these arguments, only the low bits count. */
    static const uint16_t masks[RAY_T_MAX + 1] = {
        [RAY_CULL_MASK] = 0xff, [RAY_RECORD_OFFSET] = 0xf, [RAY_RECORD_STRIDE] = 0xf, [RAY_MISS_INDEX] = 0xffff};
    enum { SCENE, FIRST_FIELD, PAYLOAD = FIRST_FIELD + COUNT_OF(masks) };
    uint32_t type = l->carriers[RAY_PAYLOAD].type;
    uint32_t parameters[] = {[SCENE] = structure_type(l), [PAYLOAD] = type};
    for (RayField field = 0; field < COUNT_OF(masks); field++)
        parameters[FIRST_FIELD + field] = rays_field_type(l, field);
    bool skips_closest_hit = function->variant;
    const char *name = arena_format(l->arena, "trace%u%s", function->depth.traces, skips_closest_hit ? "_to_miss" : "");
    rays_open_function(l, name, type, COUNT_OF(parameters), parameters);
    rays_set_scope(l, l->function, RAY_SCOPE_TRACE);
    for (RayField field = 0; field < COUNT_OF(masks); field++) {
        uint32_t value = rays_name(l, parameters[FIRST_FIELD + field], SMELT_NONE, rays_field_name(field));
        rays_set(l, field, masks[field] ? and_number(l, value, masks[field]) : value);
    }
    uint32_t payload = rays_variable(l, RAY_VARIABLE_PAYLOAD);
    rays_store(l, payload, rays_name(l, parameters[PAYLOAD], SMELT_NONE, "payload"));

    uint32_t traverse = rays_request(l, (RayFunction){.write = write_traverse});
    rays_op(l, SpvOpFunctionCall, l->void_type,
            RAY_WORDS(traverse, rays_name(l, parameters[SCENE], SMELT_NONE, "scene")));
    RayBranch outcome = rays_if(l, has_committed(l));
    if (rays_count_shaders(l, SpvExecutionModelClosestHitKHR) && !skips_closest_hit)
        run_closest_hit(l, function->depth);
    rays_else(l, &outcome);
    if (rays_count_shaders(l, SpvExecutionModelMissKHR))
        rays_run_record(l, SpvExecutionModelMissKHR,
                        rays_find_record(l, RAY_DISPATCH_MISS, rays_get(l, RAY_MISS_INDEX)), function->depth);
    rays_end_if(l, outcome);
    rays_close_function(l, rays_load(l, type, payload));
}

uint32_t rays_trace_function(RayLinker *l, RayDepth depth, bool skips_closest_hit) {
    return rays_request(l, (RayFunction){write_trace, .variant = skips_closest_hit, .depth = depth});
}
