/* Gives a specialization constant the value that the caller has fixed for it, in the constant's own type. */
#include "read/reader.h"
#include <float.h>
#include <math.h>

_Noreturn static void refuse(Shader *shader, const FrozenConstant *frozen, const IrType *type) {
    fail(shader->arena.failure, SMELT_ERROR_USAGE,
         "the value of --freeze-constant %u does not fit the constant's type, %s; give one that does, or its bits "
         "after 0x",
         frozen->constant_id, type->name);
}

static IrInst *as_float(Shader *shader, const FrozenConstant *frozen, const IrType *type) {
    if (ir_is_double(type))
        return ir_double(shader, type, frozen->real);
    bool is_finite = frozen->real >= -DBL_MAX && frozen->real <= DBL_MAX; /* mingw's isfinite warns of a double */
    if (is_finite && (frozen->real > FLT_MAX || frozen->real < -FLT_MAX))
        refuse(shader, frozen, type);
    IrInst *value = ir_float(shader, type, (float)frozen->real);
    if (is_finite && isinf(ir_float_value(value)))
        refuse(shader, frozen, type);
    return value;
}

static IrInst *as_integer(Shader *shader, const FrozenConstant *frozen, const IrType *type) {
    bool is_negative = frozen->real < 0;
    uint64_t magnitude = frozen->bits, ones = UINT64_MAX >> (64 - type->bits);
    if (frozen->form == FROZEN_REAL) {
        double size = is_negative ? -frozen->real : frozen->real;
        if (!(size <= 0x1p53) || (double)(uint64_t)size != size)
            refuse(shader, frozen, type);
        magnitude = (uint64_t)size;
    }
    if (magnitude > (is_negative ? ones / 2 + 1 : ones))
        refuse(shader, frozen, type);
    if (type->kind == IR_TYPE_INT && (type->is_signed ? !is_negative && magnitude > ones / 2 : is_negative))
        ir_warn(shader, "the value of --freeze-constant %u wraps around in the constant's type, %s",
                frozen->constant_id, type->name);
    return ir_constant(shader, type, is_negative ? 0 - magnitude : magnitude);
}

static IrInst *as_type(Shader *shader, const FrozenConstant *frozen, const IrType *type) {
    if (frozen->form == FROZEN_HEXADECIMAL && type->kind != IR_TYPE_BOOL && type->bits < 64 &&
        frozen->bits >> type->bits)
        refuse(shader, frozen, type);
    if (frozen->form == FROZEN_BITS || frozen->form == FROZEN_HEXADECIMAL)
        return ir_constant(shader, type, frozen->bits);
    return type->kind == IR_TYPE_FLOAT ? as_float(shader, frozen, type) : as_integer(shader, frozen, type);
}

IrInst *read_frozen_value(Shader *shader, uint32_t constant_id, const IrType *type) {
    list_for_each (const FrozenConstant, frozen, &shader->options->frozen_constants)
        if (frozen->constant_id == constant_id)
            return as_type(shader, frozen, type);
    return NULL;
}

static bool has_constant(const Shader *shader, uint32_t constant_id) {
    list_for_each (SmeltConstant *, constant, &shader->constants)
        if ((*constant)->constant_id == constant_id)
            return true;
    return false;
}

/* It is no error, because one set of options often serves all the stages of a pipeline. */
void read_warn_of_unknown_constants(Shader *shader) {
    list_for_each (const FrozenConstant, frozen, &shader->options->frozen_constants)
        if (!has_constant(shader, frozen->constant_id))
            ir_warn(shader,
                    "--freeze-constant %u has no effect: the module has no specialization constant with that id",
                    frozen->constant_id);
}
