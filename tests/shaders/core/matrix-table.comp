// No matrix is constructed at program scope.
// MATCHES: \n    float2x2 \w+\[2\]|\n    smelt_array<float2x2, 2> 
// LACKS: constant float2x2
// LACKS: constant smelt_array<float2x2
// DIFF:
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint face; vec2 v; vec2 turned; };
const mat2 turns[2] = mat2[](mat2(0, 1, -1, 0), mat2(-1, 0, 0, -1));
void main() { turned = turns[face & 1u] * v; }
