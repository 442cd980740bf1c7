// Declaring the sample index asks for one invocation for each sample, even if it is never read.
// HAS: [[sample_id]]
// REFLECTS: {"stage_info": {"per_sample": true}}
#version 450
layout(binding = 0) uniform sampler2D foliage;
layout(location = 0) out vec4 color;
void main() { gl_SampleID; color = textureLod(foliage, gl_FragCoord.xy / 64.0, 0.0); }
