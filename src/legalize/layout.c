/* Makes paths, loads and stores work on storage types (ir/layout.h):
 *
 *     ubo.m[c][r]  ->  ubo.m[r][c]              for a row-major matrix
 *     ubo.a[i]     ->  ubo.a[i].value           for a stride wider than the element
 *     s = ssbo.s   ->  s = load_S(ssbo.s)       for a struct that is stored as another
 *
 * A store writes the value's bytes and no others: not the word behind a float3, not the rest of a vector. */
#include "legalize/passes.h"

typedef struct Lowering {
    Shader *shader;
    IrFunction *function; /* what generated functions must precede */
    Map copies;           /* by pointer type: 0 loads, 1 stores */
} Lowering;

static IrLayoutForm form_of(const IrInst *pointer) {
    return pointer->type->layout ? pointer->type->layout->form : IR_LAYOUT_NATURAL;
}

static const IrType *sibling_pointer(Shader *shader, const IrInst *pointer, const IrType *target) {
    return ir_pointer(shader, target, (IrSpace)pointer->type->space,
                      pointer->type->qualifiers & ~(uint32_t)IR_RESTRICT);
}

static const IrType *laid_out_pointer(Shader *shader, const IrInst *pointer, const IrLayout *layout) {
    return ir_pointer_to_layout(shader, layout, (IrSpace)pointer->type->space,
                                pointer->type->qualifiers & ~(uint32_t)IR_RESTRICT);
}

/* ---- Paths */

static IrInst *at_offset(IrBuilder *b, const IrType *type, IrInst *pointer, IrInst *offset) {
    IrInst *bytes = ir_pointer_cast(b, sibling_pointer(b->shader, pointer, ir_basic(b->shader, IR_CHAR, 1)), pointer);
    return ir_pointer_cast(b, type, ir_offset(b, bytes, offset, 0));
}

static IrInst *at_bytes(IrBuilder *b, const IrType *type, IrInst *pointer, IrInst *index, uint32_t stride) {
    Shader *shader = b->shader;
    IrInst *offset;
    if (index->op == IR_CONSTANT && index->bits <= INT8_MAX && stride <= UINT16_MAX) {
        offset = ir_uint(shader, (uint32_t)index->bits * stride);
    } else {
        IrInst *factor = ir_uint(shader, stride);
        offset = ir_metal(b, ir_named(shader, "ptrdiff_t", NULL), METAL("ptrdiff_t($0) * $1", .is_loose = true),
                          IR_ARGS(index, factor));
    }
    return at_offset(b, type, pointer, offset);
}

static IrInst *build_step(IrBuilder *b, const IrType *type, IrInst *pointer, IrInst *index, uint32_t field) {
    IrInst *step = ir_build(b, index ? IR_ELEMENT : IR_MEMBER, type, index ? 2 : 1, (IrInst *[]){pointer, index});
    step->index = field;
    return step;
}

static bool is_volatile(Shader *shader, const IrInst *pointer) {
    uint32_t qualifiers = pointer->type->qualifiers;
    return qualifiers & IR_VOLATILE || (qualifiers & IR_COHERENT && !ir_has_version(shader, 32, 32));
}

/* An element as it is stored: for a row-major matrix that is a row. */
static IrInst *stored_element(IrBuilder *b, IrInst *pointer, IrInst *index) {
    const IrLayout *layout = pointer->type->layout;
    const IrType *type = layout && layout->element ? laid_out_pointer(b->shader, pointer, layout->element)
                                                   : ir_step_type(b->shader, pointer->type, 0);
    if (form_of(pointer) == IR_LAYOUT_BYTES)
        return at_bytes(b, type, pointer, index, layout->stride);
    if (form_of(pointer) == IR_LAYOUT_PADDED) {
        const IrType *padded = sibling_pointer(b->shader, pointer, layout->storage->element);
        return build_step(b, type, build_step(b, padded, pointer, index, 0), NULL, 0);
    }
    /* A matrix has no operator[] for volatile memory. */
    if (ir_stored_type(pointer->type)->kind == IR_TYPE_MATRIX && is_volatile(b->shader, pointer))
        return ir_offset(b, ir_pointer_cast(b, type, pointer), index, 0);
    return build_step(b, type, pointer, index, 0);
}

static IrInst *element(IrBuilder *b, IrInst *pointer, IrInst *index) {
    if (pointer->type->layout && pointer->type->layout->column)
        return ir_element(b, pointer, index); /* stays symbolic: each user starts again from the matrix */
    if (form_of(pointer) != IR_LAYOUT_COLUMN)
        return stored_element(b, pointer, index);
    if (pointer->op != IR_ELEMENT)
        ir_unsupported(b->shader,
                       "a column of a row-major matrix is passed by pointer; pass it by value, or pass the matrix");
    return stored_element(b, stored_element(b, ir_operand(pointer, 0), index), ir_operand(pointer, 1));
}

