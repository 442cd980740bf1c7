/* Translates subgroup and quad operations: votes, ballots and shuffles here, reductions and scans in arithmetic.c.
 *
 *     subgroupShuffle(x, lane)   ->   simd_shuffle(x, lane) */
#include "feature/passes.h"
#include "feature/subgroup/subgroup.h"

/* The operations of SPV_KHR_shader_ballot and SPV_KHR_subgroup_vote, and the quad votes, name no scope. */
static bool has_scope(uint32_t op) {
    return !(op >= SpvOpSubgroupBallotKHR && op <= SpvOpSubgroupAllEqualKHR) && op != SpvOpSubgroupReadInvocationKHR &&
           op != SpvOpGroupNonUniformQuadAllKHR && op != SpvOpGroupNonUniformQuadAnyKHR &&
           op != SpvOpGroupNonUniformPartitionEXT;
}

/* Operands are counted from behind the scope. */
static IrInst *operand_as(IrBuilder *b, const IrInst *inst, uint32_t index, IrScalar scalar, uint32_t count) {
    return ir_operand_as(b, inst, index + has_scope(inst->op), scalar, count);
}

static IrInst *value_operand(Shader *shader, const IrInst *inst) {
    return ir_number_operand(shader, inst, has_scope(inst->op));
}

static IrInst *move(IrBuilder *b, SubgroupTier tier, const char *name, IrInst *value, IrInst *argument) {
    if (b->shader->options->emulate_subgroups)
        return value;
    return subgroup_call(b, subgroup_is_quad(b->shader), tier, name, value, argument);
}

static IrInst *shuffle(IrBuilder *b, const IrInst *inst) {
    return move(b, SUBGROUP_SHUFFLE, "shuffle", value_operand(b->shader, inst), operand_as(b, inst, 1, IR_UINT, 1));
}

/* Of Metal's exchanges, only the plain shuffle lets its argument differ from lane to lane. */
static IrInst *broadcast(IrBuilder *b, const IrInst *inst, bool in_quad) {
    IrInst *lane = operand_as(b, inst, 1, IR_UINT, 1), *value = value_operand(b->shader, inst);
    const char *name = subgroup_is_uniform(b->shader, lane) ? "broadcast" : "shuffle";
    return in_quad ? subgroup_call(b, true, SUBGROUP_SHUFFLE, name, value, lane)
                   : move(b, SUBGROUP_SHUFFLE, name, value, lane);
}

/* Metal tells it only to kernels, and from MSL 2.2 to fragment functions. */
static bool knows_own_lane(Shader *shader) {
    if (ir_in_stage(shader, SpvExecutionModelFragment))
        return ir_prefer_version(shader, 22, 22);
    if (ir_in_stage(shader, SpvExecutionModelVertex))
        return shader->options->vertex_for_tessellation || shader->options->feeds_geometry;
    return !ir_in_stage(shader, SpvExecutionModelTessellationEvaluation) || shader->options->feeds_geometry;
}

/* Reads the lane `own lane SYMBOL distance`. SPIR-V leaves the value open if there is no such lane, but Metal's plain
 * shuffle must name one, so the number wraps. */
static IrInst *shuffle_by(IrBuilder *b, const IrInst *inst, const char *name, IrOperator symbol) {
    IrInst *distance = operand_as(b, inst, 1, IR_UINT, 1), *value = value_operand(b->shader, inst);
    if (b->shader->options->emulate_subgroups || subgroup_is_uniform(b->shader, distance))
        return move(b, SUBGROUP_SHUFFLE, name, value, distance);
    if (!knows_own_lane(b->shader)) {
        ir_warn(b->shader, "a shuffle's mask or distance must be the same in all lanes, as Metal does not number them "
                           "in a vertex function, or before MSL 2.2 in a fragment function");
        return move(b, SUBGROUP_SHUFFLE, name, value, distance);
    }
    const IrType *uint = distance->type;
    IrInst *source = ir_binary(b, uint, subgroup_lane(b), symbol, distance);
    IrInst *last = ir_binary(b, uint, subgroup_size(b), IR_SUB, ir_uint(b->shader, 1));
    return move(b, SUBGROUP_SHUFFLE, "shuffle", value, ir_binary(b, uint, source, IR_AND, last));
}

