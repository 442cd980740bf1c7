#version 450
// What is highp stays float, whatever it meets, and buffers keep their layout.
// RUN: --relaxed-as-half
// HAS: float exact =
// HAS: half rough =
// HAS: half best = 65504.0h
// HAS: * 1e7
// HAS: threadgroup float4
// DIFF:
layout(local_size_x = 1) in;
struct Pair { mediump vec2 rough; highp float exact; };
layout(binding = 0) buffer Data { Pair pair; mediump float list[6]; float v[8]; uint bits; };
shared mediump vec4 kept;

void halve(inout highp float x) { x *= 0.5; }
void look(inout mediump float x, out mediump float seen) { seen = x * 2.0; }
mediump float total(mediump float values[6]) { return values[0] + values[5]; }

void main() {
    if (gl_WorkGroupID != uvec3(0u))
        return;
    highp float exact = v[0] + 4096.0;
    mediump float rough = v[1], seen, best = 1e9, whole;
    halve(rough);
    look(rough, seen);
    Pair own = pair;
    own.rough *= seen;
    own.exact += exact;
    pair = own;
    mediump float copy[6] = list;
    copy[5] = modf(rough, whole) + whole;
    list = copy;
    best = min(best, total(copy));
    kept = vec4(best, rough, seen, 1.0);
    v[2] = kept.x + kept.y;
    v[3] = rough * 1e7;
    bits = uint(own.exact * 64.0);
}
