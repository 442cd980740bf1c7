/* The local root signatures of a ray-tracing pipeline, whose arguments follow the handle in a shader's record. */
#include "bind/d3d_top_level.h"

static IrInst *point_into_record(Shader *shader, uint32_t offset, const IrType *target) {
    IrBuilder b = bind_builder(shader);
    IrInst *record = ir_load(&b, bind_module_variable(shader, shader->module->rays->record));
    IrInst *address = ir_binary(&b, record->type, record, IR_ADD, ir_constant(shader, record->type, offset));
    return ir_pointer_cast(&b, ir_pointer(shader, target, IR_DEVICE, IR_CONST), address);
}

static void lay_out_record(TopLevel *local, const SpirvLocalSignature *signature) {
    Shader *shader = local->shader;
    local->aux = bind_add_aux(shader, SMELT_AUX_RAY_RECORD, signature->first_shader, true);
    local->aux->slot.info = (SmeltSlot){.kind = SMELT_SLOT_INLINE, .index = SMELT_NONE};
    local->aux->info.size = sizeof(SmeltRayHandle);
    local->type = ir_struct(shader, "LocalArguments");
    local->variable = point_into_record(shader, sizeof(SmeltRayHandle), local->type);
    local->static_samplers = point_into_record(shader, offsetof(SmeltRayHandle, static_samplers),
                                               ir_pointer(shader, ir_basic(shader, IR_VOID, 1), IR_DEVICE, IR_CONST));
    bind_lay_out_root(local, signature->signature);
}

void bind_lay_out_records(TopLevel *top, const SpirvRayPipeline *pipeline) {
    Shader *shader = top->shader;
    TopLevel *locals = arena_array(&shader->arena, TopLevel, pipeline->local_signature_count);
    uint32_t kept = 0;
    list_for_each (Binding, binding, &top->bindings) {
        const SpirvNotes *notes = binding->view->resource->variable->variable->notes;
        uint32_t index = spirv_decoration(notes, (SpvDecoration)SPIRV_DECORATION_LOCAL_SIGNATURE, SMELT_NONE);
        if (index < pipeline->local_signature_count && bind_module_variable(shader, pipeline->record) &&
            d3d_find_register(pipeline->local_signatures[index].signature, shader->info.stage, binding->where, 1)
                    .parameter != SMELT_NONE)
            list_push(&shader->arena, &locals[index].bindings, *binding);
        else
            top->bindings.items[kept++] = *binding;
    }
    top->bindings.count = kept;
    for (uint32_t i = 0; i < pipeline->local_signature_count; i++) {
        locals[i].shader = shader;
        if (locals[i].bindings.count)
            lay_out_record(&locals[i], &pipeline->local_signatures[i]);
    }
}
