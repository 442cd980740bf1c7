// Handlers for the checks that clang's -fsanitize=undefined puts into a shader, and one conversion.
#include "runtime/hooks.h"
#include "runtime/races.h"

#include <math.h>
#include <string.h>

#define FATAL_CHECK(name, kind, message)                                \
    HOOK(void, hook_##name, "__ubsan_handle_" #name "_minimal", void) { \
        if (running_lane)                                               \
            lane_fault(kind, message);                                  \
    }

FATAL_CHECK(add_overflow, FAULT_OVERFLOW, "signed integer overflow in an addition")
FATAL_CHECK(sub_overflow, FAULT_OVERFLOW, "signed integer overflow in a subtraction")
FATAL_CHECK(mul_overflow, FAULT_OVERFLOW, "signed integer overflow in a multiplication")
FATAL_CHECK(negate_overflow, FAULT_OVERFLOW, "signed integer overflow in a negation")
FATAL_CHECK(divrem_overflow, FAULT_DIVISION, "integer division by zero, or of the least integer by -1")
FATAL_CHECK(out_of_bounds, FAULT_BOUNDS, "an index is outside its array")

HOOK(void, hook_float_cast_overflow, "__ubsan_handle_float_cast_overflow_minimal", void) {
    if (!running_lane)
        return;
    lane_doubt("a float is converted to an integer type that cannot hold it");
    running_thread->taint |= TAINT_FLOAT;
}

// Clang calls this to round a float to a bfloat, which it expects in the low bits of a float register.
HOOK(float, hook_round_to_bfloat, "__truncsfbf2", float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = isnan(value) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    memcpy(&value, &bits, sizeof bits);
    return value;
}