static IrInst *member(IrBuilder *b, IrInst *pointer, uint32_t index) {
    const IrLayout *layout = pointer->type->layout;
    const IrType *type = ir_step_type(b->shader, pointer->type, index);
    if (form_of(pointer) == IR_LAYOUT_BYTES)
        return at_offset(b, type, pointer, ir_uint(b->shader, layout->members[index].offset));
    return build_step(b, type, pointer, NULL, layout ? layout->members[index].field : index);
}

static IrInst *part(IrBuilder *b, IrInst *pointer, uint32_t index) {
    if (pointer->type->element->kind == IR_TYPE_STRUCT)
        return member(b, pointer, index);
    return element(b, pointer, ir_uint(b->shader, index));
}

/* No pointer can name a component, and a store to one may rewrite the whole vector. */
static IrInst *addressable(IrBuilder *b, IrInst *pointer) {
    if (pointer->op != IR_ELEMENT || ir_stored_type(ir_operand(pointer, 0)->type)->kind != IR_TYPE_VECTOR)
        return pointer;
    return ir_offset(b, ir_pointer_cast(b, pointer->type, ir_operand(pointer, 0)), ir_operand(pointer, 1), 0);
}

static void lower_offset(IrBuilder *b, IrInst *inst) {
    const IrType *type = inst->type;
    uint32_t size = type->layout                             ? type->layout->size
                    : type->element->kind == IR_TYPE_POINTER ? 8
                                                             : type->element->bits / 8u;
    if (inst->index && inst->index != size)
        ir_replace(inst, at_bytes(b, type, ir_operand(inst, 0), ir_operand(inst, 1), inst->index));
}

/* ---- Loads and stores */

static IrInst *load(Lowering *l, IrBuilder *b, IrInst *pointer);
static void store(Lowering *l, IrBuilder *b, IrInst *pointer, IrInst *value);

static bool is_composite(const IrType *type) {
    return type->kind == IR_TYPE_MATRIX || ir_is_aggregate(type);
}

static bool loads_whole(Shader *shader, const IrInst *pointer) {
    return form_of(pointer) == IR_LAYOUT_NATURAL &&
           !(is_composite(pointer->type->element) && is_volatile(shader, pointer));
}

static bool stores_whole(Shader *shader, const IrInst *pointer) {
    return loads_whole(shader, pointer) && !(pointer->type->layout && pointer->type->layout->has_gaps);
}

static IrInst *array_length(IrBuilder *b, const IrInst *pointer) {
    const IrType *array = pointer->type->element;
    if (!array->count)
        ir_invalid(b->shader, "a runtime array cannot be loaded or stored whole");
    /* Inside a buffer an array keeps its default length, which its value type must then have too. */
    if (array->length && !ir_stored_type(pointer->type)->length)
        ir_freeze(b->shader, array->length);
    return array->length ? ir_resolve(array->length) : ir_uint(b->shader, array->count);
}

static void build_load_function(Lowering *l, IrBuilder *b, IrInst *source) {
    const IrType *type = source->type->element;
    IrInst *value = ir_local(b, type, "value", NULL), *i;
    if (type->kind == IR_TYPE_ARRAY) {
        IrBuilder body = ir_counted_loop(b, array_length(b, source), &i);
        IrInst *loaded = load(l, &body, element(&body, source, i));
        ir_store(&body, ir_element(&body, value, i), loaded);
    }
    for (uint32_t k = 0; type->kind == IR_TYPE_STRUCT && k < ir_part_count(type); k++) {
        IrInst *loaded = load(l, b, member(b, source, k));
        ir_store(b, ir_member(b, value, k), loaded);
    }
    ir_return(b, ir_load(b, value));
}

static void store_parts(Lowering *l, IrBuilder *b, IrInst *target, IrInst *value) {
    for (uint32_t i = 0; i < ir_part_count(value->type); i++) {
        IrInst *pointer = part(b, target, i);
        store(l, b, pointer, ir_extract(b, value, i));
    }
}

static void build_store_function(Lowering *l, IrBuilder *b, IrInst *target) {
    const IrType *type = target->type->element;
    IrInst *value = ir_add_parameter(l->shader, l->function, type, "value"), *i;
    if (type->kind == IR_TYPE_STRUCT) {
        store_parts(l, b, target, value);
        return;
    }
    IrBuilder body = ir_counted_loop(b, array_length(b, target), &i);
    IrInst *pointer = element(&body, target, i);
    store(l, &body, pointer, ir_build(&body, IR_SUBSCRIPT, type->element, IR_ARGS(value, i)));
}

