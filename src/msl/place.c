/* Decides which values are folded into the expression that uses them, in one backward walk.
 *
 * Going backward, a value's users come before the value. So when it is reached, the walk knows where they will be
 * printed, and where the next write to each class of memory is. A load may move to its use if no write that could
 * change it lies between. The same walk finds dead code, and the place of each declaration. */
#include "msl/writes.h"

enum { MAX_EXPRESSION_DEPTH = 32 };

/* ---- Regions */

static uint32_t nesting_of(const Placer *p, const IrRegion *region) {
    return region->owner ? placed(p, region->owner)->nesting + 1u : 0;
}

static IrRegion *common_region(const Placer *p, IrRegion *a, IrRegion *b) {
    while (a != b && (a->owner || b->owner)) {
        if (nesting_of(p, a) >= nesting_of(p, b))
            a = a->owner->region;
        else
            b = b->owner->region;
    }
    return a;
}

static bool is_loop_step(const IrRegion *region) {
    return region->owner && region->owner->op == IR_LOOP && region == &region->owner->regions[1];
}

/* Where the last use happens, seen from a definition in `region`: a use in an inner loop counts at that loop's end. */
static uint32_t last_use_position(const Placer *p, const Place *place, IrRegion *region) {
    uint32_t position = placed(p, place->last_use)->position;
    IrRegion *common = common_region(p, region, place->last_use->region);
    for (const IrRegion *inner = place->last_use->region; inner != common && inner->owner; inner = inner->owner->region)
        if (inner->owner->op == IR_LOOP && (inner->owner != region->owner || !is_loop_step(inner)))
            position = placed(p, inner->owner)->end;
    return position;
}

static void declare_before(Placer *p, IrInst *declared, IrRegion *scope, IrInst *first) {
    while (first->region != scope)
        first = first->region->owner;
    Place *place = placed(p, declared), *host = placed(p, first);
    place->is_declared_apart = true;
    place->next_declared = host->declarations;
    host->declarations = declared;
}

/* ---- Uses */

/* How an instruction is printed, which is how its operands are used. */
typedef struct Use {
    IrRegion *scope;
    IrInst *first, *last;
    uint8_t count, depth;
    bool is_conditional;
} Use;

static void add_further_use(const Placer *p, Place *place, const Use *use) {
    place->scope = common_region(p, place->scope, use->scope);
    if (placed(p, use->first)->position <= placed(p, place->first_use)->position) {
        place->first_use = use->first;
        place->is_set_first = false;
    }
    if (placed(p, use->last)->position > placed(p, place->last_use)->position)
        place->last_use = use->last;
    if (use->depth > place->expression_depth)
        place->expression_depth = use->depth;
    place->is_conditional |= use->is_conditional;
}

static inline void add_use(const Placer *p, IrInst *value, const Use *use) {
    Place *place = placed(p, value);
    bool is_first_seen = place->uses == 0;
    place->uses = is_first_seen ? use->count : 2;
    if (!value->region) /* a constant or a parameter */
        return;
    if (value->region == p->globals && (place->uses == 2 || &p->function->body != p->globals)) {
        place->uses = 2;
    } else if (is_first_seen) {
        place->scope = use->scope;
        place->first_use = use->first;
        place->last_use = use->last;
        place->expression_depth = use->depth;
        place->is_conditional = use->is_conditional;
    } else {
        add_further_use(p, place, use);
    }
}

static void use_pattern_operands(Placer *p, IrInst *inst, Use *use) {
    use->is_conditional |= inst->metal->is_lazy;
    for (MetalItem item = {.end = inst->metal->pattern}; ir_next_item(item.end, &item);) {
        if (item.kind == METAL_ITEM_RESULT_TYPE)
            continue;
        uint32_t end = item.kind == METAL_ITEM_OPERANDS ? inst->operand_count : item.operand + 1;
        if (end > inst->operand_count)
            ir_bug(p->shader, "the template `%s` has %u operands", inst->metal->pattern, inst->operand_count);
        for (uint32_t i = item.operand; i < end && item.kind != METAL_ITEM_OPERAND_TYPE; i++)
            add_use(p, ir_operand(inst, i), use);
    }
}

static void use_operands(Placer *p, IrInst *inst, const Use *use) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        add_use(p, ir_operand(inst, i), use);
}

/* ---- Deciding */

static bool is_short_path(IrInst *pointer) {
    for (; ir_is_path_step(pointer); pointer = ir_operand(pointer, 0))
        if (pointer->op == IR_ELEMENT && !ir_is_constant(ir_operand(pointer, 1)))
            return false;
    return (pointer->op == IR_VARIABLE || pointer->op == IR_PARAMETER) &&
           (pointer->type->space == IR_THREAD || pointer->type->space == IR_CONSTANT_SPACE);
}

/* `x = f();` and `return f();` have nothing else to evaluate, so even an effect can move that one step. */
static bool is_handed_over(IrInst *inst, const Place *place) {
    IrInst *user = place->last_use;
    if (place->uses != 1 || place->is_conditional || user != inst->next || place->expression_depth != 1)
        return false;
    return user->op != IR_STORE || ir_operand(user, 0)->op == IR_VARIABLE || ir_operand(user, 0)->op == IR_PARAMETER;
}

