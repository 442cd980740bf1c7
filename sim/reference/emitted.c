#include "reference/emitted.h"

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
    editor_emit(&editor->functions, (Opcode)(emit[0] & 0xffff), emit + 1, (emit[0] >> 16) - 1);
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

// A vertex that had no room stays unset, and so is not compared.
void emitted_end(const Scene *scene, uint32_t stream) {
    Drawing *drawing = &scene->pipeline->drawing;
    const Section *sections = scene->table->sections;
    const uint32_t *numbers = (const void *)drawing->feedback[0]->bytes;
    const FeedbackCounts *counts = (const void *)drawing->feedback_counts->bytes;
    drawing->feedback[0] = drawing->feedback_counts = NULL;
    scene->pipeline->buffer_count -= 2;

    Record *records = (void *)scene->table->resource.buffer->bytes, *vertices = records + sections[KEPT_VERTICES].first;
    size_t room = room_of(scene->table), corners = sections[KEPT_VERTICES].per_group;
    const Record *emitted = memcpy(KEEP(Record, room), vertices, room * sizeof(Record));
    for (size_t i = 0; i < room; i++) {
        bool is_known = i / corners < counts->written[stream] && numbers[i] < room;
        for (size_t word = 0; word < RECORD_WORDS; word++)
            vertices[i].words[word].u = is_known ? emitted[numbers[i]].words[word].u : UNSET_WORD;
        if (i % corners == 0)
            records[sections[KEPT_PRIMITIVES].first + i / corners] = vertices[i];
    }
    records[sections[KEPT_THREADGROUPS].first].words[WORD_PRIMITIVE_COUNT].u = counts->generated[stream];
}
