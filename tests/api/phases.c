// The order of the passes meets what each needs, and a wrong order is refused by name.
#include "api/compile.h"
#include "check.h"

static Failure failure;

static bool is_in_order(const IrPhase *const *phases) {
    if (setjmp(failure.jump))
        return false;
    ir_check_order(&failure, phases, COMPILE_PHASE_COUNT);
    return true;
}

// Swaps a pass with the next of its phase, which must give this message.
static void check_swap(const char *name, const char *message) {
    const IrPhase *phases[COMPILE_PHASE_COUNT];
    IrPass passes[32];
    IrPhase changed;
    for (size_t i = 0; i < COMPILE_PHASE_COUNT; i++) {
        const IrPhase *phase = phases[i] = compile_phases[i];
        for (size_t at = 0; at + 1 < phase->pass_count; at++) {
            if (strcmp(phase->passes[at].name, name) != 0)
                continue;
            CHECK(phase->pass_count <= COUNT_OF(passes));
            memcpy(passes, phase->passes, phase->pass_count * sizeof *passes);
            passes[at] = phase->passes[at + 1];
            passes[at + 1] = phase->passes[at];
            changed = *phase;
            changed.passes = passes;
            phases[i] = &changed;
        }
    }
    CHECK(!is_in_order(phases));
    CHECK_HAS(failure.message, message);
}

static void check_that_no_phases_can_swap(void) {
    for (size_t i = 0; i + 1 < COMPILE_PHASE_COUNT; i++) {
        const IrPhase *phases[COMPILE_PHASE_COUNT];
        memcpy((void *)phases, (const void *)compile_phases, sizeof phases);
        phases[i] = compile_phases[i + 1];
        phases[i + 1] = compile_phases[i];
        check_that(!is_in_order(phases), phases[i]->name, __FILE__, __LINE__);
    }
}

int main(void) {
    check_that(is_in_order(compile_phases), failure.message, __FILE__, __LINE__);
    check_swap("variable_uses", "the pass `arguments` needs ORDERED");
    check_swap("loop_steps", "the pass `loop_steps` needs ORDERED");
    check_swap("usage", "the pass `image_types` needs RESOURCE_USES");
    check_swap("compute_derivatives", "the pass `loop_break_guards` needs NO_SUBGROUP_OPS");
    check_swap("task", "the pass `primitives` needs NO_BUILTIN_INPUTS");
    check_swap("system_values", "the pass `primitives` needs NO_BUILTIN_INPUTS");
    check_swap("bindings", "the phase `bind` ends without TYPED");
    check_swap("layout", "the pass `aliasing` needs STORED_TYPES");
    check_swap("constants", "the pass `doubles` needs CONSTANT_KINDS");
    check_that_no_phases_can_swap();
    return 0;
}
