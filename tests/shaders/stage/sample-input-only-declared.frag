// An input with the `sample` qualifier asks for one invocation for each sample, even if it is never read.
// HAS: [[sample_id]]
// REFLECTS: {"stage_info": {"per_sample": true}}
#version 450
layout(location = 0) sample in vec4 unread;
layout(location = 0) out vec4 color;
void main() { color = vec4(1); }
