// SPIRV-Cross's flat view of types.
#include "compat.h"

// Floats of 8 bits have no SmeltScalar, and differ only in the encoding that their instruction names.
static spvc_basetype small_float_basetype(const SmeltModule *module, const SmeltType *type) {
    enum { ENCODING = 3 };
    while (type->inner)
        type = type->inner;
    switch (compat_word(smelt_module_definition(module, type->spirv_id), ENCODING)) {
    case SpvFPEncodingFloat8E4M3EXT: return COMPAT_BASETYPE_FLOAT_E4M3;
    case SpvFPEncodingFloat8E5M2EXT: return COMPAT_BASETYPE_FLOAT_E5M2;
    default: return SPVC_BASETYPE_UNKNOWN;
    }
}

static spvc_basetype number_basetype(const SmeltModule *module, const SmeltType *type) {
    switch (type->scalar) {
    case SMELT_SCALAR_BOOL: return SPVC_BASETYPE_BOOLEAN;
    case SMELT_SCALAR_INT8: return SPVC_BASETYPE_INT8;
    case SMELT_SCALAR_UINT8: return SPVC_BASETYPE_UINT8;
    case SMELT_SCALAR_INT16: return SPVC_BASETYPE_INT16;
    case SMELT_SCALAR_UINT16: return SPVC_BASETYPE_UINT16;
    case SMELT_SCALAR_INT32: return SPVC_BASETYPE_INT32;
    case SMELT_SCALAR_UINT32: return SPVC_BASETYPE_UINT32;
    case SMELT_SCALAR_INT64: return SPVC_BASETYPE_INT64;
    case SMELT_SCALAR_UINT64: return SPVC_BASETYPE_UINT64;
    case SMELT_SCALAR_HALF: return SPVC_BASETYPE_FP16;
    case SMELT_SCALAR_BFLOAT: return COMPAT_BASETYPE_BFLOAT;
    case SMELT_SCALAR_FLOAT: return SPVC_BASETYPE_FP32;
    case SMELT_SCALAR_DOUBLE: return SPVC_BASETYPE_FP64;
    default: return small_float_basetype(module, type);
    }
}

static spvc_basetype basetype_of(const SmeltModule *module, const SmeltType *base) {
    switch (base->kind) {
    case SMELT_TYPE_NUMBERS: return number_basetype(module, base);
    case SMELT_TYPE_COOPERATIVE_MATRIX: return number_basetype(module, base->inner);
    case SMELT_TYPE_VOID:
    case SMELT_TYPE_POINTER: return SPVC_BASETYPE_VOID; // only an untyped pointer is left as a base
    case SMELT_TYPE_STRUCT: return SPVC_BASETYPE_STRUCT;
    case SMELT_TYPE_IMAGE: return SPVC_BASETYPE_IMAGE;
    case SMELT_TYPE_COMBINED_SAMPLER: return SPVC_BASETYPE_SAMPLED_IMAGE;
    case SMELT_TYPE_SAMPLER: return SPVC_BASETYPE_SAMPLER;
    case SMELT_TYPE_ACCELERATION_STRUCTURE: return SPVC_BASETYPE_ACCELERATION_STRUCTURE;
    case SMELT_TYPE_RAY_QUERY: return COMPAT_BASETYPE_RAY_QUERY;
    case SMELT_TYPE_COOPERATIVE_VECTOR: return COMPAT_BASETYPE_COOPERATIVE_VECTOR;
    case SMELT_TYPE_TENSOR: return COMPAT_BASETYPE_TENSOR;
    default: return SPVC_BASETYPE_UNKNOWN;
    }
}

static bool is_array_or_typed_pointer(const SmeltType *type) {
    return type->kind == SMELT_TYPE_ARRAY || (type->kind == SMELT_TYPE_POINTER && type->inner);
}

// Steps through the arrays and pointers to the base. Returns false if there is none that SPIRV-Cross would know.
static bool flatten(struct spvc_type_s *type) {
    type->base = type->declared;
    for (unsigned depth = 0; depth < COMPAT_TYPE_DEPTH; depth++) {
        if (type->base->kind == SMELT_TYPE_POINTER && type->storage == SpvStorageClassGeneric)
            type->storage = (SpvStorageClass)type->base->storage_class;
        if (!is_array_or_typed_pointer(type->base)) {
            bool is_counter = type->storage == SpvStorageClassAtomicCounter;
            type->basetype =
                is_counter ? SPVC_BASETYPE_ATOMIC_COUNTER : basetype_of(type->compiler->module, type->base);
            return type->base->kind != SMELT_TYPE_OTHER;
        }
        type->dimension_count += type->base->kind == SMELT_TYPE_ARRAY;
        type->base = type->base->inner;
    }
    return false;
}

