/* Facts of the SPIR-V grammar: the names and operand shapes of instructions, and the names of enumerants. */
#ifndef SPIRV_GRAMMAR_H
#define SPIRV_GRAMMAR_H

#include "base/failure.h"
#include "spirv/enums.gen.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Operands are counted after the result type and the result. */
typedef struct SpirvOpInfo {
    uint16_t name;       /* see spirv_op_name; 0 for an opcode that the grammar lacks */
    uint16_t literals;   /* bit n: operand n is no id. The top bit stands for all later operands too. */
    uint8_t least_words; /* with the opcode, the result and the required operands */
    bool has_type, has_result;
    uint8_t op_class; /* SpirvClass */
} SpirvOpInfo;

typedef struct GlslInfo {
    uint16_t name, operands;
} GlslInfo;

enum { SPIRV_CORE_OP_COUNT = 416 };

extern const SpirvOpInfo spirv_core_ops[SPIRV_CORE_OP_COUNT];
COLD const SpirvOpInfo *spirv_extended_op_shape(uint32_t opcode);

/* Never null: an opcode that the grammar lacks has no result and requires no operands. */
static inline const SpirvOpInfo *spirv_op_shape(uint32_t opcode) {
    return opcode < SPIRV_CORE_OP_COUNT ? &spirv_core_ops[opcode] : spirv_extended_op_shape(opcode);
}

/* Both are null for what the grammar lacks. */
static inline const SpirvOpInfo *spirv_op_info(uint32_t opcode) {
    const SpirvOpInfo *info = spirv_op_shape(opcode);
    return info->name ? info : NULL;
}
const GlslInfo *spirv_glsl_info(uint32_t instruction);

/* "unknown" for what the grammar lacks. */
const char *spirv_op_name(uint32_t opcode);
const char *spirv_glsl_name(uint32_t instruction);
const char *spirv_model_name(uint32_t model);
const char *spirv_mode_name(uint32_t mode);
const char *spirv_storage_class_name(uint32_t storage_class);
const char *spirv_builtin_name(uint32_t builtin);
const char *spirv_capability_name(uint32_t capability);
const char *spirv_image_format_name(uint32_t format);

#endif
