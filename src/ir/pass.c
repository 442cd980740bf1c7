#include "ir/pass.h"
#include "ir/dump.h"
#include "ir/verify.h"

/* Debug, sanitizer and fuzz builds set this. */
#ifndef SMELT_VERIFY
#define SMELT_VERIFY 0
#endif

#define for_each_pass(pass, phase) \
    for (const IrPass *pass = (phase)->passes; pass < (phase)->passes + (phase)->pass_count; pass++)

static IrFacts facts_after(const IrPass *pass, IrFacts facts) {
    return (facts & ~pass->breaks) | pass->gives;
}

void ir_check_order(Failure *failure, const IrPhase *const *phases, size_t count) {
    IrFacts facts = 0;
    for (size_t i = 0; i < count; i++) {
        for_each_pass (pass, phases[i]) {
            if (pass->needs & ~facts)
                fail(failure, SMELT_ERROR_INTERNAL, "the pass `%s` needs %s, which does not hold where it stands",
                     pass->name, ir_describe_fact(pass->needs & ~facts));
            facts = facts_after(pass, facts);
        }
        if (phases[i]->ensures & ~facts)
            fail(failure, SMELT_ERROR_INTERNAL, "the phase `%s` ends without %s", phases[i]->name,
                 ir_describe_fact(phases[i]->ensures & ~facts));
    }
}

static const IrPass *find_pass(Shader *shader, const IrPhase *const *phases, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        for_each_pass (pass, phases[i])
            if (strcmp(pass->name, name) == 0)
                return pass;
    fail(shader->arena.failure, SMELT_ERROR_USAGE, "no pass has that name; docs/architecture.md lists them");
}

static void dump(Shader *shader, const IrPhase *phase) {
    Text text = {.arena = &shader->arena};
    ir_dump(shader, &text);
    if (phase->dump) {
        text_char(&text, '\n');
        phase->dump(shader, &text);
    }
    shader->dump = text_string(&text);
}

/* One pass at a time, with a dump or a check behind it. */
NOT_INLINED static bool run_watched(Shader *shader, const IrPhase *const *phases, size_t count) {
    const char *dump_name = shader->options->dump_pass;
    const IrPass *dumped = dump_name ? find_pass(shader, phases, count, dump_name) : NULL;
    IrVerifier verifier = {.shader = shader};
    if (SMELT_VERIFY)
        ir_check_order(shader->arena.failure, phases, count);
    for (size_t i = 0; i < count; i++) {
        for_each_pass (pass, phases[i]) {
            if (!ir_run_passes(shader, pass, 1))
                return false;
            if (pass == dumped)
                dump(shader, phases[i]);
            if (SMELT_VERIFY)
                ir_verify(&verifier, pass->name, facts_after(pass, verifier.facts));
        }
    }
    return true;
}

bool ir_run_phases(Shader *shader, const IrPhase *const *phases, size_t count) {
    if (SMELT_VERIFY || shader->options->dump_pass)
        return run_watched(shader, phases, count);
    for (size_t i = 0; i < count; i++)
        if (!phases[i]->run(shader))
            return false;
    return true;
}