COLD static IrFunction *copy_function(Lowering *l, const IrType *pointer, bool stores) {
    Shader *shader = l->shader;
    IrFunction *function = map_get(&l->copies, map_key(pointer, stores)), *caller = l->function;
    if (function)
        return function;
    const IrType *type = pointer->element, *inner = ir_innermost(type);
    const char *subject = inner->record ? inner->record->name : inner->name;
    const char *name = arena_format(&shader->arena, "%s_%s%s", stores ? "store" : "load", subject ? subject : "value",
                                    inner == type ? "" : "_array");
    function = l->function = ir_add_function(shader, caller, name, stores ? NULL : type);
    IrBuilder b = ir_at_end(shader, &function->body);
    if (stores)
        build_store_function(l, &b, ir_add_parameter(shader, function, pointer, "target"));
    else
        build_load_function(l, &b,
                            ir_add_parameter(shader, function, ir_qualified(shader, pointer, IR_CONST), "source"));
    l->function = caller;
    map_set(&shader->arena, &l->copies, map_key(pointer, stores), function);
    return function;
}

static const IrType *transposed_type(Shader *shader, const IrType *matrix) {
    return ir_matrix(shader, ir_vector(shader, matrix->scalar, matrix->count), matrix->element->count);
}

static bool is_row_major(const IrInst *pointer) {
    return pointer->type->layout && pointer->type->layout->row_major;
}

static IrInst *load(Lowering *l, IrBuilder *b, IrInst *pointer) {
    Shader *shader = l->shader;
    const IrType *type = pointer->type->element, *stored = ir_stored_type(pointer->type);
    if (loads_whole(shader, pointer))
        return ir_load(b, pointer);
    if (ir_is_aggregate(type))
        return ir_call(b, copy_function(l, pointer->type, false), IR_ARGS(pointer));
    if (form_of(pointer) == IR_LAYOUT_CAST) {
        IrInst *raw = ir_build(b, IR_LOAD, stored, IR_ARGS(pointer));
        return ir_convert(b, type, ir_convert(b, ir_vector(shader, stored->scalar, stored->count), raw));
    }
    const IrType *as_stored = is_row_major(pointer) ? transposed_type(shader, type) : type;
    IrInst *value, *parts[4];
    if (form_of(pointer) == IR_LAYOUT_TRANSPOSED && !is_volatile(shader, pointer)) {
        value = ir_build(b, IR_LOAD, stored, IR_ARGS(pointer));
    } else {
        for (uint32_t i = 0; i < as_stored->count; i++)
            parts[i] = load(
                l, b, is_row_major(pointer) ? stored_element(b, pointer, ir_uint(shader, i)) : part(b, pointer, i));
        value = ir_construct(b, as_stored, as_stored->count, parts);
    }
    return is_row_major(pointer) ? ir_build(b, SpvOpTranspose, type, IR_ARGS(value)) : value;
}

static void store_row_major(Lowering *l, IrBuilder *b, IrInst *pointer, IrInst *value) {
    IrInst *rows = ir_build(b, SpvOpTranspose, transposed_type(l->shader, value->type), IR_ARGS(value));
    if (form_of(pointer) == IR_LAYOUT_TRANSPOSED && !pointer->type->layout->has_gaps &&
        !is_volatile(l->shader, pointer)) {
        ir_store(b, pointer, rows);
        return;
    }
    for (uint32_t i = 0; i < rows->type->count; i++) {
        IrInst *row = stored_element(b, pointer, ir_uint(l->shader, i));
        store(l, b, row, ir_extract(b, rows, i));
    }
}

static void store(Lowering *l, IrBuilder *b, IrInst *pointer, IrInst *value) {
    Shader *shader = l->shader;
    const IrType *type = pointer->type->element, *stored = ir_stored_type(pointer->type);
    if (stores_whole(shader, pointer)) {
        ir_store(b, addressable(b, pointer), value);
    } else if (ir_is_aggregate(type) && (value->op != IR_CONSTRUCT || type->length)) {
        ir_call(b, copy_function(l, pointer->type, true), IR_ARGS(pointer, value));
    } else if (is_row_major(pointer)) {
        store_row_major(l, b, pointer, value);
    } else if (ir_is_scalar_or_vector(stored) && form_of(pointer) != IR_LAYOUT_COLUMN && type->bits < 64) {
        value = ir_convert(b, ir_vector(shader, stored->scalar, stored->count), value);
        if (pointer->type->layout->has_gaps)
            pointer = ir_pointer_cast(b, sibling_pointer(shader, pointer, ir_packed_vector(shader, stored)), pointer);
        ir_store(b, addressable(b, pointer), value);
    } else {
        store_parts(l, b, pointer, value);
    }
}

/* ---- The walk */

/* The load of an aggregate waits for its users, which often want only a part. */
static bool is_waiting(Shader *shader, const IrInst *value) {
    return value->op == IR_LOAD && ir_is_aggregate(value->type) && !loads_whole(shader, ir_operand(value, 0));
}

