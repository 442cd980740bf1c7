// The instructions whose types follow a simple pattern, as tables. The other files check what a table cannot say.
#include "validate/validator.h"

// What a result or an operand must be. A plural allows a scalar or a vector.
typedef enum Want {
    END_OF_OPERANDS,
    ANYTHING, // or a literal, or no result

    ONE_BOOL,
    ONE_INT,
    ONE_FLOAT,
    ONE_NUMBER,
    BOOLS,
    INTS,
    FLOATS,
    SCALARS,
    INT_32,
    TWO_INTS,
    FOUR_INTS,
    TWO_FLOATS,
    THREE_FLOATS,
    FOUR_FLOATS,

    // These have as many components as the result.
    AS_MANY_INTS,
    AS_MANY_FLOATS,
    AS_MANY_NUMBERS,

    THE_RESULT_TYPE,
    THE_PREVIOUS_TYPE,
    VECTOR_OF_RESULT, // or a scalar: its component is the result's type
    POINTER_TO_RESULT,
    A_POINTER,
    A_PHYSICAL_POINTER,
    A_RAY_QUERY,
    AN_ACCELERATION_STRUCTURE,
} Want;

enum { MOST_COMPONENTS = 4, MOST_OPERANDS = 8, MOST_OPCODES = 32 };

typedef struct Signature {
    uint8_t result, operands[MOST_OPERANDS]; // each a Want. An optional operand is checked if it is there.
    uint16_t opcodes[MOST_OPCODES];
} Signature;

#define SAME THE_RESULT_TYPE
#define SCOPE ONE_INT
#define SEMANTICS ONE_INT
#define LITERAL ANYTHING
#define NO_RESULT ANYTHING

