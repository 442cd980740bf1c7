/* What every subgroup operation is built from: lane numbers, ballots, votes and exchanges. */
#include "feature/subgroup/subgroup.h"

static uint32_t known_size(const Shader *shader) {
    if (shader->options->emulate_subgroups)
        return 1;
    if (shader->options->fixed_subgroup_size)
        return shader->options->fixed_subgroup_size;
    return subgroup_is_quad(shader) ? 4 : 0;
}

IrInst *subgroup_size(IrBuilder *b) {
    uint32_t size = known_size(b->shader);
    return size ? ir_uint(b->shader, size) : ir_load_builtin(b, SpvBuiltInSubgroupSize, IR_UINT, 1);
}

IrInst *subgroup_lane(IrBuilder *b) {
    if (b->shader->options->emulate_subgroups)
        return ir_uint(b->shader, 0);
    return ir_load_builtin(b, SpvBuiltInSubgroupLocalInvocationId, IR_UINT, 1);
}

IrInst *subgroup_lane_range(IrBuilder *b, IrInst *first, IrInst *end) {
    return ir_metal(b, ir_basic(b->shader, IR_UINT, 4), METAL_HELPER("lanes"), IR_ARGS(first, end));
}

IrInst *subgroup_last_lane(IrBuilder *b, IrInst *ballot) {
    return ir_metal(b, ir_basic(b->shader, IR_UINT, 1), METAL_HELPER("last_lane"), IR_ARGS(ballot));
}

IrInst *subgroup_is_lane(IrBuilder *b, IrInst *lane) {
    return ir_binary(b, ir_basic(b->shader, IR_BOOL, 1), lane, IR_NE, ir_uint(b->shader, UINT32_MAX));
}

IrInst *subgroup_are_equal(IrBuilder *b, IrInst *left, IrInst *right) {
    const IrType *bools = ir_basic(b->shader, IR_BOOL, left->type->count);
    IrInst *same = ir_is_double(left->type) ? ir_build(b, SpvOpFOrdEqual, bools, IR_ARGS(left, right))
                                            : ir_binary(b, bools, left, IR_EQ, right);
    return left->type->count > 1 ? ir_metal(b, same->type->scalar, METAL("all($*)"), IR_ARGS(same)) : same;
}

static const char *metal_function(Shader *shader, bool in_quad, SubgroupTier tier, const char *name) {
    static const uint8_t ios_versions[][2] = {{22, 20}, {22, 22}, {23, 23}};
    const char *function = arena_format(&shader->arena, "%s_%s", in_quad ? "quad" : "simd", name);
    ir_require(shader, tier == SUBGROUP_SHUFFLE ? 20 : 21, ios_versions[tier][in_quad], "%s", function);
    return function;
}

static IrInst *exchange(IrBuilder *b, const char *pattern, IrInst *value, IrInst *argument) {
    Shader *shader = b->shader;
    const IrType *type = value->type;
    const IrType *shorts = ir_basic(shader, IR_USHORT, type->count);
    if (type->scalar->kind == IR_TYPE_BOOL)
        return ir_convert(b, type, exchange(b, pattern, ir_convert(b, shorts, value), argument));
    if (type->scalar == ir_basic(shader, IR_BFLOAT, 1))
        return ir_bitcast(b, type, exchange(b, pattern, ir_bitcast(b, shorts, value), argument));
    if (type->bits < 64)
        return ir_metal(b, type, METAL(pattern, .effects = IR_READS_LANES), argument ? 2 : 1,
                        (IrInst *[]){value, argument});
    IrInst *parts[4] = {0};
    for (uint32_t i = 0; i < type->count; i++) {
        IrInst *words = ir_bitcast(b, ir_basic(shader, IR_UINT, 2), ir_components(b, value, i, 1));
        parts[i] = ir_bitcast(b, type->scalar, exchange(b, pattern, words, argument));
    }
    return type->count == 1 ? parts[0] : ir_construct(b, type, type->count, parts);
}

IrInst *subgroup_call(IrBuilder *b, bool in_quad, SubgroupTier tier, const char *name, IrInst *value,
                      IrInst *argument) {
    const char *function = metal_function(b->shader, in_quad, tier, name);
    return exchange(b, arena_format(&b->shader->arena, "%s($*)", function), value, argument);
}

IrInst *subgroup_shuffle(IrBuilder *b, IrInst *value, IrInst *lane) {
    return subgroup_call(b, subgroup_is_quad(b->shader), SUBGROUP_SHUFFLE, "shuffle", value, lane);
}

