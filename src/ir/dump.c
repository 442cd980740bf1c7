#include "ir/dump.h"
#include "ir/build.h"
#include <math.h>

void ir_dump_bits(Text *text, uint32_t bits, const char *const *names) {
    for (uint32_t bit = 0; bits; bit++, bits >>= 1)
        if (bits & 1)
            text_format(text, " %s", names[bit]);
}

void ir_dump_attribute(Text *text, IrAttribute attribute) {
    if (!ir_has_attribute(attribute))
        return;
    text_put(text, " [[");
    ir_put_attribute(text, attribute);
    text_put(text, "]]");
}

/* Pointers can form cycles, so one behind another is not followed. */
static void dump_type(Text *text, const IrType *type, bool is_behind_pointer) {
    static const char *const spaces[] = {"thread", "threadgroup", "device", "constant", "object_data"};
    static const char *const qualifiers[] = {"const", "volatile", "coherent", "restrict", "may_alias"};
    static const char *const array_forms[] = {"", " plain", " handles"};
    static const char *const layouts[] = {"natural", "cast",  "transposed", "elements", "padded",
                                          "members", "bytes", "column",     "buffers"};
    switch (type->kind) {
    case IR_TYPE_POINTER:
        text_format(text, "%s ", spaces[type->space]);
        if (!is_behind_pointer)
            dump_type(text, type->element, true);
        text_char(text, '*');
        ir_dump_bits(text, type->qualifiers, qualifiers);
        if (type->layout && type->layout->form != IR_LAYOUT_NATURAL)
            text_format(text, " (%s)", layouts[type->layout->form]);
        break;
    case IR_TYPE_ARRAY:
        dump_type(text, type->element, is_behind_pointer);
        text_format(text, "[%u%s]", type->count, array_forms[type->array_form]);
        break;
    case IR_TYPE_STRUCT:
        text_put(text, type->record->may_alias ? "may_alias struct " : "struct ");
        text_quoted(text, type->record->name ? type->record->name : "");
        break;
    default: text_put(text, type->name ? type->name : "image"); break;
    }
}

void ir_dump_type(Text *text, const IrType *type) {
    dump_type(text, type, false);
}

static void dump_scalar(Text *text, const IrInst *constant) {
    if (constant->type->kind != IR_TYPE_FLOAT) {
        text_signed(text, constant->type->is_signed ? ir_signed_value(constant) : (int64_t)constant->bits);
        return;
    }
    float value = ir_float_value(constant);
    if (isfinite(value) && (!ir_is_double(constant->type) || value == ir_double_value(constant)))
        text_float(text, value);
    else
        text_hexadecimal(text, constant->bits);
}

static void dump_operand(Text *text, const IrInst *value) {
    if (value->op == IR_CONSTANT) {
        dump_scalar(text, value);
    } else if (value->op == IR_COMPOSITE && value->type->kind == IR_TYPE_VECTOR) {
        for (uint32_t i = 0; i < value->operand_count; i++) {
            text_put(text, i ? ", " : "(");
            dump_operand(text, ir_operand(value, i));
        }
        text_char(text, ')');
    } else if (ir_is_constant(value)) {
        text_put(text, ir_op_name(value->op));
    } else {
        text_format(text, "%%%u", value->number);
    }
}

static void dump_detail(Text *text, const IrInst *inst) {
    switch (inst->op) {
    case IR_MEMBER:
    case IR_OFFSET:
    case IR_EXTRACT:
    case IR_COMPANION: text_format(text, " #%u", inst->index); break;
    case IR_SWIZZLE:
        text_put(text, " .");
        for (uint32_t i = 0; i < inst->type->count; i++)
            text_char(text, "xyzw"[inst->index >> 2 * i & 3]);
        break;
    case IR_SPEC_CONSTANT: text_format(text, " #%u", inst->constant->constant_id); break;
    case IR_UNARY:
    case IR_BINARY: text_format(text, " `%s`", ir_operator_text(inst->symbol)); break;
    case IR_METAL: text_format(text, " `%s`", inst->metal->pattern); break;
    case IR_CALL: text_format(text, " @%u", inst->callee->number); break;
    case IR_BREAK:
    case IR_CONTINUE: text_format(text, " %%%u", inst->target->number); break;
    default: break;
    }
}

