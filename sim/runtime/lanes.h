// Runs a compiled shader: each thread (lane) of one threadgroup or quad is a fiber.
#ifndef SIM_RUNTIME_LANES_H
#define SIM_RUNTIME_LANES_H

#include "pipeline/pipeline.h"
#include "runtime/schedule.h"
#include "runtime/sites.h"

enum { MAX_LANES = 1024, MAX_SIMD_WIDTH = 64, MAX_RACES = 8 };

typedef struct {
    void **arguments;
    void *result;
    bool helper; // its writes are dropped; discarding sets this
} Lane;

typedef enum {
    FAULT_NONE,
    FAULT_BOUNDS,
    FAULT_OVERFLOW,
    FAULT_DIVISION,
    FAULT_BARRIER,
    FAULT_LIMIT,
    FAULT_UNBOUND,
    FAULT_MISMATCH,    // a texture is not of the type that the shader declares
    FAULT_UNSPECIFIED, // gives some value, and the run goes on
    FAULT_RACE,        // likewise
} FaultKind;

typedef struct {
    FaultKind kind;
    char message[256];
    Site site;
    size_t lane;
    bool in_helper;
    Site other_site;      // of a race: the earlier access
    const Buffer *buffer; // of a race: null for threadgroup memory
    bool is_glimpse;      // of a race: a plain load against an atomic store, which sees one of the stored values
} Fault;

// Which lanes went on together, at each point where they waited for their SIMD-group.
typedef struct {
    uint64_t *masks;
    size_t count;
} Transcript;

// Values for specialization constants, on top of those that a shader was made with.
typedef struct {
    SpecializationConstant *constants;
    size_t count;
} Specialization;

// The state of a whole dispatch or draw.
typedef struct {
    uint32_t simd_width;
    Schedule schedule;
    bool far_hits_first;      // rays meet their candidates as under SCHEDULE_BACKWARD, whatever the threads do
    bool other_garbage;       // in inactive lanes and outside textures; and memory lies at other addresses
    bool checks_depth;        // a texture that is declared as depth must have a depth format
    int rounding;             // of floats: a mode of <fenv.h>, of which 0 is the usual
    bool keeps_denormals;     // of 32-bit floats, which Apple's GPUs flush to zero
    uint64_t max_iterations;  // of all loops in all lanes; and as many calls
    uint64_t spare_calls;     // on top of those
    unsigned timeout_seconds; // of CPU time, or 0
    bool has_quads;           // lanes 0 to 3 are a 2x2 block of fragments, row by row, so sampling has derivatives
    float varying_shift;      // in pixels: how far to the right of a centre varyings are taken
    bool rough_lod;           // the level of detail takes its logarithm as lavapipe does, up to 0.043 short
    bool discard_returns;     // as before MSL 2.3; later, a discarded lane goes on as a helper
    const Specialization *specialization; // or null
    Reach *reached;                       // or null
    // If set, the optimised code runs. It cannot tell which lanes are together, so it follows a checked run.
    const Transcript *replays;

    uint64_t iterations, calls, statements;
    bool has_cast_rays;
    bool is_deadlocked; // a lane waits for one that lockstep holds back
    uint64_t changes;   // of bytes that threads share
    uint32_t threads, threads_of_earlier_passes;
    uint64_t longest_simdgroup; // the most iterations in the lanes of one SIMD-group
    bool float_exception;       // some thread has met a value that is infinite, NaN or undefined
    uint8_t taints;             // of all threads
    bool dropped_stores;        // a helper lane has tried to store
    Transcript transcript;
    Fault fault;            // what ended the run
    Fault doubt;            // the first FAULT_UNSPECIFIED
    Fault races[MAX_RACES]; // the first in each buffer, and in threadgroup memory
    size_t race_count;
} Machine;

// Calls an entry point. arguments[i] points at the value of parameter i, or at a pointer if that is a reference.
typedef void EntryCall(void **arguments, void *result);

// An entry point that is compiled when a machine first needs it, in the form that the machine asks for.
typedef struct Thunk {
    EntryCall *(*load)(struct Thunk *thunk, const Machine *machine);
} Thunk;

// Runs the lanes to their end. Returns false after a fault.
bool lanes_run(Machine *machine, Thunk *thunk, Lane *lanes, size_t count);

// All lanes so far have finished before any other starts, so they cannot race with those.
void machine_finish_pass(Machine *machine);

// The machine that repeats a finished run with optimised code. `settings` is the machine as it was before that run.
// Returns false if there is none: only the checked code can drop the stores of helper lanes.
bool machine_optimised(const Machine *settings, const Machine *finished, Machine *optimised);

#endif
