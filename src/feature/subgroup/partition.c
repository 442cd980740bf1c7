/* Finds the lanes that have equal values, for HLSL's WaveMatch and GLSL's subgroupPartitionNV. Each round takes the
 * value of one lane that is left, and settles all lanes that have it:
 *
 *     uint4 left = ballot(true);
 *     while ((leader = last_lane(left)) != ~0u) {
 *         bool matches = value == shuffle(value, leader) || lane == leader;
 *         uint4 subset = ballot(matches);
 *         if (matches) own = subset;
 *         left &= ~subset;
 *     }
 *
 * All lanes leave the loop together, so nothing depends on where Metal lets them reconverge. */
#include "feature/subgroup/subgroup.h"

static IrFunction *build_partition(Shader *shader, IrFunction *caller, const IrType *type) {
    const IrType *ballot = ir_basic(shader, IR_UINT, 4), *boolean = ir_basic(shader, IR_BOOL, 1);
    const char *name = arena_format(&shader->arena, "partition_%s", type->name);
    IrFunction *function = ir_add_function(shader, caller, name, ballot);
    IrInst *value = ir_add_parameter(shader, function, type, "value");
    IrBuilder top = ir_at_end(shader, &function->body);
    IrInst *own = ir_local(&top, ballot, "own", ir_zero(shader, ballot));
    IrInst *left = ir_local(&top, ballot, "left", subgroup_ballot(&top, ir_bool(shader, true)));
    IrInst *loop = ir_loop(&top);

    IrBuilder body = ir_at_end(shader, &loop->regions[0]);
    IrInst *leader = subgroup_last_lane(&body, ir_load(&body, left));
    IrBuilder done = ir_at_end(shader, &ir_if(&body, subgroup_is_lane(&body, leader))->regions[1]);
    ir_jump(&done, IR_BREAK, loop);
    IrInst *is_equal = subgroup_are_equal(&body, value, subgroup_shuffle(&body, value, leader));
    IrInst *is_leader = ir_binary(&body, boolean, subgroup_lane(&body), IR_EQ, leader); /* a NaN equals nothing */
    IrInst *matches = ir_binary(&body, boolean, is_equal, IR_LOGICAL_OR, is_leader);
    IrInst *subset = subgroup_ballot(&body, matches);
    leader->name = "leader";
    is_equal->name = "is_equal";
    matches->name = "matches";
    subset->name = "subset";
    ir_store(&body, own, ir_ternary(&body, matches, subset, ir_load(&body, own)));
    IrInst *others = ir_unary(&body, IR_COMPLEMENT, subset);
    ir_store(&body, left, ir_binary(&body, ballot, ir_load(&body, left), IR_AND, others));

    ir_return(&top, ir_load(&top, own));
    return function;
}

IrInst *subgroup_partition(IrBuilder *b, IrInst *value, IrFunction *function, Map *generated) {
    Shader *shader = b->shader;
    if (shader->options->emulate_subgroups)
        return subgroup_ballot(b, ir_bool(shader, true));
    MapKey key = map_key(value->type, SpvOpGroupNonUniformPartitionEXT);
    if (!map_get(generated, key))
        map_set(&shader->arena, generated, key, build_partition(shader, function, value->type));
    return ir_call(b, map_get(generated, key), IR_ARGS(value));
}