/* A variable with an initializer is declared where it stands, so a load of it cannot move out of that region. */
static bool leaves_its_variable(const Placer *p, IrInst *load, const Place *place) {
    const IrInst *root = writes_root(p, ir_operand(load, 0));
    return root->op == IR_VARIABLE && root->operand_count && root->region->owner &&
           common_region(p, root->region, place->scope) != root->region;
}

static bool folds_at_module_scope(const IrInst *inst, const Place *place) {
    return place->uses == 1 && !inst->name && inst->op != IR_SPEC_CONSTANT && !(inst->flags & IR_COMPILE_TIME) &&
           place->expression_depth < MAX_EXPRESSION_DEPTH;
}

/* What is known of a value that has uses, before its fate is decided. */
typedef struct Nature {
    uint32_t effects;
    uint32_t conflict; /* the position of the next write that could change it */
    bool repeats;      /* it is cheap enough to say again at each use */
} Nature;

static ALWAYS_INLINED bool can_fold(Placer *p, IrInst *inst, const Place *place, Nature nature) {
    if (inst->region == p->globals)
        return folds_at_module_scope(inst, place);
    if (nature.effects & IR_WRITES_ANY || inst->flags & IR_PINNED)
        return is_handed_over(inst, place);
    if (place->expression_depth >= MAX_EXPRESSION_DEPTH)
        return false;
    if (!nature.repeats) {
        bool wants_name = inst->name || p->names_everything;
        if (place->uses > 1 || place->scope != inst->region || (wants_name && inst->type->kind != IR_TYPE_POINTER))
            return false;
    }
    if (place->scope != inst->region && inst->op == IR_LOAD && leaves_its_variable(p, inst, place))
        return false;
    if (nature.effects & IR_READS_LANES && place->is_conditional)
        return false;
    return nature.conflict == UINT32_MAX || last_use_position(p, place, inst->region) <= nature.conflict;
}

/* ---- The walk. Each kind of instruction decides its fate, and then counts the uses of its operands. */

static inline Use make_statement(Placer *p, IrInst *inst, Place *place) {
    place->fate = FATE_STATEMENT;
    p->indentation += p->nesting + 1;
    return (Use){inst->region, inst, inst, 1, 1, false};
}

static inline Use make_folded(Place *place, uint8_t own_depth) {
    place->fate = FATE_FOLDED;
    uint8_t depth = (uint8_t)(place->expression_depth + own_depth);
    return (Use){place->scope, place->first_use, place->last_use, place->uses, depth, place->is_conditional};
}

static void declare_value(Placer *p, IrInst *inst, const Place *place) {
    IrRegion *scope = common_region(p, inst->region, place->scope);
    if (is_loop_step(scope))
        scope = scope->owner->region;
    if (scope != inst->region)
        declare_before(p, inst, scope, inst);
}

/* Returns false for a value that is not printed. */
static ALWAYS_INLINED bool decide(Placer *p, IrInst *inst, Place *place, Nature nature, Use *use) {
    if (place->uses && can_fold(p, inst, place, nature)) {
        *use = make_folded(place, 1);
        return true;
    }
    bool matters = place->uses || inst->type->kind == IR_TYPE_VOID || inst->op == IR_CALL ||
                   inst->op == IR_SPEC_CONSTANT || nature.effects & IR_WRITES_ANY ||
                   inst->flags & (IR_PINNED | IR_COMPILE_TIME);
    if (!matters)
        return false;
    if (place->uses && inst->region != p->globals)
        declare_value(p, inst, place);
    *use = make_statement(p, inst, place);
    return true;
}

static bool is_plain_array(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY && type->array_form == IR_ARRAY_PLAIN;
}

static void place_step(Placer *p, IrInst *step, Place *place) {
    if (!place->uses)
        return;
    Use use = make_folded(place, 0);
    add_use(p, ir_operand(step, 0), &use);
    if (step->op == IR_ELEMENT)
        add_use(p, ir_operand(step, 1), &use);
}

static void place_load(Placer *p, IrInst *load, Place *place) {
    IrInst *pointer = ir_operand(load, 0);
    Nature nature = {.conflict = writes_next_to(p, pointer)};
    /* With one use beside it, that makes no difference. */
    if (place->uses > 1 || place->scope != load->region || load->name || p->names_everything)
        nature.repeats =
            is_short_path(pointer) || load->type->kind == IR_TYPE_IMAGE || load->type->kind == IR_TYPE_SAMPLER;
    Use use;
    if (decide(p, load, place, nature, &use))
        add_use(p, pointer, &use);
}

static void place_store(Placer *p, IrInst *store, Place *place) {
    IrInst *pointer = ir_operand(store, 0);
    Use use = make_statement(p, store, place);
    add_use(p, pointer, &use);
    add_use(p, ir_operand(store, 1), &use);
    placed(p, pointer)->is_set_first |= pointer->op == IR_VARIABLE;
    writes_note_store(p, pointer);
}

