/* Raw and structured buffers. OpRawAccessChainNV addresses them as Direct3D does, and has the same checks of bounds:
 * a raw buffer's by word, and a structured buffer's by element. */
#include "bytecode/resources.h"

enum { CHECK_EACH_COMPONENT = 1, CHECK_ELEMENT = 2 };

uint32_t dx_raw_pointer(DxWriter *w, DxHandle handle, uint32_t stride, DxAddress address, DxType type, uint32_t check) {
    bool is_constant = handle.resource->shape == DX_CONSTANT_BUFFER;
    dx_capability(w, SpvCapabilityRawAccessChainsNV, "SPV_NV_raw_access_chains");
    if (dx_bit_width(type.scalar) == 16)
        dx_capability(w, SpvCapabilityUniformAndStorageBuffer16BitAccess, NULL);
    uint32_t pointer =
        dx_pointer_type(w, is_constant ? SpvStorageClassUniform : SpvStorageClassStorageBuffer, dx_type_id(w, type));
    uint32_t operands[] = {dx_handle_pointer(w, handle), 0, address.element.id, address.offset.id, check};
    operands[1] = dx_uint(w, stride).id;
    if (!address.element.id || !address.offset.id)
        dx_invalid(w, "an access to %s lacks its address", handle.resource->name);
    return dx_emit(w, SpvOpRawAccessChainNV, pointer, check ? 5 : 4, operands);
}

DxValue dx_load_aligned(DxWriter *w, DxType type, uint32_t pointer) {
    uint32_t operands[] = {pointer, SpvMemoryAccessAlignedMask, dx_bit_width(type.scalar) / 8};
    return dx_value(dx_emit(w, SpvOpLoad, dx_type_id(w, type), 3, operands), type);
}

/* Starts an access, which `end_access` ends. */
static uint32_t begin_access(DxWriter *w, DxHandle handle, DxAddress address, DxType type, bool writes) {
    const DxResource *resource = handle.resource;
    bool is_raw = resource->shape == DX_RAW_BUFFER;
    dx_require_shape(w, handle, is_raw || resource->shape == DX_STRUCTURED_BUFFER, "an access by byte offset");
    dx_require_shape(w, handle, !writes || resource->register_class == SMELT_REGISTER_U, "a store");
    dx_order_access(w, handle, SpvOpBeginInvocationInterlockEXT);
    if (is_raw)
        address.element = dx_uint(w, 0);
    uint32_t check = is_raw ? CHECK_EACH_COMPONENT : CHECK_ELEMENT;
    return dx_raw_pointer(w, handle, is_raw ? 0 : resource->stride, address, type, w->checks_bounds ? check : 0);
}

static DxValue end_access(DxWriter *w, DxHandle handle, DxValue value) {
    dx_order_access(w, handle, SpvOpEndInvocationInterlockEXT);
    return value;
}

DxValue dx_load_buffer(DxWriter *w, DxHandle handle, DxAddress address, DxType type) {
    return end_access(w, handle, dx_load_aligned(w, type, begin_access(w, handle, address, type, false)));
}

void dx_store_buffer(DxWriter *w, DxHandle handle, DxAddress address, DxValue value) {
    uint32_t pointer = begin_access(w, handle, address, value.type, true);
    dx_emit(w, SpvOpStore, 0,
            DX_WORDS(pointer, value.id, SpvMemoryAccessAlignedMask, dx_bit_width(value.type.scalar) / 8));
    end_access(w, handle, value);
}

DxValue dx_buffer_atomic(DxWriter *w, DxHandle handle, DxAddress address, const DxAtomic *atomic) {
    uint32_t pointer = begin_access(w, handle, address, atomic->value.type, true);
    return end_access(w, handle, dx_atomic(w, pointer, SpvScopeDevice, atomic));
}

DxValue dx_buffer_size(DxWriter *w, DxHandle handle) {
    const DxResource *resource = handle.resource;
    if (resource->shape != DX_RAW_BUFFER && resource->shape != DX_STRUCTURED_BUFFER)
        return dx_extract(w, dx_texture_size(w, handle, (DxValue){0}), 0);
    DxValue word_bytes = dx_uint(w, dx_bit_width(dx_buffer_word(resource)) / 8);
    uint32_t block = dx_handle_pointer(w, handle);
    uint32_t words = dx_emit(w, SpvOpArrayLength, dx_type_id(w, word_bytes.type), DX_WORDS(block, 0));
    DxValue bytes = dx_binary(w, SpvOpIMul, dx_value(words, word_bytes.type), word_bytes);
    return resource->shape == DX_RAW_BUFFER ? bytes : dx_binary(w, SpvOpUDiv, bytes, dx_uint(w, resource->stride));
}
