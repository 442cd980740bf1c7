/* Input and output registers. Several elements of a signature can share one, so an access is split among them:
 *
 *     mov o1.xyzw, r0.xyzw   ->   out.TEXCOORD0 = r0.xy; out.TEXCOORD1 = r0.zw;
 *
 * A computed register, as in v[r0.x + 1], is a choice among those that are declared as indexed. */
#include "bytecode/dxbc/reader.h"

static void index_signature(DxWriter *w, DxSignature *signature, DxbcPorts *ports, uint32_t stream_count) {
    list_for_each (DxElement, element, &signature->elements) {
        if (dx_bit_width(element->type.scalar) != 32)
            dx_invalid(w, "the signature gives %s a type that DXBC does not have", element->semantic);
        for (uint32_t i = 0; i < element->type.count; i++)
            if (element->row < DX_MOST_REGISTERS && element->stream < stream_count)
                ports[element->stream].at[element->row][element->first_component + i] = element;
    }
}

void dxbc_index_ports(DxbcReader *r) {
    r->stream_count = r->writer->model == SpvExecutionModelGeometry ? DX_STREAMS : 1;
    r->outputs = arena_array(r->writer->arena, DxbcPorts, r->stream_count);
    index_signature(r->writer, &r->stage.inputs, &r->inputs, 1);
    index_signature(r->writer, &r->stage.outputs, r->outputs, r->stream_count);
    index_signature(r->writer, &r->stage.patch, &r->patch, 1);
    /* SPIR-V has a bool here, and its uses want one too. */
    list_for_each (DxElement, element, &r->stage.inputs.elements)
        if (element->system_value == DX_SV_IS_FRONT_FACE && r->writer->model == SpvExecutionModelFragment)
            element->type.scalar = DX_BOOL;
}

static const DxbcPorts *ports_of(const DxbcReader *r, DxbcFile file) {
    switch (file) {
    case DXBC_INPUT:
    case DXBC_INPUT_CONTROL_POINT: return &r->inputs;
    case DXBC_OUTPUT: return r->phase && r->phase->writes_patch ? &r->patch : r->outputs;
    case DXBC_OUTPUT_CONTROL_POINT: return r->outputs;
    case DXBC_PATCH_CONSTANT: return &r->patch;
    default: return NULL;
    }
}

/* A register of a control point or a vertex has the index of that first. */
static const DxbcIndex *row_index(const DxbcOperand *operand) {
    return &operand->indices[operand->index_count > 1];
}

DxElement *dxbc_element_at(const DxbcReader *r, const DxbcOperand *operand, uint32_t component) {
    const DxbcPorts *ports = ports_of(r, operand->file);
    uint32_t row = row_index(operand)->literal;
    return ports && row < DX_MOST_REGISTERS ? ports->at[row][component] : NULL;
}

/* Whether a computed index may mean this row, for these components. */
static bool is_candidate(const DxbcReader *r, const DxbcOperand *operand, const DxbcPorts *ports, uint32_t row,
                         uint32_t mask) {
    uint32_t declared = r->phase->indexed_rows[operand->file];
    bool exists = false;
    for_each_component (component, mask)
        exists |= ports->at[row][component] != NULL;
    return exists && (!declared || declared >> row & 1);
}

static uint32_t mask_of(const DxElement *element) {
    return ((1U << element->type.count) - 1) << element->first_component;
}

