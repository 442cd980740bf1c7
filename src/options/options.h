// The options of a compilation, as the passes see them.
#ifndef SMELT_OPTIONS_OPTIONS_H
#define SMELT_OPTIONS_OPTIONS_H

#include "base/list.h"
#include "options/binding_requests.h"
#include "options/stage_requests.h"

// A value as the caller wrote it. Only the module tells which type it must fit.
typedef enum FrozenForm {
    FROZEN_BITS,        // from the API: the low bits of `bits` count
    FROZEN_HEXADECIMAL, // `bits`, which must fit
    FROZEN_INTEGER,     // `bits` is the magnitude, and `real` the value
    FROZEN_REAL,
} FrozenForm;

typedef struct FrozenConstant {
    uint32_t constant_id;
    FrozenForm form;
    uint64_t bits;
    double real;
} FrozenConstant;

struct SmeltOptions {
    Arena arena; // holds this struct and all that it points to; setters start with GUARD(&options->arena, error)

#define OPTION(NAME, field, ...) uint32_t field;
#include "options/table.h"

    const char *entry_point; // NULL for any
    SmeltStage entry_stage;
    const char *combined_sampler_suffix;
    const char *dump_pass; // NULL for none

    LIST(FrozenConstant) frozen_constants; // each id at most once
    LIST(const char *) header_lines;
    BindingRequests binding;
    StageRequests stage;
};

extern const SmeltOptions options_defaults;

bool options_freeze(SmeltOptions *options, FrozenConstant value, SmeltError *error);

// Whether this descriptor set is bound as an argument buffer.
static inline bool options_has_argument_buffer(const SmeltOptions *options, uint32_t set) {
    return options->argument_buffers && !options->d3d_layout && set < MAX_ARGUMENT_BUFFERS &&
           !(options->binding.discrete_sets >> set & 1);
}

#endif
