// The options of a compilation, as the passes see them.
#ifndef SMELT_OPTIONS_OPTIONS_H
#define SMELT_OPTIONS_OPTIONS_H

#include "base/list.h"
#include "options/binding_requests.h"
#include "options/stage_requests.h"

typedef struct FrozenConstant {
    uint32_t constant_id;
    uint64_t bits;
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

// Whether this descriptor set is bound as an argument buffer.
static inline bool options_has_argument_buffer(const SmeltOptions *options, uint32_t set) {
    return options->argument_buffers && !options->d3d_layout && set < MAX_ARGUMENT_BUFFERS &&
           !(options->binding.discrete_sets >> set & 1);
}

#endif
