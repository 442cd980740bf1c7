/* Plain instructions, memory and control flow. */
#include "ir/create.h"

IrBuilder ir_at_exit(Shader *shader) {
    IrFunction *entry = shader->entry;
    /* Nothing may follow a kill or an endless loop, so those count too. */
    bool returns_early = entry->body.last && entry->body.last->op == IR_UNREACHABLE;
    for (const IrInst *inst = ir_first_possible_return(shader, entry); inst; inst = ir_next_deep(inst))
        returns_early |= inst->op == IR_RETURN && inst != entry->body.last;
    IrBuilder end = ir_at_end(shader, &entry->body);
    if (returns_early) {
        IrFunction *body = ir_add_function(shader, entry, "main_body", entry->return_type);
        ir_splice(&entry->body, &body->body, NULL);
        IrInst *result = ir_call(&end, body, IR_NO_ARGS);
        ir_return(&end, result->type->kind == IR_TYPE_VOID ? NULL : result);
    } else if (!entry->body.last || entry->body.last->op != IR_RETURN) {
        ir_return(&end, NULL);
    }
    end.before = entry->body.last;
    return end;
}

static inline IrInst *create(Shader *shader, uint32_t op, const IrType *type, uint32_t count, IrInst *const *operands) {
    IrInst *inst = ir_new(shader, op, type ? type : shader->nothing, count);
    for (uint32_t i = 0; operands && i < count; i++)
        inst->operands[i] = operands[i];
    return inst;
}

IrInst *ir_create(Shader *shader, uint32_t op, const IrType *type, uint32_t count, IrInst *const *operands) {
    return create(shader, op, type, count, operands);
}

IrInst *ir_copy(Shader *shader, const IrInst *inst) {
    IrInst *copy = ir_create(shader, inst->op, inst->type, inst->operand_count, NULL);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        copy->operands[i] = ir_resolve(inst->operands[i]);
    copy->flags = inst->flags;
    copy->name = inst->name;
    copy->bits = inst->bits;
    copy->word_offset = inst->word_offset;
    copy->region_count = inst->region_count;

    return copy;
}

IrInst *ir_build(IrBuilder *b, uint32_t op, const IrType *type, uint32_t count, IrInst *const *operands) {
    return ir_put(b, create(b->shader, op, type, count, operands));
}

void ir_add_operand(Shader *shader, IrInst *inst, IrInst *operand) {
    ir_spend(shader, 1 + inst->operand_count / 8);
    IrInst **operands = arena_array(&shader->arena, IrInst *, inst->operand_count + 1);
    memcpy(operands, inst->operands, inst->operand_count * sizeof(IrInst *));
    operands[inst->operand_count++] = operand;
    inst->operands = operands;
}

void ir_rewrite(Shader *shader, IrInst *(*lower)(Shader *shader, IrInst *inst)) {
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            IrInst *replacement = lower(shader, inst);
            if (replacement)
                ir_replace(inst, replacement);
        }
    }
}

/* ---- Memory */

IrInst *ir_variable(IrBuilder *b, const IrType *pointer, const char *name, SpvStorageClass storage) {
    IrInst *inst = ir_put(b, ir_new(b->shader, IR_VARIABLE, pointer, 0));
    IrVariable *variable = inst->variable = arena_new(&b->shader->arena, IrVariable);
    inst->name = name;
    variable->storage = storage;
    variable->notes = &spirv_no_notes;
    variable->builtin = SMELT_NONE;
    variable->used = true;
    b->shader->has_private_arrays |= pointer->element->kind == IR_TYPE_ARRAY && ir_is_private_storage(storage);
    return inst;
}

IrInst *ir_local(IrBuilder *b, const IrType *type, const char *name, IrInst *initializer) {
    IrInst *local = ir_variable(b, ir_pointer(b->shader, type, IR_THREAD, 0), name, SpvStorageClassFunction);
    if (initializer)
        ir_add_operand(b->shader, local, initializer);
    return local;
}

static const IrType *pointee_of(Shader *shader, const IrType *pointer) {
    if (pointer->kind != IR_TYPE_POINTER)
        ir_invalid(shader, "a pointer is expected here");
    return pointer->element;
}

IrInst *ir_member(IrBuilder *b, IrInst *pointer, uint32_t member) {
    if (pointee_of(b->shader, pointer->type)->kind != IR_TYPE_STRUCT)
        ir_invalid(b->shader, "a pointer to a struct is expected here");
    IrInst *inst =
        ir_put(b, ir_new_with(b->shader, IR_MEMBER, ir_step_type(b->shader, pointer->type, member), pointer));
    inst->index = member;
    return inst;
}