static IrInst *first_value(IrBuilder *b, IrInst *value) {
    return move(b, SUBGROUP_VOTE, "broadcast_first", value, NULL);
}

static IrInst *elect(IrBuilder *b) {
    Shader *shader = b->shader;
    const IrType *boolean = ir_basic(shader, IR_BOOL, 1);
    if (shader->options->emulate_subgroups)
        return ir_bool(shader, true);
    if (shader->options->ballot_with_simd_or) {
        IrInst *lane = subgroup_lane(b);
        return ir_binary(b, boolean, lane, IR_EQ, move(b, SUBGROUP_REDUCTION, "min", lane, NULL));
    }
    ir_require(shader, 21, 22, "electing an invocation");
    const char *pattern = subgroup_is_quad(shader) ? "quad_is_first()" : "simd_is_first()";
    return ir_metal(b, boolean, METAL(pattern, .effects = IR_READS_LANES), IR_NO_ARGS);
}

static IrInst *all_equal(IrBuilder *b, IrInst *value) {
    Shader *shader = b->shader;
    if (shader->options->emulate_subgroups)
        return ir_bool(shader, true);
    return subgroup_vote(b, true, subgroup_are_equal(b, value, first_value(b, value)));
}

static IrInst *has_lane(IrBuilder *b, IrInst *ballot, IrInst *lane) {
    return ir_metal(b, ir_basic(b->shader, IR_BOOL, 1), METAL_HELPER("has_lane"), IR_ARGS(ballot, lane));
}

/* The bits of a ballot that the reduction or scan covers. */
static IrInst *covered_bits(IrBuilder *b, IrInst *ballot, uint32_t kind) {
    IrInst *end = kind == SpvGroupOperationReduce ? subgroup_size(b) : subgroup_lane(b);
    if (kind == SpvGroupOperationInclusiveScan)
        end = ir_binary(b, end->type, end, IR_ADD, ir_uint(b->shader, 1));
    return ir_binary(b, ballot->type, ballot, IR_AND, subgroup_lane_range(b, ir_uint(b->shader, 0), end));
}

static IrInst *count_bits(IrBuilder *b, const IrInst *inst) {
    IrInst *bits = covered_bits(b, operand_as(b, inst, 1, IR_UINT, 4), ir_literal(b->shader, inst, 1));
    return ir_metal(b, bits->type->scalar, METAL_HELPER("count_lanes"), IR_ARGS(bits));
}

static IrInst *rotate(IrBuilder *b, const IrInst *inst) {
    IrInst *value = value_operand(b->shader, inst);
    IrInst *delta = operand_as(b, inst, 1, IR_UINT, 1);
    IrInst *size = inst->operand_count > 3 ? operand_as(b, inst, 2, IR_UINT, 1) : subgroup_size(b);
    IrInst *source = ir_metal(b, size->type, METAL_HELPER("rotated_lane"), IR_ARGS(subgroup_lane(b), delta, size));
    return move(b, SUBGROUP_SHUFFLE, "shuffle", value, source);
}

static IrInst *quad_swap(IrBuilder *b, const IrInst *inst) {
    uint32_t direction = ir_literal(b->shader, inst, 2); /* horizontal, vertical, diagonal */
    ir_expect(b->shader, inst, direction < 3, "an unknown direction");
    return subgroup_call(b, true, SUBGROUP_SHUFFLE, "shuffle_xor", value_operand(b->shader, inst),
                         ir_uint(b->shader, direction + 1));
}

