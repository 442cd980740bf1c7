/* Finds signed arithmetic that cannot overflow, and so needs no detour through unsigned:
 *
 *     for (int i = 0; i < n; i = int(uint(i) + 1u))   ->   for (int i = 0; i < n; i++)
 *     int(uint(x & 255) * 3u)                         ->   (x & 255) * 3
 *
 * One walk gives each integer a range. Ranges start from constants, built-ins and masks, pass through local variables,
 * and are narrowed by the tests that guard them. */
#include "tidy/passes.h"
#include "tidy/ranges.h"
#include "tidy/variable_uses.h"

/* The range of a value or a variable, from where the walk learnt it to the end of that region. */
typedef struct Bound {
    Range range;
    const IrRegion *region;
    const struct Bound *outer; /* what held before */
    uint32_t loop_depth;
    bool reaches_step; /* it is in a loop's body, before any `continue` */
} Bound;

typedef struct Note {
    const Bound *bound;
    uint32_t stores;      /* to a variable so far; for a load, to its variable until then */
    uint16_t open_region; /* of a construct: the one that the walk is in, counted from 1 */
    bool is_continued;    /* a loop, so far */
} Note;

typedef struct Finder {
    Shader *shader;
    Note *notes;                /* by instruction number */
    const IrRegion *body;       /* of the function that the walk is in */
    LIST(const IrInst *) loops; /* around the walk, the outermost first */
} Finder;

static Note *note_of(const Finder *f, const IrInst *inst) {
    return &f->notes[inst->number];
}

static bool is_inside(const IrInst *inst, const IrInst *construct) {
    while (inst && inst != construct)
        inst = inst->region->owner;
    return inst != NULL;
}

/* Whether it is an integer variable that only its function's own stores can change. */
static bool is_followed(const IrInst *variable) {
    const VariableUses *uses = tidy_uses_of(variable);
    return uses && !uses->escapes && variable->variable->storage == SpvStorageClassFunction &&
           tidy_has_range(variable->type->element);
}

/* ---- Bounds */

static bool holds_here(const Finder *f, const Bound *bound) {
    const IrInst *owner = bound->region->owner;
    if (!owner)
        return bound->region == f->body || bound->region == &f->shader->globals->body;
    uint32_t open = note_of(f, owner)->open_region;
    return open && (bound->region == &owner->regions[open - 1] || bound->reaches_step);
}

static const Bound *innermost_bound(const Finder *f, const IrInst *value, uint32_t loop_depth) {
    const Bound *bound = note_of(f, value)->bound;
    while (bound && (bound->loop_depth > loop_depth || !holds_here(f, bound)))
        bound = bound->outer;
    return bound;
}

/* Whether a store that the walk has yet to meet may run before this point, in an earlier pass of the loop. */
static bool may_change_in(const Finder *f, const IrInst *variable, const IrInst *loop) {
    const VariableUses *uses = tidy_uses_of(variable);
    uint32_t stores_left = uses->stores - note_of(f, variable)->stores;
    return stores_left > 1 || (stores_left && is_inside(uses->last_store, loop));
}

/* As seen from inside the first `loop_depth` of the open loops. */
static Range range_at(const Finder *f, const IrInst *value, uint32_t loop_depth) {
    if (value->op != IR_VARIABLE && !tidy_has_range(value->type))
        return ANY_INT;
    if (ir_is_constant(value))
        return tidy_fixed_range(f->shader, value);
    const Bound *bound = innermost_bound(f, value, loop_depth);
    if (!bound || (value->op == IR_VARIABLE && bound->loop_depth < loop_depth &&
                   may_change_in(f, value, f->loops.items[bound->loop_depth])))
        return ANY_INT;
    return bound->range;
}

static Range range_of(const Finder *f, const IrInst *value) {
    return range_at(f, value, f->loops.count);
}

static bool reaches_step(const Finder *f, const IrRegion *region) {
    const IrInst *loop = region->owner;
    return loop && loop->op == IR_LOOP && region == &loop->regions[0] && !note_of(f, loop)->is_continued;
}

