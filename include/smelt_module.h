// Queries and edits of a module, in SPIR-V's own terms: ids, and the specification's numbers for decorations,
// execution models and execution modes.
//
// Queries see earlier edits, and answer with NULL, "" or false for an id that does not exist. Strings that they return
// last as long as the module. An edit changes all later compilations of the module, and needs the module to itself:
// no other thread may use it meanwhile. A failed edit changes nothing.
#include "smelt.h"

#ifndef SMELT_MODULE_H
#define SMELT_MODULE_H

#ifdef __cplusplus
extern "C" {
#endif

// ---- Validation

// Checks that the operands and the result of every instruction have the types that SPIR-V asks for, and fails with
// SMELT_ERROR_INVALID at the first that does not. smelt_compile does not check this, and may turn an ill-typed module
// into MSL that Metal refuses. Mistakes that real front ends make and smelt can translate, such as a wrong sign, pass.
SMELT_API bool smelt_module_validate(const SmeltModule *module, SmeltError *error);

// ---- Instructions. These are in this machine's byte order, and show no edits but those of constants.

// The five header words and then whole instructions, none of length 0.
SMELT_API const uint32_t *smelt_module_words(const SmeltModule *module, size_t *word_count);
// The instruction, within those words, that defines a function or an id outside all functions. It has the operands
// that its opcode requires, but their values have not been validated.
SMELT_API const uint32_t *smelt_module_definition(const SmeltModule *module, uint32_t id);

// The capabilities and extensions that the module declares, in order; SMELT_NONE or NULL past the last.
SMELT_API uint32_t smelt_module_capability_at(const SmeltModule *module, size_t index);
SMELT_API const char *smelt_module_extension_at(const SmeltModule *module, size_t index);

// ---- Names and decorations. `member` is the index of a struct type's member, or SMELT_NONE for the id itself.

SMELT_API const char *smelt_module_name(const SmeltModule *module, uint32_t id, uint32_t member);
SMELT_API bool smelt_module_set_name(SmeltModule *module, uint32_t id, uint32_t member, const char *name,
                                     SmeltError *error);

// Returns whether the decoration is there. If so, and `value` is not NULL, stores its first operand, or 1 if it has
// none.
SMELT_API bool smelt_module_decoration(const SmeltModule *module, uint32_t id, uint32_t member, uint32_t decoration,
                                       uint32_t *value);
SMELT_API const char *smelt_module_decoration_string(const SmeltModule *module, uint32_t id, uint32_t member,
                                                     uint32_t decoration);
// The kind of the index'th decoration, in no particular order, or SMELT_NONE past the last.
SMELT_API uint32_t smelt_module_decoration_at(const SmeltModule *module, uint32_t id, uint32_t member, size_t index);

// Decorations without an operand ignore `value`.
SMELT_API bool smelt_module_set_decoration(SmeltModule *module, uint32_t id, uint32_t member, uint32_t decoration,
                                           uint32_t value, SmeltError *error);
SMELT_API bool smelt_module_set_decoration_string(SmeltModule *module, uint32_t id, uint32_t member,
                                                  uint32_t decoration, const char *value, SmeltError *error);
SMELT_API bool smelt_module_unset_decoration(SmeltModule *module, uint32_t id, uint32_t member, uint32_t decoration,
                                             SmeltError *error);

// ---- Constants

// Evaluates a scalar constant, with each specialization constant at its default. `bits` is zero-extended.
SMELT_API bool smelt_module_constant(const SmeltModule *module, uint32_t id, uint64_t *bits);
// The id of the index'th specialization constant, or SMELT_NONE past the last. A host can set those that have the
// decoration SpecId; the others are derived from them.
SMELT_API uint32_t smelt_module_spec_constant_at(const SmeltModule *module, size_t index);
// Replaces the value of a scalar constant, or the default of a specialization constant.
SMELT_API bool smelt_module_set_constant(SmeltModule *module, uint32_t id, uint64_t bits, SmeltError *error);

// ---- Entry points, which the functions below take by index

// SMELT_STAGE_ANY for an execution model that Metal lacks.
SMELT_API SmeltStage smelt_stage_of_model(uint32_t execution_model);

typedef struct SmeltEntryPoint {
    const char *name;
    SmeltStage stage;
    uint32_t execution_model;
    uint32_t function_id;
    uint32_t interface_count;
    const uint32_t *interface_ids;
} SmeltEntryPoint;

SMELT_API size_t smelt_module_entry_point_count(const SmeltModule *module);
SMELT_API const SmeltEntryPoint *smelt_module_entry_point_at(const SmeltModule *module, size_t index);
// The first with this name (any, if NULL) and stage, which is the one that smelt_compile takes; or SIZE_MAX.
SMELT_API size_t smelt_module_find_entry_point(const SmeltModule *module, const char *name, SmeltStage stage);
SMELT_API bool smelt_module_rename_entry_point(SmeltModule *module, size_t entry_point, const char *name,
                                               SmeltError *error);

// Returns whether the entry point has the mode. If so, and `operands` is not NULL, stores them, padded with zeros.
SMELT_API bool smelt_module_execution_mode(const SmeltModule *module, size_t entry_point, uint32_t mode,
                                           uint32_t operands[3]);
// The index'th mode, in no particular order, or SMELT_NONE past the last.
SMELT_API uint32_t smelt_module_execution_mode_at(const SmeltModule *module, size_t entry_point, size_t index);
SMELT_API bool smelt_module_set_execution_mode(SmeltModule *module, size_t entry_point, uint32_t mode,
                                               const uint32_t operands[3], SmeltError *error);
SMELT_API bool smelt_module_unset_execution_mode(SmeltModule *module, size_t entry_point, uint32_t mode,
                                                 SmeltError *error);

#ifdef __cplusplus
}
#endif

#endif
