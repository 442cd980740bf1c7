/* A struct of root arguments or descriptors, while it is laid out. */
#ifndef BIND_D3D_TOP_LEVEL_H
#define BIND_D3D_TOP_LEVEL_H

#include "bind/d3d_registers.h"
#include "spirv/ray_pipeline.h"

/* A view that needs a register. */
typedef struct Binding {
    BindView *view;
    D3dRegister where;
    uint32_t order;
    D3dPlace place; /* `parameter` is also the member of the top-level struct */
} Binding;

typedef struct TopLevel {
    Shader *shader;
    LIST(Binding) bindings;
    BindAux *aux;
    const IrType *type;
    IrInst *variable;
    LIST(SmeltTopLevelEntry) entries;
    IrInst *static_samplers; /* of a local root signature: the cell in the record's handle; else null */
} TopLevel;

/* Gives the struct a member for each of the signature's parameters, and places the bindings in those. */
void bind_lay_out_root(TopLevel *top, const SmeltRootSignature *signature);
/* d3d_local.c: takes from `top` the bindings that a local root signature has, and places them in records. */
void bind_lay_out_records(TopLevel *top, const SpirvRayPipeline *pipeline);

#endif
