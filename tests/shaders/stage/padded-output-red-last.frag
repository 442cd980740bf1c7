// A store to one component of a widened output leaves the others alone.
// DIFF:
// RUN: --msl-pad-fragment-output
// HAS: out.color.x = 0.25;
#version 450
layout(location = 0) in vec3 base;
layout(location = 0) out vec3 color;
void main() { color = base; color.r = 0.25; }
