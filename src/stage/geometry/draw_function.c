/* Adds the vertex function that draws what the kernel has written, as a list of primitives:
 *
 *     vertex main0_out main0_draw(const device main0_run* records [[buffer(28)]], uint vertex_id [[vertex_id]]) {
 *         if (corner >= 3 * run.counts[0]) { out.gl_Position = float4(0, 0, 0, -1); return out; }
 *         return run.vertices[run.corners[0][corner]];
 *
 * The host draws as many primitives as there could be. A negative w puts the others outside any clip volume. */
#include "stage/geometry/geometry.h"

static void clip_from(IrBuilder *b, IrInst *index, IrInst *count) {
    Shader *shader = b->shader;
    const StageRecord *out = &shader->stage->out;
    IrBuilder absent = stage_when(b, index, IR_GE, count);
    IrInst *position = stage_member(&absent, stage_find_builtin(out, SpvBuiltInPosition));
    IrInst *w = ir_part(&absent, position, 3);
    ir_store(&absent, w, ir_float(shader, w->type->element, -1));
    ir_return(&absent, ir_load(&absent, out->root));
}

static IrInst *emitted_vertex(IrBuilder *b, IrInst *runs, IrInst *vertex) {
    const SmeltStageInfo *info = &b->shader->stage->info;
    uint32_t stream = b->shader->options->rasterized_stream;
    uint32_t corners = info->max_primitives * info->vertices_per_primitive;
    IrInst *run = ir_element(b, runs, stage_named(stage_scale(b, vertex, IR_DIV, corners), "run"));
    IrInst *corner = stage_named(stage_scale(b, vertex, IR_MOD, corners), "corner");
    IrInst *count = ir_load(b, ir_part(b, ir_member(b, run, STAGE_RUN_COUNTS), stream));
    clip_from(b, corner, stage_scale(b, count, IR_MUL, info->vertices_per_primitive));
    return stage_run_vertex(b, run, stream, corner);
}

static IrInst *assembled_vertex(IrBuilder *b, IrInst *vertices, IrInst *vertex) {
    Shader *shader = b->shader;
    IrInst *draw = stage_draw(shader), *instance = stage_added_input(b, "instance_id");
    if (stage_is(shader, SMELT_STAGE_TESS_EVALUATION))
        clip_from(b, vertex, stage_draw_word(b, "vertex_count"));
    return ir_element(b, vertices,
                      ir_metal(b, vertex->type, METAL_HELPER("listed_vertex"), IR_ARGS(draw, instance, vertex)));
}

void stage_draw_function(Shader *shader) {
    StageRecord *out = &shader->stage->out;
    StageGeometry *geometry = shader->stage->geometry;
    IrBuilder b = stage_add_function(shader, &geometry->draw_function, "vertex", out->type, "draw");
    IrInst *records = stage_added_output(shader, IR_CONST), *vertex = stage_added_input(&b, "vertex_id");
    IrInst *in_kernel = out->root;
    out->root = ir_local(&b, out->type, "out", ir_zero(shader, out->type));
    IrInst *record = geometry->run ? emitted_vertex(&b, records, vertex) : assembled_vertex(&b, records, vertex);
    ir_store(&b, out->root, ir_load(&b, record));
    stage_finish_outputs(&b);
    ir_return(&b, ir_load(&b, out->root));
    out->root = in_kernel;
}