// clang-format off
static const Signature core_signatures[] = {
    {FLOATS, {SAME, SAME, SAME}, {
        SpvOpFNegate, SpvOpFAdd, SpvOpFSub, SpvOpFMul, SpvOpFDiv, SpvOpFRem, SpvOpFMod, SpvOpFmaKHR, SpvOpQuantizeToF16,
        SpvOpDPdx, SpvOpDPdy, SpvOpFwidth, SpvOpDPdxFine, SpvOpDPdyFine, SpvOpFwidthFine, SpvOpDPdxCoarse,
        SpvOpDPdyCoarse, SpvOpFwidthCoarse}},
    {INTS, {SAME, SAME}, {
        SpvOpSNegate, SpvOpIAdd, SpvOpISub, SpvOpIMul, SpvOpUDiv, SpvOpSDiv, SpvOpUMod, SpvOpSRem, SpvOpSMod, SpvOpNot,
        SpvOpBitwiseOr, SpvOpBitwiseXor, SpvOpBitwiseAnd, SpvOpBitReverse}},
    {INTS, {SAME, AS_MANY_INTS}, {SpvOpShiftRightLogical, SpvOpShiftRightArithmetic, SpvOpShiftLeftLogical}},
    {INTS, {SAME, SAME, ONE_INT, ONE_INT}, {SpvOpBitFieldInsert}},
    {INTS, {SAME, ONE_INT, ONE_INT}, {SpvOpBitFieldSExtract, SpvOpBitFieldUExtract}},
    {ONE_FLOAT, {VECTOR_OF_RESULT, THE_PREVIOUS_TYPE}, {SpvOpDot}},
    {ONE_INT, {INTS, THE_PREVIOUS_TYPE}, {SpvOpSDot, SpvOpUDot, SpvOpSUDot}},
    {ONE_INT, {INTS, THE_PREVIOUS_TYPE, SAME}, {SpvOpSDotAccSat, SpvOpUDotAccSat, SpvOpSUDotAccSat}},

    // Conversions
    {INTS, {AS_MANY_FLOATS}, {SpvOpConvertFToU, SpvOpConvertFToS}},
    {FLOATS, {AS_MANY_INTS}, {SpvOpConvertSToF, SpvOpConvertUToF}},
    {INTS, {AS_MANY_INTS}, {SpvOpUConvert, SpvOpSConvert, SpvOpBitCount}},
    {FLOATS, {AS_MANY_NUMBERS}, {SpvOpFConvert}}, // glslang also converts integers of 8 bits with it
    {ONE_INT, {A_PHYSICAL_POINTER}, {SpvOpConvertPtrToU}},
    {A_PHYSICAL_POINTER, {ONE_INT}, {SpvOpConvertUToPtr}},
    {AN_ACCELERATION_STRUCTURE, {INTS}, {SpvOpConvertUToAccelerationStructureKHR}},
    {ANYTHING, {SAME, SAME}, {SpvOpCopyObject, SpvOpCopyLogical, SpvOpExpectKHR}},

    // Logic and comparisons
    {BOOLS, {SAME, SAME}, {SpvOpLogicalEqual, SpvOpLogicalNotEqual, SpvOpLogicalOr, SpvOpLogicalAnd, SpvOpLogicalNot}},
    {ONE_BOOL, {BOOLS}, {SpvOpAny, SpvOpAll}},
    {BOOLS, {AS_MANY_INTS, THE_PREVIOUS_TYPE}, {
        SpvOpIEqual, SpvOpINotEqual, SpvOpUGreaterThan, SpvOpSGreaterThan, SpvOpUGreaterThanEqual,
        SpvOpSGreaterThanEqual, SpvOpULessThan, SpvOpSLessThan, SpvOpULessThanEqual, SpvOpSLessThanEqual}},
    {BOOLS, {AS_MANY_FLOATS, THE_PREVIOUS_TYPE}, {
        SpvOpIsNan, SpvOpIsInf, SpvOpFOrdEqual, SpvOpFUnordEqual, SpvOpFOrdNotEqual, SpvOpFUnordNotEqual,
        SpvOpFOrdLessThan, SpvOpFUnordLessThan, SpvOpFOrdGreaterThan, SpvOpFUnordGreaterThan, SpvOpFOrdLessThanEqual,
        SpvOpFUnordLessThanEqual, SpvOpFOrdGreaterThanEqual, SpvOpFUnordGreaterThanEqual}},
    {ONE_BOOL, {A_POINTER, THE_PREVIOUS_TYPE}, {SpvOpPtrEqual, SpvOpPtrNotEqual}},
    {ONE_INT, {A_POINTER, THE_PREVIOUS_TYPE}, {SpvOpPtrDiff}},

    // Constants and control flow
    {ONE_BOOL, {END_OF_OPERANDS}, {
        SpvOpConstantTrue, SpvOpConstantFalse, SpvOpSpecConstantTrue, SpvOpSpecConstantFalse, SpvOpIsHelperInvocationEXT}},
    {ONE_NUMBER, {END_OF_OPERANDS}, {SpvOpConstant, SpvOpSpecConstant}},
    {NO_RESULT, {ONE_BOOL}, {SpvOpBranchConditional, SpvOpAssumeTrueKHR}},
    {NO_RESULT, {ONE_INT}, {SpvOpSwitch}},
    {NO_RESULT, {ONE_INT}, {SpvOpEmitStreamVertex, SpvOpEndStreamPrimitive}},
    {NO_RESULT, {ONE_INT, ONE_INT, ONE_INT, A_POINTER}, {SpvOpEmitMeshTasksEXT, SpvOpSetMeshOutputsEXT}},

    // Atomics and barriers
    {ONE_NUMBER, {POINTER_TO_RESULT, SCOPE, SEMANTICS, SAME}, {SpvOpAtomicLoad, SpvOpAtomicExchange}},
    {ONE_INT, {POINTER_TO_RESULT, SCOPE, SEMANTICS, SAME}, {
        SpvOpAtomicIIncrement, SpvOpAtomicIDecrement, SpvOpAtomicIAdd, SpvOpAtomicISub, SpvOpAtomicSMin, SpvOpAtomicUMin,
        SpvOpAtomicSMax, SpvOpAtomicUMax, SpvOpAtomicAnd, SpvOpAtomicOr, SpvOpAtomicXor}},
    {FLOATS, {POINTER_TO_RESULT, SCOPE, SEMANTICS, SAME}, {SpvOpAtomicFAddEXT, SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT}},
    {ONE_NUMBER, {POINTER_TO_RESULT, SCOPE, SEMANTICS, SEMANTICS, SAME, SAME}, {
        SpvOpAtomicCompareExchange, SpvOpAtomicCompareExchangeWeak}},
    {NO_RESULT, {A_POINTER, SCOPE, SEMANTICS, ONE_NUMBER}, {SpvOpAtomicStore}},
    {NO_RESULT, {SCOPE, SCOPE, SEMANTICS}, {SpvOpControlBarrier, SpvOpMemoryBarrier}},

    // Subgroups
    {ONE_BOOL, {SCOPE, ONE_BOOL}, {
        SpvOpGroupNonUniformElect, SpvOpGroupNonUniformAll, SpvOpGroupNonUniformAny, SpvOpGroupAll, SpvOpGroupAny}},
    {ONE_BOOL, {ONE_BOOL}, {
        SpvOpSubgroupAllKHR, SpvOpSubgroupAnyKHR, SpvOpGroupNonUniformQuadAllKHR, SpvOpGroupNonUniformQuadAnyKHR}},
    {ONE_BOOL, {SCOPE, SCALARS}, {SpvOpGroupNonUniformAllEqual}},
    {ONE_BOOL, {SCALARS}, {SpvOpSubgroupAllEqualKHR}},
    {SCALARS, {SCOPE, SAME, ONE_INT, ONE_INT}, {
        SpvOpGroupNonUniformBroadcast, SpvOpGroupNonUniformBroadcastFirst, SpvOpGroupNonUniformShuffle,
        SpvOpGroupNonUniformShuffleXor, SpvOpGroupNonUniformShuffleUp, SpvOpGroupNonUniformShuffleDown,
        SpvOpGroupNonUniformQuadBroadcast, SpvOpGroupNonUniformQuadSwap, SpvOpGroupNonUniformRotateKHR}},
    {SCALARS, {SCOPE, SAME, INTS}, {SpvOpGroupBroadcast}},
    {SCALARS, {SAME, ONE_INT}, {SpvOpSubgroupFirstInvocationKHR, SpvOpSubgroupReadInvocationKHR}},
    {FOUR_INTS, {SCOPE, ONE_BOOL}, {SpvOpGroupNonUniformBallot}},
    {FOUR_INTS, {ONE_BOOL}, {SpvOpSubgroupBallotKHR}},
    {FOUR_INTS, {SCALARS}, {SpvOpGroupNonUniformPartitionEXT}},
    {ONE_BOOL, {SCOPE, FOUR_INTS, ONE_INT}, {SpvOpGroupNonUniformInverseBallot, SpvOpGroupNonUniformBallotBitExtract}},
    {ONE_INT, {SCOPE, FOUR_INTS}, {SpvOpGroupNonUniformBallotFindLSB, SpvOpGroupNonUniformBallotFindMSB}},
    {ONE_INT, {SCOPE, LITERAL, FOUR_INTS}, {SpvOpGroupNonUniformBallotBitCount}},
    // The last operand of these is the size of a cluster, or the ballot of a partition.
    {INTS, {SCOPE, LITERAL, SAME, INTS}, {
        SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformIMul, SpvOpGroupNonUniformSMin, SpvOpGroupNonUniformUMin,
        SpvOpGroupNonUniformSMax, SpvOpGroupNonUniformUMax, SpvOpGroupNonUniformBitwiseAnd,
        SpvOpGroupNonUniformBitwiseOr, SpvOpGroupNonUniformBitwiseXor, SpvOpGroupIAdd, SpvOpGroupUMin, SpvOpGroupSMin,
        SpvOpGroupUMax, SpvOpGroupSMax, SpvOpGroupIMulKHR, SpvOpGroupBitwiseAndKHR, SpvOpGroupBitwiseOrKHR,
        SpvOpGroupBitwiseXorKHR, SpvOpGroupIAddNonUniformAMD, SpvOpGroupUMinNonUniformAMD, SpvOpGroupSMinNonUniformAMD,
        SpvOpGroupUMaxNonUniformAMD, SpvOpGroupSMaxNonUniformAMD}},
    {FLOATS, {SCOPE, LITERAL, SAME, INTS}, {
        SpvOpGroupNonUniformFAdd, SpvOpGroupNonUniformFMul, SpvOpGroupNonUniformFMin, SpvOpGroupNonUniformFMax,
        SpvOpGroupFAdd, SpvOpGroupFMin, SpvOpGroupFMax, SpvOpGroupFMulKHR, SpvOpGroupFAddNonUniformAMD,
        SpvOpGroupFMinNonUniformAMD, SpvOpGroupFMaxNonUniformAMD}},
    {BOOLS, {SCOPE, LITERAL, SAME, INTS}, {
        SpvOpGroupNonUniformLogicalAnd, SpvOpGroupNonUniformLogicalOr, SpvOpGroupNonUniformLogicalXor,
        SpvOpGroupLogicalAndKHR, SpvOpGroupLogicalOrKHR, SpvOpGroupLogicalXorKHR}},

    // Ray queries
    {NO_RESULT, {A_RAY_QUERY, AN_ACCELERATION_STRUCTURE, ONE_INT, ONE_INT, THREE_FLOATS, ONE_FLOAT, THREE_FLOATS, ONE_FLOAT}, {
        SpvOpRayQueryInitializeKHR}},
    {NO_RESULT, {A_RAY_QUERY, ONE_FLOAT}, {
        SpvOpRayQueryTerminateKHR, SpvOpRayQueryConfirmIntersectionKHR, SpvOpRayQueryGenerateIntersectionKHR}},
    {ONE_BOOL, {A_RAY_QUERY, ONE_INT}, {
        SpvOpRayQueryProceedKHR, SpvOpRayQueryGetIntersectionFrontFaceKHR,
        SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR}},
    {ONE_INT, {A_RAY_QUERY, ONE_INT}, {
        SpvOpRayQueryGetRayFlagsKHR, SpvOpRayQueryGetIntersectionTypeKHR, SpvOpRayQueryGetIntersectionInstanceIdKHR,
        SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR, SpvOpRayQueryGetIntersectionGeometryIndexKHR,
        SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
        SpvOpRayQueryGetIntersectionPrimitiveIndexKHR}},
    {ONE_FLOAT, {A_RAY_QUERY, ONE_INT}, {SpvOpRayQueryGetRayTMinKHR, SpvOpRayQueryGetIntersectionTKHR}},
    {TWO_FLOATS, {A_RAY_QUERY, ONE_INT}, {SpvOpRayQueryGetIntersectionBarycentricsKHR}},
    {THREE_FLOATS, {A_RAY_QUERY, ONE_INT}, {
        SpvOpRayQueryGetWorldRayDirectionKHR, SpvOpRayQueryGetWorldRayOriginKHR,
        SpvOpRayQueryGetIntersectionObjectRayDirectionKHR, SpvOpRayQueryGetIntersectionObjectRayOriginKHR}},
    {ANYTHING, {A_RAY_QUERY, ONE_INT}, {
        SpvOpRayQueryGetIntersectionObjectToWorldKHR, SpvOpRayQueryGetIntersectionWorldToObjectKHR}},

    // Others
    {NO_RESULT, {ANYTHING, ONE_INT}, {SpvOpTypeArray}},
    {ONE_INT, {A_POINTER}, {SpvOpArrayLength}},
    {ONE_BOOL, {ONE_INT}, {SpvOpImageSparseTexelsResident}},
    {ANYTHING, {A_POINTER, ONE_INT, ONE_INT}, {SpvOpCooperativeMatrixLoadKHR}},
    {NO_RESULT, {A_POINTER, ANYTHING, ONE_INT, ONE_INT}, {SpvOpCooperativeMatrixStoreKHR}},
    {A_POINTER, {A_POINTER, ONE_INT, ONE_INT, ONE_INT}, {SpvOpRawAccessChainNV}},
};

