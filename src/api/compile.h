/* The phases of a compilation. */
#ifndef API_COMPILE_H
#define API_COMPILE_H

#include "ir/pass.h"

enum { COMPILE_PHASE_COUNT = 9 };

extern const IrPhase *const compile_phases[COMPILE_PHASE_COUNT];

#endif
