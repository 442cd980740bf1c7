// Logs each access to a buffer or to threadgroup memory, and looks for two that nothing orders. It does not see values,
// subgroups or locks, so it may find a race where there is none, which only ever excuses the MSL.
//
// Places are counted in scalars, as if the memory had no padding.
#include "audit/auditor.h"
#include "base/keep.h"

#include <stdlib.h>

enum {
    DECORATE_BUILT_IN = 11,
    BUILT_IN_PRIMITIVE_ID = 7,
    BUILT_IN_WORKGROUP_ID = 26,
    SCOPE_WORKGROUP = 2,
    MAX_NESTING = 32
};
enum { CAPABILITY_WORKGROUP_LAYOUT = 4428, OP_ATOMIC_F_MIN = 5614, OP_ATOMIC_F_MAX = 5615, OP_ATOMIC_F_ADD = 6035 };

typedef enum { ACCESS_LOAD = 1, ACCESS_STORE = 2, ACCESS_ATOMIC = 4, ACCESS_KINDS = 8 } AccessKind;

typedef struct {
    const SpirvType *type; // null if the pointer leads elsewhere
    uint32_t place;        // the id of its value
} Pointer;

struct AccessLog {
    Auditor *auditor;
    Pointer *pointers;      // by id
    uint32_t thread, group; // variables
};

static uint32_t scalars_in(const SpirvType *type, int depth) {
    if (type->kind != SPIRV_STRUCT && type->kind != SPIRV_ARRAY && type->kind != SPIRV_MATRIX &&
        type->kind != SPIRV_VECTOR)
        return 1;
    if (depth > MAX_NESTING)
        return 1;
    if (type->kind != SPIRV_STRUCT)
        return (type->count ? type->count : 1) * scalars_in(type->element, depth + 1);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < type->count; i++)
        sum += scalars_in(type->members[i].type, depth + 1);
    return sum;
}

// The threads of a control or mesh shader share their outputs, and those of a task shader their payload.
static bool is_shared_by_threads(const SpirvModule *module, const SpirvVariable *variable) {
    return variable->storage == STORAGE_WORKGROUP || variable->storage == STORAGE_PAYLOAD ||
           (variable->storage == STORAGE_OUTPUT && (module->model == MODEL_CONTROL || module->model == MODEL_MESH));
}

// A control shader's threadgroup is its patch.
static uint32_t group_type(Auditor *auditor) {
    Editor *editor = &auditor->editor;
    return editor->module->model == MODEL_CONTROL ? auditor->uint_type
                                                  : TYPE(editor, OP_TYPE_VECTOR, auditor->uint_type, 3);
}

AccessLog *log_create(Auditor *auditor, const Resource *resource) {
    Editor *editor = &auditor->editor;
    const SpirvModule *module = editor->module;
    AccessLog *log = KEEP(AccessLog, 1);
    *log = (AccessLog){auditor, KEEP(Pointer, auditor->definitions.bound),
                       editor_variable(editor, (SpirvStorage)STORAGE_PRIVATE, auditor->uint_type),
                       editor_variable(editor, STORAGE_INPUT, group_type(auditor))};
    EMIT(&editor->annotations, OP_DECORATE, log->group, DECORATE_BUILT_IN,
         module->model == MODEL_CONTROL ? BUILT_IN_PRIMITIVE_ID : BUILT_IN_WORKGROUP_ID);

    bool may_alias = resource || spirv_has_capability(module, CAPABILITY_WORKGROUP_LAYOUT, CAPABILITY_WORKGROUP_LAYOUT);
    uint32_t end = 0;
    for (size_t i = 0; i < module->variable_count; i++) {
        const SpirvVariable *variable = module->variables[i];
        if (resource ? variable->decorations.set != resource->set || variable->decorations.binding != resource->binding
                     : !is_shared_by_threads(module, variable))
            continue;
        auditor->unsure |= end && may_alias;
        log->pointers[variable->id] = (Pointer){variable->type, editor_constant(editor, end)};
        end += scalars_in(variable->type, 0);
    }
    return log;
}

void log_begin_thread(AccessLog *log) {
    Editor *editor = &log->auditor->editor;
    uint32_t ticket = auditor_atomic(log->auditor, OP_ATOMIC_I_ADD, REPORT_THREADS, editor_constant(editor, 1));
    EMIT(&editor->functions, OP_STORE, log->thread, ticket);
}

