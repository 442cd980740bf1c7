// A lock that is awaited before the critical section. Lanes of one SIMD-group share a program counter, so on an
// Apple GPU the winner never gets to unlock (reported in AdaptiveCpp issue 864; not run on Metal here).
// Command:  smelt-sim run spin_lock.yaml spin_lock.metal --threadgroup-size 64,1,1 --print Out
// Expected: "does not end", status 1.
#include <metal_stdlib>
using namespace metal;
kernel void main0(device atomic_uint* w [[buffer(0)]]) {
    while (atomic_exchange_explicit(w, 1u, memory_order_relaxed) != 0u) {}
    atomic_fetch_add_explicit(w + 1, 1u, memory_order_relaxed);
    atomic_store_explicit(w, 0u, memory_order_relaxed);
}
