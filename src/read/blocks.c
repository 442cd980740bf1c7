/* From blocks with merge annotations to nested regions.
 *
 * The reader loops along sequences and recurses only into nesting. While a construct is open, its merge block and
 * continue target know so, and a branch to one becomes a jump. A block is claimed once; unreached ones are dropped.
 * A phi is a variable: each predecessor stores to it, and the block loads it on entry. */
#include "read/reader.h"

typedef struct Case Case;

typedef struct Phi {
    uint32_t id;
    IrInst *variable;
} Phi;

typedef struct Block {
    uint32_t label;
    uint32_t offset;     /* of the instruction after the label */
    uint32_t loop_merge; /* the offset of its OpLoopMerge, or 0 */
    bool claimed, reached;
    LIST(Phi) phis;
    IrInst *merges;    /* the open construct that a branch here leaves */
    IrInst *continues; /* the open loop that a branch here continues */
    IrInst *wrapper;   /* the `block` made so that nested code can leave the selection that merges here */
    Case *starts;      /* the case of an open switch */
} Block;

struct Case {
    Block *block;
    IrCase label;
    IrRegion body;
    Case *falls_to, *falls_from;
};

typedef struct PhiStore {
    struct PhiStore *next;
    IrInst *variable;
    uint32_t value;
} PhiStore;

/* Where a sequence stands: what falling off its end means. */
typedef struct Scope {
    Block *end;      /* a selection's merge, or in a continuing region the loop's header */
    Case *open_case; /* a branch to another case falls through */
} Scope;

static void read_sequence(Reader *reader, IrBuilder *b, Block *block, Scope scope);

static bool is_debug_line(uint32_t opcode) {
    return opcode == SpvOpLine || opcode == SpvOpNoLine || opcode == SpvOpExtInst;
}

static void find_phis(Reader *reader, Block *block) {
    Arena *arena = &reader->shader->arena;
    for (uint32_t at = block->offset;;) {
        uint32_t opcode = reader->module->words[at] & 0xffff;
        if (opcode != SpvOpPhi && !is_debug_line(opcode))
            return;
        SpirvInst phi = spirv_inst_at(reader->module, at);
        at = phi.next_offset;
        if (opcode != SpvOpPhi)
            continue;
        const IrType *type = read_type(reader, phi.type);
        IrInst *variable = ir_local(&reader->locals, type, spirv_notes(reader->module, phi.result)->name, NULL);
        variable->flags |= IR_PHI;
        list_push(arena, &block->phis, (Phi){phi.result, variable});
        for (uint32_t i = 0; i + 1 < phi.operand_count; i += 2) {
            MapKey edge = map_key(block, phi.operands[i + 1]);
            PhiStore store = {map_get(&reader->phi_edges, edge), variable, phi.operands[i]};
            map_set(arena, &reader->phi_edges, edge, arena_copy(arena, &store, sizeof store));
        }
    }
}

static Block *find_block(Reader *reader, uint32_t label) {
    const uint32_t *words = reader->module->words;
    const SpirvId *entry = id_table_get(&reader->module->ids, label);
    uint32_t at = entry ? entry->offset : 0;
    if (at <= reader->start_offset || at >= reader->end_offset) /* where only labels are indexed */
        ir_invalid(reader->shader, "%%%u is not a block of this function", label);
    Block *block = id_table_get(&reader->blocks, label);
    if (!block) {
        block = arena_new(&reader->shader->arena, Block);
        block->label = label;
        block->offset = at + (words[at] >> 16);
        block->loop_merge = entry->landmark;
        id_table_set(&reader->shader->arena, &reader->blocks, label, block);
        find_phis(reader, block);
    }
    return block;
}

static void store_phis(Reader *reader, IrBuilder *b, const Block *from, const Block *to) {
    IrBuilder front = *b; /* the list is in reverse */
    for (const PhiStore *store = to->phis.count ? map_get(&reader->phi_edges, map_key(to, from->label)) : NULL; store;
         store = store->next) {
        IrInst *value = read_coerce(&front, store->variable->type->element, read_value(reader, store->value));
        IrInst *stored = ir_store(&front, store->variable, value);
        if (value->next != stored)
            front.before = stored;
    }
}

