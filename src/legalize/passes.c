/* The `legalize` phase rewrites all that is left of SPIR-V as what the printer knows.
 *
 * It writes function bodies and their parameters. Afterwards each instruction has one Metal spelling, no function uses
 * a global variable, and each jump is one that C has. */
#include "legalize/passes.h"

static bool has_cooperative_matrices(const Shader *shader) {
    return spirv_has_capability(shader->module, SpvCapabilityCooperativeMatrixKHR);
}

static bool may_convert_pointers(const Shader *shader) {
    return spirv_has_capability(shader->module, SpvCapabilityPhysicalStorageBufferAddresses) ||
           spirv_has_capability(shader->module, SpvCapabilityUntypedPointersKHR) ||
           (ir_uses(shader, SpvOpBitcast) && ir_uses_class(shader, SPIRV_CLASS_ATOMIC)); /* as DXIL exchanges floats */
}

/* `layout` also refuses a store to a uniform buffer. */
static bool may_convert_memory(const Shader *shader) {
    return shader->has_reshaped_memory || shader->writes_resources;
}

static bool may_alias_without_casts(const Shader *shader) {
    return shader->has_aliased_buffers || shader->has_physical_pointers;
}

static bool forbids_fast_math(const Shader *shader) {
    return !shader->info.fast_math;
}

static bool may_store_components(const Shader *shader) {
    return shader->has_stores_of_parts;
}

// clang-format off
static const IrPass passes[] = {
    {"cooperative_matrices", legalize_cooperative_matrices, .when = has_cooperative_matrices,
     .ops = {SpvOpCooperativeMatrixLoadKHR, SpvOpCooperativeMatrixStoreKHR, SpvOpCooperativeMatrixMulAddKHR},
     .needs = FACT(TYPED) | FACT(NO_COMPANIONS), .gives = FACT(NO_COOPERATIVE_MATRIX_OPS),
     .breaks = FACT(STORED_TYPES) | FACT(PRINTABLE) | FACT(CONSTANT_KINDS)},
    {"barriers", legalize_barriers, .ops = {SpvOpControlBarrier, SpvOpMemoryBarrier, SpvOpBeginInvocationInterlockEXT},
     .needs = FACT(NO_TEXEL_POINTERS), .gives = FACT(NO_BARRIERS), .breaks = FACT(CONSTANT_KINDS)},
    /* A kill returns without writing the outputs, and a demoted invocation's atomics must still be recognisable. */
    {"discard", legalize_discard,
     .ops = {SpvOpKill, SpvOpTerminateInvocation, SpvOpDemoteToHelperInvocation, SpvOpIsHelperInvocationEXT},
     .needs = FACT(NO_VARYINGS) | FACT(NO_HELPER_INPUT), .gives = FACT(NO_DISCARDS),
     .breaks = FACT(NO_GLOBALS) | FACT(C_JUMPS)},
    {"pointers", legalize_pointers,
     .ops = {SpvOpPtrEqual, SpvOpPtrNotEqual, SpvOpPtrDiff}, .when = may_convert_pointers,
     .needs = FACT(TYPED) | FACT(NO_COMPANIONS), .gives = FACT(NO_POINTER_OPS), .breaks = FACT(STORED_TYPES)},
    {"atomics", legalize_atomics, .classes = CLASS(ATOMIC),
     .needs = FACT(TYPED) | FACT(NO_COUNTERS) | FACT(NO_DISCARDS) | FACT(NO_IDLE_WIDE_RESULTS),
     .gives = FACT(NO_ATOMICS), .breaks = FACT(STORED_TYPES) | FACT(CONSTANT_KINDS)},
    {"layout", legalize_layout, .ops = {IR_CALL, IR_OFFSET, IR_POINTER_CAST}, .classes = CLASS(ATOMIC),
     .when = may_convert_memory,
     .needs = FACT(TYPED) | FACT(NO_COMPANIONS), .gives = FACT(STORED_TYPES),
     .breaks = FACT(PRINTABLE) | FACT(CONSTANT_KINDS) | FACT(NO_GLOBALS)},
    {"aliasing", legalize_aliasing, .ops = {IR_POINTER_CAST}, .when = may_alias_without_casts,
     .needs = FACT(STORED_TYPES), .gives = FACT(ALIASES_MARKED)},
    {"constants", legalize_constants, .ops = {IR_SPEC_CONSTANT}, .needs = FACT(TYPED), .gives = FACT(CONSTANT_KINDS)},
    {"doubles", legalize_doubles, .when = ir_has_doubles,
     .needs = FACT(NO_ATOMICS) | FACT(STORED_TYPES) | FACT(CONSTANT_KINDS), .gives = FACT(NO_DOUBLE_OPS),
     .breaks = FACT(PRINTABLE)},
    {"arithmetic", legalize_arithmetic,
     .needs = FACT(NO_COOPERATIVE_MATRIX_OPS) | FACT(NO_BARRIERS) | FACT(NO_DISCARDS) | FACT(NO_POINTER_OPS) |
              FACT(NO_ATOMICS) | FACT(CONSTANT_KINDS) | FACT(NO_DOUBLE_OPS), .gives = FACT(PRINTABLE)},
    {"math_mode", legalize_math_mode, .when = forbids_fast_math, .needs = FACT(PRINTABLE)},
    {"swizzle_stores", legalize_swizzle_stores, .when = may_store_components,
     .needs = FACT(STORED_TYPES) | FACT(PRINTABLE)},
    {"globals", legalize_globals, .needs = FACT(PRINTABLE), .gives = FACT(NO_GLOBALS)},
    {"exits", legalize_exits, .needs = FACT(PRINTABLE) | FACT(NO_GLOBALS), .gives = FACT(C_JUMPS)},
};
// clang-format on

static bool run_legalize_phase(Shader *shader) {
    return ir_run_passes(shader, passes, COUNT_OF(passes));
}

const IrPhase legalize_phase = {"legalize", passes, COUNT_OF(passes), run_legalize_phase,
                                .ensures = FACT(STORED_TYPES) | FACT(ALIASES_MARKED) | FACT(CONSTANT_KINDS) |
                                           FACT(PRINTABLE) | FACT(NO_GLOBALS) | FACT(C_JUMPS)};
