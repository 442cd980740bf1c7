// A shader that reaches no memory as two types keeps its plain structs.
// LACKS: may_alias
// DIFF:
#version 450
layout(binding = 0) buffer Cells { vec3 v; vec4 w; uint count; };
void main() { v = w.xyz; w.y = 2.0; atomicAdd(count, 1u); }
