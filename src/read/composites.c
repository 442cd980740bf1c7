/* Building composites and taking them apart. */
#include "read/reader.h"

static IrInst **new_parts(IrBuilder *b, uint32_t count) {
    ir_spend(b->shader, count);
    return arena_array(&b->shader->arena, IrInst *, count);
}

static IrInst *coerce_in_loop(IrBuilder *b, const IrType *type, IrInst *value) {
    IrInst *source = ir_local(b, value->type, "source", NULL), *target = ir_local(b, type, "copy", NULL), *i;
    ir_store(b, source, value);
    IrBuilder body = ir_counted_loop(b, type->length ? type->length : ir_uint(b->shader, type->count), &i);
    IrInst *element = read_coerce(&body, type->element, ir_load(&body, ir_element(&body, source, i)));
    ir_store(&body, ir_element(&body, target, i), element);
    return ir_load(b, target);
}

IrInst *read_convert_logically(IrBuilder *b, const IrType *type, IrInst *value) {
    enum { MOST_ELEMENTS_UNROLLED = 4 };
    const IrType *own = value->type;
    if (own->kind != type->kind || ir_part_count(own) != ir_part_count(type) || own->bits != type->bits ||
        own->scalar->kind != type->scalar->kind || type->kind == IR_TYPE_VOID)
        ir_invalid(b->shader, "a value does not have the type that its use needs; check the module with spirv-val");
    if (type->kind == IR_TYPE_POINTER) {
        bool must_match =
            !ir_is_physical(type) && type->element->kind != IR_TYPE_VOID && !ir_is_handle(ir_innermost(type->element));
        if (must_match && own->element != type->element && own->element->kind != IR_TYPE_POINTER)
            ir_invalid(b->shader,
                       "a pointer does not have the type that its use needs; check the module with spirv-val");
        return ir_is_physical(type) ? ir_pointer_cast(b, type, value) : value;
    }
    if (ir_is_handle(ir_innermost(type)))
        return value;
    if (!ir_is_aggregate(type))
        return ir_convert(b, type, value);
    bool at_module_scope = b->region == &b->shader->globals->body;
    if (type->kind == IR_TYPE_ARRAY && (type->count > MOST_ELEMENTS_UNROLLED || type->length) && !at_module_scope)
        return coerce_in_loop(b, type, value);
    uint32_t count = ir_part_count(type);
    IrInst **parts = new_parts(b, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = read_coerce(b, ir_part_type(b->shader, type, i), ir_extract(b, value, i));
    return ir_construct(b, type, count, parts);
}

/* The vector whose component `index` a value is, or null. */
static IrInst *vector_behind(const IrInst *value, uint32_t index) {
    bool is_component = value->op == IR_EXTRACT && value->index == index && !value->name;
    return is_component && ir_operand(value, 0)->type->kind == IR_TYPE_VECTOR ? ir_operand(value, 0) : NULL;
}

/* Slang transposes a matrix by taking its rows apart, which would print as sixteen terms. Null for any other matrix. */
static IrInst *as_transpose(IrBuilder *b, const IrType *type, IrInst *const *columns) {
    IrInst *rows[4];
    uint32_t row_count = type->element->count;
    for (uint32_t column = 0; column < type->count; column++) {
        if (columns[column]->op != IR_CONSTRUCT || columns[column]->operand_count != row_count || columns[column]->name)
            return NULL;
        for (uint32_t row = 0; row < row_count; row++) {
            IrInst *vector = vector_behind(ir_operand(columns[column], row), column);
            if (!vector || vector->type->count != type->count || (column && vector != rows[row]))
                return NULL;
            rows[row] = vector;
        }
    }
    IrInst *by_rows = ir_construct(b, ir_matrix(b->shader, rows[0]->type, row_count), row_count, rows);
    return ir_build(b, SpvOpTranspose, type, IR_ARGS(by_rows));
}

IrInst *read_construct(Reader *reader, IrBuilder *b, const SpirvInst *inst, bool replicates) {
    const IrType *type = read_type(reader, inst->type);
    uint32_t count = replicates && type->kind != IR_TYPE_NAMED ? ir_part_count(type) : inst->operand_count,
             components = 0;
    if (replicates && type->length)
        ir_freeze(b->shader, type->length);
    IrInst *few[4], **parts = count <= COUNT_OF(few) ? few : new_parts(b, count);
    for (uint32_t i = 0; i < count; i++) {
        IrInst *part = read_value(reader, inst->operands[replicates ? 0 : i]);
        bool fits = type->kind == IR_TYPE_VECTOR ? part->type->element == type->element : type->kind == IR_TYPE_NAMED;
        if (type->kind == IR_TYPE_VECTOR && !(fits && ir_is_scalar_or_vector(part->type)))
            part = read_coerce(b, ir_vector(b->shader, type->scalar, part->type->count), part);
        else if (!fits)
            part = read_coerce(b, ir_part_type(b->shader, type, i), part);
        components += type->kind == IR_TYPE_VECTOR ? part->type->count : 1;
        parts[i] = part;
    }
    if (type->kind == IR_TYPE_NAMED
            ? count != 1
            : components != ir_part_count(type) || type->kind < IR_TYPE_VECTOR || type->kind > IR_TYPE_STRUCT)
        ir_invalid(b->shader, "a composite is made of the wrong number of parts");
    bool may_be_transpose = type->kind == IR_TYPE_MATRIX && b->region != &b->shader->globals->body;
    IrInst *transpose = may_be_transpose ? as_transpose(b, type, parts) : NULL;
    return transpose ? transpose : ir_construct(b, type, count, parts);
}

IrInst *read_shuffle(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    const IrType *type = read_type(reader, inst->type);
    IrInst *vectors[2] = {read_value(reader, inst->operands[0]), read_value(reader, inst->operands[1])};
    uint32_t count = inst->operand_count - 2, first_count = vectors[0]->type->count, part_count = 0;
    if (type->kind != IR_TYPE_VECTOR || count != type->count || vectors[0]->type->scalar != type->scalar ||
        vectors[1]->type->scalar != type->scalar)
        ir_invalid(b->shader, "a shuffle does not match its type");
    /* Each run of components from one vector is a swizzle. */
    IrInst *parts[4];
    char letters[5] = "";
    for (uint32_t i = 0, length = 0; i < count; i++) {
        uint32_t index = inst->operands[2 + i] == UINT32_MAX ? 0 : inst->operands[2 + i], side = index >= first_count;
        letters[length++] = "xyzw"[(side ? index - first_count : index) & 3];
        uint32_t next = i + 1 < count && inst->operands[3 + i] != UINT32_MAX ? inst->operands[3 + i] : 0;
        if (i + 1 == count || (next >= first_count) != side) {
            letters[length] = 0;
            parts[part_count++] = ir_swizzle(b, vectors[side], letters);
            length = 0;
        }
    }
    return ir_construct(b, type, part_count, parts);
}

static IrInst *rebuild_with(IrBuilder *b, IrInst *composite, IrInst *object, const uint32_t *indices, uint32_t depth) {
    if (depth == 0)
        return read_coerce(b, composite->type, object);
    IrInst *changed = rebuild_with(b, ir_extract(b, composite, indices[0]), object, indices + 1, depth - 1);
    uint32_t count = ir_part_count(composite->type);
    if (indices[0] >= count)
        ir_invalid(b->shader, "a composite of %u parts has no part %u", count, indices[0]);
    IrInst **parts = new_parts(b, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = i == indices[0] ? changed : ir_extract(b, composite, i);
    return ir_construct(b, composite->type, count, parts);
}

/* A variable that holds the composite. A chain of inserts shares one: loads are values, so earlier results stay right.
 */
static IrInst *variable_holding(Reader *reader, IrBuilder *b, IrInst *composite) {
    if (b->region == &b->shader->globals->body)
        ir_invalid(b->shader, "a specialization constant cannot insert at a dynamic index");
    if (composite == reader->last_insert && composite->region == b->region)
        return ir_operand(composite, 0);
    IrInst *variable = ir_local(&reader->locals, composite->type, NULL, NULL);
    ir_store(b, variable, composite);
    return variable;
}

static IrInst *read_insert(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    IrInst *object = read_value(reader, inst->operands[0]), *composite = read_value(reader, inst->operands[1]);
    uint32_t depth = inst->operand_count - 2;
    if (composite->type->kind == IR_TYPE_NAMED)
        return read_as_is(reader, b, inst);
    if (depth > SPIRV_MAX_TYPE_DEPTH)
        ir_invalid(b->shader, "an insert has more indices than its composite has levels");
    if (composite->type->kind == IR_TYPE_VECTOR || b->region == &b->shader->globals->body)
        return rebuild_with(b, composite, object, inst->operands + 2, depth);
    IrInst *variable = variable_holding(reader, b, composite), *part = variable;
    for (uint32_t i = 0; i < depth; i++)
        part = ir_part(b, part, inst->operands[2 + i]);
    ir_store(b, part, read_coerce(b, part->type->element, object));
    return reader->last_insert = ir_load(b, variable);
}

static IrInst *read_dynamic(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    IrInst *vector = read_value(reader, inst->operands[0]);
    IrInst *index = read_value(reader, inst->operands[inst->opcode == SpvOpVectorExtractDynamic ? 1 : 2]);
    if (vector->type->kind != IR_TYPE_VECTOR || index->type->kind != IR_TYPE_INT)
        ir_invalid(b->shader, "a vector and an integer are expected here");
    if (inst->opcode == SpvOpVectorExtractDynamic)
        return ir_build(b, IR_SUBSCRIPT, vector->type->scalar, IR_ARGS(vector, index));
    IrInst *component = read_coerce(b, vector->type->scalar, read_value(reader, inst->operands[1]));
    IrInst *variable = variable_holding(reader, b, vector);
    ir_store(b, ir_element(b, variable, index), component);
    return reader->last_insert = ir_load(b, variable);
}

IrInst *read_composite(Reader *reader, IrBuilder *b, const SpirvInst *inst) {
    switch (inst->opcode) {
    case SpvOpCompositeConstruct: return read_construct(reader, b, inst, false);
    case SpvOpCompositeConstructReplicateEXT: return read_construct(reader, b, inst, true);
    case SpvOpVectorShuffle: return read_shuffle(reader, b, inst);
    case SpvOpCompositeInsert: return read_insert(reader, b, inst);
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic: return read_dynamic(reader, b, inst);
    case SpvOpCopyObject: return read_value(reader, inst->operands[0]);
    case SpvOpCopyLogical: return read_coerce(b, read_type(reader, inst->type), read_value(reader, inst->operands[0]));
    case SpvOpCompositeExtract: {
        IrInst *value = read_value(reader, inst->operands[0]);
        for (uint32_t i = 1; i < inst->operand_count; i++) {
            if (value->type->kind == IR_TYPE_NAMED) /* a cooperative matrix, whose pass knows its elements */
                return ir_build(b, SpvOpCompositeExtract, read_type(reader, inst->type),
                                IR_ARGS(value, ir_uint(b->shader, inst->operands[i])));
            value = ir_extract(b, value, inst->operands[i]);
        }
        return value;
    }
    default: return read_as_is(reader, b, inst);
    }
}
