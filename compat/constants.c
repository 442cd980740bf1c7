// Constants and specialization constants.
#include "compat.h"

#include <string.h>

enum { FIRST_CONSTITUENT = 3 };

struct spvc_constant_s {
    spvc_compiler compiler;
    const uint32_t *definition;
};

bool compat_is_specialization(const uint32_t *constant) {
    return compat_opcode(constant) >= SpvOpSpecConstantTrue && compat_opcode(constant) <= SpvOpSpecConstantComposite;
}

static bool is_composite(const uint32_t *constant) {
    return compat_opcode(constant) == SpvOpConstantComposite || compat_opcode(constant) == SpvOpSpecConstantComposite;
}

static bool is_constant(const uint32_t *definition) {
    SpvOp opcode = compat_opcode(definition);
    return compat_is_specialization(definition) || opcode == SpvOpConstantNull ||
           (opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantComposite);
}

// Zeros if the id is no specialization constant.
static spvc_specialization_constant specialization_of(spvc_compiler compiler, SpvId id) {
    if (!compat_is_specialization(smelt_module_definition(compiler->module, id)))
        return (spvc_specialization_constant){0};
    return (spvc_specialization_constant){id, spvc_compiler_get_decoration(compiler, id, SpvDecorationSpecId)};
}

spvc_result spvc_compiler_get_specialization_constants(spvc_compiler compiler,
                                                       const spvc_specialization_constant **constants,
                                                       size_t *num_constants) {
    size_t most = 0, count = 0;
    while (smelt_module_spec_constant_at(compiler->module, most) != SMELT_NONE)
        most++;
    spvc_specialization_constant *list = compat_allocate(compiler->context, most, sizeof *list);
    if (!list)
        return SPVC_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < most; i++) {
        spvc_specialization_constant constant =
            specialization_of(compiler, smelt_module_spec_constant_at(compiler->module, i));
        if (spvc_compiler_has_decoration(compiler, constant.id, SpvDecorationSpecId))
            list[count++] = constant;
    }
    *constants = list;
    *num_constants = count;
    return SPVC_SUCCESS;
}

spvc_constant_id compat_workgroup_size_ids(spvc_compiler compiler, uint32_t ids[3]) {
    compat_for_each_global (at, compiler) {
        SpvId id = compat_word(at, 2);
        if (is_composite(at) &&
            spvc_compiler_get_decoration(compiler, id, SpvDecorationBuiltIn) == SpvBuiltInWorkgroupSize) {
            for (uint32_t axis = 0; axis < 3; axis++)
                ids[axis] = compat_word(at, FIRST_CONSTITUENT + axis);
            return id;
        }
    }
    if (!smelt_module_execution_mode(compiler->module, compiler->entry_point, SpvExecutionModeLocalSizeId, ids))
        memset(ids, 0, 3 * sizeof *ids);
    return 0;
}

spvc_constant_id spvc_compiler_get_work_group_size_specialization_constants(spvc_compiler compiler,
                                                                            spvc_specialization_constant *x,
                                                                            spvc_specialization_constant *y,
                                                                            spvc_specialization_constant *z) {
    uint32_t ids[3];
    spvc_constant_id built_in = compat_workgroup_size_ids(compiler, ids);
    *x = specialization_of(compiler, ids[0]);
    *y = specialization_of(compiler, ids[1]);
    *z = specialization_of(compiler, ids[2]);
    return built_in;
}

spvc_constant spvc_compiler_get_constant_handle(spvc_compiler compiler, spvc_constant_id id) {
    const uint32_t *definition = smelt_module_definition(compiler->module, id);
    if (!is_constant(definition)) {
        compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT, "the id is not a constant");
        return NULL;
    }
    spvc_constant constant = compat_allocate(compiler->context, 1, sizeof *constant);
    if (constant)
        *constant = (struct spvc_constant_s){compiler, definition};
    return constant;
}

spvc_type_id spvc_constant_get_type(spvc_constant constant) {
    return compat_word(constant->definition, 1);
}

static bool has_type(spvc_compiler compiler, const uint32_t *constant, SpvOp opcode) {
    return compat_definition(compiler, compat_word(constant, 1), opcode) != NULL;
}

