// Creating options, and the setters that belong to no one topic.
#include "options/options.h"

#include "base/guard.h"

#include <stddef.h>
#include <string.h>

const SmeltOptions options_defaults = {
#define OPTION(NAME, field, initial, ...) .field = (initial),
#include "options/table.h"
    .combined_sampler_suffix = "Smplr",
};

SmeltOptions *smelt_options_create(const SmeltAllocator *allocator, SmeltError *error) {
    SmeltOptions *options = guard_create_object(sizeof *options, 0, allocator, error);
    if (options) {
        Arena arena = options->arena;
        *options = options_defaults;
        options->arena = arena;
    }
    return options;
}

void smelt_options_destroy(SmeltOptions *options) {
    guard_destroy_object(options ? &options->arena : NULL);
}

typedef struct OptionField {
    uint16_t offset; // 0 for an unknown option
    bool is_switch;
} OptionField;

static OptionField find_field(SmeltOption option) {
    enum { IS_SWITCH = 1, IS_NUMBER = 0, IS_MASK = 0, IS_FLOAT = 0, IS_CHOICE = 0 };
    switch (option) {
#define OPTION(NAME, field, initial, KIND, ...) \
    case SMELT_OPTION_##NAME: return (OptionField){offsetof(SmeltOptions, field), IS_##KIND};
#include "options/table.h"
    }
    return (OptionField){0};
}

static bool is_in_range(SmeltOption option, uint32_t value) {
    enum { LARGEST_SUBGROUP = 128, LARGEST_PATCH = 32, INFINITY_BITS = 0x7f800000 };
    switch (option) {
    case SMELT_OPTION_MSL_VERSION: return value == 0 || (value >= 10000 && value < 100000);
    case SMELT_OPTION_ARGUMENT_BUFFERS_TIER: return value <= 1;
    case SMELT_OPTION_VERTEX_INDEX_TYPE: return value <= SMELT_INDEX_TYPE_UINT32;
    case SMELT_OPTION_D3D_LAYOUT: return value <= SMELT_D3D_LAYOUT_ROOT;
    case SMELT_OPTION_PATCH_DOMAIN: return value <= SMELT_PATCH_QUAD;
    case SMELT_OPTION_PATCH_CONTROL_POINTS: return value <= LARGEST_PATCH;
    case SMELT_OPTION_FIXED_SUBGROUP_SIZE: return value <= LARGEST_SUBGROUP;
    case SMELT_OPTION_R32UI_LINEAR_TEXTURE_ALIGNMENT: return value != 0;
    case SMELT_OPTION_DEFAULT_POINT_SIZE: return value < INFINITY_BITS;
    default: return true;
    }
}

bool smelt_options_set(SmeltOptions *options, SmeltOption option, uint32_t value) {
    OptionField field = find_field(option);
    if (!field.offset || !is_in_range(option, value))
        return false;
    value = field.is_switch ? value != 0 : value;
    memcpy((char *)options + field.offset, &value, sizeof value);
    return true;
}

uint32_t smelt_options_get(const SmeltOptions *options, SmeltOption option) {
    OptionField field = find_field(option);
    uint32_t value = 0;
    if (field.offset)
        memcpy(&value, (const char *)(options ? options : &options_defaults) + field.offset, sizeof value);
    return value;
}

static bool set_string(SmeltOptions *options, const char **field, const char *string, SmeltError *error) {
    GUARD(&options->arena, error);
    *field = string ? arena_string(&options->arena, string) : NULL;
    return true;
}

bool smelt_options_set_entry_point(SmeltOptions *options, const char *name, SmeltStage stage, SmeltError *error) {
    if ((unsigned)stage > OPTIONS_LAST_STAGE)
        return guard_usage_error(error, "%u is not a stage", (unsigned)stage);
    if (!set_string(options, &options->entry_point, name, error))
        return false;
    options->entry_stage = stage;
    return true;
}

const char *smelt_options_entry_point(const SmeltOptions *options, SmeltStage *stage) {
    options = options ? options : &options_defaults;
    if (stage)
        *stage = options->entry_stage;
    return options->entry_point;
}

bool options_freeze(SmeltOptions *options, FrozenConstant value, SmeltError *error) {
    list_for_each (FrozenConstant, frozen, &options->frozen_constants) {
        if (frozen->constant_id == value.constant_id) {
            *frozen = value;
            return true;
        }
    }
    GUARD(&options->arena, error);
    list_push(&options->arena, &options->frozen_constants, value);
    return true;
}

bool smelt_options_freeze_constant(SmeltOptions *options, uint32_t constant_id, uint64_t bits, SmeltError *error) {
    return options_freeze(options, (FrozenConstant){.constant_id = constant_id, .bits = bits}, error);
}

bool smelt_options_add_header_line(SmeltOptions *options, const char *line, SmeltError *error) {
    GUARD(&options->arena, error);
    list_push(&options->arena, &options->header_lines, arena_string(&options->arena, line));
    return true;
}

bool smelt_options_set_combined_sampler_suffix(SmeltOptions *options, const char *suffix, SmeltError *error) {
    return set_string(options, &options->combined_sampler_suffix,
                      suffix ? suffix : options_defaults.combined_sampler_suffix, error);
}

bool smelt_options_set_dump_pass(SmeltOptions *options, const char *pass, SmeltError *error) {
    return set_string(options, &options->dump_pass, pass, error);
}
