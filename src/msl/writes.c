/* Keeps the position of the next write to each variable and each class of memory, and sums up each function's effects
 * for its callers. */
#include "msl/writes.h"

static uint32_t earlier(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static bool is_offset_or_cast(const IrInst *inst) {
    return inst->op == IR_OFFSET || (inst->op == IR_POINTER_CAST && ir_operand(inst, 0)->type->kind == IR_TYPE_POINTER);
}

/* A path is no longer than its type is deep, but offsets and casts can follow one another without end. */
IrInst *writes_root(const Placer *p, IrInst *pointer) {
    for (pointer = ir_path_root(pointer); is_offset_or_cast(pointer); pointer = ir_path_root(ir_operand(pointer, 0)))
        ir_spend(p->shader, 1);
    return pointer;
}

static inline IrInst *root_of(const Placer *p, IrInst *pointer) {
    IrInst *root = ir_path_root(pointer);
    return root->op == IR_VARIABLE ? root : writes_root(p, root);
}

static bool is_own_variable(const IrInst *root) {
    return root->op == IR_VARIABLE || (root->op == IR_PARAMETER && root->flags & IR_BY_VALUE);
}

void writes_note_store(Placer *p, IrInst *pointer) {
    uint8_t *summary = &p->summaries[p->function->number];
    if (pointer->type->space != IR_THREAD) {
        bool is_device = pointer->type->space == IR_DEVICE;
        p->next_write[is_device ? MEMORY_DEVICE : MEMORY_THREADGROUP] = p->position;
        *summary |= is_device ? IR_WRITES_DEVICE : IR_WRITES_THREADGROUP;
        return;
    }
    IrInst *root = root_of(p, pointer);
    p->next_write[MEMORY_THREAD] = p->position;
    if (is_own_variable(root)) {
        placed(p, root)->next_write = p->position;
    } else {
        p->next_write[root->op == IR_PARAMETER ? MEMORY_ARGUMENTS : MEMORY_UNKNOWN] = p->position;
        *summary |= IR_WRITES_THREAD;
    }
}

uint32_t writes_next_to(Placer *p, IrInst *pointer) {
    IrSpace space = (IrSpace)pointer->type->space;
    if (space == IR_CONSTANT_SPACE || (ir_is_handle(pointer->type->element) && pointer->type->qualifiers & IR_CONST))
        return UINT32_MAX;
    if (space != IR_THREAD) {
        p->summaries[p->function->number] |= space == IR_DEVICE ? IR_READS_DEVICE : IR_READS_THREADGROUP;
        return p->next_write[space == IR_DEVICE ? MEMORY_DEVICE : MEMORY_THREADGROUP];
    }
    IrInst *root = root_of(p, pointer);
    if (is_own_variable(root))
        return earlier(placed(p, root)->next_write ? placed(p, root)->next_write : UINT32_MAX,
                       p->next_write[MEMORY_UNKNOWN]);
    if (root->op != IR_PARAMETER)
        return p->next_write[MEMORY_THREAD];
    return root->type->qualifiers & IR_CONST ? UINT32_MAX
                                             : earlier(p->next_write[MEMORY_ARGUMENTS], p->next_write[MEMORY_UNKNOWN]);
}

uint32_t writes_next_conflict(Placer *p, IrInst *inst, uint32_t effects) {
    uint32_t conflict = UINT32_MAX;
    p->summaries[p->function->number] |= (uint8_t)(effects & IR_READS_ANY);
    for (uint32_t i = 0; effects & IR_READS_ANY && i < 4; i++)
        if (effects & (uint32_t)IR_READS_THREAD << i)
            conflict = earlier(conflict, p->next_write[MEMORY_THREAD + i]);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->type->kind == IR_TYPE_POINTER)
            conflict = earlier(conflict, writes_next_to(p, ir_operand(inst, i)));
    return conflict;
}

void writes_note_effects(Placer *p, IrInst *inst, uint32_t effects) {
    for (uint32_t i = 1; i < 4; i++)
        if (effects & (uint32_t)IR_WRITES_THREAD << i)
            p->next_write[MEMORY_THREAD + i] = p->position;
    p->summaries[p->function->number] |= (uint8_t)(effects & IR_WRITES_ANY & ~(uint32_t)IR_WRITES_THREAD);
    bool has_pointer = false;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrInst *operand = ir_operand(inst, i);
        const IrType *type = operand->type;
        if (type->kind != IR_TYPE_POINTER || type->space == IR_CONSTANT_SPACE || type->qualifiers & IR_CONST)
            continue;
        has_pointer = true;
        if (inst->op == IR_METAL || (type->space == IR_THREAD && effects & IR_WRITES_THREAD))
            writes_note_store(p, operand);
    }
    if (effects & IR_WRITES_THREAD && !has_pointer) {
        p->next_write[MEMORY_UNKNOWN] = p->next_write[MEMORY_THREAD] = p->position;
        p->summaries[p->function->number] |= IR_WRITES_THREAD;
    }
}
