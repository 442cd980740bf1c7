/* Lets the arms of a selection meet before its merge block, as those of `if (a || b)` may. The shared code has been
 * read as part of one arm by the time that the other gets there, so it moves behind a block which both break out of:
 *
 *     if (a) { A; SHARED; }        ->   exit: {
 *     else if (b) goto SHARED;              shared: { if (a) { A; break shared; }
 *                                                     else if (b) break shared;
 *                                                     break exit; }
 *                                           SHARED;
 *                                       }
 */
#include "read/blocks.h"

static void end_with_break(Shader *shader, IrRegion *region, IrInst *target) {
    IrBuilder b = ir_at_end(shader, region);
    if (!region->last || !ir_is_jump(region->last))
        ir_jump(&b, IR_BREAK, target);
}

IrInst *read_wrapper_of(Shader *shader, Block *merge) {
    if (!merge->wrapper) {
        IrBuilder outside = ir_before(shader, merge->merges);
        merge->wrapper = ir_block(&outside);
        ir_remove(merge->merges);
        ir_insert(merge->merges, &merge->wrapper->regions[0], NULL);
    }
    return merge->wrapper;
}

/* Whether the region is `inner`, or holds it somewhere below `outermost`. */
static bool holds(Shader *shader, const IrRegion *region, const IrRegion *inner, const IrInst *outermost) {
    for (; inner != region && inner->owner != outermost; inner = inner->owner->region)
        ir_spend(shader, 1);
    return inner == region;
}

static void move_behind_block(Shader *shader, Block *shared, IrRegion *home, IrInst *exit) {
    /* Earlier joins have put blocks around the `if`. The new one goes inside all that the code may break out of. */
    IrRegion *outer = shared->selection->region;
    while (!holds(shader, outer, home, exit))
        outer = outer->owner->region;
    end_with_break(shader, outer, exit);

    IrRegion code = {0};
    read_move_rest(shader, shared->follows ? shared->follows->next : home->first, &code);
    IrBuilder front = ir_at_start(shader, outer);
    shared->join = ir_block(&front);
    read_move_rest(shader, shared->join->next, &shared->join->regions[0]);
    end_with_break(shader, home == outer ? &shared->join->regions[0] : home, shared->join);
    ir_splice(&code, outer, NULL);
    end_with_break(shader, outer, exit);
}

void read_join(Reader *reader, IrBuilder *b, Block *shared, Block *merge) {
    Shader *shader = reader->shader;
    IrInst *selection = shared->selection;
    IrRegion *home = shared->follows ? shared->follows->region : shared->region;
    bool is_same_if = merge && selection && selection == merge->merges && selection->op == IR_IF;
    if (!is_same_if || holds(shader, home, b->region, selection))
        ir_invalid(shader,
                   "control flow is not structured: several constructs lead to the block %%%u; "
                   "check the module with spirv-val",
                   shared->label);
    if (!shared->join) {
        move_behind_block(shader, shared, home, read_wrapper_of(shader, merge));
        reader->joins++;
    }
    ir_jump(b, IR_BREAK, shared->join);
}
