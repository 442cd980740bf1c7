// Makes every loop end, so that an audit cannot hang the driver. Each pass burns one unit of an invocation's fuel.
// When none is left, each branch takes the shortest way out of its function. Only conditions change, so the blocks and
// their phis stay as they are.
#include "audit/auditor.h"
#include "base/keep.h"

enum { NO_WAY_OUT = INT32_MAX };

struct Fuel {
    Auditor *auditor;
    uint32_t variable;
    uint32_t *distances;   // by label: how many blocks lie on the shortest way out, or NO_WAY_OUT
    const uint32_t *merge; // of the branch that comes next, or null
};

static bool is_merge(const uint32_t *words) {
    return opcode_of(words) == OP_LOOP_MERGE || opcode_of(words) == OP_SELECTION_MERGE;
}

// The words from one target of a branch or switch to the next.
static uint32_t target_stride(const Fuel *fuel, const uint32_t *branch) {
    const Definitions *definitions = &fuel->auditor->definitions;
    if (opcode_of(branch) != OP_SWITCH)
        return 1;
    return scalar_of_type(definitions, type_of(definitions, operand(branch, 1))).size == 8 ? 3 : 2;
}

static uint32_t distance_of(const Fuel *fuel, uint32_t label) {
    return label < fuel->auditor->definitions.bound ? fuel->distances[label] : NO_WAY_OUT;
}

// The place among a branch's words of the target that is nearest to a way out.
static uint32_t nearest_target(const Fuel *fuel, const uint32_t *branch) {
    uint32_t nearest = opcode_of(branch) == OP_BRANCH ? 1 : 2;
    uint32_t end = opcode_of(branch) == OP_BRANCH_CONDITIONAL ? 4 : length_of(branch);
    for (uint32_t at = nearest; at < end; at += target_stride(fuel, branch))
        if (distance_of(fuel, operand(branch, at)) < distance_of(fuel, operand(branch, nearest)))
            nearest = at;
    return nearest;
}

static uint32_t distance_after(const Fuel *fuel, const uint32_t *terminator) {
    uint32_t opcode = opcode_of(terminator);
    if (opcode < OP_BRANCH || opcode > OP_SWITCH)
        return opcode == OP_UNREACHABLE ? NO_WAY_OUT : 0;
    return distance_of(fuel, operand(terminator, nearest_target(fuel, terminator))) + 1;
}

static void measure_distances(Fuel *fuel, Words functions) {
    struct {
        uint32_t label;
        const uint32_t *terminator; // or the label, if that leaves the function
    } *blocks = NULL;
    size_t count = 0;
    for_each_instruction (words, functions.words, functions.count) {
        uint32_t opcode = opcode_of(words);
        if (opcode == OP_LABEL && operand(words, 1) < fuel->auditor->definitions.bound) {
            KEEP_PUSH(blocks, count)->label = words[1];
            blocks[count - 1].terminator = words;
            fuel->distances[words[1]] = NO_WAY_OUT;
        } else if (count && ((opcode >= OP_BRANCH && opcode <= OP_SWITCH) || opcode == OP_UNREACHABLE)) {
            blocks[count - 1].terminator = words;
        }
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = count; i--;) {
            uint32_t distance = distance_after(fuel, blocks[i].terminator);
            if (distance < fuel->distances[blocks[i].label]) {
                fuel->distances[blocks[i].label] = distance;
                has_changed = true;
            }
        }
    }
}

Fuel *fuel_create(Auditor *auditor, Words functions) {
    bool has_loops = false;
    for_each_instruction (words, functions.words, functions.count)
        has_loops |= opcode_of(words) == OP_LOOP_MERGE;
    if (!has_loops)
        return NULL;
    Fuel *fuel = KEEP(Fuel, 1);
    *fuel = (Fuel){auditor, editor_variable(&auditor->editor, STORAGE_PRIVATE, auditor->uint_type),
                   KEEP(uint32_t, auditor->definitions.bound), NULL};
    measure_distances(fuel, functions);
    return fuel;
}

// Once an invocation has run dry, the audit has failed, and later ones get nothing.
void fuel_fill(const Fuel *fuel, uint32_t passes) {
    Auditor *auditor = fuel->auditor;
    Editor *editor = &auditor->editor;
    uint32_t zero = editor_constant(editor, 0), full = editor_constant(editor, passes);
    uint32_t ran_dry = auditor_atomic(auditor, OP_ATOMIC_U_MAX, REPORT_RAN_DRY, zero);
    uint32_t is_in_vain = COMPUTE(editor, OP_I_EQUAL, auditor->bool_type, ran_dry, editor_constant(editor, 1));
    uint32_t amount = COMPUTE(editor, OP_SELECT, auditor->uint_type, is_in_vain, zero, full);
    EMIT(&editor->functions, OP_STORE, fuel->variable, amount);
}

