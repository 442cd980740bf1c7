#include "ir/pass.h"
#include "ir/dump.h"
#include "ir/verify.h"

/* Debug, sanitizer and fuzz builds set this. */
#ifndef SMELT_VERIFY
#define SMELT_VERIFY 0
#endif

static const IrPass *find_pass(Shader *shader, const IrPhase *const *phases, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        ir_for_each_pass(pass, phases[i]) if (strcmp(pass->name, name) == 0) return pass;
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
        ir_for_each_pass(pass, phases[i]) {
            if (!ir_run_passes(shader, pass, 1))
                return false;
            if (pass == dumped)
                dump(shader, phases[i]);
            if (SMELT_VERIFY)
                ir_verify(&verifier, pass->name, ir_facts_after(pass, verifier.facts));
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