// The instructions of GLSL.std.450.
static const Signature glsl_signatures[] = {
    {FLOATS, {SAME}, {
        GlslRound, GlslRoundEven, GlslTrunc, GlslFAbs, GlslFSign, GlslFloor, GlslCeil, GlslFract, GlslRadians,
        GlslDegrees, GlslSin, GlslCos, GlslTan, GlslAsin, GlslAcos, GlslAtan, GlslSinh, GlslCosh, GlslTanh, GlslAsinh,
        GlslAcosh, GlslAtanh, GlslExp, GlslLog, GlslExp2, GlslLog2, GlslSqrt, GlslInverseSqrt, GlslNormalize}},
    {FLOATS, {SAME, SAME, SAME}, {
        GlslAtan2, GlslPow, GlslFMin, GlslFMax, GlslFClamp, GlslNMin, GlslNMax, GlslNClamp, GlslFMix, GlslStep,
        GlslSmoothStep, GlslFma, GlslFaceForward, GlslReflect}},
    {INTS, {SAME, SAME, SAME}, {GlslSAbs, GlslSSign, GlslUMin, GlslSMin, GlslUMax, GlslSMax, GlslUClamp, GlslSClamp}},
    {INTS, {AS_MANY_INTS}, {GlslFindILsb, GlslFindSMsb, GlslFindUMsb}},
    {FLOATS, {SAME, AS_MANY_INTS}, {GlslLdexp}},
    {FLOATS, {SAME, POINTER_TO_RESULT}, {GlslModf}},
    {FLOATS, {SAME, A_POINTER}, {GlslFrexp}},
    {ONE_FLOAT, {VECTOR_OF_RESULT, THE_PREVIOUS_TYPE}, {GlslLength, GlslDistance}},
    {THREE_FLOATS, {SAME, SAME}, {GlslCross}},
    {FLOATS, {SAME, SAME, ONE_FLOAT}, {GlslRefract}},
    {INT_32, {FOUR_FLOATS}, {GlslPackSnorm4x8, GlslPackUnorm4x8}},
    {INT_32, {TWO_FLOATS}, {GlslPackSnorm2x16, GlslPackUnorm2x16, GlslPackHalf2x16}},
    {FOUR_FLOATS, {INT_32}, {GlslUnpackSnorm4x8, GlslUnpackUnorm4x8}},
    {TWO_FLOATS, {INT_32}, {GlslUnpackSnorm2x16, GlslUnpackUnorm2x16, GlslUnpackHalf2x16}},
    {ONE_FLOAT, {TWO_INTS}, {GlslPackDouble2x32}},
    {TWO_INTS, {ONE_FLOAT}, {GlslUnpackDouble2x32}},
    {FLOATS, {POINTER_TO_RESULT, ONE_INT}, {GlslInterpolateAtCentroid, GlslInterpolateAtSample}},
    {FLOATS, {POINTER_TO_RESULT, TWO_FLOATS}, {GlslInterpolateAtOffset}},
};
// clang-format on