static uint32_t is_empty(const Fuel *fuel) {
    Editor *editor = &fuel->auditor->editor;
    uint32_t left = COMPUTE(editor, OP_LOAD, fuel->auditor->uint_type, fuel->variable);
    return COMPUTE(editor, OP_I_EQUAL, fuel->auditor->bool_type, left, editor_constant(editor, 0));
}

static uint32_t choose_if_empty(const Fuel *fuel, uint32_t if_empty, uint32_t otherwise) {
    Editor *editor = &fuel->auditor->editor;
    uint32_t empty = is_empty(fuel), first = editor_constant(editor, if_empty);
    return COMPUTE(editor, OP_SELECT, fuel->auditor->uint_type, empty, first, editor_constant(editor, otherwise));
}

void fuel_report(const Fuel *fuel) {
    auditor_atomic(fuel->auditor, OP_ATOMIC_U_MAX, REPORT_RAN_DRY, choose_if_empty(fuel, 1, 0));
}

static void burn(const Fuel *fuel) {
    Editor *editor = &fuel->auditor->editor;
    uint32_t amount = choose_if_empty(fuel, 0, 1);
    uint32_t left = COMPUTE(editor, OP_LOAD, fuel->auditor->uint_type, fuel->variable);
    left = COMPUTE(editor, OP_I_SUB, fuel->auditor->uint_type, left, amount);
    EMIT(&editor->functions, OP_STORE, fuel->variable, left);
}

static uint64_t literal_before(const uint32_t *branch, uint32_t target, uint32_t stride) {
    return stride == 3 ? branch[target - 2] | (uint64_t)branch[target - 1] << 32 : branch[target - 1];
}

static bool has_case(const uint32_t *branch, uint32_t stride, uint64_t literal) {
    for (uint32_t at = 2 + stride; at < length_of(branch); at += stride)
        if (literal_before(branch, at, stride) == literal)
            return true;
    return false;
}

// The selector that takes a switch to the target at this place among its words.
static uint64_t selector_for(const uint32_t *branch, uint32_t target, uint32_t stride) {
    if (target > 2)
        return literal_before(branch, target, stride);
    uint64_t unused = 0;
    while (has_case(branch, stride, unused))
        unused++;
    return unused;
}

// The condition or selector that takes the place of a branch's own.
static uint32_t steer(const Fuel *fuel, const uint32_t *branch) {
    Auditor *auditor = fuel->auditor;
    Editor *editor = &auditor->editor;
    uint32_t own = operand(branch, 1), target = nearest_target(fuel, branch), empty = is_empty(fuel);
    if (opcode_of(branch) == OP_BRANCH_CONDITIONAL) {
        uint32_t way_out = target == 2 ? empty : COMPUTE(editor, OP_LOGICAL_NOT, auditor->bool_type, empty);
        return COMPUTE(editor, OP_SELECT, auditor->bool_type, empty, way_out, own);
    }
    uint32_t type = type_of(&auditor->definitions, own);
    uint32_t way_out = auditor_splat(auditor, type, selector_for(branch, target, target_stride(fuel, branch)));
    return COMPUTE(editor, OP_SELECT, type, empty, way_out, own);
}

// Nothing may stand between a merge instruction and its branch, so the first waits for the second.
bool fuel_copy_branch(Fuel *fuel, const uint32_t *words) {
    if (is_merge(words)) {
        fuel->merge = words;
        return true;
    }
    if (opcode_of(words) < OP_BRANCH || opcode_of(words) > OP_SWITCH)
        return false;
    Words *functions = &fuel->auditor->editor.functions;
    if (fuel->merge && opcode_of(fuel->merge) == OP_LOOP_MERGE)
        burn(fuel);
    uint32_t first = opcode_of(words) == OP_BRANCH ? operand(words, 1) : steer(fuel, words);
    if (fuel->merge)
        words_copy(functions, fuel->merge);
    fuel->merge = NULL;
    words_copy(functions, words);
    functions->words[functions->count - length_of(words) + 1] = first;
    return true;
}
