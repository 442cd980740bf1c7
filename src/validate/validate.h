// Checks that each instruction's operands and result have the types that SPIR-V asks of them. The compiler takes that
// for granted, so without this check an ill-typed module can become MSL that Metal refuses.
//
// Real front ends break the rules in small ways that do no harm, so the check is looser than spirv-val's:
// - The sign of an integer never matters.
// - Types with the same structure are the same type, whatever their ids, layouts and storage classes. Only
//   pointers that are compared or chosen between must be of one storage class.
// - An instruction passes if this check does not know it, or one of its types, or one of its ids. The compiler refuses
//   those that it cannot translate.
#ifndef VALIDATE_VALIDATE_H
#define VALIDATE_VALIDATE_H

#include "spirv/module.h"

// Fails in the arena, with the instruction's offset, at the first that is ill-typed. The arena holds only scratch.
void validate_module(const SpirvModule *module, Arena *arena);

#endif
