#version 450
// RUN:
// LACKS: half
// REFLECTS: {"fast_math": true}
// RUN: --bound-loops
// HAS: !smelt_count_pass(passes)
// DIFF:
// RUN: --relaxed-as-half
// HAS: half x = half(data.value);
// RUN: --force-zero-initialized-variables
// HAS: float unset = 0.0;
// RUN: --force-temporary
// MATCHES: float t\d+ = x \* x;
// RUN: --msl-invariant-float-math
// HAS: smelt_sum(smelt_product(x, x), x)
// REFLECTS: {"fast_math": false}
// RUN: --msl-safe-math
// REFLECTS: {"fast_math": false}
// RUN: --msl-zero-local-arrays
// HAS: float list[2] = {};
// RUN: --dump=read
// HAS: = OpFMul %
layout(binding = 0) buffer Data { float value; uint count; };
void main() {
    mediump float x = value;
    float unset, list[2];
    for (uint i = 0u; i < 2u; i++) {
        list[i] = x * x + x;
        if (i == 0u)
            unset = x;
    }
    value = list[count % 2u] + unset;
}
