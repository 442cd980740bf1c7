// The signatures in the metadata, and the operations that read and write their elements, one component at a time.
#include "bytecode/dxil/translator.h"

enum {
    ELEMENT_SEMANTIC = 1,
    ELEMENT_TYPE,
    ELEMENT_SYSTEM_VALUE,
    ELEMENT_INDICES,
    ELEMENT_INTERPOLATION,
    ELEMENT_ROWS,
    ELEMENT_COLUMNS,
    ELEMENT_FIRST_ROW,
    ELEMENT_FIRST_COLUMN,
    ELEMENT_PROPERTIES,
};

enum { TAG_STREAM = 0 };

// Every operation on an element starts with these arguments.
enum { ARGUMENT_ID, ARGUMENT_ROW, ARGUMENT_COLUMN, ARGUMENT_MORE };

static void read_element(Translator *t, Signature *signature, const LlvmMetadata *fields) {
    Rows rows = {signature->shared->elements.count, llvm_item_number(fields, ELEMENT_ROWS)};
    uint32_t columns = llvm_item_number(fields, ELEMENT_COLUMNS),
             first_row = llvm_item_number(fields, ELEMENT_FIRST_ROW);
    uint32_t kind = llvm_item_number(fields, ELEMENT_SYSTEM_VALUE),
             mode = llvm_item_number(fields, ELEMENT_INTERPOLATION);
    if (rows.count - 1 >= DX_MOST_REGISTERS || rows.first + rows.count > DX_MOST_ELEMENTS || columns - 1 >= 4 ||
        kind >= DX_SV_COUNT || mode > DX_INTERPOLATION_NO_PERSPECTIVE_SAMPLE)
        dxil_damaged(t->arena, "an element of a signature has no possible shape");
    list_push(t->arena, &signature->rows, rows);
    const LlvmMetadata *properties = llvm_item(fields, ELEMENT_PROPERTIES);
    bool has_register = first_row != SMELT_NONE;
    for (uint32_t i = 0; i < rows.count; i++) {
        DxElement element = {
            .semantic = llvm_item_string(fields, ELEMENT_SEMANTIC),
            .semantic_index = llvm_item_number(llvm_item(fields, ELEMENT_INDICES), i),
            .system_value = (DxSystemValue)kind,
            .row = has_register ? first_row + i : SMELT_NONE,
            .first_component = has_register ? llvm_item_number(fields, ELEMENT_FIRST_COLUMN) : 0,
            .type = dx_type(dxil_component_type(t, llvm_item_number(fields, ELEMENT_TYPE)), columns),
            .interpolation = (DxInterpolation)mode,
            .stream = llvm_item_number(properties, llvm_find_tag(properties, TAG_STREAM)),
        };
        list_push(t->arena, &signature->shared->elements, element);
    }
}

void dxil_read_signatures(Translator *t, const LlvmMetadata *signatures) {
    t->inputs.shared = &t->stage.inputs;
    t->outputs.shared = &t->stage.outputs;
    t->patch.shared = &t->stage.patch;
    Signature *all[] = {&t->inputs, &t->outputs, &t->patch};
    for (uint32_t i = 0; i < COUNT_OF(all); i++) {
        const LlvmMetadata *elements = llvm_item(signatures, i);
        for (uint32_t id = 0; id < llvm_count(elements); id++)
            read_element(t, all[i], llvm_item(elements, id));
    }
}

// ---- Access

// What an operation can touch: one row, or all if the row is computed.
typedef struct Access {
    DxElement *first;
    uint32_t count, column;
} Access;

static Access find_rows(Translator *t, const Signature *signature) {
    Rows rows = signature->rows.items[dxil_literal(t, ARGUMENT_ID, signature->rows.count)];
    DxElement *first = &signature->shared->elements.items[rows.first];
    Access access = {first, rows.count, dxil_literal(t, ARGUMENT_COLUMN, first->type.count)};
    if (dxil_argument(t, ARGUMENT_ROW)->op == LLVM_NUMBER)
        access = (Access){first + dxil_literal(t, ARGUMENT_ROW, rows.count), 1, access.column};
    return access;
}

void dxil_note_per_vertex_input(Translator *t) {
    Access access = find_rows(t, &t->inputs);
    for (uint32_t i = 0; i < access.count; i++)
        access.first[i].is_per_vertex = true;
}

static DxValue is_row(Translator *t, uint32_t row) {
    DxValue wanted = dxil_uint(t, ARGUMENT_ROW);
    return dx_compare(t->w, SpvOpIEqual, wanted, dx_uint(t->w, row));
}

