// iOS has no mem_texture before MSL 2.0, and a shader without textures needs none.
// RUN: --msl-ios
// LACKS: mem_texture
// REFLECTS: {"msl_version": 10200}
#version 460
layout(local_size_x=4) in;
shared uint s[4];
layout(binding=0) buffer B { uint a[]; };
void main(){ s[gl_LocalInvocationIndex]=1; groupMemoryBarrier(); barrier(); a[gl_LocalInvocationIndex]=s[0]; }
