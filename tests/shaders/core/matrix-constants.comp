// A constant that is used twice stays out of program scope if it holds a matrix.
// LACKS: constant Turn
// LACKS: constant float2x2
// DIFF:
#version 450
struct Turn { mat2 rotation; float gain; };
layout(binding = 0) buffer B { uint pick; vec2 v, turned; };
const Turn quarter = Turn(mat2(0, 1, -1, 0), 2.0);
vec2 apply(Turn turn, vec2 p) { return turn.rotation * p * turn.gain; }
void main() {
    Turn chosen = quarter;
    if (pick > 3u) chosen.gain = 3.0;
    turned = apply(chosen, v) + apply(quarter, v.yx);
}