static void learn(Finder *f, const IrInst *value, Range range, const IrRegion *region) {
    if (range.low > range.high || (range.low == INT32_MIN && range.high == INT32_MAX))
        return;
    Bound bound = {range, region, innermost_bound(f, value, f->loops.count), f->loops.count, reaches_step(f, region)};
    if (bound.outer && bound.outer->region == region && bound.outer->reaches_step == bound.reaches_step)
        bound.outer = bound.outer->outer;
    note_of(f, value)->bound = arena_copy(&f->shader->arena, &bound, sizeof bound);
}

/* ---- Tests */

/* What the loop's step adds to a variable, if that is a constant and nothing else in the loop changes it; or 0. */
static int64_t increment_of(const Finder *f, const IrInst *counter, const IrInst *loop) {
    const VariableUses *uses = tidy_uses_of(counter);
    if (uses->stores != note_of(f, counter)->stores + 1 || uses->last_store->region != &loop->regions[1])
        return 0;
    const IrInst *next = ir_operand(uses->last_store, 1);
    if (next->op != SpvOpIAdd && next->op != SpvOpISub)
        return 0;
    const IrInst *old = ir_operand(next, 0), *step = ir_operand(next, 1);
    if (old->op != IR_LOAD || ir_operand(old, 0) != counter || !is_inside(old, loop) || step->op != IR_CONSTANT)
        return 0;
    return next->op == SpvOpIAdd ? ir_signed_value(step) : -ir_signed_value(step);
}

/* A counter that is tested before each step, so that it cannot wrap, never goes back past its start. */
static Range with_start(const Finder *f, const IrInst *counter, const IrInst *loop, Range range) {
    Range start = range_at(f, counter, f->loops.count - 1);
    int64_t increment = increment_of(f, counter, loop);
    if (increment > 0 && range.high + increment <= INT32_MAX)
        return tidy_narrowed_range(range, SpvOpSGreaterThanEqual, start);
    if (increment < 0 && range.low + increment >= INT32_MIN)
        return tidy_narrowed_range(range, SpvOpSLessThanEqual, start);
    return range;
}

typedef struct Test {
    const IrInst *branch;
    const IrRegion *region; /* in which its outcome is known */
    uint32_t parts_left;    /* to look at, since they may be shared */
} Test;

static void narrow(Finder *f, const Test *test, const IrInst *value, SpvOp comparison, const IrInst *other) {
    if (ir_is_constant(value) || value->type->count != 1 || !tidy_has_range(value->type))
        return;
    Range range = tidy_narrowed_range(range_of(f, value), comparison, range_of(f, other));
    learn(f, value, range, test->region);
    if (value->op == SpvOpBitcast && tidy_has_range(ir_operand(value, 0)->type)) {
        value = ir_operand(value, 0);
        learn(f, value, range, test->region);
    }
    const IrInst *variable = value->op == IR_LOAD ? ir_operand(value, 0) : NULL;
    if (variable && is_followed(variable) && value->region == test->branch->region &&
        note_of(f, value)->stores == note_of(f, variable)->stores) {
        if (reaches_step(f, test->region))
            range = with_start(f, variable, test->region->owner, range);
        learn(f, variable, range, test->region);
    }
}

static void assume(Finder *f, Test *test, const IrInst *condition, bool outcome) {
    /* Each comparison, then the same with its operands swapped. Two rows on is its opposite. */
    static const uint16_t comparisons[][4][2] = {
        {{SpvOpSLessThan, SpvOpSGreaterThan},
         {SpvOpSGreaterThan, SpvOpSLessThan},
         {SpvOpSGreaterThanEqual, SpvOpSLessThanEqual},
         {SpvOpSLessThanEqual, SpvOpSGreaterThanEqual}},
        {{SpvOpULessThan, SpvOpUGreaterThan},
         {SpvOpUGreaterThan, SpvOpULessThan},
         {SpvOpUGreaterThanEqual, SpvOpULessThanEqual},
         {SpvOpULessThanEqual, SpvOpUGreaterThanEqual}},
    };
    if (!test->parts_left)
        return;
    test->parts_left--;
    if (condition->op == SpvOpLogicalNot) {
        assume(f, test, ir_operand(condition, 0), !outcome);
    } else if (condition->op == (outcome ? SpvOpLogicalAnd : SpvOpLogicalOr)) {
        assume(f, test, ir_operand(condition, 0), outcome);
        assume(f, test, ir_operand(condition, 1), outcome);
    } else if (condition->op >= SpvOpUGreaterThan && condition->op <= SpvOpSLessThanEqual) {
        for (uint32_t i = 0; i < 8; i++) {
            if (comparisons[i / 4][i % 4][0] != condition->op)
                continue;
            const uint16_t *known = comparisons[i / 4][(outcome ? i : i + 2) % 4];
            narrow(f, test, ir_operand(condition, 0), (SpvOp)known[0], ir_operand(condition, 1));
            narrow(f, test, ir_operand(condition, 1), (SpvOp)known[1], ir_operand(condition, 0));
        }
    }
}

