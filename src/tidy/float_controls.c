/* Applies the entry point's float modes. Metal's fast math is an option of its compiler, so they end up in reflection.
 *
 *     OpExecutionMode SignedZeroInfNanPreserve   ->   "fast_math": false */
#include "tidy/passes.h"

static void apply_mode(Shader *shader, const SpirvNote *mode) {
    switch (mode->kind) {
    case SpvExecutionModeSignedZeroInfNanPreserve:
        ir_forbid_fast_math(shader,
                            SMELT_FAST_MATH_NO_NAN | SMELT_FAST_MATH_NO_INFINITY | SMELT_FAST_MATH_NO_SIGNED_ZERO);
        break;
    case SpvExecutionModeDenormPreserve:
    case SpvExecutionModeDenormFlushToZero:
        ir_warn(shader, "Metal cannot be told how to treat denormals: %s is not guaranteed",
                spirv_mode_name(mode->kind));
        break;
    case SpvExecutionModeRoundingModeRTZ:
        ir_warn(shader, "Metal's arithmetic rounds to nearest: RoundingModeRTZ holds only for conversions to half");
        break;
    default: break;
    }
}

void tidy_float_controls(Shader *shader) {
    for (const SpirvNote *mode = shader->entry_point->modes; mode; mode = mode->next)
        apply_mode(shader, mode);
    if (shader->options->safe_math || shader->options->invariant_fp_math)
        ir_forbid_fast_math(shader, SMELT_FAST_MATH_ALL);
}
