/* A compilation is a list of phases, and a phase is a table of passes. */
#ifndef IR_PASS_H
#define IR_PASS_H

#include "ir/facts.h"
#include "ir/shader.h"

enum { IR_MOST_TRIGGER_OPS = 5 };

/* The bit of a SpirvClass, as in CLASS(ATOMIC). */
#define CLASS(name) (UINT32_C(1) << SPIRV_CLASS_##name)

typedef struct IrPass {
    const char *name; /* for --dump and for messages */
    void (*run)(Shader *shader);

    /* Its triggers. It runs if it has none, or if any holds. A pass that is skipped still gives its facts. */
    uint16_t ops[IR_MOST_TRIGGER_OPS]; /* the shader has had one of these */
    uint32_t classes;                  /* or a SPIR-V instruction of one of these classes */
    uint32_t variables;                /* or a variable of one of these IrRareVariable kinds */
    bool (*when)(const Shader *shader);

    IrFacts needs, gives, breaks;
} IrPass;

typedef struct IrPhase {
    const char *name;
    const IrPass *passes;
    size_t pass_count;
    bool (*run)(Shader *shader);              /* ir_run_passes on them */
    IrFacts ensures;                          /* what must hold after its last pass */
    void (*dump)(Shader *shader, Text *text); /* adds what the phase keeps beside the IR; may be null */
} IrPhase;

#define ir_for_each_pass(pass, phase) \
    for (const IrPass *pass = (phase)->passes; pass < (phase)->passes + (phase)->pass_count; pass++)

static inline IrFacts ir_facts_after(const IrPass *pass, IrFacts facts) {
    return (facts & ~pass->breaks) | pass->gives;
}

static ALWAYS_INLINED bool ir_is_triggered(const Shader *shader, const IrPass *pass) {
    bool is_met = ir_uses_classes(shader, pass->classes) || shader->rare_variables & pass->variables;
    UNROLLED
    for (size_t i = 0; i < IR_MOST_TRIGGER_OPS; i++)
        is_met |= pass->ops[i] && ir_uses(shader, pass->ops[i]);
    return is_met || (pass->when ? pass->when(shader) : !pass->ops[0] && !pass->classes && !pass->variables);
}

/* Returns false if it stopped because the compilation must start again with a higher Metal version.
 * It is inline so that a phase's table becomes a row of plain tests and calls, which processors predict better. */
static ALWAYS_INLINED bool ir_run_passes(Shader *shader, const IrPass *passes, size_t count) {
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        if (!ir_is_triggered(shader, &passes[i]))
            continue;
        shader->arena.failure->word_offset = 0;
        passes[i].run(shader);
        if (ir_must_restart(shader))
            return false;
    }
    return true;
}

/* Fails, naming the pass and the fact, unless each pass gets what it needs and each phase gives what it ensures. */
void ir_check_order(Failure *failure, const IrPhase *const *phases, size_t count);

/* Returns what ir_run_passes does. */
bool ir_run_phases(Shader *shader, const IrPhase *const *phases, size_t count);

#endif
