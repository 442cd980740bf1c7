/* Gives every pointer and handle its final Metal type.
 *
 *     vec4 f(sampler2D t);   f(color); f(shadow);   ->   float4 f(texture2d<float> t);   float4 f_1(depth2d<float> t);
 *
 * A storage class does not tell the address space, the layout or the kind of texture: those come from the variable that
 * a value is taken from. So this walks down from the entry point, derives each type again from its operands, and clones
 * a function for each distinct signature that it is called with. Functions that nothing calls are dropped.
 *
 * In most shaders only handles change. Paths to plain data are passed over until some pointer is known to be stale. */
#include "resource/passes.h"

typedef struct Specializer {
    Shader *shader;
    Map instances; /* by function and signature; with signature 0, whether anything calls the function */
} Specializer;

static bool depends_on_root(const IrType *type) {
    return type->kind == IR_TYPE_POINTER ? !ir_is_physical(type) : ir_is_handle(ir_innermost(type));
}

static bool passes_as_copy(const IrType *pointer) {
    const IrType *target = pointer->element;
    bool is_resource =
        target->kind == IR_TYPE_IMAGE || target->kind == IR_TYPE_SAMPLER || target->kind == IR_TYPE_POINTER;
    return is_resource && (pointer->qualifiers & IR_CONST || pointer->space == IR_CONSTANT_SPACE);
}

static const IrType *parameter_type(Shader *shader, const IrInst *parameter, const IrInst *argument) {
    const IrType *type = argument->type;
    bool is_copy = parameter->flags & IR_BY_VALUE && type->kind != IR_TYPE_POINTER;
    if (is_copy || argument->op == IR_ZERO || (!depends_on_root(parameter->type) && !ir_is_handle(ir_innermost(type))))
        return parameter->type;
    if (type->kind == IR_TYPE_POINTER && parameter->type->kind == IR_TYPE_POINTER && passes_as_copy(type))
        return ir_pointer(shader, type->element, IR_THREAD, IR_CONST);
    return type;
}

static void set_signature(Shader *shader, IrFunction *function, const IrType *const *types) {
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        IrInst *parameter = function->parameters.items[i];
        if (types[i]->kind == IR_TYPE_POINTER && parameter->type->kind != IR_TYPE_POINTER)
            parameter->flags |= IR_NULLABLE; /* a handle that became a pointer */
        else if (types[i]->kind == IR_TYPE_POINTER && passes_as_copy(types[i]) && !(parameter->flags & IR_NULLABLE))
            parameter->flags |= IR_BY_VALUE;
        shader->has_stale_pointers |= parameter->type != types[i];
        parameter->type = types[i];
    }
}

