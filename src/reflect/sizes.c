// The sizes of structs and their members, from the offsets and strides that the module declares.
#include "reflect/reflect.h"

enum { ADDRESS_SIZE = 8 };

static uint32_t require(Failure *failure, uint32_t value, const char *what, const SmeltType *parent, uint32_t index) {
    if (value == SMELT_NONE)
        fail(failure, SMELT_ERROR_INVALID, "the struct %%%u has no size: the module gives no %s for its member %u",
             parent->spirv_id, what, index);
    return value;
}

// The member with the highest offset, since members may be declared in any order.
static uint32_t last_member(const SmeltType *type, Failure *failure) {
    if (!type->member_count)
        fail(failure, SMELT_ERROR_USAGE, "the type %%%u has no members, and so no size", type->spirv_id);
    const SmeltTypeMember *members = reflected_type(type)->members;
    uint32_t last = 0;
    for (uint32_t i = 0; i < type->member_count; i++)
        if (require(failure, members[i].offset, "Offset", type, i) > members[last].offset)
            last = i;
    return last;
}

static bool is_opaque(const SmeltType *type) {
    if (type->kind == SMELT_TYPE_POINTER)
        return type->storage_class != SpvStorageClassPhysicalStorageBuffer;
    return type->kind != SMELT_TYPE_STRUCT && type->bit_width < 8;
}

// The size of a member that is not a struct itself.
static uint64_t leaf_size(const SmeltType *parent, uint32_t index, Failure *failure) {
    const SmeltTypeMember *member = &reflected_type(parent)->members[index];
    const SmeltType *type = member->type;
    if (is_opaque(type->without_arrays))
        fail(failure, SMELT_ERROR_INVALID, "member %u of the struct %%%u is opaque, and has no size", index,
             parent->spirv_id);
    if (type->kind == SMELT_TYPE_POINTER)
        return ADDRESS_SIZE;
    if (type->kind == SMELT_TYPE_ARRAY)
        return (uint64_t)require(failure, type->length, "constant length", parent, index) *
               require(failure, type->stride, "ArrayStride", parent, index);
    if (type->columns > 1)
        return (uint64_t)(member->row_major ? type->rows : type->columns) *
               require(failure, member->matrix_stride, "MatrixStride", parent, index);
    return (uint64_t)type->rows * (type->bit_width / 8);
}

uint64_t reflect_size(const SmeltType *type, uint32_t member, Failure *failure) {
    if (member != SMELT_NONE && member >= type->member_count)
        fail(failure, SMELT_ERROR_USAGE, "the type %%%u has no member %u", type->spirv_id, member);
    // A struct ends where its last member does, which may be a struct again.
    uint64_t start = 0;
    for (;; member = SMELT_NONE) {
        const SmeltTypeMember *members = reflected_type(type)->members;
        if (member == SMELT_NONE) {
            member = last_member(type, failure);
            start += members[member].offset;
        }
        if (members[member].type->kind != SMELT_TYPE_STRUCT)
            return start + leaf_size(type, member, failure);
        type = members[member].type;
    }
}