void spvc_constant_get_subconstants(spvc_constant constant, const spvc_constant_id **constituents, size_t *count) {
    const uint32_t *definition = constant->definition;
    bool listed = is_composite(definition) && (has_type(constant->compiler, definition, SpvOpTypeArray) ||
                                               has_type(constant->compiler, definition, SpvOpTypeStruct));
    *constituents = listed ? definition + FIRST_CONSTITUENT : NULL;
    *count = listed ? compat_length(definition) - FIRST_CONSTITUENT : 0;
}

// The constant that gives one component its value; NULL for a component that does not exist.
static const uint32_t *find_component(spvc_constant constant, unsigned column, unsigned row) {
    const SmeltModule *module = constant->compiler->module;
    const uint32_t *at = constant->definition;
    if (is_composite(at) && has_type(constant->compiler, at, SpvOpTypeMatrix)) {
        at = smelt_module_definition(module, compat_word(at, FIRST_CONSTITUENT + column));
        column = 0;
    }
    if (is_composite(at) && has_type(constant->compiler, at, SpvOpTypeVector)) {
        at = smelt_module_definition(module, compat_word(at, FIRST_CONSTITUENT + row));
        row = 0;
    }
    return column || row ? NULL : at;
}

static uint64_t get_bits(spvc_constant constant, unsigned column, unsigned row) {
    uint64_t bits = 0;
    smelt_module_constant(constant->compiler->module, compat_word(find_component(constant, column, row), 2), &bits);
    return bits;
}

static void set_bits(spvc_constant constant, unsigned column, unsigned row, uint64_t bits) {
    spvc_compiler compiler = constant->compiler;
    const uint32_t *component = find_component(constant, column, row);
    if (component != constant->definition && !compat_is_specialization(component)) {
        // Everything else in the module with the same value shares that component.
        compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT,
                    "a component of a vector or matrix can be set only if it is a specialization constant");
        return;
    }
    compiler->reflection = NULL; // the constant may be the length of an array
    SmeltError error;
    bool set = smelt_module_set_constant(compiler->module, compat_word(component, 2), bits, &error);
    compat_outcome(compiler, set, &error);
}

// Defines the getter and the setter of a type whose bits fit the unsigned type `Bits`.
#define SCALAR_ACCESSORS(suffix, Bits, Value, Result)                                                            \
    Result spvc_constant_get_scalar_##suffix(spvc_constant constant, unsigned column, unsigned row) {            \
        Bits bits = (Bits)get_bits(constant, column, row);                                                       \
        Value value;                                                                                             \
        memcpy(&value, &bits, sizeof value);                                                                     \
        return (Result)value;                                                                                    \
    }                                                                                                            \
    void spvc_constant_set_scalar_##suffix(spvc_constant constant, unsigned column, unsigned row, Value value) { \
        Bits bits;                                                                                               \
        memcpy(&bits, &value, sizeof bits);                                                                      \
        set_bits(constant, column, row, bits);                                                                   \
    }

SCALAR_ACCESSORS(u8, uint8_t, unsigned char, unsigned)
SCALAR_ACCESSORS(i8, uint8_t, signed char, int)
SCALAR_ACCESSORS(u16, uint16_t, unsigned short, unsigned)
SCALAR_ACCESSORS(i16, uint16_t, short, int)
SCALAR_ACCESSORS(u32, uint32_t, unsigned, unsigned)
SCALAR_ACCESSORS(i32, uint32_t, int, int)
SCALAR_ACCESSORS(u64, uint64_t, unsigned long long, unsigned long long)
SCALAR_ACCESSORS(i64, uint64_t, long long, long long)
SCALAR_ACCESSORS(fp32, uint32_t, float, float)
SCALAR_ACCESSORS(fp64, uint64_t, double, double)

float compat_float_of_half(uint32_t half) {
    // A half's exponent and fraction, moved into a float, are too small by the difference of the two biases.
    uint32_t bits = (half & 0x7fff) << 13;
    if ((half & 0x7c00) == 0x7c00)
        bits |= 0x7f800000;
    float magnitude;
    memcpy(&magnitude, &bits, sizeof magnitude);
    return magnitude * (half & 0x8000 ? -0x1p112f : 0x1p112f);
}

float spvc_constant_get_scalar_fp16(spvc_constant constant, unsigned column, unsigned row) {
    return compat_float_of_half((uint16_t)get_bits(constant, column, row));
}

void spvc_constant_set_scalar_fp16(spvc_constant constant, unsigned column, unsigned row, unsigned short value) {
    set_bits(constant, column, row, value);
}