static void enter_nesting(Reader *reader) {
    if (++reader->nesting > IR_MAX_NESTING)
        ir_over_limit(reader->shader,
                      "control flow nests more than %d deep, which Metal cannot compile; flatten it, or "
                      "move the inner part to a function",
                      IR_MAX_NESTING);
}

static bool ends_scope(const Block *to, Scope scope) {
    return to == scope.end || (scope.open_case && to->starts && !to->merges);
}

static bool is_jump(const Block *to, Scope scope) {
    return !ends_scope(to, scope) && (to->merges || to->continues);
}

static void fall_through(Reader *reader, Case *from, Case *to) {
    if (from == to || (from->falls_to && from->falls_to != to) || (to->falls_from && to->falls_from != from))
        ir_invalid(reader->shader, "a case falls through to several others, or several to one");
    from->falls_to = to;
    to->falls_from = from;
}

/* Returns the block if the sequence goes on with it, or null if the branch ends the sequence. */
static Block *branch(Reader *reader, IrBuilder *b, const Block *from, Block *to, Scope scope) {
    if (from)
        store_phis(reader, b, from, to);
    to->reached = true;
    if (ends_scope(to, scope)) {
        if (to != scope.end)
            fall_through(reader, scope.open_case, to->starts);
    } else if (to->continues) {
        ir_jump(b, IR_CONTINUE, to->continues);
    } else if (to->merges && to->merges->op == IR_IF) {
        if (!to->wrapper) {
            IrBuilder outside = {reader->shader, to->merges->region, to->merges};
            to->wrapper = ir_block(&outside);
        }
        ir_jump(b, IR_BREAK, to->wrapper);
    } else if (to->merges) {
        ir_jump(b, IR_BREAK, to->merges);
    } else {
        return to;
    }
    return NULL;
}

static void read_arm(Reader *reader, IrRegion *region, const Block *from, Block *to, Scope scope) {
    IrBuilder b = ir_at_end(reader->shader, region);
    enter_nesting(reader);
    read_sequence(reader, &b, branch(reader, &b, from, to, scope), scope);
    reader->nesting--;
}

/* A merge block may also be where an outer construct goes on, so what it meant before is restored. */
typedef struct Merge {
    Block *block;
    Block before;
} Merge;

static Merge open_merge(Reader *reader, uint32_t label, IrInst *construct) {
    Block *block = find_block(reader, label);
    Merge merge = {block, *block};
    block->merges = construct;
    block->continues = block->wrapper = NULL;
    block->reached = false;
    return merge;
}

static Block *close_merge(Reader *reader, IrBuilder *b, const Merge *merge, Scope scope) {
    Block *block = merge->block;
    if (block->wrapper) {
        ir_remove(block->merges);
        ir_insert(block->merges, &block->wrapper->regions[0], NULL);
    }
    bool reached = block->reached;
    block->merges = merge->before.merges;
    block->continues = merge->before.continues;
    block->wrapper = merge->before.wrapper;
    block->reached = merge->before.reached;
    if (reached)
        return branch(reader, b, NULL, block, scope);
    ir_build(b, IR_UNREACHABLE, NULL, IR_NO_ARGS);
    return NULL;
}

static Block *read_conditional(Reader *reader, IrBuilder *b, Block *from, const SpirvInst *inst, uint32_t merge_label,
                               Scope scope) {
    Block *targets[2] = {find_block(reader, inst->operands[1]), find_block(reader, inst->operands[2])};
    if (targets[0] == targets[1] && !merge_label)
        return branch(reader, b, from, targets[0], scope);
    bool always = targets[0] == targets[1];
    IrInst *selection = ir_if(b, always ? ir_bool(b->shader, true) : read_value(reader, inst->operands[0]));
    if (merge_label) {
        Merge merge = open_merge(reader, merge_label, selection);
        for (uint32_t i = 0; i < (always ? 1u : 2u); i++)
            read_arm(reader, &selection->regions[i], from, targets[i], (Scope){.end = merge.block});
        return close_merge(reader, b, &merge, scope);
    }
    /* With no merge, one side leaves and the other is the rest of the sequence. Of two that leave, the break nests. */
    uint32_t leaving = is_jump(targets[1], scope) && (!is_jump(targets[0], scope) || targets[0]->continues);
    read_arm(reader, &selection->regions[leaving], from, targets[leaving], scope);
    if (is_jump(targets[leaving], scope))
        return branch(reader, b, from, targets[!leaving], scope);
    read_arm(reader, &selection->regions[!leaving], from, targets[!leaving], scope);
    return NULL;
}

