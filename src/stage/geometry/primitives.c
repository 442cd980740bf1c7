/* Starts a geometry kernel. A thread stands for one invocation on one primitive of one instance, and first finds that
 * primitive's vertices among those that the stage before has written:
 *
 *     gl_in[i].gl_Position   ->   corners[0] = first + smelt_corner(draw, primitive, 0); ...
 *                                 spvIn[corners[i]].gl_Position
 *
 * A mesh function finds them side by side in its payload. */
#include "stage/geometry/geometry.h"

static IrInst *mesh_position(IrBuilder *b, uint32_t axis) {
    return ir_extract(b, stage_parameter(b, SpvBuiltInWorkgroupId), axis);
}

/* Of all instances. */
static IrInst *primitive_index(IrBuilder *b) {
    return stage_scale(b, stage_thread(b), IR_DIV, b->shader->stage->geometry->info.invocations);
}

static IrInst *primitive_in_instance(IrBuilder *b) {
    IrInst *index = primitive_index(b);
    return stage_compute(b, index, IR_MOD, stage_draw_word(b, "primitive_count"));
}

IrInst *stage_geometry_value(IrBuilder *b, uint32_t builtin) {
    const StageGeometry *geometry = b->shader->stage->geometry;
    if (builtin == SpvBuiltInInvocationId)
        return geometry->payload ? mesh_position(b, 0)
                                 : stage_scale(b, stage_thread(b), IR_MOD, geometry->info.invocations);
    if (builtin != SpvBuiltInPrimitiveId)
        return NULL;
    const StageSlot *patch_number = stage_find_builtin(&b->shader->stage->in, SpvBuiltInPrimitiveId);
    if (patch_number && patch_number->used)
        return ir_load(b, stage_member_at(b, patch_number, ir_uint(b->shader, 0)));
    if (!geometry->payload)
        return primitive_in_instance(b);
    IrInst *first = ir_load(b, ir_member(b, geometry->payload, STAGE_PAYLOAD_FIRST_PRIMITIVE));
    return stage_compute(b, first, IR_ADD, mesh_position(b, 1));
}

void stage_declare_primitive(Shader *shader) {
    StageRecord *in = &shader->stage->in;
    StageGeometry *geometry = shader->stage->geometry;
    list_for_each (StageVariable *, item, &shader->stage->variables)
        if ((*item)->array && (*item)->array->count > geometry->info.input_vertices && (*item)->root.used)
            ir_invalid(shader, "the input %s has %u elements, and the primitive has %u vertices",
                       ir_describe(shader, (*item)->inst), (*item)->array->count, geometry->info.input_vertices);
    if (!shader->stage->info.is_kernel)
        stage_declare_payload(shader, in);
    if (!in->type)
        return;
    IrBuilder b = ir_at_end(shader, &shader->globals->body);
    in->root = geometry->payload ? ir_member(&b, geometry->payload, STAGE_PAYLOAD_VERTICES)
                                 : stage_buffer(shader, SMELT_AUX_INPUT, in->type, IR_DEVICE, IR_CONST);
    const IrType *corners = ir_array(shader, stage_uint(shader), geometry->info.input_vertices, IR_ARRAY_PLAIN);
    in->corners = ir_add_global(shader, ir_pointer(shader, corners, IR_THREAD, 0), "corners");
}

static void start_mesh_function(IrBuilder *b, IrInst *corners, uint32_t count) {
    IrInst *first = stage_named(stage_scale(b, mesh_position(b, 1), IR_MUL, count), "first_vertex");
    for (uint32_t i = 0; i < count; i++) {
        IrInst *vertex = i ? stage_compute(b, first, IR_ADD, ir_uint(b->shader, i)) : first;
        ir_store(b, ir_part(b, corners, i), vertex);
    }
}

static void start_kernel(IrBuilder *b, IrInst *corners, uint32_t count) {
    Shader *shader = b->shader;
    const StageGeometry *geometry = shader->stage->geometry;
    IrInst *draw = stage_draw(shader), *thread = stage_thread(b);
    stage_leave_from(b, thread, stage_draw_threads(b));
    for (uint32_t stream = 0; stream < geometry->stream_count; stream++)
        ir_store(b, ir_part(b, ir_member(b, geometry->own_run, STAGE_RUN_COUNTS), stream), ir_uint(shader, 0));
    IrInst *primitive = stage_named(primitive_in_instance(b), "primitive");
    stage_leave_from(b, primitive, ir_metal(b, stage_uint(shader), METAL_HELPER("live_primitives"), IR_ARGS(draw)));
    if (!corners)
        return;
    IrInst *index = primitive_index(b);
    IrInst *instance = stage_compute(b, index, IR_DIV, stage_draw_word(b, "primitive_count"));
    IrInst *first = stage_named(stage_compute(b, instance, IR_MUL, stage_draw_word(b, "vertex_count")), "first_vertex");
    for (uint32_t i = 0; i < count; i++) {
        IrInst *place = ir_metal(b, first->type, METAL_HELPER("corner"), IR_ARGS(draw, primitive, ir_uint(shader, i)));
        IrInst *vertex = stage_compute(b, first, IR_ADD, place);
        ir_store(b, ir_part(b, corners, i), vertex);
    }
}

void stage_primitives(Shader *shader) {
    const StagePlan *plan = shader->stage;
    IrBuilder b = ir_at_start(shader, &shader->entry->body);
    if (plan->info.is_kernel)
        start_kernel(&b, plan->in.corners, plan->geometry->info.input_vertices);
    else if (plan->in.corners)
        start_mesh_function(&b, plan->in.corners, plan->geometry->info.input_vertices);
}
