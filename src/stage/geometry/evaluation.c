/* Makes an evaluation shader a kernel that writes a list of primitives, because Metal's tessellator does not tell which
 * vertices belong together. An added kernel first numbers the primitives of all patches. Then each thread finds the
 * one corner that it stands for:
 *
 *     gl_TessCoord   ->   patch = smelt_find_patch(spvIndices, patch_count, thread / 3);
 *                         smelt_tessellate(spvTessLevel[patch], modes, thread / 3 - spvIndices[patch], thread % 3) */
#include "stage/geometry/geometry.h"

/* As support/patch.metal reads them. */
static IrInst *modes_of(IrBuilder *b) {
    enum { TRIANGLES, QUADS, ISOLINES };
    Shader *shader = b->shader;
    const StagePatchModes *modes = &shader->stage->geometry->modes;
    uint32_t domain = modes->has_isolines                              ? ISOLINES
                      : shader->stage->info.domain == SMELT_PATCH_QUAD ? QUADS
                                                                       : TRIANGLES;
    uint32_t spacing = modes->spacing ? modes->spacing : SMELT_SPACING_EQUAL;
    bool is_clockwise = (modes->winding == SMELT_WINDING_CLOCKWISE) != !!shader->options->tess_domain_origin_lower_left;
    return ir_construct(b, ir_basic(shader, IR_UINT, 4),
                        IR_ARGS(ir_uint(shader, domain), ir_uint(shader, spacing), ir_uint(shader, is_clockwise),
                                ir_uint(shader, modes->has_points)));
}

/* For each patch, the number of its first primitive. */
static IrInst *firsts(Shader *shader) {
    return stage_buffer(shader, SMELT_AUX_INDICES, stage_uint(shader), IR_DEVICE, IR_CONST);
}

static IrInst *own_primitive(IrBuilder *b) {
    return stage_scale(b, stage_thread(b), IR_DIV, b->shader->stage->info.vertices_per_primitive);
}

IrInst *stage_evaluation_patch(Shader *shader) {
    StageGeometry *geometry = shader->stage->geometry;
    if (!geometry->patch) {
        IrBuilder b = ir_at_end(shader, &shader->globals->body);
        IrInst *numbers = firsts(shader), *count = stage_draw_word(&b, "patch_count");
        geometry->patch = ir_metal(&b, stage_uint(shader), METAL("smelt_find_patch($&0, $*1)", "find_patch"),
                                   IR_ARGS(numbers, count, own_primitive(&b)));
        geometry->patch->name = "patch_index";
    }
    return geometry->patch;
}

IrInst *stage_evaluation_coordinate(IrBuilder *b) {
    Shader *shader = b->shader;
    IrInst *patch = stage_evaluation_patch(shader), *first = ir_load(b, ir_element(b, firsts(shader), patch));
    IrInst *factors = ir_offset(b, ir_load(b, shader->stage->factors.root), patch, 0);
    IrInst *primitive = stage_compute(b, own_primitive(b), IR_SUB, first);
    IrInst *corner = stage_scale(b, stage_thread(b), IR_MOD, shader->stage->info.vertices_per_primitive);
    return ir_metal(b, ir_basic(shader, IR_FLOAT, 3), METAL_HELPER("tessellate"),
                    IR_ARGS(factors, modes_of(b), primitive, corner));
}

static void build_tessellate_function(Shader *shader) {
    const SmeltOptions *options = shader->options;
    const StagePlan *plan = shader->stage;
    IrBuilder b = stage_add_function(shader, &plan->geometry->tessellate_function, "kernel", NULL, "tessellate");
    IrInst *factors = stage_added_buffer(shader, ir_array(shader, plan->factors.type, 0, IR_ARRAY_PLAIN), IR_DEVICE,
                                         IR_CONST, "factors", options->shader_tess_factor_output_buffer_index);
    IrInst *numbers = stage_added_buffer(shader, firsts(shader)->type->element, IR_DEVICE, 0, "firsts",
                                         options->shader_index_buffer_index);
    IrInst *draw = stage_added_buffer(shader, stage_draw(shader)->type->element, IR_DEVICE, 0, "draw",
                                      options->indirect_params_buffer_index);
    IrInst *sums = stage_scan_memory(&b), *thread = stage_added_input(&b, "thread_index_in_threadgroup");
    MetalOp number = {"smelt_number_patches($&0, $&1, $*2)", "number_patches",
                      .effects = IR_READS_ANY | IR_WRITES_DEVICE | IR_WRITES_THREADGROUP};
    ir_metal(&b, NULL, number,
             IR_ARGS(factors, numbers, draw, modes_of(&b), ir_uint(shader, plan->info.vertices_per_primitive), sums,
                     thread));
}

void stage_evaluation_kernel(Shader *shader) {
    build_tessellate_function(shader);
    IrBuilder b = ir_at_start(shader, &shader->entry->body);
    IrInst *thread = stage_thread(&b);
    stage_leave_from(&b, thread, stage_draw_word(&b, "vertex_count"));
}