/* Null for an instruction that is none of these. */
static IrInst *communicate(IrBuilder *b, const IrInst *inst) {
    Shader *shader = b->shader;
    switch (inst->op) {
    case SpvOpGroupNonUniformElect: return elect(b);
    case SpvOpGroupNonUniformAll:
    case SpvOpGroupAll:
    case SpvOpSubgroupAllKHR: return subgroup_vote(b, true, operand_as(b, inst, 0, IR_BOOL, 1));
    case SpvOpGroupNonUniformAny:
    case SpvOpGroupAny:
    case SpvOpSubgroupAnyKHR: return subgroup_vote(b, false, operand_as(b, inst, 0, IR_BOOL, 1));
    case SpvOpGroupNonUniformAllEqual:
    case SpvOpSubgroupAllEqualKHR: return all_equal(b, value_operand(shader, inst));

    case SpvOpGroupNonUniformBallot:
    case SpvOpSubgroupBallotKHR: return subgroup_ballot(b, operand_as(b, inst, 0, IR_BOOL, 1));
    case SpvOpGroupNonUniformInverseBallot: {
        IrInst *ballot = operand_as(b, inst, 0, IR_UINT, 4);
        return has_lane(b, ballot, subgroup_lane(b));
    }
    case SpvOpGroupNonUniformBallotBitExtract: {
        IrInst *ballot = operand_as(b, inst, 0, IR_UINT, 4);
        return has_lane(b, ballot, operand_as(b, inst, 1, IR_UINT, 1));
    }
    case SpvOpGroupNonUniformBallotBitCount: return count_bits(b, inst);
    case SpvOpGroupNonUniformBallotFindLSB:
        return ir_metal(b, ir_basic(shader, IR_UINT, 1), METAL_HELPER("first_lane"),
                        IR_ARGS(operand_as(b, inst, 0, IR_UINT, 4)));
    case SpvOpGroupNonUniformBallotFindMSB:
        return subgroup_last_lane(b, covered_bits(b, operand_as(b, inst, 0, IR_UINT, 4), SpvGroupOperationReduce));

    case SpvOpGroupNonUniformBroadcastFirst:
    case SpvOpSubgroupFirstInvocationKHR: return first_value(b, value_operand(shader, inst));
    case SpvOpGroupNonUniformBroadcast:
    case SpvOpGroupBroadcast: return broadcast(b, inst, false);
    case SpvOpGroupNonUniformShuffle:
    case SpvOpSubgroupReadInvocationKHR: return shuffle(b, inst);
    case SpvOpGroupNonUniformShuffleXor: return shuffle_by(b, inst, "shuffle_xor", IR_XOR);
    case SpvOpGroupNonUniformShuffleUp: return shuffle_by(b, inst, "shuffle_up", IR_SUB);
    case SpvOpGroupNonUniformShuffleDown: return shuffle_by(b, inst, "shuffle_down", IR_ADD);
    case SpvOpGroupNonUniformRotateKHR: return rotate(b, inst);

    case SpvOpGroupNonUniformQuadBroadcast: return broadcast(b, inst, true);
    case SpvOpGroupNonUniformQuadSwap: return quad_swap(b, inst);
    case SpvOpGroupNonUniformQuadAllKHR: return subgroup_vote_within(b, true, true, operand_as(b, inst, 0, IR_BOOL, 1));
    case SpvOpGroupNonUniformQuadAnyKHR:
        return subgroup_vote_within(b, true, false, operand_as(b, inst, 0, IR_BOOL, 1));
    default: return NULL;
    }
}

static bool is_group_operation(const IrInst *inst) {
    SpirvClass op_class = ir_class(inst);
    return op_class == SPIRV_CLASS_NON_UNIFORM || op_class == SPIRV_CLASS_GROUP;
}

void feature_subgroups(Shader *shader) {
    subgroup_replace_masks(shader);
    if (!ir_uses_class(shader, SPIRV_CLASS_NON_UNIFORM) && !ir_uses_class(shader, SPIRV_CLASS_GROUP))
        return;
    Map generated = {0};
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (!is_group_operation(inst))
                continue;
            IrBuilder b = ir_before(shader, inst);
            if (has_scope(inst->op) && ir_literal(shader, inst, 0) != SpvScopeSubgroup)
                ir_unsupported(shader, "Metal has %s only at subgroup scope", ir_op_name(inst->op));
            IrInst *value = inst->op == SpvOpGroupNonUniformPartitionEXT
                                ? subgroup_partition(&b, value_operand(shader, inst), function, &generated)
                                : communicate(&b, inst);
            if (!value)
                value = subgroup_arithmetic(&b, inst, function, &generated);
            if (value)
                ir_replace_converted(&b, inst, value);
        }
    }
}