static void assume_outcome(Finder *f, const IrInst *branch, bool outcome, const IrRegion *region) {
    enum { MOST_PARTS = 16 };
    assume(f, &(Test){branch, region, MOST_PARTS}, ir_operand(branch, 0), outcome);
}

/* ---- The walk */

static void visit_store(Finder *f, const IrInst *store) {
    IrInst *variable = ir_path_root(ir_operand(store, 0));
    if (!is_followed(variable))
        return;
    Note *note = note_of(f, variable);
    note->stores++;
    note->bound = NULL;
    if (ir_operand(store, 0) == variable)
        learn(f, variable, range_of(f, ir_operand(store, 1)), store->region);
}

/* C's shift and remainder are also undefined for a negative operand. */
static bool is_plain_once_it_fits(uint32_t op, const Range *operands) {
    if (op == SpvOpShiftLeftLogical)
        return operands[0].low >= 0 && operands[1].low >= 0 && operands[1].high < 32;
    if (op == SpvOpSMod || op == SpvOpSRem)
        return operands[0].low >= 0 && operands[1].low >= 0;
    return op == SpvOpIAdd || op == SpvOpISub || op == SpvOpIMul || op == SpvOpSNegate;
}

static void visit_integer(Finder *f, IrInst *inst) {
    IrInst *variable = inst->op == IR_LOAD ? ir_path_root(ir_operand(inst, 0)) : NULL;
    if (variable && is_followed(variable)) {
        note_of(f, inst)->stores = note_of(f, variable)->stores;
        learn(f, inst, range_of(f, variable), inst->region);
        return;
    }
    Range operands[MOST_RANGED_OPERANDS] = {ANY_INT, ANY_INT, ANY_INT, ANY_INT};
    for (uint32_t i = 0; !variable && i < inst->operand_count && i < MOST_RANGED_OPERANDS; i++)
        operands[i] = range_of(f, ir_operand(inst, i));
    Range range = tidy_result_range(f->shader, inst, operands);
    if (!tidy_fits_int(range))
        return;
    learn(f, inst, range, inst->region);
    if (inst->type->is_signed && is_plain_once_it_fits(inst->op, operands))
        inst->flags |= IR_NO_WRAP;
}

static void visit_region(Finder *f, const IrRegion *region);

static void visit_construct(Finder *f, const IrInst *construct) {
    if (construct->op == IR_LOOP)
        list_push(&f->shader->arena, &f->loops, construct);
    for (uint16_t i = 0; i < construct->region_count; i++) {
        note_of(f, construct)->open_region = i + 1;
        if (construct->op == IR_IF && construct->regions[i].first)
            assume_outcome(f, construct, i == 0, &construct->regions[i]);
        visit_region(f, &construct->regions[i]);
    }
    note_of(f, construct)->open_region = 0;
    f->loops.count -= construct->op == IR_LOOP;
    for (uint32_t i = 0; construct->op == IR_IF && i < 2; i++)
        if (construct->regions[i].last && ir_is_jump(construct->regions[i].last))
            assume_outcome(f, construct, i != 0, construct->region);
}

static void visit_region(Finder *f, const IrRegion *region) {
    ir_for_each (inst, region) {
        if (tidy_has_range(inst->type))
            visit_integer(f, inst);
        else if (inst->op == IR_STORE)
            visit_store(f, inst);
        else if (inst->region_count)
            visit_construct(f, inst);
        else if (inst->op == IR_CONTINUE)
            note_of(f, inst->target)->is_continued = true;
    }
}

void tidy_overflow(Shader *shader) {
    Finder f = {.shader = shader, .notes = arena_array(&shader->arena, Note, shader->inst_count)};
    ir_for_each_function (function, shader)
        visit_region(&f, f.body = &function->body);
}
