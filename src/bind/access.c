/* Builds the path through a view. */
#include "bind/plan.h"

IrInst *bind_flat_index(IrBuilder *b, IrInst *pointer) {
    IrInst *sum = NULL;
    for (uint32_t stride = 1; pointer->op == IR_ELEMENT; pointer = ir_operand(pointer, 0)) {
        sum = ir_add_indices(b, sum, ir_scale_index(b, ir_operand(pointer, 1), stride));
        stride *= ir_operand(pointer, 0)->type->element->count;
    }
    return sum;
}

IrInst *bind_cell(IrBuilder *b, const BindView *view, IrInst *index) {
    IrInst *cell = view->base;
    if (view->step != BIND_STEP_NONE) {
        IrInst *first = ir_uint(b->shader, view->first);
        index = index ? ir_add_indices(b, first, index) : first;
        cell = view->step == BIND_STEP_ELEMENT ? ir_element(b, cell, index) : ir_offset(b, cell, index, 0);
    }
    if (view->has_field)
        cell = ir_member(b, cell, view->field);
    return view->is_boxed ? ir_member(b, ir_load(b, cell), view->part == RESOURCE_MAIN ? 0 : 1) : cell;
}

IrInst *bind_value(IrBuilder *b, const BindView *view, IrInst *index) {
    return view->is_buffer ? view->base : ir_load(b, bind_cell(b, view, index));
}
