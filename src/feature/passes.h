/* The passes of this phase. passes.c has their order and their contracts. */
#ifndef FEATURE_PASSES_H
#define FEATURE_PASSES_H

#include "ir/build.h"
#include "ir/pass.h"

extern const IrPhase feature_phase;

void feature_raw_access_chains(Shader *shader);
void feature_robust_access(Shader *shader);
void feature_buffer_ranges(Shader *shader);
void feature_image_atomics(Shader *shader);
void feature_locked_atomics(Shader *shader);
void feature_images(Shader *shader);
void feature_helper_invocation(Shader *shader);
void feature_square_quads(Shader *shader);
void feature_compute_derivatives(Shader *shader);
void feature_subgroups(Shader *shader);
void feature_loop_break_guards(Shader *shader);
void feature_hit_group_offsets(Shader *shader);
void feature_ray_queries(Shader *shader);
void feature_debug_printf(Shader *shader);

/* ray_queries.c: the query that an instruction works on. */
IrInst *feature_query_operand(Shader *shader, const IrInst *inst);

#endif