static IrInst *next_lane(IrBuilder *b) {
    IrInst *lane = subgroup_lane(b);
    return ir_binary(b, lane->type, lane, IR_ADD, ir_uint(b->shader, 1));
}

static IrInst *own_lane_mask(IrBuilder *b) {
    IrInst *lane = subgroup_lane(b);
    return subgroup_lane_range(b, lane, next_lane(b));
}

IrInst *subgroup_ballot(IrBuilder *b, IrInst *predicate) {
    Shader *shader = b->shader;
    const IrType *type = ir_basic(shader, IR_UINT, 4);
    bool in_quad = subgroup_is_quad(shader);
    if (shader->options->emulate_subgroups)
        return ir_metal(b, type, METAL("uint4(uint($*), 0u, 0u, 0u)"), IR_ARGS(predicate));
    if (shader->options->ballot_with_simd_or) {
        IrInst *vote = ir_ternary(b, predicate, own_lane_mask(b), ir_constant(shader, type, 0));
        return subgroup_call(b, in_quad, SUBGROUP_REDUCTION, "or", vote, NULL);
    }
    metal_function(shader, in_quad, SUBGROUP_VOTE, "ballot");
    MetalOp op = in_quad                ? METAL("uint4(uint(quad_vote::vote_t(quad_ballot($*))), 0u, 0u, 0u)")
                 : shader->options->ios ? METAL("uint4(uint(simd_vote::vote_t(simd_ballot($*))), 0u, 0u, 0u)")
                                        : METAL_HELPER("ballot");
    op.effects = IR_READS_LANES;
    return ir_metal(b, type, op, IR_ARGS(predicate));
}

IrInst *subgroup_vote(IrBuilder *b, bool needs_all, IrInst *predicate) {
    if (b->shader->options->emulate_subgroups)
        return predicate;
    return subgroup_vote_within(b, subgroup_is_quad(b->shader), needs_all, predicate);
}

IrInst *subgroup_vote_within(IrBuilder *b, bool in_quad, bool needs_all, IrInst *predicate) {
    Shader *shader = b->shader;
    if (shader->options->ballot_with_simd_or) {
        IrInst *vote = needs_all ? ir_unary(b, IR_LOGICAL_NOT, predicate) : predicate;
        IrInst *any = subgroup_call(b, in_quad, SUBGROUP_REDUCTION, "or", vote, NULL);
        return needs_all ? ir_unary(b, IR_LOGICAL_NOT, any) : any;
    }
    const char *function = metal_function(shader, in_quad, SUBGROUP_VOTE, needs_all ? "all" : "any");
    return ir_metal(b, predicate->type,
                    METAL(arena_format(&shader->arena, "%s($*)", function), .effects = IR_READS_LANES),
                    IR_ARGS(predicate));
}

static IrInst *compute_mask(IrBuilder *b, uint32_t builtin) {
    if (builtin == SpvBuiltInSubgroupEqMask)
        return own_lane_mask(b);
    bool is_after_own_lane = builtin == SpvBuiltInSubgroupGtMask || builtin == SpvBuiltInSubgroupLeMask;
    IrInst *border = is_after_own_lane ? next_lane(b) : subgroup_lane(b);
    if (builtin == SpvBuiltInSubgroupLtMask || builtin == SpvBuiltInSubgroupLeMask)
        return subgroup_lane_range(b, ir_uint(b->shader, 0), border);
    return subgroup_lane_range(b, border, subgroup_size(b));
}

void subgroup_replace_masks(Shader *shader) {
    for (uint32_t i = shader->variables.count; i-- > 0;) {
        IrInst *variable = shader->variables.items[i];
        uint32_t builtin = variable->variable->builtin;
        if (builtin < SpvBuiltInSubgroupEqMask || builtin > SpvBuiltInSubgroupLtMask)
            continue;
        IrInst *copy = ir_make_private(shader, variable);
        if (!variable->variable->used)
            continue;
        const IrType *type = copy->type->element;
        if (type->kind != IR_TYPE_VECTOR || type->count != 4)
            ir_invalid(shader, "the built-in %s is no vector of four", spirv_builtin_name(builtin));
        IrBuilder b = ir_at_start(shader, &shader->entry->body);
        ir_store(&b, copy, ir_convert(&b, type, compute_mask(&b, builtin)));
    }
}
