/* NonSemantic.DebugPrintf, as a call to Metal's default log.
 *
 *     debugPrintfEXT("at %v2f", p)   ->   os_log_default.log("at %f, %f", p.x, p.y)
 *
 * Each conversion is rebuilt from its argument's type, so that no format can disagree with its arguments. */
#include "feature/passes.h"
#include "ir/operands.h"

typedef struct Conversion {
    const char *options; /* flags, width and precision */
    size_t options_length;
    char letter; /* 0 if this is no conversion that Vulkan knows */
    const char *end;
} Conversion;

/* `at` follows a percent sign. */
static Conversion parse_conversion(const char *at) {
    static const char digits[] = "0123456789";
    Conversion conversion = {.options = at};
    at += strspn(at, "-+ #0");
    at += strspn(at, digits);
    if (*at == '.')
        at += 1 + strspn(at + 1, digits);
    conversion.options_length = (size_t)(at - conversion.options);
    if (at[0] == 'v' && at[1] >= '2' && at[1] <= '4')
        at += 2;
    at += strspn(at, "hl");
    if (*at && strchr("diouxXaAeEfFgG", *at))
        conversion.letter = *at++;
    conversion.end = conversion.letter == 'u' && *at == 'l' ? at + 1 : at; /* Vulkan also knows "%ul" */
    return conversion;
}

static void add_argument(IrBuilder *b, IrInst *call, Text *format, const Conversion *conversion, IrInst *value) {
    bool is_long = value->type->bits == 64;
    IrScalar scalar = IR_FLOAT;
    if (strchr("di", conversion->letter))
        scalar = is_long ? IR_LONG : IR_INT;
    else if (strchr("ouxX", conversion->letter))
        scalar = is_long ? IR_ULONG : IR_UINT;
    for (uint32_t i = 0; i < value->type->count; i++) {
        text_put(format, i ? ", %" : "%");
        text_append(format, conversion->options, conversion->options_length);
        text_format(format, "%s%c", is_long && scalar != IR_FLOAT ? "l" : "", conversion->letter);
        ir_add_operand(b->shader, call, ir_convert_components(b, scalar, ir_components(b, value, i, 1)));
    }
}

/* Escapes what a template would take for an operand. */
static void put_literal(Text *pattern, const char *string) {
    Text quoted = {.arena = pattern->arena};
    text_quoted(&quoted, string);
    for (const char *at = text_string(&quoted); *at; at++) {
        if (*at == '$')
            text_put(pattern, "\\044");
        else
            text_char(pattern, *at);
    }
}

static void lower_print(Shader *shader, IrInst *inst) {
    IrBuilder after = ir_before(shader, inst);
    ir_require(shader, 32, 32, "debug printf");
    IrInst *call = ir_build(&after, IR_METAL, NULL, IR_NO_ARGS);
    IrBuilder b = ir_before(shader, call);
    Text format = {.arena = &shader->arena};
    uint32_t used = 0;
    for (const char *at = inst->text; *at;) {
        if (*at != '%') {
            text_char(&format, *at++);
            continue;
        }
        Conversion conversion = parse_conversion(at + 1);
        if (conversion.letter && used < inst->operand_count) {
            add_argument(&b, call, &format, &conversion, ir_number_operand(shader, inst, used++));
            at = conversion.end;
        } else {
            text_put(&format, "%%");
            at += at[1] == '%' ? 2 : 1;
        }
    }
    Text pattern = {.arena = &shader->arena};
    text_put(&pattern, "os_log_default.log(");
    put_literal(&pattern, text_string(&format));
    text_put(&pattern, call->operand_count ? ", $*)" : ")");
    ir_set_metal(shader, call, METAL(text_string(&pattern), .effects = IR_WRITES_LANES));
    ir_remove(inst);
}

void feature_debug_printf(Shader *shader) {
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            if (inst->op == IR_DEBUG_PRINTF)
                lower_print(shader, inst);
        }
    }
}
