/* Lists the slots and parameters of the finished entry point, under the names that they have in the MSL.
 *
 *     float2 uv [[attribute(1)]]   ->   {"name": "uv", "attribute": "attribute(1)", "location": 1, ...} */
#include "stage/passes.h"
#include "stage/plan.h"

static const char *attribute_text(Shader *shader, IrAttribute attribute) {
    if (!ir_has_attribute(attribute))
        return NULL;
    if (attribute.kind == IR_ATTRIBUTE_BUILTIN && !attribute.modifier)
        return attribute.name;
    Text text = text_start(&shader->arena);
    ir_put_attribute(&text, attribute);
    return text_string(&text);
}

static SmeltStageVariable row_of(Shader *shader, const StageSlot *slot) {
    const StageRecord *record = slot->record;
    return (SmeltStageVariable){.name = record->type->record->members.items[slot->member].name,
                                .attribute = attribute_text(shader, slot->attribute),
                                .semantic = slot->semantic,
                                .spirv_id = slot->spirv_id,
                                .builtin = slot->builtin,
                                .location = slot->location,
                                .component = slot->component,
                                .slot = slot->number,
                                .blend_index = slot->blend_index,
                                .offset = record->linking == STAGE_BY_OFFSET ? slot->offset : SMELT_NONE,
                                .scalar = ir_public_scalar(ir_innermost(slot->type)->scalar),
                                .components = slot->type->count,
                                .rate = slot->traits & STAGE_PER_PRIMITIVE ? SMELT_RATE_PRIMITIVE : record->rate,
                                .used = slot->used};
}

static void list_leaves(Shader *shader, StageRows *rows, SmeltStageVariable row, const StageNode *node) {
    if (!node->parts) {
        row.location = node->location;
        row.semantic = node->semantic;
        row.scalar = ir_public_scalar(node->type->scalar);
        row.components = node->type->count;
        row.used = node->used;
        list_push(&shader->arena, rows, row);
        return;
    }
    uint32_t start = row.offset, end = 0;
    for (uint32_t i = 0; i < ir_part_count(node->type); i++) {
        StageExtent extent = stage_extent(shader, node->parts[i].type);
        row.offset = start + stage_align(end, extent.alignment);
        end = row.offset - start + extent.size;
        list_leaves(shader, rows, row, &node->parts[i]);
    }
}

static void list_record(Shader *shader, StageRows *rows, const StageRecord *record) {
    list_for_each (StageSlot *, slot, &record->slots)
        if ((*slot)->whole)
            list_leaves(shader, rows, row_of(shader, *slot), (*slot)->whole->node);
        else
            list_push(&shader->arena, rows, row_of(shader, *slot));
}

static SmeltStageVariable row_of_parameter(Shader *shader, const StageParameter *parameter) {
    const IrInst *inst = parameter->variable;
    return (SmeltStageVariable){.name = inst->name,
                                .attribute = attribute_text(shader, inst->variable->attribute),
                                .builtin = parameter->builtin < STAGE_GRID_SIZE ? parameter->builtin : SMELT_NONE,
                                .location = SMELT_NONE,
                                .slot = SMELT_NONE,
                                .blend_index = SMELT_NONE,
                                .offset = SMELT_NONE,
                                .scalar = ir_public_scalar(inst->type->element->scalar),
                                .components = inst->type->element->count,
                                .used = true};
}

static uint32_t stride_of(const StageRecord *record) {
    return record->linking == STAGE_BY_OFFSET ? record->size : 0;
}

void stage_reflection(Shader *shader) {
    StagePlan *plan = shader->stage;
    list_record(shader, &plan->input_rows, &plan->in);
    list_record(shader, &plan->input_rows, &plan->patch_in);
    list_record(shader, &plan->output_rows, &plan->out);
    list_record(shader, &plan->output_rows, &plan->shared_out);
    list_record(shader, plan->factors.is_output ? &plan->output_rows : &plan->input_rows, &plan->factors);
    list_for_each (StageParameter, parameter, &plan->parameters)
        list_push(&shader->arena, &plan->input_rows, row_of_parameter(shader, parameter));
    plan->info.input_stride = stride_of(&plan->in);
    plan->info.patch_input_stride = stride_of(&plan->patch_in);
    plan->info.output_stride = stride_of(&plan->out);
    plan->info.patch_output_stride = stride_of(&plan->shared_out);
    plan->info.threadgroup_input_stride = plan->own_control_point ? plan->in.size : 0;
}
