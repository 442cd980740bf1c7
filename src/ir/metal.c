#include "ir/metal.h"

const char *ir_operator_text(IrOperator symbol) {
    static const char texts[IR_OPERATOR_COUNT][3] = {
        [IR_ADD] = "+",          [IR_SUB] = "-",         [IR_MUL] = "*",         [IR_DIV] = "/",
        [IR_MOD] = "%",          [IR_SHL] = "<<",        [IR_SHR] = ">>",        [IR_AND] = "&",
        [IR_OR] = "|",           [IR_XOR] = "^",         [IR_LT] = "<",          [IR_LE] = "<=",
        [IR_GT] = ">",           [IR_GE] = ">=",         [IR_EQ] = "==",         [IR_NE] = "!=",
        [IR_LOGICAL_AND] = "&&", [IR_LOGICAL_OR] = "||", [IR_LOGICAL_NOT] = "!", [IR_COMPLEMENT] = "~",
        [IR_NEGATE] = "-"};
    return texts[symbol];
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool ir_next_item(const char *rest, MetalItem *item) {
    while (*rest && *rest != '$')
        rest++;
    item->start = rest;
    if (!*rest++)
        return false;
    switch (*rest) {
    case '&': item->kind = METAL_ITEM_POINTER; break;
    case '*': item->kind = METAL_ITEM_OPERANDS; break;
    case 'T': item->kind = METAL_ITEM_RESULT_TYPE; break;
    case 't': item->kind = METAL_ITEM_OPERAND_TYPE; break;
    default: item->kind = METAL_ITEM_OPERAND; break;
    }
    rest += item->kind != METAL_ITEM_OPERAND;
    item->operand = item->kind != METAL_ITEM_RESULT_TYPE && is_digit(*rest) ? (uint32_t)(*rest++ - '0') : 0;
    item->end = rest;
    return true;
}

static bool is_one_of(char character, char a, char b, char c, char d) {
    return character == a || character == b || character == c || character == d;
}

MetalNeighbours ir_item_neighbours(const char *pattern, const MetalItem *item) {
    ptrdiff_t lead = item->start - pattern;
    char before = lead ? item->start[-1] : '\0', after = *item->end;
    bool is_fenced_before = before == '(' || before == '[' || before == '{' || (lead > 1 && item->start[-2] == ',');
    if (is_fenced_before && is_one_of(after, ')', ']', '}', ','))
        return METAL_BETWEEN_COMMAS;
    if (!after && lead > 2 && strncmp(item->start - 3, " = ", 3) == 0)
        return METAL_BETWEEN_COMMAS;
    bool is_beside_unary = is_one_of(before, '-', '+', '&', '*') || is_one_of(after, '.', '[', '(', '-');
    return is_beside_unary ? METAL_BESIDE_UNARY : METAL_BESIDE_BINARY;
}

static void put_kind(Text *text, IrAttribute attribute) {
#define OPENING(text) {text, sizeof text - 1}
    static const struct {
        char text[15];
        uint8_t length;
    } numbered[] = {[IR_ATTRIBUTE_BUFFER] = OPENING("buffer("),   [IR_ATTRIBUTE_TEXTURE] = OPENING("texture("),
                    [IR_ATTRIBUTE_SAMPLER] = OPENING("sampler("), [IR_ATTRIBUTE_THREADGROUP] = OPENING("threadgroup("),
                    [IR_ATTRIBUTE_ID] = OPENING("id("),           [IR_ATTRIBUTE_VERTEX_INPUT] = OPENING("attribute("),
                    [IR_ATTRIBUTE_COLOR] = OPENING("color("),     [IR_ATTRIBUTE_LOCATION] = OPENING("user(locn")};
    switch (attribute.kind) {
    case IR_ATTRIBUTE_NONE: break;
    case IR_ATTRIBUTE_USER: text_format(text, "user(%s)", attribute.name); break;
    case IR_ATTRIBUTE_STAGE_IN: text_put(text, "stage_in"); break;
    case IR_ATTRIBUTE_BUILTIN: text_put(text, attribute.name); break;
    default:
        text_append_padded(text, numbered[attribute.kind].text, numbered[attribute.kind].length, sizeof numbered->text);
        text_unsigned(text, attribute.index);
        if (attribute.component)
            text_format(text, "_%u", attribute.component);
        text_char(text, ')');
    }
}

void ir_put_attribute(Text *text, IrAttribute attribute) {
    static const char *const modifiers[] = {
        [IR_MODIFIER_RASTER_ORDER_GROUP] = "raster_order_group(0)",
        [IR_MODIFIER_FIRST_SOURCE] = "index(0)",
        [IR_MODIFIER_SECOND_SOURCE] = "index(1)",
        [IR_MODIFIER_INVARIANT] = "invariant",
        [IR_MODIFIER_POST_DEPTH_COVERAGE] = "post_depth_coverage",
        [IR_MODIFIER_FLAT] = "flat",
        [IR_MODIFIER_CENTER_PERSPECTIVE] = "center_perspective",
        [IR_MODIFIER_CENTER_NO_PERSPECTIVE] = "center_no_perspective",
        [IR_MODIFIER_CENTROID_PERSPECTIVE] = "centroid_perspective",
        [IR_MODIFIER_CENTROID_NO_PERSPECTIVE] = "centroid_no_perspective",
        [IR_MODIFIER_SAMPLE_PERSPECTIVE] = "sample_perspective",
        [IR_MODIFIER_SAMPLE_NO_PERSPECTIVE] = "sample_no_perspective",
    };
    put_kind(text, attribute);
    if (attribute.modifier)
        text_format(text, "%s%s", attribute.kind ? ", " : "", modifiers[attribute.modifier]);
}
