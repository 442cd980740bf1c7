/* Metal has only constants at program scope. So each global variable becomes a parameter or a local of the entry
 * point, and other functions receive the ones that they and their callees use:
 *
 *     float f() { return ubo.x; }   ->   float f(constant UBO& ubo) { return ubo.x; }
 *
 * An instruction at module scope that depends on a variable is repeated in each function that uses it. In a
 * ray-tracing pipeline, a variable with a scope goes no higher than the nearest function with that scope. */
#include "legalize/passes.h"
#include "spirv/ray_pipeline.h"

typedef LIST(IrInst *) Variables;

typedef struct Global {
    bool needs_function;
    const IrFunction *function; /* in which `local` stands for it */
    IrInst *local;
} Global;

typedef struct Lowering {
    Shader *shader;
    Global *globals;     /* by instruction number */
    Variables *received; /* by function number */
    IrFunction *function;
    IrInst *body; /* the function's first instruction of its own */
} Lowering;

static bool is_global(const Lowering *l, const IrInst *value) {
    return value->region == &l->shader->globals->body;
}

/* At program scope, a call or a matrix's constructor would have to run before the shader starts. */
static bool is_computed_at_run_time(const IrInst *inst) {
    return inst->type->kind == IR_TYPE_POINTER || inst->op == IR_LOAD ||
           (inst->op == IR_METAL && inst->metal->helper) || !ir_can_be_at_program_scope(inst->type);
}

static bool needs_function(Lowering *l, IrInst *inst) {
    if (!is_global(l, inst))
        return false;
    if (inst->op == IR_VARIABLE)
        return inst->variable->home != IR_HOME_PROGRAM;
    return l->globals[inst->number].needs_function || is_computed_at_run_time(inst);
}

static bool is_small_and_constant(const IrType *pointer) {
    const IrType *target = pointer->element;
    return pointer->space == IR_THREAD && pointer->qualifiers & IR_CONST && target->kind != IR_TYPE_MATRIX &&
           !ir_is_aggregate(target);
}

/* A function that the host calls declares the variable itself, with its attribute. */
static IrInst *declare_again(Lowering *l, const IrInst *variable) {
    IrInst *parameter = ir_copy(l->shader, variable);
    parameter->region = &l->function->body;
    list_push(&l->shader->arena, &l->function->parameters, parameter);
    return parameter;
}

static IrInst *receive(Lowering *l, IrInst *variable) {
    if (l->function->qualifier)
        return declare_again(l, variable);
    IrInst *parameter = ir_add_parameter(l->shader, l->function, variable->type, variable->name);
    parameter->flags = is_small_and_constant(variable->type) ? IR_BY_VALUE : 0;
    list_push(&l->shader->arena, &l->received[l->function->number], variable);
    return parameter;
}

static bool is_in_own_scope(const Lowering *l, const IrInst *variable) {
    const SpirvModule *module = l->shader->module;
    SpvDecoration scope = (SpvDecoration)SPIRV_DECORATION_SCOPE;
    return module->rays && spirv_has(variable->variable->notes, scope) &&
           spirv_decoration(variable->variable->notes, scope, 0) ==
               spirv_decoration(spirv_notes(module, l->function->id), scope, SMELT_NONE);
}

/* What stands for a value in the current function. The entry point comes last, and takes the originals. */
static IrInst *localize(Lowering *l, IrInst *value) {
    if (!needs_function(l, value))
        return value;
    Global *global = &l->globals[value->number];
    bool is_entry = l->function == l->shader->entry;
    if (global->function == l->function)
        return global->local;
    global->function = l->function;
    if (value->op == IR_VARIABLE && !is_entry && !is_in_own_scope(l, value))
        return global->local = receive(l, value);
    IrInst *local = global->local = is_entry ? value : ir_copy(l->shader, value);
    if (value->op == IR_VARIABLE && value->variable->home == IR_HOME_PARAMETER)
        return local;
    for (uint32_t i = 0; i < local->operand_count; i++)
        local->operands[i] = localize(l, ir_operand(local, i));
    ir_remove(local);
    ir_insert(local, &l->function->body, l->body);
    return local;
}

static void pass_on(Lowering *l, IrInst *call) {
    const Variables *wanted = &l->received[call->callee->number];
    if (!wanted->count)
        return;
    ir_spend(l->shader, wanted->count);
    IrInst **arguments = arena_array(&l->shader->arena, IrInst *, call->operand_count + wanted->count);
    memcpy((void *)arguments, (void *)call->operands, call->operand_count * sizeof(IrInst *));
    list_for_each (IrInst *const, variable, wanted)
        arguments[call->operand_count++] = localize(l, *variable);
    call->operands = arguments;
}

static void lower_function(Lowering *l, IrFunction *function) {
    l->function = function;
    l->body = function->body.first;
    ir_for_each_deep (inst, function) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (is_global(l, ir_operand(inst, i)))
                inst->operands[i] = localize(l, inst->operands[i]);
        if (inst->op == IR_CALL)
            pass_on(l, inst);
    }
}

static bool is_parameter(const IrInst *inst) {
    return inst->op == IR_VARIABLE && inst->variable->home == IR_HOME_PARAMETER;
}

/* Most shaders are one function with one such global, their output, and then no walk need find an order. */
static bool move_lone_global(Lowering *l) {
    Shader *shader = l->shader;
    IrInst *lone = NULL;
    if (shader->globals->next != shader->entry)
        return false;
    ir_for_each (inst, &shader->globals->body) {
        if (is_parameter(inst) || !needs_function(l, inst))
            continue;
        if (lone || inst->flags & (IR_KEEP | IR_PINNED))
            return false;
        lone = inst;
    }
    l->function = shader->entry;
    l->body = shader->entry->body.first;
    if (lone)
        localize(l, lone);
    return true;
}

static void settle_in_entry(Lowering *l) {
    Shader *shader = l->shader;
    IrFunction *entry = shader->entry;
    ir_for_each (inst, &shader->globals->body) {
        if (!is_parameter(inst))
            continue;
        list_push(&shader->arena, &entry->parameters, inst);
        IrInst **parameters = entry->parameters.items;
        if (inst->variable->attribute.kind == IR_ATTRIBUTE_STAGE_IN) {
            memmove((void *)(parameters + 1), (void *)parameters, (entry->parameters.count - 1) * sizeof(IrInst *));
            parameters[0] = inst;
        }
    }
    for (IrInst *inst = shader->globals->body.first, *next; inst; inst = next) {
        next = inst->next;
        if (needs_function(l, inst)) {
            ir_remove(inst);
            inst->region = &entry->body;
        }
    }
}

void legalize_globals(Shader *shader) {
    Lowering l = {.shader = shader,
                  .globals = arena_array(&shader->arena, Global, shader->inst_count),
                  .received = arena_array(&shader->arena, Variables, shader->function_count)};
    ir_for_each (inst, &shader->globals->body)
        for (uint32_t i = 0; i < inst->operand_count; i++)
            l.globals[inst->number].needs_function |= needs_function(&l, ir_operand(inst, i));
    if (!move_lone_global(&l))
        for (IrFunction *function = shader->globals->next; function; function = function->next)
            lower_function(&l, function);
    settle_in_entry(&l);
}
