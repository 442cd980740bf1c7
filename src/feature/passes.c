/* The `feature` phase translates images, subgroups, ray queries and their like, one feature to a pass.
 *
 * It writes function bodies, and asks for built-in inputs and for companions (resource/requests.h). Afterwards no
 * instruction of these features is left. */
#include "feature/passes.h"
#include "ir/operands.h"

static bool wants_robust_access(const Shader *shader) {
    return shader->options->robust_buffer_access;
}

static bool wants_locks(const Shader *shader) {
    return shader->options->emulate_64_bit_atomics && ir_uses_class(shader, SPIRV_CLASS_ATOMIC);
}

static bool has_square_quads(const Shader *shader) {
    return shader->workgroup_size && ir_mode(shader, SpvExecutionModeDerivativeGroupQuadsKHR);
}

static bool has_compute_derivatives(const Shader *shader) {
    return ir_uses_class(shader, SPIRV_CLASS_DERIVATIVE) && !ir_in_stage(shader, SpvExecutionModelFragment);
}

static bool wants_guarded_breaks(const Shader *shader) {
    return shader->options->guard_loop_breaks && !shader->options->emulate_subgroups &&
           ir_uses_classes(shader, CLASS(NON_UNIFORM) | CLASS(GROUP));
}

static bool has_ray_queries(const Shader *shader) {
    return ir_uses_class(shader, SPIRV_CLASS_RESERVED) &&
           spirv_has_capability(shader->module, SpvCapabilityRayQueryKHR);
}

// clang-format off
static const IrPass passes[] = {
    {"raw_access_chains", feature_raw_access_chains, .ops = {SpvOpRawAccessChainNV},
     .needs = FACT(TYPED) | FACT(RESOURCES), .gives = FACT(NO_RAW_CHAINS)},
    {"robust_access", feature_robust_access, .when = wants_robust_access,
     .needs = FACT(TYPED) | FACT(NO_RAW_CHAINS) | FACT(IMAGE_TYPES), .gives = FACT(INDICES_CLAMPED)},
    {"buffer_ranges", feature_buffer_ranges, .when = wants_robust_access,
     .needs = FACT(INDICES_CLAMPED), .gives = FACT(RANGES_CHECKED)},
    /* The next two check the accesses that they build, which must not be checked again. */
    {"image_atomics", feature_image_atomics, .ops = {SpvOpImageTexelPointer},
     .needs = FACT(TYPED) | FACT(RANGES_CHECKED), .gives = FACT(NO_TEXEL_POINTERS)},
    {"images", feature_images, .classes = CLASS(IMAGE),
     .needs = FACT(TYPED) | FACT(RANGES_CHECKED) | FACT(NO_TEXEL_POINTERS), .gives = FACT(NO_IMAGE_OPS),
     .breaks = FACT(NO_COMPUTE_DERIVATIVES)},
    {"locked_atomics", feature_locked_atomics, .when = wants_locks,
     .needs = FACT(TYPED) | FACT(RANGES_CHECKED) | FACT(NO_TEXEL_POINTERS)},
    {"helper_invocation", feature_helper_invocation, .variables = IR_RARE_HELPER_INPUT,
     .needs = FACT(TYPED), .gives = FACT(NO_HELPER_INPUT)},
    {"square_quads", feature_square_quads, .when = has_square_quads,
     .needs = FACT(TYPED), .gives = FACT(QUADS_IN_ORDER)},
    {"compute_derivatives", feature_compute_derivatives, .when = has_compute_derivatives,
     .needs = FACT(TYPED) | FACT(QUADS_IN_ORDER), .gives = FACT(NO_COMPUTE_DERIVATIVES), .breaks = FACT(NO_SUBGROUP_OPS)},
    {"subgroups", feature_subgroups, .classes = CLASS(NON_UNIFORM) | CLASS(GROUP), .variables = IR_RARE_SUBGROUP_MASK,
     .needs = FACT(TYPED), .gives = FACT(NO_SUBGROUP_OPS)},
    {"loop_break_guards", feature_loop_break_guards, .when = wants_guarded_breaks, .needs = FACT(NO_SUBGROUP_OPS)},
    {"hit_group_offsets", feature_hit_group_offsets,
     .ops = {SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR},
     .needs = FACT(TYPED), .breaks = FACT(NO_RAY_OPS)},
    {"ray_queries", feature_ray_queries, .when = has_ray_queries, .needs = FACT(TYPED), .gives = FACT(NO_RAY_OPS)},
    {"debug_printf", feature_debug_printf, .ops = {IR_DEBUG_PRINTF},
     .needs = FACT(TYPED), .gives = FACT(NO_DEBUG_PRINTF)},
};
// clang-format on

static bool run_feature_phase(Shader *shader) {
    return ir_run_passes(shader, passes, COUNT_OF(passes));
}

const IrPhase feature_phase = {"feature", passes, COUNT_OF(passes), run_feature_phase,
                               .ensures = FACT(NO_TEXEL_POINTERS) | FACT(NO_IMAGE_OPS) | FACT(NO_HELPER_INPUT) |
                                          FACT(NO_COMPUTE_DERIVATIVES) | FACT(NO_SUBGROUP_OPS) | FACT(NO_RAY_OPS) |
                                          FACT(NO_DEBUG_PRINTF)};
