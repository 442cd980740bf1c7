// What the checks of one entry point share.
#ifndef SIM_CHECK_INTERFACE_H
#define SIM_CHECK_INTERFACE_H

#include "check/attributes.h"
#include "front/diagnostics.h"

// A name, or a range of indices, that one variable has taken.
typedef struct Claim {
    const char *kind;
    int64_t first, count;
} Claim;

typedef struct Claims {
    Claim *items;
    size_t count;
} Claims;

// Reports if any of it is taken. Variables that depend on a function constant may share, and take nothing.
void claim(MslSource *source, Claims *claims, const MslVariable *variable, Claim wanted);
// Claims what the variable's role names: its index, its user name, or the built-in itself.
void claim_role(MslSource *source, Claims *claims, const MslVariable *variable, const MslAttribute *role);

// stage_structs.c
void check_stage_input(MslSource *source, const MslVariable *parameter, Place function_input, Claims *claims);
void check_result(MslSource *source, const MslEntry *entry);
void check_mesh(MslSource *source, const MslVariable *parameter);

// resources.c
// "buffer", "texture", "sampler" or "threadgroup"; NULL for a type that is no resource.
const char *resource_kind(const MslType *type);
void check_resource(MslSource *source, const MslVariable *parameter, const MslAttribute *role, Place place,
                    Claims *claims);

#endif
