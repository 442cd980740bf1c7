/* From blocks with merge annotations to nested regions.
 *
 * The reader recurses only into loops and switches. Open `if`s wait on a stack, as an `else if` chain may nest
 * thousands. While a construct is open, its merge block and continue target know so, and a branch to one becomes a
 * jump. A block is claimed once; unreached ones are dropped. */
#include "read/blocks.h"

struct Case {
    Block *block;
    IrCase label;
    IrRegion body;
    Case *falls_to, *falls_from;
};

/* Where a sequence stands: what falling off its end means. */
typedef struct Scope {
    Block *end;      /* a selection's merge, or in a continuing region the loop's header */
    Case *open_case; /* a branch to another case falls through */
} Scope;

/* A merge block may also be where an outer construct goes on, so what it meant before is restored. */
typedef struct Merge {
    Block *block;
    Block before;
} Merge;

/* Where the reader stands, and the innermost `if` that it has entered since the last loop or switch. */
typedef struct Sequence {
    IrBuilder builder;
    Scope scope;
    struct OpenIf *open_if;
} Sequence;

typedef struct OpenIf {
    Sequence outside;
    Merge merge; /* its block is null if the `if` has none, and so ends its sequence */
    const Block *header;
    Block *second_target; /* of the arm that is still to read, or null */
    IrRegion *second_arm;
} OpenIf;

static void read_sequence(Reader *reader, Sequence *at, Block *block);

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
        read_find_phis(reader, block);
    }
    return block;
}

void read_refuse_nesting(Shader *shader) {
    ir_over_limit(shader,
                  "control flow nests more than %d deep, which Metal cannot compile; flatten it, or move the inner "
                  "part to a function",
                  IR_MAX_NESTING);
}

static void enter_construct(Reader *reader, bool recurses) {
    if (++reader->nesting > reader->deepest_nesting)
        reader->deepest_nesting = reader->nesting;
    reader->recursion += recurses;
    if (reader->recursion > IR_MAX_NESTING)
        read_refuse_nesting(reader->shader);
}

static void leave_construct(Reader *reader, bool recurses) {
    reader->nesting--;
    reader->recursion -= recurses;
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
        read_store_phis(reader, b, from, to);
    to->reached = true;
    if (ends_scope(to, scope)) {
        if (to != scope.end)
            fall_through(reader, scope.open_case, to->starts);
    } else if (to->continues) {
        ir_jump(b, IR_CONTINUE, to->continues);
    } else if (to->merges && to->merges->op == IR_IF) {
        ir_jump(b, IR_BREAK, read_wrapper_of(reader->shader, to));
    } else if (to->merges) {
        ir_jump(b, IR_BREAK, to->merges);
    } else {
        return to;
    }
    return NULL;
}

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

/* Each of these returns the block that the sequence goes on with, or null if the arm that is being read has ended. */

static Block *enter_arm(Reader *reader, Sequence *at, IrRegion *arm, Block *target) {
    at->builder = ir_at_end(reader->shader, arm);
    return branch(reader, &at->builder, at->open_if->header, target, at->scope);
}

static Block *leave_arm(Reader *reader, Sequence *at) {
    OpenIf *open = at->open_if;
    Block *second = open->second_target;
    open->second_target = NULL;
    if (second)
        return enter_arm(reader, at, open->second_arm, second);
    *at = open->outside;
    leave_construct(reader, false);
    return open->merge.block ? close_merge(reader, &at->builder, &open->merge, at->scope) : NULL;
}

static Block *read_conditional(Reader *reader, Sequence *at, Block *from, const SpirvInst *inst, uint32_t merge_label) {
    Shader *shader = reader->shader;
    Block *targets[2] = {find_block(reader, inst->operands[1]), find_block(reader, inst->operands[2])};
    bool always = targets[0] == targets[1];
    if (always && !merge_label)
        return branch(reader, &at->builder, from, targets[0], at->scope);
    IrInst *selection = ir_if(&at->builder, always ? ir_bool(shader, true) : read_value(reader, inst->operands[0]));
    if (!merge_label && (is_jump(targets[0], at->scope) || is_jump(targets[1], at->scope))) {
        /* One side leaves and the other is the rest of the sequence. Of two that leave, the break nests. */
        uint32_t leaving = is_jump(targets[1], at->scope) && (!is_jump(targets[0], at->scope) || targets[0]->continues);
        IrBuilder arm = ir_at_end(shader, &selection->regions[leaving]);
        branch(reader, &arm, from, targets[leaving], at->scope);
        return branch(reader, &at->builder, from, targets[!leaving], at->scope);
    }
    OpenIf open = {*at, .header = from, .second_target = always ? NULL : targets[1],
                   .second_arm = &selection->regions[1]};
    if (merge_label) {
        open.merge = open_merge(reader, merge_label, selection);
        at->scope = (Scope){.end = open.merge.block};
    }
    at->open_if = arena_copy(&shader->arena, &open, sizeof open);
    enter_construct(reader, false);
    return enter_arm(reader, at, &selection->regions[0], targets[0]);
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
        read_store_phis(reader, &before, header, (*entry)->block);
    }
    enter_construct(reader, true);
    list_for_each (Case *, entry, &cases) {
        Sequence body = {ir_at_end(reader->shader, &(*entry)->body), .scope.open_case = *entry};
        Block *first = (*entry)->block;
        if (first->starts != *entry)
            first = branch(reader, &body.builder, header, first, (Scope){0});
        read_sequence(reader, &body, first);
    }
    leave_construct(reader, true);
    list_for_each (Case *, entry, &cases)
        (*entry)->block->starts = NULL;
    order_cases(reader, selection, &cases);
    return close_merge(reader, b, &merge, scope);
}

