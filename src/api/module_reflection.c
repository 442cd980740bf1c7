// The functions of smelt_reflect.h.
#include "api/module.h"

#include "base/guard.h"
#include "reflect/reflect.h"

static bool fill_reflection(SmeltReflection *reflection, const SpirvEntryPoint *entry_point, SmeltError *error) {
    GUARD(&reflection->arena, error);
    reflect_types(reflection);
    reflect_variables(reflection, entry_point);
    reflect_uses(reflection, entry_point);
    return true;
}

SmeltReflection *smelt_reflect(const SmeltModule *module, size_t entry_point, SmeltError *error) {
    enum { TYPICAL_BYTES = 12 << 10 };
    const SpirvModule *spirv = &module->spirv;
    if (entry_point >= spirv->entry_points.count) {
        guard_usage_error(error, "the module has no such entry point");
        return NULL;
    }
    SmeltReflection *reflection =
        guard_create_object(sizeof *reflection, TYPICAL_BYTES, &spirv->arena.allocator, error);
    if (!reflection)
        return NULL;
    reflection->module = spirv;
    if (fill_reflection(reflection, &spirv->entry_points.items[entry_point], error))
        return reflection;
    smelt_reflection_destroy(reflection);
    return NULL;
}

void smelt_reflection_destroy(SmeltReflection *reflection) {
    guard_destroy_object(reflection ? &reflection->arena : NULL);
}

size_t smelt_reflection_type_count(const SmeltReflection *reflection) {
    return reflection->types.count;
}

const SmeltType *smelt_reflection_type_at(const SmeltReflection *reflection, size_t index) {
    return index < reflection->types.count ? &reflection->types.items[index]->type : NULL;
}

const SmeltType *smelt_reflection_find_type(const SmeltReflection *reflection, uint32_t spirv_id) {
    const ReflectedType *record = id_table_get(&reflection->types_by_id, spirv_id);
    return record ? &record->type : NULL;
}

const SmeltTypeMember *smelt_type_member_at(const SmeltType *type, size_t index) {
    return index < type->member_count ? &reflected_type(type)->members[index] : NULL;
}

bool smelt_type_size(const SmeltType *type, uint32_t member, uint64_t *size, SmeltError *error) {
    Failure failure;
    failure.word_offset = 0;
    if (setjmp(failure.jump))
        return guard_report(&failure, error);
    *size = reflect_size(type, member, &failure);
    return true;
}

size_t smelt_reflection_variable_count(const SmeltReflection *reflection) {
    return reflection->module->variables.count;
}

const SmeltVariable *smelt_reflection_variable_at(const SmeltReflection *reflection, size_t index) {
    return index < smelt_reflection_variable_count(reflection) ? &reflection->variables[index].variable : NULL;
}

const SmeltVariable *smelt_reflection_find_variable(const SmeltReflection *reflection, uint32_t spirv_id) {
    const ReflectedVariable *record = id_table_get(&reflection->variables_by_id, spirv_id);
    return record ? &record->variable : NULL;
}

uint32_t smelt_variable_used_member_at(const SmeltVariable *variable, size_t index) {
    const SpirvWords *members = &((const ReflectedVariable *)variable)->used_members;
    return index < members->count ? members->items[index] : SMELT_NONE;
}
