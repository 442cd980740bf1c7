/* The pieces of Metal that the IR holds as data: operators, templates and attributes. Passes decide by their fields.
 * Only metal.c and the printer know how they are spelled. */
#ifndef IR_METAL_H
#define IR_METAL_H

#include "base/text.h"

/* ---- Operators. They mean what they mean in Metal, promotions and overflow included. */

typedef enum IrOperator {
    IR_ADD,
    IR_SUB,
    IR_MUL,
    IR_DIV,
    IR_MOD,
    IR_SHL,
    IR_SHR,
    IR_AND,
    IR_OR,
    IR_XOR,
    IR_EQ,
    IR_NE,
    IR_LT,
    IR_GE,
    IR_GT,
    IR_LE,
    IR_LOGICAL_AND,
    IR_LOGICAL_OR,
    IR_NEGATE,
    IR_LOGICAL_NOT,
    IR_COMPLEMENT,
    IR_OPERATOR_COUNT
} IrOperator;

const char *ir_operator_text(IrOperator symbol);

static inline void ir_put_operator(Text *text, IrOperator symbol) {
    const char *spelling = ir_operator_text(symbol);
    text_append(text, spelling, 2);
    text->length -= !spelling[1];
}

/* ---- Templates */

/* What an instruction touches. One that writes is never moved or dropped; one that reads is not moved past a write. */
typedef enum IrEffect {
    IR_PURE = 0,
    IR_READS_THREAD = 1 << 0,
    IR_READS_THREADGROUP = 1 << 1,
    IR_READS_DEVICE = 1 << 2, /* buffers and writable images */
    IR_READS_LANES = 1 << 3,  /* depends on which lanes are active: derivatives, subgroup operations */
    IR_WRITES_THREAD = 1 << 4,
    IR_WRITES_THREADGROUP = 1 << 5,
    IR_WRITES_DEVICE = 1 << 6,
    IR_WRITES_LANES = 1 << 7,
    IR_READS_ANY = 0x0f,
    IR_WRITES_ANY = 0xf0,
} IrEffect;

/* The few templates that a pass needs to recognise again. */
typedef enum MetalMeaning {
    METAL_OPAQUE,
    METAL_TRANSPOSE,     /* of operand 0 */
    METAL_FROM_ELEMENTS, /* a cooperative matrix, of which operand 0 is this lane's share */
    METAL_RANGE_CHECK,   /* whether an access that ends at operand 0 fits in a buffer of operand 1 bytes */
    METAL_WITHIN_UNIT,   /* its result lies between 0 and 1 */
} MetalMeaning;

/* Any Metal expression or statement. In the pattern, these items stand for parts of the instruction:
 *
 *     $0 to $9   an operand, in parentheses where it needs them; a pointer stands for its target
 *     $&0        a pointer operand itself
 *     $*         all operands, with commas; "$*2" starts at operand 2
 *     $T         the result type
 *     $t0        an operand's type, or that of a pointer's target */
typedef struct MetalOp {
    const char *pattern;
    const char *helper; /* the pattern calls smelt_HELPER, which msl/support/HELPER.metal defines; or null */
    uint8_t effects; /* IrEffect bits. The memory behind a pointer operand counts as read, and as written if any is. */
    uint8_t meaning; /* MetalMeaning */
    uint8_t call_length; /* of the "f(" in a pattern that is just "f($*)", which then needs no parsing; or 0 */
    bool is_loose;       /* it needs parentheses inside another expression, as "$0 + $1" does */
    bool is_lazy;        /* it may leave an operand unevaluated, as ?:, && and || do */
} MetalOp;

/* METAL("min($0, $1)") is pure. More fields may follow the pattern: METAL("dfdx($0)", .effects = IR_READS_LANES). */
#define METAL(...) ((MetalOp){.pattern = __VA_ARGS__})
/* The fields of a call on all operands, of Metal's function or of a helper, and such a call that is pure. */
#define METAL_CALL_FIELDS(name) .pattern = name "($*)", .call_length = sizeof name
#define METAL_CALL(name) ((MetalOp){METAL_CALL_FIELDS(name)})
#define METAL_HELPER_FIELDS(name) METAL_CALL_FIELDS("smelt_" name), .helper = name
#define METAL_HELPER(name) ((MetalOp){METAL_HELPER_FIELDS(name)})