typedef LIST(Case *) Cases;

static Case *case_for(Reader *reader, Cases *cases, const Block *header, Block *block) {
    Arena *arena = &reader->shader->arena;
    MapKey key = map_key(block, header->label);
    Case *found = map_get(&reader->cases, key);
    if (!found) {
        found = arena_new(arena, Case);
        found->block = block;
        map_set(arena, &reader->cases, key, found);
        list_push(arena, cases, found);
    }
    return found;
}

static Cases find_cases(Reader *reader, const Block *header, const SpirvInst *inst, const IrType *selector,
                        uint32_t merge_label) {
    Cases cases = {0};
    uint32_t width = selector->bits == 64 ? 2 : 1, default_label = inst->operands[1];
    for (uint32_t i = 2; i + width < inst->operand_count; i += width + 1) {
        uint32_t label = inst->operands[i + width];
        uint64_t value = inst->operands[i] | (width == 2 ? (uint64_t)inst->operands[i + 1] << 32 : 0);
        if (label != merge_label || default_label != merge_label) {
            Case *target = case_for(reader, &cases, header, find_block(reader, label));
            list_push(&reader->shader->arena, &target->label.values, value);
        }
    }
    case_for(reader, &cases, header, find_block(reader, default_label))->label.is_default = true;
    return cases;
}

/* Each case goes directly before the one that it falls into. */
static void order_cases(Reader *reader, IrInst *selection, const Cases *cases) {
    uint32_t placed = 0;
    list_for_each (Case *const, first, cases) {
        for (Case *next = (*first)->falls_from ? NULL : *first; next; next = next->falls_to) {
            IrRegion *region = &selection->regions[placed++];
            region->label = &next->label;
            ir_splice(&next->body, region, NULL);
        }
    }
    if (placed != cases->count)
        ir_invalid(reader->shader, "the cases of a switch fall through in a circle");
}

static Block *read_switch(Reader *reader, IrBuilder *b, Block *header, const SpirvInst *inst, uint32_t merge_label,
                          Scope scope) {
    IrInst *selector = read_value(reader, inst->operands[0]);
    if (selector->type->kind != IR_TYPE_INT || !merge_label)
        ir_invalid(reader->shader, "a switch needs an integer selector and an OpSelectionMerge");
    Cases cases = find_cases(reader, header, inst, selector->type, merge_label);
    IrInst *selection = ir_switch(b, selector, cases.count);
    Merge merge = open_merge(reader, merge_label, selection);
    IrBuilder before = ir_before(reader->shader, selection);
    list_for_each (Case *, entry, &cases) {
        if (is_jump((*entry)->block, (Scope){0}))
            continue;
        (*entry)->block->starts = *entry;
        /* Before the switch, because a case that falls in must not run these. */
        store_phis(reader, &before, header, (*entry)->block);
    }
    enter_nesting(reader);
    list_for_each (Case *, entry, &cases) {
        IrBuilder body = ir_at_end(reader->shader, &(*entry)->body);
        Block *first = (*entry)->block;
        if (first->starts != *entry)
            first = branch(reader, &body, header, first, (Scope){0});
        read_sequence(reader, &body, first, (Scope){.open_case = *entry});
    }
    reader->nesting--;
    list_for_each (Case *, entry, &cases)
        (*entry)->block->starts = NULL;
    order_cases(reader, selection, &cases);
    return close_merge(reader, b, &merge, scope);
}

