#include "spirv/module.h"

Stage spirv_stage(const SpirvModule *module) {
    static const SpirvModel models[] = {MODEL_COMPUTE,  MODEL_VERTEX, MODEL_CONTROL, MODEL_EVALUATION,
                                        MODEL_GEOMETRY, MODEL_TASK,   MODEL_MESH,    MODEL_FRAGMENT};
    Stage stage = 0;
    while (stage < STAGE_COUNT && models[stage] != module->model)
        stage++;
    return stage;
}

RayStage spirv_ray_stage(uint32_t model) {
    return model - MODEL_RAY_GENERATION < RAY_STAGE_COUNT ? (RayStage)(model - MODEL_RAY_GENERATION) : RAY_STAGE_COUNT;
}

uint32_t spirv_mode(const SpirvModule *module, SpirvMode mode) {
    for (size_t i = 0; i < module->mode_count; i++)
        if (module->modes[i].mode == mode)
            return module->modes[i].value;
    return ABSENT;
}

bool spirv_has_capability(const SpirvModule *module, uint32_t first, uint32_t last) {
    for (size_t i = 0; i < module->capability_count; i++)
        if (module->capabilities[i] >= first && module->capabilities[i] <= last)
            return true;
    return false;
}

bool spirv_uses_subgroups(const SpirvModule *module) {
    enum { GROUPS = 18, FIRST_NON_UNIFORM = 61, LAST_NON_UNIFORM = 68, BALLOT = 4423, VOTE = 4431 };
    return spirv_has_capability(module, FIRST_NON_UNIFORM, LAST_NON_UNIFORM) ||
           spirv_has_capability(module, GROUPS, GROUPS) || spirv_has_capability(module, BALLOT, BALLOT) ||
           spirv_has_capability(module, VOTE, VOTE);
}

static bool has_writable_member(const SpirvType *block) {
    for (uint32_t i = 0; i < block->count; i++)
        if (!block->members[i].decorations.non_writable)
            return true;
    return false;
}

bool spirv_descriptor(const SpirvVariable *variable, SpirvDescriptor *descriptor) {
    if (variable->storage != STORAGE_UNIFORM_CONSTANT && variable->storage != STORAGE_UNIFORM &&
        variable->storage != STORAGE_BUFFER)
        return false;
    *descriptor = (SpirvDescriptor){.count = 1};
    const SpirvType *type = variable->type;
    for (; type->kind == SPIRV_ARRAY; type = type->element)
        descriptor->count *= type->count;
    descriptor->combined = type->kind == SPIRV_COMBINED;
    descriptor->type = type = descriptor->combined ? type->element : type;

    switch (type->kind) {
    case SPIRV_SAMPLER: descriptor->kind = RESOURCE_SAMPLER; break;
    case SPIRV_ACCELERATION_STRUCTURE: descriptor->kind = RESOURCE_STRUCTURE; break;
    case SPIRV_IMAGE:
        descriptor->kind = RESOURCE_TEXTURE;
        descriptor->writable = type->storage;
        break;
    case SPIRV_STRUCT:
        descriptor->kind = variable->storage == STORAGE_BUFFER || type->decorations.buffer_block ? RESOURCE_STORAGE
                                                                                                 : RESOURCE_CONSTANTS;
        descriptor->writable = descriptor->kind == RESOURCE_STORAGE && has_writable_member(type);
        break;
    default: return false;
    }
    descriptor->writable &= !variable->decorations.non_writable;
    return true;
}
