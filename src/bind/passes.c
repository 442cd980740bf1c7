/* The `bind` phase gives everything that the host binds its slot, in the binding model that the options choose.
 *
 * It writes the binding plan (plan.h), the entry point's parameters, and the uses of resources. Afterwards no companion
 * is left, each view is placed, and nothing can ask for another slot. */
#include "bind/passes.h"
#include "resource/resources.h"

static bool has_counters(const Shader *shader) {
    resource_for_each (resource, shader)
        if (resource->is_counter)
            return true;
    return false;
}

static bool may_have_stale_types(const Shader *shader) {
    return shader->has_stale_pointers || shader->globals->next != shader->entry;
}

// clang-format off
static const IrPass passes[] = {
    {"companions", bind_companions, .ops = {IR_COMPANION, SpvOpArrayLength, SpvOpSampledImage, SpvOpImage},
     .needs = FACT(NO_IMAGE_OPS) | FACT(NAMED_DESCRIPTORS), .gives = FACT(COMPANIONS_TRACED)},
    {"slots", bind_slots,
     .needs = FACT(COMPANIONS_TRACED) | FACT(NO_BUILTIN_INPUTS) | FACT(SURPLUS_THREADS_LEAVE), .gives = FACT(SLOTS)},
    {"counters", bind_counters, .when = has_counters, .needs = FACT(SLOTS), .gives = FACT(NO_COUNTERS)},
    {"bindings", bind_uses,
     .needs = FACT(SLOTS) | FACT(NO_COUNTERS), .gives = FACT(NO_COMPANIONS), .breaks = FACT(TYPED)},
    {"respecialize", resource_specialize, .ops = {IR_POINTER_CAST}, .when = may_have_stale_types,
     .needs = FACT(IMAGE_TYPES), .gives = FACT(TYPED)},
};
// clang-format on

static bool run_bind_phase(Shader *shader) {
    return ir_run_passes(shader, passes, COUNT_OF(passes));
}

const IrPhase bind_phase = {"bind", passes, COUNT_OF(passes), run_bind_phase,
                            .ensures = FACT(TYPED) | FACT(SLOTS) | FACT(NO_COMPANIONS)};
