/* Reductions and scans.
 *
 * Metal reduces values of up to 32 bits over a SIMD-group or a quad, and scans sums and products. All else is built on
 * one inclusive scan by pointer jumping: each lane knows the nearest active lane below it, takes in that lane's value,
 * and inherits its link. It ends in a logarithmic number of rounds and never reads an inactive lane's value. Clusters
 * and partitions only change which lanes are linked. */
#include "feature/subgroup/subgroup.h"
#include <math.h>

typedef enum Combination { SUM, PRODUCT, MIN, MAX, AND, OR, XOR } Combination;
typedef enum Sign { AS_GIVEN, SIGNED, UNSIGNED } Sign;

static const char *const combination_names[] = {"sum", "product", "min", "max", "and", "or", "xor"};

/* The same operation in core SPIR-V, in SPV_KHR_uniform_group_instructions and in SPV_AMD_shader_ballot. */
static const struct Operation {
    uint16_t ops[3];
    uint8_t combination, sign;
} operations[] = {
    {{SpvOpGroupNonUniformIAdd, SpvOpGroupIAdd, SpvOpGroupIAddNonUniformAMD}, SUM, AS_GIVEN},
    {{SpvOpGroupNonUniformFAdd, SpvOpGroupFAdd, SpvOpGroupFAddNonUniformAMD}, SUM, AS_GIVEN},
    {{SpvOpGroupNonUniformIMul, SpvOpGroupIMulKHR}, PRODUCT, AS_GIVEN},
    {{SpvOpGroupNonUniformFMul, SpvOpGroupFMulKHR}, PRODUCT, AS_GIVEN},
    {{SpvOpGroupNonUniformSMin, SpvOpGroupSMin, SpvOpGroupSMinNonUniformAMD}, MIN, SIGNED},
    {{SpvOpGroupNonUniformUMin, SpvOpGroupUMin, SpvOpGroupUMinNonUniformAMD}, MIN, UNSIGNED},
    {{SpvOpGroupNonUniformFMin, SpvOpGroupFMin, SpvOpGroupFMinNonUniformAMD}, MIN, AS_GIVEN},
    {{SpvOpGroupNonUniformSMax, SpvOpGroupSMax, SpvOpGroupSMaxNonUniformAMD}, MAX, SIGNED},
    {{SpvOpGroupNonUniformUMax, SpvOpGroupUMax, SpvOpGroupUMaxNonUniformAMD}, MAX, UNSIGNED},
    {{SpvOpGroupNonUniformFMax, SpvOpGroupFMax, SpvOpGroupFMaxNonUniformAMD}, MAX, AS_GIVEN},
    {{SpvOpGroupNonUniformBitwiseAnd, SpvOpGroupBitwiseAndKHR}, AND, AS_GIVEN},
    {{SpvOpGroupNonUniformBitwiseOr, SpvOpGroupBitwiseOrKHR}, OR, AS_GIVEN},
    {{SpvOpGroupNonUniformBitwiseXor, SpvOpGroupBitwiseXorKHR}, XOR, AS_GIVEN},
    {{SpvOpGroupNonUniformLogicalAnd, SpvOpGroupLogicalAndKHR}, AND, AS_GIVEN},
    {{SpvOpGroupNonUniformLogicalOr, SpvOpGroupLogicalOrKHR}, OR, AS_GIVEN},
    {{SpvOpGroupNonUniformLogicalXor, SpvOpGroupLogicalXorKHR}, XOR, AS_GIVEN},
};

typedef struct Reduction {
    Combination combination;
    SpvGroupOperation kind;
    uint32_t cluster_size; /* 0 for the whole subgroup */
    IrInst *value;
    IrInst *partition; /* the ballot of the lanes that this one is combined with; null for all */
} Reduction;

static const struct Operation *find_operation(uint32_t op) {
    for (const struct Operation *row = operations; row < operations + COUNT_OF(operations); row++) {
        if (op == row->ops[0] || op == row->ops[1] || op == row->ops[2])
            return row;
    }
    return NULL;
}

static IrInst *identity(Shader *shader, Combination combination, const IrType *type) {
    if (type->scalar->kind == IR_TYPE_FLOAT) {
        float bound = combination == MIN ? INFINITY : -INFINITY;
        return ir_float(shader, type, combination >= MIN ? bound : (float)(combination == PRODUCT));
    }
    uint64_t ones = UINT64_MAX >> (64 - type->bits);
    uint64_t highest = type->is_signed ? ones >> 1 : ones;
    const uint64_t values[] = {[PRODUCT] = 1, [MIN] = highest, [MAX] = ones - highest, [AND] = ones, [XOR] = 0};
    return ir_constant(shader, type, values[combination]);
}

