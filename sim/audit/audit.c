#include "audit/auditor.h"
#include "audit/payloads.h"
#include "base/keep.h"

enum { SCOPE_DEVICE = 1 };
enum { DECORATE_ARRAY_STRIDE = 6, DECORATE_BINDING = 33, DECORATE_SET = 34, DECORATE_OFFSET = 35 };

uint32_t auditor_splat(Auditor *auditor, uint32_t type, uint64_t bits) {
    Editor *editor = &auditor->editor;
    uint32_t width = width_of_type(&auditor->definitions, type);
    uint32_t element = width > 1 ? operand(definition(&auditor->definitions, type), 2) : type;
    uint32_t scalar = editor->next_id++;
    editor_emit(&editor->declarations, OP_CONSTANT,
                (uint32_t[]){element, scalar, (uint32_t)bits, (uint32_t)(bits >> 32)},
                scalar_of_type(&auditor->definitions, type).size == 8 ? 4 : 3);
    if (width < 2 || width > 4)
        return scalar;
    editor_emit(&editor->declarations, OP_CONSTANT_COMPOSITE,
                (uint32_t[]){type, editor->next_id, scalar, scalar, scalar, scalar}, 2 + width);
    return editor->next_id++;
}

uint32_t auditor_as_uint(Auditor *auditor, uint32_t value) {
    uint32_t size = scalar_of_type(&auditor->definitions, type_of(&auditor->definitions, value)).size;
    return COMPUTE(&auditor->editor, size == 4 ? OP_BITCAST : OP_S_CONVERT, auditor->uint_type, value);
}

uint32_t auditor_word(Auditor *auditor, uint32_t index) {
    Editor *editor = &auditor->editor;
    uint32_t pointer = TYPE(editor, OP_TYPE_POINTER, STORAGE_BUFFER, auditor->uint_type);
    return COMPUTE(editor, OP_ACCESS_CHAIN, pointer, auditor->report, editor_constant(editor, 0), index);
}

uint32_t auditor_atomic(Auditor *auditor, Opcode opcode, uint32_t word, uint32_t value) {
    Editor *editor = &auditor->editor;
    uint32_t pointer = auditor_word(auditor, editor_constant(editor, word));
    return COMPUTE(editor, opcode, auditor->uint_type, pointer, editor_constant(editor, SCOPE_DEVICE),
                   editor_constant(editor, 0), value);
}

static void set_count(Auditor *auditor, uint32_t factor, uint32_t amount) {
    Editor *editor = &auditor->editor;
    uint32_t count = COMPUTE(editor, OP_LOAD, auditor->uint_type, auditor->count);
    count = COMPUTE(editor, OP_I_MUL, auditor->uint_type, count, editor_constant(editor, factor));
    count = COMPUTE(editor, OP_I_ADD, auditor->uint_type, count, amount);
    EMIT(&editor->functions, OP_STORE, auditor->count, count);
}

void auditor_count(Auditor *auditor, uint32_t amount) {
    set_count(auditor, 1, amount);
}

static void begin_count(Auditor *auditor) {
    uint32_t zero = editor_constant(&auditor->editor, 0);
    EMIT(&auditor->editor.functions, OP_STORE, auditor->count, zero);
    auditor_atomic(auditor, OP_ATOMIC_I_ADD, REPORT_UNFINISHED, editor_constant(&auditor->editor, 1));
}

static void hand_in_count(Auditor *auditor) {
    uint32_t count = COMPUTE(&auditor->editor, OP_LOAD, auditor->uint_type, auditor->count);
    auditor_atomic(auditor, OP_ATOMIC_I_ADD, REPORT_UNFINISHED, editor_constant(&auditor->editor, UINT32_MAX));
    auditor_atomic(auditor, OP_ATOMIC_I_ADD, REPORT_SUM, count);
    auditor_atomic(auditor, OP_ATOMIC_U_MAX, REPORT_MOST, count);
    auditor_atomic(auditor, OP_ATOMIC_U_MAX, REPORT_LEAST_INVERTED,
                   COMPUTE(&auditor->editor, OP_NOT, auditor->uint_type, count));
}