spvc_type compat_type(spvc_compiler compiler, SpvId id) {
    const SmeltReflection *reflection = compat_reflection(compiler);
    const SmeltType *declared = reflection ? smelt_reflection_find_type(reflection, id) : NULL;
    if (declared && !compiler->types)
        compiler->types = (spvc_type *)compat_allocate(compiler->context, spvc_compiler_get_current_id_bound(compiler),
                                                       sizeof(spvc_type));
    if (!declared || !compiler->types)
        return NULL;
    if (compiler->types[id])
        return compiler->types[id];

    struct spvc_type_s type = {.compiler = compiler, .declared = declared, .storage = SpvStorageClassGeneric};
    struct spvc_type_s *kept = flatten(&type) ? compat_allocate(compiler->context, 1, sizeof type) : NULL;
    if (kept)
        *kept = type;
    return compiler->types[id] = kept;
}

SpvId compat_parent_id(spvc_type type) {
    return is_array_or_typed_pointer(type->declared) ? type->declared->inner->spirv_id : 0;
}

bool compat_is_physical_pointer(spvc_type type) {
    return type->declared->kind == SMELT_TYPE_POINTER && type->storage == SpvStorageClassPhysicalStorageBuffer;
}

spvc_type spvc_compiler_get_type_handle(spvc_compiler compiler, spvc_type_id id) {
    spvc_type type = compat_type(compiler, id);
    if (!type)
        compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT, "the id is not a type");
    return type;
}

spvc_type_id spvc_type_get_base_type_id(spvc_type type) {
    return type->base->spirv_id;
}

spvc_basetype spvc_type_get_basetype(spvc_type type) {
    return type->basetype;
}

unsigned spvc_type_get_bit_width(spvc_type type) {
    const SmeltType *base = type->base;
    bool is_cooperative = base->kind == SMELT_TYPE_COOPERATIVE_MATRIX || base->kind == SMELT_TYPE_COOPERATIVE_VECTOR;
    return is_cooperative ? base->inner->bit_width : base->bit_width;
}

unsigned spvc_type_get_vector_size(spvc_type type) {
    return type->base->kind == SMELT_TYPE_NUMBERS ? type->base->rows : 1;
}

unsigned spvc_type_get_columns(spvc_type type) {
    return type->base->kind == SMELT_TYPE_NUMBERS ? type->base->columns : 1;
}

SpvStorageClass spvc_type_get_storage_class(spvc_type type) {
    return type->storage;
}

unsigned spvc_type_get_num_array_dimensions(spvc_type type) {
    return type->dimension_count;
}

// Dimension 0 is the innermost array. NULL past the outermost.
static const SmeltType *array_of_dimension(spvc_type type, unsigned dimension) {
    if (dimension >= type->dimension_count)
        return NULL;
    const SmeltType *array = type->declared;
    for (unsigned left = type->dimension_count - dimension; array->kind != SMELT_TYPE_ARRAY || --left;)
        array = array->inner;
    return array;
}

spvc_bool spvc_type_array_dimension_is_literal(spvc_type type, unsigned dimension) {
    const SmeltType *array = array_of_dimension(type, dimension);
    return !array || !array->length_id || compat_definition(type->compiler, array->length_id, SpvOpConstant);
}

SpvId spvc_type_get_array_dimension(spvc_type type, unsigned dimension) {
    const SmeltType *array = array_of_dimension(type, dimension);
    if (!array)
        return 0;
    return spvc_type_array_dimension_is_literal(type, dimension) ? array->length : array->length_id;
}

unsigned spvc_type_get_num_member_types(spvc_type type) {
    return type->base->member_count;
}

spvc_type_id spvc_type_get_member_type(spvc_type type, unsigned index) {
    const SmeltTypeMember *member = smelt_type_member_at(type->base, index);
    return member ? member->type->spirv_id : 0;
}

// The image type itself, also of a combined sampler; or NULL.
static const SmeltType *image_of(spvc_type type) {
    const SmeltType *image = type->base->kind == SMELT_TYPE_COMBINED_SAMPLER ? type->base->inner : type->base;
    return image->kind == SMELT_TYPE_IMAGE ? image : NULL;
}

spvc_type_id spvc_type_get_image_sampled_type(spvc_type type) {
    return image_of(type) ? image_of(type)->inner->spirv_id : 0;
}

SpvDim spvc_type_get_image_dimension(spvc_type type) {
    return (SpvDim)type->base->dimension;
}

spvc_bool spvc_type_get_image_is_depth(spvc_type type) {
    return type->base->depth;
}

spvc_bool spvc_type_get_image_arrayed(spvc_type type) {
    return type->base->arrayed;
}

spvc_bool spvc_type_get_image_multisampled(spvc_type type) {
    return type->base->multisampled;
}

spvc_bool spvc_type_get_image_is_storage(spvc_type type) {
    return type->base->storage;
}

SpvImageFormat spvc_type_get_image_storage_format(spvc_type type) {
    return (SpvImageFormat)type->base->format;
}

// Only OpenCL's modules have this operand.
SpvAccessQualifier spvc_type_get_image_access_qualifier(spvc_type type) {
    enum { ACCESS_QUALIFIER = 9 };
    if (!image_of(type))
        return SpvAccessQualifierReadOnly;
    const uint32_t *image = smelt_module_definition(type->compiler->module, image_of(type)->spirv_id);
    return compat_length(image) > ACCESS_QUALIFIER ? (SpvAccessQualifier)image[ACCESS_QUALIFIER]
                                                   : SpvAccessQualifierMax;
}
