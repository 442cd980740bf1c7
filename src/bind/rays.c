/* The dispatch arguments of a ray-tracing pipeline. In the D3D12 layouts they also hold the addresses of what another
 * stage gets as arguments, as they do for Apple's converter:
 *
 *     constant TopLevelArguments& arguments [[buffer(2)]]   ->   rayDispatch.topLevel */
#include "bind/plan.h"
#include "spirv/ray_pipeline.h"

IrInst *bind_module_variable(const Shader *shader, uint32_t id) {
    list_for_each (IrInst *const, variable, &shader->variables)
        if ((*variable)->variable->id == id)
            return *variable;
    return NULL;
}

static void claim_slot(Shader *shader, BindAux *aux) {
    uint32_t wanted = shader->options->ray_dispatch_buffer_index;
    const IrInst **owners = shader->bindings->arguments[SMELT_SLOT_BUFFER].owners;
    bool is_taken = owners && wanted < BIND_BUFFER_SLOTS && owners[wanted];
    uint32_t index = bind_claim(shader, SMELT_SLOT_BUFFER, is_taken ? SMELT_NONE : wanted, 1, aux->variable);
    bind_place_aux(shader, aux, aux->variable, index, is_taken);
}

void bind_open_ray_dispatch(Shader *shader) {
    const SmeltOptions *options = shader->options;
    const SpirvRayPipeline *pipeline = shader->module->rays;
    if (pipeline->local_signature_count && !options->d3d_layout)
        fail(shader->arena.failure, SMELT_ERROR_USAGE, "a local root signature needs --d3d-layout linear or root");
    BindAux *aux = shader->bindings->ray_dispatch = bind_add_aux(shader, SMELT_AUX_RAY_DISPATCH, SMELT_NONE, false);
    aux->info.size = sizeof(SmeltRayDispatch);
    aux->variable = bind_module_variable(shader, pipeline->dispatch);
    bool caller_chooses = options->argument_buffers || options->enable_decoration_binding || options->binding.all.count;
    if (options->d3d_layout || !caller_chooses)
        claim_slot(shader, aux);
}

void bind_close_ray_dispatch(Shader *shader) {
    BindAux *aux = shader->bindings->ray_dispatch;
    if (!aux->slot.parameter)
        claim_slot(shader, aux);
}

IrInst *bind_in_ray_dispatch(Shader *shader, BindAux *aux, const IrType *pointer) {
    uint32_t member = aux->info.kind == SMELT_AUX_TOP_LEVEL       ? RAY_DISPATCH_TOP_LEVEL
                      : aux->info.kind == SMELT_AUX_RESOURCE_HEAP ? RAY_DISPATCH_RESOURCE_HEAP
                                                                  : RAY_DISPATCH_SAMPLER_HEAP;
    BindAux *dispatch = shader->bindings->ray_dispatch;
    uint32_t offset = dispatch->variable->type->layout->members[member].offset;
    aux->slot.info = (SmeltSlot){SMELT_SLOT_BUFFER, &dispatch->info, SMELT_NONE, offset, BIND_CELL_SIZE, false};
    IrBuilder b = bind_builder(shader);
    IrInst *address = ir_member(&b, dispatch->variable, member);
    return ir_pointer_cast(&b, ir_pointer(shader, pointer, IR_CONSTANT_SPACE, 0), address);
}
