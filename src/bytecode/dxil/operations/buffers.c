// Loads, stores and atomics on buffers. Shader model 6.0 has one operation for typed, raw and structured ones alike.
#include "bytecode/dxil/translator.h"

static bool is_typed(DxHandle handle) {
    return dx_shape_info(handle.resource->shape) != NULL;
}

// A raw buffer has only an offset.
static DxAddress address_at(Translator *t, DxHandle handle, uint32_t first) {
    DxValue number = dxil_uint(t, first);
    if (handle.resource->shape == DX_RAW_BUFFER)
        return (DxAddress){.offset = number};
    return (DxAddress){number, dxil_uint(t, first + 1)};
}

static DxAddress of_component(Translator *t, DxAddress address, uint32_t component, DxScalar scalar) {
    address.offset = dx_add(t->w, address.offset, dx_uint(t->w, component * dx_bit_width(scalar) / 8));
    return address;
}

static DxScalar stored_scalar(Translator *t, const LlvmType *type) {
    DxScalar scalar = dxil_type(t, type).scalar;
    if (scalar == DX_BOOL || (dx_bit_width(scalar) == 16 && !t->has_16_bit_types))
        return dx_is_float(scalar) ? DX_FLOAT : DX_UINT;
    return scalar;
}

// Only the components in use are loaded: the others may lie past the element's end.
static void load(Translator *t, DxHandle handle) {
    if (t->inst->type->kind != LLVM_STRUCT || !t->inst->type->count)
        dxil_damaged(t->arena, "a load from a buffer gives no struct");
    uint32_t first = 0, end = 4;
    while (first < end && !dxil_uses_part(t, first))
        first++;
    while (first < end && !dxil_uses_part(t, end - 1))
        end--;
    DxValue value = {0};
    if (first < end) {
        DxScalar scalar = stored_scalar(t, t->inst->type->members[0]);
        value = dx_load_buffer(t->w, handle, of_component(t, address_at(t, handle, 1), first, scalar),
                               dx_type(scalar, end - first));
    }
    dxil_define_components(t, value, first, (DxValue){0});
}

// One store for each run of the mask.
static void store(Translator *t, DxHandle handle) {
    enum { FIRST_VALUE = 3, MASK = 7 };
    DxScalar scalar = stored_scalar(t, dxil_argument(t, FIRST_VALUE)->type);
    DxAddress address = address_at(t, handle, 1);
    uint32_t mask = dxil_literal(t, MASK, 16);
    for (uint32_t first = 0; first < 4; first++) {
        uint32_t count = 0;
        while (mask >> (first + count) & 1)
            count++;
        if (count) {
            DxValue value = dxil_vector(t, FIRST_VALUE + first, count, scalar);
            dx_store_buffer(t->w, handle, of_component(t, address, first, scalar), value);
        }
        first += count;
    }
}

static void update(Translator *t, DxilOp op) {
    static const SpvOp ops[] = {SpvOpAtomicIAdd, SpvOpAtomicAnd,  SpvOpAtomicOr,   SpvOpAtomicXor,     SpvOpAtomicSMin,
                                SpvOpAtomicSMax, SpvOpAtomicUMin, SpvOpAtomicUMax, SpvOpAtomicExchange};
    enum { EXPECTED = 4, VALUE = 5 };
    DxHandle handle = dxil_handle(t, 0);
    DxScalar scalar = dxil_type(t, t->inst->type).scalar;
    if (is_typed(handle) && dx_bit_width(handle.resource->texel) != dx_bit_width(scalar))
        dx_unsupported(t->w, "smelt has no atomics of this width on the texels of %s; use a structured buffer",
                       handle.resource->name);
    scalar = is_typed(handle) ? handle.resource->texel : scalar;
    bool compares = op == DXIL_COMPARE_EXCHANGE;
    DxAtomic atomic = {compares ? SpvOpAtomicCompareExchange : ops[dxil_literal(t, 1, COUNT_OF(ops))],
                       .value = dxil_scalar(t, VALUE, scalar)};
    if (compares)
        atomic.expected = dxil_scalar(t, EXPECTED, scalar);
    uint32_t place = compares ? 1 : 2;
    dxil_define_value(t, is_typed(handle) ? dx_texel_atomic(t->w, handle, dxil_texel(t, handle, place), &atomic)
                                          : dx_buffer_atomic(t->w, handle, address_at(t, handle, place), &atomic));
}

bool dxil_buffer_operation(Translator *t, DxilOp op) {
    DxHandle handle;
    switch (op) {
    case DXIL_BUFFER_LOAD:
    case DXIL_RAW_BUFFER_LOAD:
        if (is_typed(handle = dxil_handle(t, 0)))
            dxil_load_texel(t, handle, dxil_texel(t, handle, 1));
        else
            load(t, handle);
        break;
    case DXIL_BUFFER_STORE:
    case DXIL_RAW_BUFFER_STORE:
        if (is_typed(handle = dxil_handle(t, 0)))
            dxil_store_texel(t, handle, dxil_texel(t, handle, 1), 3);
        else
            store(t, handle);
        break;
    case DXIL_ATOMIC:
    case DXIL_COMPARE_EXCHANGE: update(t, op); break;
    case DXIL_UPDATE_COUNTER:
        handle = dxil_handle(t, 0);
        dxil_define_value(t, dx_step_counter(t->w, handle, dxil_literal(t, 1, 256) == 1));
        break;
    default: return false;
    }
    return true;
}