// The wants that are a kind of component and a range of counts. A range of zeros stands for the result's count.
static const struct {
    ValueKind kinds;
    uint8_t least, most;
} component_wants[] = {
    [ONE_BOOL] = {VALUE_BOOL, 1, 1},
    [ONE_INT] = {VALUE_INT, 1, 1},
    [ONE_FLOAT] = {VALUE_FLOAT, 1, 1},
    [ONE_NUMBER] = {VALUE_NUMBER, 1, 1},
    [BOOLS] = {VALUE_BOOL, 1, MOST_COMPONENTS},
    [INTS] = {VALUE_INT, 1, MOST_COMPONENTS},
    [FLOATS] = {VALUE_FLOAT, 1, MOST_COMPONENTS},
    [SCALARS] = {VALUE_SCALAR, 1, MOST_COMPONENTS},
    [TWO_INTS] = {VALUE_INT, 2, 2},
    [FOUR_INTS] = {VALUE_INT, 4, 4},
    [TWO_FLOATS] = {VALUE_FLOAT, 2, 2},
    [THREE_FLOATS] = {VALUE_FLOAT, 3, 3},
    [FOUR_FLOATS] = {VALUE_FLOAT, 4, 4},
    [AS_MANY_INTS] = {VALUE_INT, 0, 0},
    [AS_MANY_FLOATS] = {VALUE_FLOAT, 0, 0},
    [AS_MANY_NUMBERS] = {VALUE_NUMBER, 0, 0},
};

