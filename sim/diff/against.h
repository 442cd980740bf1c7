// `diff A --against B`: another form of the same shader takes A's place on Vulkan.
#ifndef SIM_DIFF_AGAINST_H
#define SIM_DIFF_AGAINST_H

#include "host/request.h"

// Reads the other form, and moves its resources and varyings to where `subject` has those of the same register and
// semantic. Ends the process if their outputs do not pair up.
const SpirvModule *against_read(const Request *request, const SpirvModule *subject);

#endif
