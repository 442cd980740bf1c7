/* Makes a function that takes an array of descriptors name the array's variable instead, in one copy for each variable.
 *
 *     vec4 f(sampler2D all[4]) { ... all[i] ... }   f(maps)   ->   vec4 f() { ... maps[i] ... }   f()
 *
 * How such an array is indexed depends on the binding model, and it can never be copied. The same goes for the counters
 * of the D3D12 layouts, which stop being buffers. An array that is loaded whole is loaded element by element.
 *
 * A function is inlined if it is given one row of such an array, or if it returns a resource: only a resource's
 * variable tells its Metal type and its companions. */
#include "resource/inline.h"
#include "resource/passes.h"

typedef struct Pass {
    Shader *shader;
    Map copies; /* by callee and variables */
    Map seen;
    LIST(IrFunction *) waiting;
} Pass;

static bool must_be_named(IrInst *value) {
    const Resource *resource = resource_behind(value);
    return resource &&
           (resource_points_to_descriptors(value->type) || (resource->is_counter && value == resource->variable));
}

/* Robust access needs the length of the buffer behind a pointer. */
static bool returns_resource(const Shader *shader, const IrFunction *function) {
    const IrType *type = ir_innermost(function->return_type);
    return ir_is_handle(type) || (type->kind == IR_TYPE_POINTER && shader->options->robust_buffer_access);
}

static bool must_be_inlined(const Shader *shader, const IrInst *call) {
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (ir_operand(call, i)->op != IR_VARIABLE && must_be_named(ir_operand(call, i)))
            return true;
    return returns_resource(shader, call->callee);
}

static void visit(Pass *pass, IrFunction *function) {
    if (map_get(&pass->seen, map_key(function, 0)))
        return;
    map_set(&pass->shader->arena, &pass->seen, map_key(function, 0), function);
    list_push(&pass->shader->arena, &pass->waiting, function);
}

/* `named` has, for each parameter, the variable to put in its place or null. */
static IrFunction *copy_for(Pass *pass, IrFunction *callee, IrInst **named) {
    MapKey key = map_key_of_bytes((const void *)named, callee->parameters.count * sizeof(IrInst *));
    key.first ^= (uintptr_t)callee;
    IrFunction *copy = map_get(&pass->copies, key);
    if (copy)
        return copy;
    copy = ir_clone_function(pass->shader, callee);
    copy->parameters.count = 0;
    for (uint32_t i = 0; i < callee->parameters.count; i++) {
        IrInst *parameter = copy->parameters.items[i];
        parameter->replaced_by = named[i];
        parameter->index = copy->parameters.count;
        if (!parameter->replaced_by)
            copy->parameters.items[copy->parameters.count++] = parameter;
    }
    map_set(&pass->shader->arena, &pass->copies, key, copy);
    return copy;
}

static void lower_call(Pass *pass, IrInst *call) {
    IrInst **named = NULL;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        IrInst *argument = ir_operand(call, i);
        if (!must_be_named(argument)) {
            call->operands[kept++] = argument;
            continue;
        }
        named = named ? named : arena_array(&pass->shader->arena, IrInst *, call->operand_count);
        named[i] = argument;
    }
    call->operand_count = kept;
    if (named) {
        call->callee = copy_for(pass, call->callee, named);
        pass->shader->has_stale_pointers = true;
    }
    visit(pass, call->callee);
}

static IrInst *load_by_element(IrBuilder *b, IrInst *pointer) {
    const IrType *array = pointer->type->element;
    if (!resource_points_to_descriptors(pointer->type))
        return ir_load(b, pointer);
    if (!array->count)
        ir_invalid(b->shader, "an unsized array of descriptors is loaded whole");
    if (array->length)
        ir_freeze(b->shader, array->length);
    ir_spend(b->shader, array->count);
    IrInst **elements = arena_array(&b->shader->arena, IrInst *, array->count);
    for (uint32_t i = 0; i < array->count; i++)
        elements[i] = load_by_element(b, ir_part(b, pointer, i));
    return ir_construct(b, array, array->count, elements);
}

static void lower_inst(Pass *pass, IrInst *inst) {
    Shader *shader = pass->shader;
    if (inst->op == IR_CALL && must_be_inlined(shader, inst)) {
        resource_inline_call(shader, inst);
        shader->has_stale_pointers = true;
        return;
    }
    if (inst->op == IR_CALL)
        lower_call(pass, inst);
    for (uint32_t i = 0; inst->op != IR_ELEMENT && i < inst->operand_count; i++) {
        IrInst *operand = ir_operand(inst, i);
        if (!resource_points_to_descriptors(operand->type) || !resource_behind(operand))
            continue;
        IrBuilder b = ir_before(shader, inst);
        if (inst->op != IR_LOAD)
            ir_unsupported(shader, "the array %s is selected or stored; pick an element first",
                           resource_describe(shader, resource_behind(operand)));
        ir_replace(inst, load_by_element(&b, operand));
    }
}

void resource_descriptor_arguments(Shader *shader) {
    bool is_needed = false;
    resource_for_each (resource, shader)
        is_needed |= resource->info.is_array || resource->is_counter;
    ir_for_each_function (function, shader)
        is_needed |= returns_resource(shader, function);
    if (!is_needed)
        return;

    Pass pass = {.shader = shader};
    visit(&pass, shader->entry);
    for (uint32_t i = 0; i < pass.waiting.count; i++)
        ir_for_each_deep (inst, pass.waiting.items[i])
            lower_inst(&pass, inst);
    for (IrFunction *function = shader->globals->next; function; function = function->next)
        if (!map_get(&pass.seen, map_key(function, 0)))
            ir_remove_function(function);
}