static void dump_variable(Text *text, const IrVariable *variable) {
    static const char *const homes[] = {"", " at entry", " at program scope"};
    text_format(text, " %s%s", spirv_storage_class_name(variable->storage), homes[variable->home]);
    if (variable->builtin != SMELT_NONE)
        text_format(text, " %s", spirv_builtin_name(variable->builtin));
    ir_dump_attribute(text, variable->attribute);
}

static void dump_label(Text *text, const IrInst *owner, uint32_t index) {
    const IrCase *label = owner->regions[index].label;
    if (owner->op == IR_SWITCH) {
        text_put(text, label->is_default ? "default" : "case");
        list_for_each (const uint64_t, value, &label->values) {
            text_char(text, ' ');
            text_unsigned(text, *value);
        }
    } else if (owner->op == IR_IF) {
        text_put(text, index ? "else" : "then");
    } else {
        text_put(text, index ? "continuing" : "body");
    }
    text_put(text, ":\n");
}

static void dump_inst(Text *text, const IrInst *inst, size_t depth) {
    static const char *const flags[] = {
        "no_contraction", "relaxed",        "no_wrap",    "pinned",   "exact_name", "nullable",
        "keep",           "by_value",       "phi",        "not_fast", "frozen",     "compile_time",
        "round_to_zero",  "holds_restrict", "same_target"};
    _Static_assert(IR_SAME_TARGET == 1 << (COUNT_OF(flags) - 1), "each flag has a name");
    text_repeat(text, ' ', 2 * depth);
    if (inst->type->kind != IR_TYPE_VOID || (inst->region_count && inst->op != IR_IF))
        text_format(text, "%%%u = ", inst->number);
    text_put(text, ir_op_name(inst->op));
    dump_detail(text, inst);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        text_put(text, i ? ", " : " ");
        dump_operand(text, ir_operand(inst, i));
    }
    if (inst->type->kind != IR_TYPE_VOID) {
        text_put(text, " : ");
        ir_dump_type(text, inst->type);
    }
    if (inst->name) {
        text_char(text, ' ');
        text_quoted(text, inst->name);
    }
    if (inst->op == IR_VARIABLE)
        dump_variable(text, inst->variable);
    ir_dump_bits(text, inst->flags, flags);
    text_char(text, '\n');
    for (uint32_t i = 0; i < inst->region_count; i++) {
        if (!inst->regions[i].first && inst->op != IR_SWITCH)
            continue;
        text_repeat(text, ' ', 2 * depth);
        dump_label(text, inst, i);
        ir_for_each (child, &inst->regions[i])
            dump_inst(text, child, depth + 1);
    }
}

void ir_dump(Shader *shader, Text *text) {
    text_format(text, "%s shader for MSL %u%s\n", smelt_stage_name(shader->info.stage), shader->info.msl_version,
                shader->info.fast_math ? "" : " without fast math");
    text_put(text, shader->math_pragmas ? shader->math_pragmas : "");
    ir_for_each_function (function, shader) {
        text_format(text, "function @%u ", function->number);
        text_quoted(text, function->name ? function->name : "");
        text_put(text, " : ");
        ir_dump_type(text, function->return_type);
        const char *qualifier = function == shader->entry ? shader->entry_qualifier : function->qualifier;
        if (qualifier)
            text_format(text, " %s", qualifier);
        text_char(text, '\n');
        list_for_each (IrInst *, parameter, &function->parameters)
            dump_inst(text, *parameter, 1);
        ir_for_each (inst, &function->body)
            dump_inst(text, inst, 1);
    }
}
