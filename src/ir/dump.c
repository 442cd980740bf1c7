/* The IR as text, for --dump. */
#include "ir/build.h"

static void dump_type(Text *text, const IrType *type) {
    static const char *const spaces[] = {"thread", "threadgroup", "device", "constant", "object_data"};
    if (type->kind == IR_TYPE_POINTER) {
        text_format(text, "%s ", spaces[type->space]);
        if (type->element->kind == IR_TYPE_POINTER)
            text_put(text, "pointer");
        else
            dump_type(text, ir_stored_type(type));
        text_char(text, '*');
    } else if (type->kind == IR_TYPE_ARRAY) {
        if (type->element->kind == IR_TYPE_POINTER)
            text_put(text, "pointer");
        else
            dump_type(text, type->element);
        text_format(text, "[%u]", type->count);
    } else if (type->kind == IR_TYPE_STRUCT) {
        text_put(text, "struct ");
        text_quoted(text, type->record->name ? type->record->name : "");
    } else {
        text_put(text, type->name ? type->name : "image");
    }
}

static void dump_operand(Text *text, const IrInst *value) {
    if (value->op == IR_CONSTANT && value->type->kind == IR_TYPE_FLOAT)
        text_format(text, "%s(0x%x)", value->type->name, (uint32_t)value->bits);
    else if (value->op == IR_CONSTANT)
        text_signed(text, value->type->is_signed ? ir_signed_value(value) : (int64_t)value->bits);
    else if (ir_is_constant(value))
        text_put(text, ir_op_name(value->op));
    else
        text_format(text, "%%%u", value->number);
}

static void dump_detail(Text *text, const IrInst *inst) {
    switch (inst->op) {
    case IR_MEMBER:
    case IR_OFFSET:
    case IR_EXTRACT:
    case IR_SWIZZLE:
    case IR_COMPANION: text_format(text, " #%u", inst->index); break;
    case IR_UNARY:
    case IR_BINARY: text_format(text, " `%s`", ir_operator_text(inst->symbol)); break;
    case IR_METAL: text_format(text, " `%s`", inst->metal->pattern); break;
    case IR_CALL: text_format(text, " @%u", inst->callee->number); break;
    case IR_BREAK:
    case IR_CONTINUE: text_format(text, " %%%u", inst->target->number); break;
    default: break;
    }
}

static void indent(Text *text, uint32_t depth) {
    for (uint32_t i = 0; i < depth; i++)
        text_put(text, "  ");
}

static void dump_inst(Text *text, const IrInst *inst, uint32_t depth) {
    indent(text, depth);
    if (inst->type->kind != IR_TYPE_VOID || inst->region_count)
        text_format(text, "%%%u = ", inst->number);
    text_put(text, ir_op_name(inst->op));
    dump_detail(text, inst);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        text_put(text, i ? ", " : " ");
        dump_operand(text, ir_operand(inst, i));
    }
    if (inst->type->kind != IR_TYPE_VOID) {
        text_put(text, " : ");
        dump_type(text, inst->type);
    }
    if (inst->name) {
        text_char(text, ' ');
        text_quoted(text, inst->name);
    }
    text_char(text, '\n');
    for (uint32_t i = 0; i < inst->region_count; i++) {
        indent(text, depth);
        text_format(text, "region %u:\n", i);
        ir_for_each (child, &inst->regions[i])
            dump_inst(text, child, depth + 1);
    }
}

void ir_dump(Shader *shader, Text *text) {
    ir_for_each_function (function, shader) {
        text_format(text, "function @%u ", function->number);
        text_quoted(text, function->name ? function->name : "");
        text_put(text, " : ");
        dump_type(text, function->return_type);
        text_char(text, '\n');
        list_for_each (IrInst *, parameter, &function->parameters)
            dump_inst(text, *parameter, 1);
        ir_for_each (inst, &function->body)
            dump_inst(text, inst, 1);
    }
}
