#version 450
// HAS: float2 position_in_patch [[position_in_patch]]
// HAS: float2 gl_TessLevelInner [[attribute(0)]];
// RUN:
// LACKS: 1.0 - position_in_patch.y
// RUN: --msl-domain-lower-left --msl-ios
// DIFF:
// HAS: [[patch(quad)]]
// MATCHES: 1\.0f? - position_in_patch\.y

layout(quads) in;

void main() {
    gl_Position = vec4(gl_TessCoord, gl_TessLevelInner[1]);
}
