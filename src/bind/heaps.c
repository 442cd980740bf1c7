/* Descriptor heaps: one untyped buffer of 24-byte descriptors, which each view casts to its own record. */
#include "bind/plan.h"

/* `cell` gets what holds the heap's address. */
static BindAux *declare_heap(Shader *shader, bool of_samplers, IrInst **cell) {
    ir_require(shader, 30, 30, "a descriptor heap");
    BindAux *aux =
        bind_add_aux(shader, of_samplers ? SMELT_AUX_SAMPLER_HEAP : SMELT_AUX_RESOURCE_HEAP, SMELT_NONE, true);
    const IrType *pointer = ir_pointer(shader, ir_basic(shader, IR_VOID, 1), IR_DEVICE, IR_CONST);
    aux->info.size = RESOURCE_DESCRIPTOR_SIZE;
    if (shader->module->rays && shader->options->d3d_layout) {
        *cell = bind_in_ray_dispatch(shader, aux, pointer);
        return aux;
    }
    IrInst *parameter = *cell = bind_parameter(shader, pointer, of_samplers ? "samplerHeap" : "resourceHeap");
    uint32_t index = !shader->options->d3d_layout ? SMELT_NONE
                     : of_samplers                ? SMELT_D3D_SAMPLER_HEAP_SLOT
                                                  : SMELT_D3D_RESOURCE_HEAP_SLOT;
    bind_place_aux(shader, aux, parameter, bind_claim(shader, SMELT_SLOT_BUFFER, index, 1, parameter),
                   index == SMELT_NONE);
    return aux;
}

void bind_heaps(Shader *shader) {
    for (int of_samplers = 0; of_samplers <= 1; of_samplers++) {
        BindAux *heap = NULL;
        IrInst *cell = NULL;
        resource_for_each (resource, shader) {
            BindView *view = resource->views[RESOURCE_MAIN];
            if (!resource->is_heap || view->base || (resource->info.kind == SMELT_RESOURCE_SAMPLER) != of_samplers)
                continue;
            if (!shader->options->d3d_layout)
                bind_require_tier_2(shader, resource);
            heap = heap ? heap : declare_heap(shader, of_samplers, &cell);
            bind_box(shader, view);
            BindRecord record = bind_descriptor_record(view);
            IrBuilder b = bind_builder(shader);
            bind_place_records(shader, &record, ir_load(&b, cell), BIND_STEP_OFFSET, 0);
            SmeltSlot slot = {SMELT_SLOT_DESCRIPTOR, &heap->info, SMELT_NONE, 0, RESOURCE_DESCRIPTOR_SIZE, false};
            bind_publish(view, (BindSlot){slot, .parameter = heap->variable});
        }
    }
}
