/* Recovers each resource's HLSL register from the caller's options, the source, or its type, set and binding. */
#ifndef BIND_D3D_REGISTERS_H
#define BIND_D3D_REGISTERS_H

#include "bind/plan.h"
#include "d3d/root_signature.h"

/* Sets the register of every resource, or finds it to be a view of a heap. */
void bind_assign_registers(Shader *shader);
/* The lowest register of a resource's class and space at which it would overlap no other; or SMELT_NONE. */
uint32_t bind_first_free_register(Shader *shader, const Resource *resource);
/* Whether it is the buffer in which a front end gathers the constants outside any cbuffer. */
bool bind_is_global_constants(const Resource *resource);
/* The register of a resource, or that of its sampler. */
D3dRegister bind_register_of(const Shader *shader, const BindView *view);
/* For a message: the resource's name and the register. */
const char *bind_describe_register(Shader *shader, const BindView *view);

/* d3d_doubts.c: warns of assigned registers that may be wrong. The signature is null in the linear layout. */
void bind_doubt_registers(Shader *shader, const SmeltRootSignature *signature);

#endif
