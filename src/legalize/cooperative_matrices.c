/* Turns cooperative matrices into Metal's 8 by 8 SIMD-group matrices.
 *
 *     coopMatMulAdd(a, b, c)   ->   simdgroup_multiply_accumulate(product, a, b, c)
 *
 * The GPUs that have those run 32 lanes, so each lane holds two elements, and an element-wise operation is that
 * operation on a vector of two. */
#include "ir/operands.h"
#include "legalize/passes.h"

enum { ELEMENTS_PER_LANE = 2 };

static bool is_matrix(const Shader *shader, const IrType *type) {
    return ir_type_is(shader, type, SpvOpTypeCooperativeMatrixKHR);
}

static IrInst *matrix_operand(Shader *shader, const IrInst *inst, uint32_t index) {
    IrInst *matrix = ir_checked_operand(shader, inst, index);
    ir_expect(shader, inst, is_matrix(shader, matrix->type), "an operand that is no cooperative matrix");
    return matrix;
}

static const IrType *result_type(Shader *shader, const IrInst *inst) {
    ir_expect(shader, inst, is_matrix(shader, inst->type), "a result that is no cooperative matrix");
    return inst->type;
}

static IrInst *own_elements(IrBuilder *b, IrInst *matrix) {
    if (matrix->op == IR_METAL && matrix->metal->meaning == METAL_FROM_ELEMENTS)
        return ir_operand(matrix, 0);
    const IrType *type = ir_vector(b->shader, matrix->type->element, ELEMENTS_PER_LANE);
    return ir_metal(b, type, METAL_HELPER("own_elements"), IR_ARGS(matrix));
}

static IrInst *from_elements(IrBuilder *b, const IrType *type, IrInst *elements) {
    MetalOp op =
        METAL("smelt_matrix_of_elements<$T>($*)", .helper = "matrix_of_elements", .meaning = METAL_FROM_ELEMENTS);
    return ir_metal(b, type, op, IR_ARGS(elements));
}

static IrInst *filled(IrBuilder *b, const IrInst *construct) {
    const IrType *component = construct->type->element;
    IrInst *value =
        construct->operand_count ? ir_number_operand(b->shader, construct, 0) : ir_zero(b->shader, component);
    value = ir_convert(b, component, ir_components(b, value, 0, 1));
    return ir_metal(b, construct->type, METAL("make_filled_simdgroup_matrix<$t0, 8, 8>($*)"), IR_ARGS(value));
}