static DxValue load_row(Translator *t, DxilOp op, const DxElement *element) {
    DxWriter *w = t->w;
    if (op == DXIL_EVAL_SNAPPED)
        return dx_interpolate_element(w, element, GlslInterpolateAtOffset, dxil_vector(t, ARGUMENT_MORE, 2, DX_INT));
    bool has_place = op != DXIL_EVAL_CENTROID && op != DXIL_LOAD_PATCH_CONSTANT;
    DxValue place = has_place ? dxil_uint(t, ARGUMENT_MORE) : (DxValue){0}; // a vertex or a sample
    DxValue *row = dxil_loaded(t, element, op, place.id);
    if (row->id)
        return *row;
    if (op == DXIL_EVAL_CENTROID || op == DXIL_EVAL_AT_SAMPLE)
        return *row = dx_interpolate_element(w, element,
                                             has_place ? GlslInterpolateAtSample : GlslInterpolateAtCentroid, place);
    return *row = dx_load_element(w, element, place);
}

static void load(Translator *t, DxilOp op, const Signature *signature) {
    Access access = find_rows(t, signature);
    if (access.count == 1) {
        dxil_define_component(t, load_row(t, op, access.first), access.column);
        return;
    }
    DxValue value = {0};
    for (uint32_t i = access.count; i--;) {
        DxValue row = dx_extract(t->w, load_row(t, op, &access.first[i]), access.column);
        value = value.id ? dx_select(t->w, is_row(t, i), row, value) : row;
    }
    dxil_define_value(t, value);
}

// Whether the next instruction stores to the same row, so that both can be one store of a vector.
static bool is_continued(const LlvmValue *store) {
    const LlvmValue *next = store->next;
    if (next->op != LLVM_CALL || next->callee != store->callee)
        return false;
    for (uint32_t i = 0; i < store->operand_count; i++)
        if (i != 1 + ARGUMENT_COLUMN && i != 1 + ARGUMENT_MORE && next->operands[i] != store->operands[i])
            return false;
    return true;
}

static void store(Translator *t, const Signature *signature, DxValue vertex) {
    DxWriter *w = t->w;
    Access access = find_rows(t, signature);
    t->pending[access.column] = dxil_argument(t, ARGUMENT_MORE);
    if (is_continued(t->inst))
        return;
    const LlvmValue *components[4];
    uint32_t count = 0, mask = 0;
    for (uint32_t i = 0; i < 4; i++) {
        components[count] = t->pending[i];
        count += t->pending[i] != NULL;
        mask |= t->pending[i] ? 1U << i : 0;
        t->pending[i] = NULL;
    }
    DxValue value = dxil_join(t, count, components, access.first->type.scalar);
    for (uint32_t i = 0; i < access.count; i++) {
        uint32_t end = access.count > 1 ? dx_begin_if(w, is_row(t, i)) : 0;
        dx_store_element(w, &access.first[i], vertex, mask, value);
        if (end)
            dx_begin_block(w, end);
    }
    t->epoch++; // a hull shader can read its outputs
}

bool dxil_signature_operation(Translator *t, DxilOp op) {
    bool is_hull = t->w->model == SpvExecutionModelTessellationControl;
    switch (op) {
    case DXIL_LOAD_INPUT:
    case DXIL_ATTRIBUTE_AT_VERTEX:
    case DXIL_EVAL_CENTROID:
    case DXIL_EVAL_AT_SAMPLE:
    case DXIL_EVAL_SNAPPED: load(t, op, &t->inputs); break;
    case DXIL_LOAD_OUTPUT_CONTROL_POINT: load(t, op, &t->outputs); break;
    case DXIL_LOAD_PATCH_CONSTANT: load(t, op, &t->patch); break;
    case DXIL_STORE_OUTPUT:
        store(t, &t->outputs, is_hull ? dx_load_system_value(t->w, DX_SV_OUTPUT_CONTROL_POINT_ID) : (DxValue){0});
        break;
    case DXIL_STORE_PATCH_CONSTANT: store(t, &t->patch, (DxValue){0}); break;
    case DXIL_STORE_VERTEX_OUTPUT: store(t, &t->outputs, dxil_uint(t, ARGUMENT_MORE + 1)); break;
    case DXIL_STORE_PRIMITIVE_OUTPUT: store(t, &t->patch, dxil_uint(t, ARGUMENT_MORE + 1)); break;
    default: return false;
    }
    return true;
}
