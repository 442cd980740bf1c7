// Containers of DXBC or DXIL, which the simulator sees as the modules that smelt makes of them.
#ifndef SIM_HOST_BYTECODE_H
#define SIM_HOST_BYTECODE_H

#include "host/request.h"

// In such a module a set is a space, and a binding is ten times the register plus a digit: the register's class, or
// this for the counter of a UAV.
enum { BINDINGS_PER_REGISTER = 10, COUNTER_DIGIT = 4 };

bool spirv_is_from_bytecode(const SpirvModule *module);

// The contents of a shader's file; for a container, the words of its module.
const char *keep_shader_file(const Request *request, const char *path, size_t *size);

// Notes whether the request's shaders are containers, and takes their root signature unless it has one.
void bytecode_complete_request(Request *request);

// Moves the pipeline's resources to the sets and bindings that their registers have in such a module.
void bytecode_rebind(Pipeline *pipeline);

#endif
