/* Decides what each specialization constant is in Metal. Constants with one id share one decision.
 *
 *     constant_id = 3, default 8   ->   constant int n_tmp [[function_constant(3)]];
 *                                       constant int n = is_function_constant_defined(n_tmp) ? n_tmp : 8;
 *
 * It is a macro instead if it feeds an array's length, which a function constant cannot. It is frozen if the caller
 * fixed it, or if a pass built its default into the shader. */
#include "legalize/passes.h"

enum { DECIDED_EARLY = IR_FROZEN | IR_COMPILE_TIME };

/* Users come last, so one reverse sweep reaches all that a marked value is made of. */
static void mark_sources(Shader *shader, Map *by_id) {
    for (IrInst *inst = shader->globals->body.last, *previous; inst; inst = previous) {
        previous = inst->previous;
        if (inst->op == IR_SPEC_CONSTANT) {
            const IrInst *later = map_get(by_id, map_key(NULL, inst->constant->constant_id));
            inst->flags |= later ? later->flags & DECIDED_EARLY : 0;
            map_set(&shader->arena, by_id, map_key(NULL, inst->constant->constant_id), inst);
            continue;
        }
        /* Metal's vectors cannot take part in a constant expression. */
        if (inst->flags & IR_COMPILE_TIME && inst->op == IR_EXTRACT)
            inst->flags |= IR_FROZEN;
        for (uint32_t i = 0; i < inst->operand_count && inst->flags & DECIDED_EARLY; i++)
            if (!ir_is_constant(ir_operand(inst, i)))
                ir_operand(inst, i)->flags |= inst->flags & IR_FROZEN ? IR_FROZEN : IR_COMPILE_TIME;
        if (inst->flags & IR_FROZEN && ir_default_value(shader, inst))
            ir_replace(inst, ir_default_value(shader, inst));
    }
}

static SmeltConstantKind kind_for(Shader *shader, const IrInst *first) {
    if (first->flags & IR_FROZEN)
        return SMELT_CONSTANT_FROZEN;
    bool needs_macro = first->flags & IR_COMPILE_TIME || !ir_has_version(shader, 12, 12);
    return needs_macro ? SMELT_CONSTANT_MACRO : SMELT_CONSTANT_FUNCTION_CONSTANT;
}

/* Metal allows each id once, so `first` is what every constant with that id reads. */
static void read_function_constant(Shader *shader, IrInst *inst, IrInst *first) {
    IrBuilder b = ir_before(shader, inst);
    bool converts = first->type->kind != IR_TYPE_FLOAT && inst->type->kind != IR_TYPE_FLOAT;
    if (!converts && first->type->bits != inst->type->bits)
        ir_unsupported(shader, "specialization constants of different sizes share the id %u; give each its own",
                       inst->constant->constant_id);
    const char *pattern = first->type == inst->type ? "is_function_constant_defined($0) ? $0 : $1"
                          : converts                ? "is_function_constant_defined($0) ? $T($0) : $1"
                                                    : "is_function_constant_defined($0) ? as_type<$T>($0) : $1";
    IrInst *value = ir_metal(&b, inst->type, METAL(pattern, .is_loose = true, .is_lazy = true),
                             IR_ARGS(first, ir_operand(inst, 0)));

    value->name = inst->name;
    ir_replace(inst, value);
}

void legalize_constants(Shader *shader) {
    Map by_id = {0};
    mark_sources(shader, &by_id);
    ir_for_each (inst, &shader->globals->body) {
        if (inst->op != IR_SPEC_CONSTANT)
            continue;
        uint32_t id = inst->constant->constant_id;
        IrInst *first = map_get(&by_id, map_key(NULL, id));
        inst->constant->kind = kind_for(shader, first);
        if (!inst->name || !*inst->name)
            inst->name = arena_format(&shader->arena, "constant_%u", id);
        if (inst->constant->kind == SMELT_CONSTANT_MACRO &&
            (first->type != inst->type || first->constant->bits != inst->constant->bits))
            ir_unsupported(
                shader,
                "specialization constants that differ share the id %u, which must be a macro; give each its own", id);
        if (inst->constant->kind != SMELT_CONSTANT_FUNCTION_CONSTANT)
            continue;
        if (first == inst) {
            first = ir_copy(shader, inst);
            first->name = arena_format(&shader->arena, "%s_tmp", inst->name);
            ir_insert(first, inst->region, inst);
            map_set(&shader->arena, &by_id, map_key(NULL, id), first);
        }
        read_function_constant(shader, inst, first);
    }
}