/* A constant matrix is no constant to Metal, so it is made where it is used. So is a struct or an array of them. */
static IrInst *made_here(IrBuilder *b, IrInst *value) {
    Shader *shader = b->shader;
    const IrType *type = value->type;
    bool is_constant = ir_is_constant(value) || (value->op == IR_CONSTRUCT && value->region == &shader->globals->body);
    if (!is_constant || !ir_holds(type, IR_TYPE_NAMED))
        return value;
    if (!ir_is_aggregate(type))
        return is_matrix(shader, type) ? filled(b, value) : value;
    if (type->length)
        ir_freeze(shader, type->length);
    uint32_t count = ir_part_count(type);
    ir_spend(shader, count);
    IrInst **parts = arena_array(&shader->arena, IrInst *, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = made_here(b, ir_extract(b, value, i));
    return ir_build(b, IR_CONSTRUCT, type, count, parts);
}

static void initialize_in_entry(Shader *shader, IrInst *variable) {
    IrBuilder b = ir_at_start(shader, &shader->entry->body);
    IrInst *initializer = ir_operand(variable, 0), *made = made_here(&b, initializer);
    if (made != initializer) {
        variable->operand_count = 0;
        ir_store(&b, variable, made);
    }
}

/* The pointer is the first operand, and the layout and the stride follow `layout_index`. */
static void transfer(IrBuilder *b, const IrInst *inst, uint32_t layout_index, IrInst *matrix, const IrType *component) {
    Shader *shader = b->shader;
    bool loads = inst->op == SpvOpCooperativeMatrixLoadKHR;
    IrInst *pointer = ir_checked_operand(shader, inst, 0);
    const IrType *type = pointer->type, *unit = type->element;
    bool fits = type->kind == IR_TYPE_POINTER && (type->space == IR_DEVICE || type->space == IR_THREADGROUP) &&
                ir_is_scalar_or_vector(unit) && unit->scalar->kind != IR_TYPE_BOOL;
    ir_expect(shader, inst, fits, "no pointer to numbers in a storage buffer or in workgroup memory");
    uint32_t layout = ir_literal(shader, inst, layout_index);
    if (layout > SpvCooperativeMatrixLayoutColumnMajorKHR)
        ir_unsupported(shader, "Metal moves cooperative matrices only in row-major or column-major layout");

    IrInst *stride = ir_operand_as(b, inst, layout_index + 1, IR_UINT, 1);
    uint32_t unit_bits = unit->bits * unit->count;
    if (unit_bits > component->bits)
        stride = ir_binary(b, stride->type, stride, IR_MUL, ir_uint(shader, unit_bits / component->bits));
    else if (unit_bits < component->bits)
        stride = ir_binary(b, stride->type, stride, IR_DIV, ir_uint(shader, component->bits / unit_bits));
    if (unit != component || type->qualifiers & (IR_VOLATILE | IR_COHERENT))
        pointer = ir_pointer_cast(b, ir_pointer(shader, component, type->space, loads ? IR_CONST : 0), pointer);
    const char *pattern = arena_format(&shader->arena, "simdgroup_%s($0, $&1, $2%s)", loads ? "load" : "store",
                                       layout == SpvCooperativeMatrixLayoutRowMajorKHR ? "" : ", ulong2(0), true");
    ir_metal(b, NULL, METAL(pattern, .effects = IR_READS_LANES | IR_WRITES_THREAD), IR_ARGS(matrix, pointer, stride));
}

static IrInst *load(IrBuilder *b, const IrInst *inst) {
    IrInst *result = ir_local(b, result_type(b->shader, inst), "loaded", NULL);
    transfer(b, inst, 1, result, inst->type->element);
    return ir_load(b, result);
}

static IrInst *multiply_add(IrBuilder *b, const IrInst *inst) {
    Shader *shader = b->shader;
    IrInst *result = ir_local(b, result_type(shader, inst), "product", NULL);
    ir_metal(b, NULL,
             METAL("simdgroup_multiply_accumulate($0, $1, $2, $3)", .effects = IR_READS_LANES | IR_WRITES_THREAD),
             IR_ARGS(result, matrix_operand(shader, inst, 0), matrix_operand(shader, inst, 1),
                     matrix_operand(shader, inst, 2)));
    return ir_load(b, result);
}

static IrInst *element_wise(IrBuilder *b, const IrInst *inst) {
    Shader *shader = b->shader;
    const IrType *type = ir_vector(shader, inst->type->element, ELEMENTS_PER_LANE);
    IrInst *operands[2] = {own_elements(b, matrix_operand(shader, inst, 0))};
    bool scales = inst->op == SpvOpMatrixTimesScalar, is_unary = inst->op == SpvOpFNegate || inst->op == SpvOpFConvert;
    if (!is_unary)
        operands[1] = scales ? ir_number_operand(shader, inst, 1) : own_elements(b, matrix_operand(shader, inst, 1));
    IrInst *elements = ir_build(b, scales ? SpvOpVectorTimesScalar : inst->op, type, is_unary ? 1 : 2, operands);
    elements->flags = inst->flags;
    return from_elements(b, inst->type, elements);
}

static IrInst *insert(IrBuilder *b, const IrInst *inst) {
    IrInst *old = own_elements(b, matrix_operand(b->shader, inst, 1));
    IrInst *value = ir_components(b, ir_number_operand(b->shader, inst, 0), 0, 1);
    IrInst *parts[ELEMENTS_PER_LANE];
    for (uint32_t i = 0; i < ELEMENTS_PER_LANE; i++)
        parts[i] =
            i == ir_literal(b->shader, inst, 2) ? ir_convert(b, old->type->scalar, value) : ir_extract(b, old, i);
    return from_elements(b, inst->type, ir_construct(b, old->type, ELEMENTS_PER_LANE, parts));
}

/* A load or a store of one element of a variable. */
static void access_element(IrBuilder *b, IrInst *inst) {
    const IrInst *element = ir_operand(inst, 0);
    if (element->op != IR_ELEMENT || !is_matrix(b->shader, ir_operand(element, 0)->type->element))
        return;
    IrInst *matrix = ir_operand(element, 0), *index = ir_operand(element, 1);
    if (inst->op == IR_LOAD) {
        ir_replace(inst, ir_metal(b, inst->type, METAL("$0.thread_elements()[$1]", .effects = IR_READS_THREAD),
                                  IR_ARGS(matrix, index)));
        return;
    }
    ir_metal(b, NULL, METAL("$0.thread_elements()[$1] = $2", .effects = IR_WRITES_THREAD),
             IR_ARGS(matrix, index, ir_operand(inst, 1)));
    ir_remove(inst);
}

static void lower_instruction(Shader *shader, IrInst *inst) {
    IrBuilder b = ir_before(shader, inst);
    bool gives_matrix = is_matrix(shader, inst->type);
    IrInst *value = NULL;
    switch (inst->op) {
    case SpvOpCooperativeMatrixLoadKHR: value = load(&b, inst); break;
    case SpvOpCooperativeMatrixStoreKHR: {
        IrInst *matrix = matrix_operand(shader, inst, 1);
        transfer(&b, inst, 2, matrix, matrix->type->element);
        ir_remove(inst);
        break;
    }
    case SpvOpCooperativeMatrixMulAddKHR: value = multiply_add(&b, inst); break;
    case SpvOpFNegate:
    case SpvOpFAdd:
    case SpvOpFSub:
    case SpvOpFMul:
    case SpvOpFDiv:
    case SpvOpFConvert:
    case SpvOpMatrixTimesScalar: value = gives_matrix ? element_wise(&b, inst) : NULL; break;
    case IR_CONSTRUCT: value = gives_matrix ? filled(&b, inst) : NULL; break;
    case SpvOpCompositeInsert: value = gives_matrix ? insert(&b, inst) : NULL; break;
    case SpvOpCompositeExtract:
        value = ir_extract(&b, own_elements(&b, matrix_operand(shader, inst, 0)), ir_literal(shader, inst, 1));
        break;
    case IR_LOAD:
    case IR_STORE: access_element(&b, inst); break;
    default: break;
    }
    if (value)
        ir_replace_converted(&b, inst, value);
}

void legalize_cooperative_matrices(Shader *shader) {
    ir_require(shader, 23, 23, "a cooperative matrix");
    list_push(&shader->arena, &shader->preamble, "#include <metal_simdgroup_matrix>");
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            IrBuilder b = ir_before(shader, inst);
            if (inst->op == SpvOpCooperativeMatrixLengthKHR) {
                ir_replace_converted(&b, inst, ir_uint(shader, ELEMENTS_PER_LANE));
            } else if (function != shader->globals) {
                for (uint32_t i = 0; i < inst->operand_count; i++)
                    inst->operands[i] = made_here(&b, ir_operand(inst, i));
                lower_instruction(shader, inst);
            } else if (inst->op == IR_VARIABLE && inst->operand_count) {
                initialize_in_entry(shader, inst);
            }
        }
    }
}
