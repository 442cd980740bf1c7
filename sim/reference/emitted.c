#include "reference/emitted.h"

#include "audit/definitions.h"
#include "base/keep.h"

#include <string.h>

typedef struct {
    Wrapper *wrapper;
    uint32_t number; // the output
} Emitter;

static void store_and_emit(void *context, const uint32_t *emit) {
    const Emitter *emitter = context;
    Wrapper *wrapper = emitter->wrapper;
    Editor *editor = &wrapper->editor;
    const Section *sections = wrapper->table->sections;
    uint32_t number = wrapper_take_number(wrapper, KEPT_VERTICES);
    uint32_t corners = editor_constant(editor, sections[KEPT_VERTICES].per_group);
    uint32_t group = COMPUTE(editor, OP_U_DIV, wrapper->uint_type, number, corners);
    uint32_t corner = COMPUTE(editor, OP_U_MOD, wrapper->uint_type, number, corners);
    uint32_t item = wrapper_item(wrapper, KEPT_VERTICES, group, corner);
    wrapper_save(wrapper, sections[KEPT_VERTICES].leaves, 0, item);
    wrapper_save(wrapper, sections[KEPT_PRIMITIVES].leaves, 0, item);
    EMIT(&editor->functions, OP_STORE, emitter->number, number);
    words_copy(&editor->functions, emit);
}

void emitted_wrap(Wrapper *wrapper, uint32_t stream) {
    wrapper->outputs = STORAGE_PRIVATE;
    editor_move_variables(&wrapper->editor, STORAGE_OUTPUT, STORAGE_PRIVATE);
    if (spirv_mode(wrapper->editor.module, MODE_FEEDBACK) == ABSENT)
        editor_add_mode(&wrapper->editor, MODE_FEEDBACK);
    Leaf number = {.scalar = {SCALAR_UINT, sizeof(Word)}, .stream = stream, .feedback.stride = sizeof(Word)};
    Emitter emitter = {wrapper, wrapper_add_captured(wrapper, number).variable->id};
    editor_replace(&wrapper->editor, OP_EMIT_VERTEX, store_and_emit, &emitter);
    editor_replace(&wrapper->editor, OP_EMIT_STREAM_VERTEX, store_and_emit, &emitter);
    wrapper_begin_entry(wrapper);
    wrapper_mark_unset(wrapper, wrapper->table->sections[KEPT_VERTICES].leaves, 0);
    wrapper_mark_unset(wrapper, wrapper->table->sections[KEPT_PRIMITIVES].leaves, 0);
    wrapper_call_old_entry(wrapper);
}

static size_t room_of(const Table *table) {
    return (size_t)table->sections[KEPT_VERTICES].groups * table->sections[KEPT_VERTICES].per_group;
}

void emitted_begin(const Scene *scene) {
    const Scalar word = {SCALAR_UINT, sizeof(Word)};
    Drawing *drawing = &scene->pipeline->drawing;
    drawing->feedback[0] =
        pipeline_add_buffer(scene->pipeline, "Numbers", word, room_of(scene->table) * sizeof(Word), 1);
    drawing->feedback_counts = pipeline_add_buffer(scene->pipeline, "Counts", word, sizeof(FeedbackCounts), 1);
}

// Whether all corners lie outside one of the planes of the cull distances.
static bool is_culled(const Section *section, const Record *corners) {
    const Leaf *distances = interface_built_in(section->leaves, BUILT_IN_CULL_DISTANCE);
    for (uint32_t i = 0; distances && i < distances->length; i++) {
        uint32_t outside = 0;
        while (outside < section->per_group && corners[outside].words[WORD_CULL + i].f < 0)
            outside++;
        if (outside == section->per_group)
            return true;
    }
    return false;
}

// Returns false if a corner had no room.
static bool gather(const Section *section, const Record *emitted, const uint32_t *numbers, Record *corners) {
    for (uint32_t i = 0; i < section->per_group; i++) {
        if (numbers[i] >= section->groups * section->per_group)
            return false;
        corners[i] = emitted[numbers[i]];
    }
    return true;
}

// Feedback comes before culling, and the table after. smelt does not cull where a shader has feedback of its own.
// What had no room stays unset, and so is not compared.
void emitted_end(const Chain *chain, const Scene *scene) {
    Drawing *drawing = &scene->pipeline->drawing;
    const uint32_t *numbers = (const void *)drawing->feedback[0]->bytes;
    const FeedbackCounts *counts = (const void *)drawing->feedback_counts->bytes;
    drawing->feedback[0] = drawing->feedback_counts = NULL;
    scene->pipeline->buffer_count -= 2;

    const Section *sections = scene->table->sections, *section = &sections[KEPT_VERTICES];
    Record *records = (void *)scene->table->resource.buffer->bytes, *vertices = records + section->first;
    size_t room = room_of(scene->table), corners = section->per_group;
    const Record *emitted = memcpy(KEEP(Record, room), vertices, room * sizeof(Record));
    for (size_t i = 0; i < room * RECORD_WORDS; i++)
        vertices[i / RECORD_WORDS].words[i % RECORD_WORDS].u = UNSET_WORD;

    uint32_t stream = chain_option(chain, SMELT_OPTION_RASTERIZED_STREAM), seen = 0, drawn = 0;
    bool culls = !chain_captures(chain) && interface_built_in(section->leaves, BUILT_IN_CULL_DISTANCE);
    Record primitive[3];
    for (; seen < counts->written[stream] && gather(section, emitted, numbers + seen * corners, primitive); seen++) {
        if (culls && is_culled(section, primitive))
            continue;
        memcpy(vertices + drawn * corners, primitive, corners * sizeof *primitive);
        records[sections[KEPT_PRIMITIVES].first + drawn++] = primitive[0];
    }
    uint32_t unseen = counts->generated[stream] - seen;
    records[sections[KEPT_THREADGROUPS].first].words[WORD_PRIMITIVE_COUNT].u =
        culls && unseen ? UNSET_WORD : drawn + unseen;
}
