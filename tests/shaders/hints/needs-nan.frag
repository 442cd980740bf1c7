#version 450
// Fast math, Metal's default, would drop the test. The MSL turns it off where it can.
// REFLECTS: {"fast_math": false}
// RUN: --msl-version 30200
// MATCHES: \A#pragma METAL fp math_mode\(safe\)\n#include
// DIFF:
// RUN: --msl-version 30200 --msl-safe-math
// MATCHES: \A#pragma METAL fp math_mode\(safe\)\n#pragma METAL fp contract\(off\)\n
// RUN: --msl-version 30100
// LACKS: #pragma
// WARNING: must be compiled with fast math off
// RUN:
// REFLECTS: {"msl_version": 10200}
// WARNING: must be compiled with fast math off
layout(location = 0) in vec4 value;
layout(location = 0) out vec4 color;

void main() {
    color = any(isnan(value)) ? vec4(0.0) : value;
}