static Pointer pointer_at(const AccessLog *log, const uint32_t *words, uint32_t at) {
    return operand(words, at) < log->auditor->definitions.bound ? log->pointers[operand(words, at)] : (Pointer){0};
}

// a * factor + b
static uint32_t scale_and_add(Auditor *auditor, uint32_t a, uint32_t factor, uint32_t b) {
    Editor *editor = &auditor->editor;
    uint32_t product = COMPUTE(editor, OP_I_MUL, auditor->uint_type, a, editor_constant(editor, factor));
    return COMPUTE(editor, OP_I_ADD, auditor->uint_type, product, b);
}

static Pointer follow_chain(AccessLog *log, const uint32_t *chain) {
    Auditor *auditor = log->auditor;
    Pointer pointer = pointer_at(log, chain, 3);
    for (uint32_t at = 4; pointer.type && at < length_of(chain); at++) {
        const SpirvType *type = pointer.type;
        if (type->kind != SPIRV_STRUCT) {
            pointer = (Pointer){type->element,
                                scale_and_add(auditor, auditor_as_uint(auditor, chain[at]),
                                              type->element ? scalars_in(type->element, 0) : 0, pointer.place)};
            continue;
        }
        uint32_t member = operand(definition(&auditor->definitions, chain[at]), 3);
        uint32_t before = 0;
        for (uint32_t i = 0; i < member && i < type->count; i++)
            before += scalars_in(type->members[i].type, 0);
        pointer = (Pointer){member < type->count ? type->members[member].type : NULL,
                            scale_and_add(auditor, editor_constant(&auditor->editor, before), 1, pointer.place)};
    }
    return pointer;
}

// Entries past the end all go to one spare place.
static void log_access(AccessLog *log, Pointer pointer, AccessKind kind) {
    if (!pointer.type)
        return;
    Auditor *auditor = log->auditor;
    Editor *editor = &auditor->editor;
    uint32_t word = auditor->uint_type;
    uint32_t position = COMPUTE(editor, OP_LOAD, group_type(auditor), log->group);
    bool is_patch = editor->module->model == MODEL_CONTROL;
    uint32_t group = is_patch ? position : editor_constant(editor, 0);
    for (uint32_t axis = 0; axis < 3 && !is_patch; axis++)
        group = scale_and_add(auditor, group, 1024, COMPUTE(editor, OP_COMPOSITE_EXTRACT, word, position, axis));
    const uint32_t entry[LOG_ENTRY_WORDS] = {
        pointer.place,
        editor_constant(editor, scalars_in(pointer.type, 0) * ACCESS_KINDS + kind),
        group,
        COMPUTE(editor, OP_LOAD, word, auditor->count),
        COMPUTE(editor, OP_LOAD, word, log->thread),
    };
    uint32_t number = auditor_atomic(auditor, OP_ATOMIC_I_ADD, REPORT_LOG_LENGTH, editor_constant(editor, 1));
    uint32_t capacity = editor_constant(editor, LOG_CAPACITY);
    uint32_t full = COMPUTE(editor, OP_U_GREATER_THAN_EQUAL, auditor->bool_type, number, capacity);
    number = COMPUTE(editor, OP_SELECT, word, full, capacity, number);
    for (uint32_t i = 0; i < LOG_ENTRY_WORDS; i++) {
        uint32_t index = scale_and_add(auditor, number, LOG_ENTRY_WORDS, editor_constant(editor, REPORT_LOG + i));
        uint32_t target = auditor_word(auditor, index);
        EMIT(&editor->functions, OP_STORE, target, entry[i]);
    }
}

static bool is_atomic(uint32_t opcode) {
    return (opcode >= OP_ATOMIC_LOAD && opcode <= OP_ATOMIC_XOR) || opcode == OP_ATOMIC_F_MIN ||
           opcode == OP_ATOMIC_F_MAX || opcode == OP_ATOMIC_F_ADD;
}

