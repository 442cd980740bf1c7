// A library's ray-tracing shaders. Each becomes an entry point, and its parameters become variables of its own:
//
//     [shader("miss")] void sky(inout Light light)   ->   rayPayloadInEXT Light payload;  void sky()
#include "bytecode/dxil/translator.h"

enum { ENTRY_FUNCTION, ENTRY_PROPERTIES = 4, TAG_SHADER_KIND = 8 };

// In the order of DXIL's shader kinds, which is also that of SPIR-V's execution models.
enum { FIRST_KIND = 7 };
static const struct RayStage {
    uint32_t parameter_count;
    SpvStorageClass first; // a second parameter holds the hit's attributes
} stages[] = {
    {0},
    {0},
    {2, SpvStorageClassIncomingRayPayloadKHR},
    {2, SpvStorageClassIncomingRayPayloadKHR},
    {1, SpvStorageClassIncomingRayPayloadKHR},
    {1, SpvStorageClassIncomingCallableDataKHR},
};

const char *dxil_ray_variable_name(SpvStorageClass storage) {
    if (storage == SpvStorageClassHitAttributeKHR)
        return "attributes";
    return storage == SpvStorageClassCallableDataKHR || storage == SpvStorageClassIncomingCallableDataKHR ? "parameter"
                                                                                                          : "payload";
}

static void declare_parameters(Translator *t, const LlvmFunction *function, const struct RayStage *stage) {
    for (uint32_t i = 0; i < function->arguments.count; i++) {
        const LlvmType *type = (t->inst = function->arguments.items[i])->type;
        if (type->kind != LLVM_POINTER)
            dxil_damaged(t->arena, "a parameter of a ray-tracing shader is no pointer");
        SpvStorageClass storage = i ? SpvStorageClassHitAttributeKHR : stage->first;
        uint32_t variable =
            dx_variable(t->w, storage, dxil_type_id(t, type->element), dxil_ray_variable_name(storage), 0);
        dxil_define(t, dxil_pointer_to(t, variable, storage, type->element));
    }
}

static void declare_entry(Translator *t, const LlvmValue *function, uint32_t stage) {
    if (!function->name || function->function->arguments.count != stages[stage].parameter_count ||
        function->type->element->kind != LLVM_VOID)
        dxil_damaged(t->arena, "a ray-tracing shader is no function with the parameters of its stage");
    declare_parameters(t, function->function, &stages[stage]);
    DxEntryPoint entry = {SpvExecutionModelRayGenerationKHR + stage, dxil_function_id(t, function),
                          .name = dxil_plain_name(t, function->name)};
    list_push(t->arena, &t->w->library, entry);
}

// The metadata lists them by name, but they keep the order of the source.
void dxil_declare_library(Translator *t) {
    const LlvmMetadata *entries = llvm_named(&t->module, "dx.entryPoints");
    uint32_t *kinds = arena_array(t->arena, uint32_t, t->module.value_count);
    for (uint32_t i = 0; i < llvm_count(entries); i++) {
        const LlvmMetadata *entry = llvm_item(entries, i), *properties = llvm_item(entry, ENTRY_PROPERTIES);
        const LlvmValue *function = llvm_item_value(entry, ENTRY_FUNCTION);
        if (function)
            kinds[function->index] = llvm_item_number(properties, llvm_find_tag(properties, TAG_SHADER_KIND));
    }
    list_for_each (LlvmValue *const, function, &t->module.functions)
        if (kinds[(*function)->index] - FIRST_KIND < COUNT_OF(stages))
            declare_entry(t, *function, kinds[(*function)->index] - FIRST_KIND);
    if (!t->w->library.count)
        dx_unsupported(t->w, "this DXIL library has no ray-tracing shader, and smelt has no work graphs; compile any "
                             "other entry point with its own profile, such as cs_6_0");
    dx_capability(t->w, SpvCapabilityRayTracingKHR, "SPV_KHR_ray_tracing");
}