static Block *read_terminator(Reader *reader, Sequence *at, Block *block, const SpirvInst *inst, uint32_t merge_label) {
    IrBuilder *b = &at->builder;
    const IrType *return_type = reader->function->return_type;
    switch (inst->opcode) {
    case SpvOpBranch: return branch(reader, b, block, find_block(reader, inst->operands[0]), at->scope);
    case SpvOpBranchConditional: return read_conditional(reader, at, block, inst, merge_label);
    case SpvOpSwitch: return read_switch(reader, b, block, inst, merge_label, at->scope);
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

/* Returns the block that the sequence goes on with, or null. */
static Block *read_block(Reader *reader, Sequence *sequence, Block *block) {
    IrBuilder *b = &sequence->builder;
    uint32_t merge_label = 0, phi_count = 0;
    for (uint32_t at = block->offset;;) {
        at = read_straight_code(reader, b, at);
        SpirvInst inst = spirv_decode(reader->module, at, spirv_op_info(reader->module->words[at] & 0xffff));
        at = inst.next_offset;
        if (inst.opcode == SpvOpPhi && phi_count < block->phis.count)
            read_define(reader, inst.offset, inst.result, ir_load(b, block->phis.items[phi_count++].variable));
        else if (inst.opcode == SpvOpSelectionMerge)
            merge_label = inst.operands[0];
        else if (inst.opcode != SpvOpLoopMerge)
            return read_terminator(reader, sequence, block, &inst, merge_label);
    }
}

/* Metal has no use for the other loop controls. */
static void read_unroll_hint(Shader *shader, IrInst *loop, const SpirvInst *annotation) {
    enum { UNROLL = 1, DONT_UNROLL = 2, FIRST_WITH_OPERAND = 8, PARTIAL_COUNT = 0x100, MOST_COPIES = 1024 };
    uint32_t controls = annotation->operands[2], count_at = 3;
    if (!(controls & (UNROLL | DONT_UNROLL | PARTIAL_COUNT)))
        return;
    for (uint32_t control = FIRST_WITH_OPERAND; control < PARTIAL_COUNT; control *= 2)
        count_at += (controls & control) != 0;
    uint32_t copies =
        controls & PARTIAL_COUNT && count_at < annotation->operand_count ? annotation->operands[count_at] : 0;
    if (controls & DONT_UNROLL)
        copies = 1;
    else if (!copies && !(controls & UNROLL))
        return;
    ir_add_operand(shader, loop, ir_uint(shader, copies < MOST_COPIES ? copies : MOST_COPIES));
    if (copies != 1) /* clang warns of a loop that it cannot unroll */
        ir_add_to_preamble(shader, "#pragma clang diagnostic ignored \"-Wpass-failed\"");
}

static Block *read_loop(Reader *reader, IrBuilder *b, Block *header, Scope scope) {
    SpirvInst annotation = spirv_inst_at(reader->module, header->loop_merge);
    read_blame(reader, annotation.offset);
    IrInst *loop = ir_loop(b);
    read_unroll_hint(reader->shader, loop, &annotation);
    Merge merge = open_merge(reader, annotation.operands[0], loop);
    Block *continuing = find_block(reader, annotation.operands[1]);
    if (continuing->continues || continuing == merge.block)
        ir_invalid(reader->shader, "the block %%%u cannot be this loop's continue target", continuing->label);
    continuing->continues = loop;
    continuing->reached = false;
    enter_construct(reader, true);
    Sequence body = {.builder = ir_at_end(reader->shader, &loop->regions[0])};
    read_sequence(reader, &body, read_block(reader, &body, header));
    continuing->continues = NULL;
    if (continuing != header && continuing->reached) {
        Sequence step = {ir_at_end(reader->shader, &loop->regions[1]), .scope.end = header};
        read_sequence(reader, &step, continuing);
    }
    leave_construct(reader, true);
    /* No way out stores to the header's phis. Loading them again spares a copy that outlives each pass. */
    list_for_each (const Phi, phi, &header->phis)
        if (merge.block->reached && id_table_get(&reader->values, phi->id))
            id_table_set(&reader->shader->arena, &reader->values, phi->id, ir_load(b, phi->variable));
    return close_merge(reader, b, &merge, scope);
}

static void read_sequence(Reader *reader, Sequence *at, Block *block) {
    while (block || at->open_if) {
        if (!block) {
            block = leave_arm(reader, at);
            continue;
        }
        if (block->claimed) {
            read_join(reader, &at->builder, block, at->scope.end);
            block = NULL;
            continue;
        }
        block->claimed = true;
        block->selection = at->scope.end ? at->scope.end->merges : NULL;
        block->region = at->builder.region;
        block->follows = block->region->last;
        block = block->loop_merge ? read_loop(reader, &at->builder, block, at->scope) : read_block(reader, at, block);
    }
}

void read_body(Reader *reader, uint32_t first_label) {
    Sequence body = {.builder = ir_at_end(reader->shader, &reader->function->body)};
    reader->deepest_nesting = reader->joins = 0;
    read_sequence(reader, &body, find_block(reader, first_label));
    if (reader->deepest_nesting + reader->joins > READ_LONGEST_RUN_OF_IFS)
        read_flatten(reader->shader, reader->function);
}
