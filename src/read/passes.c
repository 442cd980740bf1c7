/* The `read` phase turns a module's words into the IR of one entry point.
 *
 * It writes the whole shader. Afterwards the reader is gone: all that later phases need of it is in the IR. */
#include "read/passes.h"

// clang-format off
static const IrPass passes[] = {
    {"read", read_shader, .gives = FACT(TYPED)},
};
// clang-format on

static bool run_read_phase(Shader *shader) {
    return ir_run_passes(shader, passes, COUNT_OF(passes));
}

const IrPhase read_phase = {"read", passes, COUNT_OF(passes), run_read_phase, .ensures = FACT(TYPED)};
