// What cannot be checked is named.
// FRONT-END: --target-env vulkan1.3
// RUN: --robust-buffer-access --msl-argument-buffer-tier 1
// WARNING: cannot tell where the memory behind a physical pointer ends
// WARNING: cannot check an index into an unsized array of descriptors
// WARNING: cannot check "all" (set 0, binding 0), whose descriptor has no room for its length
// LACKS: spvBufferSizeConstants
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
layout(buffer_reference) buffer Words { uint words[]; };
layout(push_constant) uniform Push { Words far; uint i; };
layout(binding = 0) buffer Each { uint value; } all[];
void main() { all[i].value = far.words[i]; }