static void place_computation(Placer *p, IrInst *inst, Place *place) {
    bool is_part = inst->op == IR_EXTRACT || inst->op == IR_SWIZZLE;
    Nature nature = {.conflict = UINT32_MAX, .repeats = is_part ? !inst->name : is_plain_array(inst->type)};
    Use use;
    if (!decide(p, inst, place, nature, &use))
        return;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        add_use(p, ir_operand(inst, i), &use);
        use.is_conditional |= inst->op == IR_TERNARY;
    }
}

static void place_binary(Placer *p, IrInst *inst, Place *place) {
    Use use;
    if (!decide(p, inst, place, (Nature){.conflict = UINT32_MAX}, &use))
        return;
    add_use(p, ir_operand(inst, 0), &use);
    use.is_conditional |= inst->symbol == IR_LOGICAL_AND || inst->symbol == IR_LOGICAL_OR;
    add_use(p, ir_operand(inst, 1), &use);
}

static void place_call_or_template(Placer *p, IrInst *inst, Place *place) {
    uint32_t effects = inst->op == IR_CALL ? p->summaries[inst->callee->number] : inst->metal->effects;
    Nature nature = {effects, writes_next_conflict(p, inst, effects), is_plain_array(inst->type)};
    Use use;
    if (!decide(p, inst, place, nature, &use))
        return;
    if (inst->op == IR_CALL || inst->metal->call_length)
        use_operands(p, inst, &use);
    else
        use_pattern_operands(p, inst, &use);
    if (effects & IR_WRITES_ANY)
        writes_note_effects(p, inst, effects);
}

static void declare_variable(Placer *p, IrInst *variable, Place *place) {
    IrRegion *scope = place->scope;
    if (place->is_set_first && place->first_use->region == scope && !is_loop_step(scope)) {
        place->is_declared_apart = placed(p, place->first_use)->declares_variable = true;
        return;
    }
    /* It may carry a value from one pass of a loop to the next. */
    for (IrRegion *region = scope; region != variable->region && region->owner; region = region->owner->region)
        if (region->owner->op == IR_LOOP && (!(variable->flags & IR_PHI) || is_loop_step(region)))
            scope = region->owner->region;
    declare_before(p, variable, scope, place->first_use);
}

static void place_variable(Placer *p, IrInst *variable, Place *place) {
    bool stays = variable->operand_count || variable->region == p->globals || variable->type->space != IR_THREAD;
    if (place->uses && !stays) {
        declare_variable(p, variable, place);
    } else if (place->uses || variable->flags & IR_KEEP) {
        Use use = make_statement(p, variable, place);
        use_operands(p, variable, &use);
    }
}

static void place_region(Placer *p, IrRegion *region);

static void place_control_flow(Placer *p, IrInst *inst, Place *place) {
    if (inst->op == IR_CONTINUE)
        placed(p, inst->target)->is_continued = true;
    place->end = place->position;
    place->nesting = (uint8_t)p->nesting++;
    for (uint32_t i = inst->region_count; i-- > 0;)
        place_region(p, &inst->regions[i]);
    p->indentation += (size_t)p->nesting-- * inst->region_count;
    p->next_write[MEMORY_LANES] = place->position = --p->position;
    Use use = make_statement(p, inst, place);
    use_operands(p, inst, &use);
}

static void place_region(Placer *p, IrRegion *region) {
    if (p->nesting > IR_MAX_NESTING + 20)
        ir_over_limit(p->shader, "control flow nests deeper than Metal can compile; flatten it");
    for (IrInst *inst = region->last, *statement = NULL; inst; inst = inst->previous) {
        Place *place = placed(p, inst);
        place->position = --p->position;
        if (inst->op == IR_LOAD)
            place_load(p, inst, place);
        else if (ir_is_path_step(inst))
            place_step(p, inst, place);
        else if (inst->op == IR_STORE)
            place_store(p, inst, place);
        else if (inst->op == IR_BINARY)
            place_binary(p, inst, place);
        else if (inst->op == IR_VARIABLE)
            place_variable(p, inst, place);
        else if (inst->op == IR_METAL || inst->op == IR_CALL)
            place_call_or_template(p, inst, place);
        else if (inst->op >= IR_IF && inst->op <= IR_UNREACHABLE)
            place_control_flow(p, inst, place);
        else
            place_computation(p, inst, place);
        place->statement = statement = place->fate == FATE_STATEMENT ? inst : statement;
    }
}

static void place_function(Placer *p, IrFunction *function) {
    p->function = function;
    p->position = UINT32_MAX - 1;
    for (uint32_t i = 0; i < MEMORY_COUNT; i++)
        p->next_write[i] = UINT32_MAX;
    place_region(p, &function->body);
}

Place *msl_place(Shader *shader, size_t *indentation) {
    Placer p = {.shader = shader,
                .globals = &shader->globals->body,
                .places = arena_array(&shader->arena, Place, shader->inst_count),
                .summaries = arena_array(&shader->arena, uint8_t, shader->function_count),
                .names_everything = shader->options->force_temporary};
    for (IrFunction *function = shader->globals->next; function; function = function->next)
        place_function(&p, function);
    place_function(&p, shader->globals);
    *indentation = p.indentation;
    return p.places;
}
