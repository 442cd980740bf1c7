/* Buffer layouts as reflection shows them. Recursion follows the nesting of types. */

#include "resource/resources.h"

static void describe_struct(Shader *shader, ResourceLayout *result, const IrLayout *layout) {
    const IrStruct *record = layout->value->record;
    result->number = shader->resources->struct_count++;
    result->info.kind = SMELT_LAYOUT_STRUCT;
    result->info.name = record->name;
    result->info.count = record->members.count;
    result->members = arena_array(&shader->arena, SmeltMember, record->members.count);
    for (uint32_t i = 0; i < record->members.count; i++)
        result->members[i] = (SmeltMember){record->members.items[i].name, layout->members[i].offset,
                                           resource_public_layout(shader, layout->members[i].layout)};
}

const SmeltLayout *resource_public_layout(Shader *shader, const IrLayout *layout) {
    layout = layout->declared ? layout->declared : layout;
    if (layout->described)
        return layout->described;
    ResourceLayout *result = arena_new(&shader->arena, ResourceLayout);
    ((IrLayout *)layout)->described = &result->info;

    const IrType *type = layout->value;
    SmeltLayout *info = &result->info;
    info->size = layout->extent;
    if (type->kind == IR_TYPE_STRUCT) {
        describe_struct(shader, result, layout);
    } else if (type->kind == IR_TYPE_ARRAY) {
        info->kind = SMELT_LAYOUT_ARRAY;
        info->count = type->count;
        info->stride = layout->stride;
        info->element = resource_public_layout(shader, layout->element);
    } else if (type->kind == IR_TYPE_POINTER) {
        info->kind = SMELT_LAYOUT_POINTER;
    } else {
        bool is_matrix = type->kind == IR_TYPE_MATRIX;
        info->scalar = ir_public_scalar(type->scalar);
        info->rows = is_matrix ? type->element->count : type->count;
        info->columns = is_matrix ? type->count : 1;
        info->stride = is_matrix ? layout->stride : 0;
        info->row_major = is_matrix && layout->row_major;
    }
    return info;
}
