/* The uses of variables as text, for --dump. */
#include "tidy/passes.h"
#include "tidy/variable_uses.h"

void tidy_dump(Shader *shader, Text *text) {
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function) {
            const VariableUses *uses = tidy_uses_of(inst);
            if (uses)
                text_format(text, "uses of %%%u: %u loads, %u stores, %u escapes\n", inst->number, uses->loads,
                            uses->stores, uses->escapes);
        }
}
