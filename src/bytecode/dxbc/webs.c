/* Joins each read of a temporary's component with the writes that may reach it. Here r0.x is two webs:
 *
 *     lt r0.x, v0.x, l(0)       the first is written once, so it is a plain value, and a bool
 *     if_nz r0.x
 *       mov r0.x, l(1.0)        the second is written twice, so it is a variable, and a float
 *     else
 *       mov r0.x, v0.y
 *     endif
 *     mul o0.x, r0.x, r0.x
 *
 * One walk divides the program into blocks, and settles the reads that follow a write in their own block. The others
 * then search back through the blocks before theirs. */
#include "bytecode/dxbc/reader.h"

typedef struct Block {
    LIST(struct Block *) before;
} Block;

/* A slot is a component of a temporary: four times its number, plus the component. */
typedef struct Slot {
    const Block *block; /* the last one that read or wrote it */
    DxbcWeb *web;
    DxbcWeb *shared; /* see join_coarsely */
} Slot;

/* The value that a slot has at the start of a block, or at its end. */
typedef struct Crossing {
    const Block *block;
    uint32_t slot;
    DxbcWeb *web;
} Crossing;

typedef struct Frame {
    DxbcInst *inst, *last_case;
    Block *head; /* where an `if` or a `switch` chooses, or a loop starts */
    Block *after;
    bool covers_all; /* it has an `else` or a `default` */
} Frame;

typedef struct Finder {
    DxWriter *writer;
    Block *block; /* null where no path leads */
    Slot *slots;
    LIST(uint32_t) touched; /* the slots of this block */
    LIST(Crossing) entries, exits;
    Frame frames[DXBC_MOST_NESTING];
    uint32_t depth;
} Finder;

static void unite(DxbcWeb *first, DxbcWeb *second) {
    first = dxbc_root(first);
    second = dxbc_root(second);
    if (first == second)
        return;
    second->parent = first;
    first->writes = first->writes + second->writes > 1 ? 2 : first->writes | second->writes;
    first->may_be_unwritten |= second->may_be_unwritten;
}

/* ---- Reads and writes */

uint32_t dxbc_read_mask(const DxbcInst *inst) {
    /* Compilers fill the unused positions of other swizzles with components that are in use. */
    if (inst->info->kind > DXBC_KIND_MOVE)
        return 15;
    return inst->operands[0].mask | inst->operands[inst->result_count - 1].mask;
}

static DxbcWeb *touch(Finder *f, const DxbcOperand *temp, uint32_t component, bool writes) {
    Arena *arena = f->writer->arena;
    uint32_t number = 4 * temp->indices[0].literal + component;
    Slot *slot = &f->slots[number];
    bool is_first = slot->block != f->block;
    if (writes || is_first) {
        slot->web = arena_new(arena, DxbcWeb);
        slot->web->writes = writes;
    }
    if (is_first)
        list_push(arena, &f->touched, number);
    if (is_first && !writes)
        list_push(arena, &f->entries, (Crossing){f->block, number, slot->web});
    slot->block = f->block;
    return slot->web;
}

static void note_reads(Finder *f, DxbcOperand *operand, uint32_t positions) {
    for (uint32_t i = 0; i < operand->index_count; i++)
        if (operand->indices[i].relative)
            note_reads(f, operand->indices[i].relative, 1);
    if (operand->file == DXBC_TEMP)
        for_each_component (position, positions)
            operand->webs[operand->swizzle[position]] = touch(f, operand, operand->swizzle[position], false);
}

static void note_operands(Finder *f, DxbcInst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        note_reads(f, &inst->operands[i], i < inst->result_count ? 0 : dxbc_read_mask(inst));
    for (DxbcOperand *result = inst->operands; result < inst->operands + inst->result_count; result++)
        if (result->file == DXBC_TEMP)
            for_each_component (component, result->mask)
                result->webs[component] = touch(f, result, component, true);
}

/* ---- Blocks */

static Block *new_block(Finder *f) {
    return arena_new(f->writer->arena, Block);
}

static void link(Finder *f, Block *from, Block *to) {
    if (from && to)
        list_push(f->writer->arena, &to->before, from);
}

static void enter(Finder *f, Block *block) {
    list_for_each (const uint32_t, slot, &f->touched)
        list_push(f->writer->arena, &f->exits, (Crossing){f->block, *slot, f->slots[*slot].web});
    f->touched.count = 0;
    f->block = block;
}

/* Starts a block that follows either of these, unless no path leads to them. */
static void enter_from(Finder *f, Block *first, Block *second) {
    Block *block = first || second ? new_block(f) : NULL;
    link(f, first, block);
    link(f, second, block);
    enter(f, block);
}

_Noreturn static void refuse_nesting(const Finder *f, const DxbcInst *inst) {
    dx_invalid(f->writer, "the DXBC program has a misplaced %s; build or copy it again", inst->info->name);
}

static void open_frame(Finder *f, DxbcInst *inst) {
    if (f->depth == DXBC_MOST_NESTING)
        dx_over_limit(f->writer, "control flow is nested deeper than Direct3D's %u levels", DXBC_MOST_NESTING);
    Block *before = f->block;
    enter_from(f, inst->opcode == DXBC_SWITCH ? NULL : before, NULL);
    f->frames[f->depth++] = (Frame){inst, inst, inst->opcode == DXBC_LOOP ? f->block : before, new_block(f), false};
}

static Frame *innermost(Finder *f, const DxbcInst *inst, DxbcOpcode opener) {
    if (!f->depth || f->frames[f->depth - 1].inst->opcode != opener)
        refuse_nesting(f, inst);
    return &f->frames[f->depth - 1];
}

