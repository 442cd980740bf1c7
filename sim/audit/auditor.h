// The state of adding checks to one module.
#ifndef SIM_AUDIT_AUDITOR_H
#define SIM_AUDIT_AUDITOR_H

#include "audit/audit.h"
#include "audit/definitions.h"

// The words of the buffer into which the checks report. Each invocation keeps a count, and hands it in when it ends.
enum {
    REPORT_SUM,
    REPORT_MOST,
    REPORT_LEAST_INVERTED,
    REPORT_UNFINISHED,
    REPORT_RAN_DRY,
    REPORT_THREADS,
    REPORT_LOG_LENGTH,
    REPORT_LOG
};

// The module's functions are copied, and the checks are written in between.
typedef struct {
    Editor editor;
    Definitions definitions;
    uint32_t uint_type, bool_type;
    uint32_t report, count; // variables
    uint32_t launch_id;     // likewise, once it is needed
    bool unsure;            // the module does something that the checks cannot follow
} Auditor;

// Each returns an id.
uint32_t auditor_splat(Auditor *auditor, uint32_t type, uint64_t bits);
// An integer of any type as a 32-bit unsigned one.
uint32_t auditor_as_uint(Auditor *auditor, uint32_t value);
// A pointer to the word of the report that `index` selects.
uint32_t auditor_word(Auditor *auditor, uint32_t index);
uint32_t auditor_atomic(Auditor *auditor, Opcode opcode, uint32_t word, uint32_t value);

void auditor_count(Auditor *auditor, uint32_t amount);

// Counts if the comparison holds for any component. An opcode that takes one operand gets 0 for the second.
void auditor_count_if(Auditor *auditor, Opcode comparison, uint32_t width, uint32_t a, uint32_t b);

// traces.c: the words that its checks need after REPORT_LOG, the check where a shader begins, and those around a trace
// or a call of a callable shader.
size_t trace_report_words(const Pipeline *pipeline);
void check_invocation(Auditor *auditor, const Pipeline *pipeline);
void copy_with_trace_checks(Auditor *auditor, const Pipeline *pipeline, const uint32_t *words);

// checks.c: each counts the faults of the instruction that has just been copied.
void check_bounds(Auditor *auditor, const uint32_t *words);
void check_division(Auditor *auditor, const uint32_t *words);
void check_coordinate(Auditor *auditor, const uint32_t *words);
void check_operands(Auditor *auditor, const uint32_t *words);
void check_doubles(Auditor *auditor, const uint32_t *words);
void check_arithmetic(Auditor *auditor, const uint32_t *words);

// fuel.c: a bound on the passes of each invocation's loops. One that reaches it sets REPORT_RAN_DRY.
typedef struct Fuel Fuel;
// Returns null if the functions have no loop.
Fuel *fuel_create(Auditor *auditor, Words functions);
// Where an invocation begins, and where it ends.
void fuel_fill(const Fuel *fuel, uint32_t passes);
void fuel_report(const Fuel *fuel);
// Returns false, and does nothing, unless the instruction is a branch or declares one's merge.
bool fuel_copy_branch(Fuel *fuel, const uint32_t *words);

// accesses.c: a log of the accesses to some memory, in which the count numbers the barriers.
typedef struct AccessLog AccessLog;
enum { LOG_CAPACITY = 1 << 18, LOG_ENTRY_WORDS = 5 };
// `resource` is null for threadgroup memory.
AccessLog *log_create(Auditor *auditor, const Resource *resource);
void log_begin_thread(AccessLog *log);
void log_instruction(AccessLog *log, const uint32_t *words);
bool log_has_race(const uint32_t *report, bool is_threadgroup_memory);

#endif