static IrInst *combine(IrBuilder *b, Combination combination, IrInst *lower, IrInst *upper) {
    static const uint16_t integer_ops[] = {[SUM] = SpvOpIAdd,
                                           [PRODUCT] = SpvOpIMul,
                                           [AND] = SpvOpBitwiseAnd,
                                           [OR] = SpvOpBitwiseOr,
                                           [XOR] = SpvOpBitwiseXor};
    const IrType *type = lower->type;
    bool is_float = type->scalar->kind == IR_TYPE_FLOAT;
    if ((combination == MIN || combination == MAX) && ir_is_double(type))
        return ir_build(b, IR_GLSL + (combination == MIN ? GlslNMin : GlslNMax), type, IR_ARGS(lower, upper));
    if ((combination == MIN || combination == MAX) && type->bits == 64) { /* Metal's functions would need MSL 2.3 */
        IrInst *keeps =
            ir_binary(b, ir_basic(b->shader, IR_BOOL, type->count), lower, combination == MIN ? IR_LT : IR_GT, upper);
        return ir_build(b, SpvOpSelect, type, IR_ARGS(keeps, lower, upper));
    }
    if (combination == MIN)
        return ir_metal(b, type, METAL(is_float ? "fmin($*)" : "min($*)"), IR_ARGS(lower, upper));
    if (combination == MAX)
        return ir_metal(b, type, METAL(is_float ? "fmax($*)" : "max($*)"), IR_ARGS(lower, upper));
    uint32_t float_op = combination == SUM ? SpvOpFAdd : SpvOpFMul;
    return ir_build(b, is_float ? float_op : integer_ops[combination], type, IR_ARGS(lower, upper));
}

/* The lane to shuffle from: lanes without a link read their own value. */
static IrInst *source_lane(IrBuilder *b, IrInst *link) {
    return ir_metal(b, link->type, METAL("min($*)"), IR_ARGS(link, subgroup_lane(b)));
}

static IrFunction *build_scan(Shader *shader, IrFunction *caller, Combination combination, const IrType *type) {
    const char *name = arena_format(&shader->arena, "scan_%s_%s", combination_names[combination], type->name);
    IrFunction *function = ir_add_function(shader, caller, name, type);
    IrInst *value = ir_add_parameter(shader, function, type, "value");
    IrInst *previous = ir_add_parameter(shader, function, ir_basic(shader, IR_UINT, 1), "previous_lane");
    IrBuilder top = ir_at_end(shader, &function->body);
    IrInst *total = ir_local(&top, type, "total", value);
    IrInst *link = ir_local(&top, previous->type, "link", previous);
    IrInst *loop = ir_loop(&top);

    IrBuilder body = ir_at_end(shader, &loop->regions[0]);
    IrInst *any_linked = subgroup_vote(&body, false, subgroup_is_lane(&body, ir_load(&body, link)));
    IrBuilder done = ir_at_end(shader, &ir_if(&body, ir_unary(&body, IR_LOGICAL_NOT, any_linked))->regions[0]);
    ir_jump(&done, IR_BREAK, loop);
    IrInst *source = source_lane(&body, ir_load(&body, link));
    IrInst *lower_total = subgroup_shuffle(&body, ir_load(&body, total), source);
    IrInst *lower_link = subgroup_shuffle(&body, ir_load(&body, link), source);
    source->name = "source";
    lower_total->name = "lower_total";
    lower_link->name = "lower_link";
    IrBuilder step = ir_at_end(shader, &ir_if(&body, subgroup_is_lane(&body, ir_load(&body, link)))->regions[0]);
    ir_store(&step, total, combine(&step, combination, lower_total, ir_load(&step, total)));
    ir_store(&step, link, lower_link);

    ir_return(&top, ir_load(&top, total));
    return function;
}

static IrInst *among(IrBuilder *b, IrInst *active, IrInst *first, IrInst *end) {
    return ir_binary(b, active->type, active, IR_AND, subgroup_lane_range(b, first, end));
}

