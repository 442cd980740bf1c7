// iOS has read-write textures and cube writes from MSL 2.0, and writable textures in argument buffers from 2.2.
// RUN: --msl-ios
// REFLECTS: {"msl_version": 20000}
// RUN: --msl-ios --msl-argument-buffers --msl-argument-buffer-tier 1
// REFLECTS: {"msl_version": 20200}
// RUN: --msl-ios --msl-version 10200
// ERROR: needs MSL 2.0 on iOS
#version 460
layout(binding=0,r32f) uniform image2D img;
layout(binding=1,rgba8) uniform writeonly imageCube cube;
void main(){ imageStore(img,ivec2(0),imageLoad(img,ivec2(1))); imageStore(cube,ivec3(0),vec4(1)); }