static Auditor open_auditor(const SpirvModule *module, const Resource *report) {
    Auditor auditor = {.editor = editor_open(module), .definitions = definitions_of(module)};
    Editor *editor = &auditor.editor;
    auditor.uint_type = editor_scalar_type(editor, (Scalar){SCALAR_UINT, 4});
    auditor.bool_type = editor_type(editor, OP_TYPE_BOOL, NULL, 0);
    auditor.count = editor_variable(editor, (SpirvStorage)STORAGE_PRIVATE, auditor.uint_type);
    uint32_t array = TYPE(editor, OP_TYPE_RUNTIME_ARRAY, auditor.uint_type);
    uint32_t block = TYPE(editor, OP_TYPE_STRUCT, array);
    auditor.report = editor_variable(editor, STORAGE_BUFFER, block);
    EMIT(&editor->annotations, OP_DECORATE, array, DECORATE_ARRAY_STRIDE, sizeof(uint32_t));
    EMIT(&editor->annotations, OP_DECORATE, block, DECORATION_BLOCK);
    EMIT(&editor->annotations, OP_MEMBER_DECORATE, block, 0, DECORATE_OFFSET, 0);
    EMIT(&editor->annotations, OP_DECORATE, auditor.report, DECORATE_SET, report->set);
    EMIT(&editor->annotations, OP_DECORATE, auditor.report, DECORATE_BINDING, report->binding);
    return auditor;
}

// A report ends the intersection shader if the any-hit shader ends the search.
static bool ends_invocation(uint32_t opcode) {
    return opcode == OP_KILL || opcode == OP_TERMINATE_INVOCATION || opcode == OP_DEMOTE_TO_HELPER ||
           opcode == OP_EMIT_MESH_TASKS || opcode == OP_IGNORE_INTERSECTION || opcode == OP_TERMINATE_RAY ||
           (opcode >= OP_REPORT_INTERSECTION && opcode <= OP_TERMINATE_RAY_NV);
}

// An invocation gets as many passes as the simulator allows to all. Where passes are counted, it stays clear of the
// driver's limit.
static uint32_t fuel_for(const Workload *workload, Suspicion suspicion) {
    uint64_t passes = suspicion == SUSPECT_LOOPS ? DRIVER_LOOP_LIMIT / 2 : workload_max_iterations(workload);
    return passes < UINT32_MAX ? (uint32_t)passes : UINT32_MAX;
}

// Returns null if the checks cannot follow the module.
static const SpirvModule *add_checks(const Workload *workload, const Pipeline *pipeline, size_t place,
                                     const Resource *report, Suspicion suspicion, const Resource *raced) {
    const SpirvModule *module = workload->references[place];
    const PipelineShader *shader = &pipeline->shaders[place];
    // Garbage leads to the same faults as in the simulator. But the stores that put it there would race.
    Auditor auditor = open_auditor(suspicion == SUSPECT_RACE ? module : module_with_garbage(module, shader), report);
    Editor *editor = &auditor.editor;
    bool has_threadgroups = module->model != MODEL_VERTEX && module->model != MODEL_EVALUATION &&
                            module->model != MODEL_GEOMETRY && module->model != MODEL_FRAGMENT;
    AccessLog *log = suspicion == SUSPECT_RACE && has_threadgroups ? log_create(&auditor, raced) : NULL;
    OldFunctions old = editor_take_functions(editor);
    Fuel *fuel = fuel_create(&auditor, old.all);
    bool in_entry = false;
    for_each_instruction (words, old.all.words, old.all.count) {
        uint32_t opcode = opcode_of(words);
        in_entry = opcode == OP_FUNCTION ? operand(words, 2) == editor->entry_function : in_entry;
        if (words == old.start) {
            begin_count(&auditor);
            if (fuel)
                fuel_fill(fuel, fuel_for(workload, suspicion));
            if (suspicion == SUSPECT_TRACES)
                check_invocation(&auditor, pipeline);
            if (log)
                log_begin_thread(log);
        }
        if (ends_invocation(opcode) || (in_entry && opcode == OP_RETURN)) {
            hand_in_count(&auditor);
            if (fuel)
                fuel_report(fuel);
        }
        if (suspicion == SUSPECT_LOOPS && opcode == OP_LOOP_MERGE)
            auditor_count(&auditor, editor_constant(editor, 1));
        // The count becomes a hash of the barriers that a thread has passed.
        if (suspicion == SUSPECT_BARRIER && opcode == OP_CONTROL_BARRIER)
            set_count(&auditor, 31, editor_constant(editor, editor->next_id));

        if (fuel && fuel_copy_branch(fuel, words))
            continue;
        if (suspicion == SUSPECT_TRACES && (is_trace(words) || is_callable_call(words)))
            copy_with_trace_checks(&auditor, pipeline, words);
        else
            words_copy(&editor->functions, words);
        if (opcode == OP_REPORT_INTERSECTION)
            begin_count(&auditor);
        else if (suspicion == SUSPECT_BOUNDS)
            check_bounds(&auditor, words);
        else if (suspicion == SUSPECT_DIVISION)
            check_division(&auditor, words);
        else if (suspicion == SUSPECT_ARITHMETIC)
            check_arithmetic(&auditor, words);
        else if (suspicion == SUSPECT_COORDINATES)
            check_coordinate(&auditor, words);
        else if (suspicion == SUSPECT_OPERANDS)
            check_operands(&auditor, words);
        else if (suspicion == SUSPECT_DOUBLES)
            check_doubles(&auditor, words);
        else if (log)
            log_instruction(log, words);
    }
    return auditor.unsure ? NULL : editor_close(editor, shader);
}