static DxSystemValue system_value_of(const DxbcReader *r, DxbcFile file) {
    static const uint8_t values[DXBC_FILE_COUNT] = {
        [DXBC_PRIMITIVE_ID] = DX_SV_PRIMITIVE_ID,
        [DXBC_CONTROL_POINT_ID] = DX_SV_OUTPUT_CONTROL_POINT_ID,
        [DXBC_DOMAIN_POINT] = DX_SV_DOMAIN_LOCATION,
        [DXBC_THREAD_ID] = DX_SV_DISPATCH_THREAD_ID,
        [DXBC_GROUP_ID] = DX_SV_GROUP_ID,
        [DXBC_THREAD_ID_IN_GROUP] = DX_SV_GROUP_THREAD_ID,
        [DXBC_THREAD_INDEX_IN_GROUP] = DX_SV_GROUP_INDEX,
        [DXBC_GS_INSTANCE_ID] = DX_SV_GS_INSTANCE_ID,
        [DXBC_INPUT_COVERAGE] = DX_SV_COVERAGE,
        [DXBC_INNER_COVERAGE] = DX_SV_INNER_COVERAGE,
    };
    if (file == DXBC_CYCLE_COUNTER)
        dx_unsupported(r->writer, "Metal has no cycle counter; take the reads of vCycleCounter out");
    if (!values[file])
        dx_invalid(r->writer, "an instruction reads a register of the kind %u, which holds no value", file);
    return (DxSystemValue)values[file];
}

/* ---- Loads */

/* What to read of each element: its value, or that at another place in the pixel. */
typedef struct Reading {
    DxValue vertex;
    uint32_t interpolation; /* an instruction for dx_interpolate_element, or 0 */
    DxValue where;
} Reading;

static void load_row(DxWriter *w, DxElement *const elements[4], const Reading *reading, uint32_t needed,
                     DxbcLane components[4]) {
    for_each_component (component, needed) {
        const DxElement *element = elements[component];
        if (!element)
            continue;
        DxValue value = reading->interpolation
                            ? dx_interpolate_element(w, element, reading->interpolation, reading->where)
                            : dx_load_element(w, element, reading->vertex);
        dxbc_spread(components, element->first_component, value);
        needed &= ~mask_of(element);
    }
}

static void load_computed_row(DxbcReader *r, const DxbcOperand *source, DxValue row, const Reading *reading,
                              uint32_t needed, DxbcLane components[4]) {
    static const uint8_t in_order[4] = {0, 1, 2, 3};
    DxWriter *w = r->writer;
    const DxbcPorts *ports = ports_of(r, source->file);
    DxValue value = {0};
    for (uint32_t i = 0; i < DX_MOST_REGISTERS; i++) {
        if (!is_candidate(r, source, ports, i, needed))
            continue;
        DxbcLane all[4] = {0};
        load_row(w, ports->at[i], reading, needed, all);
        DxbcLanes lanes = dxbc_pick(all, in_order, needed);
        if (!value.id) {
            value = dxbc_join(w, &lanes, dxbc_holds_floats(&lanes) ? DX_FLOAT : DX_UINT);
            continue;
        }
        DxValue candidate = dxbc_join(w, &lanes, value.type.scalar);
        value = dx_select(w, dx_compare(w, SpvOpIEqual, row, dx_uint(w, i)), candidate, value);
    }
    uint32_t next = 0;
    for_each_component (component, needed)
        components[component] = (DxbcLane){value, next++};
}

static void load_register(DxbcReader *r, const DxbcOperand *source, const Reading *reading, uint32_t needed,
                          DxbcLane components[4]) {
    DxValue row = dxbc_index(r, row_index(source));
    if (!row.is_constant)
        load_computed_row(r, source, row, reading, needed, components);
    else if (row.bits < DX_MOST_REGISTERS)
        load_row(r->writer, ports_of(r, source->file)->at[row.bits], reading, needed, components);
}

void dxbc_load_port(DxbcReader *r, const DxbcOperand *source, uint32_t needed, DxbcLane components[4]) {
    if (source->file == DXBC_FORK_INSTANCE_ID || source->file == DXBC_JOIN_INSTANCE_ID) {
        components[0].vector.bits = r->instance;
    } else if (!ports_of(r, source->file)) {
        dxbc_spread(components, 0, dx_load_system_value(r->writer, system_value_of(r, source->file)));
    } else {
        Reading reading = {.vertex = source->index_count > 1 ? dxbc_index(r, source->indices) : (DxValue){0}};
        load_register(r, source, &reading, needed, components);
    }
}