// Whether a pointer that is followed goes where it cannot be.
static bool escapes(const AccessLog *log, const uint32_t *words) {
    uint32_t opcode = opcode_of(words);
    bool passes = opcode == OP_FUNCTION_CALL || opcode == OP_SELECT || opcode == OP_PHI || opcode == OP_RETURN_VALUE ||
                  opcode == OP_PTR_ACCESS_CHAIN || opcode == OP_RAW_ACCESS_CHAIN || opcode == OP_EXT_INST ||
                  opcode == OP_COPY_OBJECT;
    for (uint32_t at = opcode == OP_EXT_INST ? 5 : 1; passes && at < length_of(words); at++)
        if (pointer_at(log, words, at).type)
            return true;
    return opcode == OP_STORE && pointer_at(log, words, 2).type;
}

void log_instruction(AccessLog *log, const uint32_t *words) {
    Auditor *auditor = log->auditor;
    uint32_t opcode = opcode_of(words);
    auditor->unsure |= escapes(log, words);
    if ((opcode == OP_ACCESS_CHAIN || opcode == OP_IN_BOUNDS_ACCESS_CHAIN) &&
        operand(words, 2) < auditor->definitions.bound)
        log->pointers[operand(words, 2)] = follow_chain(log, words);
    if (opcode == OP_LOAD || opcode == OP_COPY_MEMORY)
        log_access(log, pointer_at(log, words, opcode == OP_LOAD ? 3 : 2), ACCESS_LOAD);
    if (opcode == OP_STORE || opcode == OP_COPY_MEMORY)
        log_access(log, pointer_at(log, words, 1), ACCESS_STORE);
    if (is_atomic(opcode))
        log_access(log, pointer_at(log, words, opcode == OP_ATOMIC_STORE ? 1 : 3), ACCESS_ATOMIC);
    if (opcode == OP_CONTROL_BARRIER &&
        operand(definition(&auditor->definitions, operand(words, 1)), 3) == SCOPE_WORKGROUP)
        auditor_count(auditor, editor_constant(&auditor->editor, 1));
}

// ---- Reading the log

// An access to one scalar. The first three words are the order for sorting.
typedef struct {
    uint32_t keys[4]; // place, threadgroup, barriers before it, thread
    uint32_t kind;
} Touch;

enum { KEY_GROUP = 1, KEY_THREAD = 3, MAX_TOUCHES = 4 * LOG_CAPACITY };

static int compare_keys(const Touch *a, const Touch *b, int key_count) {
    for (int i = 0; i < key_count; i++)
        if (a->keys[i] != b->keys[i])
            return a->keys[i] < b->keys[i] ? -1 : 1;
    return 0;
}

static int compare_touches(const void *a, const void *b) {
    return compare_keys(a, b, KEY_THREAD);
}

// Whether some touches that are equal in all keys before `key` differ in that one, and cannot share their scalar.
static bool has_conflict(const Touch *touches, size_t count, int key) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t kinds = 0;
        bool several = false;
        for (; end < count && compare_keys(&touches[first], &touches[end], key) == 0; end++) {
            kinds |= touches[end].kind;
            several |= touches[end].keys[key] != touches[first].keys[key];
        }
        if (several && kinds != ACCESS_LOAD && kinds != ACCESS_ATOMIC)
            return true;
    }
    return false;
}

bool log_has_race(const uint32_t *report, bool is_threadgroup_memory) {
    if (report[REPORT_LOG_LENGTH] > LOG_CAPACITY)
        return true;
    Touch *touches = NULL;
    size_t count = 0;
    for (size_t i = 0; i < report[REPORT_LOG_LENGTH]; i++) {
        const uint32_t *entry = report + REPORT_LOG + i * LOG_ENTRY_WORDS;
        if (count + entry[1] / ACCESS_KINDS > MAX_TOUCHES)
            return true;
        for (uint32_t scalar = 0; scalar < entry[1] / ACCESS_KINDS; scalar++)
            *KEEP_PUSH(touches, count) =
                (Touch){{entry[0] + scalar, entry[2], entry[3], entry[4]}, entry[1] % ACCESS_KINDS};
    }
    if (count == 0)
        return false;
    qsort(touches, count, sizeof *touches, compare_touches);
    return has_conflict(touches, count, KEY_THREAD) ||
           (!is_threadgroup_memory && has_conflict(touches, count, KEY_GROUP));
}
