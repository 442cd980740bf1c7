/* The parts of the `subgroups` pass. A subgroup is a SIMD-group; on iOS by default a quad; and under emulation one
 * invocation. A ballot is a uint4 of which Metal's 64 lanes at most fill two components. */
#ifndef FEATURE_SUBGROUP_SUBGROUP_H
#define FEATURE_SUBGROUP_SUBGROUP_H

#include "ir/operands.h"

static inline bool subgroup_is_quad(const Shader *shader) {
    return shader->options->ios && !shader->options->ios_use_simdgroup_functions;
}

/* Metal's functions, by the version that has them. */
typedef enum SubgroupTier { SUBGROUP_SHUFFLE, SUBGROUP_VOTE, SUBGROUP_REDUCTION } SubgroupTier;

/* ---- lanes.c */

IrInst *subgroup_size(IrBuilder *b);
IrInst *subgroup_lane(IrBuilder *b);
/* The ballot of the lanes from `first` up to `end`. */
IrInst *subgroup_lane_range(IrBuilder *b, IrInst *first, IrInst *end);
IrInst *subgroup_last_lane(IrBuilder *b, IrInst *ballot); /* ~0u for none */
IrInst *subgroup_is_lane(IrBuilder *b, IrInst *lane);     /* whether it is not ~0u */
/* One bool for all components. */
IrInst *subgroup_are_equal(IrBuilder *b, IrInst *left, IrInst *right);
IrInst *subgroup_ballot(IrBuilder *b, IrInst *predicate);
IrInst *subgroup_vote(IrBuilder *b, bool needs_all, IrInst *predicate);
IrInst *subgroup_vote_within(IrBuilder *b, bool in_quad, bool needs_all, IrInst *predicate);
/* Calls simd_NAME or quad_NAME. Types that Metal cannot exchange travel as others. `argument` may be null. */
IrInst *subgroup_call(IrBuilder *b, bool in_quad, SubgroupTier tier, const char *name, IrInst *value, IrInst *argument);
IrInst *subgroup_shuffle(IrBuilder *b, IrInst *value, IrInst *lane);
/* Computes the five mask built-ins, which Metal lacks. */
void subgroup_replace_masks(Shader *shader);

/* ---- uniform.c */

/* Whether all lanes are known to have the same value. */
bool subgroup_is_uniform(const Shader *shader, const IrInst *value);

/* ---- arithmetic.c and partition.c. Both build in `function`, and keep the functions that they add in `generated`. */

/* The value of a reduction or a scan, or null for any other instruction. */
IrInst *subgroup_arithmetic(IrBuilder *b, const IrInst *inst, IrFunction *function, Map *generated);
/* The ballot of the lanes that have the same value as this one. */
IrInst *subgroup_partition(IrBuilder *b, IrInst *value, IrFunction *function, Map *generated);

#endif