IrInst *ir_element(IrBuilder *b, IrInst *pointer, IrInst *index) {
    if (pointee_of(b->shader, pointer->type)->kind == IR_TYPE_STRUCT || index->type->kind != IR_TYPE_INT)
        ir_invalid(b->shader, "an index is an integer, and a constant if it selects a member");
    return ir_put(b, ir_new_with_two(b->shader, IR_ELEMENT, ir_step_type(b->shader, pointer->type, 0), pointer, index));
}

IrInst *ir_part(IrBuilder *b, IrInst *pointer, uint32_t index) {
    if (pointer->type->element->kind == IR_TYPE_STRUCT)
        return ir_member(b, pointer, index);
    return ir_element(b, pointer, ir_uint(b->shader, index));
}

IrInst *ir_offset(IrBuilder *b, IrInst *pointer, IrInst *count, uint32_t stride) {
    pointee_of(b->shader, pointer->type);
    if (count->op == IR_CONSTANT && count->bits == 0)
        return pointer;
    IrInst *inst = ir_build(b, IR_OFFSET, pointer->type, IR_ARGS(pointer, count));
    inst->index = stride;
    return inst;
}

IrInst *ir_pointer_cast(IrBuilder *b, const IrType *pointer_type, IrInst *pointer) {
    return pointer->type == pointer_type ? pointer : ir_build(b, IR_POINTER_CAST, pointer_type, IR_ARGS(pointer));
}

IrInst *ir_load(IrBuilder *b, IrInst *pointer) {
    return ir_put(b, ir_new_with(b->shader, IR_LOAD, pointee_of(b->shader, pointer->type), pointer));
}

IrInst *ir_store(IrBuilder *b, IrInst *pointer, IrInst *value) {
    pointee_of(b->shader, pointer->type);
    return ir_put_store(b, pointer, value);
}

/* ---- Control flow */

IrInst *ir_call(IrBuilder *b, IrFunction *callee, uint32_t count, IrInst *const *arguments) {
    IrInst *call = ir_build(b, IR_CALL, callee->return_type, count, arguments);
    call->callee = callee;
    return call;
}

static IrInst *with_regions(IrBuilder *b, IrInst *inst, uint32_t count) {
    inst->regions = arena_array(&b->shader->arena, IrRegion, count);
    inst->region_count = (uint16_t)count;
    for (uint32_t i = 0; i < count; i++)
        inst->regions[i].owner = inst;
    return inst;
}

IrInst *ir_if(IrBuilder *b, IrInst *condition) {
    if (condition->type->kind != IR_TYPE_BOOL)
        ir_invalid(b->shader, "a condition must be a bool");
    return with_regions(b, ir_build(b, IR_IF, NULL, IR_ARGS(condition)), 2);
}

IrInst *ir_loop(IrBuilder *b) {
    return with_regions(b, ir_build(b, IR_LOOP, NULL, IR_NO_ARGS), 2);
}

IrInst *ir_block(IrBuilder *b) {
    return with_regions(b, ir_build(b, IR_BLOCK, NULL, IR_NO_ARGS), 1);
}

IrInst *ir_switch(IrBuilder *b, IrInst *selector, uint32_t case_count) {
    IrInst *inst = with_regions(b, ir_build(b, IR_SWITCH, NULL, IR_ARGS(selector)), case_count);
    for (uint32_t i = 0; i < case_count; i++)
        inst->regions[i].label = arena_new(&b->shader->arena, IrCase);
    return inst;
}

IrInst *ir_jump(IrBuilder *b, IrOp op, IrInst *target) {
    IrInst *jump = ir_build(b, op, NULL, IR_NO_ARGS);
    jump->target = target;
    return jump;
}

IrInst *ir_return(IrBuilder *b, IrInst *value) {
    return ir_build(b, IR_RETURN, NULL, value ? 1 : 0, &value);
}

IrBuilder ir_counted_loop(IrBuilder *b, IrInst *count, IrInst **counter) {
    Shader *shader = b->shader;
    const IrType *uint = ir_basic(shader, IR_UINT, 1);
    IrInst *variable = ir_local(b, uint, "i", NULL);
    ir_store(b, variable, ir_uint(shader, 0));
    count = ir_convert(b, uint, count);
    IrInst *loop = ir_loop(b);

    IrBuilder step = ir_at_end(shader, &loop->regions[1]);
    ir_store(&step, variable, ir_binary(&step, uint, ir_load(&step, variable), IR_ADD, ir_uint(shader, 1)));

    IrBuilder body = ir_at_end(shader, &loop->regions[0]);
    IrInst *test = ir_if(&body, ir_binary(&body, ir_basic(shader, IR_BOOL, 1), ir_load(&body, variable), IR_LT, count));
    IrBuilder done = ir_at_end(shader, &test->regions[1]);
    ir_jump(&done, IR_BREAK, loop);
    *counter = ir_load(&body, variable);
    return body;
}