static void close_frame(Finder *f, const DxbcInst *inst, DxbcOpcode opener) {
    Frame *frame = innermost(f, inst, opener);
    link(f, f->block, opener == DXBC_LOOP ? frame->head : frame->after);
    if (opener != DXBC_LOOP && !frame->covers_all)
        link(f, frame->head, frame->after);
    enter(f, frame->after->before.count ? frame->after : NULL);
    f->depth--;
}

static void enter_alternative(Finder *f, DxbcInst *inst) {
    Frame *frame = innermost(f, inst, inst->opcode == DXBC_ELSE ? DXBC_IF : DXBC_SWITCH);
    if (frame->covers_all && inst->opcode != DXBC_CASE)
        refuse_nesting(f, inst);
    frame->covers_all |= inst->opcode != DXBC_CASE;
    frame->last_case = frame->last_case->next_case = inst;
    if (inst->opcode == DXBC_ELSE)
        link(f, f->block, frame->after);
    enter_from(f, frame->head, inst->opcode == DXBC_ELSE ? NULL : f->block);
}

static void jump(Finder *f, const DxbcInst *inst, bool breaks) {
    uint32_t depth = f->depth;
    for (; depth; depth--) {
        DxbcOpcode opener = f->frames[depth - 1].inst->opcode;
        if (opener == DXBC_LOOP || (opener == DXBC_SWITCH && breaks))
            break;
    }
    if (!depth)
        refuse_nesting(f, inst);
    link(f, f->block, breaks ? f->frames[depth - 1].after : f->frames[depth - 1].head);
    enter_from(f, inst->operand_count ? f->block : NULL, NULL);
}

static void follow_flow(Finder *f, DxbcInst *inst) {
    switch (inst->opcode) {
    case DXBC_IF:
    case DXBC_LOOP:
    case DXBC_SWITCH: open_frame(f, inst); break;
    case DXBC_ELSE:
    case DXBC_CASE:
    case DXBC_DEFAULT: enter_alternative(f, inst); break;
    case DXBC_ENDIF: close_frame(f, inst, DXBC_IF); break;
    case DXBC_ENDLOOP: close_frame(f, inst, DXBC_LOOP); break;
    case DXBC_ENDSWITCH: close_frame(f, inst, DXBC_SWITCH); break;
    case DXBC_BREAK:
    case DXBC_BREAKC: jump(f, inst, true); break;
    case DXBC_CONTINUE:
    case DXBC_CONTINUEC: jump(f, inst, false); break;
    case DXBC_RET: enter(f, NULL); break;
    case DXBC_CALL:
    case DXBC_CALLC: enter_from(f, f->block, NULL); break;
    case DXBC_RETC:
    case DXBC_DISCARD: break;
    default: /* a label or a phase */
        if (f->depth)
            refuse_nesting(f, inst);
        enter(f, new_block(f));
    }
}

/* ---- Values that cross from block to block */

/* Returns false if the search has outgrown its budget. */
static bool join_exactly(Finder *f, uint64_t budget) {
    Arena *arena = f->writer->arena;
    Map at_exit = {0};
    list_for_each (const Crossing, exit, &f->exits)
        map_set(arena, &at_exit, map_key(exit->block, exit->slot), exit->web);
    for (uint32_t i = 0; i < f->entries.count; i++) {
        Crossing entry = f->entries.items[i];
        dxbc_root(entry.web)->may_be_unwritten |= !entry.block->before.count;
        list_for_each (Block *, before, &entry.block->before) {
            if (budget-- == 0)
                return false;
            DxbcWeb *web = map_get(&at_exit, map_key(*before, entry.slot));
            if (web) {
                unite(web, entry.web);
                continue;
            }
            /* The block leaves the slot alone, so the search goes on from its start. */
            map_set(arena, &at_exit, map_key(*before, entry.slot), entry.web);
            list_push(arena, &f->entries, (Crossing){*before, entry.slot, entry.web});
        }
    }
    return true;
}

/* Makes one variable of all that a slot carries between blocks. That is always right, also across calls. */
static void join_coarsely(Finder *f) {
    list_for_each (const Crossing, entry, &f->entries) {
        Slot *slot = &f->slots[entry->slot];
        slot->shared = slot->shared ? slot->shared : entry->web;
        unite(slot->shared, entry->web);
        dxbc_root(slot->shared)->may_be_unwritten = true;
    }
    list_for_each (const Crossing, exit, &f->exits)
        if (f->slots[exit->slot].shared)
            unite(f->slots[exit->slot].shared, exit->web);
}

void dxbc_find_webs(DxbcReader *r) {
    enum { BASE_STEPS = 1 << 16, STEPS_PER_BYTE = 2 };
    Finder f = {r->writer, .slots = arena_array(r->writer->arena, Slot, 4 * r->temp_count + 1)};
    f.block = new_block(&f);
    for (DxbcInst *inst = r->program.insts; inst < r->program.end; inst++) {
        DxbcKind kind = inst->info->kind;
        inst->is_dead = !f.block;
        if (f.block && kind <= DXBC_KIND_FLOW)
            note_operands(&f, inst);
        if (kind == DXBC_KIND_FLOW || kind == DXBC_KIND_PHASE)
            follow_flow(&f, inst);
    }
    if (f.depth)
        refuse_nesting(&f, f.frames[f.depth - 1].inst);
    enter(&f, NULL);
    uint64_t budget = BASE_STEPS + (uint64_t)STEPS_PER_BYTE * r->program.tokens.size;
    if (f.entries.count && (r->has_subroutines || !join_exactly(&f, budget)))
        join_coarsely(&f);
}
