// Operations across the lanes of a wave or a quad.
#include "bytecode/dxil/translator.h"

static const DxType bool_type = {DX_BOOL, 1}, uint_type = {DX_UINT, 1}, ballot_type = {DX_UINT, 4};

// The words are the operands after the scope.
static DxValue across_lanes(Translator *t, SpvCapability capability, SpvOp op, DxType type, uint32_t count,
                            const uint32_t *words) {
    DxWriter *w = t->w;
    dx_capability(w, capability, NULL);
    uint32_t operands[4] = {dx_uint(w, SpvScopeSubgroup).id};
    for (uint32_t i = 0; i < count; i++)
        operands[i + 1] = words[i];
    return dx_value(dx_emit(w, op, dx_type_id(w, type), count + 1, operands), type);
}

static DxValue load_builtin(Translator *t, SpvBuiltIn builtin, const char *name) {
    DxWriter *w = t->w;
    dx_capability(w, SpvCapabilityGroupNonUniform, NULL);
    return dx_load(w, uint_type, dx_builtin(w, SpvStorageClassInput, builtin, dx_type_id(w, uint_type), name));
}

static DxValue vote(Translator *t, SpvOp op) {
    return across_lanes(t, SpvCapabilityGroupNonUniformVote, op, bool_type, DX_WORDS(dxil_operand(t, 0).id));
}

static DxValue ballot(Translator *t) {
    DxValue condition = dxil_scalar(t, 0, DX_BOOL);
    return across_lanes(t, SpvCapabilityGroupNonUniformBallot, SpvOpGroupNonUniformBallot, ballot_type,
                        DX_WORDS(condition.id));
}

static DxValue count_lanes(Translator *t, SpvGroupOperation extent, DxValue lanes) {
    return across_lanes(t, SpvCapabilityGroupNonUniformBallot, SpvOpGroupNonUniformBallotBitCount, uint_type,
                        DX_WORDS(extent, lanes.id));
}

static DxValue read_lane(Translator *t, SpvCapability capability, SpvOp op) {
    DxValue x = dxil_operand(t, 0), lane = dxil_uint(t, 1);
    return across_lanes(t, capability, op, x.type, DX_WORDS(x.id, lane.id));
}

// ---- Reductions and prefixes

typedef enum Combine { SUM, PRODUCT, MIN, MAX, AND, OR, XOR } Combine;

static SpvOp combining_op(Combine combine, DxScalar scalar) {
    static const SpvOp ops[][4] = {
        // for unsigned and signed integers, for floats and for bools
        [SUM] = {SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformFAdd,
                 SpvOpGroupNonUniformLogicalOr},
        [PRODUCT] = {SpvOpGroupNonUniformIMul, SpvOpGroupNonUniformIMul, SpvOpGroupNonUniformFMul,
                     SpvOpGroupNonUniformLogicalAnd},
        [MIN] = {SpvOpGroupNonUniformUMin, SpvOpGroupNonUniformSMin, SpvOpGroupNonUniformFMin,
                 SpvOpGroupNonUniformLogicalAnd},
        [MAX] = {SpvOpGroupNonUniformUMax, SpvOpGroupNonUniformSMax, SpvOpGroupNonUniformFMax,
                 SpvOpGroupNonUniformLogicalOr},
    };
    if (combine >= AND)
        return (scalar == DX_BOOL ? SpvOpGroupNonUniformLogicalAnd : SpvOpGroupNonUniformBitwiseAnd) + (combine - AND);
    return ops[combine][scalar == DX_BOOL ? 3 : dx_is_float(scalar) ? 2 : dx_is_signed(scalar)];
}

static DxValue combine_lanes(Translator *t, SpvGroupOperation extent, Combine combine, bool is_signed) {
    DxValue x = dxil_with_sign(t, dxil_operand(t, 0), is_signed && (combine == MIN || combine == MAX));
    return across_lanes(t, SpvCapabilityGroupNonUniformArithmetic, combining_op(combine, x.type.scalar), x.type,
                        DX_WORDS(extent, x.id));
}

static DxValue combine_numbers(Translator *t, SpvGroupOperation extent) {
    Combine combine = (Combine)dxil_literal(t, 1, MAX + 1);
    return combine_lanes(t, extent, combine, !dxil_literal(t, 2, 2));
}

static void require_partitions(Translator *t) {
    dx_capability(t->w, SpvCapabilityGroupNonUniformPartitionedEXT, "SPV_NV_shader_subgroup_partitioned");
}

// A mask may name lanes that are not active, which SPIR-V forbids.
static DxValue multi_prefix(Translator *t) {
    static const Combine combines[] = {SUM, AND, OR, XOR, PRODUCT};
    require_partitions(t);
    DxValue x = dxil_with_sign(t, dxil_operand(t, 0), false), mask = dxil_vector(t, 1, 4, DX_UINT);
    DxValue active = across_lanes(t, SpvCapabilityGroupNonUniformBallot, SpvOpGroupNonUniformBallot, ballot_type,
                                  DX_WORDS(dx_constant(t->w, bool_type, true).id));
    mask = dx_binary(t->w, SpvOpBitwiseAnd, mask, active);
    SpvOp op = combining_op(combines[dxil_literal(t, 5, COUNT_OF(combines))], x.type.scalar);
    return across_lanes(t, SpvCapabilityGroupNonUniformArithmetic, op, x.type,
                        DX_WORDS(SpvGroupOperationPartitionedExclusiveScanEXT, x.id, mask.id));
}

