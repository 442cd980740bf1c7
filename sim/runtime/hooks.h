// For the functions that a running shader calls: those of metal/runtime.h, and the ones that clang's checks insert.
#ifndef SIM_RUNTIME_HOOKS_H
#define SIM_RUNTIME_HOOKS_H

#include "runtime/lanes.h"

// Opens the definition of a function that shaders find under the name `symbol`.
#define HOOK(Result, name, symbol, ...)                                              \
    __attribute__((visibility("default"))) Result name(__VA_ARGS__) __asm__(symbol); \
    Result name(__VA_ARGS__)

// A stack frame of the shader, which is compiled with frame pointers.
typedef struct Frame {
    const struct Frame *outer;
    const void *return_address;
} Frame;

// The place in the shader that called the current hook.
#define CALLER (*(const Frame *)__builtin_frame_address(0))

// What the runtime knows about a lane while it runs.
typedef struct {
    uint32_t lane; // in its threadgroup
    Site site;
    uint8_t taint;
    bool in_atomic, discarded;
} Thread;

extern Machine *running_machine;
extern Lane *running_lane;
extern Thread *running_thread;

// The byte that stands for a value which Metal leaves open.
uint8_t lane_garbage(void);

void thread_reach(Site site);
// The running thread's Taint, with what its arithmetic has added.
uint8_t thread_taint(void);

// The running lane's number within its SIMD-group.
uint32_t lane_in_simdgroup(void);

// Waits for the lanes of the SIMD-group that reach `caller` together. Returns their values by lane, and their mask.
const void *lane_exchange(Frame caller, const void *value, uint32_t size, uint64_t *active);

// The same without values. It keeps lanes in lockstep, and does not order their accesses.
void lane_keep_step(Frame caller);

// Ends the run.
_Noreturn void lane_fault(FaultKind kind, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Notes that the shader asked for a value which Metal does not specify.
void lane_doubt(const char *message);

#endif
