// The simulator's functions that a running shader calls; sim/runtime defines them.
#pragma once

#include "vector.h"

namespace __smelt {

#include "runtime_abi.h"

extern "C" {
int smelt_sim_enter_loop();
void smelt_sim_leave_loop(thread int *);
bool smelt_sim_tick(uint site);
bool smelt_sim_reach(uint site);
uint smelt_sim_enter_function();
void smelt_sim_leave_function(thread uint *caller);
void smelt_sim_barrier();
uint smelt_sim_lane();
uint smelt_sim_simd_width();
bool smelt_sim_is_helper();
void smelt_sim_discard();
// Waits for the lanes of the SIMD-group that reach this call together. Returns their values by lane, and their mask.
const void *smelt_sim_exchange(const void *value, uint size, ulong *active);
void smelt_sim_texture(SimTextureAccess *access);
}

} // namespace __smelt

// Lanes in different passes of a loop are not together, so the simulator counts the passes.
#define __SMELT_LOOP \
    switch (__attribute__((cleanup(::__smelt::smelt_sim_leave_loop))) int __smelt_loop = \
                __builtin_is_constant_evaluated() || ::__smelt::smelt_sim_enter_loop(); \
            0) \
    default:
#define __SMELT_TICK(site) (__builtin_is_constant_evaluated() || ::__smelt::smelt_sim_tick(site))

// The simulator knows each lane's line. A function gives the caller's back when it returns.
#define __SMELT_AT(site) (__builtin_is_constant_evaluated() || ::__smelt::smelt_sim_reach(site))
#define __SMELT_FUNCTION \
    __attribute__((cleanup(::__smelt::smelt_sim_leave_function))) unsigned __smelt_caller = \
        ::__smelt::smelt_sim_enter_function();
