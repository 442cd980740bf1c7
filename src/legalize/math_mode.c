/* Metal's default, fast math, assumes that there is no NaN or infinity. A shader that cannot bear that says so in its
 * own text, since a build that only runs Apple's compiler never sees reflection. Before MSL 3.2 it can only warn.
 *
 *     isnan(x)   ->   #pragma METAL fp math_mode(safe)
 *
 * The relaxed mode would be faster, but is known to fold NaN away beside a constant zero. */
#include "legalize/passes.h"

void legalize_math_mode(Shader *shader) {
    enum { FINITE = SMELT_FAST_MATH_NO_NAN | SMELT_FAST_MATH_NO_INFINITY };
    uint32_t allowed = shader->info.fast_math_mask;
    bool caller_knows = shader->options->safe_math || shader->options->invariant_fp_math;
    if (ir_has_version(shader, 32, 32))
        shader->math_pragmas = allowed & SMELT_FAST_MATH_CONTRACT
                                   ? "#pragma METAL fp math_mode(safe)\n"
                                   : "#pragma METAL fp math_mode(safe)\n#pragma METAL fp contract(off)\n";
    else if ((allowed & FINITE) != FINITE && !caller_knows)
        ir_warn(shader, "the shader needs NaN or infinity, so its MSL must be compiled with fast math off; with "
                        "--msl-version 30200 or higher the MSL says so itself");
}
