/* Works out where in its buffer a pointer points, from the offsets and strides on its path. */
#include "resource/resources.h"

static bool is_address_step(const IrInst *pointer) {
    if (pointer->op == IR_POINTER_CAST)
        return ir_operand(pointer, 0)->type->kind == IR_TYPE_POINTER;
    return pointer->op == IR_OFFSET ||
           (ir_is_path_step(pointer) && !resource_points_to_descriptors(ir_operand(pointer, 0)->type));
}

static bool is_device_address(const Shader *shader, const IrType *pointer) {
    return ir_is_physical(pointer) &&
           spirv_definition(shader->module, pointer->id).operands[0] == SpvStorageClassPhysicalStorageBuffer;
}

bool resource_has_range(const Shader *shader, const Resource *resource) {
    bool is_inline = resource->request && resource->request->is_inline &&
                     options_has_argument_buffer(shader->options, resource->info.set);
    return resource->info.kind != SMELT_RESOURCE_PUSH_CONSTANTS && !resource->is_counter && !is_inline;
}

ResourceRange resource_range_behind(Shader *shader, IrInst *pointer) {
    for (; !is_device_address(shader, pointer->type) && is_address_step(pointer); pointer = ir_operand(pointer, 0))
        ir_spend(shader, 1);
    if (is_device_address(shader, pointer->type))
        return RESOURCE_RANGE_UNKNOWN;
    const Resource *resource = resource_behind(pointer);
    bool is_table = !resource && ir_path_root(pointer)->op == IR_VARIABLE;
    if (is_table || pointer->op == SpvOpImageTexelPointer || (resource && !resource_has_range(shader, resource)))
        return RESOURCE_RANGE_WHOLE;
    return RESOURCE_RANGE_BOUND;
}

static uint32_t scalar_size(const IrType *type) {
    return type->kind == IR_TYPE_POINTER ? 8 : type->scalar->kind == IR_TYPE_BOOL ? 4 : type->bits / 8U;
}

/* The components of a row-major matrix's column lie a row apart. */
static uint32_t element_stride(const IrInst *whole) {
    const IrLayout *layout = whole->type->layout;
    if (layout && layout->form == IR_LAYOUT_COLUMN && whole->op == IR_ELEMENT)
        return ir_operand(whole, 0)->type->layout->stride;
    return layout && !layout->column ? layout->stride : scalar_size(whole->type->element);
}

uint32_t resource_extent(const IrInst *pointer) {
    const IrLayout *layout = pointer->type->layout;
    const IrType *type = pointer->type->element;
    if (layout && layout->form != IR_LAYOUT_COLUMN)
        return layout->extent;
    return (type->count ? type->count - 1 : 0) * element_stride(pointer) + scalar_size(type);
}

static IrInst *add(IrBuilder *b, IrInst *position, uint64_t bytes) {
    bool is_known = position->op == IR_CONSTANT;
    bytes += is_known ? position->bits : 0;
    IrInst *constant = ir_uint(b->shader, bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX);
    if (is_known || !bytes)
        return is_known ? constant : position;
    return ir_metal(b, position->type, METAL("addsat($0, $1)"), IR_ARGS(position, constant));
}

/* The position of a pointer that is no member, element or cast of another. */
static IrInst *start_position(IrBuilder *b, IrInst *pointer) {
    Shader *shader = b->shader;
    const IrType *uint = ir_basic(shader, IR_UINT, 1);
    if (resource_behind(pointer))
        return ir_uint(shader, 0);
    if (pointer->op != IR_OFFSET)
        return resource_companion(b, pointer, RESOURCE_POSITION, uint);
    /* Steps can follow one another without end, so the earlier ones are left to a companion. */
    IrInst *base = resource_companion(b, ir_operand(pointer, 0), RESOURCE_POSITION, uint),
           *count = ir_operand(pointer, 1);
    uint32_t stride = pointer->index          ? pointer->index
                      : pointer->type->layout ? pointer->type->layout->size
                                              : resource_extent(pointer);
    return ir_metal(b, uint, METAL_HELPER("step_position"), IR_ARGS(base, count, ir_uint(shader, stride)));
}

IrInst *resource_position(IrBuilder *b, IrInst *pointer, uint32_t more) {
    Shader *shader = b->shader;
    uint64_t bytes = more;
    IrInst *start = pointer;
    for (; is_address_step(start) && start->op != IR_OFFSET; start = ir_operand(start, 0)) {
        const IrInst *whole = ir_operand(start, 0);
        ir_spend(shader, 1);
        if (start->op == IR_MEMBER && whole->type->layout)
            bytes += whole->type->layout->members[start->index].offset;
        else if (start->op == IR_ELEMENT && ir_operand(start, 1)->op == IR_CONSTANT)
            bytes +=
                (ir_operand(start, 1)->bits >> 32 ? UINT32_MAX : ir_operand(start, 1)->bits) * element_stride(whole);
        bytes = bytes < UINT32_MAX ? bytes : UINT32_MAX;
    }
    IrInst *position = add(b, start_position(b, start), bytes);
    for (IrInst *step = pointer; step != start; step = ir_operand(step, 0)) {
        if (step->op != IR_ELEMENT || ir_operand(step, 1)->op == IR_CONSTANT)
            continue;
        IrInst *index = ir_saturate_to_uint(b, ir_operand(step, 1));
        IrInst *stride = ir_uint(shader, element_stride(ir_operand(step, 0)));
        position = ir_metal(b, position->type, METAL("madsat($0, $1, $2)"), IR_ARGS(index, stride, position));
    }
    return position;
}
