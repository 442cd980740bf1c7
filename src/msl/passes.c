/* The `msl` phase decides where each value is printed and what it is called, and prints it.
 *
 * It writes names and text, and changes no instruction. */
#include "msl/passes.h"

// clang-format off
static const IrPass passes[] = {
    {"print", msl_print,
     .needs = FACT(TYPED) | FACT(STORED_TYPES) | FACT(CONSTANT_KINDS) | FACT(PRINTABLE) | FACT(NO_GLOBALS) |
              FACT(C_JUMPS), .gives = FACT(PRINTED)},
};
// clang-format on

static bool run_msl_phase(Shader *shader) {
    return ir_run_passes(shader, passes, COUNT_OF(passes));
}

const IrPhase msl_phase = {"msl", passes, COUNT_OF(passes), run_msl_phase, .ensures = FACT(PRINTED)};