static void load_part(Lowering *l, IrInst *extract, IrInst *whole) {
    IrBuilder b = ir_before(l->shader, whole);
    IrInst *pointer = part(&b, ir_operand(whole, 0), extract->index);
    ir_replace(extract, ir_is_aggregate(extract->type) ? ir_load(&b, pointer) : load(l, &b, pointer));
}

NOT_INLINED static void prepare_operand(Lowering *l, IrInst *inst, uint32_t index) {
    IrInst *operand = ir_operand(inst, index);
    if (operand->type->kind == IR_TYPE_POINTER) {
        IrBuilder b = ir_before(l->shader, inst);
        if (form_of(operand) == IR_LAYOUT_COLUMN)
            ir_unsupported(l->shader,
                           "a column of a row-major matrix is passed by pointer; pass it by value, or pass the matrix");
        inst->operands[index] = addressable(&b, operand);
    } else if (is_waiting(l->shader, operand) && inst->op == IR_EXTRACT) {
        load_part(l, inst, operand);
    } else if (is_waiting(l->shader, operand)) {
        IrBuilder b = ir_before(l->shader, operand);
        ir_replace(operand, load(l, &b, ir_operand(operand, 0)));
    }
}

static bool is_read_only_buffer(const IrType *pointer) {
    return pointer->space == IR_CONSTANT_SPACE || (pointer->space == IR_DEVICE && pointer->qualifiers & IR_CONST);
}

NOT_INLINED static void lower_access(Lowering *l, IrInst *inst) {
    IrInst *pointer = ir_operand(inst, 0);
    IrBuilder b = ir_before(l->shader, inst);
    bool is_plain = loads_whole(l->shader, pointer);
    if (inst->op == IR_OFFSET) {
        lower_offset(&b, inst);
    } else if (inst->op == IR_STORE) {
        if (is_read_only_buffer(pointer->type))
            ir_invalid(l->shader, "a read-only buffer is written; make it a storage buffer that is not NonWritable");
        if (stores_whole(l->shader, pointer)) {
            inst->operands[0] = addressable(&b, pointer);
            return;
        }
        store(l, &b, pointer, ir_operand(inst, 1));
        ir_remove(inst);
    } else if (inst->op == IR_LOAD) {
        if (!is_plain && !ir_is_aggregate(inst->type))
            ir_replace(inst, load(l, &b, pointer));
        else if (pointer->type->qualifiers & IR_VOLATILE && is_plain)
            inst->flags |= IR_PINNED;
    } else if (!is_plain) {
        ir_replace(inst, inst->op == IR_MEMBER ? member(&b, pointer, inst->index)
                                               : element(&b, pointer, ir_operand(inst, 1)));
    }
}

static inline void prepare_if_needed(Lowering *l, IrInst *inst, uint32_t index) {
    if (ir_operand(inst, index)->type->kind >= IR_TYPE_ARRAY)
        prepare_operand(l, inst, index);
}

static inline bool is_as_declared(const IrType *pointer) {
    return (!pointer->layout || pointer->layout->form == IR_LAYOUT_NATURAL) &&
           !(pointer->qualifiers & (IR_VOLATILE | IR_COHERENT));
}

static void lower_read_or_step(Lowering *l, IrInst *inst, const IrType *pointer) {
    IrLayoutForm form = pointer->layout ? pointer->layout->form : IR_LAYOUT_NATURAL;
    if (inst->op == IR_MEMBER && form == IR_LAYOUT_MEMBERS)
        inst->index = pointer->layout->members[inst->index].field;
    else if (inst->op != IR_ELEMENT || form != IR_LAYOUT_ELEMENTS || pointer->element->kind != IR_TYPE_ARRAY)
        lower_access(l, inst);
}

static void lower(Lowering *l, IrInst *inst) {
    if (inst->op == IR_LOAD || ir_is_path_step(inst)) {
        const IrType *pointer = ir_operand(inst, 0)->type;
        if (!is_as_declared(pointer))
            lower_read_or_step(l, inst, pointer);
    } else if (inst->op == IR_STORE) {
        prepare_if_needed(l, inst, 1);
        const IrType *pointer = ir_operand(inst, 0)->type;
        if (pointer->layout || pointer->space != IR_THREAD)
            lower_access(l, inst);
    } else if (!ir_is_arithmetic(inst)) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            prepare_if_needed(l, inst, i);
        if (inst->op == IR_OFFSET && (inst->type->layout || inst->type->space != IR_THREAD))
            lower_access(l, inst);
    }
}

void legalize_layout(Shader *shader) {
    Lowering l = {.shader = shader};
    for (IrFunction *function = shader->globals, *next; function; function = next) {
        next = function->next;
        l.function = function;
        ir_for_each_deep (inst, function)
            lower(&l, inst);
    }
}
