/* Follows the facts through the tables of passes. Only tests and builds with the verifier do. */
#include "ir/pass.h"

void ir_check_order(Failure *failure, const IrPhase *const *phases, size_t count) {
    IrFacts facts = 0;
    for (size_t i = 0; i < count; i++) {
        ir_for_each_pass(pass, phases[i]) {
            if (pass->needs & ~facts)
                fail(failure, SMELT_ERROR_INTERNAL, "the pass `%s` needs %s, which does not hold where it stands",
                     pass->name, ir_describe_fact(pass->needs & ~facts));
            facts = ir_facts_after(pass, facts);
        }
        if (phases[i]->ensures & ~facts)
            fail(failure, SMELT_ERROR_INTERNAL, "the phase `%s` ends without %s", phases[i]->name,
                 ir_describe_fact(phases[i]->ensures & ~facts));
    }
}
