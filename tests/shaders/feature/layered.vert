#version 450
#extension GL_ARB_shader_viewport_layer_array : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
// HAS: [[render_target_array_index]]
// HAS: [[viewport_array_index]]
// DIFF:
// MATCHES: half2 narrow \[\[user\(locn0\)\]\]
layout(location = 0) out f16vec2 narrow;

void main() {
    gl_Position = vec4(1.0);
    gl_Layer = gl_InstanceIndex;
    gl_ViewportIndex = 1;
    narrow = f16vec2(0.5);
}
