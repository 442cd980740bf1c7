// Gather offsets beyond Metal's -8 to 7, and ones that are not constant, move the coordinate instead.
// HAS: float2(int2(21, -30)) / float2(t.get_width(), t.get_height())
// DIFF:
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { ivec2 k; vec4 o[2]; };
layout(binding = 1) uniform sampler2D t;
void main() { o[0] = textureGatherOffset(t, vec2(0.3), ivec2(21, -30)); o[1] = textureGatherOffset(t, vec2(0.3), (k & 31) - 16); }