/* The first signature gets the function itself, whose body is not touched until all its callers are done. */
static void specialize_call(Specializer *s, IrInst *call) {
    Arena *arena = &s->shader->arena;
    IrFunction *callee = call->callee;
    uint32_t count = callee->parameters.count;
    const IrType *few[8], **types = count <= COUNT_OF(few) ? few : arena_array(arena, const IrType *, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = parameter_type(s->shader, callee->parameters.items[i], ir_operand(call, i));
    MapKey key = map_key_of_bytes((const void *)types, count * sizeof(const IrType *));
    key.first ^= (uintptr_t)callee;
    IrFunction *instance = map_get(&s->instances, key);
    if (!instance) {
        instance = map_get(&s->instances, map_key(callee, 0)) ? ir_clone_function(s->shader, callee) : callee;
        set_signature(s->shader, instance, types);
        map_set(arena, &s->instances, key, instance);
        map_set(arena, &s->instances, map_key(instance, 0), instance);
    }
    call->callee = instance;
}

static void retype_step(Shader *shader, IrInst *step) {
    const IrType *old = step->type;
    IrBuilder b = ir_before(shader, step);
    IrInst *base = ir_operand(step, 0);
    if ((base->type->element->kind == IR_TYPE_STRUCT) != (step->op == IR_MEMBER))
        ir_invalid(shader, "an access chain does not fit the variable that it starts from");
    step->type = ir_step_type(shader, base->type, step->op == IR_MEMBER ? step->index : 0);
    /* An array of buffers has become an array of pointers to them. */
    if (step->op == IR_ELEMENT && old->element->kind == IR_TYPE_STRUCT && step->type->element->kind == IR_TYPE_POINTER)
        ir_replace(step, ir_load(&b, ir_element(&b, base, ir_operand(step, 1))));
}

static void retype_cast(Shader *shader, IrInst *cast) {
    const IrType *source = ir_operand(cast, 0)->type, *own = cast->type;
    bool has_same_target = cast->flags & IR_SAME_TARGET;
    if (source->kind != IR_TYPE_POINTER || (source->space == own->space && !has_same_target))
        return;
    bool keeps_layout =
        !has_same_target || (own->layout && source->layout && own->layout->declared == source->layout->declared);
    const IrType *target = keeps_layout ? own : source;
    uint32_t qualifiers =
        source->space == IR_DEVICE ? own->qualifiers | (source->qualifiers & ~(uint32_t)IR_RESTRICT) : 0;
    cast->type = target->layout ? ir_pointer_to_layout(shader, target->layout, (IrSpace)source->space, qualifiers)
                                : ir_pointer(shader, target->element, (IrSpace)source->space, qualifiers);
    if (cast->type == source)
        ir_replace(cast, ir_operand(cast, 0));
}

static void refuse_mixed_images(Shader *shader, IrInst *inst) {
    ir_before(shader, inst);
    ir_unsupported(shader, "one value holds images that differ in Metal, such as a depth and a colour texture; "
                           "use each through its own variable");
}

/* A variable that holds an image takes the type of what is stored in it. */
static void retype_holder(Specializer *s, IrInst *store) {
    IrInst *variable = ir_operand(store, 0), *value = ir_operand(store, 1);
    if (variable->op != IR_VARIABLE || ir_innermost(value->type)->kind != IR_TYPE_IMAGE || ir_is_constant(value))
        return;
    if (map_get(&s->instances, map_key(variable, 0)) && variable->type->element != value->type)
        refuse_mixed_images(s->shader, store);
    map_set(&s->shader->arena, &s->instances, map_key(variable, 0), variable);
    variable->type = ir_pointer(s->shader, value->type, IR_THREAD, 0);
}

static const IrType *with_sampler(Shader *shader, const IrType *type, bool combined) {
    if (type->kind != IR_TYPE_IMAGE)
        return type;
    IrImage image = type->image;
    image.combined = combined;
    return ir_image(shader, type->element, image);
}

static void retype(Specializer *s, IrInst *inst) {
    Shader *shader = s->shader;
    switch (inst->op) {
    case IR_MEMBER:
    case IR_ELEMENT: retype_step(shader, inst); break;
    case IR_OFFSET: inst->type = ir_operand(inst, 0)->type; break;
    case IR_POINTER_CAST: retype_cast(shader, inst); break;
    case IR_STORE: retype_holder(s, inst); break;
    case IR_CALL: specialize_call(s, inst); break;
    case IR_LOAD:
        if (depends_on_root(inst->type))
            inst->type = ir_operand(inst, 0)->type->element;
        break;
    case IR_CONSTRUCT:
        if (inst->type->kind == IR_TYPE_ARRAY && ir_is_handle(ir_innermost(inst->type)) && inst->operand_count)
            inst->type =
                ir_array_like(shader, inst->type, ir_operand(inst, 0)->type, (IrArrayForm)inst->type->array_form);
        break;
    case IR_EXTRACT:
        if (ir_is_handle(ir_innermost(inst->type)))
            inst->type = ir_part_type(shader, ir_operand(inst, 0)->type, inst->index);
        break;
    case SpvOpSampledImage:
    case SpvOpImage: inst->type = with_sampler(shader, ir_operand(inst, 0)->type, inst->op == SpvOpSampledImage); break;
    case SpvOpSelect:
        if (inst->type->kind == IR_TYPE_IMAGE && ir_operand(inst, 1)->type != ir_operand(inst, 2)->type)
            refuse_mixed_images(shader, inst);
        if (depends_on_root(inst->type))
            inst->type = ir_operand(inst, 1)->type;
        break;
    default: break;
    }
}

/* Most instructions compute numbers. */
static inline bool may_change(const IrInst *inst) {
    if (inst->op == IR_STORE)
        return ir_operand(inst, 1)->type->kind >= IR_TYPE_ARRAY;
    return inst->op == IR_CALL || (inst->type->kind >= IR_TYPE_ARRAY && inst->op != IR_VARIABLE);
}

/* While no pointer is stale, paths to plain data keep their types too. */
static inline bool may_change_first(const IrInst *inst) {
    bool is_path = inst->op >= IR_VARIABLE && inst->op <= IR_ELEMENT;
    IrTypeKind kind = (is_path ? inst->type->element : inst->type)->kind;
    return (kind >= IR_TYPE_POINTER) | (kind == IR_TYPE_ARRAY) | (inst->op == IR_CALL);
}

static bool is_holder(const IrInst *inst) {
    return inst->op == IR_VARIABLE && !(inst->type->qualifiers & IR_CONST) &&
           ir_holds(inst->type->element, IR_TYPE_IMAGE);
}

static void retype_function(Specializer *s, IrFunction *function) {
    Shader *shader = s->shader;
    IrInst *inst = function->body.first;
    for (; inst && !shader->has_stale_pointers; inst = ir_next_deep(inst)) {
        if (!may_change_first(inst))
            continue;
        const IrType *old = inst->type;
        retype(s, inst);
        bool leads_to_data = old->kind == IR_TYPE_POINTER && !ir_is_handle(ir_innermost(old->element));
        shader->has_stale_pointers |= (leads_to_data && inst->type != old) || is_holder(inst);
    }
    for (; inst; inst = ir_next_deep(inst))
        if (may_change(inst))
            retype(s, inst);
}

void resource_specialize(Shader *shader) {
    Specializer s = {.shader = shader};
    retype_function(&s, shader->globals);
    for (IrFunction *function = shader->entry; function != shader->globals; function = function->previous) {
        if (function == shader->entry || function->qualifier || map_get(&s.instances, map_key(function, 0)))
            retype_function(&s, function);
        else
            ir_remove_function(function);
    }
    shader->has_stale_pointers = false;
}
