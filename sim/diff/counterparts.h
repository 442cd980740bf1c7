// Which variables of two forms of one shader stand for each other.
#ifndef SIM_DIFF_COUNTERPARTS_H
#define SIM_DIFF_COUNTERPARTS_H

#include "spirv/module.h"

// The resource or varying of `subject` that is `variable` in `other`, or null.
const SpirvVariable *counterpart_in(const SpirvModule *subject, const SpirvModule *other,
                                    const SpirvVariable *variable);

#endif
