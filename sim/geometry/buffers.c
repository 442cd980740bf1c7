#include "geometry/buffers.h"

#include "base/keep.h"
#include "draw/interface.h"

static const Scalar half_scalar = {SCALAR_FLOAT, 2};

static Scalar row_scalar(const SmeltStageVariable *row) {
    switch (row->scalar) {
    case SMELT_SCALAR_BOOL:
    case SMELT_SCALAR_UINT8: return (Scalar){SCALAR_UINT, 1};
    case SMELT_SCALAR_INT8: return (Scalar){SCALAR_INT, 1};
    case SMELT_SCALAR_INT16: return (Scalar){SCALAR_INT, 2};
    case SMELT_SCALAR_UINT16: return (Scalar){SCALAR_UINT, 2};
    case SMELT_SCALAR_HALF: return half_scalar;
    default: return (Scalar){SCALAR_HEX, sizeof(Word)};
    }
}

// ABSENT for what has no place, or would reach past the end.
static uint32_t row_word(const SmeltStageVariable *row) {
    uint32_t component = row->component == SMELT_NONE ? 0 : row->component;
    uint32_t word = interface_word(row->builtin, row->location, component);
    if (word != ABSENT && row->builtin != SMELT_NONE)
        word += component;
    return word != ABSENT && word + row->components <= RECORD_WORDS ? word : ABSENT;
}

static bool lies_in_record(const SmeltStageVariable *row, SmeltRate rate) {
    return row->offset != SMELT_NONE && row->rate == rate && row_word(row) != ABSENT &&
           row->builtin != BUILT_IN_OUTER_LEVELS && row->builtin != BUILT_IN_INNER_LEVELS;
}

void buffer_read_outputs(const Shader *shader, SmeltRate rate, const uint8_t *bytes, Record *record) {
    for (size_t i = 0; i < smelt_result_output_count(shader->reflection); i++) {
        const SmeltStageVariable *row = smelt_result_output_at(shader->reflection, i);
        if (lies_in_record(row, rate))
            words_load(row_scalar(row), row->components, bytes + row->offset, &record->words[row_word(row)]);
    }
}

void buffer_write_inputs(const Shader *shader, SmeltRate rate, const Record *record, uint8_t *bytes) {
    for (size_t i = 0; i < smelt_result_input_count(shader->reflection); i++) {
        const SmeltStageVariable *row = smelt_result_input_at(shader->reflection, i);
        if (lies_in_record(row, rate))
            words_store(row_scalar(row), row->components, bytes + row->offset, &record->words[row_word(row)]);
    }
}

void factors_read(bool quads, const uint8_t *bytes, Record *patch) {
    uint32_t edges = quads ? 4 : 3;
    words_load(half_scalar, edges, bytes, &patch->words[WORD_OUTER_LEVELS]);
    words_load(half_scalar, edges - 2, bytes + (size_t)edges * half_scalar.size, &patch->words[WORD_INNER_LEVELS]);
}

void factors_write(bool quads, const Record *patch, uint8_t *bytes) {
    uint32_t edges = quads ? 4 : 3;
    words_store(half_scalar, edges, bytes, &patch->words[WORD_OUTER_LEVELS]);
    words_store(half_scalar, edges - 2, bytes + (size_t)edges * half_scalar.size, &patch->words[WORD_INNER_LEVELS]);
}

void ports_place_attributes(Ports ports, const Shader *shader) {
    for_each_port (port, ports) {
        if (!port_is(port, "attribute"))
            continue;
        for (size_t i = 0; i < smelt_result_input_count(shader->reflection); i++)
            if (smelt_result_input_at(shader->reflection, i)->slot == port->index)
                port->word = row_word(smelt_result_input_at(shader->reflection, i));
        if (port->word == ABSENT || port->word + port_length(port) > RECORD_WORDS)
            stop(EXIT_FAILED, "%s: nothing says which location '%s' has", shader->path, port->variable->name);
    }
}
