#include "ir/facts.h"

_Static_assert(IR_FACT_COUNT <= 64, "a set of facts is one word");

#define DESCRIPTION(name, meaning) #name " (" meaning ")",

const char *ir_describe_fact(IrFacts facts) {
    static const char *const descriptions[] = {IR_EACH_FACT(DESCRIPTION)};
    uint32_t first = 0;
    while (first + 1 < IR_FACT_COUNT && !(facts >> first & 1))
        first++;
    return descriptions[first];
}
