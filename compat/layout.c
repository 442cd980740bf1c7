// Offsets, strides and sizes of buffer members, as the module declares them.
#include "compat.h"

static spvc_result refuse_layout(spvc_compiler compiler, const char *message) {
    return compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT, message);
}

static spvc_result require(spvc_compiler compiler, SpvId id, uint32_t member, SpvDecoration decoration,
                           unsigned *value) {
    if (smelt_module_decoration(compiler->module, id, member, decoration, value))
        return SPVC_SUCCESS;
    return refuse_layout(compiler, decoration == SpvDecorationOffset        ? "the member has no Offset"
                                   : decoration == SpvDecorationArrayStride ? "the member has no ArrayStride"
                                                                            : "the member has no MatrixStride");
}

spvc_result spvc_compiler_type_struct_member_offset(spvc_compiler compiler, spvc_type type, unsigned index,
                                                    unsigned *offset) {
    return require(compiler, type->base->spirv_id, index, SpvDecorationOffset, offset);
}

spvc_result spvc_compiler_type_struct_member_array_stride(spvc_compiler compiler, spvc_type type, unsigned index,
                                                          unsigned *stride) {
    return require(compiler, spvc_type_get_member_type(type, index), SMELT_NONE, SpvDecorationArrayStride, stride);
}

spvc_result spvc_compiler_type_struct_member_matrix_stride(spvc_compiler compiler, spvc_type type, unsigned index,
                                                           unsigned *stride) {
    return require(compiler, type->base->spirv_id, index, SpvDecorationMatrixStride, stride);
}

// The handle may be older than an edit of the layout, so the type is looked up again.
static spvc_result measure(spvc_compiler compiler, spvc_type type, uint32_t member, size_t *size) {
    const SmeltReflection *reflection = compat_reflection(compiler);
    if (!reflection)
        return SPVC_ERROR_OUT_OF_MEMORY;
    const SmeltType *current = smelt_reflection_find_type(reflection, type->base->spirv_id);
    if (!current)
        return refuse_layout(compiler, "the type belongs to another module");
    SmeltError error;
    uint64_t bytes;
    if (!smelt_type_size(current, member, &bytes, &error))
        return refuse_layout(compiler, error.message);
    *size = (size_t)bytes;
    return SPVC_SUCCESS;
}

spvc_result spvc_compiler_get_declared_struct_member_size(spvc_compiler compiler, spvc_type type, unsigned index,
                                                          size_t *size) {
    if (index >= spvc_type_get_num_member_types(type))
        return refuse_layout(compiler, "the struct has no such member");
    return measure(compiler, type, index, size);
}

spvc_result spvc_compiler_get_declared_struct_size(spvc_compiler compiler, spvc_type struct_type, size_t *size) {
    return measure(compiler, struct_type, SMELT_NONE, size);
}

spvc_result spvc_compiler_get_declared_struct_size_runtime_array(spvc_compiler compiler, spvc_type struct_type,
                                                                 size_t array_size, size_t *size) {
    spvc_result result = spvc_compiler_get_declared_struct_size(compiler, struct_type, size);
    SpvId last = spvc_type_get_member_type(struct_type, spvc_type_get_num_member_types(struct_type) - 1);
    if (result == SPVC_SUCCESS && compat_definition(compiler, last, SpvOpTypeRuntimeArray))
        *size += array_size * spvc_compiler_get_decoration(compiler, last, SpvDecorationArrayStride);
    return result;
}
