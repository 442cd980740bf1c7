#include "spirv/grammar.h"
#include <stdlib.h>

typedef struct EnumName {
    uint16_t value, name;
} EnumName;

typedef struct ExtendedOp {
    uint16_t opcode;
    SpirvOpInfo info;
} ExtendedOp;

#define UNKNOWN_OP {.least_words = 1, .op_class = SPIRV_CLASS_RESERVED}

/* In these tables a name is an offset into `all_names`. */
#include "spirv/grammar.gen.h"

static int compare_opcode(const void *opcode, const void *row) {
    uint32_t wanted = *(const uint32_t *)opcode, found = ((const ExtendedOp *)row)->opcode;
    return (wanted > found) - (wanted < found);
}

const SpirvOpInfo *spirv_extended_op_shape(uint32_t opcode) {
    static const SpirvOpInfo unknown = UNKNOWN_OP;
    const ExtendedOp *row = bsearch(&opcode, extended_ops, COUNT_OF(extended_ops), sizeof *row, compare_opcode);
    return row ? &row->info : &unknown;
}

const GlslInfo *spirv_glsl_info(uint32_t instruction) {
    return instruction < COUNT_OF(glsl_infos) && glsl_infos[instruction].operands ? &glsl_infos[instruction] : NULL;
}

const char *spirv_op_name(uint32_t opcode) {
    return all_names + spirv_op_shape(opcode)->name;
}

const char *spirv_glsl_name(uint32_t instruction) {
    const GlslInfo *info = spirv_glsl_info(instruction);
    return info ? all_names + info->name : "unknown";
}

static const char *find_name(const EnumName *names, size_t count, uint32_t value) {
    for (size_t i = 0; i < count; i++)
        if (names[i].value == value)
            return all_names + names[i].name;
    return "unknown";
}

#define NAME_OF(Kind, value) find_name(names_of_##Kind, COUNT_OF(names_of_##Kind), value)

const char *spirv_model_name(uint32_t model) {
    return NAME_OF(ExecutionModel, model);
}

const char *spirv_mode_name(uint32_t mode) {
    return NAME_OF(ExecutionMode, mode);
}

const char *spirv_storage_class_name(uint32_t storage_class) {
    return NAME_OF(StorageClass, storage_class);
}

const char *spirv_builtin_name(uint32_t builtin) {
    return NAME_OF(BuiltIn, builtin);
}

const char *spirv_capability_name(uint32_t capability) {
    return NAME_OF(Capability, capability);
}

const char *spirv_image_format_name(uint32_t format) {
    return NAME_OF(ImageFormat, format);
}
