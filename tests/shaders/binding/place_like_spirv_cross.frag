#version 450
// RUN: --msl-argument-buffers --map-binding 0 self buffer=9 --header-line=//mine
// HAS: push [[buffer(2)]]
// MATCHES: //mine\n#include <metal_stdlib>
// RUN: --msl-argument-buffers --map-binding 0 self buffer=9 --header-line=//mine --place-like-spirv-cross
// HAS: push [[buffer(10)]]
// MATCHES: #include <metal_stdlib>\n//mine
layout(set = 0, binding = 0) uniform First { vec4 value; } first;
layout(set = 1, binding = 0) uniform Second { vec4 value; } second;
layout(push_constant) uniform Push { vec4 value; } push;
layout(location = 0) out vec4 color;

void main() {
    color = first.value + second.value + push.value;
}