static void check_components(Validator *v, uint32_t index, Want want) {
    const ValueType *type = validate_operand(v, index);
    ValueKind kinds = component_wants[want].kinds;
    uint32_t least = component_wants[want].least, most = component_wants[want].most;
    // Arithmetic and conversions also work on each element of a cooperative matrix.
    bool has_fixed_count = most && least == most;
    if (v->result && v->result->kind == VALUE_COOPERATIVE_MATRIX && !has_fixed_count) {
        validate_require(v, type->kind == VALUE_COOPERATIVE_MATRIX && type->scalar->kind & kinds, index,
                         kinds == VALUE_FLOAT ? "a cooperative matrix of floats" : "a cooperative matrix of integers");
        return;
    }
    if (!most)
        least = most = validate_components(validate_operand(v, VALIDATE_RESULT));
    validate_require_components(v, index, kinds, least, most);
}

static void check(Validator *v, uint32_t index, Want want) {
    if (want == ANYTHING)
        return;
    const ValueType *type = validate_operand(v, index);
    switch (want) {
    case INT_32:
        validate_require(v, type->kind == VALUE_INT && type->width == 32, index, "an integer of 32 bits");
        break;
    case THE_RESULT_TYPE: validate_require_type(v, index, v->result); break;
    case THE_PREVIOUS_TYPE: validate_require_type(v, index, validate_operand(v, index - 1)); break;
    case VECTOR_OF_RESULT:
        validate_require(
            v, validate_components(type) && validate_match(type->scalar, validate_operand(v, VALIDATE_RESULT)), index,
            "a vector of the result's type");
        break;
    case POINTER_TO_RESULT:
        validate_require(v, validate_match(validate_target(v, index), validate_operand(v, VALIDATE_RESULT)), index,
                         "a pointer to the result's type");
        break;
    case A_POINTER: validate_require(v, type->kind == VALUE_POINTER, index, "a pointer"); break;
    case A_PHYSICAL_POINTER: validate_require(v, validate_is_physical(type), index, "a physical pointer"); break;
    case A_RAY_QUERY:
        validate_require(v, validate_target(v, index)->kind == VALUE_RAY_QUERY, index, "a pointer to a ray query");
        break;
    case AN_ACCELERATION_STRUCTURE:
        validate_require(v, type->kind == VALUE_ACCELERATION_STRUCTURE, index, "an acceleration structure");
        break;
    default: check_components(v, index, want);
    }
}

