#version 450
#extension GL_ARB_shader_stencil_export : require
// DIFF:
layout(location = 0) flat in int tag;

void main() {
    gl_FragStencilRefARB = tag + 3 * int(gl_FragCoord.x);
}
