/* Follows each companion (resource/requests.h) back to the resource that it belongs to, one step at a time.
 *
 *     companion(select(c, a, b))     ->   select(c, companion(a), companion(b))
 *     companion(parameter)           ->   a new parameter, and companion(argument) at each call
 *     companion(load(local))         ->   a load from a twin of the local, to which each store also writes
 *
 * The companion of an array is an array of companions. Each that remains afterwards names one descriptor of a variable.
 *
 * OpArrayLength is computed here from the companion that gives a buffer's size. OpSampledImage is replaced by its
 * texture, once its sampler has been followed. */
#include "bind/passes.h"
#include "bind/plan.h"

typedef struct User {
    IrInst *inst;
    struct User *next;
} User;

typedef struct Pass {
    Shader *shader;
    LIST(IrInst *) waiting;
    Map found;     /* by value and part: its companion; for a local variable, its twin */
    Map users;     /* by callee: its calls; by variable or parameter: the stores through it */
    Map functions; /* by parameter */
    bool is_indexed;
} Pass;

static void add_user(Pass *pass, const void *key, IrInst *inst) {
    User *user = arena_new(&pass->shader->arena, User);
    *user = (User){inst, map_get(&pass->users, map_key(key, 0))};
    map_set(&pass->shader->arena, &pass->users, map_key(key, 0), user);
}

/* Most shaders never need the index. */
static const User *users_of(Pass *pass, const void *key) {
    if (!pass->is_indexed) {
        pass->is_indexed = true;
        ir_for_each_function (function, pass->shader) {
            list_for_each (IrInst *, parameter, &function->parameters)
                map_set(&pass->shader->arena, &pass->functions, map_key(*parameter, 0), function);
            ir_for_each_deep (inst, function) {
                if (inst->op == IR_CALL)
                    add_user(pass, inst->callee, inst);
                else if (inst->op == IR_STORE && ir_innermost(ir_operand(inst, 1)->type)->kind >= IR_TYPE_POINTER)
                    add_user(pass, ir_path_root(ir_operand(inst, 0)), inst);
            }
        }
    }
    return map_get(&pass->users, map_key(key, 0));
}

_Noreturn static void refuse(Shader *shader) {
    ir_unsupported(shader, "a resource that needs its sampler, length or atomic buffer is kept in a struct or written "
                           "by a callee; legalize the module with spirv-opt --legalize-hlsl");
}

/* `leaf` inside the arrays that a type has. */
static const IrType *shaped_like(Shader *shader, const IrType *type, const IrType *leaf) {
    if (type->kind != IR_TYPE_ARRAY)
        return leaf;
    return ir_array_like(shader, type, shaped_like(shader, type->element, leaf), (IrArrayForm)type->array_form);
}

/* The same question as `companion`, about another value. */
static IrInst *ask(Pass *pass, IrBuilder *b, const IrInst *companion, IrInst *value) {
    const IrType *held = value->type;
    if (held->kind == IR_TYPE_POINTER && held->space == IR_THREAD)
        held = held->element;
    const IrType *type = shaped_like(pass->shader, held, ir_innermost(companion->type));
    IrInst *question = resource_companion(b, value, (ResourcePart)companion->index, type);
    list_push(&pass->shader->arena, &pass->waiting, question);
    return question;
}

static IrInst *through_parameter(Pass *pass, const IrInst *companion, IrInst *parameter) {
    Shader *shader = pass->shader;
    if (users_of(pass, parameter) && parameter->type->space == IR_THREAD)
        refuse(shader);
    IrFunction *function = map_get(&pass->functions, map_key(parameter, 0));
    const char *name = parameter->name ? bind_part_name(shader, parameter->name, (ResourcePart)companion->index) : NULL;
    IrInst *added = ir_add_parameter(shader, function, companion->type, name);
    if (companion->type->kind == IR_TYPE_POINTER)
        added->flags |= IR_NULLABLE;
    for (const User *call = users_of(pass, function); call; call = call->next) {
        IrBuilder b = ir_before(shader, call->inst);
        ir_add_operand(shader, call->inst, ask(pass, &b, companion, ir_operand(call->inst, parameter->index)));
    }
    return added;
}

/* The same path from another root. Recursion follows the nesting of arrays. */
static IrInst *follow(IrBuilder *b, IrInst *pointer, IrInst *root) {
    if (pointer->op == IR_MEMBER)
        refuse(b->shader);
    return pointer->op == IR_ELEMENT ? ir_element(b, follow(b, ir_operand(pointer, 0), root), ir_operand(pointer, 1))
                                     : root;
}

