/* Makes every use of a resource go where the plan has put it.
 *
 *     lights[i].color     ->   spvDescriptorSet0.lights[i]->color
 *     companion(albedo)   ->   spvDescriptorSet0.albedoSmplr
 */
#include "bind/passes.h"
#include "bind/plan.h"

static IrInst *add_bytes(IrBuilder *b, IrInst *buffer, IrInst *count) {
    const IrType *type = buffer->type, *byte = ir_basic(b->shader, IR_CHAR, 1);
    IrInst *bytes = ir_pointer_cast(b, ir_pointer(b->shader, byte, (IrSpace)type->space, type->qualifiers), buffer);
    return ir_pointer_cast(b, type, ir_offset(b, bytes, count, 0));
}

/* What stands for a pointer to one descriptor of the module: a pointer to the buffer, or to the handle. */
static IrInst *reach(IrBuilder *b, const Resource *resource, IrInst *index) {
    const BindView *view = resource->views[RESOURCE_MAIN], *offset = resource->views[RESOURCE_DYNAMIC_OFFSET];
    if (resource->variable->type->space == IR_THREAD)
        return bind_cell(b, view, index);
    IrInst *buffer = bind_value(b, view, index);
    return offset ? add_bytes(b, buffer, bind_value(b, offset, index)) : buffer;
}

static bool has_moved(const Resource *resource) {
    const BindView *view = resource->views[RESOURCE_MAIN];
    return view && view->base != resource->variable;
}

static void move_elements(Shader *shader) {
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function) {
            const Resource *resource = inst->op == IR_ELEMENT ? resource_behind(inst) : NULL;
            if (!resource || !has_moved(resource))
                continue;
            IrBuilder b = ir_before(shader, inst);
            if (resource->is_counter || resource_points_to_descriptors(inst->type))
                ir_remove(inst); /* a row of descriptors only leads to its elements */
            else
                ir_replace(inst, reach(&b, resource, bind_flat_index(&b, inst)));
        }
}

/* Slots are numbered by the default length, so a specialization constant must not change it. */
static void freeze_lengths(Shader *shader, const Resource *resource) {
    for (const IrType *type = resource->variable->type; resource_points_to_descriptors(type);
         type = ir_step_type(shader, type, 0))
        if (type->element->length)
            ir_freeze(shader, type->element->length);
}

static IrInst *value_of_companion(IrBuilder *b, const IrInst *companion) {
    IrInst *pointer = ir_operand(companion, 0);
    const Resource *resource = resource_behind(pointer);
    if (companion->index == RESOURCE_AS_DEPTH) {
        IrInst *cell = bind_cell(b, resource->views[RESOURCE_MAIN], bind_flat_index(b, pointer));
        const IrType *depth =
            ir_pointer(b->shader, companion->type, (IrSpace)cell->type->space, cell->type->qualifiers);
        return ir_load(b, ir_pointer_cast(b, depth, cell));
    }
    const BindView *view = resource->views[companion->index == RESOURCE_BOUND ? RESOURCE_SIZE : companion->index];
    if (companion->index == RESOURCE_BOUND && !(view && view->base))
        return ir_uint(b->shader, RESOURCE_NO_BOUND);
    return bind_value(b, view, bind_flat_index(b, pointer));
}

/* Takes an access out of its range check, where its buffer has turned out to have no known size. */
static void drop_idle_checks(Shader *shader) {
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function) {
            const IrInst *check = inst->op == IR_IF ? ir_operand(inst, 0) : NULL;
            if (!check || check->op != IR_METAL || check->metal->meaning != METAL_RANGE_CHECK ||
                ir_operand(check, 1)->op != IR_CONSTANT || ir_operand(check, 1)->bits != RESOURCE_NO_BOUND)
                continue;
            ir_splice(&inst->regions[0], inst->region, inst);
            inst->region_count = 0;
            ir_remove(inst);
        }
}

void bind_uses(Shader *shader) {
    list_for_each (IrInst *, companion, &shader->resources->companions) {
        IrBuilder b = ir_before(shader, *companion);
        ir_replace_root(shader, *companion, value_of_companion(&b, *companion));
    }
    if (shader->options->robust_buffer_access || ir_uses(shader, SpvOpRawAccessChainNV))
        drop_idle_checks(shader);

    bool has_moved_arrays = false;
    resource_for_each (resource, shader) {
        has_moved_arrays |= resource->info.is_array && has_moved(resource);
        if (has_moved(resource) || resource->views[RESOURCE_SAMPLER])
            freeze_lengths(shader, resource);
    }
    if (has_moved_arrays)
        move_elements(shader);

    shader->arena.failure->word_offset = 0;
    resource_for_each (resource, shader) {
        IrBuilder b = bind_builder(shader);
        if (!has_moved(resource))
            continue;
        shader->has_stale_pointers = true;
        IrInst *base = resource->views[RESOURCE_MAIN]->base;
        IrInst *value = resource->info.is_array || resource->is_counter ? NULL : reach(&b, resource, NULL);
        if (base->op == IR_POINTER_CAST && !base->name)
            ir_give_name(value && resource->info.layout ? value : base, resource->variable->name);
        if (value)
            ir_replace(resource->variable, value);
        else
            ir_remove(resource->variable);
    }
}
