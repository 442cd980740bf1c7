/* Recovers each resource's HLSL register from its type, its set and binding, and the caller's options. */
#ifndef BIND_D3D_REGISTERS_H
#define BIND_D3D_REGISTERS_H

#include "bind/plan.h"
#include "d3d/root_signature.h"

/* Sets the register of every resource, or finds it to be a view of a heap. */
void bind_assign_registers(Shader *shader);
/* The register of a resource, or that of its sampler. */
D3dRegister bind_register_of(const Shader *shader, const BindView *view);
/* For a message: the resource's name and the register. */
const char *bind_describe_register(Shader *shader, const BindView *view);

#endif