static IrInst *twin_of(Pass *pass, const IrInst *companion, IrInst *variable) {
    Shader *shader = pass->shader;
    IrInst *twin = map_get(&pass->found, map_key(variable, companion->index));
    if (twin)
        return twin;
    IrBuilder b = ir_after(shader, variable);
    const IrType *type = shaped_like(shader, variable->type->element, ir_innermost(companion->type));
    IrInst *initializer = variable->operand_count ? ask(pass, &b, companion, ir_operand(variable, 0)) : NULL;
    twin = ir_local(&b, type, NULL, initializer);
    twin->variable->storage = variable->variable->storage;
    twin->flags = variable->flags & IR_PHI;
    map_set(&shader->arena, &pass->found, map_key(variable, companion->index), twin);
    for (const User *store = users_of(pass, variable); store; store = store->next) {
        b = ir_before(shader, store->inst);
        IrInst *value = ask(pass, &b, companion, ir_operand(store->inst, 1));
        ir_store(&b, follow(&b, ir_operand(store->inst, 0), twin), value);
    }
    return twin;
}

/* Its sum may ask for the position of an earlier pointer, which joins the waiting companions. */
static IrInst *position_of(Pass *pass, IrBuilder *b, IrInst *pointer) {
    IrInst *position = resource_position(b, pointer, 0);
    for (IrInst *inst = pointer->next; inst != b->before; inst = inst->next)
        if (inst->op == IR_COMPANION)
            list_push(&pass->shader->arena, &pass->waiting, inst);
    return position;
}

/* An acceleration structure that was made from an address lies in a struct of smelt's, before its offsets. */
static bool is_in_header(const IrInst *companion, const IrInst *pointer) {
    return companion->index == RESOURCE_HIT_GROUP_OFFSETS && pointer->op == IR_MEMBER &&
           pointer->type->space == IR_DEVICE && !ir_operand(pointer, 0)->type->element->record->id;
}

/* The companion of a value, built where the value is. */
static IrInst *step_back(Pass *pass, const IrInst *companion, IrInst *value) {
    Shader *shader = pass->shader;
    if (value->op == IR_PARAMETER)
        return through_parameter(pass, companion, value);
    if (value->op == IR_ZERO)
        return ir_zero(shader, companion->type);
    if (!value->region)
        refuse(shader);
    IrBuilder b = ir_after(shader, value);
    bool moves = ir_is_path_step(value) || value->op == IR_OFFSET;
    if (companion->index == RESOURCE_POSITION && moves && ir_is_in_buffer(value->type))
        return position_of(pass, &b, value);
    switch (value->op) {
    case SpvOpSampledImage:
        if (companion->index == RESOURCE_SAMPLER)
            return ir_operand(value, 1);
        return ask(pass, &b, companion, ir_operand(value, companion->index == RESOURCE_LOD_BIAS ? 1 : 0));
    case IR_LOAD:
        if (is_in_header(companion, ir_operand(value, 0)))
            return ir_load(&b, ir_member(&b, ir_operand(ir_operand(value, 0), 0), 1));
        if (ir_operand(value, 0)->type->space != IR_THREAD)
            refuse(shader);
        return ask(pass, &b, companion, ir_operand(value, 0));
    case SpvOpImage:
    case IR_POINTER_CAST:
    case IR_OFFSET:
    case IR_MEMBER:
    case IR_ELEMENT: {
        IrInst *whole = ask(pass, &b, companion, ir_operand(value, 0));
        if (whole->type == companion->type)
            return whole;
        if (value->op != IR_ELEMENT)
            refuse(shader);
        return ir_build(&b, IR_SUBSCRIPT, companion->type, IR_ARGS(whole, ir_operand(value, 1)));
    }
    case IR_EXTRACT:
        if (ir_operand(value, 0)->type->kind != IR_TYPE_ARRAY)
            refuse(shader);
        return ir_extract(&b, ask(pass, &b, companion, ir_operand(value, 0)), value->index);
    case IR_CONSTRUCT:
    case IR_TERNARY:
    case SpvOpSelect: {
        IrInst *copy = ir_copy(shader, value);
        copy->type = companion->type;
        copy->name = NULL;
        for (uint32_t i = value->op == IR_CONSTRUCT ? 0 : 1; i < value->operand_count; i++)
            copy->operands[i] = ask(pass, &b, companion, ir_operand(value, i));
        ir_insert(copy, b.region, b.before);
        return copy;
    }
    default: refuse(shader);
    }
}

