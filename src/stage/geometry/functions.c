/* The parts that the added functions have in common, and their names in reflection. */
#include "stage/geometry/geometry.h"

IrBuilder stage_add_function(Shader *shader, IrFunction **function, const char *qualifier, const IrType *result,
                             const char *suffix) {
    const char *name = arena_format(&shader->arena, "%s_%s", shader->info.entry_point, suffix);
    *function = ir_add_function(shader, shader->entry, name, result);
    (*function)->qualifier = qualifier;
    return ir_at_end(shader, &(*function)->body);
}

/* Only the functions that use it declare it. */
static IrInst *add_parameter(Shader *shader, const IrType *pointer, const char *name, IrAttribute attribute) {
    IrInst *parameter = ir_add_global(shader, pointer, name);
    parameter->variable->home = IR_HOME_PARAMETER;
    parameter->variable->attribute = attribute;
    return parameter;
}

IrInst *stage_added_buffer(Shader *shader, const IrType *type, IrSpace space, uint32_t qualifiers, const char *name,
                           uint32_t slot) {
    return add_parameter(shader, ir_pointer(shader, type, space, qualifiers), name,
                         ir_numbered_attribute(IR_ATTRIBUTE_BUFFER, slot));
}

IrInst *stage_added_input(IrBuilder *b, const char *attribute) {
    const IrType *pointer = ir_pointer(b->shader, stage_uint(b->shader), IR_THREAD, IR_CONST);
    return ir_load(b, add_parameter(b->shader, pointer, attribute, ir_builtin_attribute(attribute)));
}

IrInst *stage_added_output(Shader *shader, uint32_t qualifiers) {
    const StagePlan *plan = shader->stage;
    const IrType *element = plan->geometry->run ? plan->geometry->run : plan->out.type;
    return stage_added_buffer(shader, ir_array(shader, element, 0, IR_ARRAY_PLAIN), IR_DEVICE, qualifiers, "records",
                              shader->options->shader_output_buffer_index);
}

IrInst *stage_scan_memory(IrBuilder *b) {
    Shader *shader = b->shader;
    shader->stage->geometry->info.scan_threads = STAGE_SCAN_THREADS;
    const IrType *sums = ir_array(shader, stage_uint(shader), STAGE_SCAN_THREADS, IR_ARRAY_PLAIN);
    return ir_variable(b, ir_pointer(shader, sums, IR_THREADGROUP, 0), "sums", SpvStorageClassWorkgroup);
}

IrInst *stage_draw(Shader *shader) {
    return resource_aux_buffer(shader, SMELT_AUX_INDIRECT_PARAMS,
                               ir_pointer(shader, ir_named(shader, "smelt_draw", NULL), IR_CONSTANT_SPACE, 0));
}

IrInst *stage_draw_word(IrBuilder *b, const char *name) {
    Shader *shader = b->shader;
    return ir_metal(b, stage_uint(shader), METAL(arena_format(&shader->arena, "$0.%s", name)),
                    IR_ARGS(stage_draw(shader)));
}

IrInst *stage_draw_threads(IrBuilder *b) {
    IrInst *each = stage_draw_word(b, "primitive_count");
    IrInst *primitives = stage_compute(b, each, IR_MUL, stage_draw_word(b, "instance_count"));
    return stage_scale(b, primitives, IR_MUL, b->shader->stage->geometry->info.invocations);
}

static const char *name_of(const IrFunction *function) {
    return function ? function->name : NULL;
}

void stage_geometry_reflection(Shader *shader) {
    StagePlan *plan = shader->stage;
    StageGeometry *geometry = plan->geometry;
    geometry->info.draw_function = name_of(geometry->draw_function);
    geometry->info.count_function = name_of(geometry->count_function);
    geometry->info.capture_function = name_of(geometry->capture_function);
    geometry->info.tessellate_function = name_of(geometry->tessellate_function);
    if (plan->info.is_kernel)
        plan->info.output_stride = geometry->run ? stage_extent(shader, geometry->run).size : plan->out.size;
}
