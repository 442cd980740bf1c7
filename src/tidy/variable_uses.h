/* How each variable is used, for the passes that give variables a plainer form. */
#ifndef TIDY_VARIABLE_USES_H
#define TIDY_VARIABLE_USES_H

#include "ir/shader.h"

typedef struct VariableUses {
    IrInst *first_store, *last_store; /* in tree order, to all of it or to a part */
    uint32_t loads, stores;
    uint32_t escapes;       /* uses of a pointer into it by anything but a load, a store or a path */
    uint32_t array_copies;  /* loads and stores of a whole array in it */
    bool may_be_read_first; /* an array with a load that the first store may not precede */
} VariableUses;

/* Null for anything but a variable of the module's own making that is private to a thread or a threadgroup. */
static inline VariableUses *tidy_uses_of(const IrInst *value) {
    return value->op == IR_VARIABLE ? value->variable->uses : NULL;
}

#endif