/* The companion names one descriptor of this resource. */
static void arrive(Shader *shader, IrInst *companion, Resource *resource) {
    ResourcePart part = (ResourcePart)companion->index;
    if (resource_points_to_descriptors(ir_operand(companion, 0)->type) ||
        (part == RESOURCE_SAMPLER && resource->info.kind != SMELT_RESOURCE_COMBINED_SAMPLER))
        ir_invalid(shader, "%s is not of the type that this use of it needs", resource_describe(shader, resource));
    if (resource->is_fetched)
        ir_invalid(shader, "an input attachment that is read from the framebuffer is used as a texture");
    if (part == RESOURCE_POSITION) {
        ir_replace(companion, ir_uint(shader, 0));
        return;
    }
    if (part == RESOURCE_BOUND && resource_has_range(shader, resource))
        bind_view(shader, resource, RESOURCE_SIZE, companion->type);
    else if (part != RESOURCE_BOUND && part != RESOURCE_AS_DEPTH)
        bind_view(shader, resource, part, companion->type)->is_required = true;
    list_push(&shader->arena, &shader->resources->companions, companion);
}

static void resolve(Pass *pass, IrInst *companion) {
    Shader *shader = pass->shader;
    IrBuilder b = ir_before(shader, companion);
    IrInst *value = ir_operand(companion, 0), *root = ir_path_root(value);
    Resource *resource = resource_behind(value);
    if (resource) {
        arrive(shader, companion, resource);
    } else if (root->op == IR_VARIABLE && !resource_of(root)) {
        if (root->type->space != IR_THREAD || ir_innermost(root->type->element)->kind < IR_TYPE_POINTER)
            refuse(shader);
        IrInst *twin = twin_of(pass, companion, root);
        ir_replace(companion, ir_load(&b, follow(&b, value, twin)));
    } else {
        IrInst *found = map_get(&pass->found, map_key(value, companion->index));
        if (!found) {
            found = step_back(pass, companion, value);
            map_set(&shader->arena, &pass->found, map_key(value, companion->index), found);
        }
        ir_replace_root(pass->shader, companion, found);
    }
}

static void lower_array_length(Pass *pass, IrInst *inst) {
    Shader *shader = pass->shader;
    IrBuilder b = ir_before(shader, inst);
    IrInst *block = ir_operand(inst, 0);
    uint32_t index = ir_literal(shader, inst, 1);
    const IrLayout *layout = block->type->layout;
    if (!layout || !layout->members || index >= ir_part_count(layout->value) ||
        !layout->members[index].layout->stride || inst->type->kind != IR_TYPE_INT)
        ir_invalid(shader, "OpArrayLength needs a buffer whose member %u is an array", index);
    const IrLayoutMember *array = &layout->members[index];
    const IrType *uint = ir_basic(shader, IR_UINT, 1);
    IrInst *size = resource_companion(&b, block, RESOURCE_SIZE, uint);
    list_push(&shader->arena, &pass->waiting, size);
    if (array->offset) {
        IrInst *offset = ir_uint(shader, array->offset);
        size = ir_binary(&b, uint, ir_metal(&b, uint, METAL("max($0, $1)"), IR_ARGS(size, offset)), IR_SUB, offset);
    }
    ir_replace(inst,
               ir_convert(&b, inst->type, ir_binary(&b, uint, size, IR_DIV, ir_uint(shader, array->layout->stride))));
}

void bind_companions(Shader *shader) {
    Pass pass = {.shader = shader};
    LIST(IrInst *) wrappers = {0};
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function) {
            if (inst->op == IR_COMPANION)
                list_push(&shader->arena, &pass.waiting, inst);
            else if (inst->op == SpvOpArrayLength)
                lower_array_length(&pass, inst);
            else if (inst->op == SpvOpSampledImage || inst->op == SpvOpImage)
                list_push(&shader->arena, &wrappers, inst);
        }
    for (uint32_t i = 0; i < pass.waiting.count; i++)
        resolve(&pass, pass.waiting.items[i]);
    list_for_each (IrInst *, wrapper, &wrappers)
        ir_replace(*wrapper, ir_operand(*wrapper, 0));
}
