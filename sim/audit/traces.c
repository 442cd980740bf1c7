// Checks that traces and calls of callable shaders keep to the rules, which made-up inputs and tables may break.
//
// The report has a few words for each launch, through which a shader learns who has invoked it.
#include "audit/auditor.h"
#include "audit/payloads.h"
#include "base/arena.h"

enum { BUILT_IN_LAUNCH_ID = 5319 };
enum { LAUNCH_TRACES, LAUNCH_CALLS, LAUNCH_LAYOUT, LAUNCH_WORDS };

size_t trace_report_words(const Pipeline *pipeline) {
    const uint32_t *size = pipeline->group_count;
    return (size_t)size[0] * size[1] * size[2] * LAUNCH_WORDS;
}

static uint32_t load_launch_id(Auditor *auditor, uint32_t type) {
    Editor *editor = &auditor->editor;
    if (!auditor->launch_id) {
        auditor->launch_id = editor_variable(editor, STORAGE_INPUT, type);
        EMIT(&editor->annotations, OP_DECORATE, auditor->launch_id, DECORATION_BUILT_IN, BUILT_IN_LAUNCH_ID);
    }
    return COMPUTE(editor, OP_LOAD, type, auditor->launch_id);
}

static uint32_t launch_word(Auditor *auditor, const Pipeline *pipeline, uint32_t word) {
    Editor *editor = &auditor->editor;
    uint32_t type = auditor->uint_type, id = load_launch_id(auditor, TYPE(editor, OP_TYPE_VECTOR, type, 3));
    uint32_t index = editor_constant(editor, REPORT_LOG + word), stride = LAUNCH_WORDS;
    for (uint32_t axis = 0; axis < 3; stride *= pipeline->group_count[axis++]) {
        uint32_t coordinate = COMPUTE(editor, OP_COMPOSITE_EXTRACT, type, id, axis);
        uint32_t step = COMPUTE(editor, OP_I_MUL, type, coordinate, editor_constant(editor, stride));
        index = COMPUTE(editor, OP_I_ADD, type, index, step);
    }
    return auditor_word(auditor, index);
}

// Returns the earlier value.
static uint32_t add_to(Auditor *auditor, uint32_t pointer, uint32_t amount) {
    Editor *editor = &auditor->editor;
    uint32_t earlier = COMPUTE(editor, OP_LOAD, auditor->uint_type, pointer);
    uint32_t sum = COMPUTE(editor, OP_I_ADD, auditor->uint_type, earlier, editor_constant(editor, amount));
    EMIT(&editor->functions, OP_STORE, pointer, sum);
    return earlier;
}

static uint32_t masked(Auditor *auditor, uint32_t value, uint32_t mask) {
    return COMPUTE(&auditor->editor, OP_BITWISE_AND, auditor->uint_type, auditor_as_uint(auditor, value),
                   editor_constant(&auditor->editor, mask));
}

static void require_below(Auditor *auditor, uint32_t value, size_t end) {
    auditor_count_if(auditor, OP_U_GREATER_THAN_EQUAL, 1, value, editor_constant(&auditor->editor, (uint32_t)end));
}

static void check_ray(Auditor *auditor, const uint32_t *words) {
    static const uint32_t exclusive_flags[] = {
        RAY_OPAQUE | RAY_NOT_OPAQUE | RAY_CULLS_OPAQUE | RAY_CULLS_NOT_OPAQUE,
        RAY_CULLS_BACK | RAY_CULLS_FRONT | RAY_SKIPS_TRIANGLES,
        RAY_SKIPS_TRIANGLES | RAY_SKIPS_BOXES,
    };
    for (size_t i = 0; i < COUNT_OF(exclusive_flags); i++) {
        uint32_t flags = masked(auditor, operand(words, TRACE_FLAGS), exclusive_flags[i]);
        require_below(auditor, COMPUTE(&auditor->editor, OP_BIT_COUNT, auditor->uint_type, flags), 2);
    }
    uint32_t nearest = operand(words, TRACE_NEAREST);
    uint32_t zero = auditor_splat(auditor, type_of(&auditor->definitions, nearest), 0);
    auditor_count_if(auditor, OP_F_UNORD_LESS_THAN, 1, nearest, zero);
    auditor_count_if(auditor, OP_F_UNORD_LESS_THAN, 1, operand(words, TRACE_FARTHEST), nearest);
}

void check_invocation(Auditor *auditor, const Pipeline *pipeline) {
    Editor *editor = &auditor->editor;
    Layout received = layout_received(editor->module);
    if (!received.size)
        return;
    uint32_t passed = COMPUTE(editor, OP_LOAD, auditor->uint_type, launch_word(auditor, pipeline, LAUNCH_LAYOUT));
    auditor_count_if(auditor, OP_I_NOT_EQUAL, 1, passed, editor_constant(editor, received.hash));
}

void copy_with_trace_checks(Auditor *auditor, const Pipeline *pipeline, const uint32_t *words) {
    enum { MISS_INDEX_MASK = 0xffff };
    Editor *editor = &auditor->editor;
    const Tracing *tracing = &pipeline->tracing;
    if (is_trace(words)) {
        check_ray(auditor, words);
        require_below(auditor, masked(auditor, operand(words, TRACE_MISS), MISS_INDEX_MASK),
                      tracing->tables[TABLE_MISS].count);
    } else {
        require_below(auditor, auditor_as_uint(auditor, operand(words, CALL_INDEX)),
                      tracing->tables[TABLE_CALLABLE].count);
    }
    uint32_t layout = editor_constant(editor, layout_passed(editor->module, &auditor->definitions, words).hash);
    uint32_t passed = launch_word(auditor, pipeline, LAUNCH_LAYOUT);
    EMIT(&editor->functions, OP_STORE, passed, layout);

    uint32_t depth = launch_word(auditor, pipeline, is_trace(words) ? LAUNCH_TRACES : LAUNCH_CALLS);
    require_below(auditor, add_to(auditor, depth, 1), is_trace(words) ? tracing->depth : tracing->callable_depth);
    words_copy(&editor->functions, words);
    add_to(auditor, launch_word(auditor, pipeline, is_trace(words) ? LAUNCH_TRACES : LAUNCH_CALLS), UINT32_MAX);
}