static Block *read_terminator(Reader *reader, IrBuilder *b, Block *block, const SpirvInst *inst, uint32_t merge_label,
                              Scope scope) {
    const IrType *return_type = reader->function->return_type;
    switch (inst->opcode) {
    case SpvOpBranch: return branch(reader, b, block, find_block(reader, inst->operands[0]), scope);
    case SpvOpBranchConditional: return read_conditional(reader, b, block, inst, merge_label, scope);
    case SpvOpSwitch: return read_switch(reader, b, block, inst, merge_label, scope);
    case SpvOpReturn:
        ir_return(b, return_type->kind == IR_TYPE_VOID ? NULL : ir_zero(b->shader, return_type));
        return NULL;
    case SpvOpReturnValue:
        ir_return(b, read_coerce(b, return_type, read_value(reader, inst->operands[0])));
        return NULL;
    case SpvOpUnreachable: break;
    case SpvOpPhi: ir_invalid(reader->shader, "a phi must stand at the start of its block");
    case SpvOpLabel:
    case SpvOpFunctionEnd:
        ir_invalid(reader->shader, "the block %%%u does not end with a branch or a return", block->label);
    default: read_as_is(reader, b, inst); break;
    }
    ir_build(b, IR_UNREACHABLE, NULL, IR_NO_ARGS);
    return NULL;
}

static bool is_about_control_flow(uint32_t opcode) {
    return (opcode >= SpvOpPhi && opcode <= SpvOpUnreachable) || opcode == SpvOpFunctionEnd ||
           opcode == SpvOpTerminateInvocation || opcode == SpvOpEmitMeshTasksEXT;
}

/* Returns the block that the sequence goes on with, or null. */
static Block *read_block(Reader *reader, IrBuilder *b, Block *block, Scope scope) {
    uint32_t merge_label = 0, phi_count = 0;
    for (uint32_t at = block->offset;;) {
        SpirvInst inst = spirv_decode(reader->module, at, spirv_op_info(reader->module->words[at] & 0xffff));
        read_blame(reader, at);
        at = inst.next_offset;
        IrInst *value = NULL;
        if (!is_about_control_flow(inst.opcode))
            value = read_instruction(reader, b, &inst);
        else if (inst.opcode == SpvOpPhi && phi_count < block->phis.count)
            value = ir_load(b, block->phis.items[phi_count++].variable);
        else if (inst.opcode == SpvOpSelectionMerge)
            merge_label = inst.operands[0];
        else if (inst.opcode != SpvOpLoopMerge)
            return read_terminator(reader, b, block, &inst, merge_label, scope);
        if (value && inst.result)
            read_define(reader, &inst, value);
    }
}

static Block *read_loop(Reader *reader, IrBuilder *b, Block *header, Scope scope) {
    SpirvInst annotation = spirv_inst_at(reader->module, header->loop_merge);
    read_blame(reader, annotation.offset);
    IrInst *loop = ir_loop(b);
    Merge merge = open_merge(reader, annotation.operands[0], loop);
    Block *continuing = find_block(reader, annotation.operands[1]);
    if (continuing->continues || continuing == merge.block)
        ir_invalid(reader->shader, "the block %%%u cannot be this loop's continue target", continuing->label);
    continuing->continues = loop;
    continuing->reached = false;
    enter_nesting(reader);
    IrBuilder body = ir_at_end(reader->shader, &loop->regions[0]);
    read_sequence(reader, &body, read_block(reader, &body, header, (Scope){0}), (Scope){0});
    continuing->continues = NULL;
    if (continuing != header && continuing->reached) {
        IrBuilder step = ir_at_end(reader->shader, &loop->regions[1]);
        read_sequence(reader, &step, continuing, (Scope){.end = header});
    }
    reader->nesting--;
    /* No way out stores to the header's phis. Loading them again spares a copy that outlives each pass. */
    list_for_each (const Phi, phi, &header->phis)
        if (merge.block->reached && id_table_get(&reader->values, phi->id))
            id_table_set(&reader->shader->arena, &reader->values, phi->id, ir_load(b, phi->variable));
    return close_merge(reader, b, &merge, scope);
}

static void read_sequence(Reader *reader, IrBuilder *b, Block *block, Scope scope) {
    while (block) {
        if (block->claimed)
            ir_invalid(reader->shader,
                       "control flow is not structured: several constructs lead to the block %%%u; "
                       "check the module with spirv-val",
                       block->label);
        block->claimed = true;
        block = block->loop_merge ? read_loop(reader, b, block, scope) : read_block(reader, b, block, scope);
    }
}

void read_body(Reader *reader, uint32_t first_label) {
    IrBuilder b = ir_at_end(reader->shader, &reader->function->body);
    read_sequence(reader, &b, find_block(reader, first_label), (Scope){0});
}
