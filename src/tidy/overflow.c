/* Finds signed arithmetic that cannot overflow, and so needs no detour through unsigned:
 *
 *     for (int i = 0; i < n; i = int(uint(i) + 1u))   ->   for (int i = 0; i < n; i++)
 *
 * The facts come from loop counters: variables that are set once before a loop, tested at its top, and set once more
 * in its continuing region. */
#include "tidy/passes.h"
#include "tidy/variable_uses.h"

typedef struct Range {
    int64_t low, high;
} Range;

static const Range any_int = {INT32_MIN, INT32_MAX};

typedef struct Finder {
    Shader *shader;
    Map ranges; /* of results, and of counters between their test and their step */
} Finder;

static void remember(Finder *f, const IrInst *value, Range range) {
    map_set(&f->shader->arena, &f->ranges, map_key(value, 0), arena_copy(&f->shader->arena, &range, sizeof range));
}

static bool is_int(const IrType *type) {
    return type->kind == IR_TYPE_INT && type->bits == 32;
}

/* The counter that the value is loaded from inside its loop, or null. */
static IrInst *counter_of(const IrInst *value) {
    const VariableUses *uses = value->op == IR_LOAD ? tidy_uses_of(ir_operand(value, 0)) : NULL;
    if (!uses || uses->stores != 2 || uses->escapes ||
        ir_operand(value, 0)->variable->storage != SpvStorageClassFunction)
        return NULL;
    const IrInst *step = uses->last_store, *loop = step->region->owner;
    bool is_counter = loop && loop->op == IR_LOOP && step->region == &loop->regions[1] &&
                      uses->first_store->region == loop->region && uses->first_store->position < loop->position;
    const IrRegion *region = value->region;
    while (is_counter && region->owner && region->owner != loop)
        region = region->owner->region;
    bool is_before_step = region->owner == loop && (region != step->region || value->position < step->position);
    return is_counter && is_before_step ? ir_operand(value, 0) : NULL;
}

static Range range_of(const Finder *f, const IrInst *value) {
    if (value->op == IR_CONSTANT && is_int(value->type))
        return (Range){ir_signed_value(value), ir_signed_value(value)};
    const Range *known = map_get(&f->ranges, map_key(counter_of(value) ? counter_of(value) : value, 0));
    return known ? *known : any_int;
}

/* What the step adds, or 0 if that is no constant. */
static int64_t increment_of(const IrInst *counter) {
    const IrInst *next = ir_operand(tidy_uses_of(counter)->last_store, 1);
    if ((next->op != SpvOpIAdd && next->op != SpvOpISub) || counter_of(ir_operand(next, 0)) != counter ||
        ir_operand(next, 1)->op != IR_CONSTANT || !is_int(ir_operand(next, 1)->type))
        return 0;
    return next->op == SpvOpIAdd ? ir_signed_value(ir_operand(next, 1)) : -ir_signed_value(ir_operand(next, 1));
}

static void learn_from_test(Finder *f, IrInst *test) {
    const IrInst *loop = test->region->owner, *exit = test->regions[1].last, *comparison = ir_operand(test, 0);
    if (!loop || test->regions[0].first || !exit || exit->op != IR_BREAK || exit->target != loop ||
        comparison->operand_count != 2)
        return;
    IrInst *counter = counter_of(ir_operand(comparison, 0));
    if (!counter || !is_int(counter->type->element) || tidy_uses_of(counter)->last_store->region != &loop->regions[1] ||
        test->region != &loop->regions[0])
        return;
    /* The way out must compute nothing: there the test has failed. */
    ir_for_each (inst, &test->regions[1])
        if (inst != exit && inst->op != IR_STORE)
            return;
    /* A `continue` before the test would reach the step untested. */
    for (const IrInst *earlier = test->previous; earlier; earlier = earlier->previous)
        if (earlier->region_count)
            return;
    Range bound = range_of(f, ir_operand(comparison, 1)), range = any_int;
    switch (comparison->op) {
    case SpvOpULessThan: range = bound.low > 0 ? (Range){0, bound.high - 1} : any_int; break;
    case SpvOpSLessThan: range.high = bound.high - 1; break;
    case SpvOpSLessThanEqual: range.high = bound.high; break;
    case SpvOpSGreaterThan: range.low = bound.low + 1; break;
    case SpvOpSGreaterThanEqual: range.low = bound.low; break;
    default: return;
    }
    /* A counter that cannot wrap never goes back past its start. */
    Range start = range_of(f, ir_operand(tidy_uses_of(counter)->first_store, 1));
    int64_t increment = increment_of(counter);
    if (increment > 0 && range.high + increment <= any_int.high && start.low > range.low)
        range.low = start.low;
    if (increment < 0 && range.low + increment >= any_int.low && start.high < range.high)
        range.high = start.high;
    if (range.low <= range.high)
        remember(f, counter, range);
}

static Range product_of(Range x, Range y) {
    int64_t corners[] = {x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high};
    Range range = {corners[0], corners[0]};
    for (size_t i = 1; i < COUNT_OF(corners); i++)
        range =
            (Range){corners[i] < range.low ? corners[i] : range.low, corners[i] > range.high ? corners[i] : range.high};
    return range;
}

static void check_operation(Finder *f, IrInst *inst) {
    Range x = range_of(f, ir_operand(inst, 0)), y = range_of(f, ir_operand(inst, 1));
    Range result = inst->op == SpvOpIAdd   ? (Range){x.low + y.low, x.high + y.high}
                   : inst->op == SpvOpISub ? (Range){x.low - y.high, x.high - y.low}
                                           : product_of(x, y);
    if (result.low >= any_int.low && result.high <= any_int.high) {
        inst->flags |= IR_NO_WRAP;
        remember(f, inst, result);
    }
}

void tidy_overflow(Shader *shader) {
    Finder f = {.shader = shader};
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (inst->op == IR_IF)
                learn_from_test(&f, inst);
            else if ((inst->op == SpvOpIAdd || inst->op == SpvOpISub || inst->op == SpvOpIMul) && is_int(inst->type))
                check_operation(&f, inst);
            else if (inst->op == IR_STORE && map_get(&f.ranges, map_key(ir_operand(inst, 0), 0)))
                remember(&f, ir_operand(inst, 0), any_int);
        }
    }
}