typedef enum MetalItemKind {
    METAL_ITEM_OPERAND,
    METAL_ITEM_POINTER,
    METAL_ITEM_OPERANDS,
    METAL_ITEM_RESULT_TYPE,
    METAL_ITEM_OPERAND_TYPE,
} MetalItemKind;

typedef struct MetalItem {
    MetalItemKind kind;
    uint32_t operand;
    const char *start, *end; /* in the pattern */
} MetalItem;

/* Finds the first item in the rest of a pattern. If there is none it returns false, and `start` is the pattern's end.
 */
bool ir_next_item(const char *rest, MetalItem *item);

/* What stands beside an item, which tells when its operand needs parentheses. */
typedef enum MetalNeighbours {
    METAL_BETWEEN_COMMAS, /* or brackets, as in "f($0)" */
    METAL_BESIDE_BINARY,  /* as in "$0 / 2" */
    METAL_BESIDE_UNARY,   /* as in "-$0" or "$0.x" */
} MetalNeighbours;

MetalNeighbours ir_item_neighbours(const char *pattern, const MetalItem *item);

/* ---- Attributes */

typedef enum IrAttributeKind {
    IR_ATTRIBUTE_NONE,
    IR_ATTRIBUTE_BUFFER, /* this and the next six take `index` */
    IR_ATTRIBUTE_TEXTURE,
    IR_ATTRIBUTE_SAMPLER,
    IR_ATTRIBUTE_THREADGROUP,
    IR_ATTRIBUTE_ID,
    IR_ATTRIBUTE_VERTEX_INPUT,
    IR_ATTRIBUTE_COLOR,
    IR_ATTRIBUTE_LOCATION, /* a varying at location `index` and `component`: user(locn2_1) */
    IR_ATTRIBUTE_USER,     /* a varying that is linked by `name` */
    IR_ATTRIBUTE_STAGE_IN,
    IR_ATTRIBUTE_BUILTIN, /* `name` is Metal's word for it */
} IrAttributeKind;

/* What may follow the attribute itself. */
typedef enum IrModifier {
    IR_MODIFIER_NONE,
    IR_MODIFIER_RASTER_ORDER_GROUP,
    IR_MODIFIER_FIRST_SOURCE, /* of dual-source blending */
    IR_MODIFIER_SECOND_SOURCE,
    IR_MODIFIER_INVARIANT,
    IR_MODIFIER_POST_DEPTH_COVERAGE,
    IR_MODIFIER_FLAT,
    IR_MODIFIER_CENTER_PERSPECTIVE,
    IR_MODIFIER_CENTER_NO_PERSPECTIVE,
    IR_MODIFIER_CENTROID_PERSPECTIVE,
    IR_MODIFIER_CENTROID_NO_PERSPECTIVE,
    IR_MODIFIER_SAMPLE_PERSPECTIVE,
    IR_MODIFIER_SAMPLE_NO_PERSPECTIVE,
} IrModifier;

/* What stands between [[ and ]] behind a parameter or a member. Zeroed, it is none. */
typedef struct IrAttribute {
    uint8_t kind;     /* IrAttributeKind */
    uint8_t modifier; /* IrModifier */
    uint16_t component;
    uint32_t index;
    const char *name;
} IrAttribute;

static inline IrAttribute ir_numbered_attribute(IrAttributeKind kind, uint32_t index) {
    return (IrAttribute){.kind = (uint8_t)kind, .index = index};
}

static inline IrAttribute ir_builtin_attribute(const char *name) {
    return (IrAttribute){.kind = IR_ATTRIBUTE_BUILTIN, .name = name};
}

static inline bool ir_has_attribute(IrAttribute attribute) {
    return attribute.kind || attribute.modifier;
}

void ir_put_attribute(Text *text, IrAttribute attribute);

#endif
