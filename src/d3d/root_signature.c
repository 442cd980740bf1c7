/* What a root signature means, whichever form it came in. */
#include "d3d/root_signature.h"

#define reject(arena, ...) fail((arena)->failure, SMELT_ERROR_INVALID, __VA_ARGS__)

static const SmeltRootRange *adopt_ranges(Arena *arena, const SmeltRootParameter *table, uint32_t position) {
    SmeltRootRange *ranges = arena_array(arena, SmeltRootRange, table->count);
    uint64_t next = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        SmeltRootRange range = table->ranges[i];
        if ((unsigned)range.register_class > SMELT_REGISTER_S || range.count == 0)
            reject(arena, "root parameter %u: range %u is empty or of an unknown type", position, i);
        if ((range.register_class == SMELT_REGISTER_S) != (table->ranges[0].register_class == SMELT_REGISTER_S))
            reject(arena, "root parameter %u mixes samplers with other descriptors; give them a table of their own",
                   position);
        if (range.offset == SMELT_NONE && next >= SMELT_NONE)
            reject(arena, "root parameter %u: range %u follows an unbounded range, so it needs an offset", position, i);
        if (range.offset == SMELT_NONE)
            range.offset = (uint32_t)next;
        next = (uint64_t)range.offset + range.count;
        ranges[i] = range;
    }
    return ranges;
}

static uint32_t cost_in_words(const SmeltRootParameter *parameter) {
    switch (parameter->kind) {
    case SMELT_ROOT_TABLE: return 1;
    case SMELT_ROOT_CONSTANTS: return parameter->count;
    default: return 2;
    }
}

const SmeltRootSignature *d3d_adopt_signature(Arena *arena, const SmeltRootSignature *signature) {
    SmeltRootParameter *parameters = arena_array(arena, SmeltRootParameter, signature->parameter_count);
    uint64_t words = 0;
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        SmeltRootParameter parameter = signature->parameters[i];
        if ((unsigned)parameter.kind > SMELT_ROOT_UAV || (unsigned)parameter.visibility > SMELT_VISIBILITY_MESH)
            reject(arena, "root parameter %u has an unknown type or visibility", i);
        if (parameter.kind == SMELT_ROOT_CONSTANTS && parameter.count == 0)
            reject(arena, "root parameter %u has no constants", i);
        words += cost_in_words(&parameter);
        if (words > D3D_MOST_ROOT_WORDS)
            reject(arena, "the root signature takes more than D3D12's %u words", D3D_MOST_ROOT_WORDS);
        parameter.ranges = parameter.kind == SMELT_ROOT_TABLE ? adopt_ranges(arena, &parameter, i) : NULL;
        parameters[i] = parameter;
    }

    SmeltStaticSampler *samplers = arena_array(arena, SmeltStaticSampler, signature->static_sampler_count);
    for (uint32_t i = 0; i < signature->static_sampler_count; i++) {
        samplers[i] = signature->static_samplers[i];
        if ((unsigned)samplers[i].visibility > SMELT_VISIBILITY_MESH)
            reject(arena, "static sampler %u has an unknown visibility", i);
    }

    SmeltRootSignature *copy = arena_copy(arena, signature, sizeof *signature);
    copy->struct_size = sizeof *copy;
    copy->parameters = parameters;
    copy->static_samplers = samplers;
    return copy;
}

static bool is_visible(SmeltVisibility visibility, SmeltStage stage) {
    static const SmeltVisibility own[] = {
        [SMELT_STAGE_VERTEX] = SMELT_VISIBILITY_VERTEX,          [SMELT_STAGE_TESS_CONTROL] = SMELT_VISIBILITY_HULL,
        [SMELT_STAGE_TESS_EVALUATION] = SMELT_VISIBILITY_DOMAIN, [SMELT_STAGE_FRAGMENT] = SMELT_VISIBILITY_PIXEL,
        [SMELT_STAGE_TASK] = SMELT_VISIBILITY_AMPLIFICATION,     [SMELT_STAGE_MESH] = SMELT_VISIBILITY_MESH,
        [SMELT_STAGE_GEOMETRY] = SMELT_VISIBILITY_GEOMETRY,
    };
    return visibility == SMELT_VISIBILITY_ALL || visibility == own[stage] || stage == SMELT_STAGE_COMPUTE;
}

static bool is_denied(uint32_t flags, SmeltStage stage) {
    static const uint32_t deny[] = {
        [SMELT_STAGE_VERTEX] = 0x2,    [SMELT_STAGE_TESS_CONTROL] = 0x4, [SMELT_STAGE_TESS_EVALUATION] = 0x8,
        [SMELT_STAGE_FRAGMENT] = 0x20, [SMELT_STAGE_TASK] = 0x100,       [SMELT_STAGE_MESH] = 0x200,
        [SMELT_STAGE_GEOMETRY] = 0x10,
    };
    return flags & deny[stage];
}

static uint32_t find_in_table(const SmeltRootParameter *table, D3dRegister first, uint32_t count) {
    uint64_t start = 0, found = 0; /* an array may run on into ranges that continue the one it starts in */
    for (uint32_t i = 0; i < table->count; i++) {
        const SmeltRootRange *range = &table->ranges[i];
        uint64_t wanted = first.number + found, skipped = wanted - range->first_register;
        if (range->register_class != first.register_class || range->space != first.space ||
            wanted < range->first_register || skipped >= range->count)
            continue;
        if (found && range->offset + skipped != start + found)
            break;
        start = range->offset + skipped - found;
        found += range->count - skipped;
        if (found >= count)
            return start < SMELT_NONE ? (uint32_t)start : SMELT_NONE;
    }
    return SMELT_NONE;
}

static bool is_register(const SmeltRootParameter *parameter, D3dRegister wanted) {
    SmeltRegisterClass register_class = parameter->kind == SMELT_ROOT_SRV   ? SMELT_REGISTER_T
                                        : parameter->kind == SMELT_ROOT_UAV ? SMELT_REGISTER_U
                                                                            : SMELT_REGISTER_B;
    return register_class == wanted.register_class && parameter->shader_register == wanted.number &&
           parameter->space == wanted.space;
}

static uint32_t find_static_samplers(const SmeltRootSignature *signature, SmeltStage stage, D3dRegister first,
                                     uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < signature->static_sampler_count; i++) {
        const SmeltStaticSampler *sampler = &signature->static_samplers[i];
        bool is_next = is_visible(sampler->visibility, stage) && sampler->space == first.space &&
                       sampler->shader_register == first.number + found;
        found = is_next ? found + 1 : 0;
        if (found == count)
            return i + 1 - count;
    }
    return SMELT_NONE;
}

D3dPlace d3d_find_register(const SmeltRootSignature *signature, SmeltStage stage, D3dRegister first, uint32_t count) {
    D3dPlace nowhere = {SMELT_NONE, SMELT_NONE};
    if (is_denied(signature->flags, stage))
        return nowhere;
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const SmeltRootParameter *parameter = &signature->parameters[i];
        if (!is_visible(parameter->visibility, stage))
            continue;
        uint32_t entry = SMELT_NONE;
        if (parameter->kind == SMELT_ROOT_TABLE)
            entry = find_in_table(parameter, first, count);
        else if (count == 1 && is_register(parameter, first))
            entry = 0;
        if (entry != SMELT_NONE)
            return (D3dPlace){i, entry};
    }
    uint32_t entry =
        first.register_class == SMELT_REGISTER_S ? find_static_samplers(signature, stage, first, count) : SMELT_NONE;
    return entry == SMELT_NONE ? nowhere : (D3dPlace){signature->parameter_count, entry};
}