// A draw may bind a buffer of its own just after the shaders' resources.
static Resource add_report(Pipeline *pipeline, size_t words) {
    uint32_t binding = 1;
    for (size_t i = 0; i < pipeline->resource_count; i++)
        if (pipeline->resources[i].set == 0 && pipeline->resources[i].binding + 2 > binding)
            binding = pipeline->resources[i].binding + 2;
    Buffer *buffer = pipeline_add_buffer(pipeline, "Report", (Scalar){SCALAR_HEX, 4}, words * sizeof(uint32_t), 1);
    Resource *report = pipeline_add_resource(pipeline, buffer->name, RESOURCE_STORAGE);
    report->buffer = buffer;
    report->writable = true;
    report->set = 0;
    report->binding = binding;
    return *report;
}

// Returns the report, or null if the checks cannot follow the shaders or the driver cannot run them.
static const uint32_t *run_audit(Workload *workload, Pipeline *pipeline, Suspicion suspicion, const Buffer *buffer) {
    bool logs = suspicion == SUSPECT_RACE;
    size_t log_words = logs ? (LOG_CAPACITY + 1) * LOG_ENTRY_WORDS : 0;
    Resource report =
        add_report(pipeline, REPORT_LOG + (suspicion == SUSPECT_TRACES ? trace_report_words(pipeline) : log_words));
    const Resource *raced = NULL;
    for (size_t i = 0; buffer && i < pipeline->resource_count; i++)
        if (pipeline->resources[i].buffer == buffer && pipeline->resources[i].kind == RESOURCE_STORAGE)
            raced = &pipeline->resources[i];

    bool sure = !logs || !buffer || (workload->references[STAGE_COMPUTE] && raced);
    const SpirvModule *modules[MAX_SHADERS] = {0};
    for_each_shader (place, workload) {
        if (sure)
            modules[place] = add_checks(workload, pipeline, place, &report, suspicion, raced);
        sure = modules[place] != NULL;
    }
    sure = sure && !workload->run_on_vulkan(workload, modules);
    pipeline->resource_count--;
    pipeline->buffer_count--;
    return sure ? (const void *)report.buffer->bytes : NULL;
}

// The least count is inverted, so a report of all zeros means that no invocation has run.
// lavapipe abandons the threads that wait at a barrier when others have ended.
static bool is_complete(const uint32_t *report) {
    return report && !report[REPORT_RAN_DRY] && report[REPORT_UNFINISHED] == 0 &&
           (report[REPORT_MOST] || report[REPORT_LEAST_INVERTED]);
}

bool audit_clears(Workload *workload, Pipeline *pipeline, Suspicion suspicion, const Buffer *buffer) {
    const uint32_t *report = run_audit(workload, pipeline, suspicion, buffer);
    if (!is_complete(report))
        return false;
    switch (suspicion) {
    case SUSPECT_BARRIER: return report[REPORT_MOST] == ~report[REPORT_LEAST_INVERTED];
    case SUSPECT_RACE: return !log_has_race(report, buffer == NULL);
    default: return report[REPORT_MOST] == 0;
    }
}

bool audit_convicts(Workload *workload, Pipeline *pipeline, Suspicion suspicion) {
    const uint32_t *report = run_audit(workload, pipeline, suspicion, NULL);
    return is_complete(report) && report[REPORT_MOST] > 0;
}

uint64_t audit_passes(Workload *workload, Pipeline *pipeline) {
    const uint32_t *report = run_audit(workload, pipeline, SUSPECT_LOOPS, NULL);
    if (report && report[REPORT_RAN_DRY])
        return PASSES_TOO_MANY;
    return is_complete(report) ? report[REPORT_SUM] : PASSES_UNKNOWN;
}
