// Metal's validation asks for the whole struct, with the padding behind its last member.
// REFLECTS: {"resources": [{"name": "g", "min_buffer_size": 64, "layout": {"size": 52}}, {"name": "pc", "min_buffer_size": 32, "layout": {"size": 20}}]}
#version 450
layout(local_size_x = 1) in;
layout(binding = 0, std430) buffer Out { float o[]; };
layout(binding = 1, std140) uniform Gains { float bias; float gain[3]; } g;
layout(push_constant) uniform Push { vec4 tint; float fade; } pc;
void main() { o[0] = g.bias + g.gain[0] + g.gain[2] + pc.tint.w * pc.fade; }
