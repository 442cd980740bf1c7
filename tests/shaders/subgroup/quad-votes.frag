#version 450
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_quad_control : require
// RUN:
// DIFF:
// HAS: quad_all(
// HAS: quad_any(
// RUN: --msl-ballot-with-simd-or
// HAS: quad_or(
// LACKS: quad_all(
layout(full_quads) in;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(subgroupQuadAll(gl_FragCoord.x < 7.0), subgroupQuadAny(gl_FragCoord.y < 5.0), 0.0, 1.0);
}
