/* The `resource` phase finds what the host binds, gives each such variable its Metal type, and carries the types to
 * their uses.
 *
 * It writes the list of resources, types, and copies of functions. Afterwards every pointer and handle has its type. */
#include "resource/passes.h"

static bool has_resources(const Shader *shader) {
    return shader->resources->list.count != 0;
}

static bool has_images(const Shader *shader) {
    return shader->resources->has_images;
}

static bool has_stale_types(const Shader *shader) {
    return shader->has_stale_pointers || has_images(shader);
}

// clang-format off
static const IrPass passes[] = {
    {"resources", resource_list, .needs = FACT(ARRAY_FORMS), .gives = FACT(RESOURCES)},
    {"descriptor_heaps", resource_descriptor_heaps, .variables = IR_RARE_HEAP,
     .needs = FACT(RESOURCES), .gives = FACT(NO_HEAPS), .breaks = FACT(RESOURCE_USES)},
    {"descriptor_arguments", resource_descriptor_arguments,
     .needs = FACT(NO_HEAPS), .gives = FACT(NAMED_DESCRIPTORS), .breaks = FACT(RESOURCE_USES)},
    {"usage", resource_usage, .when = has_resources,
     .needs = FACT(NO_HEAPS) | FACT(NAMED_DESCRIPTORS), .gives = FACT(RESOURCE_USES)},
    {"image_types", resource_image_types, .when = has_images,
     .needs = FACT(RESOURCE_USES), .gives = FACT(IMAGE_TYPES), .breaks = FACT(TYPED)},
    {"specialize", resource_specialize, .ops = {IR_CALL, IR_POINTER_CAST, SpvOpSelect}, .when = has_stale_types,
     .needs = FACT(IMAGE_TYPES), .gives = FACT(TYPED)},
};
// clang-format on

static bool run_resource_phase(Shader *shader) {
    return ir_run_passes(shader, passes, COUNT_OF(passes));
}

const IrPhase resource_phase = {"resource",
                                passes,
                                COUNT_OF(passes),
                                run_resource_phase,
                                .ensures = FACT(TYPED) | FACT(NO_HEAPS) | FACT(NAMED_DESCRIPTORS) |
                                           FACT(RESOURCE_USES) | FACT(IMAGE_TYPES),
                                .dump = resource_dump};
