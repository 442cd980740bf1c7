/* Checks that the IR is well formed, and that the facts which passes claim of it hold. */
#ifndef IR_VERIFY_H
#define IR_VERIFY_H

#include "ir/facts.h"
#include "ir/shader.h"

/* Zeroed but for its shader, it is ready. One serves a whole compilation. */
typedef struct IrVerifier {
    Shader *shader;
    IrFacts facts;     /* of the latest call */
    const char *pass;  /* that ran last */
    bool has_accepted; /* some earlier state of this shader */

    /* Each walk through a function has a new stamp, which it leaves on the values that it has passed. */
    uint32_t *stamps; /* by instruction number */
    uint32_t stamp_capacity, stamp, globals_stamp;
    const IrFunction *function;
    uint32_t position; /* of the previous instruction */
} IrVerifier;

/* Fails with a message that names the pass, the instruction and the fault. */
void ir_verify(IrVerifier *verifier, const char *pass, IrFacts facts);

/* verify_facts.c: the facts that cannot hold while a function has this instruction. */
IrFacts ir_facts_refuted_by(const Shader *shader, const IrInst *inst);

#endif