void dxbc_interpolate(DxbcReader *r, const DxbcInst *inst) {
    const DxbcOperand *input = &inst->operands[1];
    if (input->file != DXBC_INPUT)
        dx_invalid(r->writer, "%s takes an input", inst->info->name);
    Reading reading = {.interpolation = inst->info->detail};
    if (inst->opcode == DXBC_EVAL_SNAPPED)
        reading.where = dxbc_source(r, &inst->operands[2], 3, DX_INT);
    else if (inst->opcode == DXBC_EVAL_SAMPLE_INDEX)
        reading.where = dxbc_source(r, &inst->operands[2], 1, DX_UINT);
    DxbcLane components[4] = {0};
    load_register(r, input, &reading, dxbc_components_read(input, inst->operands->mask), components);
    DxbcLanes lanes = dxbc_pick(components, input->swizzle, inst->operands->mask);
    dxbc_result(r, inst, 0, dxbc_modify(r->writer, dxbc_join(r->writer, &lanes, DX_FLOAT), input->modifiers));
}

/* ---- Stores */

static void store_element(DxbcReader *r, const DxElement *element, uint32_t mask, const DxbcLanes *lanes) {
    DxWriter *w = r->writer;
    DxValue vertex = {0};
    if (element->signature->vertex_count)
        vertex = dx_load_system_value(w, DX_SV_OUTPUT_CONTROL_POINT_ID);
    dx_store_element(w, element, vertex, mask, dxbc_join(w, lanes, element->type.scalar));
}

void dxbc_store_row(DxbcReader *r, DxElement *const elements[4], uint32_t mask, const DxbcLanes *lanes) {
    uint32_t left = mask;
    for_each_component (component, left) {
        const DxElement *element = elements[component];
        if (!element)
            continue;
        uint32_t stored = left & mask_of(element);
        DxbcLanes part = dxbc_part(lanes, mask, stored);
        store_element(r, element, stored >> element->first_component, &part);
        left &= ~stored;
    }
}

static void store_register(DxbcReader *r, const DxbcOperand *result, const DxbcPorts *ports, DxValue row,
                           const DxbcLanes *lanes) {
    DxWriter *w = r->writer;
    if (row.is_constant) {
        if (row.bits < DX_MOST_REGISTERS)
            dxbc_store_row(r, ports->at[row.bits], result->mask, lanes);
        return;
    }
    for (uint32_t i = 0; i < DX_MOST_REGISTERS; i++) {
        if (!is_candidate(r, result, ports, i, result->mask))
            continue;
        uint32_t end = dx_begin_if(w, dx_compare(w, SpvOpIEqual, row, dx_uint(w, i)));
        dxbc_store_row(r, ports->at[i], result->mask, lanes);
        dx_begin_block(w, end);
    }
}

/* oDepth and its like have no number, but the signature lists them. */
static const DxElement *find_unnumbered(const DxbcReader *r, DxbcFile file) {
    static const uint8_t values[DXBC_FILE_COUNT] = {[DXBC_DEPTH] = DX_SV_DEPTH,
                                                    [DXBC_DEPTH_GREATER_EQUAL] = DX_SV_DEPTH_GREATER_EQUAL,
                                                    [DXBC_DEPTH_LESS_EQUAL] = DX_SV_DEPTH_LESS_EQUAL,
                                                    [DXBC_OUTPUT_COVERAGE] = DX_SV_COVERAGE,
                                                    [DXBC_STENCIL_REF] = DX_SV_STENCIL_REF};
    list_for_each (const DxElement, element, &r->stage.outputs.elements)
        if (values[file] && element->system_value == values[file])
            return element;
    dx_invalid(r->writer, "an instruction writes a register of the kind %u, which is no output of this shader", file);
}

void dxbc_store_port(DxbcReader *r, const DxbcOperand *result, const DxbcLanes *lanes) {
    if (result->file != DXBC_OUTPUT) {
        store_element(r, find_unnumbered(r, result->file), 1, &(DxbcLanes){{lanes->at[0]}, 1});
        return;
    }
    /* Only the next `emit` tells which stream a geometry shader means, so each gets the value. */
    DxValue row = dxbc_index(r, row_index(result));
    for (uint32_t stream = 0; stream < r->stream_count; stream++)
        store_register(r, result, ports_of(r, DXBC_OUTPUT) + stream, row, lanes);
}
