// The library's version, and the names of its shared enumerations.
#include "base/failure.h"

#include <string.h>

static const char *const stage_names[] = {
    [SMELT_STAGE_ANY] = "any",           [SMELT_STAGE_VERTEX] = "vert",
    [SMELT_STAGE_TESS_CONTROL] = "tesc", [SMELT_STAGE_TESS_EVALUATION] = "tese",
    [SMELT_STAGE_FRAGMENT] = "frag",     [SMELT_STAGE_COMPUTE] = "comp",
    [SMELT_STAGE_TASK] = "task",         [SMELT_STAGE_MESH] = "mesh",
    [SMELT_STAGE_GEOMETRY] = "geom",
};

static const char *const scalar_names[] = {
    [SMELT_SCALAR_NONE] = "none",    [SMELT_SCALAR_BOOL] = "bool",     [SMELT_SCALAR_INT8] = "char",
    [SMELT_SCALAR_UINT8] = "uchar",  [SMELT_SCALAR_INT16] = "short",   [SMELT_SCALAR_UINT16] = "ushort",
    [SMELT_SCALAR_INT32] = "int",    [SMELT_SCALAR_UINT32] = "uint",   [SMELT_SCALAR_INT64] = "long",
    [SMELT_SCALAR_UINT64] = "ulong", [SMELT_SCALAR_HALF] = "half",     [SMELT_SCALAR_BFLOAT] = "bfloat",
    [SMELT_SCALAR_FLOAT] = "float",  [SMELT_SCALAR_DOUBLE] = "double",
};

const char *smelt_version(void) {
    return SMELT_VERSION_STRING;
}

const char *smelt_stage_name(SmeltStage stage) {
    return stage_names[(size_t)stage < COUNT_OF(stage_names) ? stage : SMELT_STAGE_ANY];
}

SmeltStage smelt_stage_from_name(const char *name) {
    for (size_t stage = 0; stage < COUNT_OF(stage_names); stage++)
        if (strcmp(name, stage_names[stage]) == 0)
            return (SmeltStage)stage;
    return SMELT_STAGE_ANY;
}

const char *smelt_scalar_name(SmeltScalar scalar) {
    return scalar_names[(size_t)scalar < COUNT_OF(scalar_names) ? scalar : SMELT_SCALAR_NONE];
}
