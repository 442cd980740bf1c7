/* --robust-buffer-access, for the range that the host has bound. An access to a uniform or storage buffer happens only
 * if its last byte lies inside. Otherwise a store is dropped, and a load or an atomic gives zero.
 *
 *     records[i].head = x;   ->   if (madsat(i, 64u, 4u) <= size) records[i].head = x;
 *
 * The size, and the position of a pointer that was selected or passed, are companions. A struct, array or matrix that
 * lies partly inside is accessed part by part. */
#include "feature/guard.h"
#include "feature/passes.h"
#include "spirv/ray_pipeline.h"

static IrInst *fits(IrBuilder *b, IrInst *pointer) {
    return feature_is_within_bound(b, pointer, resource_position(b, pointer, resource_extent(pointer)));
}

static bool has_parts_to_check(const IrType *type) {
    return ir_is_aggregate(type) || type->kind == IR_TYPE_MATRIX;
}

/* Copies what is inside the range between a buffer and a local variable. Recursion follows the nesting of types. */
static void copy_inside(IrBuilder *b, IrInst *in_buffer, IrInst *local, bool stores) {
    Shader *shader = b->shader;
    const IrType *type = local->type->element;
    if (type->kind == IR_TYPE_ARRAY) {
        IrInst *i;
        IrBuilder body = ir_counted_loop(b, type->length ? ir_resolve(type->length) : ir_uint(shader, type->count), &i);
        IrInst *element = ir_element(&body, in_buffer, i);
        copy_inside(&body, element, ir_element(&body, local, i), stores);
    } else if (has_parts_to_check(type)) {
        for (uint32_t i = 0; i < ir_part_count(type); i++) {
            IrInst *part = ir_part(b, in_buffer, i);
            copy_inside(b, part, ir_part(b, local, i), stores);
        }
    } else {
        IrBuilder inside = ir_at_end(shader, &ir_if(b, fits(b, in_buffer))->regions[0]);
        ir_store(&inside, stores ? in_buffer : local, ir_load(&inside, stores ? local : in_buffer));
    }
}

static void check_composite(Shader *shader, IrInst *access) {
    IrBuilder b = ir_before(shader, access);
    IrInst *pointer = ir_operand(access, 0);
    const IrType *type = pointer->type->element;
    bool stores = access->op == IR_STORE;
    IrInst *local = ir_local(&b, type, NULL, stores ? ir_operand(access, 1) : ir_zero(shader, type));
    IrInst *test = ir_if(&b, fits(&b, pointer));
    IrBuilder whole = ir_at_end(shader, &test->regions[0]), partly = ir_at_end(shader, &test->regions[1]);
    ir_store(&whole, stores ? pointer : local, ir_load(&whole, stores ? local : pointer));
    copy_inside(&partly, pointer, local, stores);
    if (stores)
        ir_remove(access);
    else
        ir_replace(access, ir_load(&b, local));
}

static void check_access(Shader *shader, IrInst *access) {
    IrInst *pointer = ir_operand(access, 0);
    if (has_parts_to_check(pointer->type->element)) {
        check_composite(shader, access);
        return;
    }
    IrBuilder b = ir_before(shader, access);
    feature_guard(shader, access, fits(&b, pointer));
}

static void visit(Shader *shader, IrInst *inst) {
    bool is_access = inst->op == IR_LOAD || inst->op == IR_STORE || ir_class(inst) == SPIRV_CLASS_ATOMIC;
    if (inst->op == SpvOpCooperativeMatrixLoadKHR || inst->op == SpvOpCooperativeMatrixStoreKHR)
        ir_warn(shader, "--robust-buffer-access cannot check the loads and stores of cooperative matrices");
    else if (inst->op == IR_OFFSET && inst->type->space == IR_THREADGROUP)
        ir_warn(shader, "--robust-buffer-access cannot check pointer arithmetic in threadgroup memory");
    if (!is_access || !ir_is_in_buffer(ir_operand(inst, 0)->type))
        return;
    if (spirv_is_handle_pointer(shader->module, ir_operand(inst, 0)->type->id))
        return;
    ResourceRange range = resource_range_behind(shader, ir_operand(inst, 0));
    if (range == RESOURCE_RANGE_UNKNOWN)
        ir_warn(shader, "--robust-buffer-access cannot tell where the memory behind a physical pointer ends");
    else if (range == RESOURCE_RANGE_BOUND)
        check_access(shader, inst);
}

void feature_buffer_ranges(Shader *shader) {
    for (IrFunction *function = shader->globals->next; function; function = function->next)
        ir_for_each_deep (inst, function)
            visit(shader, inst);
}