// An unknown type, such as the target of an untyped pointer, excuses only its own operand.
static void check_signature(Validator *v, const Signature *signature) {
    if (!signature)
        return;
    check(v, VALIDATE_RESULT, signature->result);
    for (uint32_t i = 0; i < v->inst.operand_count && i < MOST_OPERANDS && signature->operands[i]; i++) {
        v->met_unknown = false;
        check(v, i, signature->operands[i]);
    }
}

static IdTable index_by_opcode(Arena *arena, const Signature *signatures, size_t count, uint32_t bound) {
    IdTable table = id_table_create(arena, bound);
    for (const Signature *signature = signatures; signature < signatures + count; signature++)
        for (size_t i = 0; i < MOST_OPCODES && signature->opcodes[i]; i++)
            id_table_set(arena, &table, signature->opcodes[i], (void *)signature);
    return table;
}

void validate_index_signatures(Validator *v) {
    enum { CORE_BOUND = 1 << 13, GLSL_BOUND = GlslNClamp + 1 };
    v->core_signatures = index_by_opcode(v->arena, core_signatures, COUNT_OF(core_signatures), CORE_BOUND);
    v->glsl_signatures = index_by_opcode(v->arena, glsl_signatures, COUNT_OF(glsl_signatures), GLSL_BOUND);
}

void validate_signature(Validator *v) {
    check_signature(v, id_table_get(&v->core_signatures, v->inst.opcode));
}

void validate_glsl_signature(Validator *v, uint32_t instruction) {
    check_signature(v, id_table_get(&v->glsl_signatures, instruction));
}
