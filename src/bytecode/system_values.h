/* The table that system_values.c shares with elements.c. */
#ifndef BYTECODE_SYSTEM_VALUES_H
#define BYTECODE_SYSTEM_VALUES_H

#include "bytecode/stage.h"

typedef struct DxSystemValueInfo {
    const char *name; /* null where there is no built-in */
    SpvBuiltIn builtin;
    DxType type; /* of the built-in, or of its elements if it is an array */
} DxSystemValueInfo;

extern const DxSystemValueInfo dx_system_values[DX_SV_COUNT];

#endif
