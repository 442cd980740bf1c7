/* Decides what each specialization constant is in Metal. Constants with one id share one decision.
 *
 *     constant_id = 3, default 8   ->   constant int n_tmp [[function_constant(3)]];
 *                                       constant int n = is_function_constant_defined(n_tmp) ? n_tmp : 8;
 *
 * It is a macro instead if it feeds an array's length, which a function constant cannot. It is frozen if the caller
 * fixed it, or if a pass built its default into the shader. */
#include "legalize/passes.h"

enum { DECIDED_EARLY = IR_FROZEN | IR_COMPILE_TIME };

/* What the host sets with one id. Several constants may share it, as when `local_size_x_id = 0` and `constant_id = 0`
 * tie an array's length to the workgroup size. While it is not set, each of them has its own default. */
typedef struct Setting {
    IrInst *source;            /* the constant whose type the host's value has */
    IrInst *function_constant; /* once it is declared */
    bool has_differences;      /* its constants differ in their types or defaults */
} Setting;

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

/* The host gives one value for an id, and must know its type. It is that of the first constant that can hold all of the
 * value, which a bool cannot. An array's length cannot be made from a float, so for a macro integers come first. */
static uint32_t rank_as_source(const IrInst *constant, SmeltConstantKind kind) {
    if (constant->type->kind == IR_TYPE_BOOL)
        return 0;
    return constant->type->kind == IR_TYPE_INT && kind == SMELT_CONSTANT_MACRO ? 2 : 1;
}

/* Vulkan gives a bool 32 bits. */
static uint32_t bits_of(const IrType *type) {
    return type->kind == IR_TYPE_BOOL ? 32 : type->bits;
}

static void join_setting(Shader *shader, Map *settings, IrInst *inst, SmeltConstantKind kind) {
    MapKey key = map_key(NULL, inst->constant->constant_id);
    Setting *setting = map_get(settings, key);
    if (!setting) {
        setting = arena_copy(&shader->arena, &(Setting){.source = inst}, sizeof *setting);
        map_set(&shader->arena, settings, key, setting);
    }
    const IrInst *source = setting->source;
    setting->has_differences |= source->type != inst->type || source->constant->bits != inst->constant->bits;
    if (rank_as_source(inst, kind) > rank_as_source(source, kind))
        setting->source = inst;
}

/* A pattern that gives `value`, which has the type of the setting's source, as the type of another constant. */
static const char *as_own_type(Shader *shader, const Setting *setting, const IrInst *inst, const char *value) {
    const IrType *from = setting->source->type, *to = inst->type;
    if (from == to)
        return value;
    if (from->kind != IR_TYPE_FLOAT && to->kind != IR_TYPE_FLOAT)
        return arena_format(&shader->arena, "$T(%s)", value);
    if (bits_of(from) != bits_of(to))
        ir_unsupported(shader, "specialization constants of different sizes share the id %u; give each its own",
                       inst->constant->constant_id);
    return arena_format(&shader->arena, to->kind == IR_TYPE_BOOL ? "bool(as_type<uint>(%s))" : "as_type<$T>(%s)",
                        value);
}

/* Metal allows each id once, so all its constants read one function constant. */
static void read_function_constant(Shader *shader, Setting *setting, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    if (!setting->function_constant) {
        setting->function_constant = ir_copy(shader, setting->source);
        setting->function_constant->name = arena_format(&shader->arena, "%s_tmp", setting->source->name);
        ir_insert(setting->function_constant, inst->region, inst);
    }
    const char *pattern = arena_format(&shader->arena, "is_function_constant_defined($0) ? %s : $1",
                                       as_own_type(shader, setting, inst, "$0"));
    ir_replace(inst, ir_metal(&b, inst->type, METAL(pattern, .is_loose = true, .is_lazy = true),
                              IR_ARGS(setting->function_constant, ir_operand(inst, 0))));
}

/* The macro can have no default, so each constant keeps its own, and gains its value for when the macro is defined. */
static void read_shared_macro(Shader *shader, const Setting *setting, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    const char *value = arena_format(&shader->arena, "%s(SPIRV_CROSS_CONSTANT_ID_%u)", setting->source->type->name,
                                     inst->constant->constant_id);
    ir_add_operand(shader, inst,
                   ir_metal(&b, inst->type, METAL(as_own_type(shader, setting, inst, value)), IR_NO_ARGS));
}

void legalize_constants(Shader *shader) {
    Map by_id = {0}, settings = {0};
    mark_sources(shader, &by_id);
    ir_for_each (inst, &shader->globals->body) {
        if (inst->op != IR_SPEC_CONSTANT)
            continue;
        uint32_t id = inst->constant->constant_id;
        inst->constant->kind = kind_for(shader, map_get(&by_id, map_key(NULL, id)));
        if (!inst->name || !*inst->name)
            inst->name = arena_format(&shader->arena, "constant_%u", id);
        join_setting(shader, &settings, inst, inst->constant->kind);
    }
    ir_for_each (inst, &shader->globals->body) {
        if (inst->op != IR_SPEC_CONSTANT)
            continue;
        Setting *setting = map_get(&settings, map_key(NULL, inst->constant->constant_id));
        if (inst->constant->kind == SMELT_CONSTANT_FUNCTION_CONSTANT)
            read_function_constant(shader, setting, inst);
        else if (inst->constant->kind == SMELT_CONSTANT_MACRO && setting->has_differences)
            read_shared_macro(shader, setting, inst);
    }
}
