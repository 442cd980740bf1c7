// Describes a module for smelt_reflect.h: first its types, then its variables, then what one entry point uses.
// This reads only the module's index, and takes any module that could be indexed, however broken.
#ifndef REFLECT_REFLECT_H
#define REFLECT_REFLECT_H

#include "spirv/module.h"

// Each record starts with its public part, so a pointer to that part leads back to the record.
typedef struct ReflectedType {
    SmeltType type;
    SmeltTypeMember *members;
    uint32_t array_depth; // 2 for `float[2][3]`
    bool has_builtin_members;
} ReflectedType;

typedef struct ReflectedVariable {
    SmeltVariable variable;
    SpirvWords used_members;
} ReflectedVariable;

struct SmeltReflection {
    Arena arena; // holds this struct too
    const SpirvModule *module;
    LIST(ReflectedType *) types;
    ReflectedVariable *variables; // one for each of the module's
    IdTable types_by_id, variables_by_id;
};

static inline const ReflectedType *reflected_type(const SmeltType *type) {
    return (const ReflectedType *)type;
}

static inline const char *reflected_name(const SpirvNotes *notes) {
    return notes->name ? notes->name : "";
}

void reflect_types(SmeltReflection *reflection);
void reflect_variables(SmeltReflection *reflection, const SpirvEntryPoint *entry_point);
void reflect_uses(SmeltReflection *reflection, const SpirvEntryPoint *entry_point);

// Never null: what is not a type gets a placeholder of the kind SMELT_TYPE_OTHER.
const SmeltType *reflect_type_or_placeholder(const SmeltReflection *reflection, uint32_t id);

// See smelt_type_size.
uint64_t reflect_size(const SmeltType *type, uint32_t member, Failure *failure);

#endif
