/* Gives array variables their plainest form.
 *
 * An array that only ever holds a constant becomes a table at program scope, instead of a copy in every thread. One
 * that is never copied whole needs no wrapper struct, and becomes a C array.
 *
 *     float k[2] = float[](1, 2);   ->   constant float k[2] = {1.0, 2.0};
 *     float sums[4];                ->   float sums[4];      in place of smelt_array<float, 4> */
#include "tidy/passes.h"
#include "tidy/variable_uses.h"

/* The constant that a variable always holds when it is read, or null. */
static IrInst *only_value(const Shader *shader, const IrInst *variable, const VariableUses *uses) {
    bool starts_at_zero = shader->options->force_zero_initialized_variables || shader->options->zero_local_arrays;
    if (starts_at_zero && uses->stores && uses->may_be_read_first)
        return NULL;
    if (uses->escapes || uses->stores + variable->operand_count != 1 || variable->type->space != IR_THREAD)
        return NULL;
    if (uses->stores && ir_operand(uses->first_store, 0) != variable)
        return NULL;
    IrInst *value = uses->stores ? ir_operand(uses->first_store, 1) : ir_operand(variable, 0);
    return value->op == IR_COMPOSITE ? value : NULL;
}

static IrInst *as_plain_constant(Shader *shader, IrInst *constant, const IrType *plain) {
    if (constant->type == plain)
        return constant;
    IrInst *copy = ir_copy(shader, constant);
    copy->type = plain;
    for (uint32_t i = 0; i < copy->operand_count; i++)
        copy->operands[i] = as_plain_constant(shader, copy->operands[i], plain->element);
    return copy;
}

static IrInst *table_for(Shader *shader, Map *tables, const IrInst *variable, IrInst *value, bool is_plain) {
    IrInst *table = map_get(tables, map_key(value, is_plain));
    if (table)
        return table;
    const IrType *type = ir_pointer(shader, value->type, IR_CONSTANT_SPACE, 0);
    if (is_plain)
        type = ir_pointer_to_layout(shader, ir_plain_array_layout(shader, value->type), IR_CONSTANT_SPACE, 0);
    /* glslang's name for the variable that lets it index a constant says nothing. */
    bool has_name = variable->name && strcmp(variable->name, "indexable") != 0;
    table = ir_add_global(shader, type, has_name ? variable->name : NULL);
    table->variable->home = IR_HOME_PROGRAM;
    ir_add_operand(shader, table, as_plain_constant(shader, value, ir_stored_type(type)));
    map_set(&shader->arena, tables, map_key(value, is_plain), table);
    return table;
}

static void lower_variable(Shader *shader, Map *tables, IrInst *variable, const VariableUses *uses) {
    const IrType *type = variable->type, *inner = ir_innermost(type->element);
    if (ir_is_handle(inner) || inner->kind == IR_TYPE_POINTER || !type->element->count)
        return;
    bool is_forced = shader->options->force_native_arrays;
    IrInst *value = ir_can_be_at_program_scope(type->element) ? only_value(shader, variable, uses) : NULL;
    if (value) {
        if (uses->stores)
            ir_remove(uses->first_store);
        ir_replace_root(shader, variable,
                        table_for(shader, tables, variable, value, is_forced || uses->array_copies == uses->stores));
    } else if (is_forced || (!uses->array_copies && !uses->escapes && !variable->operand_count)) {
        if (!type->layout)
            ir_retype_root(
                shader, variable,
                ir_pointer_to_layout(shader, ir_plain_array_layout(shader, type->element), (IrSpace)type->space, 0));
        if (variable->operand_count && type->space == IR_THREAD)
            variable->operands[0] = as_plain_constant(shader, ir_operand(variable, 0), ir_stored_type(variable->type));
    }
}

void tidy_arrays(Shader *shader) {
    Map tables = {0};
    ir_for_each_function (function, shader)
        ir_for_each (inst, &function->body)
            if (tidy_uses_of(inst) && inst->type->element->kind == IR_TYPE_ARRAY)
                lower_variable(shader, &tables, inst, tidy_uses_of(inst));
}