static DxValue multi_prefix_count(Translator *t) {
    DxValue lanes = ballot(t), mask = dxil_vector(t, 1, 4, DX_UINT);
    return count_lanes(t, SpvGroupOperationExclusiveScan, dx_binary(t->w, SpvOpBitwiseAnd, lanes, mask));
}

// ---- Quads

// From shader model 6.6 a quad of a compute shader is that of its derivatives.
static void use_quads(Translator *t) {
    if (t->minor_model >= 6 && t->group_size[0] % 2 == 0 && t->group_size[1] % 2 == 0)
        dxil_require_quads(t);
}

static DxValue quad_operation(Translator *t, DxilOp op) {
    use_quads(t);
    if (op == DXIL_QUAD_READ_LANE)
        return read_lane(t, SpvCapabilityGroupNonUniformQuad, SpvOpGroupNonUniformQuadBroadcast);
    if (op == DXIL_QUAD_READ_ACROSS)
        return read_lane(t, SpvCapabilityGroupNonUniformQuad, SpvOpGroupNonUniformQuadSwap);
    dx_capability(t->w, SpvCapabilityQuadControlKHR, "SPV_KHR_quad_control");
    SpvOp vote_op = dxil_literal(t, 1, 2) ? SpvOpGroupNonUniformQuadAllKHR : SpvOpGroupNonUniformQuadAnyKHR;
    return dx_op(t->w, vote_op, bool_type, DX_VALUES(dxil_scalar(t, 0, DX_BOOL)));
}

// Absent for an operation that is not of this family.
static DxValue communicate(Translator *t, DxilOp op) {
    switch (op) {
    case DXIL_WAVE_IS_FIRST_LANE:
        return across_lanes(t, SpvCapabilityGroupNonUniform, SpvOpGroupNonUniformElect, bool_type, DX_NONE);
    case DXIL_WAVE_LANE_INDEX: return load_builtin(t, SpvBuiltInSubgroupLocalInvocationId, "lane_index");
    case DXIL_WAVE_LANE_COUNT: return load_builtin(t, SpvBuiltInSubgroupSize, "lane_count");
    case DXIL_WAVE_ANY: return vote(t, SpvOpGroupNonUniformAny);
    case DXIL_WAVE_ALL: return vote(t, SpvOpGroupNonUniformAll);
    case DXIL_WAVE_ALL_EQUAL: return vote(t, SpvOpGroupNonUniformAllEqual);
    case DXIL_WAVE_BALLOT: return ballot(t);
    case DXIL_WAVE_COUNT_BITS: return count_lanes(t, SpvGroupOperationReduce, ballot(t));
    case DXIL_WAVE_PREFIX_COUNT_BITS: return count_lanes(t, SpvGroupOperationExclusiveScan, ballot(t));
    case DXIL_WAVE_READ_LANE: return read_lane(t, SpvCapabilityGroupNonUniformShuffle, SpvOpGroupNonUniformShuffle);
    case DXIL_WAVE_READ_FIRST: {
        DxValue x = dxil_operand(t, 0);
        return across_lanes(t, SpvCapabilityGroupNonUniformBallot, SpvOpGroupNonUniformBroadcastFirst, x.type,
                            DX_WORDS(x.id));
    }
    case DXIL_WAVE_REDUCE: return combine_numbers(t, SpvGroupOperationReduce);
    case DXIL_WAVE_PREFIX: return combine_numbers(t, SpvGroupOperationExclusiveScan);
    case DXIL_WAVE_REDUCE_BITS: return combine_lanes(t, SpvGroupOperationReduce, AND + dxil_literal(t, 1, 3), false);
    case DXIL_WAVE_MATCH:
        require_partitions(t);
        return dx_op(t->w, SpvOpGroupNonUniformPartitionEXT, ballot_type, DX_VALUES(dxil_operand(t, 0)));
    case DXIL_WAVE_MULTI_PREFIX: return multi_prefix(t);
    case DXIL_WAVE_MULTI_PREFIX_COUNT_BITS: return multi_prefix_count(t);
    case DXIL_QUAD_READ_LANE:
    case DXIL_QUAD_READ_ACROSS:
    case DXIL_QUAD_VOTE: return quad_operation(t, op);
    default: return (DxValue){0};
    }
}

bool dxil_wave_operation(Translator *t, DxilOp op) {
    DxValue result = communicate(t, op);
    if (result.type.count == 4)
        dxil_define_components(t, result, 0, (DxValue){0});
    else if (result.id)
        dxil_define_value(t, result);
    return result.id != 0;
}
