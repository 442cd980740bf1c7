#version 450
// RUN:
// LACKS: max_total_threads
// RUN: --declare-max-threads --freeze-constant 7 3
// HAS: [[max_total_threads_per_threadgroup(24)]] kernel void main0(
// REFLECTS: {"msl_version": 20100}
// DIFF:
// RUN: --declare-max-threads
// LACKS: max_total_threads
// WARNING: freeze the constant 7
// RUN: --declare-max-threads --freeze-constant 7 129
// ERROR: 1 to 1024 threads
// RUN: --declare-max-threads --freeze-constant 7 3 --msl-version 20000
// ERROR: needs MSL 2.1
layout(local_size_x = 4, local_size_y = 2, local_size_z_id = 7) in;
layout(binding = 0) buffer Data { uint v[]; };

void main() {
    if (gl_WorkGroupID == uvec3(0u))
        v[gl_LocalInvocationIndex] += gl_LocalInvocationID.z + 1u;
}