static IrInst *emit_by_scan(IrBuilder *b, const Reduction *reduction, IrFunction *scan) {
    Shader *shader = b->shader;
    IrInst *lane = subgroup_lane(b);
    IrInst *active = subgroup_ballot(b, ir_bool(shader, true));
    if (reduction->partition)
        active = ir_binary(b, active->type, active, IR_AND, reduction->partition);
    IrInst *first = ir_uint(shader, 0);
    if (reduction->cluster_size)
        first = ir_binary(b, lane->type, lane, IR_AND, ir_uint(shader, ~(reduction->cluster_size - 1)));
    IrInst *previous = subgroup_last_lane(b, among(b, active, first, lane));
    IrInst *total = ir_call(b, scan, IR_ARGS(reduction->value, previous));
    if (reduction->kind == SpvGroupOperationInclusiveScan)
        return total;
    if (reduction->kind == SpvGroupOperationExclusiveScan) {
        IrInst *below = subgroup_shuffle(b, total, source_lane(b, previous));
        return ir_ternary(b, subgroup_is_lane(b, previous), below,
                          identity(shader, reduction->combination, total->type));
    }
    IrInst *end = reduction->cluster_size
                      ? ir_binary(b, lane->type, first, IR_ADD, ir_uint(shader, reduction->cluster_size))
                      : subgroup_size(b);
    return subgroup_shuffle(b, total, subgroup_last_lane(b, among(b, active, first, end)));
}

/* Null where Metal has no function for it. */
static IrInst *emit_native(IrBuilder *b, const Reduction *reduction) {
    bool in_quad = subgroup_is_quad(b->shader) || reduction->cluster_size == 4;
    const char *name = combination_names[reduction->combination];
    if (reduction->value->type->bits == 64 || reduction->partition ||
        (reduction->cluster_size && reduction->cluster_size != 4))
        return NULL;
    if (reduction->kind == SpvGroupOperationInclusiveScan || reduction->kind == SpvGroupOperationExclusiveScan) {
        if (reduction->combination > PRODUCT)
            return NULL;
        bool inclusive = reduction->kind == SpvGroupOperationInclusiveScan;
        name = arena_format(&b->shader->arena, "prefix_%s_%s", inclusive ? "inclusive" : "exclusive", name);
    }
    return subgroup_call(b, in_quad, SUBGROUP_REDUCTION, name, reduction->value, NULL);
}

static Reduction read_reduction(IrBuilder *b, const IrInst *inst, const struct Operation *operation) {
    Shader *shader = b->shader;
    Reduction reduction = {.combination = operation->combination,
                           .kind = ir_literal(shader, inst, 1),
                           .value = ir_number_operand(shader, inst, 2)};
    if (reduction.kind >= SpvGroupOperationPartitionedReduceEXT &&
        reduction.kind <= SpvGroupOperationPartitionedExclusiveScanEXT) {
        reduction.kind -= SpvGroupOperationPartitionedReduceEXT - SpvGroupOperationReduce;
        reduction.partition = ir_operand_as(b, inst, 3, IR_UINT, 4);
    }
    ir_expect(shader, inst, reduction.kind <= SpvGroupOperationClusteredReduce, "an unknown group operation");
    if (reduction.kind == SpvGroupOperationClusteredReduce) {
        uint32_t size = reduction.cluster_size = ir_literal(shader, inst, 3);
        ir_expect(shader, inst, size && !(size & (size - 1)), "a cluster size that is no power of two");
    }
    const IrType *type = reduction.value->type;
    ir_expect(shader, inst, type->scalar->kind != IR_TYPE_FLOAT || (reduction.combination < AND && !operation->sign),
              "a floating-point operand");
    if (type->scalar->kind == IR_TYPE_BOOL)
        reduction.value = ir_convert_components(b, IR_USHORT, reduction.value);
    else if (type->scalar == ir_basic(shader, IR_BFLOAT, 1))
        reduction.value = ir_convert_components(b, IR_FLOAT, reduction.value);
    else if (operation->sign != AS_GIVEN)
        reduction.value = ir_convert(b, ir_with_sign(shader, type, operation->sign == SIGNED), reduction.value);
    return reduction;
}

IrInst *subgroup_arithmetic(IrBuilder *b, const IrInst *inst, IrFunction *function, Map *generated) {
    Shader *shader = b->shader;
    const struct Operation *operation = find_operation(inst->op);
    if (!operation)
        return NULL;
    Reduction reduction = read_reduction(b, inst, operation);
    const IrType *type = reduction.value->type;
    if (shader->options->emulate_subgroups || reduction.cluster_size == 1) {
        bool is_empty = reduction.kind == SpvGroupOperationExclusiveScan;
        return is_empty ? identity(shader, reduction.combination, type) : reduction.value;
    }
    IrInst *result = emit_native(b, &reduction);
    if (result)
        return result;
    MapKey key = map_key(type, reduction.combination);
    if (!map_get(generated, key))
        map_set(&shader->arena, generated, key, build_scan(shader, function, reduction.combination, type));
    return emit_by_scan(b, &reduction, map_get(generated, key));
}
