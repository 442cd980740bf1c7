/* The variables behind temporaries and arrays. A variable holds the components that are written together:
 *
 *     mov r1.xy, ...  in two branches, and a loop counter in r1.w   ->   float2 r1_xy; uint r1_w; */
#include "base/text.h"
#include "bytecode/dxbc/reader.h"

/* Subroutines share all registers with their callers. */
static SpvStorageClass local_storage(const DxbcReader *r) {
    return r->has_subroutines ? SpvStorageClassPrivate : SpvStorageClassFunction;
}

/* The scope of a variable in that storage, which the phases of a hull shader do not share if it is a function. */
static uint32_t scope_of(const DxbcReader *r, SpvStorageClass storage) {
    return storage == SpvStorageClassFunction ? r->writer->function->id : r->writer->entry_point;
}

/* ---- Temporaries */

static DxbcVariable *variables_of(const DxbcReader *r, const DxbcOperand *temp, DxScalar scalar) {
    return r->temps[temp->indices[0].literal].variables[scalar == DX_FLOAT ? 0 : scalar == DX_UINT ? 1 : 2];
}

/* The type of a component's variable, or DX_VOID if it needs none. */
static DxScalar variable_scalar(const DxbcOperand *temp, uint32_t component) {
    DxbcWeb *web = temp->webs[component];
    return web && dxbc_needs_variable(dxbc_root(web)) ? dxbc_web_scalar(web) : DX_VOID;
}

/* Those of the components in `mask` that are in variables of that type. */
static uint32_t components_of_type(const DxbcOperand *temp, uint32_t mask, DxScalar scalar) {
    uint32_t found = 0;
    for_each_component (component, mask)
        found |= (uint32_t)(variable_scalar(temp, component) == scalar) << component;
    return found;
}

void dxbc_plan_variables(DxbcReader *r, const DxbcOperand *result) {
    for_each_component (component, result->file == DXBC_TEMP ? result->mask : 0) {
        DxScalar scalar = variable_scalar(result, component);
        if (scalar == DX_VOID)
            continue;
        DxbcVariable *variables = variables_of(r, result, scalar);
        uint32_t written = components_of_type(result, result->mask, scalar), together = written;
        for_each_component (other, written)
            together |= variables[other].mask;
        for_each_component (other, together)
            variables[other].mask = together;
    }
}

static const DxbcVariable *find_variable(DxbcReader *r, const DxbcOperand *temp, uint32_t component, DxScalar scalar) {
    DxWriter *w = r->writer;
    DxbcVariable *variable = variables_of(r, temp, scalar);
    for (uint32_t mask = variable[component].mask; !(mask & 1); mask >>= 1)
        variable++;
    if (variable->scope == scope_of(r, local_storage(r)))
        return variable;
    Text name = {.arena = w->arena};
    text_format(&name, variable->mask == 15 ? "r%u" : "r%u_", temp->indices[0].literal);
    for_each_component (letter, variable->mask == 15 ? 0 : variable->mask)
        text_char(&name, "xyzw"[letter]);
    DxValue zero = dx_constant(w, dx_type(scalar, dxbc_count(variable->mask)), 0);
    variable->id = dx_variable(w, local_storage(r), dx_type_id(w, zero.type), text_string(&name), zero.id);
    variable->scope = scope_of(r, local_storage(r));
    return variable;
}

/* Where a component of the register is in its variable. */
static uint32_t position_in(const DxbcVariable *variable, uint32_t component) {
    return dxbc_count(variable->mask & ((1U << component) - 1));
}

void dxbc_load_temp(DxbcReader *r, const DxbcOperand *source, uint32_t needed, DxbcLane components[4]) {
    for_each_component (component, needed) {
        DxScalar scalar = variable_scalar(source, component);
        if (scalar == DX_VOID) {
            if (source->webs[component])
                components[component] = dxbc_root(source->webs[component])->lane;
            continue;
        }
        const DxbcVariable *variable = find_variable(r, source, component, scalar);
        DxValue value = dx_load(r->writer, dx_type(scalar, dxbc_count(variable->mask)), variable->id);
        uint32_t loaded = components_of_type(source, needed & variable->mask, scalar);
        for_each_component (other, loaded)
            components[other] = (DxbcLane){value, position_in(variable, other)};
        needed &= ~loaded;
    }
}

void dxbc_store_temp(DxbcReader *r, const DxbcOperand *result, const DxbcLanes *lanes) {
    uint32_t left = result->mask;
    for_each_component (component, left) {
        DxScalar scalar = variable_scalar(result, component);
        if (scalar == DX_VOID) {
            dxbc_root(result->webs[component])->lane = lanes->at[dxbc_count(result->mask & ((1U << component) - 1))];
            continue;
        }
        const DxbcVariable *variable = find_variable(r, result, component, scalar);
        uint32_t stored = components_of_type(result, left, scalar), positions = 0;
        for_each_component (other, stored)
            positions |= 1U << position_in(variable, other);
        DxbcLanes part = dxbc_part(lanes, result->mask, stored);
        dx_store_masked(r->writer, local_storage(r), variable->id, dx_type(scalar, dxbc_count(variable->mask)),
                        positions, dxbc_join(r->writer, &part, scalar));
        left &= ~stored;
    }
}

/* ---- Arrays */

DxType dxbc_element_type(const DxbcArray *array) {
    return dx_type(dxbc_elect(&array->votes), array->width);
}

static uint32_t table_rows(DxbcReader *r, DxbcArray *array) {
    DxWriter *w = r->writer;
    uint32_t word_count = 4 * (array->length - 1), *rows = arena_array(w->arena, uint32_t, array->length);
    for (uint32_t i = 0; i < word_count; i++)
        array->votes.needs_exact_bits |= !dxbc_floats_keep(dxbc_word(&r->program, array->contents, i));
    DxType type = dxbc_element_type(array);
    for (uint32_t row = 0; row < array->length; row++) {
        DxbcLanes lanes = {.count = 4};
        for (uint32_t i = 0; i < 4 && 4 * row < word_count; i++)
            lanes.at[i].vector.bits = dxbc_word(&r->program, array->contents, 4 * row + i);
        rows[row] = dxbc_join(w, &lanes, type.scalar).id;
    }
    return dx_declare(w, SpvOpConstantComposite, dx_array_type(w, dx_type_id(w, type), array->length), array->length,
                      rows);
}

static void declare_array(DxbcReader *r, DxbcArray *array) {
    DxWriter *w = r->writer;
    uint32_t rows = array->contents ? table_rows(r, array) : 0;
    uint32_t type = dx_array_type(w, dx_type_id(w, dxbc_element_type(array)), array->length);
    array->storage = array->storage == SpvStorageClassFunction ? local_storage(r) : array->storage;
    array->variable = dx_variable(w, array->storage, type, array->name, rows);
    array->scope = scope_of(r, array->storage);
}

uint32_t dxbc_array_element(DxbcReader *r, DxbcArray *array, DxValue index) {
    DxWriter *w = r->writer;
    if (array->scope != scope_of(r, array->storage))
        declare_array(r, array);
    if (index.is_constant && index.bits >= array->length)
        index = dx_uint(w, array->length - 1);
    else if (!index.is_constant && w->checks_bounds)
        index = dx_glsl(w, GlslUMin, DX_VALUES(index, dx_uint(w, array->length - 1)));
    return dx_access(w, array->storage, dxbc_element_type(array), DX_WORDS(array->variable, index.id));
}
