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
    uint16_t ops[IR_MOST_TRIGGER_OPS + 1]; /* the shader has had one of these */
    uint32_t classes;                      /* or a SPIR-V instruction of one of these classes */
    bool (*when)(const Shader *shader);

    IrFacts needs, gives, breaks;
} IrPass;

typedef struct IrPhase {
    const char *name;
    const IrPass *passes;
    size_t pass_count;
    IrFacts ensures;                          /* what must hold after its last pass */
    void (*dump)(Shader *shader, Text *text); /* adds what the phase keeps beside the IR; may be null */
} IrPhase;

/* Fails, naming the pass and the fact, unless each pass gets what it needs and each phase gives what it ensures. */
void ir_check_order(Failure *failure, const IrPhase *const *phases, size_t count);

/* Returns false if it stopped because the compilation must start again with a higher Metal version. */
bool ir_run_phases(Shader *shader, const IrPhase *const *phases, size_t count);

#endif
